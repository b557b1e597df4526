//! Finds the defs of side files by what they are about.

use isa_dsl::{Diagnostic, Record, Records, closest_name};
use rustc_hash::FxHashMap;

use super::calls::{CALL, SideFile};
use super::names::{INSTRUCTION_METHODS, OPERAND_METHODS, Patterns, method, stem};
use crate::read::llvm::fields::{is_on, optional_int, text_or_empty};
use crate::read::{Result, llvm::instructions::asm_string};

/// The classes that a side file speaks through.
const CLASSES: [&str; 12] = [
    "AliasHook",
    "BackEnd",
    "DecoderTable",
    "ExtraSize",
    "FixedText",
    "HighWordFirst",
    "Hook",
    "InstructionChoice",
    "Length",
    "LiteralHolder",
    "PseudoInst",
    "RegisterSpelling",
];

/// A def, with the position of its side file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Def<'a> {
    pub file: usize,
    pub record: Record<'a>,
}

/// All that the side files say. It is empty where there are none.
pub(crate) struct Catalog<'a> {
    pub files: &'a [SideFile],
    pub back_end: Option<Def<'a>>,
    pub hooks: Patterns<'a, Def<'a>>,
    pub literal_holders: Patterns<'a, Def<'a>>,
    pub decoder_tables: Patterns<'a, Def<'a>>,
    pub high_word_first: Patterns<'a, Def<'a>>,
    pub fixed_texts: Vec<(&'a str, Def<'a>)>,
    choices: Patterns<'a, Def<'a>>,
    exceptions: Patterns<'a, Def<'a>>,
    /// Fields of instructions, each with the bytes that a unit of it adds.
    extra_sizes: FxHashMap<&'a str, u8>,
}

/// The defs of `class`, in the order of the files and of their definitions.
fn defs<'a>(files: &'a [SideFile], class: &str) -> Vec<Def<'a>> {
    let own =
        |(file, side): (usize, &'a SideFile)| side.records.derived_from(class).map(move |record| Def { file, record });
    let mut all: Vec<_> = files.iter().enumerate().flat_map(own).collect();
    all.sort_by_key(|def| def.order());
    all
}

/// The defs of `class` by the names in their `field`. An instance of a class is named by its call too.
fn index<'a>(files: &'a [SideFile], class: &str, field: &str) -> Result<Patterns<'a, Def<'a>>> {
    let mut all = Patterns::default();
    for def in defs(files, class) {
        let call = def.record.name().strip_prefix(CALL).filter(|_| field == "Names");
        def.record.strings(field)?.into_iter().chain(call).for_each(|name| all.insert(name, def));
    }
    Ok(all)
}

impl Def<'_> {
    /// Later defs win.
    pub fn order(self) -> (usize, usize) {
        (self.file, self.record.id())
    }
}

impl<'a> Catalog<'a> {
    pub fn new(files: &'a [SideFile]) -> Result<Self> {
        let mut extra_sizes = FxHashMap::default();
        for Def { record, .. } in defs(files, "ExtraSize") {
            let bytes = u8::try_from(record.int("BytesEach")?);
            let bytes = bytes.map_err(|_| record.error("the bytes must be from 0 to 255"))?;
            extra_sizes.insert(record.string("FieldName")?, bytes);
        }
        let texts = defs(files, "FixedText").into_iter().map(|def| (text_or_empty(def.record, "Text"), def));
        let named = |class| index(files, class, "Names");
        Ok(Self {
            files,
            back_end: defs(files, "BackEnd").pop(),
            hooks: named("Hook")?,
            literal_holders: named("LiteralHolder")?,
            decoder_tables: named("DecoderTable")?,
            high_word_first: named("HighWordFirst")?,
            fixed_texts: texts.filter(|(text, _)| !text.is_empty()).collect(),
            choices: named("InstructionChoice")?,
            exceptions: index(files, "InstructionChoice", "Except")?,
            extra_sizes,
        })
    }

