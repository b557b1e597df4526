//! Emits the tables of each generation: its forms, their formats, and the tests that find them.

use isa_runtime::{self as rt, Needs};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Heading, Style, Writer, hex, list, nothing, slice};
use crate::{
    emit::{
        EmitError, Module, names,
        row_names::{Namer, RowNames},
    },
    lower::BankTables,
    model::Bank,
};

const FORMS: &str = "Every encoding, in the order of the opcodes.

A line has an operation, its mnemonic and its forms. A form has a format, its first eight bytes before operands are
stored, and the targets that have it unless they are the usual ones. `formats.rs` leads from a format to its operands.";

const FORM_IMPORTS: &str = "#[allow(unused_imports)]
use super::{FormRow, Opcode, OpcodeId, availabilities::*, big_endian, encodings::mnemonics::*, formats::*, forms};
";

impl Writer<'_> {
    /// An opcode as `forms.rs` names it: by itself, unless the module has that name for something else.
    fn opcode(&self, index: usize) -> String {
        match &*self.enums.opcodes.identifiers[index] {
            "big_endian" | "ROWS" | "ROW_COUNT" | "TABLE" => self.enums.opcodes.path(index),
            _ if self.enums.opcodes.is_numbered() => self.enums.opcodes.path(index),
            name => name.to_owned(),
        }
    }

    /// The module of a generation's forms.
    fn forms(
        &self,
        tables: &BankTables,
        formats: &RowNames<rt::Format>,
        targets: &RowNames<rt::Availability>,
    ) -> Module {
        let always = rt::Availability(rt::low_bits(tables.profiles as u8), Needs::All(&[]));
        let all = || tables.availabilities.ids();
        let usual = all().find(|&id| tables.availabilities[id].row == always).or_else(|| all().next());
        let form = |row: &rt::FormRow| {
            let shape = tables.formats[row.format].items[0].1;
            let head = match self.tables.layouts[self.tables.shapes[shape].row.layout].row.size {
                size @ 2..=8 if self.encodings.codec.big_endian => {
                    format!("big_endian({}, {size})", hex(row.head.swap_bytes() >> (64 - 8 * size)))
                }
                _ => hex(row.head),
            };
            match usual == Some(row.availability) {
                true => format!("({}, {head})", formats[row.format]),
                false => format!("({}, {head}, {})", formats[row.format], targets[row.availability]),
            }
        };
        let mut text = format!("forms! {{ usually {};\n", usual.map_or("NONE", |id| &targets[id]));
        for rows in tables.forms.chunk_by(|a, b| (a.opcode, a.mnemonic) == (b.opcode, b.mnemonic)) {
            let (opcode, mnemonic) = (self.opcode(rows[0].opcode.index()), &self.names.mnemonics[rows[0].mnemonic]);
            text.extend(["    ", &opcode, ", ", mnemonic, " => ", &list(rows, form), ";\n"]);
        }
        let variants = if self.enums.opcodes.is_numbered() { "" } else { "#[allow(unused_imports)]\nuse Opcode::*;\n" };
        Module { source: [FORM_IMPORTS, variants].concat(), ..Module::new("forms", FORMS) }.with_text(&(text + "}\n"))
    }

    /// The module of each generation.
    pub(super) fn bank_names(&self) -> Vec<String> {
        let banks = &self.encodings.codec.banks;
        names::distinct_identifiers(
            &banks.iter().map(|bank| if bank.name.is_empty() { "all" } else { &bank.name }).collect::<Vec<_>>(),
        )
    }

    pub(super) fn banks(&self, namer: &Namer) -> Result<Module, EmitError> {
        let banks = self.encodings.codec.banks.iter().zip(&self.encodings.banks).zip(self.bank_names());
        let banks = banks.map(|((bank, tables), name)| self.bank(&name, bank, tables, namer.clone()));
        let mut module = Module::new("generations", "The encodings of each generation.")
            .with_children(banks.collect::<Result<Vec<_>, _>>()?);
        module.source.insert_str(0, "#[allow(unused_imports)]\n");
        Ok(module)
    }

    fn bank(&self, name: &str, bank: &Bank, tables: &BankTables, mut namer: Namer) -> Result<Module, EmitError> {
        let (formats, availabilities) = (namer.name_local(&tables.formats), namer.name_local(&tables.availabilities));
        let (switches, style, count) = (namer.name_local(&tables.switches), Style::default(), tables.profiles);
        let variant = |&(profiles, shape, effects): &(u64, _, _)| {
            format!("({}, {}, {})", hex(profiles), self.names.shapes[shape], self.names.effects[effects])
        };
        let format_doc = format!(
            "The variants of each format: a bit for each profile that has it, its shape, and what it reads and writes.\n\n{}",
            self.profile_table(bank)
        );
        let heading = |name, doc, uses, types| Heading { name, doc, uses, types };
        let mut children = vec![
            self.forms(tables, &formats, &availabilities),
            style.table(
                &heading("formats", &format_doc, &["encodings::effects", "encodings::shapes"], "Table<Format, Choice>"),
                (&tables.formats, &formats),
                |_| "Format".to_owned(),
                variant,
            ),
            style.table(
                &heading(
                    "availabilities",
                    "The profiles that have a form, and the features that it needs besides.",
                    &[],
                    "Table<Availability, ()>",
                ),
                (&tables.availabilities, &availabilities),
                |rt::Availability(profiles, needs)| format!("Availability({}, {})", hex(*profiles), self.needs(needs)),
                nothing,
            ),
        ];
        children.extend(tables.tree.map(|_| {
            style.table(
                &heading(
                    "switches",
                    "The tests of the decision tree. rustc sorts the forms into it.",
                    &[],
                    "Table<Switch, Case>",
                ),
                (&tables.switches, &switches),
                |switch| format!("{switch:?}"),
                |&rt::Case(first, last, next)| {
                    format!("Case({}, {}, {})", hex(first.into()), hex(last.into()), switches[next])
                },
            )
        }));
        let tree = tables.tree.map(|(root, links)| tree(&switches[root], links));
        let decoder = tree.as_ref().map_or(quote!(Decoder::NONE), |_| {
            quote! { Decoder { root: TREE.0, nodes: &TREE.1, entries: &TREE.2, seconds: &TREE.3, links: &TREE.4, branches: &TREE.5 } }
        });
        let (index, first_forms) =
            if self.encodings.has_indexes { (first_forms(), quote!(&FIRST_FORMS)) } else { (quote!(), quote!(&[])) };
        let lengths = bank.lengths.iter().map(|it| {
            format!(
                "Length {{ mask: {}, value: {}, size: {}, when: {:?} }}",
                hex(it.mask.into()),
                hex(it.value.into()),
                it.size,
                it.when
            )
        });
        let (doc, count) = (format!("The encodings of {}.", names::code_span(name)), Literal::usize_unsuffixed(count));
        let module = Module::new(name, &doc)
            .with_children(children)
            .gated(self.layout.feature(&bank.name))
            .with_items(quote! {
                /// All these tables.
                pub static BANK: Bank = Bank {
                    forms: FORMS.forms,
                    variants: &VARIANTS,
                    formats: formats::ROW_COUNT,
                    uniform_formats: UNIFORM_FORMATS,
                    availabilities: availabilities::TABLE.rows,
                    lengths: LENGTHS,
                    decoder: #decoder,
                    first_forms: #first_forms,
                };
                const FORMS: Forms = Forms {
                    forms: forms::ROWS,
                    formats: &formats::TABLE,
                    shapes: encodings::shapes::TABLE.rows,
                    layouts: encodings::layouts::TABLE.rows,
                };
                const PROFILE_COUNT: usize = #count;
                const UNIFORM_FORMATS: usize = count_uniform_formats(FORMS.formats);
                const VARIANT_COUNT: usize = UNIFORM_FORMATS + (formats::ROW_COUNT - UNIFORM_FORMATS) * PROFILE_COUNT;
                static VARIANTS: [Variant; VARIANT_COUNT] = {
                    let mut all = [Variant::UNUSED; VARIANT_COUNT];
                    fill_variants(FORMS.formats, UNIFORM_FORMATS, FORMS.shapes, &mut all);
                    all
                };
                /// For each profile in turn, what each format reads and writes there.
                pub static EFFECTS: [Option<Id<Effects>>; formats::ROW_COUNT * PROFILE_COUNT] = {
                    let mut all = [None; formats::ROW_COUNT * PROFILE_COUNT];
                    fill_effects(FORMS.formats, &mut all);
                    all
                };
                #tree
                #index
            })?;
        Ok(module.with_text(&slice("The sizes of unknown instructions.", "LENGTHS", "Length", lengths)))
    }

    /// What each bit of a set of profiles stands for, as a Markdown table.
    fn profile_table(&self, bank: &Bank) -> String {
        let rows = bank.profiles.iter().enumerate().map(|(bit, profile)| {
            let features = list(&profile.features, |&id| names::code_span(&self.isa.features[id].name));
            format!("| {bit} | {features} |\n")
        });
        format!("| Bit | Features |\n|---|---|\n{}", rows.collect::<String>())
    }

    pub(super) fn needs(&self, needs: &Needs) -> String {
        match *needs {
            Needs::Has(id) => format!("Needs::Has({})", self.enums.features.path(id.index())),
            Needs::Not(inner) => format!("Needs::Not(&{})", self.needs(inner)),
            Needs::All(parts) => format!("Needs::All(&[{}])", list(parts, |part| self.needs(part))),
            Needs::Any(parts) => format!("Needs::Any(&[{}])", list(parts, |part| self.needs(part))),
        }
    }
}

