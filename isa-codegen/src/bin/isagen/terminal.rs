//! Progress, warnings and errors, all on standard error.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    mem::ManuallyDrop,
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle, WeakProgressBar};
use isa_codegen::{Input, Loaded};
use isa_dsl::{Diagnostic, Diagnostics, Progress, available_threads};

/// A line of progress, which is wiped when it is dropped.
pub struct Spinner(ProgressBar);

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// A spinner with `message`, which shows only on a terminal. Without a thread to turn it, it stands still.
pub fn spinner(message: impl Display) -> Option<Spinner> {
    if !io::stderr().is_terminal() {
        return None;
    }
    let style = ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new_spinner().with_style(style).with_message(message.to_string());
    bar.tick();
    // indicatif's own ticker panics if its thread cannot start.
    let shown = bar.downgrade();
    let turn = move || {
        while shown.upgrade().filter(|bar| !bar.is_finished()).map(|bar| bar.tick()).is_some() {
            thread::sleep(Duration::from_millis(100));
        }
    };
    if available_threads() > 1 {
        let _ = thread::Builder::new().spawn(turn);
    }
    Some(Spinner(bar))
}

/// Reads `input` behind a spinner, and prints its warnings. The result is never freed, since that takes a while.
pub fn load(input: &Input) -> Result<ManuallyDrop<Loaded>, Diagnostics> {
    let loaded = {
        let message = format!("Reading {}", input.root.file_name().unwrap_or_default().display());
        let spinner = spinner(&message);
        let shown = spinner.as_ref().map(|spinner| spinner.0.downgrade());
        input.load_with(input.loader().progress(move |Progress { done, total, records }| {
            if let Some(spinner) = shown.as_ref().and_then(WeakProgressBar::upgrade) {
                spinner.set_message(format!("{message}: {}%, {records} records", done * 100 / total.max(1)));
            }
        }))?
    };
    loaded.warnings.iter().for_each(report);
    Ok(ManuallyDrop::new(loaded))
}

/// Prints a line, with its colours only where they are wanted. There is nowhere to report a failure to.
pub fn say(line: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

/// Prints a warning or an error.
pub fn report(diagnostic: &Diagnostic) {
    say(diagnostic.colored().trim_end());
}

/// Prints the error that ended a command.
pub fn report_error(error: &anyhow::Error) {
    match (error.downcast_ref::<Diagnostics>(), error.downcast_ref::<Diagnostic>()) {
        (Some(several), _) => say(several.colored().trim_end()),
        (_, Some(one)) => report(one),
        _ => report(&Diagnostic::error(format_args!("{error:#}"))),
    }
}
