//! Refuses two forms that can match the same bytes on one processor.

use isa_dsl::{Diagnostic, Record};
use rustc_hash::FxHashMap;

use crate::model::{Availability, Bank, Bits, Condition, Form, Formula, Id, Segment, Shape, Slot, Typing};
use crate::read::builder::BitSet;
use crate::read::vocabulary::{context::Context, fields::MOST_ERRORS};

/// After this many steps of search, the operands of two shapes are taken to allow a common instruction.
const MOST_STEPS: usize = 1 << 16;

/// What the decoder matches for one form.
struct Pattern {
    form: usize,
    rank: i32,
    profiles: u64,
    fixed: BitSet,
    /// The fixed bits that are set.
    ones: BitSet,
}

struct Checker<'a, 'r> {
    cx: &'r Context<'a>,
    bank: &'r Bank,
    formats: &'r [Record<'a>],
    /// Whether operands allow a common instruction, for two shapes and the bits that only one of them fixes.
    allowed: FxHashMap<(Id<Shape>, Id<Shape>, BitSet), bool>,
    errors: Vec<Diagnostic>,
}

/// An error for each pair of forms that overlap. `formats` has the format of each form.
pub(crate) fn check<'a>(cx: &Context<'a>, bank: &Bank, formats: &[Record<'a>]) -> Vec<Diagnostic> {
    let fixed: Vec<BitSet> = bank.shapes.iter().map(|shape| BitSet::from(&shape.fixed)).collect();
    let patterns = bank.forms.iter().enumerate().filter_map(|(index, form)| {
        let (rank, fixed) = (form.rank?, fixed[form.shape.index()]);
        let profiles = bank.availabilities[form.availability].profiles;
        Some(Pattern { form: index, rank, profiles, fixed, ones: BitSet::from(&form.bits) & fixed })
    });
    let patterns: Vec<Pattern> = patterns.collect();
    let mut sorted: Vec<&Pattern> = patterns.iter().collect();
    sorted.sort_by_key(|pattern| pattern.rank);
    let mut checker = Checker { cx, bank, formats, allowed: FxHashMap::default(), errors: Vec::new() };
    for group in sorted.chunk_by(|a, b| a.rank == b.rank) {
        checker.search(group.to_vec());
    }
    checker.errors
}

impl Checker<'_, '_> {
    /// Compares only the patterns that no bit which all of them fix tells apart.
    fn search(&mut self, all: Vec<&Pattern>) {
        let mut pending = vec![all];
        while let Some(group) = pending.pop() {
            if group.len() < 2 {
                continue;
            }
            let (mut shared, mut differing) = (!BitSet::EMPTY, BitSet::EMPTY);
            for pattern in &group {
                shared = shared & pattern.fixed;
                differing |= pattern.ones ^ group[0].ones;
            }
            match (shared & differing).positions().next() {
                Some(position) => {
                    let bit = BitSet::bit(position);
                    let (set, clear) = group.into_iter().partition(|pattern| pattern.ones.meets(bit));
                    pending.extend([set, clear]);
                }
                None => pending.push(self.remove_loosest(group)),
            }
        }
    }

    /// Compares the patterns with the fewest fixed bits with all others, and returns the rest, which may then split.
    fn remove_loosest<'p>(&mut self, mut group: Vec<&'p Pattern>) -> Vec<&'p Pattern> {
        group.sort_by_key(|pattern| pattern.fixed.len());
        let count = group.partition_point(|pattern| pattern.fixed.len() == group[0].fixed.len());
        for (index, loose) in group[..count].iter().enumerate() {
            if self.errors.len() < MOST_ERRORS {
                let error = group[index + 1..].iter().find_map(|other| self.compare(loose, other));
                self.errors.extend(error);
            }
        }
        group.split_off(count)
    }

    fn compare(&mut self, a: &Pattern, b: &Pattern) -> Option<Diagnostic> {
        if a.profiles & b.profiles == 0 || (a.ones ^ b.ones).meets(a.fixed & b.fixed) {
            return None;
        }
        let (bank, ones) = (self.bank, a.ones | b.ones);
        let (earlier, later) = (a.form.min(b.form), a.form.max(b.form));
        let shapes = [bank.forms[earlier].shape, bank.forms[later].shape];
        let key = (shapes[0], shapes[1], ones & (a.fixed ^ b.fixed));
        if !*self.allowed.entry(key).or_insert_with(|| operands_allow(bank, shapes, a.fixed | b.fixed, ones)) {
            return None;
        }
        let conditions =
            [earlier, later].map(|form| bank.availabilities[bank.forms[form].availability].condition.clone());
        let both = Availability { profiles: a.profiles & b.profiles, condition: Condition::All(conditions.into()) };
        let Context { isa, codec, .. } = self.cx;
        let place = match bank.processors_in(isa, codec, &both).first() {
            Some(&processor) => format!(" on {}", isa.processors[processor].name),
            None if isa.processors.is_empty() => String::new(),
            None => return None,
        };
        Some(self.error(earlier, later, &place, ones.into()))
    }

    fn error(&self, earlier: usize, later: usize, place: &str, bits: Bits) -> Diagnostic {
        let [(first, first_name, first_size), (second, second_name, second_size)] = [earlier, later].map(|index| {
            let form = &self.bank.forms[index];
            let (record, shape) = (self.cx.machine.instructions[form.opcode.index()], &self.bank.shapes[form.shape]);
            (record, format!("{record} ({})", shape.name), usize::from(shape.size))
        });
        let bytes: String = bits.0[..first_size.max(second_size)].iter().map(|byte| format!("{byte:02x}")).collect();
        let other = if first == second { self.formats[earlier] } else { first };
        second
            .error(format!("the encoding of {second_name} overlaps that of {first_name}{place}"))
            .with_related(other.error(format!("{first_name} is defined here")))
            .with_note(format!("both have the fixed bits of the bytes {bytes}"))
            .with_help("change an opcode or a condition; if one format should win, give it a higher `Priority`")
    }
}

