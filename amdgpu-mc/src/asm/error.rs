//! Why source text does not assemble, and where.

use std::fmt;

use amdgpu_isa::{ParseError, ParseErrorKind};

use super::{MAX_CODE_SIZE, MAX_PASSES};
use crate::text;

/// The most errors that one run reports.
pub const MAX_ERRORS: usize = 20;

/// What is wrong with a statement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An instruction or an expression is wrong.
    #[error(transparent)]
    Parse(ParseError),
    /// The bytes are not text.
    #[error("the source is not UTF-8 text")]
    NotUtf8,
    /// `/*` has no `*/`.
    #[error("this comment never ends")]
    OpenComment,
    /// Something else should stand here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// The directive is not one that is supported.
    #[error("unsupported directive `{0}`")]
    UnsupportedDirective(String),
    /// The source switches to a section other than `.text`.
    #[error("unsupported directive `.section {0}`: raw code has only .text")]
    UnsupportedSection(String),
    /// The source asks for a relocation, as in `name@rel32@lo`.
    #[error("`{0}` needs a relocation, and raw code has none")]
    Relocation(String),
    /// `.amdgcn_target` names another processor.
    #[error("the source is for {0:?}, which is not the processor chosen")]
    OtherTarget(String),
    /// No label and no assignment has this name.
    #[error("`{0}` is neither a register nor a defined symbol")]
    Undefined(String),
    /// The symbol's definition has an error, or depends on itself.
    #[error("`{0}` has no value: its definition is circular or wrong")]
    NoValue(String),
    /// A label, or a constant made by `.equiv`, is defined again.
    #[error("`{0}` is already defined")]
    Redefined(String),
    /// The name is a number, `.` or a predefined symbol.
    #[error("`{0}` cannot name a symbol: it is a number or is predefined")]
    ReservedName(String),
    /// A number lies outside the range of its place.
    #[error("{what} must be from {min} to {max}, and is {value}")]
    OutOfRange {
        /// What the number is for.
        what: &'static str,
        /// The number.
        value: i64,
        /// The least that is allowed.
        min: i64,
        /// The most that is allowed.
        max: i64,
    },
    /// The padding is no multiple of the pattern's width.
    #[error("a pattern of {width} bytes cannot fill {size} bytes")]
    UnevenPadding {
        /// The pattern's width.
        width: usize,
        /// The size of the padding.
        size: u64,
    },
    /// The code grows past [`MAX_CODE_SIZE`].
    #[error("the code would be larger than {MAX_CODE_SIZE} bytes")]
    TooLarge,
    /// The symbol's value still changes after [`MAX_PASSES`].
    #[error(
        "`{0}` still changes after {MAX_PASSES} passes: it depends on itself, or on too long a chain of later symbols"
    )]
    Unsettled(String),
}

/// An error whose place is still a slice of the source.
#[derive(Clone, Debug)]
pub(super) struct Fault<'a> {
    pub(super) at: &'a str,
    pub(super) kind: ErrorKind,
}

impl<'a> Fault<'a> {
    /// The fault for an `error` in `text`. `is_known` tells whether the source defines a name.
    pub(super) fn parsing(text: &'a str, error: ParseError, is_known: impl Fn(&str) -> bool) -> Self {
        let at = text.get(error.column()..).unwrap_or(text);
        let word = || at.chars().take_while(|&c| c == '@' || u8::try_from(c).is_ok_and(text::is_name_byte)).collect();
        let kind = match (error.kind() == ParseErrorKind::UndefinedSymbol).then(word) {
            Some::<String>(word) if word.contains('@') => ErrorKind::Relocation(word),
            Some(word) if is_known(&word) => ErrorKind::NoValue(word),
            Some(word) => ErrorKind::Undefined(word),
            None => ErrorKind::Parse(error),
        };
        Self { at, kind }
    }
}

/// A fault in the source, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {kind}")]
pub struct Error {
    /// The offset in the source, in bytes from 0.
    pub offset: usize,
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub kind: ErrorKind,
}

impl Error {
    pub(super) fn new(source: &str, offset: usize, kind: ErrorKind) -> Self {
        let before = source[..offset].trim_start_matches(text::BYTE_ORDER_MARK);
        let (earlier, last) = before.split_at(before.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        Self { offset, line: text::lines(earlier.as_bytes()).count() + 1, column: last.chars().count() + 1, kind }
    }
}

/// One or more errors. They print one to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(pub Vec<Error>);

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separators = std::iter::once("").chain(std::iter::repeat("\n"));
        separators.zip(&self.0).try_for_each(|(separator, error)| write!(f, "{separator}{error}"))
    }
}

impl std::error::Error for Errors {}
