//! Reads queries about operands from dags.

use isa_dsl::Dag;

use super::scope::Scope;
use crate::model::{BinaryOp, Expr, Id, Meaning, Slot};
use crate::read::vocabulary::dags::{Argument, name_of, operator};
use crate::read::{
    Result,
    builder::{Kind, Query},
};

impl<'a> Scope<'a, '_> {
    /// The answer to `dag`, whose arguments are `given`.
    pub fn query(&mut self, dag: Dag<'a>, given: &[Argument<'a>]) -> Result<Id<Expr>> {
        match (operator(dag), given) {
            ("has", &[operand]) => {
                let is_operand = self.is_operand(name_of(operand).ok_or_else(|| self.misuse(dag))?)?;
                Ok(self.builder.bank.number(is_operand.into()))
            }
            ("is", [subject, kinds @ ..]) => self.ask(*subject, Query::Is(self.kinds(kinds)?)),
            ("reg_index", &[subject]) => self.ask(subject, Query::Index),
            ("reg_count", &[subject]) => self.ask(subject, Query::Count),
            ("int_value", &[subject]) => self.ask(subject, Query::IntValue),
            ("inlinable", &[subject]) => {
                let size = self.size()?;
                self.ask(subject, Query::Inlinable { size, big_endian: self.cx.codec.big_endian })
            }
            ("contains", &[list, register]) => {
                let (members, index) = (self.ask(list, Query::Members)?, self.ask(register, Query::Index)?);
                let shifted = self.builder.bank.binary(BinaryOp::Shr, members, index);
                Ok(self.builder.bank.with_constant(BinaryOp::BitAnd, shifted, 1))
            }
            ("same", &[a, b]) => {
                let identity = Query::Identity(Vec::new());
                let (a, b) = (self.ask(a, identity.clone())?, self.ask(b, identity)?);
                let equal = self.builder.bank.binary(BinaryOp::Eq, a, b);
                Ok(self.builder.bank.and(equal, a))
            }
            ("overlap", &[a, b]) => {
                let (a_first, b_first) = (self.starts_before_end(a, b)?, self.starts_before_end(b, a)?);
                Ok(self.builder.bank.and(a_first, b_first))
            }
            ("distinct", [kinds, subjects @ ..]) if kinds.0.as_list().is_some() => self.distinct(*kinds, subjects),
            _ => Err(self.misuse(dag)),
        }
    }

    fn distinct(&mut self, kinds: Argument<'a>, subjects: &[Argument<'a>]) -> Result<Id<Expr>> {
        let kinds = self.flattened([kinds].into_iter())?;
        let (identity, mut identities) = (Query::Identity(self.kinds(&kinds)?), Vec::new());
        for subject in self.flattened(subjects.iter().copied())? {
            if name_of(subject).map_or(Ok(true), |name| self.is_operand(name))? {
                identities.push(self.ask(subject, identity.clone())?);
            }
        }
        Ok(self.builder.bank.distinct(identities))
    }

    fn kinds(&self, given: &[Argument<'a>]) -> Result<Vec<Kind>> {
        let kind = |&argument: &Argument<'a>| match argument.0.as_record().filter(|def| !def.is_a("RegistersIf")) {
            Some(def) if def.is_a("RegisterFile") => Ok(Kind::File(self.cx.machine.id(def))),
            Some(def) if def.is_a("Register") => self.cx.machine.register(def).map(Kind::Register),
            Some(def) if def.is_a("Kind") => Ok(match def.name() {
                "AnyRegister" => Kind::AnyRegister,
                "AnyInt" => Kind::Int,
                "AnyFloat" => Kind::Float,
                "AnyLiteral" => Kind::Literal,
                "AnyName" => Kind::Name,
                "Missing" => Kind::Absent,
                _ => Kind::Nothing,
            }),
            _ => Err(self.unexpected(argument, "a register file, a register or a `Kind`")),
        };
        given.iter().map(kind).collect()
    }

    fn starts_before_end(&mut self, a: Argument<'a>, b: Argument<'a>) -> Result<Id<Expr>> {
        let (start, other, count) =
            (self.ask(a, Query::Start)?, self.ask(b, Query::Start)?, self.ask(b, Query::Count)?);
        let end = self.builder.bank.binary(BinaryOp::Add, other, count);
        Ok(self.builder.bank.binary(BinaryOp::Lt, start, end))
    }

    fn ask(&mut self, subject: Argument<'a>, query: Query) -> Result<Id<Expr>> {
        let slot = self.subject(subject)?;
        let is_list = self.builder.bank.segments(&slot).any(|segment| matches!(segment.meaning, Meaning::List { .. }));
        if is_list && query != Query::Members {
            return Err(
                self.error(format_args!("`${}` is a list: ask about it with `contains` or `popcount`", slot.name))
            );
        }
        Ok(self.builder.query(query, &slot))
    }

    /// What a query is about: a value or a register.
    fn subject(&mut self, argument: Argument<'a>) -> Result<Slot> {
        let register = argument.0.as_record().filter(|record| argument.1.is_none() && record.is_a("Register"));
        let Some(mut register) = register else {
            // A field that no operand takes here counts as an operand that is left out.
            return Ok(self.value_slot(argument)?.unwrap_or_else(|| self.builder.constant_slot("", Meaning::Absent)));
        };
        while register.is_a("RegistersIf") {
            self.spend(1)?;
            let [only] = self.chosen(register)?[..] else { return Err(self.unexpected(argument, "a single register")) };
            register = only;
        }
        Ok(self.builder.constant_slot("", Meaning::Register(self.cx.machine.register(register)?)))
    }
}
