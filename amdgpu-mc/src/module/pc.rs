//! Finds the distances that code adds to the result of `s_getpc_b64`.

use std::ops::Range;

use amdgpu_isa::{Flow, Instruction, Opcode, Reg, RegFile, Value};
use rustc_hash::FxHashMap;

use super::{
    Module,
    code::{Contents, instructions},
};

/// How many instructions may come between `s_getpc_b64` and the end of its sum.
const MAX_SEQUENCE: usize = 512;

/// Which bits of a distance a literal holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Half {
    Low,
    High,
    Both,
}

/// A literal that holds a distance, or a part of one.
pub(super) struct Field {
    /// The offset of its instruction.
    pub(super) start: u64,
    pub(super) literal: Range<u64>,
    pub(super) half: Half,
    /// Whether the code subtracts it.
    pub(super) is_negated: bool,
    /// What the code adds to it.
    pub(super) bias: i64,
}

impl Field {
    /// The bytes of the literal for `distance`.
    pub(super) fn bytes(&self, distance: i64) -> Vec<u8> {
        let value = if self.is_negated { distance.wrapping_neg() } else { distance.wrapping_sub(self.bias) };
        let value = if self.half == Half::High { value >> 32 } else { value };
        value.to_le_bytes()[..(self.literal.end - self.literal.start) as usize].to_vec()
    }
}

/// An address that code computes from its own.
pub(super) struct Offset {
    /// The instruction that reads the program counter.
    pub(super) start: u64,
    /// The end of that, which is what it gives.
    pub(super) pc: u64,
    pub(super) distance: i64,
    /// There is at least one.
    pub(super) fields: Vec<Field>,
}

#[derive(Default)]
pub(super) struct Offsets {
    pub(super) known: Vec<Offset>,
    /// Each `s_getpc_b64` whose result is used in some other way.
    pub(super) opaque: Vec<u64>,
}

fn register(instruction: &Instruction, name: &str) -> Option<Reg> {
    if let Value::Reg(register) = instruction.operand(name)?.value() { Some(register) } else { None }
}

/// The constant that `instruction` combines `with` a register, or else its first source, and the size of its literal or 0.
fn constant(instruction: &Instruction, with: Option<Reg>, may_swap: bool) -> Option<(i64, u64)> {
    let name = match with {
        None => "src0",
        Some(_) if register(instruction, "src0") == with => "src1",
        Some(_) => (may_swap && register(instruction, "src1") == with).then_some("src0")?,
    };
    let value = instruction.constant(instruction.form().desc().operand_index(name)?)?;
    let is_literal = matches!(instruction.operand(name)?.value(), Value::Literal(_));
    Some((value as i64, if is_literal { instruction.size() as u64 - 4 } else { 0 }))
}

fn field(start: u64, size: u64, half: Half, is_negated: bool) -> Option<Field> {
    (size != 0).then_some(Field { start, literal: start + 4..start + 4 + size, half, is_negated, bias: 0 })
}

