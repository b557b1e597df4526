//! Constant expressions in assembly text.

use super::{BinaryOp, Cursor, Isa, ParseError, ParseErrorKind, is_word};

const MAX_DEPTH: u8 = 64;

/// The value of a symbol or an expression.
///
/// A value that involves a label never takes an inline code where a literal is possible, so an instruction keeps its
/// size while an assembler's passes move labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A number that does not depend on any label.
    Constant(i64),
    /// An address: a label, plus or minus a number. As a branch's operand, it is the target. A literal that the
    /// description makes relative holds its distance from that literal.
    Label(u64),
    /// Any other number that depends on labels, such as the distance between two.
    Distance(i64),
}

impl Symbol {
    /// The number.
    pub const fn value(self) -> i64 {
        match self {
            Self::Constant(value) | Self::Distance(value) => value,
            Self::Label(address) => address as i64,
        }
    }

    fn map(self, change: impl Fn(i64) -> i64) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(change(value)),
            _ => Self::Distance(change(self.value())),
        }
    }
}

/// Gives the values of symbols.
pub type Symbols<'a> = &'a dyn Fn(&str) -> Option<Symbol>;

impl Isa {
    /// Evaluates the constant expression that `text` starts with, and says how many bytes it takes.
    ///
    /// # Errors
    /// If there is none, it names an undefined symbol, or it divides by zero.
    pub fn evaluate(self, text: &str, symbols: Symbols<'_>) -> Result<(Symbol, usize), ParseError> {
        let mut cursor = Cursor { isa: self, text, at: 0, symbols };
        Ok((cursor.expression()?, cursor.at))
    }
}

/// Longer spellings come first. A comparison may swap its arguments, and a higher level binds tighter.
const OPERATORS: &[(&str, BinaryOp, bool, u8)] = &[
    ("||", BinaryOp::Or, false, 1),
    ("&&", BinaryOp::And, false, 2),
    ("==", BinaryOp::Eq, false, 3),
    ("!=", BinaryOp::Ne, false, 3),
    ("<>", BinaryOp::Ne, false, 3),
    ("<=", BinaryOp::Le, false, 3),
    (">=", BinaryOp::Le, true, 3),
    ("<<", BinaryOp::Shl, false, 6),
    (">>", BinaryOp::Shr, false, 6),
    ("<", BinaryOp::Lt, false, 3),
    (">", BinaryOp::Lt, true, 3),
    ("+", BinaryOp::Add, false, 4),
    ("-", BinaryOp::Sub, false, 4),
    ("|", BinaryOp::BitOr, false, 5),
    ("^", BinaryOp::BitXor, false, 5),
    ("&", BinaryOp::BitAnd, false, 5),
    ("*", BinaryOp::Mul, false, 6),
    ("/", BinaryOp::Div, false, 6),
    ("%", BinaryOp::Rem, false, 6),
];
const COMPARISON_LEVEL: u8 = 3;

#[inline(always)]
fn starts_operator(byte: u8) -> bool {
    matches!(byte, b'!' | b'%' | b'&' | b'*' | b'+' | b'-' | b'/' | b'<'..=b'>' | b'^' | b'|')
}

fn combine(operator: BinaryOp, a: Symbol, b: Symbol) -> Symbol {
    let value = operator.apply(a.value(), b.value());
    match (operator, a, b) {
        (_, Symbol::Constant(_), Symbol::Constant(_)) => Symbol::Constant(value),
        (_, Symbol::Label(_), Symbol::Label(_)) => Symbol::Distance(value),
        (BinaryOp::Add | BinaryOp::Sub, Symbol::Label(_), _) | (BinaryOp::Add, _, Symbol::Label(_)) => {
            Symbol::Label(value as u64)
        }
        _ => Symbol::Distance(value),
    }
}

