//! Prints the instructions of a description that has no syntax, as an opcode and its named operands.

use std::{fmt::Write, ops::Range};

use isa_asm::{
    Dialect, InstructionSet, Lookup, Rejection, Site, Value,
    disasm::{Decoder, Facts},
};
use isa_runtime::{DecodeError, Instruction, ParseError, Value as Held};

use super::Described;

pub(super) struct Textless(pub Described);

impl InstructionSet for Textless {
    type Error = ParseError;

    fn dialect(&self) -> &Dialect {
        self.0.dialect()
    }

    fn evaluate(&self, text: &str, symbols: Lookup<'_>) -> Result<(Value, usize), Rejection<ParseError>> {
        self.0.evaluate(text, symbols)
    }

    fn assemble(&self, text: &str, site: &Site<'_>, out: &mut Vec<u8>) -> Result<(), Rejection<ParseError>> {
        self.0.assemble(text, site, out)
    }
}

impl Decoder for Textless {
    type Instruction = Instruction;
    type DecodeError = DecodeError;
    type Text = String;

    fn decode(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
        self.0.decode(bytes)
    }

    fn size(&self, instruction: &Instruction) -> usize {
        instruction.size()
    }

    fn size_of_invalid(&self, cause: &DecodeError) -> usize {
        self.0.size_of_invalid(cause)
    }

    fn mnemonic(&self, instruction: &Instruction) -> &str {
        instruction.opcode().name()
    }

    fn print<'t>(&self, instruction: &Instruction, _: u64, text: &'t mut String) -> (&'t [u8], Option<Range<usize>>) {
        instruction.opcode().name().clone_into(text);
        let mut separator = " ";
        for (info, operand) in instruction.form().desc().operands().zip(instruction.operands()) {
            let _ = match operand.value() {
                Held::Absent => continue,
                Held::Reg(register) => write!(text, "{separator}{}={register}", info.name()),
                Held::Int(number) => write!(text, "{separator}{}={number}", info.name()),
                Held::Keyword(keyword) => write!(text, "{separator}{}={keyword}", info.name()),
                other => write!(text, "{separator}{}={other:?}", info.name()),
            };
            separator = ", ";
        }
        let target = instruction.branch_target(0).map(|distance| {
            let start = text.len() + " -> ".len();
            let _ = write!(text, " -> .{:+}", distance as i64);
            start..text.len()
        });
        (text.as_bytes(), target)
    }

    fn branch_target(&self, instruction: &Instruction, address: u64) -> Option<u64> {
        instruction.branch_target(address)
    }

    fn describe(&self, instruction: &Instruction, facts: &mut Facts<'_>) {
        self.0.describe(instruction, facts);
    }
}
