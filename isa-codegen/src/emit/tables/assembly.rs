//! Emits the tables that print and parse.

use isa_runtime::{self as rt, Kind, Pattern, Source};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Heading, Writer, array, call, flag, hex, nothing, option};
use crate::emit::{EmitError, Module, TEXT, module::gate, row_names::Namer};

const LINES: &str =
    "The text after a mnemonic: its suffix and the blanks that follow, and in brackets its other parts.";
const SYNTAX: &str =
    "Pieces of text, with their parts in brackets. The same tree prints and parses. Operands count from 0.";

impl Writer<'_> {
    pub(super) fn assembly(&self, namer: &Namer) -> Result<Module, EmitError> {
        let (tables, names, style, feature) = (self.tables, &self.names, &self.style, self.layout.feature(TEXT));
        let (heading, gate) = (|name, doc, uses, types| Heading { name, doc, uses, types }, gate(feature));
        // Shapes name their lines and templates, so those have identifiers without the feature too.
        let condition = feature.map_or_else(String::new, |it| format!("#[cfg(feature = {it:?})] "));
        let line_types = format!("{condition}Table<Line, Id<Syntax>>");
        let lines = style.table(
            &heading("lines", LINES, &["expansions", "patterns", "preferences", "syntax"], &line_types),
            (&tables.lines, &names.lines),
            |row| {
                format!(
                    "line(){}{}{}{}{}",
                    call("expands", row.expansions.map(|id| &names.expansions[id])),
                    call("prefers", row.preferences.map(|id| &names.preferences[id])),
                    call("locals", row.locals.map(|id| &names.patterns[id])),
                    flag("selects", row.selects),
                    flag("joins", row.joins)
                )
            },
            |&id| names.syntax[id].clone(),
        );
        let mut named = [lines, self.templates(&format!("{condition}Table<Template, Id<Piece>>"))];
        for module in named.iter_mut().filter(|_| feature.is_some()) {
            module.source = module.source.replacen("#[allow(", &format!("{}\n#[allow(", condition.trim_end()), 1);
        }
        let syntax_uses =
            ["encodings::slots", "functions", "parse_paths", "patterns", "print_paths", "requirements", "words"];
        let others = [
            style.table(
                &heading("syntax", SYNTAX, &syntax_uses, "Table<Syntax, Id<Syntax>>"),
                (&tables.syntax, &names.syntax),
                |row| self.syntax(row),
                |&id| names.syntax[id].clone(),
            ),
            style.table(
                &heading("words", "Fixed text.", &[], "Table<Word, ()>"),
                (&tables.words, &names.words),
                |_| "Word".to_owned(),
                nothing,
            ),
            style.table(
                &heading(
                    "patterns",
                    "Values of bits: a 64-bit part of the instruction, a mask and the values.",
                    &[],
                    "Table<Pattern, ()>",
                ),
                (&tables.patterns, &names.patterns),
                |&row| pattern(row),
                nothing,
            ),
            self.rules("requirements", (&tables.requirements, &names.requirements), &names.text_functions),
            self.functions((&tables.text_functions, &names.text_functions), namer.clone())?,
            style.table(
                &heading("register_names", "The spellings of named registers.", &[], "Table<RegisterName, ()>"),
                (&tables.register_names, &names.register_names),
                |row| format!("RegisterName({})", self.enums.registers.path(row.0.index())),
                nothing,
            ),
            style.table(
                &heading(
                    "print_paths",
                    "Shortcuts: what a piece of syntax usually prints.",
                    &["encodings::slots", "functions"],
                    "Table<PrintPath, ()>",
                ),
                (&tables.print_paths, &names.print_paths),
                |row| {
                    let value = call("value", row.value.map(|source| self.source(source)));
                    let if_literal = call("if_literal", row.if_literal.map(|id| &names.text_functions[id]));
                    format!("printed({}){value}{if_literal}", pattern(row.when))
                },
                nothing,
            ),
            style.table(
                &heading(
                    "parse_paths",
                    "Shortcuts: how the text of a piece of syntax can start.",
                    &["encodings::slots"],
                    "Table<ParsePath, ()>",
                ),
                (&tables.parse_paths, &names.parse_paths),
                |row| {
                    let value = call(
                        "value",
                        row.value.map(|(with, source)| format!("{}, {}", pattern(with), self.source(source))),
                    );
                    let after_comma = flag("after_comma", row.after_comma);
                    format!("parsed({}, Otherwise::{:?}){value}{after_comma}", starts(row.starts), row.otherwise)
                },
                nothing,
            ),
        ];
        let letters = self.encodings.letter_files().into_iter().zip('A'..='z');
        let letters = letters.map(|(file, letter)| {
            format!("/* {letter:?} */ {}", option(file.map(|id| self.enums.files.path(id.index()))))
        });
        let module = Module::new("assembly", "The tables that print and parse.").with_children(named);
        let module = module
            .with_children(
                others
                    .into_iter()
                    .chain(self.aliases())
                    .chain(self.template_parts())
                    .map(|module| module.gated(feature)),
            )
            .with_items(self.assembly_items(&gate))?;
        let unnamed = self.encodings.unnamed().into_iter();
        let unnamed =
            unnamed.map(|(opcode, text)| format!("({}, signature({text:?}))", self.enums.opcodes.path(opcode.index())));
        let module = module.with_text(&array(
            "The operations with no mnemonic, and their fixed text.",
            "UNNAMED",
            "(OpcodeId, u128)",
            unnamed,
        ));
        Ok(module.with_text(&array(
            "The register file that each letter is a prefix of.",
            "LETTER_FILES",
            "Option<RegFile>",
            letters,
        )))
    }

    fn source(&self, source: Source) -> String {
        match source {
            Source::Operand(index) => format!("Source::Operand({index})"),
            Source::View(slot) => format!("Source::View({})", self.names.slots[slot]),
        }
    }

    fn syntax(&self, row: &rt::Syntax) -> String {
        let names = &self.names;
        let kind = match row.kind {
            Kind::Text(word) => format!("Text({})", names.words[word]),
            Kind::Value(source) => format!("Value({})", self.source(source)),
            Kind::Fix(pattern) => format!("Fix({})", names.patterns[pattern]),
            Kind::Require(rule) => format!("Require({})", names.requirements[rule]),
            Kind::Derive(slot, value) => format!("Derive({}, {})", names.slots[slot], names.text_functions[value]),
            Kind::Number(change) => format!("Number(Change::{change:?})"),
            Kind::Sequence | Kind::First | Kind::AnyOrder => format!("{:?}", row.kind),
        };
        let changes = [
            flag("optional", row.is_optional),
            call(
                if row.shown.inverted { "shown_unless" } else { "shown_if" },
                row.shown.pattern.map(|id| &names.patterns[id]),
            ),
            flag("hidden", row.shown.inverted && row.shown.pattern.is_none()),
            call("shown_when", row.shown.function.map(|id| &names.text_functions[id])),
            call("prints", row.print.map(|id| &names.print_paths[id])),
            call("parses", row.parse.map(|id| &names.parse_paths[id])),
        ];
        match row.kind {
            Kind::Sequence | Kind::First => format!("{}(){}", kind.to_lowercase(), changes.concat()),
            _ => format!("syntax(Kind::{kind}){}", changes.concat()),
        }
    }

    fn assembly_items(&self, gate: &Option<TokenStream>) -> TokenStream {
        let tables = [
            "lines",
            "syntax",
            "words",
            "patterns",
            "requirements",
            "functions",
            "expansions",
            "preferences",
            "register_names",
            "print_paths",
            "templates",
            "pieces",
            "spellings",
            "parse_paths",
        ];
        let (tables, suffixes) = (tables.map(|name| format_ident!("{name}")), self.encodings.accepted_suffixes());
        let symbols = self.encodings.codec.symbols.iter().map(|(name, value)| (name, Literal::i64_unsuffixed(*value)));
        let symbols = symbols.map(|(name, value)| quote! { (#name, #value) });
        let (has_joined_lines, has_namesakes) = (self.encodings.has_joined_lines(), self.encodings.has_namesakes());
        let has_named_ranges = self.encodings.has_named_ranges();
        let index = |name: TokenStream, table: TokenStream, fill: TokenStream| match self.encodings.has_indexes {
            true => quote! {
                #gate
                static #name: [u16; word_index_len(#table::ROW_COUNT)] = {
                    let mut all = [0; word_index_len(#table::ROW_COUNT)];
                    #fill;
                    all
                };
            },
            false => quote! { #gate static #name: [u16; 0] = []; },
        };
        let indexes = [
            index(
                quote!(MNEMONIC_INDEX),
                quote!(encodings::mnemonics),
                quote!(fill_mnemonic_index(&encodings::mnemonics::TABLE, &mut [0; Opcode::COUNT], &mut all)),
            ),
            index(
                quote!(REGISTER_INDEX),
                quote!(register_names),
                quote!(fill_word_index(&register_names::TABLE.strings, register_names::ROW_COUNT, &mut all)),
            ),
        ];
        quote! {
            /// All these tables.
            #gate
            pub const ASSEMBLY: &Assembly = &Assembly {
                #(#tables: #tables::TABLE,)*
                endings: &[#(ending(#suffixes)),*],
                has_namesakes: #has_namesakes,
                has_named_ranges: #has_named_ranges,
                has_joined_lines: #has_joined_lines,
                unnamed: &UNNAMED,
                symbols: SYMBOLS,
                letter_files: &LETTER_FILES,
                mnemonic_index: &MNEMONIC_INDEX,
                register_index: &REGISTER_INDEX,
            };
            /// Symbols that every expression knows.
            pub static SYMBOLS: &[(&str, i64)] = &[#(#symbols),*];
            #(#indexes)*
        }
    }
}

fn pattern(Pattern { part, mask, value }: Pattern) -> String {
    format!("pattern({part}, {}, {})", hex(mask), hex(value))
}

/// A set of start bits, by the characters that are in it, or by those that are not.
fn starts(bits: u64) -> String {
    let (sign, bits) = if bits.count_ones() > u64::BITS / 2 { ("!", !bits) } else { ("", bits) };
    let character = |bit: u8| char::from(if (1..32).contains(&bit) { bit + 0x60 } else { bit });
    format!("{sign}starts({:?})", (0..64).filter(|bit| bits >> bit & 1 == 1).map(character).collect::<String>())
}