impl Cursor<'_> {
    /// Reads an integer expression.
    #[inline]
    pub(crate) fn expression(&mut self) -> Result<Symbol, ParseError> {
        self.lone_integer().map_or_else(|| self.binary(0, 0), |number| Ok(Symbol::Constant(number)))
    }

    /// Reads an integer that is a whole expression, as most are, if one comes next.
    #[inline(always)]
    pub(crate) fn lone_integer(&mut self) -> Option<i64> {
        if !self.byte(0).is_ascii_digit() {
            return None;
        }
        let (start, number, end) = (self.at, self.integer(), self.at);
        let is_alone = number.is_some() && self.byte(0) != b'.' && !starts_operator(self.peek());
        self.at = if is_alone { end } else { start };
        if is_alone { number } else { None }
    }

    /// Reads an expression as an operand. After a bar it takes no operator, since the next bar closes the operand.
    #[inline]
    pub(crate) fn operand_expression(&mut self) -> Result<Symbol, ParseError> {
        let before = self.text.as_bytes()[..self.at].trim_ascii_end();
        if before.ends_with(b"|") { self.unary(0) } else { self.binary(0, 0) }
    }

    fn binary(&mut self, above: u8, depth: u8) -> Result<Symbol, ParseError> {
        let mut left = self.unary(depth)?;
        loop {
            let mut after = *self;
            if !starts_operator(after.peek()) {
                return Ok(left);
            }
            let found = OPERATORS.iter().find(|(spelling, ..)| after.rest().starts_with(spelling.as_bytes()));
            let Some(&(spelling, operator, swaps, level)) = found.filter(|(.., level)| *level > above) else {
                return Ok(left);
            };
            let by_zero = after.error(ParseErrorKind::DivisionByZero);
            after.at += spelling.len();
            let right = after.binary(level, depth)?;
            if matches!(operator, BinaryOp::Div | BinaryOp::Rem) && right.value() == 0 {
                return Err(by_zero);
            }
            left = if swaps { combine(operator, right, left) } else { combine(operator, left, right) };
            if level == COMPARISON_LEVEL {
                left = left.map(i64::wrapping_neg);
            }
            *self = after;
        }
    }

    fn unary(&mut self, depth: u8) -> Result<Symbol, ParseError> {
        let first = self.peek();
        if first.is_ascii_digit() {
            let (start, malformed) = (self.at, self.error(ParseErrorKind::BadNumber));
            // A word that is no number may be a local label, such as `1b`.
            let number = self.integer().map(Symbol::Constant);
            return number.or_else(|| (self.symbols)(&self.text[start..self.at])).ok_or(malformed);
        } else if depth >= MAX_DEPTH {
            return Err(self.error(ParseErrorKind::TooDeep));
        } else if is_word(first) || matches!(first, b'.' | b'$') {
            return self.symbol(depth);
        }
        let missing = self.error(ParseErrorKind::ExpectedExpression);
        self.at += 1;
        match (first, self.rest()) {
            (b'+', _) => self.unary(depth + 1),
            (b'-', _) => Ok(self.unary(depth + 1)?.map(i64::wrapping_neg)),
            (b'~', _) => Ok(self.unary(depth + 1)?.map(|value| !value)),
            (b'!', _) => Ok(self.unary(depth + 1)?.map(|value| i64::from(value == 0))),
            (b'(', _) => self.binary(0, depth + 1).and_then(|value| self.expect(")").map(|()| value)),
            (b'\'', &[b'\\', escaped, b'\'', ..]) => {
                self.at += 3;
                let control = b"btnfr".iter().position(|&letter| letter == escaped);
                Ok(Symbol::Constant(control.map_or(escaped, |index| b"\x08\t\n\x0c\r"[index]).into()))
            }
            (b'\'', &[plain, b'\'', ..]) => {
                self.at += 2;
                Ok(Symbol::Constant(plain.into()))
            }
            _ => Err(missing),
        }
    }

    fn symbol(&mut self, depth: u8) -> Result<Symbol, ParseError> {
        let (start, undefined) = (self.at, self.error(ParseErrorKind::UndefinedSymbol));
        self.take_while(|byte| is_word(byte) || matches!(byte, b'.' | b'$' | b'@'));
        let name = &self.text[start..self.at];
        if matches!(name, "max" | "or") && self.byte(0) == b'(' {
            let operator = if name == "max" { BinaryOp::Max } else { BinaryOp::BitOr };
            self.at += 1;
            let mut value = self.binary(0, depth + 1)?;
            while self.eat(b',') {
                value = combine(operator, value, self.binary(0, depth + 1)?);
            }
            return self.expect(")").map(|()| value);
        }
        let predefined = || self.isa.assembly().symbols.iter().find(|(known, _)| *known == name);
        (self.symbols)(name).or_else(|| predefined().map(|&(_, value)| Symbol::Constant(value))).ok_or(undefined)
    }
}
