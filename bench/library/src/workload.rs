//! The loops that are timed, on one thread. They serve any generated crate, which the parent module calls `isa`.

use std::hint::black_box;

use super::isa::{Form, Instruction, Operand, Target, Text};

/// The instructions of a piece that is timed by itself.
const PIECE: usize = 20_000;

/// Code to time the library on, with all that the timed loops need made beforehand.
pub struct Workload<'a> {
    target: Target,
    pub code: &'a [u8],
    /// The form of each legal instruction with its number of operands, and the operands end to end.
    forms: Vec<(Form, u8)>,
    operands: Vec<Operand>,
    text: String,
}

impl<'a> Workload<'a> {
    /// `code`, cut between instructions.
    pub fn pieces(target: Target, code: &'a [u8]) -> Vec<Self> {
        let cuts: Vec<usize> = target.instructions(code).step_by(PIECE).map(|(at, _)| at).chain([code.len()]).collect();
        cuts.windows(2).map(|ends| Self::new(target, &code[ends[0]..ends[1]])).collect()
    }

    fn new(target: Target, code: &'a [u8]) -> Self {
        let decoded = target.instructions(code).filter_map(|(_, instruction)| instruction.ok());
        let instructions: Vec<Instruction> = decoded.filter(|instruction| instruction.validate().is_ok()).collect();
        let forms =
            instructions.iter().map(|instruction| (instruction.form(), instruction.operands().len() as u8)).collect();
        let operands = instructions.iter().flat_map(Instruction::operands).collect();
        let text = instructions.iter().map(|instruction| format!("{instruction}\n")).collect();
        Self { target, code, forms, operands, text }
    }

    /// The number of legal instructions.
    pub fn count(&self) -> usize {
        self.forms.len()
    }

    /// The text of the instructions, one a line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Decodes all the code as a user's loop would, and sums what `visit` makes of each instruction.
    #[inline(always)]
    pub fn walk(&self, mut visit: impl FnMut(&Instruction) -> u64) -> u64 {
        let (mut rest, mut sum) = (self.code, 0_u64);
        while !rest.is_empty() {
            let size = match self.target.decode(rest) {
                Ok(instruction) => {
                    sum = sum.wrapping_add(visit(&instruction));
                    instruction.size()
                }
                Err(error) => error.size(),
            };
            rest = &rest[size..];
        }
        sum
    }

    /// Opcode, size and validity.
    #[inline(never)]
    pub fn decode(&self) -> u64 {
        self.walk(|instruction| instruction.opcode().number().into())
    }

    /// The same, and every operand with its value and modifiers.
    #[inline(never)]
    pub fn decode_operands(&self) -> u64 {
        self.walk(|instruction| {
            for operand in instruction.operands() {
                black_box(operand);
            }
            instruction.opcode().number().into()
        })
    }

    /// The registers that each instruction reads and writes.
    #[inline(never)]
    pub fn decode_effects(&self) -> u64 {
        self.walk(|instruction| instruction.reads().chain(instruction.writes()).map(|reg| u64::from(reg.index)).sum())
    }

    /// Decoding and printing.
    #[inline(never)]
    pub fn print(&self) -> u64 {
        let mut text = Text::new();
        self.walk(|instruction| {
            instruction.print(&mut text);
            black_box(text.as_bytes()).len() as u64
        })
    }

    /// Encoding from form and operands.
    #[inline(never)]
    pub fn encode(&self) -> u64 {
        let mut rest = &self.operands[..];
        let sizes = self.forms.iter().map(|&(form, count)| {
            let operands;
            (operands, rest) = rest.split_at(count.into());
            black_box(self.target.encode(form, operands).expect("legal instructions encode").bytes()).len() as u64
        });
        sizes.sum()
    }

    /// Parsing and encoding.
    #[inline(never)]
    pub fn parse(&self) -> u64 {
        self.text
            .lines()
            .map(|line| self.target.assemble(line).unwrap_or_else(|error| panic!("`{line}`: {error}")).size() as u64)
            .sum()
    }
}