/// Whether the operands of two forms, whose fixed bits agree, allow an instruction of both.
pub(crate) fn can_share_bytes(bank: &Bank, forms: [&Form; 2]) -> bool {
    let [a, b] = forms.map(|form| BitSet::from(&bank.shapes[form.shape].fixed));
    let ones = BitSet::from(&forms[0].bits) & a | BitSet::from(&forms[1].bits) & b;
    operands_allow(bank, forms.map(|form| form.shape), a | b, ones)
}

/// Whether every operand of both shapes can be valid when, of the `fixed` bits, `ones` are set.
fn operands_allow(bank: &Bank, shapes: [Id<Shape>; 2], fixed: BitSet, ones: BitSet) -> bool {
    let operands = shapes.iter().flat_map(|&shape| &bank.shapes[shape].operands);
    let slots = operands.map(|operand| &bank.slots[operand.slot]);
    let mut slots: Vec<(&Slot, BitSet)> =
        slots.map(|slot| (slot, BitSet::from(&bank.places[slot.place]) & !fixed)).collect();
    // An operand with no open bits is the quickest to rule out.
    slots.sort_by_key(|(_, open)| open.len());
    let mut order: Vec<u8> = Vec::new();
    let mut search = Search { bank, slots: Vec::new(), steps: MOST_STEPS };
    // Operands that share no bit, directly or through others, are independent.
    while !slots.is_empty() {
        let (first, mut open) = slots.remove(0);
        search.slots = vec![first];
        while let Some(index) = slots.iter().position(|(_, own)| own.meets(open)) {
            let (slot, own) = slots.remove(index);
            search.slots.push(slot);
            open |= own;
        }
        // The high bits of a code rule out the most.
        order.clear();
        for slot in &search.slots {
            let mut stored: Vec<_> = bank.places[slot.place].stored_bits().collect();
            stored.sort_unstable();
            for (_, position) in stored.into_iter().rev() {
                if open.has(position) && !order.contains(&position) {
                    order.push(position);
                }
            }
        }
        if !search.finds(&order, fixed, ones) {
            return false;
        }
    }
    true
}

/// Looks for bits in which all of some operands are valid.
struct Search<'r> {
    bank: &'r Bank,
    slots: Vec<&'r Slot>,
    steps: usize,
}

impl Search<'_> {
    /// Whether the bits at `open` can complete the `known` ones, of which `ones` are set.
    fn finds(&mut self, open: &[u8], known: BitSet, ones: BitSet) -> bool {
        if !self.slots.iter().all(|slot| may_be_valid(self.bank, slot, ones, known)) {
            return false;
        }
        let Some((&position, rest)) = open.split_first().filter(|_| self.steps > 0) else { return true };
        self.steps -= 1;
        let bit = BitSet::bit(position);
        self.finds(rest, known | bit, ones) || self.finds(rest, known | bit, ones | bit)
    }
}

/// False if `slot` is invalid whatever the bits are that are not `known`. Exact once all of its own are known.
fn may_be_valid(bank: &Bank, slot: &Slot, ones: BitSet, known: BitSet) -> bool {
    let (place, bits) = (&bank.places[slot.place], &ones.into());
    let is_known = |expr| !bank.inputs(expr).meets(!known);
    let (low, high) = match slot.formula {
        None => (place.read(bits), place.read(&(ones | !known).into())),
        Some(Formula { valid: Some(valid), .. }) if is_known(valid) && bank.evaluate(valid, bits) == 0 => return false,
        Some(Formula { value, .. }) if is_known(value) => [bank.evaluate(value, bits) as u64; 2].into(),
        Some(_) => return true,
    };
    let may_hold = |segment: &Segment| {
        let known_steps = u64::from(segment.step - 1) & !(low ^ high);
        segment.first <= high && low <= segment.last && (low ^ segment.first) & known_steps == 0
    };
    let is_valid = |&kind| bank.types[kind].segments.iter().any(may_hold);
    match &slot.typing {
        Typing::Select(selector, types) if is_known(*selector) => {
            types.get(bank.evaluate(*selector, bits) as usize).is_some_and(is_valid)
        }
        typing => typing.types().iter().any(is_valid),
    }
}
