//! The whole instruction set as one web page, which needs no server and no network.
//!
//! The page holds its data as JSON, and `script.js` draws what the reader looks at. It sets text only as text.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::sheet::{self, Encoding, Picture, Sheets};
use crate::{
    model::{Id, Isa, Pool},
    output::{self, Output},
    snapshot::{Processor, by_generation},
};

#[derive(Serialize)]
struct Data<'a> {
    name: &'a str,
    processors: &'a [Processor],
    /// The columns of the table of opcodes.
    generations: Vec<&'a str>,
    operations: Vec<Operation<'a>>,
    descriptors: Vec<&'a Descriptor>,
    pictures: Vec<&'a Picture>,
    availabilities: Vec<&'a Availability>,
}

#[derive(Serialize)]
struct Operation<'a> {
    name: &'a str,
    number: u32,
    mnemonic: &'a str,
    summary: &'a str,
    family: &'a str,
    defined: String,
    descriptor: usize,
    forms: Vec<Form<'a>>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Descriptor {
    facts: Vec<(&'static str, String)>,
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
    picture: usize,
    availability: usize,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Availability {
    processors: Vec<String>,
    /// The same in fewer words.
    short: Vec<String>,
    notes: Vec<(&'static str, String)>,
}

/// The reference for `isa`, as one HTML file.
pub fn reference_page(isa: &Isa) -> Output {
    let (snapshot, shapes) = sheet::snapshot(isa);
    let processors = snapshot.processors.as_deref().unwrap_or_default();
    let mut sheets = Sheets::new(isa, &snapshot, shapes, common_folder(&isa.files));
    let (mut descriptors, mut availabilities) = (Pool::default(), Pool::default());
    let mut known: FxHashMap<_, Id<Availability>> = FxHashMap::default();
    let mut operations = Vec::new();
    for (opcode, instruction) in isa.opcodes.iter().zip(&snapshot.instructions) {
        let forms = sheets.encodings(instruction.known_forms()).into_iter().map(|encoding| {
            let Encoding { form, picture, processors: on, notes } = encoding;
            let availability = known.entry((on, notes)).or_insert_with_key(|(on, notes)| {
                let short = by_generation(processors, on);
                availabilities.intern(Availability { processors: on.clone(), short, notes: notes.clone() })
            });
            Form {
                mnemonic: &form.mnemonic,
                aliases: &form.aliases,
                opcode: form.opcode.map(|code| format!("{code:#x}")),
                pattern: &form.pattern,
                picture: picture.index(),
                availability: availability.index(),
            }
        });
        let descriptor =
            Descriptor { facts: sheet::facts(instruction), operands: sheet::descriptor_operands(instruction) };
        operations.push(Operation {
            name: opcode.public_name(),
            number: opcode.number,
            mnemonic: &opcode.mnemonic,
            summary: &opcode.summary,
            family: &opcode.family,
            forms: forms.collect(),
            defined: sheets.place(opcode.origin),
            descriptor: descriptors.intern(descriptor).index(),
        });
    }
    let generations: IndexSet<&str> = processors.iter().map(|processor| &*processor.generation).collect();
    Output::module(html(&Data {
        name: &isa.name,
        processors,
        generations: generations.into_iter().collect(),
        operations,
        descriptors: descriptors.iter().collect(),
        pictures: sheets.pictures.iter().collect(),
        availabilities: availabilities.iter().collect(),
    }))
}

fn html(data: &Data) -> String {
    // With no `<` in it, nothing in the data can end the script element.
    let json = serde_json::to_string(data).expect("plain data is always JSON").replace('<', "\\u003c");
    let (style, script) = (include_str!("style.css"), include_str!("script.js"));
    format!(
        "<!-- {} -->\n{}<style>\n{style}</style>\n<script type=\"application/json\" id=\"data\">{json}</script>\n\
         <script>\n{script}</script>\n",
        output::MODULE_MARKER,
        include_str!("frame.html"),
    )
}

/// The folder that holds all of the user's files, so that a published page does not show where it was made.
fn common_folder(files: &[String]) -> &str {
    let mut files = files.iter().filter(|file| !file.starts_with("isa/"));
    let Some(first) = files.next() else { return "" };
    let mut folders = first.rmatch_indices(std::path::is_separator).map(|(at, _)| &first[..=at]);
    folders.find(|folder| files.clone().all(|file| file.starts_with(folder))).unwrap_or("")
}
