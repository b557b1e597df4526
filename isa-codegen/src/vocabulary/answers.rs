//! Lowers questions about an operand's value to arithmetic on its code.

use std::ops::RangeInclusive;

use isa_dsl::Record;

use super::reader::Reader;
use crate::model::{BinaryOp, Expr, Id, Literal, Meaning, Piece, Place, Segment, Slot, Type, Typing};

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
    /// Whether it is a literal, after `size` bytes, whose value has a code of its own.
    Inlinable {
        size: u8,
    },
}

/// Consecutive registers, where `file` is 0 for those in no file.
struct Registers {
    file: i64,
    index: i64,
    count: i64,
}

const LITERAL_IDENTITY: i64 = 1;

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
                    let chosen = self.bank.with_constant(BinaryOp::Eq, selector, index as i64);
                    self.bank.choose(chosen, answer, otherwise)
                })
            }
        };
        self.answers.insert(key, answer);
        answer
    }

    fn answer_for(&mut self, question: &Question<'a>, kind: Id<Type>, place: Id<Place>) -> Id<Expr> {
        let (code, place) = (self.bank.code(place), &self.bank.places[place]);
        let codes = place.constant..=place.constant | place.stored();
        let kind = &self.bank.types[kind];
        let reachable = |segment: &&Segment| segment.last >= *codes.start() && segment.first <= *codes.end();
        let segments: Vec<&Segment> = kind.segments.iter().filter(reachable).collect();
        match *question {
            Question::IsValid => {
                let ranges: Vec<_> =
                    segments.iter().map(|segment| (span(segment, &codes, 0, 1), segment.step)).collect();
                self.is_valid(code, &codes, &ranges)
            }
            Question::Inlinable { size } => {
                let found = segments.iter().find_map(|segment| match segment.meaning {
                    Meaning::Literal(literal) => Some((segment.first, literal)),
                    _ => None,
                });
                let Some((literal_code, literal)) = found else { return self.bank.number(0) };
                let (values, bank) = (inlinable_values(kind, &segments, literal), &mut self.bank);
                let printed = bank.places.intern(Place::consecutive(size * 8, literal.width.min(63)));
                let printed = bank.code(printed);
                let is_literal = bank.with_constant(BinaryOp::Eq, code, literal_code as i64);
                let has_code = bank.map(printed, &values, 0);
                bank.and(is_literal, has_code)
            }
            _ => {
                let otherwise = if matches!(question, Question::Index | Question::Start) { -1 } else { 0 };
                let pieces = self.pieces(question, &segments, &codes, otherwise);
                // Invalid codes never reach an expression, so one answer for all the valid ones is a constant.
                match pieces.first() {
                    Some(first) if pieces.iter().all(|piece| (piece.scale, piece.bias) == (0, first.bias)) => {
                        self.bank.number(first.bias)
                    }
                    _ => self.bank.map(code, &pieces, otherwise),
                }
            }
        }
    }

    /// Whether `code`, which is one of `codes`, is in one of `ranges`, each with its step.
    fn is_valid(&mut self, code: Id<Expr>, codes: &RangeInclusive<u64>, ranges: &[(Piece, u8)]) -> Id<Expr> {
        let bank = &mut self.bank;
        let plain: Vec<Piece> = ranges.iter().filter(|(_, step)| *step == 1).map(|&(range, _)| range).collect();
        if plain.iter().any(|range| range.first as u64 <= *codes.start() && *codes.end() <= range.last as u64) {
            return bank.number(1);
        }
        let mut valid = bank.number(0);
        for &(range, step) in ranges.iter().filter(|(_, step)| *step != 1) {
            let below_step = i64::from(step - 1);
            let low_bits = bank.with_constant(BinaryOp::BitAnd, code, below_step);
            let aligned = bank.with_constant(BinaryOp::Eq, low_bits, range.first & below_step);
            let within = bank.map(code, &[range], 0);
            let held = bank.and(aligned, within);
            valid = bank.or(valid, held);
        }
        let within = bank.map(code, &plain, 0);
        bank.or(valid, within)
    }

    /// The answer for each valid one of `codes`, where the first piece that holds a code decides.
    fn pieces(
        &self,
        question: &Question<'a>,
        segments: &[&Segment],
        codes: &RangeInclusive<u64>,
        otherwise: i64,
    ) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let (scale, at_first) = self.linear_answer(question, &segment.meaning).unwrap_or((0, otherwise));
            let piece = span(segment, codes, scale, at_first.wrapping_sub(scale.wrapping_mul(segment.first as i64)));
            if *question == Question::IntValue && matches!(segment.meaning, Meaning::Int(int) if int.signed) {
                let count = segment.last - segment.first + 1;
                let bias = piece.bias.wrapping_sub(scale.wrapping_mul(count as i64));
                pieces.push(Piece { first: piece.first + (count / 2) as i64, bias, ..piece });
            }
            if segment.step > 1 && segments[index + 1..].iter().any(|later| fills_gaps(later, segment)) {
                let own = (piece.first..=piece.last).step_by(segment.step.into());
                pieces.extend(own.map(|code| Piece { first: code, last: code, ..piece }));
            } else {
                pieces.push(piece);
            }
        }
        pieces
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
            Question::IntValue => match meaning {
                Meaning::Int(int) => Some((int.scale.into(), int.bias)),
                _ => None,
            },
            Question::Identity(kinds) if !kinds.is_empty() && !self.is_of(meaning, kinds) => None,
            Question::Identity(kinds) if !kinds.is_empty() && matches!(meaning, Meaning::Literal(_)) => {
                Some((0, LITERAL_IDENTITY))
            }
            Question::Identity(_) => registers.map(|found| (1, found.file << 24 | found.count << 16 | found.index)),
            Question::IsValid | Question::Inlinable { .. } => None,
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

/// The piece for those of `codes` from the first of `segment` to its last.
fn span(segment: &Segment, codes: &RangeInclusive<u64>, scale: i64, bias: i64) -> Piece {
    Piece { first: segment.first as i64, last: segment.last.min(*codes.end()) as i64, scale, bias }
}

/// Whether `later` may give a meaning to codes that `stepped` passes over.
fn fills_gaps(later: &Segment, stepped: &Segment) -> bool {
    let in_step = later.first.abs_diff(stepped.first).is_multiple_of(stepped.step.into())
        && (later.step >= stepped.step || later.first == later.last);
    later.first <= stepped.last && stepped.first <= later.last && !in_step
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
    values.map(|value| Piece::single(value as i64, 1)).collect()
}
