//! Syntax errors in the reader's terms.

use std::ops::Range;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::Rule;
use crate::source::{Piece, Source, kind};
use crate::{Diagnostic, Location, Severity, closest_name};

const STATEMENT_WORDS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];

pub(crate) struct SyntaxError {
    at: Location,
    message: String,
    pub help: Option<String>,
    related: Option<(Location, String)>,
}

impl SyntaxError {
    pub fn new(at: Location, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { at, message: message.into(), help: None, related: None })
    }

    pub fn diagnostic(&self, source: &Source) -> Diagnostic {
        let diagnostic = source.diagnostic(Severity::Error, self.at, &self.message);
        let diagnostic = self.help.iter().fold(diagnostic, Diagnostic::with_help);
        self.related.iter().fold(diagnostic, |diagnostic, (at, note)| diagnostic.with_related(source.note(*at, note)))
    }

    /// Words pest's `error` about the statement that has these `tokens` of `piece`.
    pub(super) fn from_pest(error: Error<Rule>, source: &Source, piece: &Piece, tokens: Range<usize>) -> Box<Self> {
        let (InputLocation::Pos(index) | InputLocation::Span((index, _))) = error.location;
        let offset = piece.bounds[tokens.start + index] as usize;
        let place = |offset: usize| Location(offset as u32);
        let ErrorVariant::ParsingError { positives, .. } = error.variant else {
            return Self::new(place(offset), "this is nested too deeply");
        };
        let mut expected: Vec<_> = positives.into_iter().filter_map(expectation).collect();
        expected.sort_unstable();
        expected.dedup();

        let tokens = spelled(piece, tokens);
        let next = tokens.partition_point(|&(start, _)| start < offset);
        let (previous, found) = (tokens[..next].last(), tokens.get(next));
        let (found_at, found_text) = found.copied().unwrap_or((previous.map_or(offset, |token| token.0), ""));
        let shown = match found_text.as_bytes() {
            [] => "the end of the input".into(),
            [b'"', ..] | [b'[', b'{', ..] => "a string".into(),
            _ => format!("`{found_text:.60}`"),
        };
        let mut error = Self::new(place(found_at), format!("expected {}, found {shown}", either(&expected)));

        let line = |offset| source.file_and_line(place(offset));
        if let Some(&(previous_at, previous_text)) = previous {
            // Punctuation that is missing at the end of a line belongs to that line.
            if found.is_some()
                && expected.iter().all(|what| what.starts_with('`'))
                && line(previous_at) != line(found_at)
            {
                error.message = format!("expected {} after this", either(&expected));
                error.related = Some((error.at, format!("found {shown} instead")));
                error.at = place(previous_at);
            } else if previous_text == "}" && found_text == ";" && expected.contains(&"a statement") {
                error.help = Some("remove this `;`: none follows a closing brace".into());
            }
        }
        if expected.contains(&"a statement") && error.help.is_none() {
            error.help = match found_text {
                "}" if !expected.contains(&"`}`") => Some("no `{` is open here".into()),
                "#" => Some(
                    "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`; `include` has no `#`"
                        .into(),
                ),
                _ => closest_name(found_text, STATEMENT_WORDS).map(|word| format!("did you mean `{word}`?")),
            };
        }
        if expected.contains(&"`}`")
            && let Some(open) = unclosed_brace(&tokens, next)
        {
            error.related = Some((place(open), "this `{` is never closed".into()));
        }
        error
    }
}

fn expectation(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        want_semicolon => "`;`",
        want_comma => "`,`",
        want_colon | parents => "`:`",
        want_equals => "`=`",
        want_open_paren => "`(`",
        want_open_brace => "`{`",
        want_close_paren => "`)`",
        want_close_bracket => "`]`",
        want_close_brace => "`}`",
        want_close_angle => "`>`",
        want_in => "`in`",
        want_then => "`then`",
        def | defm | let_in | class | foreach | if_then | multiclass | defset | deftype | block => "a statement",
        declaration | parameters => "a declaration",
        name | record_name => "a name",
        member | assignment => "a field name",
        parent => "a class name",
        type_name => "a type",
        label => "a label such as `$name`",
        operator | cond => "an operator name",
        value | token | range | ranges | slice | dag | list | bits | arguments => "a value",
        _ => return None,
    })
}

fn either(choices: &[&str]) -> String {
    match choices {
        [] => "something else".into(),
        [only] => (*only).into(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}

/// The offset and the text of each of `tokens`. An operator's name is one with its `!`.
fn spelled(piece: &Piece, mut tokens: Range<usize>) -> Vec<(usize, &str)> {
    let mut spelled = Vec::new();
    while let Some(first) = tokens.next() {
        if let [b'!', kind::LONE_WORD..=b'z', ..] = piece.kinds[first..tokens.end] {
            tokens.next();
        }
        spelled.push((piece.bounds[first] as usize, piece.text_of(first, tokens.start).trim_ascii_end()));
    }
    spelled
}

/// The innermost `{` that is open at token `index`, if the braces of the whole statement do not balance.
fn unclosed_brace(tokens: &[(usize, &str)], index: usize) -> Option<usize> {
    let innermost = |tokens: &[(usize, &str)]| {
        let mut open = Vec::new();
        for &(offset, token) in tokens {
            match token {
                "{" => open.push(offset),
                "}" => drop(open.pop()),
                _ => {}
            }
        }
        open.pop()
    };
    innermost(tokens).and(innermost(&tokens[..index]))
}
