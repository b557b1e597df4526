//! Emits the tables that all generations decode and encode with.

use isa_runtime::{self as rt, Subject};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::{Heading, Writer, array, call, descriptors::feature_list, flag, hex, list, nothing, option, slice};
use crate::{
    emit::{
        EmitError, Module,
        functions::Functions,
        module::gate,
        names,
        row_names::{Namer, RowNames},
    },
    lower::{Rows, feature_ids},
};

const SHAPES: &str = "What forms share: a layout, rules, text, a shortcut, and in brackets the operands.";
const SLOTS: &str = "Operands, and the views of bits that syntax takes: a name, a place, and in brackets the values.

Where other bits select the values, the brackets have each choice.";
const EFFECTS: &str =
    "What instructions read and write: where the reads of registers end, where their writes do, and in
brackets all effects. Operands count from 0.";
const PLACES: &str =
    "Where codes lie. Bit `n` of an instruction is bit `n % 8` of its byte `n / 8`, in either byte order.";

impl Writer<'_> {
    pub(super) fn encodings(&self, namer: &Namer) -> Result<Module, EmitError> {
        let (tables, names, style) = (self.tables, &self.names, &self.style);
        let heading = |name, doc, uses, types| Heading { name, doc, uses, types };
        let shape_uses = ["checks", "layouts", "rule_lists", "slots", "assembly::lines", "assembly::templates"];
        let children = [
            style.table(
                &heading("shapes", SHAPES, &shape_uses[..4 + 2 * usize::from(self.encodings.codec.has_text)], "Table<Shape, Id<Slot>>"),
                (&tables.shapes, &names.shapes),
                |row| self.shape(row),
                |&id| names.slots[id].clone(),
            ),
            style.table(
                &heading("slots", SLOTS, &["formulas", "functions", "places", "value_sets"], "Table<Slot, Id<ValueSet>>"),
                (&tables.slots, &names.slots),
                |row| self.slot(row),
                |&id| names.value_sets[id].clone(),
            ),
            style.table(
                &heading("places", PLACES, &[], "Table<Place, Run>"),
                (&tables.places, &names.places),
                |row| format!("Place {{ stored: {}, constant: {} }}", hex(row.stored), hex(row.constant)),
                |run| format!("{run:?}"),
            ),
            style.table(
                &heading("formulas", "How codes are computed from the stored bits, and back.", &["functions"], "Table<Formula, ()>"),
                (&tables.formulas, &names.formulas),
                |row| {
                    let [inverse, valid] = [row.inverse, row.valid].map(|it| option(it.map(|id| names.functions[id].clone())));
                    format!("Formula {{ value: {}, inverse: {inverse}, valid: {valid} }}", names.functions[row.value])
                },
                nothing,
            ),
            self.value_sets(),
            self.segment_lists(),
            self.segments(),
            style.table(
                &heading("layouts", "The name of a format, its size, its fixed bits, its rank and its suffix.", &["suffixes"], "Table<Layout, ()>"),
                (&tables.layouts, &names.layouts),
                |row| {
                    let layout = format!("layout({}, [{}], {:?}, {})", row.size, list(row.fixed, hex), row.rank, names.suffixes[row.suffix]);
                    layout + &flag("alias", row.is_alias) + &call("tail", (row.tail != [0; 2]).then(|| format!("[{}]", list(row.tail, hex))))
                },
                nothing,
            ),
            style.table(
                &heading("mnemonics", "Mnemonics, and in brackets their aliases.", &[], "Table<Mnemonic, Id<Mnemonic>>"),
                (&tables.mnemonics, &names.mnemonics),
                |row| row.0.map_or("Mnemonic(None)".to_owned(), |id| format!("spells({})", self.enums.opcodes.path(id.index()))),
                |&id| names.mnemonics[id].clone(),
            ),
            style.table(
                &heading("suffixes", "What is printed straight after a mnemonic, and in brackets what is accepted.", &[], "Table<Suffix, &str>"),
                (&tables.suffixes, &names.suffixes),
                |_| "Suffix".to_owned(),
                |text| format!("{text:?}"),
            ),
            style.table(
                &heading("effects", EFFECTS, &["functions"], "Table<Effects, Effect>"),
                (&tables.effects, &names.effects),
                |row| format!("{row:?}"),
                |effect| self.effect(effect),
            ),
            style.table(
                &heading("rule_lists", "The rules of shapes.", &["rules"], "Table<Rules, Id<Rule>>"),
                (&tables.rule_lists, &names.rule_lists),
                |_| "Rules".to_owned(),
                |&id| names.rules[id].clone(),
            ),
            self.rules("rules", (&tables.rules, &names.rules), &names.functions),
            self.functions((&tables.functions, &names.functions), namer.clone())?,
            style.table(
                &heading("checks", "Shortcuts that accept most instructions of a shape: its size, its fixed bits, and probes with their positions.", &["probes"], "Table<Check, ()>"),
                (&tables.checks, &names.checks),
                |row| {
                    let probes = list(row.probes(), |(probe, at)| format!("({}, {at})", names.probes[probe]));
                    format!("check({}, {}, &[{probes}]){}", row.size, hex(row.mask), flag("idle", row.count == 0))
                },
                nothing,
            ),
            style.table(
                &heading("probes", "For each value of some bits: the size of an operand's literal, or `?` if it may be invalid.", &[], "Table<Probe, ()>"),
                (&tables.probes, &names.probes),
                |row| format!("probe({:?})", String::from_utf8_lossy(&row[..1 << rt::probe_width(row)])),
                nothing,
            ),
        ];
        let module =
            Module::new("encodings", "The tables that all generations decode and encode with.").with_children(children);
        Ok(module.with_items(self.codec())?.with_text(&self.small_tables()))
    }

    fn shape(&self, row: &rt::Shape) -> String {
        let names = &self.names;
        let shape = format!("shape({})", names.layouts[row.layout]);
        let (rules, line) = (
            call("rules", row.rules.map(|id| &names.rule_lists[id])),
            call("text", row.line.map(|id| &names.lines[id])),
        );
        shape
            + &rules
            + &line
            + &call("prints", row.template.map(|id| &names.templates[id]))
            + &call("check", row.check.map(|id| &names.checks[id]))
    }

    fn slot(&self, row: &rt::Slot) -> String {
        let flags = [("input", row.is_input), ("result", row.is_result), ("optional", row.has_default)];
        let modifiers =
            row.modifier_bits().map(|(flag, position)| format!(".modifier({}, {position})", self.modifiers(flag)));
        let slot = format!(
            "slot({}){}",
            self.names.places[row.place],
            flags.map(|(method, applies)| flag(method, applies)).concat()
        );
        let formula = call("computed_by", row.formula.map(|id| &self.names.formulas[id]));
        slot + &modifiers.collect::<String>()
            + &formula
            + &call("selected_by", row.selector.map(|id| &self.names.functions[id]))
    }

    pub(super) fn modifiers(&self, flags: u8) -> String {
        let own =
            names::modifiers(self.encodings.codec).into_iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1);
        own.map(|(_, name)| format!("Modifiers::{name}.0")).collect::<Vec<_>>().join(" | ")
    }

    fn effect(&self, effect: &rt::Effect) -> String {
        let (enums, functions) = (self.enums, &self.names.functions);
        let name = |reads, writes| if effect.writes { writes } else { reads };
        let (verb, subject) = match effect.subject {
            Subject::Operand(index) => (name("read", "write"), index.to_string()),
            Subject::Implicit(id) => (name("uses", "defs"), enums.registers.path(id.index())),
            Subject::Derived(id) => ("via", enums.registers.path(id.index())),
            Subject::Listed(index, number) => (name("read_listed", "write_listed"), format!("{index}, {number}")),
            Subject::Flow(flow) => ("leads_to", format!("Flow::{flow:?}")),
            Subject::Unknown => ("unknown", String::new()),
            Subject::Memory(space) => {
                (name("loads", "stores"), option(space.map(|id| enums.memory_spaces.path(id.index()))))
            }
        };
        let (when, first) =
            (call("when", effect.when.map(|id| &functions[id])), call("first", effect.count.map(|id| &functions[id])));
        let extent =
            call("inexact", effect.extent.map(|(extent, when)| format!("Extent::{extent:?}, {}", functions[when])));
        format!("{verb}({subject}){when}{first}{extent}")
    }

    pub(super) fn rules(
        &self,
        name: &str,
        table: (&Rows<rt::Rule>, &RowNames<rt::Rule>),
        functions: &RowNames<rt::Function>,
    ) -> Module {
        let doc = "What legal instructions meet, and what to tell someone who breaks it.";
        let heading = Heading { name, doc, uses: &["functions"], types: "Table<Rule, ()>" };
        self.style.table(
            &heading,
            table,
            |&rt::Rule(holds, message)| format!("Rule({}, {message:?})", functions[holds]),
            nothing,
        )
    }

    /// A table of functions, with their code in a module below it.
    pub(super) fn functions(
        &self,
        (rows, names): (&Rows<rt::Function>, &RowNames<rt::Function>),
        namer: Namer,
    ) -> Result<Module, EmitError> {
        let mut functions = Functions::new(&self.encodings.exprs, namer);
        let add = |id| (rows[id].row, functions.add(&names[id], rows[id].row, rows.label(id).user));
        let name_of: FxHashMap<rt::Function, String> = rows.ids().map(add).collect();
        let heading =
            Heading { name: "functions", doc: "Expressions over the bits of an instruction.", uses: &[], types: "" };
        let module = self.style.table(&heading, (rows, names), |row| name_of[row].clone(), nothing);
        Ok(module.with_children([functions.into_module()?]))
    }

    fn codec(&self) -> TokenStream {
        let tables = [
            "mnemonics",
            "shapes",
            "layouts",
            "suffixes",
            "slots",
            "places",
            "value_sets",
            "segment_lists",
            "segments",
        ];
        let tables = tables
            .into_iter()
            .chain(["formulas", "rule_lists", "rules", "functions", "checks", "probes"])
            .map(|name| format_ident!("{name}"));
        let banks = self.bank_names().into_iter().zip(&self.encodings.codec.banks).map(|(name, bank)| {
            let effects = format_ident!("{}_EFFECTS", name.to_uppercase());
            let (constant, name) = (format_ident!("{}_BANK", name.to_uppercase()), format_ident!("{name}"));
            let (gate, feature) = (gate(self.layout.feature(&bank.name)), self.layout.feature(&bank.name).into_iter());
            quote! {
                #gate const #constant: Option<&Bank> = Some(&generations::#name::BANK);
                #gate const #effects: &[Option<Id<Effects>>] = &generations::#name::EFFECTS;
                #(
                    #[cfg(not(feature = #feature))] const #constant: Option<&Bank> = None;
                    #[cfg(not(feature = #feature))] const #effects: &[Option<Id<Effects>>] = &[];
                )*
            }
        });
        let effects = self.bank_names().into_iter().map(|name| format_ident!("{}_EFFECTS", name.to_uppercase()));
        let (shortcuts, indexes) =
            self.encodings.has_indexes.then(indexes).unwrap_or((quote!(SlotShortcuts::NONE), quote!()));
        let modifiers = self.encodings.codec.modifiers.iter().map(|modifier| &modifier.name);
        let context = self.encodings.context().iter().map(|needs| self.needs(needs).parse::<TokenStream>().ok());
        let (has_aliases, has_varying_flow) = (self.tables.expansions.len() != 0, self.encodings.has_varying_flow());
        let only_size =
            self.encodings.only_size().map(Literal::u8_unsuffixed).map_or(quote!(None), |it| quote!(Some(#it)));
        let first_test = self.encodings.first_test().map_or(quote!(None), |rt::Switch { position, len }| {
            let [position, len] = [position, len].map(Literal::u8_unsuffixed);
            quote!(Some(Switch { position: #position, len: #len }))
        });
        let (has_literals, usual_probes) =
            (self.encodings.has_literals(), Literal::usize_unsuffixed(self.encodings.usual_probes));
        quote! {
            /// All these tables.
            pub const CODEC: &Codec = &Codec {
                alignment: ALIGNMENT,
                only_size: #only_size,
                big_endian: BIG_ENDIAN,
                has_literals: #has_literals,
                has_aliases: #has_aliases,
                has_varying_flow: #has_varying_flow,
                context: &[#(#context),*],
                dialect: DIALECT,
                profile_features: PROFILE_FEATURES,
                profiles: &PROFILES,
                #(#tables: #tables::TABLE,)*
                files: &FILES,
                spans: &SPANS,
                null_registers: NULL_REGISTERS,
                modifiers: &[#(#modifiers),*],
                value_types: &VALUE_TYPES,
                first_test: #first_test,
                usual_probes: #usual_probes,
                shortcuts: #shortcuts,
            };
            /// What instructions read and write.
            pub const EFFECTS: &EffectTables = &EffectTables { lists: effects::TABLE, generations: &[#(#effects),*] };
            #(#banks)*
            #indexes
        }
    }

    fn small_tables(&self) -> String {
        let (isa, encodings, enums) = (self.isa, self.encodings, self.enums);
        let register = |id: rt::RegisterId| enums.registers.path(id.index());
        let profiles =
            encodings.codec.banks.iter().zip(self.bank_names()).enumerate().flat_map(|(generation, (bank, name))| {
                bank.profiles.iter().enumerate().map(move |(index, profile)| {
                    let features = feature_list(enums, feature_ids(&profile.features));
                    format!(
                        "Profile {{ bank: {}_BANK, generation: {generation}, index: {index}, features: {features} }}",
                        name.to_uppercase()
                    )
                })
            });
        let files = encodings
            .files(isa)
            .into_iter()
            .zip(&enums.files.identifiers)
            .map(|(row, name)| format!("/* {name} */ {row:?}").replace("prefixes: [", "prefixes: &["));
        let spans = encodings.spans(isa).into_iter().map(|rt::SpanRow(id, file, index, count)| {
            format!("SpanRow({}, {}, {index}, {count})", register(id), enums.files.path(file.index()))
        });
        let value_types = encodings.codec.value_types.iter().zip(&enums.value_types.identifiers);
        let value_types = value_types
            .map(|(it, name)| format!("/* {name} */ ValueTypeRow {{ width: {}, is_signed: {} }}", it.bits, it.signed));
        let settled = encodings.codec.profile_features.iter().map(|id| enums.features.path(id.index()));
        [
            slice("The features that change what bits mean.", "PROFILE_FEATURES", "Feature", settled),
            array("The settings of those features that there are encodings for.", "PROFILES", "Profile", profiles),
            array("A row for each register file.", "FILES", "FileRow", files),
            array("Where each named register lies, up to the last that is in a file.", "SPANS", "SpanRow", spans),
            slice(
                "The registers that hold nothing.",
                "NULL_REGISTERS",
                "RegisterId",
                encodings.null_registers(isa).into_iter().map(register),
            ),
            array("A row for each value type.", "VALUE_TYPES", "ValueTypeRow", value_types),
        ]
        .join("\n")
    }
}

/// The value of `Codec::shortcuts`, and the items that derive it.
fn indexes() -> (TokenStream, TokenStream) {
    let items = quote! {
        const ENTRY_COUNT: usize = plan_set_indexes(&segment_lists::TABLE, segments::TABLE.rows, &mut []);
        static SET_INDEXES: [SetIndex; segment_lists::ROW_COUNT] = {
            let mut all = [SetIndex::NONE; segment_lists::ROW_COUNT];
            plan_set_indexes(&segment_lists::TABLE, segments::TABLE.rows, &mut all);
            all
        };
        static SLOT_SHORTCUTS: ([Field; slots::ROW_COUNT], [Option<Id<Segment>>; ENTRY_COUNT]) = {
            let (mut fields, mut entries) = ([Field::NONE; slots::ROW_COUNT], [None; ENTRY_COUNT]);
            let lists = (&segment_lists::TABLE, segments::TABLE.rows);
            fill_set_indexes(lists.0, lists.1, &SET_INDEXES, &mut entries);
            fill_fields(&slots::TABLE, &places::TABLE, value_sets::TABLE.rows, lists, &SET_INDEXES, &mut fields);
            (fields, entries)
        };
    };
    (quote! { SlotShortcuts { sets: &SET_INDEXES, fields: &SLOT_SHORTCUTS.0, entries: &SLOT_SHORTCUTS.1 } }, items)
}
