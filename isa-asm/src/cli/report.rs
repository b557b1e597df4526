//! Messages on standard error.

use std::{
    env, fmt,
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use annotate_snippets::{Group, Level, Renderer};

use crate::Assembly;

/// An error that has been shown already.
#[derive(Debug, thiserror::Error)]
#[error("see the errors above")]
pub struct Reported;

/// A mistake in the options that shows only once the input is known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

fn is_coloured() -> bool {
    io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn show(text: impl fmt::Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = write!(io::stderr(), "{text}");
}

/// Shows an error or a warning that has no excerpt.
pub fn message(level: Level<'_>, text: impl fmt::Display) {
    let renderer = if is_coloured() { Renderer::styled() } else { Renderer::plain() };
    show(renderer.render(&[Group::with_title(level.primary_title(text.to_string()))]) + "\n");
}

/// Shows what a source prints, its warnings and its errors.
pub fn assembly<T>(assembly: &Assembly<impl fmt::Display, T>) {
    show(assembly.render(is_coloured()));
}

/// The exit status after `error`, which `show` gets unless it was [`Reported`] or the output's reader has left.
pub fn exit_status(error: &anyhow::Error, show: impl FnOnce(&anyhow::Error)) -> ExitCode {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    } else if !error.is::<Reported>() {
        show(error);
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
