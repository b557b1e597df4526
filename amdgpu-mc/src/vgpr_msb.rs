//! The comments of a GFX12.5 listing that give a vector register's whole number, as in `v1 /*v257*/`.
//!
//! `s_set_vgpr_msb` supplies the top two bits. Like `llvm-objdump`, we follow it to the end of a straight run of code.

use amdgpu_isa::{Flags, Instruction, Opcode, Reg, RegFile, Target};

use crate::object::Section;

/// The text of each instruction in `section` for which the mode is not 0, with its address.
pub(crate) fn texts(section: &Section<'_>, target: Target) -> Vec<(u64, String)> {
    let Ok(setter) = target.assemble("s_set_vgpr_msb 0") else { return Vec::new() };
    let (code, mut texts) = (section.bytes(), Vec::new());
    let offset = |address: u64| (address - section.address()) as usize;
    let starts = section.symbols().iter().map(|symbol| (offset(symbol.address), symbol.header_size));
    let mut starts = [(0, 0)].into_iter().chain(starts).peekable();
    while let Some((start, header_size)) = starts.next() {
        let end = starts.peek().map_or(code.len(), |&(next, _)| next);
        // Most code has no such instruction, and need not be decoded twice.
        if !code[start..end].chunks_exact(4).any(|word| word[2..] == setter.bytes()[2..]) {
            continue;
        }
        let (mut at, mut mode) = (start + header_size, 0);
        while at < end {
            let Ok(instruction) = target.decode(&code[at..]) else {
                (at, mode) = (at + 4, 0);
                continue;
            };
            if instruction.opcode() == Opcode::S_SET_VGPR_MSB {
                mode = instruction.bytes()[0];
            } else if instruction.opcode().desc().flags().contains(Flags::TERMINATOR) {
                mode = 0;
            } else if mode != 0 {
                texts.push((section.address() + at as u64, with_comments(&instruction, mode)));
            }
            at += instruction.size();
        }
    }
    texts
}

/// Where the two bits for an operand lie in the mode.
fn position(mnemonic: &str, operand: &str) -> Option<u8> {
    Some(match operand {
        "vdst" => 6,
        "vdata" if mnemonic.contains("buffer_") => 6,
        "src2" | "data1" => 4,
        "src1" if mnemonic.contains("fmamk") => 4,
        "src1" | "data0" | "vdata" => 2,
        "src0" | "addr" | "vaddr" => 0,
        _ => return None,
    })
}

fn with_comments(instruction: &Instruction, mode: u8) -> String {
    let (text, form) = (instruction.to_string(), instruction.form());
    let registers = || {
        let named = form
            .desc()
            .operands()
            .zip(instruction.operands())
            .filter_map(|(it, value)| Some((it.name(), value.reg()?)));
        named.filter(|(_, reg)| reg.file == RegFile::VGPR)
    };
    let mut halves = Vec::new();
    // The operands of a dual instruction's second half end in `y`.
    for (half, is_second) in text.split(" :: ").zip([false, true]) {
        let (mnemonic, mut rest) = half.split_at(half.find(' ').unwrap_or(half.len()));
        let mut out = mnemonic.to_owned();
        for (name, reg) in registers().filter(|(name, _)| name.ends_with('y') == is_second) {
            let Some(end) = end_of(reg, rest) else { continue };
            let high = position(mnemonic, name.trim_end_matches('y')).map_or(0, |position| mode >> position & 3);
            let suffix = [".l", ".h"].into_iter().find(|suffix| rest[end..].starts_with(suffix)).unwrap_or("");
            out += &rest[..end + suffix.len()];
            rest = &rest[end + suffix.len()..];
            let whole = Reg { index: reg.index + 256 * u32::from(high), ..reg };
            if high != 0 && whole.index + u32::from(reg.count) <= reg.file.size() {
                out += &format!(" /*{whole}{suffix}*/");
            }
        }
        halves.push(out + rest);
    }
    halves.join(" :: ")
}

/// Where `text` first names `reg`, the offset after that name.
fn end_of(reg: Reg, text: &str) -> Option<usize> {
    let name = reg.to_string();
    let mut ends = text.match_indices(&name).map(|(start, _)| start + name.len());
    ends.find(|&end| !text[end..].starts_with(|next: char| next.is_ascii_digit()))
}
