//! Lowers syntax to the printer's steps, leaving out all that only the parser needs.

use super::text::TextPacker;
use crate::{
    emit::EmitError,
    model::{Bank, BinaryOp, Bits, Expr, Id, Meaning, Slot, Syntax},
    support::{
        rows::Range,
        text_rows::{StepRow, action},
    },
};

/// If the guard holds: print the text, then act.
#[derive(Clone, Default)]
pub(super) struct Step {
    guard: Option<Id<Expr>>,
    text: String,
    action: u8,
    target: Range,
    /// The most bytes that the action prints.
    longest: usize,
}

/// Adds `step`, merged into text before it where that prints the same.
fn append(steps: &mut Vec<Step>, mut step: Step) {
    let is_plain = |step: &Step| step.guard.is_none() && step.action == action::NOTHING;
    if step.guard.is_none() && steps.last().is_some_and(is_plain) {
        step.text.insert_str(0, &steps.pop().unwrap_or_default().text);
    }
    if step.action != action::NOTHING || !step.text.is_empty() {
        steps.push(step);
    }
}

impl TextPacker<'_, '_> {
    /// The steps that print `suffix` and then `syntax`, and the most bytes that they print.
    pub(super) fn program(&mut self, suffix: &str, syntax: Option<Id<Syntax>>) -> Result<(Range, usize), EmitError> {
        let mut steps = Vec::new();
        append(&mut steps, Step { text: suffix.to_owned(), ..Step::default() });
        if let Some(root) = syntax {
            self.lower_into(root, &mut steps)?;
        }
        let call = self.call(&steps, false);
        Ok((call.target, call.longest))
    }

    fn lower_into(&mut self, id: Id<Syntax>, steps: &mut Vec<Step>) -> Result<(), EmitError> {
        if !self.lowered.contains_key(&id) {
            let lowered = self.lower(&self.core.bank.syntax[id])?;
            self.lowered.insert(id, lowered);
        }
        self.lowered[&id].iter().for_each(|step| append(steps, step.clone()));
        Ok(())
    }

    fn lowered(&mut self, id: Id<Syntax>) -> Result<Vec<Step>, EmitError> {
        let mut steps = Vec::new();
        self.lower_into(id, &mut steps).map(|()| steps)
    }

    fn lower(&mut self, node: &Syntax) -> Result<Vec<Step>, EmitError> {
        let mut steps = Vec::new();
        match node {
            Syntax::Text(text) => steps.push(Step { text: text.clone(), ..Step::default() }),
            Syntax::Slot(slot) => {
                let (target, longest) = (Range { packed: self.slot(*slot).into() }, self.longest_value(*slot));
                steps.push(Step { action: action::SLOT, target, longest, ..Step::default() });
            }
            Syntax::Sequence(parts) => parts.iter().try_for_each(|&part| self.lower_into(part, &mut steps))?,
            Syntax::Number(_, inner) => self.lower_into(*inner, &mut steps)?,
            Syntax::Optional(shown, inner) => return self.first(&[(*shown, *inner)]),
            Syntax::First(alternatives) => return self.first(alternatives),
            Syntax::AnyOrder { separator, items } => match &self.lowered(*separator)?[..] {
                [] => items.iter().try_for_each(|&item| self.lower_into(item, &mut steps))?,
                [Step { guard: None, action: action::NOTHING, text, .. }] => {
                    for &item in items {
                        let item = self.lowered(item)?;
                        steps.push(Step { text: text.clone(), action: action::SEPARATED, ..self.call(&item, false) });
                    }
                    steps = vec![self.call(&steps, false)];
                }
                _ => {
                    return Err(EmitError::Limit("the separator of an `anyorder` must print as fixed text".to_owned()));
                }
            },
            Syntax::Fix(..) | Syntax::Require(..) | Syntax::Derive(..) => {}
        }
        Ok(steps)
    }

    /// The steps that print the first alternative whose guard holds.
    fn first(&mut self, alternatives: &[(Id<Expr>, Id<Syntax>)]) -> Result<Vec<Step>, EmitError> {
        let mut choices = Vec::new();
        for &(guard, alternative) in alternatives {
            let known = self.core.bank.constant(guard);
            if known == Some(0) {
                continue;
            }
            let mut steps = self.lowered(alternative)?;
            if known.is_some() && choices.is_empty() {
                return Ok(steps);
            }
            let step = match &steps[..] {
                [] | [Step { guard: None, .. }] => steps.pop().unwrap_or_default(),
                _ => self.call(&steps, false),
            };
            choices.push(Step { guard: known.is_none().then_some(guard), ..step });
            if known.is_some() {
                break;
            }
        }
        while choices.last().is_some_and(|last| last.action == action::NOTHING && last.text.is_empty()) {
            choices.pop();
        }
        Ok(if choices.len() <= 1 { choices } else { vec![self.call(&choices, true)] })
    }

