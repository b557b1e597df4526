//! What is printed: code, its symbols, and the instruction set that decodes it.

use std::{fmt::Display, hash::Hash, ops::Range};

use super::Facts;
use crate::InstructionSet;

/// An instruction set that can be read from bytes. [`decoder!`](crate::decoder) implements this for a generated crate.
pub trait Decoder: InstructionSet {
    /// A decoded instruction. Equal ones have the same text and facts.
    type Instruction: Copy + Eq + Hash;
    /// Why bytes are no instruction.
    type DecodeError: Copy + Display + Send;
    /// Room for the text of one instruction.
    type Text: Default;

    /// Decodes the instruction that `bytes` start with.
    ///
    /// # Errors
    /// If there is none.
    fn decode(&self, bytes: &[u8]) -> Result<Self::Instruction, Self::DecodeError>;

    /// The size in bytes, which is not 0.
    fn size(&self, instruction: &Self::Instruction) -> usize;

    /// How many bytes are known to belong to an instruction that does not decode. A listing passes over at least a word.
    fn size_of_invalid(&self, _cause: &Self::DecodeError) -> usize {
        0
    }

    /// The mnemonic.
    fn mnemonic(&self, instruction: &Self::Instruction) -> &str;

    /// The text at `address`, in UTF-8, and the part of it that a label could replace. Only that part may depend on
    /// the address.
    fn print<'t>(
        &self,
        instruction: &Self::Instruction,
        address: u64,
        text: &'t mut Self::Text,
    ) -> (&'t [u8], Option<Range<usize>>);

    /// The address that this part names, for an instruction at `address`.
    fn branch_target(&self, instruction: &Self::Instruction, address: u64) -> Option<u64>;

    /// Tells what [`Format::Json`](super::Format::Json) shows beside the text.
    fn describe(&self, instruction: &Self::Instruction, facts: &mut Facts<'_>);
}

/// Code, with all that is known about it.
pub struct Program<'a, D> {
    /// The instruction set, wherever no symbol gives a mode.
    pub isa: D,
    /// The other ways to decode.
    pub modes: Vec<Mode<D>>,
    /// The file that it comes from. Raw code has none.
    pub file: Option<File<'a>>,
    /// The sections that hold code.
    pub sections: Vec<Section<'a>>,
    /// The command that assembles [`Format::Source`](super::Format::Source), for its first line. It may be empty.
    pub command: String,
    /// Text that is printed after the code, as it is.
    pub trailer: String,
}

impl<'a, D> Program<'a, D> {
    /// Raw code at `address`. The address of its end must not overflow.
    pub fn raw(isa: D, bytes: &'a [u8], address: u64, command: String) -> Self {
        let sections =
            vec![Section { name: "", address, bytes, symbols: Vec::new(), remarks: Vec::new(), texts: Vec::new() }];
        Self { isa, modes: Vec::new(), file: None, sections, command, trailer: String::new() }
    }
}

/// A way to decode the code after some symbols.
pub struct Mode<D> {
    /// The instruction set, which has the dialect of the program's.
    pub isa: D,
    /// The key and the value that JSON shows for such symbols.
    pub tag: (&'static str, u64),
}

/// An object file, as headings describe it.
pub struct File<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its format, such as `elf32-littleriscv`.
    pub format: &'a str,
    /// What it was compiled for.
    pub target: String,
}

/// A run of code.
pub struct Section<'a> {
    /// The name, such as `.text`.
    pub name: &'a str,
    /// The address of the first byte. That of the end must not overflow.
    pub address: u64,
    /// The code.
    pub bytes: &'a [u8],
    /// The symbols from its start to its end, and no others, sorted by address.
    pub symbols: Vec<Symbol<'a>>,
    /// Lines that a listing prints after what lies at their addresses, sorted by those.
    pub remarks: Vec<(u64, String)>,
    /// What a listing prints in place of the text of the instructions at these addresses, sorted by those.
    pub texts: Vec<(u64, String)>,
}

/// A name for an address in a [`Section`].
pub struct Symbol<'a> {
    /// The name, as the file spells it.
    pub name: &'a str,
    /// The address.
    pub address: u64,
    /// The size in bytes, or 0 if the file gives none.
    pub size: u64,
    /// What stands there.
    pub kind: SymbolKind,
    /// How many bytes of data come before the code.
    pub header_size: usize,
    /// An index into [`Program::modes`].
    pub mode: Option<usize>,
    /// What source prints for it, if a label is not enough.
    pub source: Option<Spelled>,
}

/// The source that a file format gives for a [`Symbol`], which need have no name.
#[derive(Clone, Default)]
pub struct Spelled {
    /// Whole lines in place of the label. They must define the name, if there is one.
    pub definition: String,
    /// Text in place of the header, without its last line end. No other symbol may lie inside that.
    pub header: String,
}

/// What a symbol names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// An untyped place.
    Label,
    /// A function that other code calls.
    Function,
    /// A function that a host launches on a device.
    Kernel,
    /// Data amid the code.
    Data,
}

impl<'a> Section<'a> {
    /// The symbols up to and including those at `address`, and the symbols after it.
    pub(super) fn split_symbols(&self, address: u64) -> (&[Symbol<'a>], &[Symbol<'a>]) {
        self.symbols.split_at(self.symbols.partition_point(|symbol| symbol.address <= address))
    }

    pub(super) fn symbols_at(&self, address: u64) -> &[Symbol<'a>] {
        last_at(self.split_symbols(address).0, address)
    }

    /// Where `address` lies in the bytes, or their length for the address just after them.
    pub(super) fn offset_of(&self, address: u64) -> Option<usize> {
        let offset = address.wrapping_sub(self.address);
        (offset <= self.bytes.len() as u64).then_some(offset as usize)
    }
}

/// Those of `symbols` that lie at `address`. They are sorted, and none lies after it.
pub(super) fn last_at<'s, 'a>(symbols: &'s [Symbol<'a>], address: u64) -> &'s [Symbol<'a>] {
    let is_before = |symbol: &Symbol<'_>| symbol.address < address;
    if symbols.last().is_none_or(is_before) { &[] } else { &symbols[symbols.partition_point(is_before)..] }
}
