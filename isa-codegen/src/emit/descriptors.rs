//! Emits the opcode enum and the tables behind its descriptors.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

use super::{
    EmitError, Module,
    enumeration::{Enumeration, Variant},
    names,
    tables::{Tables, optional},
};
use crate::model::{Id, Isa, Opcode, OperandInfo, Pool, Register};

pub(super) fn modules(isa: &Isa) -> Result<Vec<Module>, EmitError> {
    let mut shared = Shared::default();
    let mut tables = shared.opcode_tables(&isa.opcodes);
    let operand_types = shared.operand_tables(&mut tables);
    let tables = tables.into_tokens();

    let operand_types = operand_types.iter().map(|name| Variant::named(name));
    let sched_classes = isa.sched_classes.iter().map(|class| Variant::named(&class.name));
    let memory_spaces = (isa.memory_spaces.iter())
        .map(|space| Variant { doc: names::markdown(&space.description), ..Variant::named(&space.name) });
    Ok(vec![
        opcode_enum(&isa.opcodes)?,
        Enumeration::new("OperandType", "What kind of value an operand holds.", operand_types)
            .into_module("operand_type", TokenStream::new())?,
        Enumeration::new("SchedClass", "Operations that are scheduled alike.", sched_classes)
            .into_module("sched_class", TokenStream::new())?,
        Enumeration::new("MemorySpace", "An address space.", memory_spaces)
            .into_module("memory_space", TokenStream::new())?,
        Module::verbatim("flags", include_str!("../support/flags.rs")).public(),
        Module::verbatim("descriptor", include_str!("../support/descriptor.rs")).public(),
        Module::generated(
            "descriptor_tables",
            "The data behind descriptors.",
            quote! { use super::packed::{Lists, Numbers, Strings}; #tables },
        )?,
    ])
}

pub(super) fn opcode_enum(opcodes: &[Opcode]) -> Result<Module, EmitError> {
    let variants = opcodes.iter().map(|opcode| {
        let mut doc = names::code_span(&opcode.mnemonic);
        if !opcode.summary.is_empty() {
            doc += if doc.is_empty() { "" } else { ": " };
            doc += &names::markdown(&opcode.summary);
        }
        Variant { doc, number: Some(opcode.number), ..Variant::named(&opcode.name) }
    });
    let number = if opcodes.is_empty() { quote!(match self {}) } else { quote!(self as u32) };
    let numbering = quote! {
        impl Opcode {
            /// The number, which is also the discriminant.
            #[inline]
            pub const fn number(self) -> u32 {
                #number
            }
            /// The operation with this number.
            #[inline]
            pub fn from_number(number: u32) -> Option<Self> {
                let in_place = Self::ALL.get(number as usize).filter(|opcode| opcode.number() == number).copied();
                in_place.or_else(|| {
                    let index = Self::ALL.binary_search_by_key(&number, |opcode| opcode.number());
                    index.ok().map(|index| Self::ALL[index])
                })
            }
        }
    };
    Enumeration::new("Opcode", "An operation.", variants).into_module("opcode", numbering)
}

/// The columns that operations with equal descriptors share.
const ROW_COLUMNS: [&str; 12] = [
    "FAMILY",
    "SIZE",
    "DEFINITIONS",
    "OPERANDS",
    "IMPLICIT_USES",
    "IMPLICIT_DEFS",
    "SCHED_CLASS",
    "FLOW",
    "MEMORY_SPACE",
    "ATOMIC",
    "FLAGS",
    "TARGET_FLAGS",
];

/// Values that are stored once, however many descriptors hold them.
#[derive(Default)]
struct Shared<'a> {
    text: Pool<&'a str>,
    operands: Pool<&'a OperandInfo>,
    operand_lists: Pool<Vec<usize>>,
    /// Readers share operand lists between operations, which spares hashing most of them.
    operand_lists_by_address: FxHashMap<*const [OperandInfo], usize>,
    register_lists: Pool<&'a [Id<Register>]>,
}

