//! What is shown of an operation's encodings, with those that look alike merged.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::effects::Effects;
use crate::{
    model::{Expr, Id, Isa, Origin, Pool, Register, Shape},
    snapshot::{Digest, Form, Instruction, Layout, Owner, Snapshot},
};

/// How many of an operand's meanings are spelled out.
const MEANINGS_SHOWN: usize = 8;

/// Neighbouring bits with one purpose. A cell never crosses a 32-bit word.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Cell {
    pub high: usize,
    pub low: usize,
    /// `fixed`, `ignored` or `operand`.
    pub role: &'static str,
    /// The operand, with the bits of its code where this is not all of it.
    pub label: String,
}

/// All that is shown of a form apart from its fixed bits and its mnemonic.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Picture {
    pub format: String,
    pub defined: String,
    /// The lowest first.
    pub cells: Vec<Cell>,
    /// The name, bits, use and values of each operand.
    pub operands: Vec<[String; 4]>,
    pub suffix: String,
    pub syntax: Option<String>,
    pub rules: Vec<String>,
    /// Headings and their text: accesses to memory, and those to registers that the operands do not show.
    pub effects: Vec<(&'static str, String)>,
}

/// Forms that look alike.
pub(super) struct Encoding<'a> {
    pub form: &'a Form,
    pub picture: Id<Picture>,
    pub processors: Vec<String>,
    /// Headings and their text: modes, required features and implicit registers.
    pub notes: Vec<(&'static str, String)>,
}

/// Registers that no operand names, and those of them that have a condition.
type Implicit<'a> = (&'a [Id<Register>], &'a [(Id<Register>, Id<Expr>)]);

/// The shape behind each layout of a snapshot, which keeps only a digest of its effects.
pub(super) type Shapes<'a> = FxHashMap<*const Layout, Effects<'a>>;

/// A snapshot of `isa`, and its shapes.
pub(super) fn snapshot(isa: &Isa) -> (Snapshot, Shapes<'_>) {
    let (snapshot, mut shapes) = (Snapshot::of(isa), Shapes::default());
    // An operation's forms are in the model's order.
    let mut stored: Vec<_> = snapshot.instructions.iter().map(|it| it.known_forms().iter()).collect();
    for bank in isa.codec.iter().flat_map(|codec| &codec.banks) {
        for form in &bank.forms {
            let effects = Effects { bank, shape: &bank.shapes[form.shape] };
            shapes.extend(stored[form.opcode.index()].next().map(|it| (Arc::as_ptr(&it.layout), effects)));
        }
    }
    (snapshot, shapes)
}

/// Makes the encodings of operations, and holds the pictures that they share.
pub(super) struct Sheets<'a> {
    isa: &'a Isa,
    snapshot: &'a Snapshot,
    shapes: Shapes<'a>,
    /// What is left out at the start of file names.
    hidden_folder: &'a str,
    pub pictures: Pool<Picture>,
    picture_of: FxHashMap<*const Layout, Id<Picture>>,
    summaries: FxHashMap<Option<Digest>, String>,
}

impl<'a> Sheets<'a> {
    pub fn new(isa: &'a Isa, snapshot: &'a Snapshot, shapes: Shapes<'a>, hidden_folder: &'a str) -> Self {
        let (picture_of, summaries) = Default::default();
        Self { isa, snapshot, shapes, hidden_folder, pictures: Pool::default(), picture_of, summaries }
    }

    /// `file:line`.
    pub fn place(&self, origin: Origin) -> String {
        let Some(file) = self.isa.files.get(origin.file as usize).filter(|_| origin.line > 0) else {
            return String::new();
        };
        format!("{}:{}", file.strip_prefix(self.hidden_folder).unwrap_or(file), origin.line)
    }

