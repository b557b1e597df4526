//! One operation in full, as text.

use anstyle::Style;
use indexmap::{IndexMap, IndexSet};

use super::{
    aliases,
    context::Words,
    diagram::{diagram, table},
    picture::{Operand, Role},
    sheet::{self, Encoding, Sheets, Source},
};
use crate::{
    SelectError, Selection,
    model::{Isa, Opcode},
    snapshot::{Instruction, Processor, Snapshot, bit_ranges, by_generation},
};

const BOLD: Style = Style::new().bold();
/// A mnemonic of more operations than this is answered with their names.
const MOST_EXPLAINED: usize = 4;
/// How many processors of one generation a table's row names.
const PROCESSORS_IN_A_ROW: usize = 3;
/// The columns after which a list of values goes on in the next line.
const VALUES_WIDTH: usize = 72;

/// Why there is nothing to explain.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// Nothing has the name.
    #[error("no instruction has the name or mnemonic `{name}`{}", suggestion.as_ref().map(|it| format!("; did you mean `{it}`?")).unwrap_or_default())]
    Unknown {
        /// What was asked for.
        name: String,
        /// The name or mnemonic that is most like it.
        suggestion: Option<String>,
    },
    /// Many operations have the mnemonic.
    #[error("`{mnemonic}` is the mnemonic of {} instructions; name one of them:\n  {}", names.len(), names.join("\n  "))]
    Ambiguous {
        /// What was asked for.
        mnemonic: String,
        /// The operations that have it.
        names: Vec<String>,
    },
    /// The chosen processors lack the operation.
    #[error("`{name}` has no encoding on {}", processors.join(" or "))]
    Absent {
        /// The operation.
        name: String,
        /// The processors.
        processors: Vec<String>,
    },
    /// A processor is unknown.
    #[error(transparent)]
    Processor(#[from] SelectError),
}

/// Describes the operation with the name or mnemonic `name`. If `processors` are given, only their encodings are shown.
/// The text has ANSI styles.
///
/// # Errors
/// If no operation has it, or too many do, or a processor is unknown.
pub fn explain(isa: &Isa, name: &str, processors: &[String]) -> Result<String, ExplainError> {
    let (snapshot, banks) = (Snapshot::of(isa), Words::all(isa));
    let (mut sheets, mut aliases) = (Sheets::new(isa, &snapshot, &banks, ""), aliases::all(&banks));
    let derived = isa.opcodes.iter().find(|it| it.public_name() == name || it.other_names.iter().any(|it| it == name));
    let mut found = find(&snapshot, derived.map_or(name, |opcode| &opcode.name));
    if found.is_empty() {
        let named = aliases.keys().filter(|alias| alias.mnemonic.eq_ignore_ascii_case(name));
        found.extend(named.map(|alias| alias.opcodes[0].index()).collect::<IndexSet<_>>());
    }
    let mut found: Vec<_> = found.into_iter().map(|index| (index, sheets.sources(index))).collect();
    if !processors.is_empty() {
        let chosen = Selection { processors: processors.to_vec(), ..Selection::default() }.chosen_processors(isa)?;
        let is_chosen = |name: &String| chosen.iter().any(|&id| isa.processors[id].name == *name);
        aliases.retain(|_, on| on.iter().any(|id| chosen.contains(id)));
        found.iter_mut().for_each(|(_, sources)| sources.retain(|it| it.form.processors.iter().any(is_chosen)));
        if let Some(&(first, _)) = found.first() {
            found.retain(|(_, sources)| !sources.is_empty());
            let absent =
                || ExplainError::Absent { name: isa.opcodes[first].name.clone(), processors: processors.to_vec() };
            found.first().ok_or_else(absent)?;
        }
    }
    if found.is_empty() {
        let known = snapshot.instructions.iter().flat_map(spellings);
        return Err(ExplainError::Unknown {
            name: name.to_owned(),
            suggestion: isa_dsl::closest_name(name, known).map(str::to_owned),
        });
    } else if found.len() > MOST_EXPLAINED {
        let names = found.into_iter().map(|(index, _)| isa.opcodes[index].name.clone()).collect();
        return Err(ExplainError::Ambiguous { mnemonic: name.to_owned(), names });
    }
    let texts = found.into_iter().map(|(index, sources)| {
        let mut lines = operation(&mut sheets, &snapshot, &isa.opcodes[index], &snapshot.instructions[index], &sources);
        let own = aliases.keys().filter(|alias| alias.opcodes.iter().any(|opcode| opcode.index() == index));
        let rows = own.flat_map(|alias| {
            let printed = if alias.is_printed { "yes" } else { "" };
            let first = [alias.syntax.clone(), printed.to_owned(), sheets.place(alias.origin)];
            continued(first, alias.meanings.clone())
        });
        lines.extend(block(table(["alias", "printed", "given at", "stands for"], &rows.collect::<Vec<_>>())));
        lines.join("\n") + "\n"
    });
    Ok(texts.collect::<Vec<_>>().join("\n"))
}

/// Rows for a last column of several `lines`. The other columns are in the first.
fn continued(mut first: [String; 3], lines: Vec<String>) -> impl Iterator<Item = [String; 4]> {
    lines.into_iter().map(move |line| {
        let [a, b, c] = std::mem::take(&mut first);
        [a, b, c, line]
    })
}

/// `text`, broken after commas.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for part in text.split_inclusive(", ") {
        match lines.last_mut().filter(|line| line.is_empty() || line.len() + part.len() <= VALUES_WIDTH) {
            Some(line) => line.push_str(part),
            None => lines.push(format!("  {part}")),
        }
    }
    lines
}

