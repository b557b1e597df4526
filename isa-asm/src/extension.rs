//! What a file format adds to the language: directives of its own, and the last word on the object.

use crate::{Directive, Fault, Object};

/// Directives that belong to one instruction set or file format. See [`Assembler::extension`](crate::Assembler::extension).
pub trait Extension<E> {
    /// Takes a directive that the assembler does not know. It is called once for each, in the order of the source.
    ///
    /// # Errors
    /// It must read all arguments, or return [`Directive::unsupported`].
    fn directive<'a>(&mut self, directive: &mut Directive<'_, 'a, '_, E>) -> Result<(), Fault<'a, E>>;

    /// Checks and completes the object, if the source had no error. Unless that is
    /// [relocatable](crate::Options::relocatable), each of its references that this leaves in it is an error.
    fn finish(&mut self, _object: &mut Object, _finish: &mut Finish) {}
}

/// A place in the source, kept for [`Finish`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub(crate) usize);

/// Where a [`Mark`] lies in the end, and its value.
pub(crate) struct Settled {
    pub(crate) section: usize,
    pub(crate) offset: u64,
    pub(crate) number: i64,
}

/// What an error or a warning is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// A place in the source.
    Mark(Mark),
    /// The definition of the symbol with this name.
    Symbol(String),
}

impl From<Mark> for Culprit {
    fn from(mark: Mark) -> Self {
        Self::Mark(mark)
    }
}

/// What is known once a source is laid out, and a way to complain about it.
#[derive(Default)]
pub struct Finish {
    pub(crate) marks: Vec<Settled>,
    pub(crate) errors: Vec<(Culprit, String)>,
    pub(crate) warnings: Vec<(Culprit, String)>,
}

impl Finish {
    /// The value of an expression that [`Directive::defer`] read. Any other mark has 0.
    pub fn number(&self, mark: Mark) -> i64 {
        self.marks[mark.0].number
    }

    /// The index of the section in which `mark` was made, and the offset there.
    pub fn position(&self, mark: Mark) -> (usize, u64) {
        (self.marks[mark.0].section, self.marks[mark.0].offset)
    }

    /// Refuses the source.
    pub fn error(&mut self, culprit: impl Into<Culprit>, message: impl ToString) {
        self.errors.push((culprit.into(), message.to_string()));
    }

    /// Gives a warning.
    pub fn warn(&mut self, culprit: impl Into<Culprit>, message: impl ToString) {
        self.warnings.push((culprit.into(), message.to_string()));
    }
}
