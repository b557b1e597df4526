//! `amdgpu-isa`, beside its first release.

use std::hint::black_box;

use amdgpu_isa::View;
use anyhow::Result;
use bench_peers::{Input, loops};
use new::Workload as New;
use old::Workload as Old;

loops!(new, amdgpu_isa);
loops!(old, released);

#[inline(never)]
fn read_view(view: View<'_>) {
    include!(concat!(env!("OUT_DIR"), "/every_accessor.rs"));
}

fn by_view(piece: &New<'_>) -> u64 {
    piece.walk(|instruction| {
        match instruction.split() {
            Some(pair) => pair.into_iter().for_each(read_view),
            None => read_view(instruction.view()),
        }
        instruction.opcode().number().into()
    })
}

fn main() -> Result<()> {
    let input = Input::from_arguments()?;
    let new = &New::pieces(new::isa::Target::parse(&input.cpu, &input.features)?, &input.code);
    let old = &Old::pieces(old::isa::Target::parse(&input.cpu, &input.features)?, &input.code);
    let count = new.iter().map(New::count).sum();
    input.compare("decode", count, (new, New::decode), (old, Old::decode));
    input.compare("operands", count, (new, New::decode_operands), (old, Old::decode_operands));
    input.compare("views", count, (new, by_view), (old, Old::decode_operands));
    input.compare("floor", count, (new, new::count_operands), (old, Old::decode_operands));
    input.compare("effects", count, (new, New::decode_effects), (old, Old::decode_effects));
    input.compare("print", count, (new, New::print), (old, Old::print));
    input.compare("encode", count, (new, New::encode), (old, Old::encode));
    input.compare("assemble", count, (new, New::parse), (old, Old::parse));
    Ok(())
}