fn spellings(instruction: &Instruction) -> impl Iterator<Item = &str> {
    [&*instruction.name].into_iter().chain(instruction.spellings())
}

/// The operation with exactly this name, or else all that are spelled so in any case.
fn find(snapshot: &Snapshot, name: &str) -> Vec<usize> {
    let all = &snapshot.instructions;
    let alike =
        (0..all.len()).filter(|&index| spellings(&all[index]).any(|spelling| spelling.eq_ignore_ascii_case(name)));
    all.iter().position(|instruction| instruction.name == name).map_or_else(|| alike.collect(), |index| vec![index])
}

fn operation<'a>(
    sheets: &mut Sheets<'a>,
    snapshot: &Snapshot,
    opcode: &Opcode,
    instruction: &Instruction,
    sources: &[Source<'a>],
) -> Vec<String> {
    let separator = if opcode.summary.is_empty() { "" } else { ": " };
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}{separator}{}", opcode.name, opcode.summary)];
    let first = [
        ("in Rust", opcode.derived_name.clone().unwrap_or_default()),
        ("also named", opcode.other_names.join(", ")),
        ("mnemonic", opcode.mnemonic.clone()),
        ("number", opcode.number.to_string()),
        ("defined at", sheets.place(opcode.origin)),
    ];
    lines.extend(labelled(first.into_iter().chain(sheet::facts(instruction))));
    lines.extend(block(table(["operand", "", "type"], &sheet::descriptor_operands(instruction))));

    let encodings = sheets.encodings(sources);
    if encodings.is_empty() {
        lines.extend([String::new(), "  It has no encoding.".to_owned()]);
    }
    let processors = snapshot.processors.as_deref().unwrap_or_default();
    let mut opcodes: IndexMap<[String; 4], Vec<String>> = IndexMap::new();
    for (form, processors) in encodings.iter().map(|it| (it.form(), &it.processors)).filter(|it| it.0.opcode.is_some())
    {
        let code = form.opcode.map(|code| format!("{code:#x}")).unwrap_or_default();
        let row = [form.layout.format.clone(), code, form.mnemonic.clone(), sheets.place(form.origins.form)];
        opcodes.entry(row).or_default().extend_from_slice(processors);
    }
    let rows = opcodes
        .into_iter()
        .map(|([format, code, mnemonic, place], on)| [briefly(processors, &on), format, code, mnemonic, place]);
    lines.extend(block(table(["on", "format", "opcode", "mnemonic", "given at"], &rows.collect::<Vec<_>>())));
    for encoding in &encodings {
        lines.extend(details(sheets, encoding, &by_generation(processors, &encoding.processors)));
    }
    lines
}

/// Names the `chosen` processors, without listing much of any generation.
fn briefly(all: &[Processor], chosen: &[String]) -> String {
    let generations: IndexSet<&String> = all.iter().map(|processor| &processor.generation).collect();
    let names = generations.into_iter().flat_map(|generation| {
        let members: Vec<Processor> =
            all.iter().filter(|processor| processor.generation == *generation).cloned().collect();
        let names = by_generation(&members, chosen);
        if names.len() <= PROCESSORS_IN_A_ROW || generation.is_empty() {
            names
        } else {
            vec![format!("part of {generation}")]
        }
    });
    names.collect::<Vec<_>>().join(", ")
}

fn details(sheets: &Sheets, encoding: &Encoding, on: &[String]) -> Vec<String> {
    let (form, picture) = (encoding.form(), &sheets.pictures[encoding.picture]);
    let size = format!(", {} bytes", form.size());
    let size = if encoding.heading.contains(&size) { "" } else { &size };
    let mut lines = vec![String::new(), format!("{BOLD}{}{BOLD:#}{size}", encoding.heading)];
    let syntax = picture.syntax.as_ref().map(|syntax| format!("{}{syntax}", form.mnemonic));
    let on = if on.is_empty() { "no processor by default".to_owned() } else { on.join(", ") };
    let field = picture.cells.iter().filter(|cell| cell.role == Role::Opcode).flat_map(|cell| cell.low..=cell.high);
    let field = bit_ranges(&field.collect::<Vec<_>>());
    let code = form.opcode.filter(|_| !field.is_empty()).map(|code| format!("{code:#x}, in bits {field}"));
    let mut facts = vec![
        ("on", on),
        ("syntax", syntax.unwrap_or_default()),
        ("opcode", code.unwrap_or_default()),
        ("aliases", form.aliases.join(", ")),
    ];
    facts.extend_from_slice(&encoding.notes);
    facts.extend(picture.rules.iter().map(|rule| ("rule", rule.clone())));
    facts.extend([("given at", sheets.place(form.origins.form)), ("format at", sheets.place(picture.origin))]);
    lines.extend(labelled(facts.into_iter()));
    lines.extend(block(diagram(&picture.cells, &form.pattern)));
    let operands = picture.operands.iter().cloned().flat_map(|Operand { name, bits, usage, values }| {
        continued([name, bits, usage], values.iter().flat_map(|line| wrapped(line)).collect())
    });
    lines.extend(block(table(["operand", "bits", "use", "values"], &operands.collect::<Vec<_>>())));
    lines
}

fn labelled(facts: impl Iterator<Item = (&'static str, String)>) -> impl Iterator<Item = String> {
    facts.filter(|(_, text)| !text.is_empty()).map(|(label, text)| format!("  {label:12} {text}"))
}

/// The lines indented, after an empty one.
fn block(lines: Vec<String>) -> impl Iterator<Item = String> {
    (!lines.is_empty()).then(String::new).into_iter().chain(lines.into_iter().map(|line| format!("  {line}")))
}
