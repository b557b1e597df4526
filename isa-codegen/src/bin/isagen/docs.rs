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
    /// The directory for index.html, or `-` for standard output
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let is_stream = isa_output::is_stream(&self.output);
        let path = if is_stream { self.output } else { self.output.join("index.html") };
        let loaded = terminal::load(&self.input)?;
        inspect::reference_page(&loaded.isa).write_sparing(&path, &loaded.files.iter().collect())?;
        if !is_stream {
            terminal::say(format_args!("wrote {}", path.display()));
        }
        Ok(Outcome::Success)
    }
}
