//! Lowers queries about an operand's value to arithmetic on its code.

use std::ops::RangeInclusive;

use crate::model::{
    Bank, BinaryOp, Expr, Id, Literal, Meaning, Piece, Place, Register, RegisterFile, Segment, Slot, Type, Typing,
};

/// Something to know about the value of a code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Query {
    /// Whether it is of one of these kinds.
    Is(Vec<Kind>),
    IsAbsent,
    IsValid,
    /// Its first register's number, or -1.
    Index,
    Count,
    /// Like `Index`, but different in each file.
    Start,
    IntValue,
    /// A bit for each register of its set.
    Members,
    /// A number other than 0 that only equal registers share, if it is of these kinds; otherwise 0.
    /// With no kinds, every register has one.
    Identity(Vec<Kind>),
    /// Whether it is a literal, after `size` bytes, whose value has a code of its own.
    Inlinable {
        size: u8,
        big_endian: bool,
    },
}

/// A set of values that a query can ask about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    File(Id<RegisterFile>),
    Register(Id<Register>),
    AnyRegister,
    Int,
    Float,
    Literal,
    Name,
    Absent,
    Nothing,
}

/// Consecutive registers, where `file` is 0 for those in no file.
struct Registers {
    file: i64,
    index: i64,
    count: i64,
}

const LITERAL_IDENTITY: i64 = 1;

/// The expression that answers `query` about the value in `slot`.
pub(super) fn lower(bank: &mut Bank, registers: &[Register], query: &Query, slot: &Slot) -> Id<Expr> {
    let mut lowering = Lowering { bank, registers };
    let answers: Vec<_> = slot.typing.types().iter().map(|&kind| lowering.for_type(query, kind, slot)).collect();
    let valid = slot.formula.and_then(|formula| formula.valid).filter(|_| *query == Query::IsValid);
    let answers: Vec<_> = answers.into_iter().map(|answer| valid.map_or(answer, |it| bank.and(it, answer))).collect();
    let Typing::Select(selector, _) = slot.typing else { return answers[0] };
    let beyond = answers.last().copied().filter(|_| *query != Query::IsValid).unwrap_or_else(|| bank.number(0));
    answers.iter().enumerate().rev().fold(beyond, |otherwise, (index, &answer)| {
        let chosen = bank.with_constant(BinaryOp::Eq, selector, index as i64);
        bank.choose(chosen, answer, otherwise)
    })
}

struct Lowering<'a> {
    bank: &'a mut Bank,
    registers: &'a [Register],
}

