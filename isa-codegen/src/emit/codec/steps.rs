//! Lowers syntax to the printer's steps, leaving out all that only the parser needs.

use super::{
    guards::{Test, only_literals_fail, split},
    text::TextPacker,
};
use crate::{
    emit::EmitError,
    model::{Expr, Id, Meaning, Slot, Syntax},
    support::{
        rows::Range,
        text_rows::{SettingRow, StepRow, action},
    },
};

/// If the guard holds: print the text, then act.
#[derive(Clone, Default)]
pub(super) struct Step {
    guard: Option<Id<Expr>>,
    text: String,
    action: u8,
    slot: Option<Id<Slot>>,
    /// The function that chooses among joined steps.
    chooser: u16,
    steps: Range,
    /// A further guard, for a step without `guard`.
    test: Test,
    literal_guard: Option<Id<Expr>>,
    /// The most bytes that the action prints.
    longest: usize,
}

impl Step {
    /// The same step, taken only if `guard` holds.
    fn guarded(self, guard: Option<Id<Expr>>) -> Self {
        if self.action == action::USUAL && guard.is_some() {
            let Self { text, steps, longest, .. } = self;
            return Self { guard, text, action: action::CALL, steps, longest, ..Self::default() };
        }
        Self { guard, ..self }
    }
}

/// Adds `step`, merged into text before it where that prints the same.
fn append(steps: &mut Vec<Step>, mut step: Step) {
    let is_plain = |step: &Step| step.guard.is_none() && step.action == action::NOTHING;
    if step.guard.is_none() && step.action != action::JOIN && steps.last().is_some_and(is_plain) {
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
        let steps = self.group_optional(&steps);
        let call = self.call(&steps, false);
        Ok((call.steps, call.longest))
    }

    /// Puts each run of steps that one test can rule out behind that test.
    fn group_optional(&mut self, mut steps: &[Step]) -> Vec<Step> {
        let mut grouped = Vec::new();
        while let Some(first) = steps.first() {
            let (mut any, mut count) = (Test::default().inverse(), 0);
            for step in steps.iter().take_while(|step| step.guard.is_some()) {
                let Some(wider) = any.or(split(self.core.bank, step.guard).0) else { break };
                (any, count) = (wider, count + 1);
            }
            grouped.push(if count > 1 {
                Step { test: any, ..self.call(&steps[..count], false) }
            } else {
                first.clone()
            });
            steps = &steps[count.max(1)..];
        }
        grouped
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
                let longest = self.longest_value(*slot);
                steps.push(Step { action: action::SLOT, slot: Some(*slot), longest, ..Step::default() });
            }
            Syntax::Sequence(parts) => parts.iter().try_for_each(|&part| self.lower_into(part, &mut steps))?,
            Syntax::Number(_, inner) => self.lower_into(*inner, &mut steps)?,
            Syntax::Optional(shown, inner) => return self.first(&[(*shown, *inner)]),
            Syntax::First(alternatives) => return self.first(alternatives),
            Syntax::AnyOrder { separator, items } => match &self.lowered(*separator)?[..] {
                [] => items.iter().try_for_each(|&item| self.lower_into(item, &mut steps))?,
                [Step { guard: None, action: action::NOTHING, text, .. }] => steps.extend(self.join(text, items)?),
                _ => {
                    return Err(EmitError::Limit("the separator of an `anyorder` must print as fixed text".to_owned()));
                }
            },
            Syntax::Fix(..) | Syntax::Require(..) | Syntax::Derive(..) => {}
        }
        Ok(steps)
    }

    /// The step that prints `items` with `separator` between them. One function works out all their guards.
    fn join(&mut self, separator: &str, items: &[Id<Syntax>]) -> Result<Option<Step>, EmitError> {
        let (bank, mut guards, mut calls) = (self.core.bank, Vec::new(), Vec::new());
        for &item in items {
            let (guard, inner) = match bank.syntax[item] {
                Syntax::Optional(shown, inner) if bank.constant(shown).is_none() => (Some(shown), inner),
                _ => (None, item),
            };
            let steps = self.lowered(inner)?;
            guards.push(guard);
            calls.push(self.call(&steps, false));
        }
        let call = self.call(&calls, false);
        Ok((!items.is_empty()).then(|| Step {
            text: separator.to_owned(),
            action: action::JOIN,
            chooser: self.functions.conditions(guards),
            longest: call.longest + separator.len() * items.len(),
            ..call
        }))
    }

    /// The steps that print the first alternative whose guard holds.
    fn first(&mut self, alternatives: &[(Id<Expr>, Id<Syntax>)]) -> Result<Vec<Step>, EmitError> {
        let (mut choices, mut usual) = (Vec::new(), None);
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
            if choices.is_empty() {
                usual = self.usual(guard, &step);
            }
            choices.push(step.guarded(known.is_none().then_some(guard)));
            if known.is_some() {
                break;
            }
        }
        while choices.last().is_some_and(|last| last.action == action::NOTHING && last.text.is_empty()) {
            choices.pop();
        }
        if choices.len() <= 1 {
            return Ok(choices);
        }
        let call = self.call(&choices, true);
        Ok(vec![match usual {
            Some(usual) => Step { steps: call.steps, longest: call.longest, ..usual },
            None => call,
        }])
    }

    /// The path through a first alternative as one step, if it prints only a slot under conditions that are cheap.
    fn usual(&self, guard: Id<Expr>, step: &Step) -> Option<Step> {
        let (bank, slot) = (self.core.bank, step.slot.filter(|_| step.text.is_empty())?);
        let (test, rest) = split(bank, Some(guard));
        let literal_guard = match (rest, step.literal_guard) {
            (None, inner) => inner,
            (Some(rest), None) if only_literals_fail(bank, rest, &bank.slots[slot]) => Some(rest),
            _ => return None,
        };
        Some(Step { action: action::USUAL, test: test.and(step.test)?, literal_guard, ..step.clone() })
    }

    /// A step that runs `steps`: all of them, or with `exclusive` only the first that is taken.
    fn call(&mut self, steps: &[Step], exclusive: bool) -> Step {
        let indices: Vec<u16> = steps.iter().map(|step| self.step(step, exclusive)).collect();
        let lengths = steps.iter().map(|step| step.text.len() + step.longest);
        let longest = if exclusive { lengths.max().unwrap_or(0) } else { lengths.sum() };
        Step { action: action::CALL, steps: self.lists.range(&indices), longest, ..Step::default() }
    }

    fn step(&mut self, step: &Step, stop: bool) -> u16 {
        let (test, rest) = if step.guard.is_some() { split(self.core.bank, step.guard) } else { (step.test, None) };
        let SettingRow { part, mask, value } = test.setting;
        let [expr, literal_expr] =
            [rest, step.literal_guard].map(|expr| expr.map_or(0, |expr| self.functions.index(expr).saturating_add(1)));
        let (text, index) = (self.strings.add(&step.text), step.slot.map_or(step.chooser, |slot| self.slot(slot)));
        let (invert, action, steps, stop) = (test.invert.into(), step.action, step.steps, stop.into());
        self.steps.intern(StepRow { part, invert, mask, value, expr, literal_expr, text, action, index, steps, stop })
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