    pub fn encodings(&mut self, forms: impl IntoIterator<Item = &'a Form>) -> Vec<Encoding<'a>> {
        let look = |form: &'a Form, picture| (picture, &form.pattern, &form.mnemonic, &form.aliases);
        let mut across_modes: IndexMap<_, Vec<&Form>> = IndexMap::new();
        for form in forms {
            across_modes
                .entry((look(form, self.picture(form)), &form.processors, &form.requires))
                .or_default()
                .push(form);
        }
        let mut across_processors = IndexMap::new();
        for ((look, processors, _), forms) in across_modes {
            let notes = self.notes(&forms);
            let new = Encoding { form: forms[0], picture: look.0, processors: Vec::new(), notes: notes.clone() };
            across_processors.entry((look, notes)).or_insert(new).processors.extend_from_slice(processors);
        }
        across_processors.into_values().collect()
    }

    fn picture(&mut self, form: &Form) -> Id<Picture> {
        if let Some(&known) = self.picture_of.get(&Arc::as_ptr(&form.layout)) {
            return known;
        }
        let layout = &*form.layout;
        let operands = layout.fields.iter().map(|field| {
            let values = self.summaries.entry(field.values).or_insert_with(|| {
                field
                    .values
                    .and_then(|key| self.snapshot.values.get(&key))
                    .map(|values| values.summary(MEANINGS_SHOWN))
                    .unwrap_or_default()
            });
            let unstored = field.bits.first().map(|span| span.1).filter(|&low| (1..64).contains(&low));
            let steps = unstored.map(|low| format!("; codes in steps of {}", 1_u64 << low)).unwrap_or_default();
            [field.name.clone(), field.position(), field.usage(), format!("{values}{steps}")]
        });
        let picture = Picture {
            operands: operands.collect(),
            format: layout.format.clone(),
            defined: self.place(form.origins.format),
            cells: cells(form),
            suffix: layout.suffix.clone(),
            syntax: layout.syntax.clone(),
            rules: layout.rules.clone(),
            effects: self.shapes[&Arc::as_ptr(&form.layout)].facts(self.isa),
        };
        let id = self.pictures.intern(picture);
        self.picture_of.insert(Arc::as_ptr(&form.layout), id);
        id
    }

    /// What holds for `forms`, which differ only in their modes and implicit registers.
    fn notes(&self, forms: &[&Form]) -> Vec<(&'static str, String)> {
        let registers = |list: fn(&Shape) -> Implicit| {
            let lists = forms.iter().map(|form| {
                let (all, conditional) = list(self.shapes[&Arc::as_ptr(&form.layout)].shape);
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
        let modes: Vec<String> =
            forms[0].modes.iter().filter(|mode| forms.iter().all(|form| form.modes.contains(mode))).cloned().collect();
        vec![
            ("modes", modes.join(",")),
            ("requires", forms[0].requires.to_string()),
            ("also reads", registers(|shape| (&shape.uses, &shape.use_conditions))),
            ("also writes", registers(|shape| (&shape.defs, &shape.def_conditions))),
        ]
    }
}

fn cells(form: &Form) -> Vec<Cell> {
    let owners: Vec<(usize, Owner)> = form.owners().into_iter().enumerate().collect();
    let runs = owners.chunk_by(|&(_, low), &(position, high)| match (low, high) {
        _ if position % 32 == 0 => false,
        (Owner::Fixed(_), Owner::Fixed(_)) | (Owner::Ignored(_), Owner::Ignored(_)) => true,
        (Owner::Operand(a, low), Owner::Operand(b, high)) => a.name == b.name && low + 1 == high,
        _ => false,
    });
    let cells = runs.map(|run| {
        let (role, label) = match run[0].1 {
            Owner::Fixed(_) => ("fixed", String::new()),
            Owner::Ignored(_) => ("ignored", String::new()),
            Owner::Modifier(field, modifier) => ("operand", format!("{} {modifier}", field.name)),
            Owner::Operand(field, 0) if field.stored_bits().count() == run.len() => ("operand", field.name.clone()),
            Owner::Operand(field, low) if run.len() == 1 => ("operand", format!("{}[{low}]", field.name)),
            Owner::Operand(field, low) => {
                ("operand", format!("{}[{}:{low}]", field.name, usize::from(low) + run.len() - 1))
            }
        };
        Cell { high: run[run.len() - 1].0, low: run[0].0, role, label }
    });
    cells.collect()
}

/// What the descriptor says, as headings and their text.
pub(super) fn facts(instruction: &Instruction) -> Vec<(&'static str, String)> {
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
