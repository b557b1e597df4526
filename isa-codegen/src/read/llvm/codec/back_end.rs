//! What encodings are read against.

use std::rc::Rc;

use isa_dsl::{Record, Records};
use rustc_hash::FxHashMap;

use crate::model::Isa;
use crate::read::llvm::instructions::{operands::OperandList, patterns::Inferred};
use crate::read::llvm::machine::{features::Features, registers::Registers};

/// A back end, with all but its encodings read.
pub(crate) struct BackEnd<'a, 'r> {
    pub records: &'a Records,
    pub target: Record<'a>,
    pub isa: &'r Isa,
    pub features: &'r Features<'a>,
    pub registers: &'r Registers<'a>,
    /// The record of each opcode.
    pub instructions: &'r [Record<'a>],
    /// The instructions that selection patterns produce.
    pub selected: &'r FxHashMap<Record<'a>, Inferred>,
    /// The operands of each opcode.
    pub operand_lists: &'r [Rc<OperandList<'a>>],
}
