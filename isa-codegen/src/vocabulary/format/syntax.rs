//! Reads a format's syntax, and works out when each alternative is printed.

use isa_dsl::Dag;

use super::scope::Scope;
use crate::{
    model::{BinaryOp, Bits, Expr, Id, Meaning, NumberChange, Operand, Place, PlaceBit, Slot, Syntax, Type, Typing},
    support::text_rows::MAX_DEFERRED,
    vocabulary::{
        Result,
        answers::Question,
        dags::{Argument, operator, quoted},
        mask::Mask,
    },
};

const MOST_ITEMS: usize = 32;

/// A piece of syntax, with what the pieces around it need to know.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// `None` if it has no text and no effect.
    node: Option<Id<Syntax>>,
    /// What must hold for it to be printed.
    guard: Option<Id<Expr>>,
    /// The bits that it gives.
    given: Mask,
    /// Whether an operand that it gives, and that can be absent, is there.
    present: Option<Id<Expr>>,
    /// The most checks that parsing it puts off.
    deferred: usize,
}

const EMPTY: Part = Part { node: None, guard: None, given: Mask::EMPTY, present: None, deferred: 0 };

/// `None` stands for syntax that no instruction of the format can have.
pub(super) type Folded = Option<Part>;

impl<'a> Scope<'a, '_> {
    pub(super) fn whole_syntax(&mut self, operands: &[Operand]) -> Result<Id<Syntax>> {
        self.site.field = "Syntax";
        let known = self.reader.bank.syntax.len();
        let whole = match self.site.format.get("Syntax").filter(|syntax| !syntax.is_unset()) {
            Some(syntax) => self.part((syntax, None))?,
            None => Some(self.with_commas(operands)),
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
        self.weigh_guards(known)?;
        Ok(self.node_of(&whole))
    }

    /// Weighs the guards of the pieces of syntax after the first `known`. Each joins the conditions of many parts.
    fn weigh_guards(&mut self, known: usize) -> Result<()> {
        let mut guards = Vec::new();
        for node in self.reader.bank.syntax.iter().skip(known) {
            match node {
                Syntax::Optional(guard, _) => guards.push(*guard),
                Syntax::First(alternatives) => guards.extend(alternatives.iter().map(|(guard, _)| guard)),
                _ => {}
            }
        }
        guards.into_iter().try_for_each(|guard| self.weigh(guard).map(drop))
    }

    fn with_commas(&mut self, operands: &[Operand]) -> Part {
        let mut parts = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let slot = self.reader.bank.slots[operand.slot].clone();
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

    /// `a` and `b` joined by `operator`, or the one that there is.
    fn join(&mut self, operator: BinaryOp, a: Option<Id<Expr>>, b: Option<Id<Expr>>) -> Option<Id<Expr>> {
        match (a, b) {
            (Some(a), Some(b)) => Some(self.reader.bank.binary(operator, a, b)),
            (only, None) | (None, only) => only,
        }
    }

    /// What `parts` give between them, with no node and no guard.
    fn union(&mut self, parts: &[Part]) -> Part {
        let mut all = EMPTY;
        for part in parts {
            all.given |= part.given;
            all.present = self.join(BinaryOp::Or, all.present, part.present);
            all.deferred += part.deferred;
        }
        all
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
        let guard = parts.iter().fold(None, |guard, part| self.join(BinaryOp::And, guard, part.guard));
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
            Some(dag) if !matches!(operator(dag), "as" | "operand") => {
                self.recalled(|memory| &mut memory.syntax, dag, Self::construct)
            }
            None if argument.0.as_list().is_some() => {
                let parts = self.flattened([argument].into_iter())?;
                self.sequence_of(&parts)
            }
            dag => {
                let is_declared = argument.0.is_unset() || dag.is_some_and(|dag| operator(dag) == "operand");
                Ok(self.value_slot(argument)?.and_then(|slot| self.value(slot, is_declared)))
            }
        }
    }

    /// A value. Those of operands are valid whenever they are printed, and those of locals are never printed.
    fn value(&mut self, slot: Slot, is_declared: bool) -> Folded {
        let given = Mask::from(&self.reader.bank.places[slot.place]);
        let (mut part, is_local) = (Part { given, ..EMPTY }, given.meets(Mask::LOCALS));
        if is_local || !is_declared {
            let valid = self.reader.answer(Question::IsValid, &slot);
            if self.reader.bank.constant(valid) == Some(0) {
                return None;
            }
            part.guard = Some(if is_local { self.reader.bank.number(0) } else { valid });
        }
        let bank = &self.reader.bank;
        let mut meanings =
            slot.typing.types().iter().flat_map(|&kind| &bank.types[kind].segments).map(|segment| &segment.meaning);
        if meanings.clone().all(|meaning| *meaning == Meaning::Absent) {
            return Some(Part { present: Some(self.reader.bank.number(0)), ..EMPTY });
        }
        if meanings.any(|meaning| *meaning == Meaning::Absent) {
            let absent = self.reader.answer(Question::IsAbsent, &slot);
            (part.present, part.given) = (Some(self.reader.bank.not(absent)), Mask::EMPTY);
        }
        part.deferred = matches!(slot.typing, Typing::Select(..)).into();
        let slot = self.reader.bank.slots.intern(slot);
        Some(Part { node: self.leaf(Syntax::Slot(slot)).node, ..part })
    }

    fn construct(&mut self, dag: Dag<'a>) -> Result<Folded> {
        let name = operator(dag);
        let given = if name == "cond" { dag.args().collect() } else { self.flattened(dag.args())? };
        Ok(match (name, &given[..]) {
            ("seq", parts) => self.sequence_of(parts)?,
            ("first", alternatives) => self.first(alternatives)?,
            ("opt", parts) => Some(self.unless_default(parts)?),
            ("opt_if", [shown, parts @ ..]) => {
                let (shown, inner) = (self.printing_expr(*shown)?, self.sequence_of(parts)?);
                Some(self.optional(inner, shown))
            }
            ("shown" | "hidden", parts) => {
                let (shown, inner) = (self.reader.bank.number((name == "shown").into()), self.sequence_of(parts)?);
                Some(self.optional(inner, shown))
            }
            ("flag", [place, parts @ ..]) => Some(self.flag(*place, parts)?),
            ("anyorder", [separator, items @ ..]) => self.any_order(*separator, items)?,
            ("cond", arms) => self.settled_choice(arms)?,
            ("fix", &[place, code]) => {
                let (place, code) = (self.place(place)?, self.expr(code)?);
                let code = self.reader.bank.constant(code).ok_or_else(|| self.misuse(dag))? as u64;
                if code.checked_shr(self.reader.bank.places[place].width.into()).is_some_and(|rest| rest != 0) {
                    return Err(self.error(format_args!("the code in {} does not fit its place", quoted(dag))));
                }
                self.fix(place, code)
            }
            ("prefer", &[condition]) => Some(Part { guard: Some(self.printing_expr(condition)?), ..EMPTY }),
            ("require", &[condition, message]) => {
                let message = message.0.as_str().ok_or_else(|| self.misuse(dag))?;
                Some(self.require(condition, message)?)
            }
            ("derive", &[place, value]) => Some(self.derive(place, value)?),
            ("negated", parts) => self.changed(NumberChange::Negate, parts)?,
            ("absolute", parts) => self.changed(NumberChange::Absolute, parts)?,
            ("forced_literal", parts) => self.changed(NumberChange::ForceLiteral, parts)?,
            _ => return Err(self.misuse(dag)),
        })
    }

    fn flag(&mut self, place: Argument<'a>, parts: &[Argument<'a>]) -> Result<Part> {
        let place = self.place(place)?;
        let Some(set) = self.fix(place, 1) else { return Ok(EMPTY) };
        let inner = self.sequence_of(parts)?.map(|text| self.sequence(&[text, set]));
        let always = self.reader.bank.number(1);
        Ok(self.optional(inner, always))
    }

    fn require(&mut self, condition: Argument<'a>, message: &str) -> Result<Part> {
        let holds = self.expr(condition)?;
        if self.reader.bank.constant(holds).is_some_and(|known| known != 0) {
            return Ok(EMPTY);
        }
        let guard = (!self.reader.bank.inputs(holds).meets(Mask::LOCALS)).then_some(holds);
        Ok(Part { guard, deferred: 1, ..self.leaf(Syntax::Require(holds, message.to_owned())) })
    }

    fn derive(&mut self, place: Argument<'a>, value: Argument<'a>) -> Result<Part> {
        let ((name, place), value) = (self.owned_place(place)?, self.expr(value)?);
        let typing = Typing::Static(self.reader.bank.types.intern(Type::default()));
        let slot = self.reader.bank.slots.intern(Slot { name: name.to_owned(), place, typing });
        Ok(Part { deferred: 1, ..self.leaf(Syntax::Derive(slot, value)) })
    }

    /// An expression that decides what is printed. Locals are at their defaults then.
    fn printing_expr(&mut self, argument: Argument<'a>) -> Result<Id<Expr>> {
        let expr = self.expr(argument)?;
        let inputs = self.reader.bank.inputs(expr);
        if !inputs.meets(Mask::LOCALS) {
            return Ok(expr);
        } else if inputs.meets(!Mask::LOCALS) {
            return Err(self.unexpected(argument, "known when printing: it reads both locals and fields"));
        }
        let (mut defaults, locals) = (Bits::ZERO, self.place_of(inputs));
        let code = self.default_code(locals)?;
        self.reader.bank.places[locals].write(&mut defaults, code);
        let value = self.reader.bank.evaluate(expr, &defaults);
        Ok(self.reader.bank.number(value))
    }

    /// The place with these bits, of which there are at most 64.
    fn place_of(&mut self, bits: Mask) -> Id<Place> {
        self.reader.bank.places.intern(Place::new(&bits.positions().map(PlaceBit::At).collect::<Vec<_>>()))
    }

    fn fix(&mut self, place: Id<Place>, code: u64) -> Folded {
        let bank = &mut self.reader.bank;
        let (given, held) = (Mask::from(&bank.places[place]), bank.code(place));
        let guard = bank.with_constant(BinaryOp::Eq, held, code as i64);
        match bank.constant(guard) {
            Some(0) => None,
            Some(_) => Some(EMPTY),
            None => Some(Part {
                guard: (!given.meets(Mask::LOCALS)).then_some(guard),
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

    /// Makes `inner` optional, and printed if `shown` holds.
    fn optional(&mut self, inner: Folded, shown: Id<Expr>) -> Part {
        let Some(inner @ Part { node: Some(node), .. }) = inner else { return EMPTY };
        let guard = self.guard_of(&inner);
        let shown = self.reader.bank.and(shown, guard);
        Part { node: self.leaf(Syntax::Optional(shown, node)).node, guard: None, ..inner }
    }

    /// Makes `parts` optional, and printed unless all that they give is at its default.
    fn unless_default(&mut self, parts: &[Argument<'a>]) -> Result<Part> {
        let Some(inner @ Part { node: Some(_), given, present, .. }) = self.sequence_of(parts)? else {
            return Ok(EMPTY);
        };
        if given.is_empty() && present.is_some_and(|present| self.reader.bank.constant(present) == Some(0)) {
            return Ok(EMPTY);
        }
        let mut differs = present.unwrap_or_else(|| self.reader.bank.number(0));
        let words = (0..=u8::MAX).step_by(32).map(|position| Mask::run(position, 32) & given & !Mask::LOCALS);
        for word in words.filter(|word| !word.is_empty()) {
            let place = self.place_of(word);
            let (default, bank) = (self.default_code(place)?, &mut self.reader.bank);
            let held = bank.code(place);
            let word_differs = bank.with_constant(BinaryOp::Ne, held, default as i64);
            differs = bank.or(differs, word_differs);
        }
        Ok(self.optional(Some(inner), differs))
    }

    fn any_order(&mut self, separator: Argument<'a>, given: &[Argument<'a>]) -> Result<Folded> {
        let Some(between) = self.part(separator)? else { return Ok(None) };
        if between.node.is_some_and(|node| !self.reader.bank.prints_fixed_text(node)) {
            return Err(self.unexpected(separator, "fixed text, as the separator of an `anyorder` must be"));
        }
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
        let (separator, items) = (self.node_of(&between), parts.iter().filter_map(|part| part.node).collect());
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
