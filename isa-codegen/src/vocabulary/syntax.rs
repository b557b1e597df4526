//! Reads a format's syntax, and works out when each alternative is printed.

use isa_dsl::Dag;

use super::{
    Result,
    exprs::{arguments, operator},
    questions::Question,
    shapes::{Argument, Scope},
};
use crate::{
    model::{BinaryOp, Bits, Expr, Id, MAX_SIZE, Meaning, NumberChange, Place, PlaceBit, Slot, Syntax, Typing},
    support::text_rows::MAX_DEFERRED,
};

const MOST_ITEMS: usize = 32;

/// A piece of syntax, with what the pieces around it need to know.
#[derive(Clone, Copy)]
struct Part {
    /// `None` if it has no text and no effect.
    node: Option<Id<Syntax>>,
    /// What must hold for it to be printed.
    guard: Option<Id<Expr>>,
    /// The bits that it gives.
    given: Bits,
    /// Whether an operand that it gives, and that can be absent, is there.
    present: Option<Id<Expr>>,
    /// The most checks that parsing it puts off.
    deferred: usize,
}

const EMPTY: Part = Part { node: None, guard: None, given: Bits::ZERO, present: None, deferred: 0 };

/// `None` stands for syntax that no instruction of the format can have.
type Folded = Option<Part>;

