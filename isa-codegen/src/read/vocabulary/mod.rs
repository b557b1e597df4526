//! Reads definitions that are written in our vocabulary, `td/isa`, into the model.
//!
//! Each generation is read by itself. Whatever depends on features inside a format is settled here, once for each
//! profile that makes a difference to it, so the model's shapes and types are static.
//!
//! [`machine`] reads what all generations share. Then [`forms`] walks the instructions of one generation, and asks
//! [`mod@format`] for each shape, which asks [`types`]. Those three see the profile through [`context`].

mod context;
mod dags;
mod dialect;
mod fields;
mod format;
mod forms;
mod machine;
mod side_file;
mod types;
mod views;

use isa_dsl::{Diagnostic, Diagnostics, Record, Records};

pub(crate) use self::{
    context::Context,
    dags::operator,
    dialect::{read as read_dialect, sigils},
    fields::bounded,
    fields::{is_word, text_of},
    format::{Bindings, Formats, Scope},
    forms::{can_share_bytes, lengths},
    machine::{Machine, opcodes::flow},
    side_file::bind,
    types::{Resolved, Subject},
    views::read as read_views,
};
use self::{
    fields::MOST_ERRORS,
    machine::{Namespace, opcodes, profiles},
};
use super::{Result, names, origins::Origins};
use crate::{
    model::{Codec, Isa, Package},
    parallel,
};

macro_rules! embedded {
    ($($name:literal),*) => { &[$((concat!("isa/", $name), include_str!(concat!("../../../td/isa/", $name)))),*] };
}

/// The vocabulary's files, by the names that definitions include.
pub const FILES: &[(&str, &str)] = embedded![
    "Aliases.td",
    "Dialect.td",
    "Hooks.td",
    "Instructions.td",
    "Isa.td",
    "Machine.td",
    "Operators.td",
    "Types.td",
    "Views.td"
];

/// The instruction set that `records` define, and warnings about it.
pub(crate) fn read(records: &Records) -> Result<(Isa, Vec<Diagnostic>), Diagnostics> {
    let mut definitions = records.derived_from("IsaDefinition");
    let definition = definitions.next().ok_or_else(|| Diagnostic::error("there is no def of `IsaDefinition`"))?;
    if let Some(second) = definitions.next() {
        let first = definition.error("the first is defined here");
        return Err(second
            .error("a description holds one instruction set, and this is a second")
            .with_related(first)
            .into());
    }
    let (mut isa, mut codec) = header(records, definition)?;
    let mut origins = Origins::new(records);
    let mut machine = machine::read(records, &mut isa, &mut codec, &mut origins)?;
    codec.dialect.sigils = dialect::sigils(&isa, &codec);
    let mut warnings = opcodes::read(&machine, &mut isa, &mut origins)?;
    let banks = profiles::read(&mut machine, &isa, &mut codec)?;

    let mut errors = Vec::new();
    for bank in parallel::map(&banks, |bank| forms::read(&Context::new(&machine, &isa, &codec), bank.clone())) {
        match bank {
            Ok(bank) => codec.banks.push(bank),
            Err(found) => errors.extend(found),
        }
    }
    if !errors.is_empty() {
        // A fault in a shared format shows up in every generation.
        let mut seen = rustc_hash::FxHashSet::default();
        errors.retain(|error| seen.insert(error.to_string()));
        return Err(errors.into_iter().take(MOST_ERRORS).collect());
    }
    warnings.extend(opcodes::summarise_forms(&machine, &mut isa, &codec));
    views::read(&machine, &mut codec, &mut warnings)?;
    (isa.codec, isa.files) = (Ok(codec), origins.into_files());
    Ok((isa, warnings))
}

/// The symbols that every constant expression knows.
pub(crate) fn symbols(records: &Records) -> Result<Vec<(String, i64)>> {
    let mut names = Namespace::new("a symbol");
    records.derived_from("Symbol").map(|it| Ok((names.claim(it, it.string("Name")?)?, it.int("Value")?))).collect()
}

/// What `definition` says about the whole instruction set.
fn header(records: &Records, definition: Record) -> Result<(Isa, Codec)> {
    let optional =
        |field| Ok::<_, Diagnostic>(Some(definition.string(field)?.to_owned()).filter(|text| !text.is_empty()));
    let mut isa = Isa::new(&names::of_isa(definition));
    isa.package =
        Package { version: optional("Version")?, description: optional("Description")?, license: optional("License")? };
    let codec = Codec {
        alignment: bounded(definition, "Alignment", 1..=16)?,
        big_endian: definition.bit("BigEndian")?,
        has_text: true,
        dialect: dialect::read(records, definition)?,
        symbols: symbols(records)?,
        ..Codec::default()
    };
    Ok((isa, codec))
}