    pub fn defs(&self, class: &str) -> Vec<Def<'a>> {
        defs(self.files, class)
    }

    pub fn index(&self, class: &str) -> Result<Patterns<'a, Def<'a>>> {
        index(self.files, class, "Names")
    }

    /// Whether the `BackEnd` has this bit set.
    pub fn says(&self, field: &str) -> bool {
        self.back_end.is_some_and(|def| is_on(def.record, field))
    }

    /// The defs of `class`, a kind of `InstructionChoice`, that take in `instruction`.
    pub fn choosing(&self, class: &str, instruction: Record<'a>) -> Vec<Def<'a>> {
        let matches = |patterns: &Patterns<'a, Def<'a>>| match patterns.is_empty() {
            true => Vec::new(),
            false => {
                let calls = INSTRUCTION_METHODS.into_iter().chain(["DecoderNamespace"]);
                let calls = calls.filter_map(|field| method(instruction, field)).flat_map(|it| patterns.for_call(it));
                patterns.for_record(instruction).chain(calls).collect()
            }
        };
        let mut found = matches(&self.choices);
        found.retain(|def| def.record.is_a(class));
        let excepted = if found.is_empty() { Vec::new() } else { matches(&self.exceptions) };
        found.retain(|def| !excepted.contains(def));
        found.sort_by_key(|def| def.order());
        found.dedup();
        found
    }

    /// The C++ function in this field of `instruction`, unless a hook names it.
    pub fn open_method(&self, instruction: Record<'a>, field: &str) -> Option<&'a str> {
        method(instruction, field)
            .filter(|call| !self.choices.for_call(call).any(|it| it.record.is_a("InstructionHook")))
    }

    /// The bytes that C++ adds to the `Size` of `record`.
    pub fn extra_size(&self, record: Record) -> usize {
        let units = |field| optional_int(record, field).unwrap_or(0).clamp(0, u8::MAX.into()) as usize;
        self.extra_sizes.iter().map(|(&field, &bytes)| units(field) * usize::from(bytes)).sum()
    }

    /// Looks for mistakes in the user's file. One file serves several releases of LLVM, so only a def that names
    /// nothing in `back_end` gets a warning.
    pub fn check(&self, back_end: &'a Records, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let Some(SideFile { records, is_built_in: false }) = self.files.last() else { return Ok(()) };
        if CLASSES.iter().all(|class| records.derived_from(class).next().is_none()) {
            return Err(Diagnostic::error("the side file says nothing about hooks")
                .with_help("define a `Hook`, or a def of another class of \"isa/Hooks.td\""));
        }
        let mut known: Vec<&str> = back_end.classes().map(|class| class.name()).collect();
        let fields = OPERAND_METHODS.into_iter().chain(["PostEncoderMethod", "PredicateMethod", "DecoderNamespace"]);
        let keys: Vec<_> = fields.map(|field| back_end.key(field)).collect();
        for record in back_end.defs() {
            let calls = keys.iter().filter_map(|&key| method(record, key));
            known.extend(calls.flat_map(|call| [call, stem(call)]).chain([record.name()]));
        }
        let aliases =
            back_end.derived_from("InstAlias").map(|it| asm_string::select_variant(text_or_empty(it, "AsmString"), 0));
        let aliases: Vec<String> = aliases.collect();
        known.extend(aliases.iter().map(String::as_str));
        known.sort_unstable();
        known.dedup();
        for record in CLASSES.iter().flat_map(|class| records.derived_from(class)) {
            let (names, patterns) = (record.strings("Names").unwrap_or_default(), Patterns::of(record, "Names"));
            let is_known = names.iter().any(|name| name.contains('=') || known.binary_search(name).is_ok());
            if !names.is_empty() && !is_known && !known.iter().any(|name| patterns.has(name)) {
                let warning = record.warning(format!("the back end uses nothing called `{}`", names.join("` or `")));
                warnings.push(match closest_name(names[0], known.iter().copied()) {
                    Some(similar) => warning.with_help(format!("did you mean `{similar}`?")),
                    None => warning,
                });
            }
        }
        for record in records.derived_from("ExtraSize") {
            let field = record.string("FieldName")?;
            if back_end.derived_from("Instruction").all(|instruction| instruction.get(field).is_none()) {
                warnings.push(record.warning(format!("no instruction has a field called `{field}`")));
            }
        }
        for class in ["Hook", "DecoderTable"] {
            let mut seen = FxHashMap::default();
            for record in records.derived_from(class) {
                for name in record.strings("Names")? {
                    if let Some(earlier) = seen.insert(name, record).filter(|&earlier| earlier != record) {
                        let error = record.error(format!("`{name}` is explained twice"));
                        return Err(error.with_related(earlier.error("also here")));
                    }
                }
            }
        }
        Ok(())
    }
}
