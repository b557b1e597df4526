//! Emits the encoder, the decoder, the printer and the parser: tables for each generation, and the code that reads them.

mod accesses;
mod bank;
mod exprs;
mod filters;
mod glances;
mod globals;
mod guards;
mod hints;
mod nodes;
mod packing;
mod slots;
mod spellings;
mod steps;
mod stretches;
mod text;
mod tree;
mod types;
mod values;

use std::collections::BTreeSet;

use bank::BankPacker;
use proc_macro2::TokenStream;
use quote::quote;

use super::{EmitError, Module, names};
use crate::{
    model::{Bank, Codec, Isa, Meaning},
    parallel,
    support::rows::MAX_OPERANDS,
};

/// The Cargo feature of the printer and the parser.
const TEXT: &str = "text";

macro_rules! support {
    ($($name:literal),* $(,)?) => {
        [$(Module::verbatim($name, include_str!(concat!("../../support/", $name, ".rs")))),*]
    };
}

/// What every bank must agree on.
struct Names<'a> {
    /// In ascending order.
    keywords: Vec<&'a str>,
    /// The longest name or prefix of a register.
    longest_register: usize,
    first_test: tree::Test,
    /// Where the eight bytes start that a filter's last glance can see.
    last_glance_byte: u8,
}

impl<'a> Names<'a> {
    fn new(isa: &'a Isa, codec: &'a Codec) -> Self {
        let segments = codec.banks.iter().flat_map(|bank| bank.types.iter()).flat_map(|kind| &kind.segments);
        let keywords: BTreeSet<&str> = segments
            .filter_map(|segment| match &segment.meaning {
                Meaning::Name(text) => Some(text.as_str()),
                _ => None,
            })
            .collect();
        let registers = isa.registers.iter().flat_map(|register| [&register.name, &register.asm_name]);
        let files = codec.register_files.iter().flat_map(|file| file.prefixes.iter().chain([&file.name]));
        let longest_register = registers.chain(files).map(String::len).max().unwrap_or(0);
        let is_long = codec.banks.iter().flat_map(|bank| bank.shapes.iter()).any(|shape| shape.size > 8);
        Self {
            keywords: keywords.into_iter().collect(),
            longest_register,
            first_test: tree::Test::first(codec),
            last_glance_byte: if is_long { 4 } else { 0 },
        }
    }

    fn keyword(&self, text: &str) -> usize {
        self.keywords.partition_point(|&keyword| keyword < text)
    }
}

/// The modules of one generation.
struct PackedBank {
    core: Module,
    text: Option<Module>,
    /// The first entry of each profile's decision tree.
    roots: Vec<u32>,
    longest_text: usize,
    verdict_bytes: usize,
}

/// The modules that encode and decode, and print and parse where the description has a syntax.
pub(crate) fn modules(isa: &Isa, codec: &Codec) -> Result<Vec<Module>, EmitError> {
    let counts = [
        ("generations", codec.banks.len()),
        ("value types", codec.value_types.len()),
        ("register files", codec.register_files.len()),
    ];
    if let Some((what, _)) = counts.into_iter().find(|&(_, count)| count >= usize::from(u8::MAX)) {
        return Err(EmitError::Limit(format!("an instruction set can have at most 254 {what}")));
    }
    let names = Names::new(isa, codec);
    let packed: Vec<PackedBank> =
        parallel::map(&codec.banks, |bank| pack(isa, codec, bank, &names)).into_iter().collect::<Result<_, _>>()?;

    let mut modules = Vec::new();
    modules.extend(support!["bank", "bits", "float", "named", "operator", "table", "rows", "slot_read", "slot_write"]);
    modules.extend(support!["decode", "decode_error", "effects", "encode", "form", "instruction"].map(Module::public));
    modules.extend(support!["misfit", "operand", "operands", "reg", "target"].map(Module::public));
    modules.extend([
        globals::banks(isa, codec, &names, &packed)?,
        globals::register_files(isa, codec)?,
        globals::keywords(&names)?,
        globals::value_types(codec)?,
        globals::modifiers(codec)?,
    ]);
    if codec.has_text {
        let parser = support!["assemble", "cursor", "number", "parse", "parse_value", "register_text"];
        let private = parser.into_iter().chain(support!["print", "text_bank", "text_rows"]);
        let public = support!["expression", "parse_error", "text"].map(Module::public);
        modules.extend(private.chain(public).map(|module| module.gated(TEXT)));
        modules.push(globals::text_banks(isa, codec, &packed)?);
    }
    modules.extend(packed.into_iter().flat_map(|bank| [bank.core].into_iter().chain(bank.text)));
    Ok(modules)
}

fn pack(isa: &Isa, codec: &Codec, bank: &Bank, names: &Names) -> Result<PackedBank, EmitError> {
    if bank.forms.len() >= usize::from(u16::MAX) {
        return Err(packing::too_large("forms"));
    } else if bank.availabilities.len() > usize::from(u16::MAX) {
        return Err(packing::too_large("conditions"));
    } else if let Some(form) = bank.forms.iter().find(|form| bank.shapes[form.shape].operands.len() > MAX_OPERANDS) {
        let (name, count) = (&isa.opcodes[form.opcode].name, bank.shapes[form.shape].operands.len());
        let message = format!("`{name}` has {count} operands, and an encoding can have at most {MAX_OPERANDS}");
        return Err(EmitError::Limit(message));
    }
    let mut packer = BankPacker::new(isa, codec, bank, names);
    let text = codec.has_text.then(|| text::pack(&mut packer)).transpose()?;
    let (items, roots, verdict_bytes) = packer.finish()?;
    let longest_text = text.as_ref().map_or(0, |(_, longest)| *longest);
    let core = bank_module(bank, "codec", "encode and decode", items)?;
    let text = text.map(|(items, _)| bank_module(bank, "text", "print and parse", items)).transpose()?;
    Ok(PackedBank { core, text: text.map(|module| module.gated(TEXT)), roots, longest_text, verdict_bytes })
}

fn bank_module(bank: &Bank, part: &str, purpose: &str, items: TokenStream) -> Result<Module, EmitError> {
    let items = quote! {
        #![allow(unused_imports, unused_parens, unused_variables, clippy::all)]
        use super::{bits::Bits, operator::{BinaryOp, distinct}, rows::Table};
        #items
    };
    if bank.name.is_empty() {
        return Module::generated(&format!("{part}_tables"), &format!("The tables that {purpose}."), items);
    }
    let name = format!("{part}_tables_{}", names::identifier(&bank.name));
    let summary = format!("The tables that {purpose} {}.", names::code_span(&bank.name));
    Ok(Module::generated(&name, &summary, items)?.gated(&bank.name))
}
