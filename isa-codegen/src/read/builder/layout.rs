//! Finds where the bits of `Inst` come from, and where they lie in memory.

use isa_dsl::Bit;

use super::bit_set::BitSet;
use crate::model::{Bits, Place};

/// Maps the positions of `Inst`, which count from its least significant bit, to memory.
#[derive(Clone, Copy)]
pub(crate) struct MemoryOrder {
    /// The bytes of the instruction.
    pub size: u8,
    /// The bytes of a word. It divides `size`.
    pub word: u8,
    /// Whether a word starts with its most significant byte.
    pub big_endian: bool,
    pub high_word_first: bool,
}

impl MemoryOrder {
    pub fn position(self, position: u8) -> u8 {
        let (start, within) = (position / 8 / self.word * self.word, position / 8 % self.word);
        let start = if self.high_word_first { self.size - self.word - start } else { start };
        (start + if self.big_endian { self.word - 1 - within } else { within }) * 8 + position % 8
    }

    pub fn arrange(self, positions: BitSet) -> BitSet {
        let (bits, mut moved) = (Bits::from(positions), Bits::ZERO);
        (0..self.size).for_each(|byte| moved.0[usize::from(self.position(byte * 8) / 8)] = bits.0[usize::from(byte)]);
        BitSet::from(&moved)
    }
}

/// Consecutive bits of a field that are consecutive in `Inst` too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FieldRun<'a> {
    name: &'a str,
    /// The lowest bit in the field.
    index: u32,
    /// The lowest bit in `Inst`.
    position: u8,
    len: u8,
}

/// All of an `Inst` but the values of its constants. Positions are those of `Inst`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout<'a> {
    pub constant: BitSet,
    /// The bits that are neither constant nor part of a field.
    pub unassigned: BitSet,
    runs: Vec<FieldRun<'a>>,
}

impl<'a> Layout<'a> {
    /// The layout of `inst`, which starts with the lowest bit and fits an instruction, and its constant ones.
    pub fn read(inst: impl Iterator<Item = Bit<'a>>) -> (Self, BitSet) {
        let (mut layout, mut constants) = (Self::default(), [Bits::ZERO; 2]);
        for (bit, position) in inst.zip(0_u8..) {
            match bit {
                Bit::Zero => constants[0].set(position, true),
                Bit::One => constants[1].set(position, true),
                Bit::Unset | Bit::Other(_) => layout.unassigned |= BitSet::bit(position),
                Bit::Field { name, index } => match layout.runs.last_mut() {
                    Some(run) if run.end() == (index, position) && run.name == name => run.len += 1,
                    _ => layout.runs.push(FieldRun { name, index, position, len: 1 }),
                },
            }
        }
        let [zeros, ones] = constants.each_ref().map(BitSet::from);
        (Self { constant: zeros | ones, ..layout }, ones)
    }

    /// The fields, lowest first. One that lies in several parts is named for each.
    pub fn fields(&self) -> impl Iterator<Item = &'a str> {
        self.runs.iter().map(|run| run.name)
    }

    /// The bits of the field `name` that are stored, in the order of `Inst`.
    pub fn indices(&self, name: &str) -> impl Iterator<Item = u32> {
        self.runs.iter().filter(move |run| run.name == name).flat_map(|run| run.index..run.end().0)
    }

    /// The place of a code with these bits, lowest first. A bit of a field that is not stored is 0.
    pub fn place<'b>(&self, order: MemoryOrder, code: impl Iterator<Item = Bit<'b>>) -> Place {
        let mut place = Place::default();
        for (bit, offset) in code.zip(0_u8..) {
            place.width = offset + 1;
            place.constant |= u64::from(matches!(bit, Bit::One)) << offset;
            let Bit::Field { name, index } = bit else { continue };
            for run in self.runs.iter().filter(|run| run.index <= index && index < run.end().0 && run.name == name) {
                place.store(offset, order.position(run.position + (index - run.index) as u8));
            }
        }
        place
    }
}

impl FieldRun<'_> {
    /// The index and the position just past it.
    fn end(&self) -> (u32, u8) {
        (self.index + u32::from(self.len), self.position + self.len)
    }
}
