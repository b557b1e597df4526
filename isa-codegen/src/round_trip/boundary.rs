//! Finds the codes at which the treatment of an operand changes.

use rustc_hash::FxHashSet;

use crate::model::{Bank, BinaryOp, Expr, Id, Meaning, Place, Segment, Shape, Slot, Syntax};

/// A code that an instruction is to have, whatever its other operands are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Boundary<'a> {
    pub place: &'a Place,
    pub code: u64,
    /// The bits of the literal, if the code calls for one.
    pub literal: u64,
    /// The slot, and which of its types the code is of.
    pub selection: Option<(&'a Slot, usize)>,
}

impl<'a> Boundary<'a> {
    pub fn new(place: &'a Place, code: u64) -> Self {
        Self { place, code, literal: 0, selection: None }
    }
}

/// Lists the boundaries of shapes. Each is listed for the first shape that has it.
pub(crate) struct Boundaries<'a> {
    bank: &'a Bank,
    syntax: FxHashSet<Id<Syntax>>,
    exprs: FxHashSet<Id<Expr>>,
    slots: FxHashSet<Id<Slot>>,
    /// If set, slots that have a segment in common share its boundaries too.
    segments: Option<FxHashSet<&'a Segment>>,
    found: Vec<Boundary<'a>>,
}

impl<'a> Boundaries<'a> {
    pub fn new(bank: &'a Bank, shares_segments: bool) -> Self {
        let (syntax, exprs, slots, found) = Default::default();
        Self { bank, syntax, exprs, slots, segments: shares_segments.then(FxHashSet::default), found }
    }

    /// The ends of its segments, and the codes that its syntax and its rules single out.
    pub fn of(&mut self, shape: &Shape) -> Vec<Boundary<'a>> {
        shape.operands.iter().for_each(|operand| self.slot(operand.slot));
        shape.syntax.iter().for_each(|&syntax| self.syntax(syntax));
        shape.rules.iter().for_each(|rule| self.expr(rule.holds));
        std::mem::take(&mut self.found)
    }

    fn syntax(&mut self, id: Id<Syntax>) {
        if !self.syntax.insert(id) {
            return;
        }
        let syntax = &self.bank.syntax[id];
        match *syntax {
            Syntax::Slot(slot) => self.slot(slot),
            Syntax::Fix(place, code) => self.found.push(Boundary::new(&self.bank.places[place], code)),
            Syntax::First(ref choices) => choices.iter().for_each(|&(guard, _)| self.expr(guard)),
            Syntax::Optional(condition, _) | Syntax::Require(condition, _) => self.expr(condition),
            _ => {}
        }
        syntax.for_each_part(|part| self.syntax(part));
    }

    fn expr(&mut self, id: Id<Expr>) {
        let bank = self.bank;
        if !self.exprs.insert(id) {
            return;
        } else if let Expr::Binary(operator, a, b) = bank.exprs[id]
            && let (&Expr::Code(place), &Expr::Constant(code)) | (&Expr::Constant(code), &Expr::Code(place)) =
                (&bank.exprs[a], &bank.exprs[b])
        {
            let offsets = if matches!(operator, BinaryOp::Eq | BinaryOp::Ne) { 0..=0 } else { -1..=1 };
            self.found.extend(offsets.map(|it| Boundary::new(&bank.places[place], code.wrapping_add(it) as u64)));
        }
        bank.exprs[id].for_each_part(|part| self.expr(part));
    }

    fn slot(&mut self, id: Id<Slot>) {
        if !self.slots.insert(id) {
            return;
        }
        let (bank, slot) = (self.bank, &self.bank.slots[id]);
        let (place, stored, types) = (&bank.places[slot.place], bank.places[slot.place].stored(), slot.typing.types());
        // The segments are then of other codes than those that are stored.
        if slot.formula.is_some() {
            let bits = (0..u64::BITS).map(|bit| 1 << bit).filter(|bit| stored & bit != 0);
            return self.found.extend(bits.chain([0, stored]).map(|code| Boundary::new(place, code | place.constant)));
        }
        for (index, &kind) in types.iter().enumerate() {
            let selection = (types.len() > 1).then_some((slot, index));
            for segment in &bank.types[kind].segments {
                // The place may reach only a part of the segment.
                let (first, last) = (segment.first.max(place.constant), segment.last.min(place.constant | stored));
                if first > last || self.segments.as_mut().is_some_and(|seen| !seen.insert(segment)) {
                    continue;
                }
                let (middle, steps) = (first + (last - first) / 2, !u64::from(segment.step - 1));
                let mut add = |code: u64, literal| {
                    let code = (segment.first + ((code.min(last) - segment.first) & steps)) & stored | place.constant;
                    let boundary = Boundary { place, code, literal, selection };
                    if segment.holds(code) && self.found.last() != Some(&boundary) {
                        self.found.push(boundary);
                    }
                };
                match &segment.meaning {
                    Meaning::Absent => add(first, 0),
                    Meaning::Literal(literal) => {
                        let sign = 1 << (literal.width.min(literal.stored).max(1) - 1);
                        [0, 1, sign - 1, sign, u64::MAX].into_iter().for_each(|bits| add(first, bits));
                    }
                    // One register, a run of two, and two with a gap are all printed in their own ways.
                    Meaning::List { .. } => (0..8).chain([last - first]).for_each(|n| add(first + n, 0)),
                    Meaning::Registers { .. } => [first, last].into_iter().for_each(|code| add(code, 0)),
                    // The sign changes in the middle.
                    _ => [first, middle, middle.saturating_add(1), last].into_iter().for_each(|code| add(code, 0)),
                }
            }
        }
    }
}
