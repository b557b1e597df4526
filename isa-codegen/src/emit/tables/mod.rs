//! Emits tables with one named row a line, in the notation of the run time's macros.

mod aliases;
mod assembly;
mod banks;
mod descriptors;
mod encodings;
mod templates;
mod values;

use std::fmt::Write;

use isa_runtime as rt;

use super::{
    EmitError, Layout, Module,
    enums::Enums,
    row_names::{Namer, RowNames},
};
use crate::{
    lower::{Encodings, Lowered, Rows, SharedTables, Users},
    model::Isa,
    parallel,
};

/// A list with more items than this has them one a line.
const LONG_LIST: usize = 48;

pub(super) fn modules(lowered: &Lowered, enums: &Enums, layout: &Layout) -> Result<Vec<Module>, EmitError> {
    let (isa, namer) = (lowered.isa, Namer::new(lowered.isa));
    let encoded = || {
        let Some(encodings) = &lowered.encodings else { return Ok(Vec::new()) };
        let features = encodings.codec.banks.iter().map(|bank| layout.feature(&bank.name)).collect();
        // Forms name opcodes, mnemonics, formats and shapes without a path.
        let mut namer = namer.clone();
        namer.reserve(&enums.opcodes.identifiers);
        let names = Names::new(&encodings.tables, &mut namer);
        let writer =
            Writer { isa, encodings, tables: &encodings.tables, enums, names, layout, style: Style { features } };
        let text = || encodings.codec.has_text.then(|| writer.assembly(&namer));
        let (shared, (banks, text)) = parallel::join(|| writer.encodings(&namer), || (writer.banks(&namer), text()));
        [shared, banks].into_iter().chain(text).collect::<Result<Vec<_>, _>>()
    };
    let (encoded, described) =
        parallel::join(encoded, || descriptors::module(isa, &lowered.descriptors, enums, namer.clone()));
    Ok([described?].into_iter().chain(encoded?).collect())
}

/// Writes the tables of the encodings.
struct Writer<'a> {
    isa: &'a Isa,
    encodings: &'a Encodings<'a>,
    tables: &'a SharedTables,
    enums: &'a Enums<'a>,
    names: Names,
    layout: &'a Layout,
    style: Style<'a>,
}

macro_rules! names {
    ($($table:ident: $row:ident,)*) => {
        /// The names of the rows that generations share. They are all in one name space.
        struct Names {
            mnemonics: RowNames<rt::Mnemonic>,
            $($table: RowNames<rt::$row>,)*
        }

        impl Names {
            fn new(tables: &SharedTables, namer: &mut Namer) -> Self {
                Self { mnemonics: namer.name_lower(&tables.mnemonics), $($table: namer.name(&tables.$table),)* }
            }
        }
    };
}

names! {
    shapes: Shape, layouts: Layout, suffixes: Suffix, slots: Slot, places: Place, value_sets: ValueSet, segment_lists: SegmentList, segments: Segment,
    formulas: Formula, effects: Effects, rule_lists: Rules, rules: Rule, functions: Function, checks: Check, probes: Probe, lines: Line,
    syntax: Syntax, words: Word, patterns: Pattern, requirements: Rule, text_functions: Function,
    expansions: Expansions, preferences: Preferences, register_names: RegisterName, print_paths: PrintPath, parse_paths: ParsePath,
    templates: Template, pieces: Piece, spellings: Spellings,
}

/// How rows are grouped.
#[derive(Default)]
struct Style<'a> {
    /// The Cargo feature of each generation, where there are such.
    features: Vec<Option<&'a str>>,
}

/// What a module says before its rows.
struct Heading<'a> {
    name: &'a str,
    doc: &'a str,
    /// The modules whose rows it names, as paths from its parent.
    uses: &'a [&'a str],
    /// The types of its rows and of their items. A table of functions has none.
    types: &'a str,
}

impl Heading<'_> {
    fn module(&self) -> Module {
        let globs: Vec<String> = self.uses.iter().map(|path| format!("{path}::*")).collect();
        let mut module = Module::new(self.name, self.doc);
        if !globs.is_empty() {
            // A description may have no row that needs one of them.
            module.source += &format!("#[allow(unused_imports)]\nuse super::{{{}}};\n", globs.join(", "));
        }
        module
    }
}

