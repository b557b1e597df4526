//! Applies a side file, which says what the C++ of a back end does.

use isa_dsl::{Diagnostic, Record, Records, closest_name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::back_end::BackEnd;
use crate::model::{Bank, Codec, Condition, Meaning, Type};
use crate::read::llvm::{
    fields::{optional_int, text_or_empty},
    machine::features::feature_string,
};
use crate::read::{Result, vocabulary};

/// The fields that name the C++ functions of an operand.
const METHOD_FIELDS: [&str; 2] = ["DecoderMethod", "EncoderMethod"];

/// The classes that a side file speaks through.
const CLASSES: [&str; 5] = ["Hook", "LiteralHolder", "ExtraSize", "DecoderTable", "HighWordFirst"];

/// What the side file says, by the names that it uses. It is empty where there is no such file.
#[derive(Default)]
pub(crate) struct SideFile<'s> {
    types: FxHashMap<&'s str, Type>,
    literal_holders: FxHashSet<&'s str>,
    tables: FxHashMap<&'s str, Condition>,
    high_word_first: FxHashSet<&'s str>,
    /// Fields of instructions, each with the bytes that a unit of it adds.
    extra_sizes: Vec<(&'s str, usize)>,
}

/// The C++ function that gives operands of type `kind` their meaning.
pub(crate) fn method_of(kind: Record<'_>) -> Option<&str> {
    METHOD_FIELDS.map(|field| text_or_empty(kind, field)).into_iter().find(|name| !name.is_empty())
}

/// The names by which a side file can mean operands of type `kind`, the most specific first.
fn names_of(kind: Record<'_>) -> impl Iterator<Item = &str> {
    let methods = METHOD_FIELDS.into_iter().filter_map(move |field| text_or_empty(kind, field).split('<').next());
    [kind.name()].into_iter().chain(methods.filter(|name| !name.is_empty()))
}

impl<'s> SideFile<'s> {
    /// Reads the side file `records`, and adds what its types need to `codec`.
    pub fn read(
        records: &'s Records,
        back_end: &BackEnd,
        codec: &mut Codec,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let kinds = back_end
            .operand_lists
            .iter()
            .flat_map(|list| list.declared.iter().map(|d| d.kind).chain(list.part_types.iter().copied()));
        let kinds: FxHashSet<Record> = kinds.collect();
        let operand_names = kinds.into_iter().flat_map(names_of).collect();
        let namespaces =
            back_end.instructions.iter().map(|&record| text_or_empty(record, "DecoderNamespace")).collect();

        let mut hooks = Self::default();
        let typed = entries(records, "Hook", &operand_names, warnings)?;
        let types = typed.iter().map(|(_, record)| record.record("Meaning")).collect::<Result<Vec<_>>>()?;
        let types = vocabulary::read_types(records, &types, back_end.isa, codec)?;
        hooks.types.extend(typed.iter().map(|&(name, _)| name).zip(types));
        hooks
            .literal_holders
            .extend(entries(records, "LiteralHolder", &operand_names, warnings)?.iter().map(|&(name, _)| name));
        for (name, record) in entries(records, "DecoderTable", &namespaces, warnings)? {
            let condition = feature_string(record.string("Features")?, back_end.isa);
            hooks.tables.insert(name, condition.map_err(|message| record.error(message))?);
        }
        let swapped = entries(records, "HighWordFirst", &namespaces, warnings)?;
        hooks.high_word_first.extend(swapped.iter().map(|&(name, _)| name));
        for record in records.derived_from("ExtraSize") {
            let (field, bytes) = (record.string("FieldName")?, u8::try_from(record.int("BytesEach")?));
            if back_end.instructions.iter().all(|instruction| instruction.get(field).is_none()) {
                warnings.push(record.warning(format!("no instruction has a field called `{field}`")));
            }
            hooks.extra_sizes.push((field, bytes.map_err(|_| record.error("the bytes must be from 0 to 255"))?.into()));
        }
        if CLASSES.iter().all(|class| records.derived_from(class).next().is_none()) {
            let file = records.files().next().map(|path| path.display().to_string()).unwrap_or_default();
            return Err(Diagnostic::error(format!("the side file {file} says nothing about hooks"))
                .with_help("define a `Hook`, or a def of another class of \"isa/Hooks.td\""));
        }
        Ok(hooks)
    }

    /// Whether operands of type `kind` hold the instruction's literal.
    pub fn holds_literal(&self, kind: Record) -> bool {
        !self.literal_holders.is_empty() && names_of(kind).any(|name| self.literal_holders.contains(name))
    }

    /// Whether the side file gives operands of type `kind` a type.
    pub fn explains(&self, kind: Record) -> bool {
        !self.types.is_empty() && names_of(kind).any(|name| self.types.contains_key(name))
    }

    /// The type that the side file gives such operands, called `name` if it has none. Unless a literal may follow, its
    /// code is raw.
    pub fn operand_type(&self, kind: Record, name: &str, allows_literal: bool) -> Option<Type> {
        let mut explained = names_of(kind).find_map(|name| self.types.get(name))?.clone();
        if explained.name.is_empty() {
            explained.name = name.to_owned();
        }
        for segment in &mut explained.segments {
            if !allows_literal && matches!(segment.meaning, Meaning::Literal(_)) {
                segment.meaning = Meaning::Raw;
            }
        }
        Some(explained)
    }

    /// The bytes that C++ adds to the `Size` of `record`.
    pub fn extra_size(&self, record: Record) -> usize {
        let units = |field| optional_int(record, field).unwrap_or(0).clamp(0, u8::MAX.into()) as usize;
        self.extra_sizes.iter().map(|&(field, bytes)| units(field) * bytes).sum()
    }

    /// Whether the encodings of a decoder namespace are said to start with their most significant word.
    pub fn has_high_word_first(&self, namespace: &str) -> bool {
        self.high_word_first.contains(namespace)
    }

    /// What the encodings of a decoder namespace require.
    pub fn table_condition(&self, namespace: &str) -> Option<&Condition> {
        self.tables.get(namespace)
    }
}

/// Checks that the types of `side_file` suit the fields that they were given to.
pub(crate) fn check_types(side_file: &Records, bank: &Bank, big_endian: bool) -> Result<()> {
    for slot in bank.slots.iter() {
        let (kind, width) = (&bank.types[slot.typing.types()[0]], bank.places[slot.place].width);
        let fault = kind.segments.iter().find_map(|segment| match segment.meaning {
            Meaning::Literal(_) if big_endian => Some("a `Literal` needs little-endian order".to_owned()),
            Meaning::Int(int) if int.signed && segment.last.checked_shr(width.into()).is_some_and(|high| high != 0) => {
                Some(format!("the signed integer of `{}` is wider than the {width} bits of `{}`", kind.name, slot.name))
            }
            _ => None,
        });
        if let Some(message) = fault {
            return Err(side_file
                .def(&kind.name)
                .map_or_else(|| Diagnostic::error(&message), |def| def.error(&message)));
        }
    }
    Ok(())
}

/// Each of the `Names` of the defs of `class`, with its def. One file serves several releases of LLVM, so only a def
/// that names nothing `known` gets a warning.
fn entries<'s>(
    records: &'s Records,
    class: &str,
    known: &FxHashSet<&str>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(&'s str, Record<'s>)>> {
    let mut entries: Vec<(&str, Record)> = Vec::new();
    for record in records.derived_from(class) {
        let names = record.strings("Names")?;
        if let Some(first) = names.first().filter(|_| !names.iter().any(|name| known.contains(name))) {
            let warning = record.warning(format!("the back end uses nothing called `{}`", names.join("` or `")));
            let mut candidates: Vec<&str> = known.iter().copied().collect();
            candidates.sort_unstable();
            warnings.push(match closest_name(first, candidates) {
                Some(similar) => warning.with_help(format!("did you mean `{similar}`?")),
                None => warning,
            });
        }
        for name in names {
            if let Some((_, earlier)) = entries.iter().find(|(earlier, _)| *earlier == name) {
                return Err(record
                    .error(format!("`{name}` is explained twice"))
                    .with_related(earlier.error("also here")));
            }
            entries.push((name, record));
        }
    }
    Ok(entries)
}
