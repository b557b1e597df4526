//! Lowers questions about an operand's value to arithmetic on its code.

use isa_dsl::{Dag, Record};

use super::{
    Result,
    exprs::{arguments, name_of, operator},
    reader::Reader,
    shapes::{Argument, Scope},
};
use crate::model::{BinaryOp, Expr, Id, Literal, Meaning, Piece, Place, Register, Segment, Slot, Type, Typing};

/// Something to know about the value of a code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Question<'a> {
    /// Whether it is of one of these register files, registers or kinds.
    Is(Vec<Record<'a>>),
    IsAbsent,
    IsValid,
    /// Its first register's number, or -1.
    Index,
    Count,
    /// Like `Index`, but different in each file.
    Start,
    IntValue,
    /// A number other than 0 that only equal registers share, if it is of these kinds; otherwise 0.
    /// With no kinds, every register has one.
    Identity(Vec<Record<'a>>),
    /// Whether it is a literal, at this place, whose value has a code of its own.
    Inlinable(Id<Place>),
}

/// What a question is about.
enum Subject {
    Slot(Slot),
    Register(Id<Register>),
}

/// Consecutive registers, where `file` is 0 for those in no file.
struct Registers {
    file: i64,
    index: i64,
    count: i64,
}

const LITERAL_IDENTITY: i64 = 1;

impl<'a> Scope<'a, '_> {
    pub(super) fn question(&mut self, name: &str, dag: Dag<'a>, given: &[Argument<'a>]) -> Result<Id<Expr>> {
        match (name, given) {
            ("has", &[operand]) => {
                let name = name_of(operand).ok_or_else(|| self.misuse(dag))?;
                Ok(self.reader.bank.number(self.is_operand(name).into()))
            }
            ("is", [subject, kinds @ ..]) => self.ask(*subject, Question::Is(self.kinds(kinds)?)),
            ("reg_index", &[subject]) => self.ask(subject, Question::Index),
            ("reg_count", &[subject]) => self.ask(subject, Question::Count),
            ("int_value", &[subject]) => self.ask(subject, Question::IntValue),
            ("inlinable", &[subject]) => {
                let trailer = self.trailer(8);
                let trailer = self.reader.bank.places.intern(trailer);
                self.ask(subject, Question::Inlinable(trailer))
            }
            ("same", &[a, b]) => {
                let (a, b) =
                    (self.ask(a, Question::Identity(Vec::new()))?, self.ask(b, Question::Identity(Vec::new()))?);
                let equal = self.reader.bank.binary(BinaryOp::Eq, a, b);
                Ok(self.reader.bank.and(equal, a))
            }
            ("overlap", &[a, b]) => {
                let (a_first, b_first) = (self.starts_before_end(a, b)?, self.starts_before_end(b, a)?);
                Ok(self.reader.bank.and(a_first, b_first))
            }
            ("distinct", _) => {
                let mut given = dag.args();
                let kinds = given.next().and_then(|(kinds, _)| kinds.as_list()).ok_or_else(|| self.misuse(dag))?;
                let kinds = self.kinds(&kinds.iter().map(|kind| (kind, None)).collect::<Vec<_>>())?;
                let mut subjects = super::exprs::flattened(given);
                subjects.retain(|&subject| name_of(subject).is_none_or(|name| self.is_operand(name)));
                let identities =
                    subjects.into_iter().map(|subject| self.ask(subject, Question::Identity(kinds.clone())));
                let identities = identities.collect::<Result<_>>()?;
                Ok(self.reader.bank.distinct(identities))
            }
            _ => Err(self.misuse(dag)),
        }
    }

    fn is_operand(&self, name: &str) -> bool {
        self.declared[..self.operand_count].iter().any(|declared| declared.name == name)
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
        let slot = match self.subject(subject)? {
            Subject::Slot(slot) => slot,
            Subject::Register(register) => {
                let kind = self.reader.bank.types.intern(Type::uniform("", 0, Meaning::Register(register)));
                let place = self.reader.bank.places.intern(Place::default());
                Slot { name: String::new(), place, typing: Typing::Static(kind) }
            }
        };
        Ok(self.reader.answer(question, &slot))
    }

    fn subject(&mut self, argument: Argument<'a>) -> Result<Subject> {
        if let Some(mut record) =
            argument.0.as_record().filter(|record| argument.1.is_none() && record.is_a("Register"))
        {
            while record.is_a("RegistersIf") {
                self.spend()?;
                let chosen = record.records(if self.reader.applies(record)? { "Yes" } else { "No" })?;
                let [only] = chosen[..] else { return Err(self.unexpected(argument, "a single register")) };
                record = only;
            }
            return Ok(Subject::Register(self.reader.machine.id(record)));
        }
        if let Some(slot) = self.value_slot(argument)? {
            return Ok(Subject::Slot(slot));
        }
        // A field that no operand takes here counts as an operand that is left out.
        let kind = self.reader.bank.types.intern(Type::uniform("", 0, Meaning::Absent));
        let place = self.reader.bank.places.intern(Place::default());
        Ok(Subject::Slot(Slot { name: String::new(), place, typing: Typing::Static(kind) }))
    }

    /// The slot in `$name`, `Type:$field` or `(as Type, place)`; `None` for the bare name of a field that no operand takes.
    pub(super) fn value_slot(&mut self, argument: Argument<'a>) -> Result<Option<Slot>> {
        if let Some(name) = name_of(argument) {
            return match self.declared.iter().find(|declared| declared.name == name).map(|declared| declared.slot) {
                Some(Some(slot)) => Ok(Some(self.reader.bank.slots[slot].clone())),
                Some(None) => {
                    Err(self.error(format_args!("a `Select` cannot ask about `${name}`, whose type is selected too")))
                }
                None => self.place(argument).map(|_| None),
            };
        }
        let (kind, place) = match (argument.0.as_dag(), argument.1) {
            (Some(dag), _) if operator(dag) == "as" => match arguments(dag)[..] {
                [kind, place] => (kind.0, place),
                _ => return Err(self.misuse(dag)),
            },
            (Some(dag), _) if operator(dag) == "operand" && dag.len() == 1 => {
                return self.nested(|scope| scope.value_slot(arguments(dag)[0]));
            }
            (None, Some(name)) => (argument.0, (self.reader.machine.records.unset(), Some(name))),
            _ => return Err(self.unexpected(argument, "an operand, `Type:$field` or `(as Type, place)`")),
        };
        let kind =
            kind.as_record().filter(|kind| kind.is_a("Type")).ok_or_else(|| self.unexpected((kind, None), "a type"))?;
        let (name, place) = (self.owner_name(place)?, self.place(place)?);
        let place = self.reader.bank.places[place].clone();
        self.nested(|scope| scope.slot(name, kind, place)).map(Some)
    }

    /// What errors call a place: the operand that holds its lowest stored bit, or else its own name.
    pub(super) fn owner_name(&mut self, argument: Argument<'a>) -> Result<&'a str> {
        let place = self.place(argument)?;
        let position = self.reader.bank.places[place].runs.first().map(|run| run.position);
        let holds = |place: &Place| {
            place.runs.iter().any(|run| position.is_some_and(|at| at.wrapping_sub(run.position) < run.len))
        };
        let named = name_of(argument).filter(|&name| self.declared.iter().any(|declared| declared.name == name));
        let owner = || self.declared.iter().find(|declared| holds(&declared.place)).map(|declared| declared.name);
        Ok(named.or_else(owner).or(name_of(argument)).unwrap_or("the value"))
    }
}