fn tree(root: &str, links: usize) -> TokenStream {
    let (root, links) = (format_ident!("{root}"), Literal::usize_unsuffixed(links));
    quote! {
        const NODES: usize = switches::ROW_COUNT;
        const ENTRIES: usize = outcome_count(switches::TABLE.rows);
        const LINKS: usize = #links;
        const BRANCHES: usize = 1 << switches::TABLE.row(switches::#root).len;
        type Tree = (Node, [Node; NODES], [Entry; ENTRIES], [u16; ENTRIES], [Link; LINKS], [Branch; BRANCHES]);
        static TREE: Tree = {
            let (mut nodes, mut entries) = ([Node::EMPTY; NODES], [Entry::EMPTY; ENTRIES]);
            let (mut seconds, mut links, mut branches) = ([0; ENTRIES], [Link::EMPTY; LINKS], [Branch::EMPTY; BRANCHES]);
            let mut builder = TreeBuilder {
                nodes: &mut nodes,
                entries: &mut entries,
                seconds: &mut seconds,
                links: &mut links,
                branches: &mut branches,
                formats: &mut [FixedBits::EMPTY; formats::ROW_COUNT],
            };
            (builder.build(&switches::TABLE, switches::#root, &FORMS), nodes, entries, seconds, links, branches)
        };
    }
}

fn first_forms() -> TokenStream {
    quote! {
        static FIRST_FORMS: [u16; Opcode::COUNT + 1] = {
            let mut all = [0; Opcode::COUNT + 1];
            fill_first_forms(FORMS.forms, &mut all);
            all
        };
    }
}
