//! Refuses two forms that can match the same bytes on one processor.

use isa_dsl::{Diagnostic, Record};
use rustc_hash::FxHashMap;

use super::reader::{MOST_ERRORS, Reader};
use crate::model::{Availability, Bank, Bits, Form, Id, Processor, Shape, Slot, Typing};

/// A form's rank is its number of fixed bits, less this many for each step of priority.
pub(super) const RANKS_PER_PRIORITY: i32 = 256;
/// An operand with more open bits than this is taken to allow something.
const MOST_TRIED_BITS: u32 = 12;

struct Checker<'a, 'r> {
    reader: &'r Reader<'a>,
    bank: &'r Bank,
    formats: &'r [Record<'a>],
    /// Whether operands allow a common instruction, for two shapes and the bits that only one of them fixes.
    allowed: FxHashMap<(Id<Shape>, Id<Shape>, Bits), bool>,
    errors: Vec<Diagnostic>,
}

/// An error for each pair of forms that overlap. `formats` has the format of each form.
pub(super) fn check<'a>(reader: &Reader<'a>, formats: &[Record<'a>]) -> Vec<Diagnostic> {
    let bank = &reader.bank;
    let mut checker = Checker { reader, bank, formats, allowed: FxHashMap::default(), errors: Vec::new() };
    let priority = |index: usize| bank.forms[index].rank.map(|rank| rank.div_euclid(RANKS_PER_PRIORITY));
    let mut decodable: Vec<usize> = (0..bank.forms.len()).filter(|&index| priority(index).is_some()).collect();
    decodable.sort_by_key(|&index| priority(index));
    decodable.chunk_by_mut(|&a, &b| priority(a) == priority(b)).for_each(|group| checker.split(group));
    checker.errors
}

impl Checker<'_, '_> {
    fn fixed(&self, form: &Form) -> &Bits {
        &self.bank.shapes[form.shape].fixed
    }

    /// Splits `forms` by the bits that all of them fix, and compares those that stay together.
    fn split(&mut self, forms: &mut [usize]) {
        let bank = self.bank;
        let shared = forms
            .iter()
            .fold(Bits([0xff; 32]), |shared, &index| shared.zip(self.fixed(&bank.forms[index]), |a, b| a & b));
        let key = |&index: &usize| bank.forms[index].bits.zip(&shared, |a, b| a & b);
        forms.sort_by_cached_key(key);
        if forms.first().map(key) != forms.last().map(key) {
            return forms
                .chunk_by_mut(|a, b| key(a) == key(b))
                .filter(|group| group.len() > 1)
                .for_each(|group| self.split(group));
        }
        for (position, &later) in forms.iter().enumerate() {
            if self.errors.len() < MOST_ERRORS {
                let error = forms[..position].iter().find_map(|&earlier| self.compare(earlier, later));
                self.errors.extend(error);
            }
        }
    }

