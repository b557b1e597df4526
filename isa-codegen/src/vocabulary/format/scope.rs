//! All that expressions and syntax can know about a format.
//!
//! Hundreds of formats share most of their dags. Each question that reading a dag asks is noted as a [`Fact`], and a
//! format that gives the same answers gets the same result without reading the dag again. So the format and the
//! profile must be consulted only through the methods here.

use std::{fmt::Display, rc::Rc};

use isa_dsl::{Dag, Diagnostic, Record};

use super::{
    Site,
    operands::Operands,
    recall::{Finding, Recall, Step},
    syntax::Folded,
};
use crate::{
    model::{Expr, Feature, Id, Place, Pool, Slot},
    vocabulary::{
        MOST_DEPTH, Result,
        dags::{self, Argument, MOST_ARGUMENTS, operator, quoted},
        reader::Reader,
        types::Resolved,
    },
};

/// The most steps that reading one format may take, so that dags which double in size at each level are refused.
const MOST_STEPS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Feature(Id<Feature>),
    Applies(Record<'a>),
    Type(Record<'a>),
    Place(&'a str),
    Slot(&'a str),
    IsOperand(&'a str),
    Owner(u8),
    Default(Id<Place>),
    Size,
}

/// What a name that may be an operand or a local stands for.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Undeclared,
    /// Its type is selected, and not known yet.
    Pending,
    Slot(Id<Slot>),
}

/// A result, with what it adds to the limits on size and nesting.
#[derive(Clone, Copy)]
pub(super) struct Worked<V> {
    value: V,
    steps: usize,
    height: usize,
}

#[derive(Clone, Copy)]
struct Tree {
    nodes: usize,
    height: usize,
}

pub(super) type Results<'a, V> = Recall<Dag<'a>, Worked<V>>;

/// What the dags of one generation have turned into.
#[derive(Default)]
pub(in crate::vocabulary) struct Memory<'a> {
    pub(super) exprs: Results<'a, Id<Expr>>,
    pub(super) syntax: Results<'a, Folded>,
    facts: Pool<Fact<'a>>,
    /// For each fact, its latest answer and the epoch in which that holds.
    answers: Vec<(u64, usize)>,
    /// Rises whenever answers may change.
    epoch: usize,
    /// For each fact, its latest position in [`Scope::findings`].
    positions: Vec<usize>,
    /// For each expression, the extent of its tree.
    trees: Vec<Tree>,
}

/// Reads the dags of one format in one profile.
pub(super) struct Scope<'a, 'r> {
    pub reader: &'r mut Reader<'a>,
    pub site: Site<'a>,
    operands: &'r Operands<'a>,
    /// What the dags that are being read have asked, outermost first.
    findings: Vec<Finding>,
    steps: usize,
    depth: usize,
    deepest: usize,
}

impl<'a, 'r> Scope<'a, 'r> {
    pub fn new(reader: &'r mut Reader<'a>, site: Site<'a>, operands: &'r Operands<'a>) -> Self {
        reader.memory.epoch += 1;
        Self { reader, site, operands, findings: Vec::new(), steps: 0, depth: 0, deepest: 0 }
    }

    pub fn has_feature(&mut self, feature: Id<Feature>) -> Result<bool> {
        Ok(self.note(Fact::Feature(feature))? != 0)
    }

    /// What a `RegistersIf` on features stands for.
    pub fn chosen(&mut self, choice: Record<'a>) -> Result<Vec<Record<'a>>> {
        self.note(Fact::Applies(choice))?;
        self.reader.chosen(choice)
    }

    pub fn resolve(&mut self, kind: Record<'a>) -> Result<Rc<Resolved<'a>>> {
        self.note(Fact::Type(kind))?;
        self.reader.resolve(kind, 0)
    }

    /// The field or local `name`, with the bits that do not vary here as constants.
    pub fn named_place(&mut self, name: &'a str) -> Result<Id<Place>> {
        Ok(Id::new(self.note(Fact::Place(name))? as usize))
    }

    pub fn named(&mut self, name: &'a str) -> Result<Named> {
        self.note(Fact::Slot(name))?;
        Ok(self.operands.named(name))
    }

    pub fn is_operand(&mut self, name: &'a str) -> Result<bool> {
        Ok(self.note(Fact::IsOperand(name))? != 0)
    }

    /// The first operand or local that takes the bit at `position`.
    pub fn owner(&mut self, position: u8) -> Result<Option<&'a str>> {
        self.note(Fact::Owner(position))?;
        Ok(self.operands.owner(position))
    }

    /// The code that `place` holds before a line is parsed.
    pub fn default_code(&mut self, place: Id<Place>) -> Result<u64> {
        self.note(Fact::Default(place))
    }

    /// The size in bytes, without a literal.
    pub fn size(&mut self) -> Result<u8> {
        Ok(self.note(Fact::Size)? as u8)
    }

    fn number(&mut self, fact: Fact<'a>) -> usize {
        let memory = &mut self.reader.memory;
        let number = memory.facts.intern(fact).index();
        if number == memory.answers.len() {
            memory.answers.push((0, 0));
            memory.positions.push(0);
        }
        number
    }

    fn note(&mut self, fact: Fact<'a>) -> Result<u64> {
        let number = self.number(fact);
        self.consult(number)
    }

    /// The answer to a fact, which the dags that are being read now depend on.
    fn consult(&mut self, fact: usize) -> Result<u64> {
        let (mut answer, epoch) = self.reader.memory.answers[fact];
        if epoch != self.reader.memory.epoch {
            answer = self.find_out(self.reader.memory.facts[Id::new(fact)])?;
            self.reader.memory.answers[fact] = (answer, self.reader.memory.epoch);
        }
        self.findings.push((fact, answer));
        Ok(answer)
    }

    /// A number that two formats share only if `fact` has the same answer in both.
    fn find_out(&mut self, fact: Fact<'a>) -> Result<u64> {
        Ok(match fact {
            Fact::Feature(feature) => self.reader.has(feature).into(),
            Fact::Applies(record) => self.reader.applies(record)?.into(),
            // The reader keeps every resolved type, so no address is used twice.
            Fact::Type(kind) => Rc::as_ptr(&self.reader.resolve(kind, 0)?).addr() as u64,
            Fact::Place(name) => self.reader.bank.places.intern(self.operands.place(name, self.site)?).index() as u64,
            Fact::Slot(name) => match self.operands.named(name) {
                Named::Undeclared => u64::MAX,
                Named::Pending => u64::MAX - 1,
                Named::Slot(slot) => slot.index() as u64,
            },
            Fact::IsOperand(name) => self.operands.is_operand(name).into(),
            Fact::Owner(position) => {
                self.operands.owner(position).map_or(u64::MAX, |name| self.number(Fact::Slot(name)) as u64)
            }
            Fact::Default(place) => self.reader.bank.places[place].read(&self.operands.template),
            Fact::Size => self.operands.wiring.size.into(),
        })
    }

    /// The result of `work` on `dag`, one level deeper. It is run only if no earlier format had the same facts.
    pub fn recalled<V: Copy>(
        &mut self,
        results: for<'m> fn(&'m mut Memory<'a>) -> &'m mut Results<'a, V>,
        dag: Dag<'a>,
        work: fn(&mut Self, Dag<'a>) -> Result<V>,
    ) -> Result<V> {
        let start = self.findings.len();
        let mut cursor = results(&mut self.reader.memory).start(&dag);
        while let Some(at) = cursor {
            match results(&mut self.reader.memory).step(at) {
                Step::Ask(fact) => {
                    let answer = self.consult(fact)?;
                    cursor = results(&mut self.reader.memory).follow(at, answer);
                }
                Step::Done(Worked { value, steps, height }) => {
                    self.reach(height)?;
                    return self.spend(steps).map(|()| value);
                }
            }
        }
        self.findings.truncate(start);
        let (steps, deepest) = (self.steps, std::mem::replace(&mut self.deepest, self.depth));
        let value = self.nested(|scope| work(scope, dag))?;
        let worked = Worked { value, steps: self.steps - steps, height: self.deepest - self.depth };
        self.deepest = self.deepest.max(deepest);
        self.drop_repeats(start);
        results(&mut self.reader.memory).insert(dag, &self.findings[start..], worked);
        Ok(value)
    }

    /// Keeps the first finding of each fact from `start` on.
    fn drop_repeats(&mut self, start: usize) {
        let (findings, positions) = (&mut self.findings[..], &mut self.reader.memory.positions[..]);
        let mut end = start;
        for index in start..findings.len() {
            let finding = findings[index];
            let earlier = positions[finding.0];
            if earlier < start || earlier >= end || findings[earlier].0 != finding.0 {
                (findings[end], positions[finding.0]) = (finding, end);
                end += 1;
            }
        }
        self.findings.truncate(end);
    }

    /// Runs `work` one level of nesting deeper.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend(1)?;
        self.reach(1)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn reach(&mut self, height: usize) -> Result<()> {
        if self.depth + height > MOST_DEPTH {
            return Err(self.too_deep());
        }
        self.deepest = self.deepest.max(self.depth + height);
        Ok(())
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps > MOST_STEPS { Err(self.too_large()) } else { Ok(()) }
    }

    /// Refuses an expression whose tree is too large or too tall. That of a small dag can be, since some operators
    /// repeat an argument, and each further argument adds a level.
    pub fn weigh(&mut self, expr: Id<Expr>) -> Result<Id<Expr>> {
        let (exprs, trees) = (&self.reader.bank.exprs, &mut self.reader.memory.trees);
        while trees.len() <= expr.index() {
            let mut tree = Tree { nodes: 1, height: 0 };
            exprs[Id::new(trees.len())].for_each_part(|part| {
                let Tree { nodes, height } = trees[part.index()];
                tree = Tree { nodes: tree.nodes.saturating_add(nodes), height: tree.height.max(height + 1) };
            });
            trees.push(tree);
        }
        match trees[expr.index()] {
            Tree { nodes, .. } if nodes > MOST_STEPS => Err(self.too_large()),
            Tree { height, .. } if height > MOST_DEPTH => Err(self.too_deep()),
            _ => Ok(expr),
        }
    }

    /// `given` with each list replaced by its elements.
    pub fn flattened(&mut self, given: impl DoubleEndedIterator<Item = Argument<'a>>) -> Result<Vec<Argument<'a>>> {
        let too_many = || self.error(format_args!("a dag can have at most {MOST_ARGUMENTS} arguments"));
        let flat = dags::flattened(given).ok_or_else(too_many)?;
        self.spend(flat.len()).map(|()| flat)
    }

    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.site.error(message)
    }

    fn too_deep(&self) -> Diagnostic {
        self.error(format_args!("it is nested more than {MOST_DEPTH} deep"))
    }

    fn too_large(&self) -> Diagnostic {
        self.error("it is too large")
    }

    pub fn misuse(&self, dag: Dag<'a>) -> Diagnostic {
        let (name, dag) = (operator(dag), quoted(dag));
        self.error(format_args!("`{name}` does not take these arguments, or cannot stand here: {dag}"))
    }

    pub fn unexpected(&self, argument: Argument<'a>, wanted: &str) -> Diagnostic {
        match argument {
            (value, Some(name)) if value.is_unset() => self.error(format_args!("`${name}` is not {wanted}")),
            (value, _) => self.error(format_args!("{} is not {wanted}", quoted(value))),
        }
    }
}
