//! Errors under their lines, for a terminal.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Assembly, Error, Excerpt, MAX_ERRORS};

fn group<'a>(level: Level<'a>, title: String, file: Option<&'a str>, line: usize, excerpt: &Excerpt) -> Group<'a> {
    let Excerpt { before, after } = excerpt;
    let word = after.find(|c: char| !c.is_alphanumeric() && !"_.$@".contains(c)).unwrap_or(after.len());
    let marked = before.len()..before.len() + word.max(after.chars().next().map_or(0, char::len_utf8));
    let snippet = Snippet::source(format!("{before}{after}")).path(file).line_start(line).fold(false);
    level.primary_title(title).element(snippet.annotation(AnnotationKind::Primary.span(marked)))
}

fn groups<'a, E: Display>(level: Level<'a>, error: &'a Error<E>) -> Vec<Group<'a>> {
    let mut groups = vec![group(level, error.kind.to_string(), error.file.as_deref(), error.line, &error.excerpt)];
    for (left_out, call) in error.chain() {
        let gap = || Group::with_title(Level::NOTE.primary_title(format!("through {left_out} more calls")));
        groups.extend((left_out != 0).then(gap));
        groups.push(group(Level::NOTE, format!("{} here", call.kind), call.file.as_deref(), call.line, &call.excerpt));
    }
    groups
}

impl<E: Display, T> Assembly<E, T> {
    /// All that a command should tell its user: what `.print` printed, then each warning and each error under its line.
    pub fn render(&self, coloured: bool) -> String {
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        let errors = self.result.as_ref().err().map_or(&[][..], |errors| &errors.0);
        let mut text = self.printed.clone();
        for (level, name, list) in [(Level::WARNING, "warnings", &self.warnings[..]), (Level::ERROR, "errors", errors)]
        {
            for error in list {
                text += &(renderer.render(&groups(level.clone(), error)) + "\n\n");
            }
            if list.len() == MAX_ERRORS {
                let note = Level::NOTE.primary_title(format!("only the first {MAX_ERRORS} {name} are shown"));
                text += &(renderer.render(&[Group::with_title(note)]) + "\n");
            }
        }
        text
    }
}
