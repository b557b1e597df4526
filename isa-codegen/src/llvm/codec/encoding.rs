//! Reads the `Inst` bits of one record. Positions here count from the least significant bit of `Inst`.

use isa_dsl::{Bit, Key, Record, Records};

use super::pieces;
use crate::{
    llvm::{is_on, optional_int, text_or_empty},
    model::{Bits, MAX_SIZE},
};

/// Consecutive bits of a field that are consecutive in `Inst` too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FieldRun<'a> {
    /// The field's name; empty for bits that the back end's C++ fills in.
    pub name: &'a str,
    /// The C++ function that the encoding itself names for the field, or an empty string.
    pub hook: &'a str,
    /// The lowest bit in the field.
    pub offset: u8,
    /// The lowest bit in the instruction.
    pub position: u8,
    pub len: u8,
}

/// All of an encoding but the values of its fixed bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Format<'a> {
    pub namespace: &'a str,
    /// In bytes.
    pub size: u8,
    /// Whether `Inst` is a dag of pieces, whose lowest word comes first in either byte order.
    pub is_pieced: bool,
    pub fixed: Bits,
    pub runs: Vec<FieldRun<'a>>,
}

/// What the `Inst` of a record says.
pub(super) struct Encoding<'a> {
    pub format: Format<'a>,
    /// The values of the fixed bits, and of those that only should have one.
    pub bits: Bits,
}

/// Why a record gives no encoding.
pub(super) enum Skipped {
    /// It has no `Inst`, or nothing in it is fixed.
    NoBits,
    /// It does not say how many of its bits are used.
    NoSize,
    /// It is longer than [`MAX_SIZE`], or has a field of more than 64 bits.
    TooLong,
}

/// Reads the encodings of one back end.
pub(super) struct Reader {
    inst: Key,
    soft_fail: Key,
    size: Key,
    namespace: Key,
    post_encoder: Key,
    /// Whether `Inst{0}` is the most significant bit.
    is_reversed: bool,
}

impl Reader {
    pub fn new(records: &Records, instruction_set: Record) -> Self {
        Self {
            inst: records.key("Inst"),
            soft_fail: records.key("SoftFail"),
            size: records.key("Size"),
            namespace: records.key("DecoderNamespace"),
            post_encoder: records.key("PostEncoderMethod"),
            is_reversed: is_on(instruction_set, "isLittleEndianEncoding"),
        }
    }

    /// The encoding that `record` gives, with `extra_size` more bytes. If `is_expanded`, a size beyond `Inst` is that
    /// of several instructions.
    pub fn read<'a>(&self, record: Record<'a>, is_expanded: bool, extra_size: usize) -> Result<Encoding<'a>, Skipped> {
        let inst = record.get(self.inst).ok_or(Skipped::NoBits)?;
        let is_pieced = inst.as_dag().is_some();
        let mut bits = Vec::new();
        pieces::flatten(inst, &mut bits).ok_or(Skipped::NoBits)?;
        if self.is_reversed {
            bits.reverse();
        }
        let stated = optional_int(record, self.size).and_then(|size| usize::try_from(size).ok()).unwrap_or(0);
        let size = if is_pieced { bits.len().div_ceil(8) } else { stated };
        if size == 0 {
            return Err(Skipped::NoSize);
        } else if is_expanded && size > bits.len().div_ceil(8) {
            return Err(Skipped::NoBits);
        } else if size + extra_size > MAX_SIZE {
            return Err(Skipped::TooLong);
        }

        let is_patched = !text_or_empty(record, self.post_encoder).is_empty();
        let namespace = text_or_empty(record, self.namespace);
        let mut format =
            Format { namespace, size: (size + extra_size) as u8, is_pieced, fixed: Bits::ZERO, runs: Vec::new() };
        let (mut values, mut unassigned) = (Bits::ZERO, 0);
        for position in 0..format.size * 8 {
            match bits.get(usize::from(position)) {
                Some((bit @ (Bit::Zero | Bit::One), _)) => {
                    values.set(position, matches!(bit, Bit::One));
                    format.fixed.set(position, true);
                }
                Some((Bit::Field { index: 64.., .. }, _)) => return Err(Skipped::TooLong),
                Some(&(Bit::Field { name, index }, hook)) => format.push(name, hook, index as u8, position),
                Some(_) if !is_patched => {}
                // C++ sets these bits, so they must be kept for the bytes to come back.
                _ => {
                    format.push("", "", unassigned, position);
                    unassigned += 1;
                }
            }
        }
        let soft_fail = record.get(self.soft_fail).and_then(|mask| mask.as_bits());
        for (position, bit) in (0..format.size * 8).zip(soft_fail.iter().flat_map(|mask| mask.iter())) {
            if matches!(bit, Bit::One) {
                format.fixed.set(position, false);
            }
        }
        if format.fixed == Bits::ZERO { Err(Skipped::NoBits) } else { Ok(Encoding { format, bits: values }) }
    }
}

impl<'a> Format<'a> {
    fn push(&mut self, name: &'a str, hook: &'a str, offset: u8, position: u8) {
        let continues =
            |run: &FieldRun| run.position + run.len == position && run.offset + run.len == offset && run.name == name;
        match self.runs.last_mut().filter(|run| continues(run)) {
            Some(run) => run.len += 1,
            None => self.runs.push(FieldRun { name, hook, offset, position, len: 1 }),
        }
    }

    /// The C++ function that this format passes the field `name` through, whatever the operand's type.
    pub fn hook_of(&self, name: &str) -> Option<&'a str> {
        self.runs.iter().find(|run| run.name == name && !run.hook.is_empty()).map(|run| run.hook)
    }

    /// Each bit of the field `name`, as its offset in the field and its position in the instruction.
    pub fn bits_of(&self, name: &str) -> impl Iterator<Item = (u8, u8)> {
        let runs = self.runs.iter().filter(move |run| run.name == name);
        runs.flat_map(|run| (0..run.len).map(|step| (run.offset + step, run.position + step)))
    }

    /// How many bits are fixed.
    pub fn fixed_count(&self) -> u32 {
        self.fixed.0.iter().map(|byte| byte.count_ones()).sum()
    }
}