    fn compare(&mut self, earlier: usize, later: usize) -> Option<Diagnostic> {
        let (a, b) = (&self.bank.forms[earlier], &self.bank.forms[later]);
        let (on_a, on_b) = (&self.bank.availabilities[a.availability], &self.bank.availabilities[b.availability]);
        let (fixed_a, fixed_b) = (*self.fixed(a), *self.fixed(b));
        let differing = || a.bits.zip(&b.bits, |a, b| a ^ b).zip(&fixed_a, |a, b| a & b).zip(&fixed_b, |a, b| a & b);
        if on_a.profiles & on_b.profiles == 0 || differing() != Bits::ZERO {
            return None;
        }
        let bits = a.bits.zip(&fixed_a, |a, b| a & b).zip(&b.bits.zip(&fixed_b, |a, b| a & b), |a, b| a | b);
        let key = (a.shape, b.shape, bits.zip(&fixed_a.zip(&fixed_b, |a, b| a ^ b), |a, b| a & b));
        let shapes = [&self.bank.shapes[a.shape], &self.bank.shapes[b.shape]];
        if !*self.allowed.entry(key).or_insert_with(|| operands_allow(self.bank, shapes, bits)) {
            return None;
        }
        let place = match self.common_processor(on_a, on_b)? {
            Some(processor) => format!(" on {}", self.reader.isa.processors[processor].name),
            None => String::new(),
        };
        let [record_a, record_b] = [a, b].map(|form| self.reader.machine.instructions[form.opcode.index()]);
        let [name_a, name_b] = [(record_a, shapes[0]), (record_b, shapes[1])]
            .map(|(def, shape)| format!("{} ({})", def.name(), shape.name));
        let bytes: String =
            bits.0[..shapes[0].size.max(shapes[1].size).into()].iter().map(|byte| format!("{byte:02x}")).collect();
        let other = if record_a == record_b { self.formats[earlier] } else { record_a };
        Some(
            record_b
                .error(format!("the encoding of {name_b} overlaps that of {name_a}{place}"))
                .with_related(other.error(format!("{name_a} is defined here")))
                .with_note(format!("both have the fixed bits of the bytes {bytes}"))
                .with_help("change an opcode or a condition; if one format should win, give it a higher `Priority`"),
        )
    }

    /// A processor that has both. The inner value is `None` where the description has no processors.
    fn common_processor(&self, a: &Availability, b: &Availability) -> Option<Option<Id<Processor>>> {
        let Reader { isa, codec, .. } = self.reader;
        if isa.processors.is_empty() {
            return Some(None);
        }
        let condition = crate::model::Condition::All(vec![a.condition.clone(), b.condition.clone()]);
        self.bank
            .processors_in(isa, codec, &Availability { profiles: a.profiles & b.profiles, condition })
            .first()
            .map(|&id| Some(id))
    }
}

/// Whether, with the fixed bits of both shapes set as in `bits`, every operand can still be valid.
fn operands_allow(bank: &Bank, shapes: [&Shape; 2], bits: Bits) -> bool {
    let fixed = shapes[0].fixed.zip(&shapes[1].fixed, |a, b| a | b);
    let open_bits = |slot: &Slot| bank.places[slot.place].mask().zip(&fixed, |mask, fixed| mask & !fixed);
    let operands = shapes.iter().flat_map(|shape| &shape.operands);
    let mut slots: Vec<(&Slot, Bits)> =
        operands.map(|operand| &bank.slots[operand.slot]).map(|slot| (slot, open_bits(slot))).collect();
    slots.sort_by_key(|(_, open)| (0..4).map(|part| open.part(part).count_ones()).sum::<u32>());
    slots.iter().all(|(_, open)| {
        let positions: Vec<u8> = (0..=u8::MAX).filter(|&position| open.get(position)).collect();
        let known = fixed.zip(open, |a, b| a | b);
        let settled: Vec<&Slot> = slots
            .iter()
            .filter(|(_, other)| other.zip(open, |a, b| a & !b) == Bits::ZERO)
            .map(|(slot, _)| *slot)
            .collect();
        positions.len() as u32 > MOST_TRIED_BITS
            || (0..1_u32 << positions.len()).any(|choice| {
                let mut bits = bits;
                positions.iter().zip(0..).for_each(|(&position, bit)| bits.set(position, choice >> bit & 1 == 1));
                settled.iter().all(|slot| may_be_valid(bank, slot, &bits, &known))
            })
    })
}

fn may_be_valid(bank: &Bank, slot: &Slot, bits: &Bits, known: &Bits) -> bool {
    let mut types = slot.typing.types();
    if let Typing::Select(selector, _) = slot.typing {
        let mut inputs = Bits::ZERO;
        bank.mark_inputs(selector, &mut inputs);
        if inputs.zip(known, |a, b| a & !b) == Bits::ZERO {
            types = types.get(bank.evaluate(selector, bits) as usize).map(std::slice::from_ref).unwrap_or_default();
        }
    }
    let code = bank.places[slot.place].read(bits);
    types.iter().any(|&kind| bank.types[kind].segment_of(code).is_some())
}
