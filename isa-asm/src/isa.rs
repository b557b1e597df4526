//! The trait through which an instruction set comes in.

use std::cell::RefCell;

use crate::Dialect;

/// The value of a symbol or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number that depends on no label.
    Constant(i64),
    /// An address: a label, plus or minus a number.
    Label(u64),
    /// Any other number that depends on labels, such as the distance between two.
    Distance(i64),
}

impl Value {
    /// The number.
    pub const fn number(self) -> i64 {
        match self {
            Self::Constant(value) | Self::Distance(value) => value,
            Self::Label(address) => address as i64,
        }
    }
}

/// Gives the values of names: symbols, numeric labels such as `1b`, and the sign for the current address.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// Why an instruction set refuses some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection<E> {
    /// The offset in the text of what is wrong, in bytes.
    pub column: usize,
    /// Whether that is a name without a value. The assembler then gives the cause itself.
    pub is_undefined: bool,
    /// The cause.
    pub error: E,
}

/// An instruction set, as the assembler needs it. [`instruction_set!`](crate::instruction_set) implements this for a
/// generated crate.
///
/// Every method must give the same answer to the same question: a statement is assembled once for each pass.
pub trait InstructionSet: Sync {
    /// Why text is no instruction, or no expression.
    type Error;

    /// The conventions of source files.
    fn dialect(&self) -> &Dialect;

    /// Evaluates the expression that `text` starts with, and says how many bytes of `text` it takes.
    ///
    /// # Errors
    /// If there is none, or it has no value.
    fn evaluate(&self, text: &str, symbols: Lookup<'_>) -> Result<(Value, usize), Rejection<Self::Error>>;

    /// Appends the shortest code for `statement` that reaches its operands. It may be several instructions.
    ///
    /// The statement has no label and no comment. `NAME = ...` is an instruction, and no assignment, if this takes it
    /// or finds the fault after the `=`.
    ///
    /// # Errors
    /// If it is no instruction, or an operand does not fit.
    fn assemble(&self, statement: &str, site: &Site<'_>, out: &mut Vec<u8>) -> Result<(), Rejection<Self::Error>>;

    /// A shortcut: appends the code for `statement` and returns true, if that depends on no address and on no symbol but
    /// `constants`, and deserves no warning. Such statements are assembled once, and in large files on every core.
    fn assemble_plain(&self, _statement: &str, _constants: Lookup<'_>, _out: &mut Vec<u8>) -> bool {
        false
    }

    /// Raises the values of the dialect's [counters](Dialect::counters) for the instructions in `code`.
    fn count(&self, _code: &[u8], _counters: &mut [i64]) {}
}

/// What a [`Site`] knows about names.
pub(crate) trait Names {
    fn value(&self, name: &str) -> Option<Value>;

    fn is_late(&self, _name: &str) -> bool {
        false
    }
}

impl<F: Fn(&str) -> Option<Value>> Names for F {
    fn value(&self, name: &str) -> Option<Value> {
        self(name)
    }
}

/// Where a statement lies, and what it can see from there.
pub struct Site<'a> {
    address: u64,
    pub(crate) least_size: usize,
    names: &'a dyn Names,
    pub(crate) warnings: RefCell<Vec<(usize, String)>>,
}

impl<'a> Site<'a> {
    pub(crate) fn new(address: u64, names: &'a dyn Names) -> Self {
        Self { address, least_size: 0, names, warnings: RefCell::default() }
    }

    /// A site at `address` that has no symbols.
    pub(crate) fn bare(address: u64) -> Self {
        Self::new(address, &|_: &str| None)
    }

    /// The address of the statement.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// The value of `name`. It is harmless to ask about a word that turns out to be syntax.
    pub fn symbol(&self, name: &str) -> Option<Value> {
        self.names.value(name)
    }

    /// Whether `name` gets its value only from a later statement. One-pass assemblers choose a long form for those.
    pub fn is_late(&self, name: &str) -> bool {
        self.names.is_late(name)
    }

    /// The size that the statement must keep for the passes to end; nearly always 0. Shorter code is padded with nops.
    pub fn least_size(&self) -> usize {
        self.least_size
    }

    /// Warns about the statement, at an offset in its text. Only the warnings of the last pass are kept.
    pub fn warn(&self, column: usize, message: impl ToString) {
        self.warnings.borrow_mut().push((column, message.to_string()));
    }
}
