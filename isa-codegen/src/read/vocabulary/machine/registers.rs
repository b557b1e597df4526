//! Reads register files and named registers.

use isa_dsl::Record;

use super::{index::Machine, namespace::Namespace};
use crate::model::{Codec, Id, Register, RegisterFile, Span};
use crate::read::{
    Result,
    vocabulary::fields::{bounded, named},
};
use isa_runtime::is_word;

/// `name` without the sign that it may start with.
fn without_sigil(name: &str) -> &str {
    name.strip_prefix(['$', '%', '@', '#', '&', '?']).unwrap_or(name)
}

pub(crate) fn read_files(records: &[Record], ignores_case: bool) -> Result<Vec<RegisterFile>> {
    let (mut files, mut all_prefixes) =
        (Vec::new(), Namespace::new("a prefix of registers").ignoring_case(ignores_case));
    let is_prefix =
        |text: &String| !text.is_empty() && without_sigil(text).bytes().all(|c| is_word(c) && !c.is_ascii_digit());
    for (file, name) in named(records, "Prefixes") {
        let prefixes = all_prefixes.claim_all(file, "Prefixes")?;
        if !prefixes.iter().all(is_prefix) {
            return Err(
                file.error("a register file's prefix must be made of letters and `_`, perhaps after one of `$%@#&?`")
            );
        }
        let (size, bits) = (bounded(file, "Size", 1..=0xffff)?, bounded(file, "Width", 0..=0xffff)?);
        files.push(RegisterFile { name, prefixes, size, bits });
    }
    Ok(files)
}

pub(crate) fn read<'a>(machine: &Machine<'a>, records: &[Record<'a>], codec: &Codec) -> Result<Vec<Register>> {
    let (mut registers, mut names) =
        (Vec::new(), Namespace::new("a register").ignoring_case(codec.dialect.ignores_case));
    for (record, name) in named(records, "AsmName") {
        let span = match record.optional_record("File")? {
            Some(file) => Some(span(record, machine.id(file), &codec.register_files)?),
            None => None,
        };
        let (asm_name, alt_names) =
            (names.claim(record, record.string("AsmName")?)?, names.claim_all(record, "AltNames")?);
        alt_names.iter().chain([&asm_name]).try_for_each(|name| check_name(record, name, span, codec))?;
        let (encoding, is_null) = (span.map_or(0, |span| span.index.into()), record.bit("IsNull")?);
        registers.push(Register { name, asm_name, alt_names, encoding, span, is_null, ..Register::default() });
    }
    Ok(registers)
}

fn span(record: Record, file: Id<RegisterFile>, files: &[RegisterFile]) -> Result<Span> {
    let size = i64::from(files[file.index()].size);
    let index: u32 = bounded(record, "Index", 0..=size - 1)?;
    Ok(Span { file, index, count: bounded(record, "Count", 1..=(size - i64::from(index)).min(255))? })
}

/// Refuses a name that the parser would not read back as the register at `span`.
fn check_name(record: Record, name: &str, span: Option<Span>, codec: &Codec) -> Result<()> {
    let (files, word) = (&codec.register_files, without_sigil(name.strip_suffix('\'').unwrap_or(name)));
    if word.is_empty() || !word.bytes().all(is_word) || name.starts_with(|first: char| first.is_ascii_digit()) {
        return Err(record.error(format!(
            "{name:?} cannot name a register: use a letter, `_` or one of `$%@#&?`, then letters, `_` or digits"
        )));
    }
    let (prefix, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let file = files.iter().position(|file| {
        file.prefixes
            .iter()
            .any(|known| known == prefix || codec.dialect.ignores_case && known.eq_ignore_ascii_case(prefix))
    });
    match (file, number.parse()) {
        (Some(file), Ok(index)) if span != Some(Span { file: Id::new(file), index, count: 1 }) => {
            Err(record.error(format!("`{name}` already means register {index} of `{}`", files[file].name)))
        }
        _ => Ok(()),
    }
}
