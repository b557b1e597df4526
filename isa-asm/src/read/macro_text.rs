//! The text of macros: how a call splits into arguments, and how they are put into a body.

use std::{borrow::Cow, cell::Cell, fmt::Write};

use super::Outcome;
use crate::{
    ErrorKind,
    error::Fault,
    source::{
        arguments::Arguments,
        lexer::{Lexer, token_len},
        map::Span,
    },
};

pub(super) struct Parameter<'a> {
    pub(super) name: &'a str,
    pub(super) default: Option<Cow<'a, str>>,
    pub(super) is_required: bool,
    /// It takes all the rest of the call.
    pub(super) is_vararg: bool,
}

pub(super) struct Macro<'a> {
    pub(super) parameters: Vec<Parameter<'a>>,
    pub(super) body: Span<'a>,
    /// How often it has been called.
    pub(super) calls: Cell<usize>,
}

/// Reads `NAME[:req|:vararg][=DEFAULT]` up to the end, with commas or spaces between them.
pub(super) fn parameters<'a, E>(arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, Vec<Parameter<'a>>> {
    let mut parameters: Vec<Parameter<'a>> = Vec::new();
    while !arguments.rest().is_empty() {
        if parameters.last().is_some_and(|last| last.is_vararg) {
            return Err(arguments.expected("no parameter after a `:vararg` one"));
        }
        let name = arguments.name()?;
        if parameters.iter().any(|earlier| earlier.name == name) {
            return Err(Fault { at: name, kind: ErrorKind::Redefined(name.to_owned()) });
        }
        let (is_required, is_vararg) = match arguments.eat(&[':']).then(|| arguments.name()).transpose()? {
            None => (false, false),
            Some("req") => (true, false),
            Some("vararg") => (false, true),
            Some(at) => return Err(Fault { at, kind: ErrorKind::Expected("`req` or `vararg`") }),
        };
        let default = if arguments.eat(&['=']) { argument(arguments)? } else { None };
        parameters.push(Parameter { name, default, is_required, is_vararg });
        arguments.eat(&[',']);
    }
    Ok(parameters)
}

/// Whether `text` starts with an operator. `%` is none, since it starts an argument under `.altmacro`.
fn starts_operator(text: &[u8], lexer: &Lexer) -> bool {
    match text {
        [b'.', rest @ ..] => rest.first().is_none_or(|&byte| !lexer.is_name_byte(byte)),
        [first, ..] => b"+-~/*=|^&!<>".contains(first),
        [] => false,
    }
}

/// Reads one argument, or none if a comma or the end comes first.
///
/// Outside parentheses a comma ends it. So do spaces, unless they lie beside an operator; then they are dropped.
/// Strings lose their quotes.
pub(super) fn argument<'a, E>(arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, Option<Cow<'a, str>>> {
    let (text, lexer) = (arguments.rest(), arguments.language.lexer);
    let (bytes, mut value) = (text.as_bytes(), Cow::Borrowed(""));
    let mut keep = |part: &'a str| if value.is_empty() { value = part.into() } else { value.to_mut().push_str(part) };
    let (mut kept, mut at, mut depth, mut follows_operator) = (0, 0, 0_usize, false);
    while let Some(&byte) = bytes.get(at) {
        let mut len = token_len(&bytes[at..]);
        match byte {
            b',' if depth == 0 => break,
            _ if depth == 0 && byte.is_ascii_whitespace() => {
                let next = bytes[at..].trim_ascii_start();
                if !follows_operator && !starts_operator(next, lexer) {
                    break;
                }
                keep(&text[kept..at]);
                len = bytes.len() - next.len() - at;
                kept = at + len;
            }
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b'"' if len > 1 && bytes[at + len - 1] == b'"' => {
                keep(&text[kept..at]);
                keep(&text[at + 1..at + len - 1]);
                kept = at + len;
            }
            _ if lexer.is_name_byte(byte) => len = lexer.split_name(&text[at..]).0.len(),
            _ => {}
        }
        follows_operator = len == 1 && starts_operator(&bytes[at..], lexer);
        at += len;
    }
    if depth != 0 {
        return Err(arguments.expected("an argument whose parentheses are closed"));
    }
    keep(&text[kept..at]);
    arguments.take(at);
    Ok((at != 0).then_some(value))
}

/// Reads `<TEXT>`, in which `!` takes the next character as it is, if that comes next.
pub(super) fn bracketed<E>(arguments: &mut Arguments<'_, E>) -> Option<String> {
    let (mut characters, mut value) = (arguments.rest().strip_prefix('<')?.chars(), String::new());
    loop {
        match characters.next()? {
            '>' => break,
            '!' => value.push(characters.next()?),
            other => value.push(other),
        }
    }
    arguments.take(arguments.rest().len() - characters.as_str().len());
    Some(value)
}

/// What one copy of a body gets.
pub(super) struct Substitution<'s> {
    pub(super) value_of: &'s dyn Fn(&str) -> Option<&'s str>,
    /// `\@`, except in `.rept`.
    pub(super) calls: Option<usize>,
    /// `\+`.
    pub(super) count: usize,
    /// Whether a parameter needs no backslash.
    pub(super) is_alternate: bool,
}

impl Substitution<'_> {
    /// Appends a copy of `body` and a line end. It stops early once `out` is longer than `limit`.
    pub(super) fn apply(&self, mut body: &str, lexer: &Lexer, limit: usize, out: &mut String) {
        while out.len() <= limit {
            let plain = match self.is_alternate {
                true => body.bytes().position(|byte| byte == b'\\' || lexer.is_name_byte(byte)),
                false => memchr::memchr(b'\\', body.as_bytes()),
            };
            let (before, rest) = body.split_at(plain.unwrap_or(body.len()));
            out.push_str(before);
            body = match (rest.as_bytes(), self.calls) {
                ([], _) => break,
                ([b'\\', b'(', b')', ..], _) => &rest[3..],
                ([b'\\', b'@', ..], Some(number)) => write!(out, "{number}").map_or(rest, |()| &rest[2..]),
                ([b'\\', b'+', ..], _) => write!(out, "{}", self.count).map_or(rest, |()| &rest[2..]),
                _ => {
                    let (name, after) = lexer.split_name(rest.strip_prefix('\\').unwrap_or(rest));
                    let value = (self.value_of)(name);
                    out.push_str(value.unwrap_or(&rest[..rest.len() - after.len()]));
                    // Under `.altmacro`, `&` joins a parameter to what follows.
                    after.strip_prefix('&').filter(|_| self.is_alternate && value.is_some()).unwrap_or(after)
                }
            };
        }
        out.push('\n');
    }
}
