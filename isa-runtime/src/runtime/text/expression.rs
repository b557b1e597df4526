//! Constant expressions in assembly text.

use super::{BinaryOp, Cursor, Fixity, Isa, ParseError, ParseErrorKind, Target, Term, TextOperator, is_among, is_word};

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

impl Target {
    /// Evaluates the constant expression that `text` starts with, and says how many bytes it takes.
    ///
    /// # Errors
    /// If there is none, it names an undefined symbol, or it divides by zero.
    pub fn evaluate(&self, text: &str, symbols: Symbols<'_>) -> Result<(Symbol, usize), ParseError> {
        self.isa.evaluate(text, symbols)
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

/// Applies the operator at `column`.
fn combine(operator: BinaryOp, a: Symbol, b: Symbol, column: usize) -> Result<Symbol, ParseError> {
    if matches!(operator, BinaryOp::Div | BinaryOp::Rem) && b.value() == 0 {
        return Err(ParseError::new(column, ParseErrorKind::DivisionByZero));
    }
    let value = operator.apply(a.value(), b.value());
    Ok(match (operator, a, b) {
        (_, Symbol::Constant(_), Symbol::Constant(_)) => Symbol::Constant(value),
        (_, Symbol::Label(_), Symbol::Label(_)) => Symbol::Distance(value),
        (BinaryOp::Add | BinaryOp::Sub, Symbol::Label(_), _) | (BinaryOp::Add, _, Symbol::Label(_)) => {
            Symbol::Label(value as u64)
        }
        _ => Symbol::Distance(value),
    })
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
        let is_alone = number.is_some()
            && self.byte(0) != b'.'
            && !starts_operator(self.peek())
            && self.trailing_operator().is_none();
        self.at = if is_alone { end } else { start };
        if is_alone { number } else { None }
    }

    /// Reads an expression as an operand. After a quote it takes no operator, since the next quote closes the operand.
    #[inline]
    pub(crate) fn operand_expression(&mut self) -> Result<Symbol, ParseError> {
        if is_among(self.previous(), self.isa.dialect().operand_quotes) { self.unary(0) } else { self.binary(0, 0) }
    }

    /// The last byte before the position that is no space, or 0.
    #[inline(always)]
    fn previous(&self) -> u8 {
        self.text.as_bytes()[..self.at].trim_ascii_end().last().copied().unwrap_or(0)
    }

    /// Whether an operand starts here, and its expression up to `end` stands in one pair of parentheses.
    #[inline]
    pub(crate) fn is_group(mut self, end: usize) -> bool {
        self.byte(0) == b'('
            && (self.previous() == b',' || is_word(self.previous()))
            && self.unary(0).is_ok()
            && self.at == end
    }

    /// The dialect's operator that comes next, among those whose fixity passes `test`.
    #[inline(always)]
    fn declared(&self, test: impl Fn(Fixity) -> bool) -> Option<&'static TextOperator> {
        self.isa.dialect().operators.iter().filter(|operator| test(operator.fixity)).find(|operator| {
            let spelling = operator.spelling.as_bytes();
            let mut after = Self { at: self.at + spelling.len(), ..*self };
            self.rest().get(..spelling.len()).is_some_and(|next| self.isa.same_text(next, spelling))
                && !after.continues_word(is_word)
                && (!matches!(operator.fixity, Fixity::Function | Fixity::Fold) || after.take(b'('))
        })
    }

