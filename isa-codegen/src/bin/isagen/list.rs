//! `isagen list`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use isa_codegen::{Input, model::Isa, snapshot::Snapshot};

use crate::{Outcome, terminal};

/// Names up to this long are padded to one width.
const MAX_PADDING: usize = 40;

/// List the instructions, one on each line
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print a JSON object for each, with its flags, operands and encodings
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let isa = &terminal::load(&self.input)?.isa;
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if self.json {
            Snapshot::of(isa).write_json(&mut out)?;
        } else {
            write_table(isa, &mut out)?;
        }
        out.flush()?;
        Ok(Outcome::Success)
    }
}

/// The number, the name, the assembly text and the summary of each opcode.
fn write_table(isa: &Isa, out: &mut impl Write) -> io::Result<()> {
    let digits = isa.opcodes.last().map_or(0, |last| last.number.to_string().len());
    let width = isa.opcodes.iter().map(|opcode| opcode.name.len()).max().unwrap_or(0).min(MAX_PADDING);
    for opcode in &isa.opcodes {
        let text = if opcode.asm_string.is_empty() { &opcode.mnemonic } else { &opcode.asm_string };
        let line = format!("{:digits$}  {:width$}  {text}  {}", opcode.number, opcode.name, opcode.summary);
        writeln!(out, "{}", line.trim_end().replace(char::is_control, " "))?;
    }
    Ok(())
}