impl<'a> Shared<'a> {
    fn text(&mut self, text: &'a str) -> usize {
        self.text.intern(text).index()
    }

    /// The values of [`ROW_COLUMNS`].
    fn row(&mut self, opcode: &'a Opcode) -> [u64; ROW_COLUMNS.len()] {
        let operands = *self.operand_lists_by_address.entry(&raw const *opcode.operands).or_insert_with(|| {
            let list = opcode.operands.iter().map(|operand| self.operands.intern(operand).index()).collect();
            self.operand_lists.intern(list).index()
        });
        [
            self.text(&opcode.family) as u64,
            opcode.size.into(),
            opcode.definitions.into(),
            operands as u64,
            self.register_lists.intern(&opcode.implicit_uses).index() as u64,
            self.register_lists.intern(&opcode.implicit_defs).index() as u64,
            opcode.sched_class.index() as u64,
            opcode.flow as u64,
            optional(opcode.memory_space.map(Id::index)) as u64,
            opcode.atomic.into(),
            opcode.flags.0,
            opcode.target_flags,
        ]
    }

    fn opcode_tables(&mut self, opcodes: &'a [Opcode]) -> Tables {
        let (mut tables, mut rows) = (Tables::default(), Pool::default());
        // The empty string takes index 0, so that a column without any text takes no space.
        self.text("");
        tables.numbers("MNEMONIC", opcodes.iter().map(|opcode| self.text(&opcode.mnemonic)));
        tables.numbers("ASM_STRING", opcodes.iter().map(|opcode| self.text(&opcode.asm_string)));
        tables.numbers("SUMMARY", opcodes.iter().map(|opcode| self.text(&opcode.summary)));
        tables.numbers("PLAIN_FORM", opcodes.iter().map(|opcode| optional(opcode.plain_form.map(Id::index))));
        tables.numbers("ROW", opcodes.iter().map(|opcode| rows.intern(self.row(opcode)).index()));
        for (column, name) in ROW_COLUMNS.iter().enumerate() {
            tables.wide_numbers(name, rows.iter().map(|row| row[column]));
        }
        tables.lists("REGISTER_LISTS", self.register_lists.iter().map(|list| list.iter().map(|id| id.index())));
        tables.lists("OPERAND_LISTS", self.operand_lists.iter().map(|list| list.iter().copied()));
        tables
    }

    /// Adds the remaining tables, and returns the names of the operand types.
    fn operand_tables(mut self, tables: &mut Tables) -> Vec<&'a str> {
        let operands: Vec<&OperandInfo> = self.operands.iter().copied().collect();
        let mut types: Vec<&str> = operands.iter().map(|operand| &*operand.operand_type).collect();
        types.sort_unstable();
        types.dedup();
        let mut column = |name, value: &mut dyn FnMut(&'a OperandInfo) -> usize| {
            tables.numbers(name, operands.iter().copied().map(value));
        };
        column("OPERAND_NAME", &mut |operand| self.text(&operand.name));
        column("OPERAND_PARENT", &mut |operand| optional(operand.parent.as_deref().map(|name| self.text(name))));
        column("OPERAND_CLASS", &mut |operand| optional(operand.class.map(Id::index)));
        column("OPERAND_TYPE", &mut |operand| types.partition_point(|&name| name < &*operand.operand_type));
        column("OPERAND_TIED_TO", &mut |operand| optional(operand.tied_to.map(|index| index as usize)));
        column("OPERAND_EARLY_CLOBBER", &mut |operand| operand.early_clobber.into());
        column("OPERAND_PREDICATE", &mut |operand| operand.predicate.into());
        column("OPERAND_OPTIONAL_DEF", &mut |operand| operand.optional_def.into());
        tables.strings("TEXT", self.text.iter().copied());
        types
    }
}
