//! `isagen explain`.

use std::io::Write;

use anyhow::Result;
use isa_codegen::{Input, inspect};

use crate::{Outcome, terminal};

/// Show one instruction: its bits, operands and opcodes, and where each was defined
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The instruction's name or mnemonic
    name: String,
    /// Show only the encodings that these processors or generations have
    #[arg(long = "processor", visible_alias = "mcpu", value_name = "NAMES", value_delimiter = ',')]
    processors: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let text = inspect::explain(&terminal::load(&self.input)?.isa, &self.name, &self.processors)?;
        anstream::stdout().write_all(text.as_bytes())?;
        Ok(Outcome::Success)
    }
}