impl<'a> Reader<'a> {
    pub(super) fn answer(&mut self, question: Question<'a>, slot: &Slot) -> Id<Expr> {
        let key = (question, slot.place, slot.typing.clone());
        if let Some(&answer) = self.answers.get(&key) {
            return answer;
        }
        let answers: Vec<Id<Expr>> =
            slot.typing.types().iter().map(|&kind| self.answer_for(&key.0, kind, slot.place)).collect();
        let answer = match slot.typing {
            Typing::Static(_) => answers[0],
            Typing::Select(selector, _) => {
                let beyond = match answers.last() {
                    Some(&last) if key.0 != Question::IsValid => last,
                    _ => self.bank.number(0),
                };
                answers.iter().enumerate().rev().fold(beyond, |otherwise, (index, &answer)| {
                    let chosen = self.bank.compare(BinaryOp::Eq, selector, index as i64);
                    self.bank.choose(chosen, answer, otherwise)
                })
            }
        };
        self.answers.insert(key, answer);
        answer
    }

    fn answer_for(&mut self, question: &Question<'a>, kind: Id<Type>, place: Id<Place>) -> Id<Expr> {
        let (kind, code) = (self.bank.types[kind].clone(), self.bank.code(place));
        let (lowest, highest) =
            (self.bank.places[place].constant, self.bank.places[place].constant | self.bank.places[place].stored());
        let segments: Vec<&Segment> =
            kind.segments.iter().filter(|segment| segment.last >= lowest && segment.first <= highest).collect();
        let whole = |segment: &Segment, scale, bias| Piece {
            first: segment.first as i64,
            last: segment.last.min(highest) as i64,
            scale,
            bias,
        };
        match question {
            Question::IsValid => {
                let mut valid = self.bank.number(0);
                let (plain, stepped): (Vec<&Segment>, Vec<&Segment>) =
                    segments.iter().partition(|segment| segment.step == 1);
                if plain.iter().any(|segment| segment.first <= lowest && highest <= segment.last) {
                    return self.bank.number(1);
                }
                for segment in stepped {
                    let low_bits = self.bank.compare(BinaryOp::BitAnd, code, i64::from(segment.step - 1));
                    let aligned =
                        self.bank.compare(BinaryOp::Eq, low_bits, segment.first as i64 & i64::from(segment.step - 1));
                    let within = self.bank.map(code, &[whole(segment, 0, 1)], 0);
                    let held = self.bank.and(aligned, within);
                    valid = self.bank.or(valid, held);
                }
                let within =
                    self.bank.map(code, &plain.iter().map(|segment| whole(segment, 0, 1)).collect::<Vec<_>>(), 0);
                return self.bank.or(valid, within);
            }
            Question::Inlinable(trailer) => {
                let Some((segment, literal)) = segments.iter().find_map(|segment| match segment.meaning {
                    Meaning::Literal(literal) => Some((segment, literal)),
                    _ => None,
                }) else {
                    return self.bank.number(0);
                };
                let printed = self.bank.places[*trailer].slice(0, literal.width.min(63));
                let printed = self.bank.places.intern(printed);
                let (printed, is_literal) =
                    (self.bank.code(printed), self.bank.compare(BinaryOp::Eq, code, segment.first as i64));
                let has_code = self.bank.map(printed, &inlinable_values(&kind, &segments, literal), 0);
                return self.bank.and(is_literal, has_code);
            }
            _ => {}
        }
        let otherwise = if matches!(question, Question::Index | Question::Start) { -1 } else { 0 };
        let mut pieces = Vec::new();
        for segment in &segments {
            let (scale, at_first) = self.linear_answer(question, &segment.meaning).unwrap_or((0, otherwise));
            let piece = whole(segment, scale, at_first.wrapping_sub(scale.wrapping_mul(segment.first as i64)));
            if *question == Question::IntValue && matches!(segment.meaning, Meaning::Int(int) if int.signed) {
                let count = (segment.last - segment.first + 1) as i64;
                pieces.push(Piece {
                    first: piece.first + count / 2,
                    bias: piece.bias.wrapping_sub(scale.wrapping_mul(count)),
                    ..piece
                });
            }
            pieces.push(piece);
        }
        // Invalid codes never reach an expression, so one answer for all the valid ones is a constant.
        match pieces.first() {
            Some(first) if pieces.iter().all(|piece| (piece.scale, piece.bias) == (0, first.bias)) => {
                self.bank.number(first.bias)
            }
            _ => self.bank.map(code, &pieces, otherwise),
        }
    }

