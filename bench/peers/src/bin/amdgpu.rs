//! `amdgpu-isa`, beside its first release.

use anyhow::Result;
use bench_peers::{Input, loops};
use new::Workload as New;
use old::Workload as Old;

loops!(new, amdgpu_isa);
loops!(old, released);

fn main() -> Result<()> {
    let input = Input::from_arguments()?;
    let new = &New::pieces(new::isa::Target::parse(&input.cpu, &input.features)?, &input.code);
    let old = &Old::pieces(old::isa::Target::parse(&input.cpu, &input.features)?, &input.code);
    let count = new.iter().map(New::count).sum();
    input.compare("decode", count, (new, New::decode), (old, Old::decode));
    input.compare("operands", count, (new, New::decode_operands), (old, Old::decode_operands));
    input.compare("effects", count, (new, New::decode_effects), (old, Old::decode_effects));
    input.compare("print", count, (new, New::print), (old, Old::print));
    input.compare("encode", count, (new, New::encode), (old, Old::encode));
    input.compare("assemble", count, (new, New::parse), (old, Old::parse));
    Ok(())
}