impl<'a> Scope<'a, '_> {
    pub(super) fn whole_syntax(&mut self) -> Result<Id<Syntax>> {
        self.field = "Syntax";
        let whole = match self.format.get("Syntax").filter(|syntax| !syntax.is_unset()) {
            Some(syntax) => self.part((syntax, None))?,
            None => Some(self.operands_with_commas()),
        };
        let whole = whole.filter(|whole| whole.guard.is_none_or(|guard| self.reader.bank.constant(guard) != Some(0)));
        let whole = whole.ok_or_else(|| {
            self.error("it can never be printed: it needs an operand or a bit that this format lacks")
        })?;
        if whole.deferred > MAX_DEFERRED {
            return Err(self.error(format_args!(
                "a line can have at most {MAX_DEFERRED} selected operands, `require`s and `derive`s"
            )));
        }
        Ok(self.node_of(&whole))
    }

    fn operands_with_commas(&mut self) -> Part {
        let mut parts = Vec::new();
        for index in 0..self.operand_count {
            let slot = self.reader.bank.slots[self.declared[index].slot.expect("all are made")].clone();
            parts.push(self.leaf(Syntax::Text(if index == 0 { " " } else { ", " }.to_owned())));
            parts.extend(self.value(slot, true));
        }
        self.sequence(&parts)
    }

    fn leaf(&mut self, node: Syntax) -> Part {
        Part { node: Some(self.reader.bank.syntax.intern(node)), ..EMPTY }
    }

    fn node_of(&mut self, part: &Part) -> Id<Syntax> {
        part.node.unwrap_or_else(|| self.reader.bank.syntax.intern(Syntax::Sequence(Vec::new())))
    }

    fn guard_of(&mut self, part: &Part) -> Id<Expr> {
        part.guard.unwrap_or_else(|| self.reader.bank.number(1))
    }

    fn either(&mut self, operator: BinaryOp, a: Option<Id<Expr>>, b: Option<Id<Expr>>) -> Option<Id<Expr>> {
        a.zip(b).map(|(a, b)| self.reader.bank.binary(operator, a, b)).or(a).or(b)
    }

    /// What `parts` give between them, with no node and no guard.
    fn union(&mut self, parts: &[Part]) -> Part {
        parts.iter().fold(EMPTY, |all, part| Part {
            given: all.given.zip(&part.given, |a, b| a | b),
            present: self.either(BinaryOp::Or, all.present, part.present),
            deferred: all.deferred + part.deferred,
            ..all
        })
    }

    fn sequence(&mut self, parts: &[Part]) -> Part {
        let mut nodes = Vec::new();
        for node in parts.iter().filter_map(|part| part.node) {
            match &self.reader.bank.syntax[node] {
                Syntax::Sequence(inner) => nodes.extend(inner),
                _ => nodes.push(node),
            }
        }
        let node =
            if nodes.len() > 1 { Some(self.reader.bank.syntax.intern(Syntax::Sequence(nodes))) } else { nodes.pop() };
        let guard = parts.iter().fold(None, |guard, part| self.either(BinaryOp::And, guard, part.guard));
        Part { node, guard, ..self.union(parts) }
    }

    fn sequence_of(&mut self, given: &[Argument<'a>]) -> Result<Folded> {
        let mut parts = Vec::with_capacity(given.len());
        for &argument in given {
            let Some(part) = self.part(argument)? else { return Ok(None) };
            parts.push(part);
        }
        Ok(Some(self.sequence(&parts)))
    }

    fn part(&mut self, argument: Argument<'a>) -> Result<Folded> {
        if let Some(text) = argument.0.as_str() {
            if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
                return Err(self.error(format_args!("{text:?} is not printable ASCII")));
            }
            return Ok(Some(if text.is_empty() { EMPTY } else { self.leaf(Syntax::Text(text.to_owned())) }));
        }
        match argument.0.as_dag() {
            Some(dag) if !matches!(operator(dag), "as" | "operand") => self.nested(|scope| scope.construct(dag)),
            None if argument.0.as_list().is_some() => {
                self.sequence_of(&super::exprs::flattened([argument].into_iter()))
            }
            dag => {
                let is_declared = argument.0.is_unset() || dag.is_some_and(|dag| operator(dag) == "operand");
                Ok(self.value_slot(argument)?.and_then(|slot| self.value(slot, is_declared)))
            }
        }
    }

    fn is_local(&self, mask: &Bits) -> bool {
        mask.part(MAX_SIZE / 8) != 0
    }

    fn value(&mut self, slot: Slot, is_declared: bool) -> Folded {
        let given = self.reader.bank.places[slot.place].mask();
        let mut part = Part { given, ..EMPTY };
        let valid = if is_declared && !self.is_local(&given) {
            None
        } else {
            Some(self.reader.answer(Question::IsValid, &slot))
        };
        if valid.is_some_and(|valid| self.reader.bank.constant(valid) == Some(0)) {
            return None;
        }
        part.guard = if self.is_local(&given) { Some(self.reader.bank.number(0)) } else { valid };
        let bank = &self.reader.bank;
        let mut meanings =
            slot.typing.types().iter().flat_map(|&kind| &bank.types[kind].segments).map(|segment| &segment.meaning);
        if meanings.clone().all(|meaning| *meaning == Meaning::Absent) {
            return Some(Part { present: Some(self.reader.bank.number(0)), ..EMPTY });
        }
        if meanings.any(|meaning| *meaning == Meaning::Absent) {
            let absent = self.reader.answer(Question::IsAbsent, &slot);
            (part.present, part.given) = (Some(self.reader.bank.not(absent)), Bits::ZERO);
        }
        part.deferred = matches!(slot.typing, Typing::Select(..)).into();
        let slot = self.reader.bank.slots.intern(slot);
        Some(Part { node: self.leaf(Syntax::Slot(slot)).node, ..part })
    }

    fn construct(&mut self, dag: Dag<'a>) -> Result<Folded> {
        let name = operator(dag);
        let given: Vec<Argument> = if name == "cond" { dag.args().collect() } else { arguments(dag) };
        Ok(match (name, &given[..]) {
            ("seq", parts) => self.sequence_of(parts)?,
            ("first", alternatives) => self.first(alternatives)?,
            ("opt", parts) => {
                let inner = self.sequence_of(parts)?;
                Some(self.optional(inner, None))
            }
            ("opt_if", [shown, parts @ ..]) => {
                let (shown, inner) = (self.printing_expr(*shown)?, self.sequence_of(parts)?);
                Some(self.optional(inner, Some(shown)))
            }
            ("shown" | "hidden", parts) => {
                let (shown, inner) = (self.reader.bank.number((name == "shown").into()), self.sequence_of(parts)?);
                Some(self.optional(inner, Some(shown)))
            }
            ("flag", [place, parts @ ..]) => {
                let (place, one) = (self.place(*place)?, 1);
                let inner = match self.fix(place, one) {
                    Some(set) => self.sequence_of(parts)?.map(|text| self.sequence(&[text, set])),
                    None => None,
                };
                let always = self.reader.bank.number(1);
                Some(self.optional(inner, Some(always)))
            }
            ("anyorder", [separator, items @ ..]) => self.any_order(*separator, items)?,
            ("cond", arms) => self.settled_choice(arms)?,
            ("fix", &[place, code]) => {
                let (place, code) = (self.place(place)?, self.expr(code)?);
                let code = self.reader.bank.constant(code).ok_or_else(|| self.misuse(dag))? as u64;
                if code.checked_shr(self.reader.bank.places[place].width.into()).is_some_and(|rest| rest != 0) {
                    return Err(self.error(format_args!("the code in `{dag}` does not fit its place")));
                }
                self.fix(place, code)
            }
            ("prefer", &[condition]) => Some(Part { guard: Some(self.printing_expr(condition)?), ..EMPTY }),
            ("require", &[condition, message]) => {
                let message = message.0.as_str().ok_or_else(|| self.misuse(dag))?.to_owned();
                let holds = self.expr(condition)?;
                Some(match self.reader.bank.constant(holds) {
                    Some(known) if known != 0 => EMPTY,
                    _ => {
                        let guard = (!self.reads_locals(holds)).then_some(holds);
                        Part { guard, deferred: 1, ..self.leaf(Syntax::Require(holds, message)) }
                    }
                })
            }
            ("derive", &[place, value]) => {
                let (name, place, value) = (self.owner_name(place)?.to_owned(), self.place(place)?, self.expr(value)?);
                let typing = Typing::Static(self.reader.bank.types.intern(Default::default()));
                let slot = self.reader.bank.slots.intern(Slot { name, place, typing });
                Some(Part { deferred: 1, ..self.leaf(Syntax::Derive(slot, value)) })
            }
            ("negated", parts) => self.changed(NumberChange::Negate, parts)?,
            ("absolute", parts) => self.changed(NumberChange::Absolute, parts)?,
            ("forced_literal", parts) => self.changed(NumberChange::ForceLiteral, parts)?,
            _ => return Err(self.misuse(dag)),
        })
    }

    fn inputs(&self, expr: Id<Expr>) -> Bits {
        let mut inputs = Bits::ZERO;
        self.reader.bank.mark_inputs(expr, &mut inputs);
        inputs
    }

    fn reads_locals(&self, expr: Id<Expr>) -> bool {
        self.is_local(&self.variable) && self.is_local(&self.inputs(expr))
    }

    /// An expression that decides what is printed. Locals are at their defaults then.
    fn printing_expr(&mut self, argument: Argument<'a>) -> Result<Id<Expr>> {
        let expr = self.expr(argument)?;
        if !self.reads_locals(expr) {
            Ok(expr)
        } else if self.inputs(expr).instruction_bytes() == [0; MAX_SIZE] {
            let value = self.reader.bank.evaluate(expr, &self.template);
            Ok(self.reader.bank.number(value))
        } else {
            Err(self.unexpected(argument, "known when printing: it reads both locals and fields"))
        }
    }

    fn fix(&mut self, place: Id<Place>, code: u64) -> Folded {
        let bank = &mut self.reader.bank;
        let (given, held) = (bank.places[place].mask(), bank.code(place));
        let guard = bank.compare(BinaryOp::Eq, held, code as i64);
        match bank.constant(guard) {
            Some(0) => None,
            Some(_) => Some(EMPTY),
            None => Some(Part {
                guard: (!self.is_local(&given)).then_some(guard),
                given,
                ..self.leaf(Syntax::Fix(place, code))
            }),
        }
    }

    fn changed(&mut self, change: NumberChange, parts: &[Argument<'a>]) -> Result<Folded> {
        Ok(self.sequence_of(parts)?.map(|inner| {
            let node = Syntax::Number(change, self.node_of(&inner));
            Part { node: self.leaf(node).node, ..inner }
        }))
    }

    fn first(&mut self, given: &[Argument<'a>]) -> Result<Folded> {
        let mut parts = Vec::with_capacity(given.len());
        for &alternative in given {
            parts.extend(self.part(alternative)?);
        }
        let alternatives: Vec<_> = parts.iter().map(|part| (self.guard_of(part), self.node_of(part))).collect();
        Ok(match alternatives[..] {
            [] => None,
            [(guard, _)] if self.reader.bank.constant(guard) == Some(1) => Some(Part { guard: None, ..parts[0] }),
            _ => {
                let deferred = parts.iter().map(|part| part.deferred).max().unwrap_or(0);
                Some(Part { node: self.leaf(Syntax::First(alternatives)).node, deferred, ..self.union(&parts) })
            }
        })
    }

    /// Makes `inner` optional. It is printed if `shown` holds, or without that if it is not at its default.
    fn optional(&mut self, inner: Folded, shown: Option<Id<Expr>>) -> Part {
        let Some((inner, node)) = inner.and_then(|inner| Some((inner, inner.node?))) else { return EMPTY };
        if inner.present.is_some_and(|present| self.reader.bank.constant(present) == Some(0))
            && inner.given == Bits::ZERO
            && shown.is_none()
        {
            return EMPTY;
        }
        let shown = shown.unwrap_or_else(|| self.differs_from_default(&inner));
        let guard = self.guard_of(&inner);
        let shown = self.reader.bank.and(shown, guard);
        Part { node: self.leaf(Syntax::Optional(shown, node)).node, guard: None, ..inner }
    }

    fn differs_from_default(&mut self, part: &Part) -> Id<Expr> {
        let bank = &mut self.reader.bank;
        let mut differs = part.present.unwrap_or_else(|| bank.number(0));
        for word in (0..(MAX_SIZE / 4) as u8).filter(|&word| part.given.word(word) != 0) {
            let positions = (word * 32..word * 32 + 32).filter(|&position| part.given.get(position));
            let place = Place::new(&positions.map(PlaceBit::At).collect::<Vec<_>>());
            let default = place.read(&self.template) as i64;
            let place = bank.places.intern(place);
            let held = bank.code(place);
            let word_differs = bank.compare(BinaryOp::Ne, held, default);
            differs = bank.or(differs, word_differs);
        }
        differs
    }

    fn any_order(&mut self, separator: Argument<'a>, given: &[Argument<'a>]) -> Result<Folded> {
        let Some(separator) = self.part(separator)? else { return Ok(None) };
        let mut parts = Vec::with_capacity(given.len());
        for &item in given {
            let Some(part) = self.part(item)? else { return Ok(None) };
            parts.extend(part.node.map(|_| part));
        }
        if parts.len() > MOST_ITEMS {
            return Err(self.error(format_args!("an `anyorder` can have at most {MOST_ITEMS} items")));
        } else if parts.len() <= 1 {
            return Ok(Some(parts.pop().unwrap_or(EMPTY)));
        }
        let (separator, items) = (self.node_of(&separator), parts.iter().filter_map(|part| part.node).collect());
        Ok(Some(Part { node: self.leaf(Syntax::AnyOrder { separator, items }).node, ..self.union(&parts) }))
    }

    fn settled_choice(&mut self, arms: &[Argument<'a>]) -> Result<Folded> {
        for arm in arms.chunks(2) {
            let &[condition, syntax] = arm else { return self.part(arm[0]) };
            let holds = self.expr(condition)?;
            match self.reader.bank.constant(holds) {
                Some(0) => {}
                Some(_) => return self.part(syntax),
                None => {
                    return Err(self.unexpected(condition, "settled by features and `has`; use `first` with `prefer`"));
                }
            }
        }
        Ok(Some(EMPTY))
    }
}
