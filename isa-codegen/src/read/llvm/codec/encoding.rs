//! Reads the `Inst` bits of one record. Positions here count from the least significant bit of `Inst`.

use isa_dsl::{Bit, Key, Record, Records, Value};
use rustc_hash::FxHashMap;

use super::{restated::SoftBit, var_len};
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
    /// Fields of which the record sets some bits, with those that are ones.
    pub presets: Vec<(&'a str, u64)>,
}

/// What the `Inst` of a record says.
pub(crate) struct Encoding<'a> {
    pub format: Format<'a>,
    /// The fixed bits that are set, and those that only should be.
    pub ones: BitSet,
}

/// The bits of an `Inst`, lowest first, and the fields that name a C++ function.
pub(crate) struct Inst<'a> {
    pub bits: Vec<SoftBit<'a>>,
    hooks: Vec<(&'a str, &'a str)>,
    is_var_len: bool,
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
pub(crate) struct Reader<'a> {
    inst: Key,
    soft_fail: Key,
    size: Key,
    namespace: Key,
    /// Whether `Inst{0}` is the most significant bit.
    is_reversed: bool,
    /// The ones in the values of fields.
    ones: FxHashMap<Value<'a>, u64>,
}

impl<'a> Reader<'a> {
    pub fn new(records: &Records, instruction_set: Record) -> Self {
        Self {
            inst: records.key("Inst"),
            soft_fail: records.key("SoftFail"),
            size: records.key("Size"),
            namespace: records.key("DecoderNamespace"),
            is_reversed: is_on(instruction_set, "isLittleEndianEncoding"),
            ones: FxHashMap::default(),
        }
    }

    /// The bits that `record` gives, with `extra_size` more bytes. If `is_expanded`, a size beyond `Inst` is that of
    /// several instructions. If `is_patched`, C++ fills in the bits that are not assigned.
    pub fn inst(
        &self,
        record: Record<'a>,
        [is_expanded, is_patched]: [bool; 2],
        extra_size: usize,
    ) -> Result<Inst<'a>, Skipped> {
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

        let (given, mut patched) = (&bits[..bits.len().min((size + extra_size) * 8)], 0..);
        if given.iter().any(|bit| matches!(bit, Bit::Field { index: 64.., .. })) {
            return Err(Skipped::TooLong);
        }
        let soft_fail = record.get(self.soft_fail).and_then(|mask| mask.as_bits());
        let mut soft = soft_fail.iter().flat_map(|mask| mask.iter());
        let bits = (0..(size + extra_size) * 8).map(|position| {
            let bit = match given.get(position) {
                Some(&bit) if !is_patched || !matches!(bit, Bit::Unset | Bit::Other(_)) => bit,
                // C++ sets these bits, so they must be kept for the bytes to come back.
                _ => Bit::Field { name: "", index: patched.next().unwrap_or_default() },
            };
            (bit, soft.next() == Some(Bit::One))
        });
        Ok(Inst { bits: bits.collect(), hooks, is_var_len })
    }

    /// The encoding that `record` has with the bits `inst`, unless none of them is fixed.
    pub fn encoding(&mut self, record: Record<'a>, Inst { bits, hooks, is_var_len }: Inst<'a>) -> Option<Encoding<'a>> {
        let (mut layout, ones) = Layout::read(bits.iter().map(|&(bit, _)| bit));
        for (position, _) in (0..).zip(&bits).filter(|(_, (_, is_soft))| *is_soft) {
            layout.unassigned |= layout.constant & BitSet::bit(position);
        }
        layout.constant = layout.constant & !layout.unassigned;
        let mut presets = Vec::new();
        for (name, value) in layout.fields().filter_map(|name| Some((name, record.get(name)?))) {
            let ones = *self.ones.entry(value).or_insert_with(|| {
                let bits = value.as_bits().into_iter().flat_map(|bits| bits.iter().take(64)).zip(0..);
                bits.fold(0, |ones, (bit, index)| ones | u64::from(bit == Bit::One) << index)
            });
            presets.extend((ones != 0).then_some((name, ones)));
        }
        let (namespace, size) = (text_or_empty(record, self.namespace), (bits.len() / 8) as u8);
        let format = Format { namespace, size, is_var_len, layout, hooks, presets };
        (!format.layout.constant.is_empty()).then_some(Encoding { format, ones })
    }
}
