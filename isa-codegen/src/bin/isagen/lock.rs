//! `isagen lock`.

use anyhow::Result;
use isa_codegen::{
    Input,
    lock::{self, Mode},
};

use crate::{Outcome, terminal};

/// Create or extend the lock file beside the root, which keeps opcode numbers from changing
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Settle a merge: where two branches took one number, the later opcode gets a new one
    #[arg(long)]
    merge: bool,
}

impl Arguments {
    pub fn run(mut self) -> Result<Outcome> {
        self.input.lock = if self.merge { Mode::Merge } else { Mode::Create };
        match &terminal::load(&self.input)?.lock_update {
            Some(update) => write(update)?,
            None => terminal::say(format_args!("{} is up to date", lock::path_for(&self.input.root).display())),
        }
        Ok(Outcome::Success)
    }
}

/// Brings a lock file up to date, and says so.
pub fn write(update: &lock::Update) -> Result<()> {
    update.write()?;
    terminal::say(format_args!("added {} to {}", update.summary(), update.path.display()));
    Ok(())
}
