//! Emits the printer's templates.

use isa_runtime::{self as rt, Blank, Piece, Snippet};

use super::{Heading, Writer, call, hex, list, nothing};
use crate::emit::Module;

const TEMPLATES: &str =
    "Shortcuts: what a shape prints if its bits match, with the pieces in brackets. `or` names the next to try.";

impl Writer<'_> {
    pub(super) fn templates(&self, types: &str) -> Module {
        let (names, uses) = (&self.names, ["encodings::mnemonics", "functions", "pieces"]);
        let row = |row: &rt::Template| {
            let changes = [
                call("when", (row.mask != 0).then(|| list([row.mask, row.value], hex))),
                call("provided", row.function.map(|id| &names.text_functions[id])),
                call("spelled", row.mnemonic.map(|id| &names.mnemonics[id])),
                call("ending", (!row.end.bytes().is_empty()).then(|| quoted(&row.end))),
                call("or", row.otherwise.map(|id| &names.templates[id])),
            ];
            format!("Template::PLAIN{}", changes.concat())
        };
        let heading = Heading { name: "templates", doc: TEMPLATES, uses: &uses, types };
        self.style.table(&heading, (&self.tables.templates, &names.templates), row, |&id| names.pieces[id].clone())
    }

    pub(super) fn template_parts(&self) -> [Module; 2] {
        let (tables, names, heading) =
            (self.tables, &self.names, |name, doc, uses, types| Heading { name, doc, uses, types });
        let piece = |Piece(before, blank): &Piece| {
            let blank = match *blank {
                Blank::Name(position, id) => format!("Name({position}, {})", names.spellings[id]),
                Blank::Number(slot) => format!("Number({})", names.slots[slot]),
                Blank::Distance(slot, bytes) => format!("Distance({}, {bytes})", names.slots[slot]),
                Blank::Value(slot) => format!("Value({})", names.slots[slot]),
                Blank::Syntax => "Syntax".to_owned(),
            };
            format!("Piece(snippet({}), Blank::{blank})", quoted(before))
        };
        let spellings = |all: &rt::Spellings| {
            let mut starts = (0..=rt::SPELLING_BITS).map(|bits| &all[..1 << bits]);
            let period = starts.find(|start| all.chunks(start.len()).all(|chunk| chunk == *start));
            format!("spellings(&[{}])", list(period.unwrap_or(all), quoted))
        };
        [
            self.style.table(
                &heading(
                    "pieces",
                    "The pieces of templates: text, and then a value.",
                    &["encodings::slots", "spellings"],
                    "Table<Piece, ()>",
                ),
                (&tables.pieces, &names.pieces),
                piece,
                nothing,
            ),
            self.style.table(
                &heading("spellings", "The text of each value of some bits.", &[], "Table<Spellings, ()>"),
                (&tables.spellings, &names.spellings),
                spellings,
                nothing,
            ),
        ]
    }
}

fn quoted(text: &Snippet) -> String {
    format!("{:?}", String::from_utf8_lossy(text.bytes()))
}
