//! Where operands lie in a form. Bits are numbered as in `Inst`, whatever the byte order.

use serde::{Deserialize, Serialize};

use super::{Digest, Form, is_default, values::words};

/// All that forms which differ only in their fixed bits have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// The format's name, or an LLVM decoder namespace.
    pub format: String,
    /// The operands.
    pub fields: Vec<Field>,
    /// Registers read but not named.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<String>,
    /// Registers written but not named.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defs: Vec<String>,
    /// What is printed straight after the mnemonic.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub suffix: String,
    /// An outline of the text after the mnemonic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub syntax: Option<String>,
    /// The message of each legality rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// Version 1's digest of the syntax and the expressions, which only a comparison with that version needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logic: Option<Digest>,
    /// What the parser accepts straight after the mnemonic. Since version 2, as is all that follows.
    #[serde(skip_serializing_if = "is_default")]
    pub suffixes: Vec<String>,
    /// Stands for the whole syntax.
    #[serde(skip_serializing_if = "is_default")]
    pub grammar: Option<Digest>,
    /// What every line starts with after the mnemonic, without spaces and commas.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: Vec<Token>,
    /// The values that the syntax takes apart from the operands.
    #[serde(skip_serializing_if = "is_default")]
    pub views: Vec<Digest>,
    /// Stands for the condition of each rule.
    #[serde(skip_serializing_if = "is_default")]
    pub checks: Vec<Digest>,
    /// Stands for the accesses to memory, and for what `uses`, `defs` and the fields leave open about registers.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Option<Digest>,
    /// What runs next where operands decide that, each with a digest of its condition.
    #[serde(skip_serializing_if = "is_default")]
    pub flows: Vec<(String, Digest)>,
}

/// A part of [`Layout::opening`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Token {
    /// The value of the field at this position.
    Operand(usize),
    /// This character.
    Text(char),
    /// The rest, which is not the same for every line.
    Varies,
}

/// One operand of a form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Field {
    /// The operand's name.
    pub name: String,
    /// Where the bits of its code are stored.
    pub bits: Vec<Span>,
    /// The bits of its code that are set without being stored.
    #[serde(skip_serializing_if = "is_default")]
    pub constant: u64,
    /// The modifiers that have a bit of their own, and that bit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<(String, u8)>,
    /// Whether its registers can be read.
    #[serde(skip_serializing_if = "is_default")]
    pub read: bool,
    /// Whether its registers can be written.
    #[serde(skip_serializing_if = "is_default")]
    pub written: bool,
    /// Its code when it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<u64>,
    /// The kind of data, such as `f32`, or an empty string.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub data: String,
    /// The key in [`Snapshot::values`](super::Snapshot::values) of what its codes mean.
    pub values: Option<Digest>,
    /// Stands for the expression that chooses a list of values. Since version 2, as is all that follows.
    #[serde(skip_serializing_if = "is_default")]
    pub selector: Option<Digest>,
    /// Stands for the expressions that compute its code from the stored bits, and back.
    #[serde(skip_serializing_if = "is_default")]
    pub formula: Option<Digest>,
    /// Its code before a line gives it one.
    #[serde(skip_serializing_if = "is_default")]
    pub preset: u64,
    /// Stands for the conditions of its accesses, and for kinds of data that `data` cannot say.
    #[serde(skip_serializing_if = "is_default")]
    pub access: Option<Digest>,
}

/// Consecutive bits: the lowest in the instruction, the lowest in the code, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span(pub u8, pub u8, pub u8);

/// What one bit of a form is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner<'a> {
    /// It always has this value.
    Fixed(bool),
    /// Decoding accepts any value, and encoding writes this one.
    Ignored(bool),
    /// It holds this bit of an operand's code.
    Operand(&'a Field, u8),
    /// It says whether an operand has this modifier.
    Modifier(&'a Field, &'a str),
}

impl Field {
    /// Each stored bit, as its position in the instruction and its offset in the code.
    pub fn stored_bits(&self) -> impl Iterator<Item = (usize, u8)> {
        self.bits.iter().flat_map(|&Span(position, offset, len)| {
            (0..len).map(move |step| (usize::from(position) + usize::from(step), offset.wrapping_add(step)))
        })
    }

    /// The bits of its code that are stored.
    pub fn stored(&self) -> u64 {
        self.stored_bits().fold(0, |mask, (_, offset)| mask | 1 << (offset & 63))
    }

    /// How it is used, in a few words: `read, f32, neg, abs, default 0`.
    pub fn usage(&self) -> String {
        let modifiers = self.modifiers.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", ");
        let default = self.default.map(|code| format!("default {code}")).unwrap_or_default();
        words([
            (self.read, "read"),
            (self.written, "written"),
            (true, &self.data),
            (true, &modifiers),
            (true, &default),
        ])
    }

    /// The stored bits as text, from the highest bit of the code down: `31, 7, 30-25, 11-8`.
    pub fn position(&self) -> String {
        let ranges = self.bits.iter().rev().map(|&Span(low, _, len)| {
            range_text(usize::from(low), usize::from(low) + usize::from(len.saturating_sub(1)))
        });
        ranges.collect::<Vec<_>>().join(", ")
    }
}

impl Form {
    /// The size in bytes, without a trailing literal.
    pub fn size(&self) -> usize {
        self.pattern.len() / 8
    }

    /// What each bit is for, the lowest first. Of operands that share a bit, the first owns it.
    pub fn owners(&self) -> Vec<Owner<'_>> {
        let mut owners: Vec<Owner> = (self.pattern.bytes().rev())
            .map(|bit| match bit {
                b'0' | b'1' => Owner::Fixed(bit == b'1'),
                _ => Owner::Ignored(bit == b'X'),
            })
            .collect();
        for field in self.layout.fields.iter().rev() {
            let code = field.stored_bits().map(|(position, offset)| (position, Owner::Operand(field, offset)));
            let marks = field.modifiers.iter().map(|(name, bit)| (usize::from(*bit), Owner::Modifier(field, name)));
            for (position, owner) in code.chain(marks) {
                if let Some(slot) = owners.get_mut(position).filter(|slot| !matches!(slot, Owner::Fixed(_))) {
                    *slot = owner;
                }
            }
        }
        owners
    }
}

/// Turns a position in memory order into a bit of an `Inst` of `size` bytes, and back.
pub(crate) fn renumber(big_endian: bool, size: usize, position: usize) -> usize {
    if big_endian && position / 8 < size { (size - 1 - position / 8) * 8 + position % 8 } else { position }
}

fn range_text(low: usize, high: usize) -> String {
    if low == high { low.to_string() } else { format!("{high}-{low}") }
}

/// Ascending bit positions as text, the highest first: `25-18, 3`.
pub fn bit_ranges(positions: &[usize]) -> String {
    let runs = positions.chunk_by(|low, high| low + 1 == *high).rev();
    runs.map(|run| range_text(run[0], run[run.len() - 1])).collect::<Vec<_>>().join(", ")
}
