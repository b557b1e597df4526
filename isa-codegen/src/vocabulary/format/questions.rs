//! Reads questions about operands from dags.

use isa_dsl::{Dag, Record};

use super::scope::Scope;
use crate::{
    model::{BinaryOp, Expr, Id, Meaning, Place, Slot, Type, Typing},
    vocabulary::{
        Result,
        answers::Question,
        dags::{Argument, name_of, operator},
    },
};

impl<'a> Scope<'a, '_> {
    /// The answer to `dag`, whose arguments are `given`.
    pub(super) fn question(&mut self, dag: Dag<'a>, given: &[Argument<'a>]) -> Result<Id<Expr>> {
        match (operator(dag), given) {
            ("has", &[operand]) => {
                let is_operand = self.is_operand(name_of(operand).ok_or_else(|| self.misuse(dag))?)?;
                Ok(self.reader.bank.number(is_operand.into()))
            }
            ("is", [subject, kinds @ ..]) => self.ask(*subject, Question::Is(self.kinds(kinds)?)),
            ("reg_index", &[subject]) => self.ask(subject, Question::Index),
            ("reg_count", &[subject]) => self.ask(subject, Question::Count),
            ("int_value", &[subject]) => self.ask(subject, Question::IntValue),
            ("inlinable", &[subject]) => {
                let size = self.size()?;
                self.ask(subject, Question::Inlinable { size })
            }
            ("same", &[a, b]) => {
                let identity = Question::Identity(Vec::new());
                let (a, b) = (self.ask(a, identity.clone())?, self.ask(b, identity)?);
                let equal = self.reader.bank.binary(BinaryOp::Eq, a, b);
                Ok(self.reader.bank.and(equal, a))
            }
            ("overlap", &[a, b]) => {
                let (a_first, b_first) = (self.starts_before_end(a, b)?, self.starts_before_end(b, a)?);
                Ok(self.reader.bank.and(a_first, b_first))
            }
            ("distinct", [kinds, subjects @ ..]) if kinds.0.as_list().is_some() => self.distinct(*kinds, subjects),
            _ => Err(self.misuse(dag)),
        }
    }

    fn distinct(&mut self, kinds: Argument<'a>, subjects: &[Argument<'a>]) -> Result<Id<Expr>> {
        let kinds = self.flattened([kinds].into_iter())?;
        let (identity, mut identities) = (Question::Identity(self.kinds(&kinds)?), Vec::new());
        for subject in self.flattened(subjects.iter().copied())? {
            if name_of(subject).map_or(Ok(true), |name| self.is_operand(name))? {
                identities.push(self.ask(subject, identity.clone())?);
            }
        }
        Ok(self.reader.bank.distinct(identities))
    }

    fn kinds(&self, given: &[Argument<'a>]) -> Result<Vec<Record<'a>>> {
        let is_kind = |record: &Record| ["RegisterFile", "Register", "Kind"].iter().any(|&class| record.is_a(class));
        let kind = |&argument: &Argument<'a>| {
            let record = argument.0.as_record().filter(|record| is_kind(record) && !record.is_a("RegistersIf"));
            record.ok_or_else(|| self.unexpected(argument, "a register file, a register or a `Kind`"))
        };
        given.iter().map(kind).collect()
    }

    fn starts_before_end(&mut self, a: Argument<'a>, b: Argument<'a>) -> Result<Id<Expr>> {
        let (start, other, count) =
            (self.ask(a, Question::Start)?, self.ask(b, Question::Start)?, self.ask(b, Question::Count)?);
        let end = self.reader.bank.binary(BinaryOp::Add, other, count);
        Ok(self.reader.bank.binary(BinaryOp::Lt, start, end))
    }

    fn ask(&mut self, subject: Argument<'a>, question: Question<'a>) -> Result<Id<Expr>> {
        let slot = self.subject(subject)?;
        Ok(self.reader.answer(question, &slot))
    }

    /// What a question is about: a value or a register.
    fn subject(&mut self, argument: Argument<'a>) -> Result<Slot> {
        let register = argument.0.as_record().filter(|record| argument.1.is_none() && record.is_a("Register"));
        let Some(mut register) = register else {
            // A field that no operand takes here counts as an operand that is left out.
            return Ok(self.value_slot(argument)?.unwrap_or_else(|| self.always(Meaning::Absent)));
        };
        while register.is_a("RegistersIf") {
            self.spend(1)?;
            let [only] = self.chosen(register)?[..] else { return Err(self.unexpected(argument, "a single register")) };
            register = only;
        }
        Ok(self.always(Meaning::Register(self.reader.machine.id(register))))
    }

    /// A slot with no bits.
    fn always(&mut self, meaning: Meaning) -> Slot {
        let bank = &mut self.reader.bank;
        let typing = Typing::Static(bank.types.intern(Type::uniform("", 0, meaning)));
        Slot { name: String::new(), place: bank.places.intern(Place::default()), typing }
    }
}