    #[inline(always)]
    fn trailing_operator(&self) -> Option<&'static TextOperator> {
        self.declared(|fixity| matches!(fixity, Fixity::Infix | Fixity::Postfix))
    }

    fn binary(&mut self, above: u8, depth: u8) -> Result<Symbol, ParseError> {
        let mut left = self.unary(depth)?;
        loop {
            let mut after = *self;
            let (sign, column) = (after.peek(), after.at);
            let usual = |(spelling, ..): &&(&str, _, _, _)| after.rest().starts_with(spelling.as_bytes());
            let usual = if starts_operator(sign) { OPERATORS.iter().find(usual) } else { None };
            let declared =
                after.trailing_operator().filter(|own| usual.is_none_or(|it| own.spelling.len() >= it.0.len()));
            let (spelling, level) = match (declared, usual) {
                (Some(own), _) => (own.spelling, own.level),
                (None, Some(&(spelling, .., level))) => (spelling, level),
                (None, None) => return Ok(left),
            };
            after.at += spelling.len();
            if level <= above || depth == 0 && is_among(sign, self.isa.dialect().ending_signs) && !after.has_number() {
                return Ok(left);
            }
            let right = if declared.is_some_and(|own| own.fixity == Fixity::Postfix) {
                left
            } else {
                after.binary(level, depth)?
            };
            left = match (declared, usual) {
                (Some(own), _) => self.compute(&own.value, [left, right], column)?,
                (None, Some(&(_, operator, swaps, _))) => {
                    let value = if swaps {
                        combine(operator, right, left, column)?
                    } else {
                        combine(operator, left, right, column)?
                    };
                    if level == COMPARISON_LEVEL { value.map(i64::wrapping_neg) } else { value }
                }
                (None, None) => left,
            };
            *self = after;
        }
    }

    /// Whether what comes next can only be meant as an expression.
    fn has_number(mut self) -> bool {
        self.peek();
        let column = self.at;
        { self }.registers().is_none()
            && self.unary(1) != Err(ParseError::new(column, ParseErrorKind::ExpectedExpression))
    }

    /// The value of the operator at `column` for its `arguments`.
    fn compute(&self, term: &Term, arguments: [Symbol; 2], column: usize) -> Result<Symbol, ParseError> {
        match *term {
            Term::X => Ok(arguments[0]),
            Term::Y => Ok(arguments[1]),
            Term::Here => self.here(column),
            Term::Number(number) => Ok(Symbol::Constant(number)),
            Term::Apply(operator, a, b) => {
                combine(operator, self.compute(a, arguments, column)?, self.compute(b, arguments, column)?, column)
            }
        }
    }

    fn here(&self, column: usize) -> Result<Symbol, ParseError> {
        (self.symbols)(self.isa.dialect().current_address)
            .ok_or(ParseError::new(column, ParseErrorKind::UndefinedSymbol))
    }

    /// Reads `operator`, which comes next, and its arguments.
    fn leading(&mut self, operator: &TextOperator, depth: u8) -> Result<Symbol, ParseError> {
        let (column, is_prefix) = (self.at, operator.fixity == Fixity::Prefix);
        self.at += operator.spelling.len() + usize::from(!is_prefix);
        let mut value = self.binary(if is_prefix { operator.level } else { 0 }, depth)?;
        if operator.fixity != Fixity::Fold {
            value = self.compute(&operator.value, [value; 2], column)?;
        }
        while operator.fixity == Fixity::Fold && self.eat(b',') {
            let next = self.binary(0, depth)?;
            value = self.compute(&operator.value, [value, next], column)?;
        }
        if is_prefix { Ok(value) } else { self.expect(")").map(|()| value) }
    }

    fn unary(&mut self, depth: u8) -> Result<Symbol, ParseError> {
        let (first, start, dialect) = (self.peek(), self.at, self.isa.dialect());
        let malformed = || ParseError::new(start, ParseErrorKind::BadNumber);
        if first.is_ascii_digit() {
            // A word that is no number may be a local label, such as `1b`.
            let number = self.integer().map(Symbol::Constant);
            return number.or_else(|| (self.symbols)(&self.text[start..self.at])).ok_or_else(malformed);
        } else if let Some(number) = self.prefixed_integer() {
            return number.map(Symbol::Constant).ok_or_else(malformed);
        } else if depth >= MAX_DEPTH {
            return Err(self.error(ParseErrorKind::TooDeep));
        } else if let Some(operator) = self.declared(|fixity| !matches!(fixity, Fixity::Infix | Fixity::Postfix)) {
            return self.leading(operator, depth + 1);
        } else if is_word(first) || first == b'.' || is_among(first, dialect.name_signs) {
            return self.symbol();
        } else if self.take_in_any_case(dialect.current_address.as_bytes()) {
            return self.here(start);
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

    fn symbol(&mut self) -> Result<Symbol, ParseError> {
        let (start, signs) = (self.at, self.isa.dialect().name_signs);
        // What follows an `@` is for the linker, unless the dialect computes it.
        while !self.take_while(|byte| is_word(byte) || byte == b'.' || is_among(byte, signs)).is_empty()
            && self.trailing_operator().is_none()
            && self.take(b'@')
        {}
        let (name, undefined) = (&self.text[start..self.at], ParseError::new(start, ParseErrorKind::UndefinedSymbol));
        let predefined = || self.isa.assembly().symbols.iter().find(|(known, _)| *known == name);
        (self.symbols)(name).or_else(|| predefined().map(|&(_, value)| Symbol::Constant(value))).ok_or(undefined)
    }
}
