//! Decodes each line of hex on standard input with the generated crate `isa`, and encodes the result afresh.
//!
//! The arguments are the processor and the features. Each line of output is `opcode size outcome mnemonic`, where the
//! outcome says what came back: the same `bytes`, the same `fields`, or something `other`.

use std::io::{BufRead, BufWriter, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let target = isa::Target::parse(&arguments[1], &arguments[2])?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        let bytes = (0..line.len()).step_by(2).map(|at| u8::from_str_radix(&line[at..at + 2], 16));
        match target.decode(&bytes.collect::<Result<Vec<_>, _>>()?) {
            Ok(found) => writeln!(out, "{} {} {} {}", found.opcode(), found.size(), outcome(&target, &found), found.mnemonic())?,
            Err(error) => writeln!(out, "error 0 other {error}")?,
        }
    }
    Ok(out.flush()?)
}

fn outcome(target: &isa::Target, decoded: &isa::Instruction) -> &'static str {
    let Ok(encoded) = target.encode(decoded.form(), &decoded.operands().collect::<Vec<_>>()) else { return "other" };
    let form = decoded.form().desc();
    let in_fields = |at: usize| form.operands().fold(form.fixed_bits()[at], |mask, operand| mask | operand.bits()[at]);
    let agrees = |at: usize| (decoded.bytes()[at] ^ encoded.bytes()[at]) & if at < form.size() { in_fields(at) } else { !0 } == 0;
    if encoded.bytes() == decoded.bytes() {
        "bytes"
    } else if encoded.size() == decoded.size() && (0..decoded.size()).all(agrees) {
        "fields"
    } else {
        "other"
    }
}