    /// How the answer grows with the code, and what it is for the segment's first.
    fn linear_answer(&self, question: &Question<'a>, meaning: &Meaning) -> Option<(i64, i64)> {
        let registers = self.registers_of(meaning);
        match question {
            Question::Is(kinds) => Some((0, self.is_of(meaning, kinds).into())),
            Question::IsAbsent => Some((0, (*meaning == Meaning::Absent).into())),
            Question::Index => registers.filter(|found| found.file != 0).map(|found| (1, found.index)),
            Question::Count => registers.map(|found| (0, found.count)),
            Question::Start => registers.map(|found| (1, found.file << 24 | found.index)),
            Question::IntValue => {
                if let Meaning::Int(int) = meaning {
                    Some((int.scale.into(), int.bias))
                } else {
                    None
                }
            }
            Question::Identity(kinds) if !kinds.is_empty() && !self.is_of(meaning, kinds) => None,
            Question::Identity(kinds) if !kinds.is_empty() && matches!(meaning, Meaning::Literal(_)) => {
                Some((0, LITERAL_IDENTITY))
            }
            Question::Identity(_) => registers.map(|found| (1, found.file << 24 | found.count << 16 | found.index)),
            Question::IsValid | Question::Inlinable(_) => None,
        }
    }

    fn registers_of(&self, meaning: &Meaning) -> Option<Registers> {
        let in_file = |file: usize, index: u32, count: u8| Registers {
            file: file as i64 + 1,
            index: index.into(),
            count: count.into(),
        };
        match *meaning {
            Meaning::Registers { file, index, count, .. } => Some(in_file(file.index(), index, count)),
            Meaning::Register(register) => Some(match self.isa.registers[register].span {
                Some(span) => in_file(span.file.index(), span.index, span.count),
                None => Registers { file: 0, index: register.index() as i64, count: 1 },
            }),
            _ => None,
        }
    }

