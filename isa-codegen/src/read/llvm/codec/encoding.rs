//! Reads the `Inst` bits of one record. Positions here count from the least significant bit of `Inst`.

use isa_dsl::{Bit, Key, Record, Records};

use super::var_len;
use crate::model::MAX_SIZE;
use crate::read::builder::{BitSet, Layout};
use crate::read::llvm::fields::{is_on, optional_int, text_or_empty};

/// All of an encoding but the values of its fixed bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Format<'a> {
    pub namespace: &'a str,
    /// In bytes.
    pub size: u8,
    /// Whether `Inst` is a dag, whose lowest word comes first in either byte order.
    pub is_var_len: bool,
    /// The field with no name has the bits that the back end's C++ fills in.
    pub layout: Layout<'a>,
    /// Fields that this encoding passes through a C++ function, whatever their operands' types.
    pub hooks: Vec<(&'a str, &'a str)>,
}

/// What the `Inst` of a record says.
pub(crate) struct Encoding<'a> {
    pub format: Format<'a>,
    /// The fixed bits that are set, and those that only should be.
    pub ones: BitSet,
}

/// Why a record gives no encoding.
pub(crate) enum Skipped {
    /// It has no `Inst`, or nothing in it is fixed.
    NoBits,
    /// It does not say how many of its bits are used.
    NoSize,
    /// It is longer than [`MAX_SIZE`], or has a field of more than 64 bits.
    TooLong,
}

/// Reads the encodings of one back end.
pub(crate) struct Reader {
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
        let is_var_len = inst.as_dag().is_some();
        let (mut bits, mut hooks) = (Vec::new(), Vec::new());
        var_len::flatten(inst, &mut bits, &mut hooks).ok_or(Skipped::NoBits)?;
        if self.is_reversed {
            bits.reverse();
        }
        let stated = optional_int(record, self.size).and_then(|size| usize::try_from(size).ok()).unwrap_or(0);
        let size = if is_var_len { bits.len().div_ceil(8) } else { stated };
        if size == 0 {
            return Err(Skipped::NoSize);
        } else if is_expanded && size > bits.len().div_ceil(8) {
            return Err(Skipped::NoBits);
        } else if size + extra_size > MAX_SIZE {
            return Err(Skipped::TooLong);
        }

        let (size, is_patched) = (size + extra_size, !text_or_empty(record, self.post_encoder).is_empty());
        let (given, mut patched) = (&bits[..bits.len().min(size * 8)], 0..);
        if given.iter().any(|bit| matches!(bit, Bit::Field { index: 64.., .. })) {
            return Err(Skipped::TooLong);
        }
        let (mut layout, ones) = Layout::read((0..size * 8).map(|position| match given.get(position) {
            Some(&bit) if !is_patched || !matches!(bit, Bit::Unset | Bit::Other(_)) => bit,
            // C++ sets these bits, so they must be kept for the bytes to come back.
            _ => Bit::Field { name: "", index: patched.next().unwrap_or_default() },
        }));
        let soft_fail = record.get(self.soft_fail).and_then(|mask| mask.as_bits());
        for (position, bit) in (0..size as u8 * 8).zip(soft_fail.iter().flat_map(|mask| mask.iter())) {
            if matches!(bit, Bit::One) {
                layout.unassigned |= layout.constant & BitSet::bit(position);
            }
        }
        layout.constant = layout.constant & !layout.unassigned;
        let format =
            Format { namespace: text_or_empty(record, self.namespace), size: size as u8, is_var_len, layout, hooks };
        if format.layout.constant.is_empty() { Err(Skipped::NoBits) } else { Ok(Encoding { format, ones }) }
    }
}
