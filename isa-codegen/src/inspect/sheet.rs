//! What is shown of an operation's encodings, with those that look alike merged.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::{context::Words, headings::headings, picture::Picture};
use crate::{
    model::{self, Expr, Id, Isa, Origin, Pool, Register, Shape},
    snapshot::{Form, Instruction, Layout, Snapshot},
};

/// Headings and their text.
pub(super) type Facts = Vec<(&'static str, String)>;

/// A form, in the snapshot and in the model.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub form: &'a Form,
    pub model: &'a model::Form,
    /// The position of its bank.
    pub bank: usize,
}

/// Forms that look alike.
pub(super) struct Encoding<'a> {
    pub sources: Vec<Source<'a>>,
    pub picture: Id<Picture>,
    pub heading: String,
    pub processors: Vec<String>,
    pub modes: Vec<String>,
    /// Modes, required features and effects.
    pub notes: Facts,
}

impl<'a> Encoding<'a> {
    pub fn form(&self) -> &'a Form {
        self.sources[0].form
    }
}

/// Registers that no operand names, and those of them that have a condition.
type Implicit<'a> = (&'a [Id<Register>], &'a [(Id<Register>, Id<Expr>)]);

/// Makes the encodings of operations, and holds the pictures that they share.
pub(super) struct Sheets<'a> {
    isa: &'a Isa,
    snapshot: &'a Snapshot,
    banks: &'a [Words<'a>],
    /// What is left out at the start of file names.
    hidden_folder: &'a str,
    pub pictures: Pool<Picture>,
    /// The picture and the effects of each layout.
    known: FxHashMap<*const Layout, (Id<Picture>, Facts)>,
}