    /// A step that runs `steps`: all of them, or with `exclusive` only the first that is taken.
    fn call(&mut self, steps: &[Step], exclusive: bool) -> Step {
        let indices: Vec<u16> = (steps.iter())
            .map(|step| {
                let (text, stop) = (self.strings.add(&step.text), exclusive.into());
                let row = StepRow { text, action: step.action, target: step.target, stop, ..self.guard(step.guard) };
                self.steps.intern(row)
            })
            .collect();
        let lengths = steps.iter().map(|step| step.text.len() + step.longest);
        let longest = if exclusive { lengths.max().unwrap_or(0) } else { lengths.sum() };
        Step { action: action::CALL, target: self.lists.range(&indices), longest, ..Step::default() }
    }

    /// A step with only its guard set. What compares bits of one word needs no function.
    fn guard(&mut self, guard: Option<Id<Expr>>) -> StepRow {
        let (bank, Some(guard)) = (self.core.bank, guard) else { return StepRow::default() };
        if let Some(row) = word_test(bank, guard) {
            return row;
        }
        let split = match bank.exprs[guard] {
            Expr::Binary(BinaryOp::And, first, rest) => word_test(bank, first).map(|row| (row, rest)),
            _ => None,
        };
        let (row, rest) = split.unwrap_or((StepRow::default(), guard));
        StepRow { expr: self.functions.index(rest).saturating_add(1), ..row }
    }

    fn longest_value(&self, slot: Id<Slot>) -> usize {
        /// A sign, a radix and twenty digits; or two register numbers in brackets.
        const LONGEST_NUMBER: usize = 24;
        let bank = self.core.bank;
        let segments = bank.slots[slot].typing.types().iter().flat_map(|&kind| &bank.types[kind].segments);
        let length = |meaning: &Meaning| match meaning {
            Meaning::Name(text) | Meaning::Operation(_, text) | Meaning::Float { text, .. } => text.len(),
            Meaning::Register(_) | Meaning::Registers { .. } => self.core.names.longest_register + LONGEST_NUMBER,
            _ => LONGEST_NUMBER,
        };
        segments.map(|segment| length(&segment.meaning)).max().unwrap_or(0)
    }
}

/// The guard for `expr`, if it compares bits of one word with constants.
fn word_test(bank: &Bank, expr: Id<Expr>) -> Option<StepRow> {
    let inverse = |row: StepRow| match (row.mask.is_power_of_two(), row.invert) {
        (true, 0) => StepRow { value: row.value ^ row.mask, ..row },
        _ => StepRow { invert: row.invert ^ 1, ..row },
    };
    let equals = |left: Id<Expr>, code: i64| match bank.exprs[left] {
        Expr::Code(place) => {
            let place = &bank.places[place];
            let (word, mut bits) = (place.runs.first()?.position >> 5, Bits::ZERO);
            place.write(&mut bits, code as u64);
            let exact = place.read(&bits) == code as u64 && place.runs.iter().all(|run| run.position >> 5 == word);
            exact.then(|| StepRow { word, mask: place.mask().word(word), value: bits.word(word), ..StepRow::default() })
        }
        _ => (code == 0).then(|| word_test(bank, left))?.map(inverse),
    };
    match bank.exprs[expr] {
        Expr::Code(_) => equals(expr, 0).map(inverse),
        Expr::Binary(BinaryOp::Eq, left, right) => equals(left, bank.constant(right)?),
        Expr::Binary(BinaryOp::Ne, left, right) => equals(left, bank.constant(right)?).map(inverse),
        Expr::Binary(operator @ (BinaryOp::And | BinaryOp::Or), left, right) => {
            let negate = |row| if operator == BinaryOp::Or { inverse(row) } else { row };
            let (a, b) = (negate(word_test(bank, left)?), negate(word_test(bank, right)?));
            let joins = a.word == b.word && a.invert | b.invert == 0 && (a.value ^ b.value) & a.mask & b.mask == 0;
            joins.then(|| negate(StepRow { mask: a.mask | b.mask, value: a.value | b.value, ..a }))
        }
        _ => None,
    }
}
