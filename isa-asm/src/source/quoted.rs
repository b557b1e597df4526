//! Names in quotes. Expressions belong to the instruction set, which knows only plain names, so any other name gets a
//! plain spelling while the source is assembled.

use std::borrow::Cow;

use crate::program::Language;

/// The name's bytes follow in hexadecimal.
const PREFIX: &str = "__quoted.";

/// The plain spelling of `name`.
pub(crate) fn spell<'n, E>(name: &'n str, language: Language<'_, E>) -> Cow<'n, str> {
    if language.lexer.is_free_name(name, language.isa) && !name.starts_with(PREFIX) {
        return name.into();
    }
    name.bytes().fold(PREFIX.to_owned(), |text, byte| text + &format!("{byte:02x}")).into()
}

/// The name that has this plain spelling.
pub(crate) fn name(spelling: &str) -> String {
    let decode = |digits: &str| {
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        String::from_utf8((0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()
    };
    spelling.strip_prefix(PREFIX).and_then(decode).unwrap_or_else(|| spelling.to_owned())
}