impl<'a> Sheets<'a> {
    pub fn new(isa: &'a Isa, snapshot: &'a Snapshot, banks: &'a [Words<'a>], hidden_folder: &'a str) -> Self {
        Self { isa, snapshot, banks, hidden_folder, pictures: Pool::default(), known: FxHashMap::default() }
    }

    /// `file:line`.
    pub fn place(&self, origin: Origin) -> String {
        let Some(file) = self.isa.files.get(origin.file as usize).filter(|_| origin.line > 0) else {
            return String::new();
        };
        format!("{}:{}", file.strip_prefix(self.hidden_folder).unwrap_or(file), origin.line)
    }

    /// The forms of the operation at `index`. The snapshot has them in the model's order.
    pub fn sources(&self, index: usize) -> Vec<Source<'a>> {
        let banks = self.banks.iter().enumerate();
        let models =
            banks.flat_map(|(bank, words)| words.bank.forms_of(Id::new(index)).iter().map(move |it| (bank, it)));
        let forms = self.snapshot.instructions[index].known_forms();
        models.zip(forms).map(|((bank, model), form)| Source { form, model, bank }).collect()
    }

    /// `sources` are forms of one operation.
    pub fn encodings(&mut self, sources: &[Source<'a>]) -> Vec<Encoding<'a>> {
        let mut across_modes: IndexMap<_, Vec<Source>> = IndexMap::new();
        for &source @ Source { form, .. } in sources {
            let look = (self.picture(source), &form.pattern, &form.mnemonic, &form.aliases);
            across_modes.entry((look, &form.processors, &form.requires)).or_default().push(source);
        }
        let mut across_processors = IndexMap::new();
        for ((look, on, _), forms) in across_modes {
            let modes = common_modes(&forms);
            let (notes, (sources, heading, processors)) = (self.notes(&forms, &modes), Default::default());
            let new = Encoding { sources, picture: look.0, heading, processors, modes, notes: notes.clone() };
            let encoding = across_processors.entry((look, notes)).or_insert(new);
            encoding.processors.extend_from_slice(on);
            encoding.sources.extend(forms);
        }
        let mut encodings: Vec<Encoding> = across_processors.into_values().collect();
        let formats: IndexSet<&String> = sources.iter().map(|source| &source.form.layout.format).collect();
        encodings.sort_by_key(|it| (it.processors.is_empty(), formats.get_index_of(&it.form().layout.format)));
        let headings = headings(&encodings, &self.pictures);
        encodings.into_iter().zip(headings).map(|(encoding, heading)| Encoding { heading, ..encoding }).collect()
    }

    fn picture(&mut self, Source { form, model, bank }: Source) -> Id<Picture> {
        let cx = self.banks[bank].context(model.shape);
        let make = || (self.pictures.intern(cx.picture(form)), cx.effects());
        self.known.entry(Arc::as_ptr(&form.layout)).or_insert_with(make).0
    }

    /// What holds for `forms`, which differ only in their modes and effects. They all have `modes`.
    fn notes(&self, forms: &[Source], modes: &[String]) -> Facts {
        let registers = |list: fn(&Shape) -> Implicit| {
            let lists = forms.iter().map(|source| {
                let (all, conditional) = list(&self.banks[source.bank].bank.shapes[source.model.shape]);
                all.iter().filter(|&id| conditional.iter().all(|(other, _)| other != id)).collect::<Vec<_>>()
            });
            let lists: Vec<_> = lists.collect();
            let all: IndexSet<_> = lists.iter().flatten().collect();
            let (always, sometimes): (Vec<_>, Vec<_>) =
                all.into_iter().partition(|id| lists.iter().all(|list| list.contains(id)));
            let [always, sometimes] = [always, sometimes]
                .map(|ids| ids.iter().map(|&&&id| &*self.isa.registers[id].name).collect::<Vec<_>>().join(", "));
            let separator = if always.is_empty() { "" } else { "; " };
            if sometimes.is_empty() { always } else { format!("{always}{separator}by mode: {sometimes}") }
        };
        let mut notes = vec![
            ("modes", modes.join(",")),
            ("requires", forms[0].form.requires.to_string()),
            ("also reads", registers(|shape| (&shape.uses, &shape.use_conditions))),
            ("also writes", registers(|shape| (&shape.defs, &shape.def_conditions))),
        ];
        let effects = |source: &Source| &self.known[&Arc::as_ptr(&source.form.layout)].1;
        for effect in forms.iter().flat_map(effects).collect::<IndexSet<_>>() {
            let having: Vec<Source> = forms.iter().filter(|it| effects(it).contains(effect)).copied().collect();
            let own: Vec<String> = common_modes(&having).into_iter().filter(|mode| !modes.contains(mode)).collect();
            let text = match own.is_empty() {
                _ if having.len() == forms.len() => effect.1.clone(),
                true => format!("{} (by mode)", effect.1),
                false => format!("{} ({})", effect.1, own.join(",")),
            };
            notes.push((effect.0, text));
        }
        notes.retain(|(_, text)| !text.is_empty());
        notes
    }
}

fn common_modes(forms: &[Source]) -> Vec<String> {
    let is_common = |mode: &&String| forms.iter().all(|source| source.form.modes.contains(mode));
    forms[0].form.modes.iter().filter(is_common).cloned().collect()
}

/// What the descriptor says, as headings and their text.
pub(super) fn facts(instruction: &Instruction) -> Facts {
    let words = |list: &Option<Vec<String>>| list.as_deref().unwrap_or_default().join(", ");
    let facts = [
        ("AsmString", instruction.asm_string.as_deref().unwrap_or_default().replace(char::is_control, " ")),
        ("family", instruction.family.clone().unwrap_or_default()),
        ("flags", words(&instruction.flags)),
        ("effects", words(&instruction.effects)),
        ("TSFlags", instruction.ts_flags.clone().filter(|flags| flags != "0x0").unwrap_or_default()),
        ("also reads", words(&instruction.implicit_uses)),
        ("also writes", words(&instruction.implicit_defs)),
        ("scheduling", instruction.sched.clone().filter(|class| class != "NoInstrModel").unwrap_or_default()),
    ];
    facts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

/// The name, direction and type of each operand of the descriptor.
pub(super) fn descriptor_operands(instruction: &Instruction) -> Vec<[String; 3]> {
    let operands = instruction.operands.as_deref().unwrap_or_default().iter().zip(0..);
    let rows = operands.map(|(operand, index)| {
        let direction = if Some(index) < instruction.defs { "out" } else { "in" };
        [operand.name.clone().unwrap_or_default(), direction.to_owned(), operand.to_string()]
    });
    rows.collect()
}
