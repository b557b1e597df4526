//! Why a line of assembly text is no instruction, or not quite the one that it asks for.

use core::fmt;

use super::{EncodeError, Misspelling, Processor};

/// Why a line of assembly text is no instruction, and where. It prints as the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) column: usize,
    pub(crate) kind: ParseErrorKind,
    pub(crate) misspelling: Option<Misspelling>,
}

impl ParseError {
    #[inline(always)]
    pub(crate) fn new(column: usize, kind: ParseErrorKind) -> Self {
        Self { column, kind, misspelling: None }
    }

    /// For an unknown mnemonic, a known one that is spelled much like it.
    pub fn suggestion(&self) -> Option<&'static str> {
        self.misspelling.as_ref()?.nearest()
    }

    /// The offset in the text of what is wrong, in bytes from 0.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }
}

/// What is wrong with a line of assembly text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// No instruction has this mnemonic.
    UnknownMnemonic,
    /// Only other targets have an instruction with this mnemonic.
    NotOnTarget {
        /// The target's processor.
        processor: Option<Processor>,
        /// The operation's mnemonic on the target, and the suffix of its form, if it has another one there.
        there: Option<(&'static str, &'static str)>,
    },
    /// This text should come next.
    Expected(&'static str),
    /// A value for this operand should come next.
    ExpectedOperand(&'static str),
    /// A number or a symbol should come next.
    ExpectedExpression,
    /// The instruction has ended, but the text goes on.
    UnexpectedText,
    /// The registers in brackets are not consecutive, or are too many.
    BadRegisterRange,
    /// The number is malformed, or does not fit 64 bits.
    BadNumber,
    /// The symbol has no value.
    UndefinedSymbol,
    /// An expression divides by zero.
    DivisionByZero,
    /// An expression is nested more than 64 deep.
    TooDeep,
    /// It is a pseudo-instruction that stands for this many instructions, which only `expand` gives.
    Several(usize),
    /// The operands are well formed, but cannot be encoded.
    Encode(EncodeError),
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            ParseErrorKind::UnknownMnemonic => {
                f.write_str("unknown instruction")?;
                return self.suggestion().map_or(Ok(()), |mnemonic| write!(f, "; did you mean `{mnemonic}`?"));
            }
            ParseErrorKind::NotOnTarget { processor, there } => {
                write!(f, "not on {}", processor.map_or("this target", Processor::name))?;
                return there.map_or(Ok(()), |(mnemonic, suffix)| write!(f, "; there it is {mnemonic}{suffix}"));
            }
            ParseErrorKind::Expected(text) => return write!(f, "expected `{}`", text.trim()),
            ParseErrorKind::ExpectedOperand(name) => return write!(f, "expected a value for {name}"),
            ParseErrorKind::ExpectedExpression => "expected a number or a symbol",
            ParseErrorKind::UnexpectedText => "this is not an operand or a modifier that the instruction takes here",
            ParseErrorKind::BadRegisterRange => "registers in brackets must be consecutive and ascending",
            ParseErrorKind::BadNumber => "this number is malformed, or does not fit 64 bits",
            ParseErrorKind::UndefinedSymbol => "this is neither a register nor a defined symbol",
            ParseErrorKind::DivisionByZero => "division by zero",
            ParseErrorKind::TooDeep => "the expression is nested more than 64 deep",
            ParseErrorKind::Several(count) => return write!(f, "this stands for {count} instructions, not for one"),
            ParseErrorKind::Encode(error) => return error.fmt(f),
        })
    }
}

impl core::error::Error for ParseError {}

/// How an instruction differs from its text, and where. It prints as the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseWarning {
    pub(crate) column: usize,
    pub(crate) kind: ParseWarningKind,
}

impl ParseWarning {
    /// The offset in the text of what was changed, in bytes from 0.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What was changed.
    pub fn kind(&self) -> ParseWarningKind {
        self.kind
    }
}

/// How an instruction differs from its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseWarningKind {
    /// The literal of this operand holds only the high bits of its floating-point number, and the others are not zero.
    Truncated(&'static str),
}

impl fmt::Display for ParseWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ParseWarningKind::Truncated(name) = self.kind;
        write!(f, "a literal cannot hold {name} exactly: the low bits of the number are set to zero")
    }
}
