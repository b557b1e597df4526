//! The tables with which `decode.js` finds the form that some bytes match: the model's, shared between banks.
//!
//! Numbers of 64 bits are strings, since JavaScript's numbers are too narrow.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{
    inspect::{context::Words, sheet::Source, values},
    model::{self, Availability, Id, Isa, Meaning, Piece, Pool, Typing},
};

/// The bits that are not stored, and each run's position, offset and length.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Place(String, Vec<[u8; 3]>);

/// An operator, the positions of its parts, and its numbers.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Expr(String, Vec<usize>, Vec<String>);

/// [`Codes`](crate::snapshot::Codes), with the size of their literal or 0.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Codes {
    range: [String; 3],
    text: String,
    count: Option<[String; 2]>,
    literal: u8,
    /// For a list of registers, their prefix.
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<String>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Operand {
    name: String,
    /// The expression that gives its code.
    code: usize,
    valid: Option<usize>,
    selector: Option<usize>,
    types: Vec<usize>,
    modifiers: Vec<(String, u8)>,
}

#[derive(Default, Serialize)]
pub(super) struct Decoder {
    big_endian: bool,
    places: Pool<Place>,
    exprs: Pool<Expr>,
    codes: Pool<Codes>,
    types: Pool<Vec<usize>>,
    operands: Pool<Operand>,
    shapes: Pool<Vec<usize>>,
    /// A target is a profile's position in its bank times the number of processors, plus a processor's position.
    targets: Pool<Vec<usize>>,
    #[serde(skip)]
    known: Known,
}

/// What the identifiers of each bank have become.
#[derive(Default)]
struct Known {
    exprs: FxHashMap<(usize, Id<model::Expr>), usize>,
    types: FxHashMap<(usize, Id<model::Type>), usize>,
    shapes: FxHashMap<(usize, Id<model::Shape>), usize>,
    targets: FxHashMap<(usize, Id<Availability>), usize>,
}

/// A bank and its position.
type Bank<'a> = (usize, &'a Words<'a>);

impl Decoder {
    /// The rank, the targets and the shape of a form, if it is ever decoded.
    pub fn form(&mut self, isa: &Isa, banks: &[Words], source: &Source) -> Option<(i32, usize, usize)> {
        let (form, words, rank) = (source.model, &banks[source.bank], source.model.rank?);
        self.big_endian = words.codec.big_endian;
        let targets = *self.known.targets.entry((source.bank, form.availability)).or_insert_with(|| {
            let Availability { profiles, condition } = &words.bank.availabilities[form.availability];
            let targets = (0..words.bank.profiles.len()).flat_map(|profile| {
                let own = Availability { profiles: profiles & 1 << profile, condition: condition.clone() };
                let processors = words.bank.processors_in(isa, words.codec, &own).into_iter();
                processors.map(move |processor| profile * isa.processors.len() + processor.index())
            });
            self.targets.intern(targets.collect()).index()
        });
        let shape = self.known.shapes.get(&(source.bank, form.shape)).copied().unwrap_or_else(|| {
            let operands = words.bank.shapes[form.shape].operands.iter();
            let operands = operands.map(|operand| self.operand((source.bank, words), operand)).collect();
            self.shapes.intern(operands).index()
        });
        self.known.shapes.insert((source.bank, form.shape), shape);
        Some((rank, targets, shape))
    }

    fn operand(&mut self, bank: Bank, operand: &model::Operand) -> usize {
        let model::Slot { name, place, typing, formula } = &bank.1.bank.slots[operand.slot];
        let modifiers = operand.modifiers.iter().map(|&(id, bit)| (bank.1.codec.modifiers[id].name.clone(), bit));
        let operand = Operand {
            name: name.clone(),
            code: match formula {
                Some(formula) => self.expr(bank, formula.value),
                None => self.code(&bank.1.bank.places[*place]),
            },
            valid: formula.and_then(|formula| formula.valid).map(|valid| self.expr(bank, valid)),
            selector: if let Typing::Select(selector, _) = *typing { Some(self.expr(bank, selector)) } else { None },
            types: typing.types().iter().map(|&kind| self.kind(bank, kind)).collect(),
            modifiers: modifiers.collect(),
        };
        self.operands.intern(operand).index()
    }

    fn kind(&mut self, (bank, words): Bank, id: Id<model::Type>) -> usize {
        *self.known.types.entry((bank, id)).or_insert_with(|| {
            let kind = &words.bank.types[id];
            let entries = words.types[id.index()].iter().map(|entry| {
                let (first, last, step) = entry.codes;
                let meaning = values::meaning_of(kind, entry);
                let codes = Codes {
                    range: [first, last, step.into()].map(|number| number.to_string()),
                    text: entry.text.clone(),
                    count: entry.count.map(|(start, scale)| [start.to_string(), scale.to_string()]),
                    literal: if let Some(Meaning::Literal(literal)) = meaning { literal.size } else { 0 },
                    list: values::list_prefix(words.codec, kind, entry).map(str::to_owned),
                };
                self.codes.intern(codes).index()
            });
            self.types.intern(entries.collect()).index()
        })
    }

    fn code(&mut self, place: &model::Place) -> usize {
        let runs = place.runs.iter().map(|run| [run.position, run.offset, run.len]).collect();
        let place = self.places.intern(Place(place.constant.to_string(), runs));
        self.exprs.intern(Expr("Code".to_owned(), Vec::new(), vec![place.index().to_string()])).index()
    }

    fn expr(&mut self, bank: Bank, id: Id<model::Expr>) -> usize {
        if let Some(&known) = self.known.exprs.get(&(bank.0, id)) {
            return known;
        }
        let (expr, mut parts) = (&bank.1.bank.exprs[id], Vec::new());
        expr.for_each_part(|part| parts.push(self.expr(bank, part)));
        let (operator, numbers) = match expr {
            model::Expr::Code(place) => return self.code(&bank.1.bank.places[*place]),
            model::Expr::Constant(value) => ("Constant".to_owned(), vec![*value]),
            model::Expr::PopCount(_) => ("PopCount".to_owned(), Vec::new()),
            model::Expr::Binary(operator, ..) => (format!("{operator:?}"), Vec::new()),
            model::Expr::If(..) => ("If".to_owned(), Vec::new()),
            model::Expr::Distinct(_) => ("Distinct".to_owned(), Vec::new()),
            model::Expr::Map(_, pieces, otherwise) => {
                let pieces = pieces.iter().flat_map(|&Piece { first, last, scale, bias }| [first, last, scale, bias]);
                ("Map".to_owned(), [*otherwise].into_iter().chain(pieces).collect())
            }
        };
        let index = self.exprs.intern(Expr(operator, parts, numbers.iter().map(i64::to_string).collect())).index();
        self.known.exprs.insert((bank.0, id), index);
        index
    }
}
