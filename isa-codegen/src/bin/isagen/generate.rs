//! `isagen gen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::error::ErrorKind;
use isa_codegen::{
    Input, Selection,
    emit::{self, CrateName, Layout},
    lint,
    model::NoCodec,
};

use crate::{Outcome, lock, terminal};

/// Generate Rust: opcodes, descriptors, registers, encoder and decoder
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write (`-` for standard output), or with --crate the directory
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write a whole crate with this name, instead of one module
    #[arg(long = "crate", value_name = "NAME")]
    crate_name: Option<CrateName>,
    /// Write nothing; list the files that are out of date, and exit with 3 if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let is_stream = isa_output::is_stream(&self.output);
        if is_stream && (self.check || self.crate_name.is_some()) {
            let message = format!("--crate and --check need a path, and `-o {}` is a stream\n", self.output.display());
            clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
        }
        let layout = self.crate_name.map_or(Layout::Module, Layout::Crate);
        let mut loaded = terminal::load(&self.input)?;
        lint::shared_mnemonics(&loaded.isa).iter().for_each(|finding| terminal::report(&loaded.warning(finding)));
        if let Err(NoCodec(reason)) = &loaded.isa.codec {
            terminal::say(format_args!("note: {} gets no encoder or decoder. {reason}", loaded.isa.name));
        }
        self.selection.apply(&mut loaded.isa)?;
        loaded.require_byte_order()?;
        let (isa, lock_update) = (&loaded.isa, &loaded.lock_update);
        let (output, unchecked) = {
            let _spinner = terminal::spinner(format_args!("Generating {} opcodes", isa.opcodes.len()));
            let command = self.input.command(&layout, &self.selection);
            loaded.checking_text(|| emit::generate_parts(isa, self.selection.parts, &layout, &command))?
        };
        unchecked.iter().for_each(terminal::report);
        let output = output?;

        if self.check {
            let mut stale: Vec<String> = output.compare(&self.output)?.iter().map(ToString::to_string).collect();
            stale.extend(lock_update.iter().map(ToString::to_string));
            if stale.is_empty() {
                return Ok(Outcome::Success);
            }
            stale.iter().for_each(terminal::say);
            terminal::say("run the same command without --check to bring the output up to date");
            return Ok(Outcome::Findings);
        }
        // Numbers are recorded before any output uses them, and only if nothing is in the way of the output.
        if let Some(update) = lock_update {
            (!is_stream).then(|| output.compare(&self.output)).transpose()?;
            lock::write(update)?;
        }
        output.write_sparing(&self.output, &loaded.files.iter().collect())?;
        Ok(Outcome::Success)
    }
}
