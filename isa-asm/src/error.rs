//! Why source text does not assemble, and where.

use std::fmt;

use crate::{MAX_CODE_SIZE, MAX_DEPTH, MAX_EXPANDED_BYTES, MAX_EXPANDED_STATEMENTS, MAX_PASSES, MAX_RELAXATIONS};

/// What is wrong with a statement. `E` is the instruction set's own error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind<E> {
    /// An instruction or an expression is wrong.
    #[error("{0}")]
    Parse(E),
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
    /// A section has a flag or a type that is not supported.
    #[error("unsupported section attribute `{0}`")]
    UnsupportedSection(String),
    /// The source asks for a relocation, as in `name@got`.
    #[error("`{0}` needs a relocation, and raw code has none")]
    Relocation(String),
    /// An expression does more with an address than a linker can.
    #[error("a linker cannot compute this: it can add one symbol, and subtract an address in this section")]
    NotRelocatable,
    /// A directive names another processor.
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
    /// Instructions still grow after [`MAX_RELAXATIONS`], or one has no size that suits it.
    #[error("the size of this instruction does not settle within {MAX_RELAXATIONS} passes")]
    Unrelaxed,
    /// A condition, a count or the like names a symbol that gets its value later, or never.
    #[error("`{0}` has no value yet, and this statement cannot wait for one")]
    TooEarly(String),
    /// A condition, a count or the like depends on addresses that later statements changed.
    #[error("this was {was} when it was read, and is {is} once all sizes are known")]
    Moved {
        /// The value that was used.
        was: i64,
        /// The value in the end.
        is: i64,
    },
    /// A block lacks this directive at its end.
    #[error("this has no `{0}`")]
    Unclosed(String),
    /// The directive belongs to a block that is not open.
    #[error("`{directive}` has no {opener} before it")]
    Unopened {
        /// The directive.
        directive: String,
        /// What should come before it.
        opener: &'static str,
    },
    /// `.purgem` names no macro.
    #[error("there is no macro `{0}`")]
    UnknownMacro(String),
    /// A call names a parameter that the macro lacks.
    #[error("the macro has no parameter `{0}`")]
    UnknownParameter(String),
    /// A call gives no value for a `:req` parameter.
    #[error("the macro needs a value for `{0}`")]
    MissingArgument(String),
    /// A call has more arguments than the macro has parameters.
    #[error("too many arguments: the macro takes {0}")]
    TooManyArguments(usize),
    /// Macros, repetitions and includes nest past [`MAX_DEPTH`].
    #[error("macros, repetitions and includes nest more than {MAX_DEPTH} deep")]
    TooDeep,
    /// They give more than [`MAX_EXPANDED_STATEMENTS`] or [`MAX_EXPANDED_BYTES`].
    #[error(
        "macros and repetitions give more than {MAX_EXPANDED_STATEMENTS} statements or {} MiB of text",
        MAX_EXPANDED_BYTES >> 20
    )]
    TooMuchText,
    /// `.include` or `.incbin` failed.
    #[error("cannot read {name:?}: {cause}")]
    Unreadable {
        /// The file, as the source names it.
        name: String,
        /// Why not.
        cause: String,
    },
    /// A section without contents, such as `.bss`, is given some.
    #[error("section {0} can hold only zeros")]
    NotZero(String),
    /// A section is named again with other flags or another type.
    #[error("section {0} had other attributes before")]
    SectionChanged(String),
    /// `.org` placed a section over another.
    #[error("section {0} overlaps section {1}")]
    Overlap(String, String),
    /// The words of `.error` or `.warning`, of the instruction set's warning, or of one of its own directives.
    #[error("{0}")]
    Message(String),
}

/// An error whose place is still a slice of the source.
#[derive(Clone, Debug)]
pub struct Fault<'a, E> {
    /// The text from the place on: a slice of what the assembler handed out.
    pub at: &'a str,
    /// What is wrong.
    pub kind: ErrorKind<E>,
}

/// A line, split at a place. In a macro, it has the arguments put in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The text before the place.
    pub before: String,
    /// The text from the place on, cut short if it is very long.
    pub after: String,
}

impl Excerpt {
    pub(crate) fn column(&self) -> usize {
        self.before.chars().count() + 1
    }
}

/// How one text brings in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// It calls this macro.
    Macro(String),
    /// With `.rept`, `.irp` or `.irpc`.
    Repetition,
    /// With `.include`.
    Include,
}

impl fmt::Display for CallKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Macro(name) => write!(f, "in macro `{name}`, called"),
            Self::Repetition => f.write_str("in a block that is repeated"),
            Self::Include => f.write_str("in a file that is included"),
        }
    }
}

/// A statement that led to an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// What it does.
    pub kind: CallKind,
    /// How many calls lie between it and the error.
    pub depth: usize,
    /// The file, if it has a name.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// The text of the line.
    pub excerpt: Excerpt,
}

/// An error or a warning, with its place. It prints as one line, and one more for each call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error<E> {
    /// The file, if it has a name.
    pub file: Option<String>,
    /// The offset in the file, in bytes from 0. In a macro or a repetition, it is that of the body.
    pub offset: usize,
    /// The line, from 1.
    pub line: usize,
    /// The column in the excerpt, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub kind: ErrorKind<E>,
    /// The text of the line.
    pub excerpt: Excerpt,
    /// The calls that led here, the innermost first. A long chain lacks its middle.
    pub calls: Vec<Call>,
}

impl<E> Error<E> {
    /// Each call, after the number of those that are left out before it.
    pub(crate) fn chain(&self) -> impl Iterator<Item = (usize, &Call)> {
        let expected = std::iter::once(0).chain(self.calls.iter().map(|call| call.depth + 1));
        expected.zip(&self.calls).map(|(expected, call)| (call.depth.saturating_sub(expected), call))
    }
}

impl<E: fmt::Display> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = |file: &Option<String>| file.as_ref().map_or_else(String::new, |name| format!("{name}:"));
        write!(f, "{}{}:{}: {}", prefix(&self.file), self.line, self.column, self.kind)?;
        for (left_out, call) in self.chain() {
            if left_out != 0 {
                write!(f, "\n  through {left_out} more calls")?;
            }
            write!(f, "\n  {} at {}{}:{}", call.kind, prefix(&call.file), call.line, call.column)?;
        }
        Ok(())
    }
}

impl<E: fmt::Debug + fmt::Display> std::error::Error for Error<E> {}

/// One or more errors, in the order of the source. Each prints on a line of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors<E>(pub Vec<Error<E>>);

impl<E: fmt::Display> fmt::Display for Errors<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separators = std::iter::once("").chain(std::iter::repeat("\n"));
        separators.zip(&self.0).try_for_each(|(separator, error)| write!(f, "{separator}{error}"))
    }
}

impl<E: fmt::Debug + fmt::Display> std::error::Error for Errors<E> {}
