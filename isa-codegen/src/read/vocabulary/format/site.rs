//! Says which field of a format an error is about.

use std::fmt::Display;

use isa_dsl::{Diagnostic, Record};

use crate::read::names::label;

/// The field of a format that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub format: Record<'a>,
    pub field: &'static str,
}

impl Site<'_> {
    pub fn error(self, message: impl Display) -> Diagnostic {
        let Self { format, field } = self;
        let owner = match format.string("Mnemonic") {
            Ok(mnemonic) if format.is_a("PseudoInst") => format!("alias `{mnemonic}`"),
            _ if !format.is_a("Format") => format!("hook `{}`", label(format)),
            _ => format!("format `{}`", label(format)),
        };
        let error = format.error(format!("in `{field}` of the {owner}: {message}"));
        match format.field_location(field) {
            Some(location) => error.with_related(format.owner().error_at(location, "the field is set here")),
            None => error,
        }
    }
}
