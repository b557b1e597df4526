//! Turns the model into the plain tables of the run time.
//!
//! Equal rows are stored once, whichever generations use them. [`accelerate`](crate::accelerate) may add shortcuts.
//! Then [`emit`](crate::emit) writes the tables as Rust, or [`Lowered::load`] runs them as they are:
//!
//! ```
//! # let root = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workflows/Lark.td");
//! let model = isa_codegen::Input::new(root).load()?.isa;
//! let isa = isa_codegen::lower::lower(&model)?.load()?;
//! let target = isa.target(&model.processors[0].name, "")?;
//! let add = target.assemble("add r1, r2")?;
//! assert_eq!(target.decode(add.bytes())?.to_string(), "add r1, r2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aliases;
mod descriptors;
mod forms;
mod functions;
mod load;
mod rows;
mod segments;
mod shapes;
mod slots;
mod syntax;

use std::{collections::BTreeSet, ops::RangeInclusive};

use isa_runtime as rt;

pub(crate) use self::{
    aliases::hosts,
    descriptors::Descriptors,
    descriptors::feature_ids,
    forms::BankTables,
    functions::join,
    rows::{Entry, Rows, User, Users},
};
use crate::{
    model::{Bank, Codec, Isa, Meaning, Place},
    parallel,
};

/// The description needs more than the run time's tables can hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LimitError(pub(crate) String);

impl LimitError {
    fn check(count: usize, most: usize, what: &str) -> Result<(), Self> {
        if count <= most {
            Ok(())
        } else {
            Err(Self(format!("there are {count} {what}, and there can be at most {most}")))
        }
    }
}

/// The tables of an instruction set.
pub struct Lowered<'a> {
    pub(crate) isa: &'a Isa,
    pub(crate) descriptors: Descriptors<'a>,
    pub(crate) encodings: Option<Encodings<'a>>,
}

/// The tables that decode, encode, print and parse. The fields are those of [`rt::Codec`] and [`rt::Assembly`].
pub(crate) struct Encodings<'a> {
    pub codec: &'a Codec,
    /// In ascending order.
    pub keywords: Vec<&'a str>,
    /// The expressions of all generations, which [`rt::Function`]s index, and their places.
    pub exprs: Bank,
    pub banks: Vec<BankTables>,
    pub tables: SharedTables,
    /// Whether to derive the indexes that need no table of their own in the source.
    pub has_indexes: bool,
    /// The values of [`rt::USUAL_RUNS`] and [`rt::FIELD_RUNS`] in generated code.
    pub field_runs: [usize; 2],
    pub usual_probes: usize,
}

#[derive(Default)]
pub(crate) struct SharedTables {
    pub mnemonics: Rows<rt::Mnemonic, rt::Id<rt::Mnemonic>>,
    pub shapes: Rows<rt::Shape, rt::Id<rt::Slot>>,
    pub layouts: Rows<rt::Layout>,
    pub suffixes: Rows<rt::Suffix, &'static str>,
    pub slots: Rows<rt::Slot, rt::Id<rt::ValueSet>>,
    pub places: Rows<rt::Place, rt::Run>,
    pub formulas: Rows<rt::Formula>,
    pub value_sets: Rows<rt::ValueSet>,
    pub segment_lists: Rows<rt::SegmentList, rt::Id<rt::Segment>>,
    pub segments: Rows<rt::Segment>,
    pub effects: Rows<rt::Effects, rt::Effect>,
    pub rule_lists: Rows<rt::Rules, rt::Id<rt::Rule>>,
    pub rules: Rows<rt::Rule>,
    pub functions: Rows<rt::Function>,
    pub checks: Rows<rt::Check>,
    pub probes: Rows<rt::Probe>,
    pub lines: Rows<rt::Line, rt::Id<rt::Syntax>>,
    pub syntax: Rows<rt::Syntax, rt::Id<rt::Syntax>>,
    pub words: Rows<rt::Word>,
    pub patterns: Rows<rt::Pattern>,
    pub requirements: Rows<rt::Rule>,
    pub text_functions: Rows<rt::Function>,
    pub expansions: Rows<rt::Expansions, rt::Steps>,
    pub preferences: Rows<rt::Preferences, rt::Preference>,
    pub register_names: Rows<rt::RegisterName>,
    pub print_paths: Rows<rt::PrintPath>,
    pub templates: Rows<rt::Template, rt::Id<rt::Piece>>,
    pub pieces: Rows<rt::Piece>,
    pub spellings: Rows<rt::Spellings>,
    pub parse_paths: Rows<rt::ParsePath>,
}