/// Follows the pair of registers that `s_getpc_b64` wrote through the instructions after it.
fn follow(pair: Reg, later: impl Iterator<Item = (u64, Instruction)>) -> Option<(i64, Vec<Field>)> {
    let (low, high) = (Reg::new(pair.file, pair.index, 1), Reg::new(pair.file, pair.index + 1, 1));
    let (mut sum, mut held) = (None::<(i64, Field)>, None::<(Reg, i64, Field)>);
    for (start, instruction) in later.take(MAX_SEQUENCE) {
        let (opcode, mnemonic) = (instruction.opcode(), instruction.mnemonic());
        let is_negated = matches!(opcode, Opcode::S_SUB_U32 | Opcode::S_SUBB_U32);
        let touches = |register: Reg| instruction.reads().chain(instruction.writes()).any(|it| it.overlaps(register));
        match opcode {
            Opcode::S_ADD_U32 | Opcode::S_SUB_U32 if sum.is_none() && touches(low) => {
                if let Some((_, distance, field)) = held.filter(|&(register, ..)| touches(register)) {
                    return Some((distance, vec![field]));
                }
                let (value, size) = constant(&instruction, Some(low), !is_negated)?;
                (sum, held) = (Some((value & 0xffff_ffff, field(start, size, Half::Low, is_negated)?)), None);
            }
            Opcode::S_ADDC_U32 | Opcode::S_SUBB_U32 if touches(high) => {
                let (value, first) = sum.filter(|(_, first)| first.is_negated == is_negated)?;
                let (upper, size) = constant(&instruction, Some(high), !is_negated)?;
                let (value, second) = (value | upper << 32, field(start, size, Half::High, is_negated));
                return Some((
                    if is_negated { value.wrapping_neg() } else { value },
                    [first].into_iter().chain(second).collect(),
                ));
            }
            // GFX12 gives only 48 bits, which are then extended.
            Opcode::S_SEXT_I32_I16 if register(&instruction, "sdst") == Some(high) => {}
            _ if mnemonic == "s_add_nc_u64" && sum.is_none() && touches(pair) => {
                let (value, size) = constant(&instruction, Some(pair), true)?;
                return Some((value, vec![field(start, size, if size == 8 { Half::Both } else { Half::Low }, false)?]));
            }
            // Tensile's long branches put `label + 4` in a register, and add it or subtract its magnitude.
            Opcode::S_ADD_I32 if held.is_none() && !touches(pair) => {
                let bias =
                    instruction.form().desc().operand_index("src1").and_then(|index| instruction.constant(index));
                held = constant(&instruction, None, false).zip(bias).and_then(|((value, size), bias)| {
                    let field = Field { bias: bias as i32 as i64, ..field(start, size, Half::Low, false)? };
                    Some((register(&instruction, "sdst")?, i64::from(value as i32) + field.bias, field))
                });
            }
            _ if instruction.flow() == Flow::ConditionalBranch && held.is_some() => {}
            _ if instruction.flow() != Flow::Next || touches(high) || sum.is_none() && touches(low) => return None,
            _ => {
                let is_overwritten =
                    |&(register, ..): &(Reg, i64, Field)| instruction.writes().any(|it| it.overlaps(register));
                held = held.filter(|held| opcode == Opcode::S_ABS_I32 || !is_overwritten(held));
            }
        }
    }
    None
}

impl Module {
    /// The addresses that the code of a section computes from its own.
    pub(super) fn pc_offsets(&self, contents: &Contents) -> Offsets {
        let (target, code, mut offsets) = (self.target(), &self.sections[contents.section].bytes, Offsets::default());
        let add_pc = Opcode::from_name("S_ADD_PC_I64");
        for range in self.code_ranges(contents) {
            for (start, instruction) in instructions(&target, code, range) {
                let pc = start + instruction.size() as u64;
                let found = if instruction.opcode() == Opcode::S_GETPC_B64 {
                    let pair = register(&instruction, "sdst").filter(|pair| pair.file != RegFile::Named);
                    pair.and_then(|pair| follow(pair, instructions(&target, code, pc..code.len() as u64)))
                } else if Some(instruction.opcode()) == add_pc {
                    let half = |size| if size == 8 { Half::Both } else { Half::Low };
                    constant(&instruction, None, false)
                        .and_then(|(value, size)| Some((value, vec![field(start, size, half(size), false)?])))
                } else {
                    continue;
                };
                match found {
                    Some((distance, fields)) => offsets.known.push(Offset { start, pc, distance, fields }),
                    None => offsets.opaque.push(start),
                }
            }
        }
        offsets
    }

    /// For each literal of a section that counts from the program counter, the value of that.
    pub(super) fn anchors(&self, contents: &Contents) -> FxHashMap<u64, u64> {
        let offsets = if contents.relocations.is_empty() { Vec::new() } else { self.pc_offsets(contents).known };
        offsets
            .iter()
            .flat_map(|it| {
                it.fields.iter().filter(|field| field.literal.start >= it.pc).map(|field| (field.literal.start, it.pc))
            })
            .collect()
    }
}
