//! `isagen gen`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::error::ErrorKind;
use isa_codegen::{
    Input,
    emit::{self, CrateName, Layout},
    model::NoCodec,
};

use crate::{Outcome, terminal};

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
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let is_piped = self.output == Path::new("-");
        if is_piped && (self.check || self.crate_name.is_some()) {
            clap::Error::raw(ErrorKind::ArgumentConflict, "--crate and --check need a path, not `-o -`\n").exit();
        }
        let layout = self.crate_name.map_or(Layout::Module, Layout::Crate);
        let isa = &terminal::load(&self.input)?.isa;
        if let Err(NoCodec(reason)) = &isa.codec {
            terminal::say(format_args!("note: {} gets no encoder or decoder. {reason}", isa.name));
        }
        let output = {
            let _spinner = terminal::spinner(format_args!("Generating {} opcodes", isa.opcodes.len()));
            emit::generate(isa, &layout, &self.input.command(&layout))?
        };

        if is_piped {
            output.files().try_for_each(|(_, text)| io::stdout().write_all(text.as_bytes()))?;
        } else if !self.check {
            output.write(&self.output)?;
        } else if let changes @ [_, ..] = &output.compare(&self.output)?[..] {
            changes.iter().for_each(terminal::say);
            terminal::say("run the same command without --check to bring the output up to date");
            return Ok(Outcome::Findings);
        }
        Ok(Outcome::Success)
    }
}
