//! `isagen docs`.

use std::path::PathBuf;

use anyhow::Result;
use isa_codegen::{Input, inspect};

use crate::{Outcome, terminal};

/// Write a searchable HTML reference that works offline
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The directory for index.html
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let path = self.output.join("index.html");
        inspect::reference_page(&terminal::load(&self.input)?.isa).write(&path)?;
        terminal::say(format_args!("wrote {}", path.display()));
        Ok(Outcome::Success)
    }
}
