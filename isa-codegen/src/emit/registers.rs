//! Emits registers and register classes.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    EmitError, Module,
    enumeration::{Enumeration, Variant},
    tables::Tables,
};
use crate::model::{Isa, Pool};

pub(super) fn modules(isa: &Isa) -> Result<Vec<Module>, EmitError> {
    let (registers, classes) = (|| isa.registers.iter(), || isa.register_classes.iter());
    let mut tables = Tables::default();
    tables.strings("ASM_NAMES", registers().map(|register| &*register.asm_name));
    tables.string_lists("ALT_NAMES", "ALT_NAME_LISTS", registers().map(|register| &*register.alt_names));
    tables.wide_numbers("ENCODING", registers().map(|register| register.encoding));
    tables.lists("SUB_REGISTERS", registers().map(|register| register.sub_registers.iter().map(|id| id.index())));
    let mut member_lists = Pool::default();
    tables.numbers("MEMBERS", classes().map(|class| member_lists.intern(&class.members).index()));
    tables.lists("MEMBER_LISTS", member_lists.iter().map(|members| members.iter().map(|id| id.index())));
    let tables = tables.into_tokens();

    let registers = registers().map(|register| Variant::named(&register.name));
    let classes = classes().map(|class| Variant::named(&class.name));
    Ok(vec![
        Enumeration::new("Register", "A register with a name of its own.", registers)
            .into_module("register", TokenStream::new())?,
        Enumeration::new("RegisterClass", "A set of registers that an operand may name.", classes)
            .into_module("register_class", TokenStream::new())?,
        Module::verbatim("register_info", include_str!("../support/register_info.rs")),
        Module::generated(
            "register_tables",
            "The data behind registers and their classes.",
            quote! { use super::packed::{Lists, Numbers, Strings}; #tables },
        )?,
    ])
}
