//! Messages on standard error.

use std::{
    env, fmt,
    io::{self, IsTerminal, Write},
};

use amdgpu_mc::asm::{Error, Errors, MAX_ERRORS};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// An error that has been shown already.
#[derive(Debug, thiserror::Error)]
#[error("see the errors above")]
pub struct Reported;

/// A mistake in the options that shows only once the input is known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

fn show(group: Group<'_>, gap: &str) {
    let coloured = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}{gap}", renderer.render(&[group]));
}

pub fn message(level: Level<'_>, text: impl fmt::Display) {
    show(Group::with_title(level.primary_title(text.to_string())), "");
}

/// Shows each error under its line of `source`, which is called `name`.
pub fn source_errors(name: &str, source: &[u8], errors: &Errors) -> Reported {
    for error in &errors.0 {
        let (before, after) = line_around(source, error);
        let word = after.find(|c: char| !c.is_alphanumeric() && !"_.$@".contains(c)).unwrap_or(after.len());
        let marked = before.len()..before.len() + word.max(after.chars().next().map_or(0, char::len_utf8));
        let snippet = Snippet::source(before + &after).path(name).line_start(error.line).fold(false);
        let title = Level::ERROR.primary_title(error.kind.to_string());
        show(title.element(snippet.annotation(AnnotationKind::Primary.span(marked))), "\n");
    }
    if errors.0.len() == MAX_ERRORS {
        message(Level::NOTE, format_args!("only the first {MAX_ERRORS} errors are shown"));
    }
    Reported
}

/// The error's line, split at its place.
fn line_around(source: &[u8], error: &Error) -> (String, String) {
    let (before, after) = source.split_at(error.offset);
    let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let text = |part: Option<&[u8]>| String::from_utf8_lossy(part.unwrap_or_default()).into_owned();
    (text(before.rsplit(is_end).next()).trim_start_matches('\u{feff}').to_owned(), text(after.split(is_end).next()))
}
