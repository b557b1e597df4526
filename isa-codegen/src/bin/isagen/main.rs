//! The `isagen` command.

mod check;
mod code;
mod completions;
mod diff;
mod docs;
mod explain;
mod generate;
mod list;
mod lock;
mod records;
mod terminal;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};

/// Compiles TableGen descriptions of instruction sets to Rust.
#[derive(Parser)]
#[command(name = "isagen", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 success, 1 bad input, 2 bad usage, 3 findings under --check or --fail-on.";

#[derive(Subcommand)]
enum Command {
    Gen(generate::Arguments),
    Asm(code::Asm),
    Disasm(code::Disasm),
    Records(records::Arguments),
    Lock(lock::Arguments),
    Check(check::Arguments),
    Diff(diff::Arguments),
    List(list::Arguments),
    Explain(explain::Arguments),
    Docs(docs::Arguments),
    Completions(completions::Arguments),
}

fn parse() -> Command {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if let [_, command, rest @ ..] = &mut arguments[..]
        && command == "records"
    {
        records::double_dashes(rest);
    }
    Cli::parse_from(arguments).command
}

/// How a command that could do its work ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success,
    /// It found what the user asked it to fail on.
    Findings,
}

fn main() -> ExitCode {
    /// What every command can count on, however low `ulimit -s` is.
    const STACK: usize = 6 << 20;
    stacker::maybe_grow(STACK, STACK, run)
}

fn run() -> ExitCode {
    let outcome = match parse() {
        Command::Gen(arguments) => arguments.run(),
        Command::Asm(arguments) => arguments.run().map(|()| Outcome::Success),
        Command::Disasm(arguments) => arguments.run().map(|()| Outcome::Success),
        Command::Records(arguments) => arguments.run(),
        Command::Lock(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Diff(arguments) => arguments.run(),
        Command::List(arguments) => arguments.run(),
        Command::Explain(arguments) => arguments.run(),
        Command::Docs(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
    };
    match outcome {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(3),
        Err(error) => isa_asm::cli::report::exit_status(&error, terminal::report_error),
    }
}
