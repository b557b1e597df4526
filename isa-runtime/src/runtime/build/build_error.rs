//! Why a builder's code cannot be assembled.

use core::{fmt, panic::Location};

use super::EncodeError;

/// Why a builder's code cannot be assembled, and which of your calls is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildError {
    pub(crate) location: &'static Location<'static>,
    pub(crate) method: &'static str,
    pub(crate) kind: BuildErrorKind,
}

impl BuildError {
    /// Where in your program the call is.
    pub fn location(&self) -> &'static Location<'static> {
        self.location
    }

    /// What is wrong with it.
    pub fn kind(&self) -> BuildErrorKind {
        self.kind
    }
}

/// What is wrong with a call of the builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildErrorKind {
    /// There is no such instruction on the target, or none with these operands.
    Encode(EncodeError),
    /// It names a label that is set nowhere in this builder.
    LabelNotSet,
    /// It sets a label that is set already, or that is not this builder's.
    LabelSetTwice,
    /// Its size changes the distance to its label, and that its size, without end.
    Unsettled,
}

impl From<EncodeError> for BuildErrorKind {
    fn from(error: EncodeError) -> Self {
        Self::Encode(error)
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: ", self.location, self.method)?;
        match self.kind {
            BuildErrorKind::Encode(error) => error.fmt(f),
            BuildErrorKind::LabelNotSet => f.write_str("the label is never set"),
            BuildErrorKind::LabelSetTwice => f.write_str("the label is set already, or is another builder's"),
            BuildErrorKind::Unsettled => f.write_str("no size of the instruction suits the distance that it then has"),
        }
    }
}

impl core::error::Error for BuildError {}
