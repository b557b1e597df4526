//! Syntax errors in the reader's terms.

use std::collections::BTreeSet;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{Rule, parse};
use crate::source::Source;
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

#[derive(Clone)]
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

    /// Words pest's `error` about the statement `text`, which is at `start` in the program.
    pub(super) fn from_pest(error: Error<Rule>, text: &str, start: usize, source: &Source) -> Box<Self> {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let place = |offset: usize| Location((start + offset) as u32);
        let (ErrorVariant::ParsingError { positives, .. }, Ok(tokens)) = (error.variant, parse(Rule::tokens, text))
        else {
            return Self::new(place(offset), "this is nested too deeply");
        };
        let tokens: Vec<_> = tokens
            .map(|pair| Token { at: place(pair.as_span().start()), text: pair.as_str(), rule: pair.as_rule() })
            .collect();
        let next = tokens.partition_point(|token| token.at < place(offset));
        let previous = tokens[..next].last();
        let end = Token { at: previous.map_or(place(offset), |token| token.at), text: "", rule: Rule::EOI };
        let found = tokens.get(next).unwrap_or(&end);
        let expected = expectations(positives, previous, found);
        if let Some(error) = misspelling(previous, found, &expected) {
            return error;
        }
        let wants_word = expected.iter().any(|what| ["a name", "a field name", "a type", "a value"].contains(what));
        let wants_punctuation = expected.iter().all(|what| what.starts_with('`'));
        let shown = found.describe(wants_word);
        let mut error = Self::new(found.at, format!("expected {}, found {shown}", either(&expected)));

        if let Some(previous) = previous {
            // Punctuation that is missing at the end of a line belongs to that line.
            if wants_punctuation && source.file_and_line(previous.at) != source.file_and_line(found.at) {
                error.message = format!("expected {} after this", either(&expected));
                error.related = Some((error.at, format!("found {shown} instead")));
                error.at = previous.at;
            } else if previous.text == "}" && found.text == ";" && expected.contains(&"a statement") {
                error.help = Some("remove this `;`: none follows a closing brace".into());
            }
        }
        if expected.contains(&"a statement") && error.help.is_none() {
            error.help = match found.text {
                "}" if !expected.contains(&"`}`") => Some("no `{` is open here".into()),
                "#" => Some(
                    "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`; `include` has no `#`"
                        .into(),
                ),
                _ => closest_name(found.text, STATEMENT_WORDS).map(|word| format!("did you mean `{word}`?")),
            };
        }
        if expected.contains(&"`}`")
            && let Some(open) = unclosed_brace(&tokens, next)
        {
            error.related = Some((open, "this `{` is never closed".into()));
        }
        error
    }
}

struct Token<'t> {
    at: Location,
    text: &'t str,
    rule: Rule,
}

impl Token<'_> {
    /// A keyword or a number may look like the word that is wanted, so it is called what it is.
    fn describe(&self, wants_word: bool) -> String {
        match self.text.as_bytes() {
            [] => "the end of the input".into(),
            [b'"', ..] | [b'[', b'{', ..] => "a string".into(),
            _ if wants_word && self.rule == Rule::reserved_word => format!("the keyword `{}`", self.text),
            _ if wants_word && self.is_integer() => format!("the number `{:.60}`", self.text),
            _ => format!("`{:.60}`", self.text),
        }
    }

    fn is_integer(&self) -> bool {
        parse(Rule::integer, self.text).is_ok()
    }
}

/// The error for a number, type or operator that is not whole.
fn misspelling(previous: Option<&Token>, found: &Token, expected: &[&str]) -> Option<Box<SyntaxError>> {
    let is_bad_number = found.text.starts_with('0') && !found.is_integer();
    let (token, message) = match (previous.map(|token| token.text), expected) {
        (Some("bits"), ["`<`"]) => (previous?, "`bits` needs a width, as in `bits<8>`"),
        (Some("list"), ["`<`"]) => (previous?, "`list` needs an element type, as in `list<int>`"),
        _ if is_bad_number && expected.contains(&"a value") => {
            (found, "this number has a digit that its base does not")
        }
        _ if found.text == "!" && expected.contains(&"a value") => (found, "`!` needs a name, as in `!add`"),
        _ => return None,
    };
    Some(SyntaxError::new(token.at, message))
}

/// What could have stood in the place of `found`, without the choices that would only distract.
fn expectations(failed: Vec<Rule>, previous: Option<&Token>, found: &Token) -> Vec<&'static str> {
    let all: BTreeSet<_> = failed.into_iter().filter_map(expectation).collect();
    let after_dot = previous.is_some_and(|token| token.text == ".");
    let choices = all.iter().filter_map(|&what| match what {
        "a name" if after_dot => Some("a field name"),
        "`{`" if all.contains("a statement") => None,
        "`,`" | "a name" | "a label such as `$name`" if all.contains("a value") => None,
        // A statement in a body means that the body was not closed.
        "a declaration" if STATEMENT_WORDS.contains(&found.text) => None,
        _ => Some(what),
    });
    choices.collect()
}

/// What it means that `rule` failed, unless it is optional wherever it is tried.
fn expectation(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        missing_semicolon => "`;`",
        missing_comma => "`,`",
        missing_colon | parents => "`:`",
        missing_equals => "`=`",
        missing_open_paren => "`(`",
        missing_open_brace | block => "`{`",
        missing_open_angle => "`<`",
        missing_close_paren => "`)`",
        missing_close_bracket => "`]`",
        missing_close_brace => "`}`",
        missing_close_angle => "`>`",
        IN => "`in`",
        THEN => "`then`",
        statement => "a statement",
        body_item => "a declaration",
        identifier | record_name => "a name",
        assignment => "a field name",
        type_name => "a type",
        label => "a label such as `$name`",
        value | integer => "a value",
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

/// The innermost `{` that is open at token `index`, if the braces of the whole statement do not balance.
fn unclosed_brace(tokens: &[Token], index: usize) -> Option<Location> {
    let innermost = |tokens: &[Token]| {
        let mut open = Vec::new();
        for token in tokens {
            match token.text {
                "{" => open.push(token.at),
                "}" => drop(open.pop()),
                _ => {}
            }
        }
        open.pop()
    };
    innermost(tokens).and(innermost(&tokens[..index]))
}
