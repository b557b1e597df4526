//! RISC-V, beside `riscv-isa`.

use std::{fmt::Write, hint::black_box};

use anyhow::{Result, anyhow};
use bench_peers::{Input, loops};
use ours::{Workload, isa::Target};
use riscv_isa::Decoder;

loops!(ours, riscv);

fn main() -> Result<()> {
    let input = Input::from_arguments()?;
    let pieces = &Workload::pieces(Target::parse(&input.cpu, &input.features)?, &input.code);
    let count = pieces.iter().map(Workload::count).sum();
    let target = "RV64IMAFDCZicsr_Zifencei_Zba_Zbb_Zbs".parse().map_err(|error| anyhow!("{error:?}"))?;
    let decoded = |piece: &Workload<'_>| Decoder::from_le_bytes(target, piece.code).map(black_box).count() as u64;
    input.compare("operands", count, (pieces, Workload::decode_operands), (pieces, decoded));
    input.compare("floor", count, (pieces, ours::count_operands), (pieces, decoded));
    let printed = |piece: &Workload<'_>| {
        let mut text = String::new();
        let lengths = Decoder::from_le_bytes(target, piece.code).map(|instruction| {
            text.clear();
            let _ = write!(text, "{instruction}");
            black_box(&text).len() as u64
        });
        lengths.sum()
    };
    input.compare("print", count, (pieces, Workload::print), (pieces, printed));
    Ok(())
}
