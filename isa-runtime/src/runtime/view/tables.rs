//! The tables that lead from the name of an operand to its slot, and how rustc derives them.
//!
//! Each name has a *column*, which no other operand of the same operation has. Each shape has a row of slots by column.
//! So an accessor, whose column is a constant, finds its slot with one load.

use super::{Codec, Id, KeywordId, Qualifiers, Run, Slot, Strings, each_item};

/// All that views need.
pub struct ViewTables {
    /// The names of operands, in ascending order.
    pub names: &'static [OperandName],
    /// The slots of each shape in turn, by column.
    pub slots: &'static [Option<Id<Slot>>],
    /// The length of a shape's row.
    pub columns: usize,
    /// For each slot, the position of its name.
    pub slot_names: &'static [Option<u16>],
    /// One for each shape.
    pub control_bits: &'static [ControlBits],
    /// The name of each bit of [`Qualifiers`].
    pub qualifiers: &'static [&'static str],
    /// The modifiers that only choose between encodings of one value.
    pub cosmetic_modifiers: u8,
    /// The qualifier of an instruction that holds two operations, or 0.
    pub pair: u64,
    /// The keywords that stand where an operand is left out.
    pub absent_keywords: &'static [KeywordId],
}

impl ViewTables {
    /// Those of an instruction set with no typed API.
    pub const NONE: Self = Self {
        names: &[],
        slots: &[],
        columns: 0,
        slot_names: &[],
        control_bits: &[],
        qualifiers: &[],
        cosmetic_modifiers: 0,
        pair: 0,
        absent_keywords: &[],
    };
}

/// A shortcut that tells that every control of a shape is at its default.
#[derive(Clone, Copy)]
pub struct ControlBits {
    /// Those of the first 64 bits that hold controls.
    pub mask: u64,
    /// The qualifiers with a control that has no default, or that lies further on.
    pub untold: u64,
}

/// The name of an operand.
#[derive(Clone, Copy)]
pub struct OperandName {
    /// As the description has it.
    pub text: &'static str,
    /// Its column in an instruction's first or only operation, and in its second.
    pub columns: [u16; 2],
    /// For a control, the qualifier that it turns on. Otherwise 0.
    pub qualifier: u64,
    /// The columns of the operands that this changes. In a shape that has none of them, it changes all.
    pub changes: &'static [u16],
}

impl OperandName {
    /// The name `text`, in `column`.
    pub const fn new(text: &'static str, column: u16) -> Self {
        Self { text, columns: [column; 2], qualifier: 0, changes: &[] }
    }

    /// Gives it another column in the second operation of a pair.
    pub const fn second(self, column: u16) -> Self {
        Self { columns: [self.columns[0], column], ..self }
    }

    /// Makes it a control.
    pub const fn controls(self, qualifier: Qualifiers, changes: &'static [u16]) -> Self {
        Self { qualifier: qualifier.0, changes, ..self }
    }
}

/// For each of the first `N` of `strings`, its position among `sorted`.
pub const fn name_positions<const N: usize>(strings: &Strings, sorted: &[&str]) -> [Option<u16>; N] {
    let (mut all, mut next, text, count) = ([None; N], 0, strings.text.as_bytes(), sorted.len());
    while next < N {
        let ((start, end), mut low, mut high) = (strings.bounds.range(next), 0, count);
        while low < high {
            let (middle, mut at) = ((low + high) / 2, start);
            let mut name = sorted[middle].as_bytes();
            (low, high) = loop {
                match name {
                    [] if at == end => {
                        all[next] = Some(middle as u16);
                        break (high, high);
                    }
                    [byte, rest @ ..] if at < end && *byte == text[at] => (name, at) = (rest, at + 1),
                    [byte, ..] if at == end || *byte > text[at] => break (low, middle),
                    _ => break (middle + 1, high),
                }
            };
        }
        next += 1;
    }
    all
}

/// [`ViewTables::slots`], of which there are `N`, and [`ViewTables::control_bits`].
pub const fn shape_columns<const N: usize, const SHAPES: usize>(
    codec: &Codec,
    names: &[OperandName],
    slot_names: &[Option<u16>],
) -> ([Option<Id<Slot>>; N], [ControlBits; SHAPES]) {
    let (mut slots, mut controls, mut shape) = ([None; N], [ControlBits { mask: 0, untold: 0 }; SHAPES], 0);
    while shape < SHAPES {
        let start = shape * (N / SHAPES);
        each_item!(slot in codec.shapes, shape, {
            if let Some(position) = slot_names[slot.index()] {
                let name = &names[position as usize];
                slots[start + name.columns[0] as usize] = Some(slot);
                if name.qualifier != 0 {
                    controls[shape].add(codec, &codec.slots.rows[slot.index()], name.qualifier);
                }
            }
        });
        shape += 1;
    }
    (slots, controls)
}

impl ControlBits {
    const fn add(&mut self, codec: &Codec, slot: &Slot, qualifier: u64) {
        let mut is_told = slot.has_default;
        each_item!(Run { position, len, .. } in codec.places, slot.place.index(), {
            is_told &= position < 64;
            self.mask |= if is_told { u64::MAX >> (64 - len) << position } else { 0 };
        });
        if !is_told {
            self.untold |= qualifier;
        }
    }
}