impl SharedTables {
    /// A place in the model's terms, which can read and write it.
    pub fn place(&self, id: rt::Id<rt::Place>) -> Place {
        let mut place = Place { constant: self.places[id].row.constant, ..Place::default() };
        for run in &self.places[id].items {
            (0..run.len).for_each(|bit| place.store(run.offset + bit, run.position + bit));
        }
        place
    }

    /// The segments of a value set.
    pub fn segments_of(&self, set: rt::Id<rt::ValueSet>) -> &Entry<rt::SegmentList, rt::Id<rt::Segment>> {
        &self.segment_lists[self.value_sets[set].row.segments]
    }

    /// Whether `set` is sure to give all `codes` a meaning.
    pub fn holds_all(&self, set: rt::Id<rt::ValueSet>, codes: RangeInclusive<u64>) -> bool {
        let mut next = *codes.start();
        while let Some(segment) = self.segment_of(set, next).filter(|segment| segment.step == 1) {
            if segment.last >= *codes.end() {
                return true;
            }
            next = segment.last + 1;
        }
        false
    }

    /// The segment that gives `code` its meaning.
    pub fn segment_of(&self, set: rt::Id<rt::ValueSet>, code: u64) -> Option<&rt::Segment> {
        let mut segments = self.segments_of(set).items.iter().map(|&id| &self.segments[id].row);
        segments.find(|segment| segment.role == rt::Role::Both && segment.holds(code))
    }
}

/// The tables of `isa`, with no shortcuts.
///
/// # Errors
/// If it exceeds a limit of the tables.
pub fn lower(isa: &Isa) -> Result<Lowered<'_>, LimitError> {
    let encode = || isa.codec.as_ref().ok().map(|codec| Encodings::new(isa, codec)).transpose();
    let (encodings, descriptors) = parallel::join(encode, || Descriptors::new(isa));
    Ok(Lowered { isa, descriptors: descriptors?, encodings: encodings? })
}

impl<'a> Encodings<'a> {
    fn new(isa: &'a Isa, codec: &'a Codec) -> Result<Self, LimitError> {
        let profiles = codec.banks.iter().map(|bank| bank.profiles.len()).sum();
        LimitError::check(profiles, rt::MAX_PROFILES, "settings of the features that formats depend on")?;
        LimitError::check(codec.register_files.len(), 254, "register files")?;
        let segments = codec.banks.iter().flat_map(|bank| bank.types.iter()).flat_map(|kind| &kind.segments);
        let keywords =
            segments.filter_map(|it| if let Meaning::Name(text) = &it.meaning { Some(&**text) } else { None });
        let keywords = keywords.collect::<BTreeSet<_>>().into_iter().collect();
        let (exprs, banks, tables) = Default::default();
        let mut encodings =
            Self { codec, keywords, exprs, banks, tables, has_indexes: false, field_runs: [1; 2], usual_probes: 0 };
        encodings.banks = forms::lower_banks(isa, &mut encodings)?;
        if codec.has_text {
            encodings.name_registers(isa)?;
        }
        Ok(encodings)
    }

    fn name_registers(&mut self, isa: &Isa) -> Result<(), LimitError> {
        // A register that no operand can be leaves its name to symbols.
        let named = self
            .tables
            .segments
            .entries()
            .map(|(_, it)| it.row)
            .filter(|it| it.tag.kind() == rt::Tag::REG && it.tag.file() == 0);
        let operands: BTreeSet<i64> = named.flat_map(|it| it.number(it.first)..=it.number(it.last)).collect();
        for (register, id) in
            isa.registers.iter().zip(0..).filter(|(it, id)| it.span.is_some() || operands.contains(&i64::from(*id)))
        {
            for name in [&register.asm_name].into_iter().chain(&register.alt_names).filter(|name| !name.is_empty()) {
                let entry = Entry::new(rt::RegisterName(rt::RegisterId(id))).with_text(name);
                self.tables.register_names.intern(User::EVERY, entry, || format!("spelled {name}"))?;
            }
        }
        Ok(())
    }

