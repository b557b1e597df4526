//! The whole instruction set as one web page, which needs no server and no network.
//!
//! The page holds its data as JSON, and the scripts draw what the reader looks at. They set text only as text.
//! `tests/browser` tries them in Chromium.

mod decoder;

use indexmap::IndexSet;
use serde::Serialize;

use self::decoder::Decoder;
use super::{
    aliases::{self, Alias},
    context::Words,
    picture::{self, Cell},
    sheet::{self, Facts, Sheets},
};
use crate::{
    model::{Isa, Pool},
    output::{self, Output},
    snapshot::{Processor, Snapshot},
};

/// What repeats is stored once, and named by its position.
#[derive(Default, Serialize)]
struct Data<'a> {
    name: &'a str,
    processors: &'a [Processor],
    /// The columns of the table of opcodes.
    generations: Vec<&'a str>,
    operations: Vec<Operation<'a>>,
    aliases: Vec<AliasRow<'a>>,
    descriptors: Pool<Descriptor>,
    pictures: Vec<Picture>,
    diagrams: Pool<Vec<Cell>>,
    /// The name, bits, use and values of an operand; the last is a position in `texts`.
    operands: Pool<(String, String, String, usize)>,
    /// Lists of processors.
    availabilities: Pool<Vec<String>>,
    facts: Pool<Facts>,
    texts: Pool<String>,
    decoder: Decoder,
}

#[derive(Serialize)]
struct Operation<'a> {
    name: &'a str,
    other_names: &'a [String],
    number: u32,
    mnemonic: &'a str,
    summary: &'a str,
    family: &'a str,
    defined: String,
    descriptor: usize,
    aliases: Vec<usize>,
    forms: Vec<Form<'a>>,
    /// For each form that is decoded, in the model's order: its position in `forms`, and its [`Decoder::form`].
    decodings: Vec<(usize, i32, usize, usize)>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Descriptor {
    facts: Facts,
    operands: Vec<[String; 3]>,
}

#[derive(Serialize)]
struct Form<'a> {
    mnemonic: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    aliases: &'a [String],
    /// In hexadecimal, since JavaScript's numbers are too narrow.
    #[serde(skip_serializing_if = "Option::is_none")]
    opcode: Option<String>,
    pattern: &'a str,
    heading: usize,
    picture: usize,
    availability: usize,
    notes: usize,
}

#[derive(Serialize)]
struct AliasRow<'a> {
    #[serde(flatten)]
    alias: &'a Alias,
    defined: String,
    availability: usize,
}

#[derive(Serialize)]
struct Picture {
    format: String,
    defined: usize,
    diagram: usize,
    operands: Vec<usize>,
    suffix: String,
    syntax: Option<usize>,
    rules: usize,
}

/// The reference for `isa`, as one HTML file.
pub fn reference_page(isa: &Isa) -> Output {
    let (snapshot, banks) = (Snapshot::of(isa), Words::all(isa));
    let processors = snapshot.processors.as_deref().unwrap_or_default();
    let generations: IndexSet<&str> = processors.iter().map(|processor| &*processor.generation).collect();
    let mut data = Data { name: &isa.name, processors, generations: Vec::from_iter(generations), ..Data::default() };
    let mut sheets = Sheets::new(isa, &snapshot, &banks, common_folder(&isa.files));
    for (index, (opcode, instruction)) in isa.opcodes.iter().zip(&snapshot.instructions).enumerate() {
        let sources = sheets.sources(index);
        let encodings = sheets.encodings(&sources);
        let decodings = sources.iter().filter_map(|source| {
            let (rank, targets, shape) = data.decoder.form(isa, &banks, source)?;
            let is_it = |other: &sheet::Source| std::ptr::eq(other.model, source.model);
            Some((encodings.iter().position(|encoding| encoding.sources.iter().any(is_it))?, rank, targets, shape))
        });
        let decodings = decodings.collect();
        let forms = encodings.into_iter().map(|encoding| {
            let form = encoding.form();
            Form {
                mnemonic: &form.mnemonic,
                aliases: &form.aliases,
                opcode: form.opcode.map(|code| format!("{code:#x}")),
                pattern: &form.pattern,
                heading: data.texts.intern(encoding.heading).index(),
                picture: encoding.picture.index(),
                availability: data.availabilities.intern(encoding.processors).index(),
                notes: data.facts.intern(encoding.notes).index(),
            }
        });
        let descriptor =
            Descriptor { facts: sheet::facts(instruction), operands: sheet::descriptor_operands(instruction) };
        data.operations.push(Operation {
            name: opcode.public_name(),
            other_names: &opcode.other_names,
            number: opcode.number,
            mnemonic: &opcode.mnemonic,
            summary: &opcode.summary,
            family: &opcode.family,
            defined: sheets.place(opcode.origin),
            descriptor: data.descriptors.intern(descriptor).index(),
            aliases: Vec::new(),
            forms: forms.collect(),
            decodings,
        });
    }
    let aliases = aliases::all(&banks);
    for (index, (alias, on)) in aliases.iter().enumerate() {
        alias.opcodes.iter().for_each(|opcode| data.operations[opcode.index()].aliases.push(index));
        let on: IndexSet<_> = on.iter().map(|&id| isa.processors[id].name.clone()).collect();
        let availability = data.availabilities.intern(Vec::from_iter(on)).index();
        data.aliases.push(AliasRow { alias, defined: sheets.place(alias.origin), availability });
    }
    sheets.pictures.iter().for_each(|picture| data.add(picture, sheets.place(picture.origin)));
    Output::module(html(&data))
}

impl Data<'_> {
    fn add(&mut self, picture: &picture::Picture, defined: String) {
        let picture::Picture { format, origin: _, cells, operands, suffix, syntax, rules } = picture.clone();
        let operands = operands.into_iter().map(|picture::Operand { name, bits, usage, values }| {
            self.operands.intern((name, bits, usage, self.texts.intern(values.join("\n")).index())).index()
        });
        self.pictures.push(Picture {
            operands: operands.collect(),
            format,
            defined: self.texts.intern(defined).index(),
            diagram: self.diagrams.intern(cells).index(),
            suffix,
            syntax: syntax.map(|syntax| self.texts.intern(syntax).index()),
            rules: self.facts.intern(rules.into_iter().map(|rule| ("rule", rule)).collect()).index(),
        });
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

fn html(data: &Data) -> String {
    // With no `<` in it, nothing in the data can end the script element.
    let json = serde_json::to_string(data).expect("plain data is always JSON").replace('<', "\\u003c");
    let style = include_str!("style.css");
    let script =
        [include_str!("data.js"), include_str!("decode.js"), include_str!("views.js"), include_str!("navigation.js")];
    format!(
        "<!-- {} -->\n{}<style>\n{style}</style>\n<script type=\"application/json\" id=\"data\">{json}</script>\n\
         <script>\n\"use strict\";\n{}</script>\n",
        output::MODULE_MARKER,
        include_str!("frame.html"),
        script.join("\n"),
    )
}

/// The folder that holds all of the user's files, so that a published page does not show where it was made.
fn common_folder(files: &[String]) -> &str {
    let mut files = files.iter().filter(|file| !file.starts_with("isa/"));
    let Some(first) = files.next() else { return "" };
    let mut folders = first.rmatch_indices(std::path::is_separator).map(|(at, _)| &first[..=at]);
    folders.find(|folder| files.clone().all(|file| file.starts_with(folder))).unwrap_or("")
}
