//! Lists the operands that a slot can hold, so that reading one takes a single look-up.
//!
//! The list is indexed by a few consecutive bits, of the slot's place or of those that select its type. An entry stands
//! for every valid instruction with those bits: it has their operand if they all agree on it, or agree on all but a
//! number that can be copied from one wide field. Any other entry sends the reader to the operand's meaning.

use std::{collections::BTreeSet, rc::Rc};

use super::{
    BankPacker,
    glances::MOST_TRIED_BITS,
    types::{PackedType, subsets, telling_bits},
};
use crate::{
    model::{Bits, Id, Place, Slot, Typing},
    support::rows::{MeaningRow, ReaderRow, UNLISTED, USUAL_LITERAL, ValueRow, tag},
};

/// The most bits that index a list.
const MOST_INDEX_BITS: u32 = 9;

/// Consecutive bits of the first sixteen bytes.
#[derive(Clone, Copy, Default)]
struct Field {
    position: u32,
    len: u32,
}

impl Field {
    fn mask(self) -> u32 {
        ((1_u64 << self.len) - 1) as u32
    }

    fn bits(self) -> u128 {
        u128::from(self.mask()) << self.position
    }

    fn read(self, bits: u128) -> u32 {
        (bits >> self.position) as u32 & self.mask()
    }
}

/// What the instructions behind one entry have in common.
#[derive(Clone, Copy)]
enum Entry {
    /// None of them is valid.
    Unused,
    Agreed {
        tag: u32,
        least: i64,
        greatest: i64,
        /// Whether the wide field has the low bits of the number.
        is_in_wide: bool,
    },
    Unlisted,
}

impl Entry {
    fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unused, only) | (only, Self::Unused) => only,
            (
                Self::Agreed { tag, least, greatest, is_in_wide },
                Self::Agreed { tag: same, least: low, greatest: high, is_in_wide: also },
            ) if tag == same => Self::Agreed {
                tag,
                least: least.min(low),
                greatest: greatest.max(high),
                is_in_wide: is_in_wide && also,
            },
            _ => Self::Unlisted,
        }
    }

    fn row(self, wide: Field) -> ValueRow {
        match self {
            Self::Agreed { tag, least, greatest, .. } if least == greatest => ValueRow { tag, number: least },
            Self::Agreed { tag, least, greatest, is_in_wide: true }
                if greatest.abs_diff(least) <= wide.mask().into() =>
            {
                ValueRow { tag: tag | tag::WIDE, number: least }
            }
            _ => UNLISTED,
        }
    }
}

/// All that the list of one slot is worked out from.
struct Survey<'a> {
    place: &'a Place,
    types: Vec<Rc<PackedType>>,
    /// The bits of a code that decide its meaning.
    telling: u64,
    /// The bits that select the type, and each setting of them with the index of its type.
    selecting: u128,
    selections: Vec<(u128, usize)>,
    wide: Field,
    /// Whether the wide field is the literal.
    has_literal: bool,
}

impl Survey<'_> {
    /// The bits of an instruction that has `code` at the place.
    fn spread(&self, code: u64) -> u128 {
        let runs = self.place.runs.iter();
        runs.fold(0, |bits, run| bits | u128::from(code >> run.offset & ((1 << run.len) - 1)) << run.position)
    }

    /// The fields that could index the list: the top of each stretch of bits that matter, and no bits at all.
    fn indices(&self) -> Vec<Field> {
        let (mut rest, mut found) = ((self.spread(u64::MAX) | self.selecting) as u64, Vec::new());
        let matter = (self.spread(self.telling) | self.selecting) as u64;
        while rest != 0 {
            let (start, all) = (rest.trailing_zeros(), (rest >> rest.trailing_zeros()).trailing_ones());
            // Of a longer stretch, only the top bits can be expected to matter.
            let len = if all <= MOST_INDEX_BITS { all } else { all.saturating_sub((matter >> start).trailing_zeros()) };
            let len = len.min(MOST_INDEX_BITS);
            found.push(Field { position: (start + all - len) % 64, len });
            rest &= u64::MAX.checked_shl(start + all).unwrap_or(0);
        }
        found.push(Field::default());
        found
    }

    /// What the codes stand for that have the bits of `code` and any of the bits `free`, which share a meaning.
    fn entry(&self, kind: &PackedType, meaning: MeaningRow, code: u64, free: u64) -> Entry {
        if meaning.tag == tag::INVALID {
            return Entry::Unused;
        } else if meaning.literal_size != 0 {
            let is_in_wide = self.has_literal && meaning.literal_size == USUAL_LITERAL;
            return Entry::Agreed { tag: meaning.tag, least: 0, greatest: u32::MAX.into(), is_in_wide };
        }
        let number = |code| {
            (kind.projection.read(code | self.place.constant) as i64)
                .wrapping_mul(meaning.scale)
                .wrapping_add(meaning.bias)
        };
        let in_wide = |code| number(code) as u32 & self.wide.mask() == self.wide.read(self.spread(code));
        let (least, greatest) = (number(code), number(code | free));
        // Numbers are linear in the code, so what holds for each free bit alone holds for them together.
        let is_in_wide = !self.has_literal
            && self.spread(free) & !self.wide.bits() == 0
            && in_wide(code)
            && (free == 0 || (0..64).filter(|bit| free >> bit & 1 == 1).all(|bit| in_wide(code | 1 << bit)));
        if least <= greatest {
            Entry::Agreed { tag: meaning.tag, least, greatest, is_in_wide }
        } else {
            Entry::Unlisted
        }
    }
}

