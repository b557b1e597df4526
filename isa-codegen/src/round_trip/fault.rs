//! What can be wrong with the text of a form, and the errors that say so.

use std::fmt;

use isa_dsl::{Diagnostic, Records};

use crate::model::{Id, Isa, Opcode, Origin};

/// An instruction whose text does not lead back to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its operation.
    pub opcode: Id<Opcode>,
    /// The name of its format.
    pub format: String,
    /// Where that was defined.
    pub format_origin: Origin,
    /// The processor, with the features that are switched.
    pub target: String,
    /// The instruction.
    pub example: Example,
    /// What becomes of its text.
    pub cause: Cause,
}

/// What becomes of an instruction's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// An instruction with another value for an operand has the same text.
    Lost {
        /// The operand's name.
        operand: &'static str,
        /// That instruction.
        other: Example,
    },
    /// It does not parse.
    Refused {
        /// The offset of the error in the text, in bytes.
        column: usize,
        /// The error.
        message: String,
    },
    /// It parses as an instruction with another meaning.
    Misread {
        /// That one's operation.
        opcode: Id<Opcode>,
        /// The name of its format.
        format: &'static str,
        /// The instruction.
        parsed: Example,
    },
}

/// One instruction, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Its bytes in hexadecimal, in memory order.
    pub bytes: String,
    /// Its text.
    pub text: String,
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} prints as `{}`", self.bytes, self.text)
    }
}

impl Fault {
    /// The operation that takes the text, if it is another one.
    fn rival(&self) -> Option<Id<Opcode>> {
        if let Cause::Misread { opcode, .. } = self.cause { Some(opcode).filter(|&it| it != self.opcode) } else { None }
    }

    /// Faults with one subject have one remedy.
    pub(super) fn subject(&self) -> Result<(Origin, String), Id<Opcode>> {
        let is_of_mnemonic = self.rival().is_some() || matches!(self.cause, Cause::Refused { column: 0, .. });
        if is_of_mnemonic { Err(self.opcode) } else { Ok((self.format_origin, self.format.clone())) }
    }

    /// The error, at the definition to change among the `records` that `isa` was read from.
    pub fn diagnostic(&self, isa: &Isa, records: &Records) -> Diagnostic {
        let Self { format, target, example, .. } = self;
        let name = |opcode: Id<Opcode>| isa.opcodes[opcode].public_name();
        let own = format!("the text of `{}` ({format})", name(self.opcode));
        let (message, note, help) = match &self.cause {
            Cause::Lost { operand, other } => (
                format!("{own} loses the operand `{operand}`"),
                format!("{example}, and so does {}, with another `{operand}`", other.bytes),
                format!("give each value of `${operand}` a text of its own in `Syntax`, or make the others invalid"),
            ),
            Cause::Refused { column, message } => (
                format!("{own} does not parse back"),
                match example.text.get(*column..).filter(|rest| !rest.is_empty()) {
                    Some(rest) => format!("{example}, which fails at `{rest}`: {message}"),
                    None => format!("{example}, which fails at its end: {message}"),
                },
                "put the longer of two spellings first, and keep values apart with spaces or punctuation".to_owned(),
            ),
            Cause::Misread { opcode, format: other, parsed } => (
                match (self.rival(), other == format) {
                    (None, true) => format!("{own} parses back with other operands"),
                    _ => format!("{own} parses as `{}` ({other})", name(*opcode)),
                },
                format!("{example}, which assembles to {}, `{}`", parsed.bytes, parsed.text),
                match (self.rival(), other == format) {
                    (Some(_), _) => {
                        "change a mnemonic or a syntax; if the two mean the same, make them `Codes` of one instruction"
                    }
                    (None, true) => {
                        "the parser takes the first alternative that matches, and reads an expression as far as it goes"
                    }
                    (None, false) => {
                        "the parser takes the first form that accepts a line: reorder `Formats`, or change a syntax"
                    }
                }
                .to_owned(),
            ),
        };
        let defined = |opcode: Id<Opcode>, message: &str| {
            records.def(&isa.opcodes[opcode].name).map_or_else(|| Diagnostic::error(message), |it| it.error(message))
        };
        let is_here = |location| records.position(location).line == self.format_origin.line as usize;
        let mut formats = records.derived_from("Format").filter(|it| it.string("FormatName") == Ok(format));
        let record = formats.find(|it| it.locations().any(is_here)).filter(|_| self.subject().is_ok());
        let is_between_forms = matches!(self.cause, Cause::Misread { format: other, .. } if other != format);
        let error = match record {
            Some(record) if record.dag("Syntax").is_ok() && !is_between_forms => record.field_error("Syntax", &message),
            Some(record) => record.error(&message),
            None => defined(self.opcode, &message),
        };
        let shown = if record.is_some() { Some(self.opcode) } else { self.rival() };
        let related = shown.map(|opcode| defined(opcode, &format!("`{}` is defined here", name(opcode))));
        related
            .into_iter()
            .fold(error, Diagnostic::with_related)
            .with_note(format!("on {target}, {note}"))
            .with_help(help)
    }
}
