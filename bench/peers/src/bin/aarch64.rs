//! AArch64, beside `disarm64` and `yaxpeax-arm`.

use std::hint::black_box;

use anyhow::Result;
use bench_peers::{Input, loops};
use disarm64::{decoder::Opcode, format_insn::format_insn_pc};
use ours::{Workload, isa::Target};
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Instruction};

loops!(ours, aarch64);

fn disarm64<'a>(piece: &Workload<'a>) -> impl Iterator<Item = Opcode> + use<'a> {
    piece.code.as_chunks().0.iter().filter_map(|&word| disarm64::decoder::decode(u32::from_le_bytes(word)))
}

fn decoded(piece: &Workload<'_>) -> u64 {
    disarm64(piece).map(|opcode| opcode.id() as u64).sum()
}

fn with_operands(piece: &Workload<'_>) -> u64 {
    let (decoder, mut instruction) = (InstDecoder::default(), Instruction::default());
    let valid = piece.code.chunks(4).filter(|word| {
        let result = decoder.decode_into(&mut instruction, &mut U8Reader::new(word));
        black_box(&instruction);
        result.is_ok()
    });
    valid.count() as u64
}

fn printed(piece: &Workload<'_>) -> u64 {
    let mut text = String::new();
    let lengths = disarm64(piece).map(|opcode| {
        text.clear();
        let _ = format_insn_pc(0, &mut text, &opcode);
        black_box(&text).len() as u64
    });
    lengths.sum()
}

fn main() -> Result<()> {
    let input = Input::from_arguments()?;
    let pieces = &Workload::pieces(Target::parse(&input.cpu, &input.features)?, &input.code);
    let count = pieces.iter().map(Workload::count).sum();
    input.compare("decode", count, (pieces, Workload::decode), (pieces, decoded));
    input.compare("operands", count, (pieces, Workload::decode_operands), (pieces, with_operands));
    input.compare("floor", count, (pieces, ours::count_operands), (pieces, with_operands));
    input.compare("print", count, (pieces, Workload::print), (pieces, printed));
    Ok(())
}