impl Style<'_> {
    /// Those of `users` that are Cargo features, or none if the row is always compiled.
    fn group(&self, users: Users) -> Vec<&str> {
        let own = self.features.iter().zip(0..Users::BITS).filter(|&(_, bit)| users >> bit & 1 == 1);
        let own: Option<Vec<&str>> = own.map(|(&feature, _)| feature).collect();
        own.filter(|own| users != Users::MAX && own.len() < self.features.len()).unwrap_or_default()
    }

    /// A module with one table.
    fn table<R, I>(
        &self,
        heading: &Heading,
        (rows, names): (&Rows<R, I>, &RowNames<R>),
        row: impl Fn(&R) -> String,
        item: impl Fn(&I) -> String,
    ) -> Module {
        let mut order: Vec<_> = rows.ids().map(|id| (self.group(rows.label(id).user.banks), &names[id], id)).collect();
        let is_late = |id: rt::Id<R>| rows.label(id).is_late;
        order.sort_unstable_by(|a, b| (&a.0, is_late(a.2), a.1).cmp(&(&b.0, is_late(b.2), b.1)));
        let mut text = match heading.types {
            "" => "functions! {\n".to_owned(),
            types => format!("table! {{ {types};\n"),
        };
        for group in order.chunk_by(|a, b| a.0 == b.0) {
            let name = if group[0].0.is_empty() {
                "in_all".to_owned()
            } else {
                format!("in_{}", group[0].0.join("_").replace('-', "__"))
            };
            let _ = writeln!(text, "{name}: {} => {{", condition(&group[0].0));
            for &(_, name, id) in group {
                let entry = &rows[id];
                text.extend(["    ", name]);
                if !entry.text.is_empty() {
                    let _ = write!(text, ": {:?}", entry.text);
                }
                text.extend([" => ", &row(&entry.row)]);
                match entry.items.len() {
                    0 => {}
                    1..=LONG_LIST => text.extend([", [", &list(&entry.items, &item), "]"]),
                    _ => {
                        text += ", [\n";
                        entry.items.iter().for_each(|it| text.extend(["        ", &item(it), ",\n"]));
                        text += "    ]";
                    }
                }
                text += ";\n";
            }
            text += "}\n";
        }
        heading.module().with_text(&(text + "}\n"))
    }
}

/// The `cfg` condition that holds with any of `features`, and always if there are none.
fn condition(features: &[&str]) -> String {
    match features {
        [] => "all()".to_owned(),
        [only] => format!("feature = {only:?}"),
        _ => format!("any({})", list(features, |feature| format!("feature = {feature:?}"))),
    }
}

fn list<T>(items: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

/// A static array with one row a line. Behind a static slice, the rows would be copied to each unit that uses them.
fn array(doc: &str, name: &str, kind: &str, rows: impl IntoIterator<Item = String>) -> String {
    listing(doc, |count| format!("static {name}: [{kind}; {count}] = "), rows)
}

/// A constant slice with one row a line, for a few rows that the optimiser should see.
fn slice(doc: &str, name: &str, kind: &str, rows: impl IntoIterator<Item = String>) -> String {
    listing(doc, |_| format!("const {name}: &[{kind}] = &"), rows)
}

fn listing(doc: &str, item: impl Fn(usize) -> String, rows: impl IntoIterator<Item = String>) -> String {
    let rows: Vec<String> = rows.into_iter().map(|row| format!("    {row},\n")).collect();
    format!("/// {doc}\npub {}[\n{}];\n", item(rows.len()), rows.concat())
}

/// `.method(argument)`, if there is an argument.
fn call(method: &str, argument: Option<impl std::fmt::Display>) -> String {
    argument.map_or_else(String::new, |argument| format!(".{method}({argument})"))
}

/// `.method()`, if `applies`.
fn flag(method: &str, applies: bool) -> String {
    call(method, applies.then_some(""))
}

fn option(value: Option<String>) -> String {
    value.map_or_else(|| "None".to_owned(), |value| format!("Some({value})"))
}

/// Hexadecimal digits in groups of four.
fn hex(number: u64) -> String {
    match number {
        0 => "0".to_owned(),
        1..=0xffff => format!("{number:#x}"),
        _ => format!("{}_{:04x}", hex(number >> 16), number & 0xffff),
    }
}

fn nothing<T>(_: &T) -> String {
    String::new()
}