    /// Everything that some form accepts straight after its mnemonic, in ascending order.
    pub fn accepted_suffixes(&self) -> Vec<&'static str> {
        let all = self.tables.suffixes.entries().flat_map(|(_, entry)| entry.items.iter().copied());
        all.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The value of [`rt::Codec::context`].
    pub fn context(&self) -> &'static [rt::Needs] {
        self.codec.context.iter().map(forms::needs).collect::<Vec<_>>().leak()
    }

    /// The value of [`rt::Assembly::has_namesakes`].
    pub fn has_namesakes(&self) -> bool {
        let mut spellings = BTreeSet::new();
        !self.tables.register_names.entries().all(|(_, name)| spellings.insert(name.text.to_ascii_lowercase()))
    }

    /// The value of [`rt::Codec::first_test`].
    pub fn first_test(&self) -> Option<rt::Switch> {
        let mut roots = self.banks.iter().map(|bank| bank.tree.map(|(root, _)| bank.switches[root].row));
        roots.next()?.filter(|&first| roots.all(|root| root == Some(first)))
    }

    /// The value of [`rt::Codec::has_literals`].
    pub fn has_literals(&self) -> bool {
        self.tables.segments.entries().any(|(_, it)| it.row.tag.is_literal())
    }

    /// The value of [`rt::Codec::only_size`].
    pub fn only_size(&self) -> Option<u8> {
        let mut sizes =
            self.tables.layouts.entries().filter(|(_, it)| it.row.rank.is_some()).map(|(_, it)| it.row.size);
        sizes.next().filter(|&first| !self.has_literals() && sizes.all(|size| size == first))
    }

    /// The value of [`rt::Codec::has_varying_flow`].
    pub fn has_varying_flow(&self) -> bool {
        self.codec.banks.iter().flat_map(|bank| bank.shapes.iter()).any(|shape| !shape.flows.is_empty())
    }

    /// The value of [`rt::Assembly::has_named_ranges`].
    pub fn has_named_ranges(&self) -> bool {
        self.tables.segments.entries().any(|(_, it)| it.row.tag == rt::Tag::NAMED && it.row.first != it.row.last)
    }

    /// The value of [`rt::Assembly::letter_files`].
    pub fn letter_files(&self) -> Vec<Option<rt::RegFileId>> {
        let file = |letter: u8| {
            let has_it = |prefix: &String| letter.is_ascii_alphabetic() && prefix.as_bytes() == [letter];
            let index = self.codec.register_files.iter().position(|file| file.prefixes.iter().any(has_it))?;
            Some(rt::RegFileId(index as u32 + 1))
        };
        (b'A'..=b'z').map(file).collect()
    }

    /// The value of [`rt::Codec::files`].
    pub fn files(&self, isa: &Isa) -> Vec<rt::FileRow> {
        let named = rt::FileRow { prefixes: &[], size: isa.registers.len() as u32, width: 0, has_names: true };
        let numbered = self.codec.register_files.iter().enumerate().map(|(index, file)| rt::FileRow {
            prefixes: leak_all(&file.prefixes),
            size: file.size,
            width: file.bits,
            has_names: isa
                .registers
                .iter()
                .any(|register| register.span.is_some_and(|span| span.file.index() == index)),
        });
        [named].into_iter().chain(numbered).collect()
    }

    /// The value of [`rt::Codec::spans`].
    pub fn spans(&self, isa: &Isa) -> Vec<rt::SpanRow> {
        let count = isa.registers.iter().rposition(|register| register.span.is_some()).map_or(0, |last| last + 1);
        let rows = isa.registers.iter().zip(0..count as u32).map(|(register, index)| match register.span {
            Some(span) => rt::SpanRow(rt::RegisterId(index), segments::file_id(span.file), span.index, span.count),
            None => rt::SpanRow(rt::RegisterId(index), rt::RegFileId(0), index, 1),
        });
        rows.collect()
    }

    /// The value of [`rt::Codec::null_registers`].
    pub fn null_registers(&self, isa: &Isa) -> Vec<rt::RegisterId> {
        isa.registers
            .iter()
            .zip(0..)
            .filter(|(register, _)| register.is_null)
            .map(|(_, id)| rt::RegisterId(id))
            .collect()
    }
}

/// The run time's few plain references are `'static`, so what they point to stays for the life of the process.
pub(crate) fn leak(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn leak_all(texts: &[String]) -> &'static [&'static str] {
    texts.iter().map(|text| leak(text)).collect::<Vec<_>>().leak()
}
