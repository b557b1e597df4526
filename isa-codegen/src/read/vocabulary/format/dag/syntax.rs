//! Reads a format's syntax from dags.

use isa_dsl::Dag;

use super::scope::Scope;
use crate::model::{BinaryOp, Bits, Expr, Id, NumberChange, Operand, Slot, Syntax, Type, Typing};
use crate::read::vocabulary::dags::{Argument, operator, quoted};
use crate::read::vocabulary::types::back_end;
use crate::read::{
    Result,
    builder::{BitSet, Fragment},
};
use isa_runtime::MAX_DEFERRED;

const MOST_ITEMS: usize = 32;

impl<'a> Scope<'a, '_> {
    pub fn whole_syntax(&mut self, operands: &[Operand]) -> Result<Id<Syntax>> {
        self.site.field = "Syntax";
        let known = self.builder.bank.syntax.len();
        let whole = match self.site.format.get("Syntax").filter(|syntax| !syntax.is_unset()) {
            Some(syntax) => self.part((syntax, None))?,
            None => Some(self.builder.with_commas(operands)),
        };
        let whole = whole.filter(|whole| whole.guard.is_none_or(|guard| self.builder.bank.constant(guard) != Some(0)));
        let whole = whole.ok_or_else(|| {
            self.error("it can never be printed: it needs an operand or a bit that this format lacks")
        })?;
        if whole.deferred > MAX_DEFERRED {
            return Err(self.error(format_args!(
                "a line can have at most {MAX_DEFERRED} selected operands, `require`s and `derive`s"
            )));
        }
        self.check_guards(known)?;
        Ok(self.builder.node_of(&whole))
    }

    /// Checks the size of the guards in the syntax after the first `known` nodes. Each joins many conditions.
    fn check_guards(&mut self, known: usize) -> Result<()> {
        let mut guards = Vec::new();
        for node in self.builder.bank.syntax.iter().skip(known) {
            match node {
                Syntax::Optional(guard, _) => guards.push(*guard),
                Syntax::First(alternatives) => guards.extend(alternatives.iter().map(|(guard, _)| guard)),
                _ => {}
            }
        }
        guards.into_iter().try_for_each(|guard| self.check_size(guard).map(drop))
    }

    fn sequence_of(&mut self, given: &[Argument<'a>]) -> Result<Option<Fragment>> {
        let mut parts = Vec::with_capacity(given.len());
        for &argument in given {
            let Some(part) = self.part(argument)? else { return Ok(None) };
            parts.push(part);
        }
        Ok(Some(self.builder.sequence(&parts)))
    }

    pub fn part(&mut self, argument: Argument<'a>) -> Result<Option<Fragment>> {
        if let Some(text) = argument.0.as_str() {
            if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
                return Err(self.error(format_args!("{text:?} is not printable ASCII")));
            }
            return Ok(Some(self.builder.text(text)));
        } else if let Some(text) = argument.1.filter(|_| argument.0.is_unset()).and_then(|name| self.bound_text(name)) {
            return Ok(text);
        }
        match argument.0.as_dag() {
            Some(dag) if !matches!(operator(dag), "as" | "operand") => {
                self.memoized(|memo| &mut memo.syntax, dag, Self::construct)
            }
            None if argument.0.as_list().is_some() => {
                let parts = self.flattened([argument].into_iter())?;
                self.sequence_of(&parts)
            }
            dag => {
                let is_declared = argument.0.is_unset() || dag.is_some_and(|dag| operator(dag) == "operand");
                Ok(self.value_slot(argument)?.and_then(|slot| self.builder.value(slot, is_declared)))
            }
        }
    }

    fn construct(&mut self, dag: Dag<'a>) -> Result<Option<Fragment>> {
        let name = operator(dag);
        let given = if name == "cond" { dag.args().collect() } else { self.flattened(dag.args())? };
        Ok(match (name, &given[..]) {
            ("seq", parts) => self.sequence_of(parts)?,
            ("first", alternatives) => {
                let parts = alternatives.iter().filter_map(|&alternative| self.part(alternative).transpose());
                let parts = parts.collect::<Result<Vec<_>>>()?;
                self.builder.first(&parts)
            }
            ("opt", parts) => Some(self.unless_default(parts)?),
            ("opt_if", [shown, parts @ ..]) => {
                let (shown, inner) = (self.printing_expr(*shown)?, self.sequence_of(parts)?);
                Some(self.builder.optional(inner, shown))
            }
            ("shown" | "hidden", parts) => {
                let (shown, inner) = (self.builder.bank.number((name == "shown").into()), self.sequence_of(parts)?);
                Some(self.builder.optional(inner, shown))
            }
            ("flag", [place, parts @ ..]) => Some(self.flag(*place, parts)?),
            ("anyorder", [separator, items @ ..]) => self.any_order(*separator, items)?,
            ("named", &[table, place]) if self.has_context() => self.named_in(table, place)?,
            ("needs", &[_]) if self.has_context() => {
                let (needs, size) = (self.cx.machine.condition(dag, self.site.format)?, self.size()?);
                self.builder.needs(needs, size)
            }
            ("cond", arms) => self.static_choice(arms)?,
            ("fix", &[place, code]) => {
                let (place, code) = (self.place(place)?, self.expr(code)?);
                let code = self.builder.bank.constant(code).ok_or_else(|| self.misuse(dag))? as u64;
                if code.checked_shr(self.builder.bank.places[place].width.into()).is_some_and(|rest| rest != 0) {
                    return Err(self.error(format_args!("the code in {} does not fit its place", quoted(dag))));
                }
                self.builder.fix(place, code)
            }
            ("prefer", &[condition]) => {
                Some(Fragment { guard: Some(self.printing_expr(condition)?), ..Fragment::EMPTY })
            }
            ("require", &[condition, message]) => {
                let message = message.0.as_str().ok_or_else(|| self.misuse(dag))?;
                Some(self.expr(condition).map(|holds| self.builder.require(holds, message))?)
            }
            ("derive", &[place, value]) => {
                let ((name, place), value) = (self.owned_place(place)?, self.expr(value)?);
                Some(self.builder.derive(name, place, value))
            }
            ("negated", parts) => self.changed(NumberChange::Negate, parts)?,
            ("absolute", parts) => self.changed(NumberChange::Absolute, parts)?,
            ("as_target", parts) => self.changed(NumberChange::Target, parts)?,
            ("with_sign", parts) => self.changed(NumberChange::Signed, parts)?,
            ("with_spaced_sign", parts) => self.changed(NumberChange::SignedApart, parts)?,
            ("forced_literal", parts) => self.changed(NumberChange::ForceLiteral, parts)?,
            _ => return Err(self.misuse(dag)),
        })
    }

    /// The keywords that `table` has for the codes of `place`, each on the targets that have it.
    fn named_in(&mut self, table: Argument<'a>, place: Argument<'a>) -> Result<Option<Fragment>> {
        let record = table.0.as_record().filter(|record| record.is_a("Table"));
        let (record, records) =
            record.zip(self.cx.machine.back_end).ok_or_else(|| self.unexpected(table, "a `Table`"))?;
        let (place, size) = (self.place(place)?, self.size()?);
        let (name, mut all) = (self.bound_owner(place).unwrap_or_default(), Vec::new());
        let (builder, title) = (&mut *self.builder, record.string("ClassName")?);
        for (needs, segments) in back_end::table(self.cx, record, records)? {
            let kind = builder.bank.types.intern(Type { name: title.to_owned(), segments, ..Type::default() });
            let allowed = builder.needs(needs, size);
            let names =
                builder.value(Slot { name: name.clone(), place, typing: Typing::Static(kind), formula: None }, false);
            let both = allowed.zip(names).map(|(allowed, names)| [allowed, names]);
            all.extend(both.map(|both| builder.sequence(&both)));
        }
        let never = builder.bank.number(0);
        let guard = all.iter().fold(never, |any, part| {
            let own = builder.guard_of(part);
            builder.bank.or(any, own)
        });
        Ok(builder.first(&all).map(|first| Fragment { guard: Some(guard), ..first }))
    }

    fn flag(&mut self, place: Argument<'a>, parts: &[Argument<'a>]) -> Result<Fragment> {
        let place = self.place(place)?;
        let Some(set) = self.builder.fix(place, 1) else { return Ok(Fragment::EMPTY) };
        let inner = self.sequence_of(parts)?.map(|text| self.builder.sequence(&[text, set]));
        let always = self.builder.bank.number(1);
        Ok(self.builder.optional(inner, always))
    }

    /// An expression that decides what is printed. Locals are at their defaults then.
    fn printing_expr(&mut self, argument: Argument<'a>) -> Result<Id<Expr>> {
        let expr = self.expr(argument)?;
        let inputs = self.builder.bank.inputs(expr);
        if !inputs.meets(BitSet::LOCALS) {
            return Ok(expr);
        } else if inputs.meets(!BitSet::LOCALS) {
            return Err(self.unexpected(argument, "known when printing: it reads both locals and fields"));
        }
        let (mut defaults, locals) = (Bits::ZERO, self.builder.place_of(inputs));
        let code = self.default_code(locals)?;
        self.builder.bank.places[locals].write(&mut defaults, code);
        let value = self.builder.bank.evaluate(expr, &defaults);
        Ok(self.builder.bank.number(value))
    }

    fn changed(&mut self, change: NumberChange, parts: &[Argument<'a>]) -> Result<Option<Fragment>> {
        Ok(self.sequence_of(parts)?.map(|inner| self.builder.changed(change, inner)))
    }

    /// Makes `parts` optional, and printed unless all that they give is at its default.
    fn unless_default(&mut self, parts: &[Argument<'a>]) -> Result<Fragment> {
        let Some(inner @ Fragment { node: Some(_), given, present, .. }) = self.sequence_of(parts)? else {
            return Ok(Fragment::EMPTY);
        };
        if given.is_empty() && present.is_some_and(|present| self.builder.bank.constant(present) == Some(0)) {
            return Ok(Fragment::EMPTY);
        }
        let mut differs = present.unwrap_or_else(|| self.builder.bank.number(0));
        let words = (0..=u8::MAX).step_by(32).map(|position| BitSet::run(position, 32) & given & !BitSet::LOCALS);
        for word in words.filter(|word| !word.is_empty()) {
            let place = self.builder.place_of(word);
            let (default, bank) = (self.default_code(place)?, &mut self.builder.bank);
            let held = bank.code(place);
            let word_differs = bank.with_constant(BinaryOp::Ne, held, default as i64);
            differs = bank.or(differs, word_differs);
        }
        Ok(self.builder.optional(Some(inner), differs))
    }

    fn any_order(&mut self, separator: Argument<'a>, given: &[Argument<'a>]) -> Result<Option<Fragment>> {
        let Some(between) = self.part(separator)? else { return Ok(None) };
        if between.node.is_some_and(|node| !self.builder.bank.prints_fixed_text(node)) {
            return Err(self.unexpected(separator, "fixed text, as the separator of an `anyorder` must be"));
        }
        let mut parts = Vec::with_capacity(given.len());
        for &item in given {
            let Some(part) = self.part(item)? else { return Ok(None) };
            parts.extend(part.node.map(|_| part));
        }
        if parts.len() > MOST_ITEMS {
            return Err(self.error(format_args!("an `anyorder` can have at most {MOST_ITEMS} items")));
        }
        Ok(Some(self.builder.any_order(between, &parts)))
    }

    fn static_choice(&mut self, arms: &[Argument<'a>]) -> Result<Option<Fragment>> {
        for arm in arms.chunks(2) {
            let &[condition, syntax] = arm else { return self.part(arm[0]) };
            let holds = self.expr(condition)?;
            match self.builder.bank.constant(holds) {
                Some(0) => {}
                Some(_) => return self.part(syntax),
                None => {
                    return Err(self.unexpected(condition, "settled by features and `has`; use `first` with `prefer`"));
                }
            }
        }
        Ok(Some(Fragment::EMPTY))
    }
}
