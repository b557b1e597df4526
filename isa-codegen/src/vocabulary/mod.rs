//! Reads definitions that are written in our vocabulary, `td/isa`, into the model.

use isa_dsl::{Diagnostic, Diagnostics, Records};

use crate::model::Isa;

/// The vocabulary's files, by the names that definitions include.
pub const FILES: &[(&str, &str)] = &[];

/// The instruction set that `records` define, and warnings about it.
pub(crate) fn read(_records: &Records) -> Result<(Isa, Vec<Diagnostic>), Diagnostics> {
    Err(Diagnostic::error("this build cannot read the vocabulary").into())
}