    fn is_of(&self, meaning: &Meaning, kinds: &[Record<'a>]) -> bool {
        let file = self.registers_of(meaning).map(|found| found.file);
        kinds.iter().any(|&kind| match (kind.name(), meaning) {
            _ if kind.is_a("RegisterFile") => file == Some(self.machine.id::<()>(kind).index() as i64 + 1),
            _ if kind.is_a("Register") => *meaning == Meaning::Register(self.machine.id(kind)),
            ("AnyRegister", _) => file.is_some(),
            ("AnyInt", Meaning::Int(_))
            | ("AnyFloat", Meaning::Float { .. })
            | ("AnyLiteral", Meaning::Literal(_))
            | ("AnyName", Meaning::Name(_) | Meaning::Operation(..))
            | ("Missing", Meaning::Absent) => true,
            _ => false,
        })
    }
}

/// The printed values of `literal` that would be read back as one of the type's own codes.
fn inlinable_values(kind: &Type, segments: &[&Segment], literal: Literal) -> Vec<Piece> {
    /// Inline integers are few; a longer range is not listed further.
    const MOST_VALUES: u64 = 1 << 12;
    let mask = kind.patterns.map_or(u64::MAX, |patterns| u64::MAX >> (64 - patterns.width));
    let mut patterns = Vec::new();
    for segment in segments {
        match segment.meaning {
            Meaning::Float { pattern, .. } => patterns.push(pattern),
            Meaning::Int(int) => {
                let count = segment.last - segment.first + 1;
                let start = if int.signed { -(count.min(MOST_VALUES) as i64) / 2 } else { 0 };
                let steps = (start..).take(count.min(MOST_VALUES) as usize);
                patterns
                    .extend(steps.map(|step| step.wrapping_mul(int.scale.into()).wrapping_add(int.bias) as u64 & mask));
            }
            _ => {}
        }
    }
    let shifted = patterns
        .iter()
        .filter(|&&pattern| pattern.trailing_zeros() >= literal.shift.into())
        .map(|pattern| pattern >> literal.shift);
    let values = shifted.chain(patterns.iter().copied()).filter(|value| value >> literal.width.min(63) == 0);
    values.map(|value| Piece { first: value as i64, last: value as i64, scale: 0, bias: 1 }).collect()
}