impl Lowering<'_> {
    fn for_type(&mut self, query: &Query, kind: Id<Type>, slot: &Slot) -> Id<Expr> {
        let (code, place) = (self.bank.code(slot.place), &self.bank.places[slot.place]);
        let stored = (code, place.constant..=place.constant | place.stored());
        let (code, codes) = slot.formula.map_or(stored, |formula| (formula.value, 0..=u64::MAX));
        let kind = &self.bank.types[kind];
        let reachable = |segment: &&Segment| segment.last >= *codes.start() && segment.first <= *codes.end();
        let segments: Vec<&Segment> = kind.segments.iter().filter(reachable).collect();
        match *query {
            Query::IsValid => {
                let ranges: Vec<_> =
                    segments.iter().map(|segment| (span(segment, &codes, 0, 1), segment.step)).collect();
                self.is_valid(code, &codes, &ranges)
            }
            // Pieces cannot span all codes, each of which is its own value here.
            Query::IntValue | Query::Members if segments.first().is_some_and(|first| first.last == u64::MAX) => code,
            Query::Inlinable { size, big_endian } => {
                let literals = segments.iter().filter_map(|segment| match segment.meaning {
                    Meaning::Literal(it) => Some((segment.first, it, inlinable_values(kind, &segments, it))),
                    _ => None,
                });
                let literals: Vec<_> = literals.collect();
                let (mut answer, bank) = (self.bank.number(0), &mut *self.bank);
                for (first, literal, values) in literals {
                    let has_code =
                        is_among(bank, &Place::bytes(size, literal.size, big_endian), literal.width, &values);
                    let is_literal = bank.with_constant(BinaryOp::Eq, code, first as i64);
                    let found = bank.and(is_literal, has_code);
                    answer = bank.or(answer, found);
                }
                answer
            }
            _ => {
                let otherwise = if matches!(query, Query::Index | Query::Start) { -1 } else { 0 };
                let pieces = self.pieces(query, &segments, &codes, otherwise);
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
    fn pieces(&self, query: &Query, segments: &[&Segment], codes: &RangeInclusive<u64>, otherwise: i64) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let (scale, at_first) = self.linear_answer(query, &segment.meaning).unwrap_or((0, otherwise));
            let piece = span(segment, codes, scale, at_first.wrapping_sub(scale.wrapping_mul(segment.first as i64)));
            if *query == Query::IntValue && matches!(segment.meaning, Meaning::Int(int) if int.signed) {
                let count = (segment.last - segment.first).wrapping_add(1);
                let bias = piece.bias.wrapping_sub(scale.wrapping_mul(count as i64));
                pieces.push(Piece { first: piece.first + (count / 2) as i64, bias, ..piece });
            }
            if let Query::Is(kinds) = query {
                pieces.extend(
                    kinds.iter().filter_map(|&kind| self.code_of(kind, segment)).map(|code| Piece::single(code, 1)),
                );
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

    /// The code for a named register, among the numbered ones of `segment`.
    fn code_of(&self, kind: Kind, segment: &Segment) -> Option<i64> {
        let (Kind::Register(wanted), &Meaning::Registers { file, index, count, .. }) = (kind, &segment.meaning) else {
            return None;
        };
        let span = self.registers[wanted.index()].span.filter(|span| (span.file, span.count) == (file, count))?;
        let code = segment.first + u64::from(span.index.checked_sub(index)?);
        segment.holds(code).then_some(code as i64)
    }

    /// How the answer grows with the code, and what it is for the segment's first.
    fn linear_answer(&self, query: &Query, meaning: &Meaning) -> Option<(i64, i64)> {
        let registers = self.registers_of(meaning);
        match query {
            Query::Is(kinds) => Some((0, self.is_of(meaning, kinds).into())),
            Query::IsAbsent => Some((0, (*meaning == Meaning::Absent).into())),
            Query::Index => registers.filter(|found| found.file != 0).map(|found| (1, found.index)),
            Query::Count => registers.map(|found| (0, found.count)),
            Query::Start => registers.map(|found| (1, found.file << 24 | found.index)),
            Query::IntValue => match meaning {
                Meaning::Int(int) => Some((int.scale.into(), int.bias)),
                _ => None,
            },
            Query::Members => match *meaning {
                Meaning::List { may_be_empty, .. } => Some((1, (!may_be_empty).into())),
                _ => None,
            },
            Query::Identity(kinds) if !kinds.is_empty() && !self.is_of(meaning, kinds) => None,
            Query::Identity(kinds) if !kinds.is_empty() && matches!(meaning, Meaning::Literal(_)) => {
                Some((0, LITERAL_IDENTITY))
            }
            Query::Identity(_) => registers.map(|found| (1, found.file << 24 | found.count << 16 | found.index)),
            Query::IsValid | Query::Inlinable { .. } => None,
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
            Meaning::Register(register) => Some(match self.registers[register.index()].span {
                Some(span) => in_file(span.file.index(), span.index, span.count),
                None => Registers { file: 0, index: register.index() as i64, count: 1 },
            }),
            _ => None,
        }
    }

    fn is_of(&self, meaning: &Meaning, kinds: &[Kind]) -> bool {
        let file = self.registers_of(meaning).map(|found| found.file);
        kinds.iter().any(|&kind| match (kind, meaning) {
            (Kind::File(wanted), _) => file == Some(wanted.index() as i64 + 1),
            (Kind::Register(wanted), _) => *meaning == Meaning::Register(wanted),
            (Kind::AnyRegister, _) => file.is_some(),
            (Kind::Int, Meaning::Int(_))
            | (Kind::Float, Meaning::Float { .. })
            | (Kind::Literal, Meaning::Literal(_))
            | (Kind::Name, Meaning::Name(_) | Meaning::Operation(..))
            | (Kind::Absent, Meaning::Absent) => true,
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
fn inlinable_values(kind: &Type, segments: &[&Segment], literal: Literal) -> Vec<u64> {
    /// Inline integers are few; a longer range is not listed further.
    const MOST_VALUES: u64 = 1 << 12;
    let mask = kind.patterns.map_or(u64::MAX, |patterns| u64::MAX >> (64 - patterns.width));
    let mut patterns = Vec::new();
    for segment in segments {
        match segment.meaning {
            Meaning::Float { pattern, .. } => patterns.push(pattern),
            Meaning::Int(int) => {
                let count = (segment.last - segment.first).saturating_add(1);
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
    shifted
        .chain(patterns.iter().copied())
        .filter(|value| value.leading_zeros() + u32::from(literal.width) >= 64)
        .collect()
}

/// Whether the low `width` bits at `place` are one of `values`.
fn is_among(bank: &mut Bank, place: &Place, width: u8, values: &[u64]) -> Id<Expr> {
    let mut matches = |low, width, values: &mut dyn Iterator<Item = u64>| {
        let place = bank.places.intern(place.slice(low, width));
        let (code, pieces) = (bank.code(place), values.map(|value| Piece::single(value as i64, 1)).collect::<Vec<_>>());
        bank.map(code, &pieces, 0)
    };
    if width < 64 {
        return matches(0, width, &mut values.iter().copied());
    }
    // A code has at most 63 bits, so the top one picks the values that the others are compared with.
    let [top, clear, set] = [
        matches(63, 1, &mut [1].into_iter()),
        matches(0, 63, &mut values.iter().copied().filter(|value| value >> 63 == 0)),
        matches(0, 63, &mut values.iter().filter_map(|value| value.checked_sub(1 << 63))),
    ];
    bank.choose(top, set, clear)
}