impl<'a> BankPacker<'a> {
    /// A reader of the slot in instructions of `size` bytes, without its modifiers and its row among the slots.
    pub(super) fn listing(&mut self, id: Id<Slot>, size: u8) -> ReaderRow {
        let slot = &self.bank.slots[id];
        let size = if self.slot_glances(id).literal_sizes == 0 { 0 } else { size };
        let key = (slot.place, &slot.typing, size);
        if let Some(&reader) = self.listings.get(&key) {
            return reader;
        }
        let reader = self.survey(slot, size).and_then(|survey| {
            let mut best: Option<(usize, Vec<ValueRow>, Field)> = None;
            for index in survey.indices() {
                let Some((cost, rows)) = self.list(&survey, index) else { continue };
                if best.as_ref().is_none_or(|(least, ..)| cost <= *least) {
                    best = Some((cost, rows, index));
                }
                if cost == 0 {
                    break;
                }
            }
            let (_, rows, index) = best?;
            Some(ReaderRow {
                shift: index.position as u8,
                mask: index.mask(),
                values: self.values.run(&rows),
                wide_position: survey.wide.position as u8,
                wide_mask: survey.wide.mask(),
                ..ReaderRow::default()
            })
        });
        *self.listings.entry(key).or_insert(reader.unwrap_or_default())
    }

    /// `size` is 0 for a slot that has no literal.
    fn survey(&mut self, slot: &Slot, size: u8) -> Option<Survey<'a>> {
        let (bank, types) = (self.bank, self.slot_types(slot, true));
        let place = &bank.places[slot.place];
        let outcomes = match slot.typing {
            Typing::Static(_) => vec![(Bits::ZERO, 0)],
            Typing::Select(selector, _) => bank.outcomes(selector)?,
        };
        let inputs = outcomes.iter().fold(Bits::ZERO, |all, (bits, _)| all.zip(bits, |a, b| a | b));
        let is_near = inputs.part(2) | inputs.part(3) == 0 && place.runs.iter().all(|run| run.position < 128);
        if place.repeats_bits() || !is_near || types.iter().any(|kind| kind.verdicts.is_empty()) {
            return None;
        }
        let near = |bits: Bits| u128::from(bits.part(0)) | u128::from(bits.part(1)) << 64;
        let selection = |(bits, index)| Some((near(bits), usize::try_from(index).ok().filter(|&at| at < types.len())?));
        let (selecting, selections) = (near(inputs), outcomes.into_iter().filter_map(selection).collect());
        let has_literal = matches!(size, 4 | 8 | 12);
        let wide = match place.runs.iter().max_by_key(|run| run.len) {
            _ if has_literal => Field { position: u32::from(size) * 8, len: u32::from(USUAL_LITERAL) * 8 },
            Some(run) => Field { position: run.position.into(), len: run.len.into() },
            None => Field::default(),
        };
        Some(Survey { place, telling: telling_bits(place, &types), types, selecting, selections, wide, has_literal })
    }

    /// The list for one choice of index, and what it costs to read from: the less, the better.
    fn list(&self, survey: &Survey, index: Field) -> Option<(usize, Vec<ValueRow>)> {
        let place = survey.place;
        let tried = survey.telling | place.read(&Bits::of_instruction([index.bits() as u64, 0, 0])) & place.stored();
        if tried.count_ones() > MOST_TRIED_BITS {
            return None;
        }
        let own = survey.spread(u64::MAX);
        let selections: BTreeSet<(usize, u32)> =
            survey.selections.iter().map(|&(bits, kind)| (kind, index.read(bits & !own))).collect();
        let mut entries = vec![Entry::Unused; 1 << index.len];
        for group in selections.into_iter().collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
            let kind = &survey.types[group[0].0];
            let meanings = &self.meaning_of.all()[kind.meanings as usize..];
            // Where the index leaves the place out, its codes are merged first.
            let mut by_code = vec![Entry::Unused; index.read(own) as usize + 1];
            for code in subsets(tried) {
                let meaning = self.meanings.get(meanings[kind.entry(code | place.constant)]);
                let merged = &mut by_code[index.read(survey.spread(code)) as usize];
                *merged = merged.merge(survey.entry(kind, meaning, code, place.stored() & !tried));
            }
            for &(_, selected) in group {
                for at in subsets(index.read(own).into()).map(|at| at as usize) {
                    entries[at | selected as usize] = entries[at | selected as usize].merge(by_code[at]);
                }
            }
        }
        let rows: Vec<ValueRow> = entries.iter().map(|entry| entry.row(survey.wide)).collect();
        let cost = |(entry, row): (&Entry, &ValueRow)| match entry {
            Entry::Unused => None,
            _ if *row == UNLISTED => Some(1024),
            _ => Some(if row.tag & tag::WIDE == 0 { 0 } else { 128 }),
        };
        let costs: Vec<usize> = entries.iter().zip(&rows).filter_map(cost).collect();
        Some((costs.iter().sum::<usize>() / costs.len().max(1), rows))
    }
}
