//! All that expressions and syntax can know about a format.
//!
//! Hundreds of formats share most of their dags. Each thing that reading a dag asks is noted as an [`Input`], and a
//! format that gives the same answers gets the same result without reading the dag again. So the format and the
//! profile must be consulted only through the methods here.

use std::{fmt::Display, rc::Rc};

use isa_dsl::{Dag, Diagnostic, Record};

use super::memo::{Dependency, MemoTable, Step};
use crate::model::{Expr, Feature, Id, Place, Pool, Slot};
use crate::read::vocabulary::dags::{self, Argument, MOST_ARGUMENTS, operator, quoted};
use crate::read::vocabulary::format::{
    hook::Bindings,
    operands::{Binding, Operands},
    site::Site,
};
use crate::read::vocabulary::{
    context::Context,
    fields::MOST_DEPTH,
    types::{Resolved, Types},
};
use crate::read::{
    Result,
    builder::{BankBuilder, BitSet, Fragment},
};

/// The most steps that reading one format may take, so that dags which double in size at each level are refused.
const MOST_STEPS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Input<'a> {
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

/// A result, with what it adds to the limits on size and nesting.
#[derive(Clone, Copy)]
pub(crate) struct Memoized<V> {
    value: V,
    steps: usize,
    height: usize,
}

#[derive(Clone, Copy)]
struct Tree {
    nodes: usize,
    height: usize,
}

pub(crate) type Table<'a, V> = MemoTable<Dag<'a>, Memoized<V>>;

/// What the dags of one generation have turned into.
#[derive(Default)]
pub(crate) struct Memo<'a> {
    pub(crate) exprs: Table<'a, Id<Expr>>,
    pub(crate) syntax: Table<'a, Option<Fragment>>,
    inputs: Pool<Input<'a>>,
    /// For each input, its latest answer and the epoch in which that holds.
    answers: Vec<(u64, usize)>,
    /// Rises whenever answers may change.
    epoch: usize,
    /// For each input, its latest position in [`Scope::dependencies`].
    positions: Vec<usize>,
    /// For each expression, the extent of its tree.
    trees: Vec<Tree>,
}

/// Reads the dags of one format in one profile.
pub(crate) struct Scope<'a, 'r> {
    pub cx: &'a Context<'a>,
    pub builder: &'r mut BankBuilder<'a>,
    types: &'r mut Types<'a>,
    memo: &'r mut Memo<'a>,
    pub site: Site<'a>,
    operands: &'r Operands<'a>,
    /// Names that hide those of the format, the innermost last. In expressions, integers among them stand for their
    /// values. No result is memoized while there are any.
    bound: Vec<(String, Slot)>,
    /// In a side file, the syntax that names stand for.
    texts: Vec<(String, Option<Fragment>)>,
    /// What the dags that are being read have asked, outermost first.
    dependencies: Vec<Dependency>,
    steps: usize,
    depth: usize,
    deepest: usize,
}

impl<'a, 'r> Scope<'a, 'r> {
    pub fn new(
        builder: &'r mut BankBuilder<'a>,
        types: &'r mut Types<'a>,
        memo: &'r mut Memo<'a>,
        site: Site<'a>,
        operands: &'r Operands<'a>,
    ) -> Self {
        memo.epoch += 1;
        let (texts, dependencies, steps, depth, deepest) = Default::default();
        let own = operands.declared.iter().filter(|_| operands.is_alias).filter_map(|declared| declared.slot);
        let bound = own.map(|slot| &builder.bank.slots[slot]).map(|slot| (slot.name.clone(), slot.clone())).collect();
        Self { cx: types.cx, builder, types, memo, site, operands, bound, texts, dependencies, steps, depth, deepest }
    }

    pub fn has_feature(&mut self, feature: Id<Feature>) -> Result<bool> {
        Ok(self.note(Input::Feature(feature))? != 0)
    }

    /// What a `RegistersIf` on features stands for.
    pub fn chosen(&mut self, choice: Record<'a>) -> Result<Vec<Record<'a>>> {
        self.note(Input::Applies(choice))?;
        self.cx.chosen(choice)
    }

    pub fn resolve(&mut self, kind: Record<'a>) -> Result<Rc<Resolved<'a>>> {
        self.note(Input::Type(kind))?;
        self.types.resolve(kind, 0)
    }

    /// The field or local `name`, with the bits that do not vary here as constants.
    pub fn named_place(&mut self, name: &'a str) -> Result<Id<Place>> {
        match self.bound(name) {
            Some(slot) => Ok(slot.place),
            None => Ok(Id::new(self.note(Input::Place(name))? as usize)),
        }
    }

    /// Runs `work` with the names of `slots` standing for them.
    pub fn with_names<T>(&mut self, slots: Vec<Slot>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.bound.len();
        self.bound.extend(slots.into_iter().map(|slot| (slot.name.clone(), slot)));
        let result = work(self);
        self.bound.truncate(outer);
        result
    }

    pub fn bound(&self, name: &str) -> Option<Slot> {
        self.bound.iter().rfind(|(own, _)| own == name).map(|(_, slot)| slot.clone())
    }

    /// Whether syntax can ask about the target here. The operands of a pseudo-instruction lie where that is kept.
    pub fn has_context(&self) -> bool {
        self.cx.machine.back_end.is_some() && !self.operands.is_alias
    }

    /// Gives names the meaning that they have in a hook.
    pub fn bind(&mut self, bindings: &Bindings) {
        (self.bound, self.texts) = (bindings.slots.clone(), bindings.texts.clone());
    }

    /// The syntax that `name` is bound to.
    pub fn bound_text(&self, name: &str) -> Option<Option<Fragment>> {
        self.texts.iter().rfind(|(own, _)| own == name).map(|&(_, text)| text)
    }

    /// The name of the innermost bound slot that has some of the bits of `place`.
    pub fn bound_owner(&self, place: Id<Place>) -> Option<String> {
        let bits = |place| BitSet::from(&self.builder.bank.places[place]);
        self.bound.iter().rfind(|(_, slot)| bits(slot.place).meets(bits(place))).map(|(_, slot)| slot.name.clone())
    }

    pub fn named(&mut self, name: &'a str) -> Result<Binding> {
        if let Some(slot) = self.bound(name) {
            return Ok(Binding::Slot(self.builder.bank.slots.intern(slot)));
        }
        self.note(Input::Slot(name))?;
        Ok(self.operands.named(name))
    }

    pub fn is_operand(&mut self, name: &'a str) -> Result<bool> {
        Ok(self.note(Input::IsOperand(name))? != 0 || !self.operands.is_alias && self.bound(name).is_some())
    }

    /// The first operand or local that takes the bit at `position`.
    pub fn owner(&mut self, position: u8) -> Result<Option<&'a str>> {
        self.note(Input::Owner(position))?;
        Ok(self.operands.owner(position))
    }

    /// The code that `place` holds before a line is parsed.
    pub fn default_code(&mut self, place: Id<Place>) -> Result<u64> {
        self.note(Input::Default(place))
    }

    /// The size in bytes, without a literal.
    pub fn size(&mut self) -> Result<u8> {
        Ok(self.note(Input::Size)? as u8)
    }

    fn number(&mut self, input: Input<'a>) -> usize {
        let memo = &mut self.memo;
        let number = memo.inputs.intern(input).index();
        if number == memo.answers.len() {
            memo.answers.push((0, 0));
            memo.positions.push(0);
        }
        number
    }

    fn note(&mut self, input: Input<'a>) -> Result<u64> {
        let number = self.number(input);
        self.consult(number)
    }

    /// The answer to an input, which the dags that are being read now depend on.
    fn consult(&mut self, input: usize) -> Result<u64> {
        let (mut answer, epoch) = self.memo.answers[input];
        if epoch != self.memo.epoch {
            answer = self.evaluate(self.memo.inputs[Id::new(input)])?;
            self.memo.answers[input] = (answer, self.memo.epoch);
        }
        self.dependencies.push((input, answer));
        Ok(answer)
    }

    /// A number that two formats share only if `input` has the same answer in both.
    fn evaluate(&mut self, input: Input<'a>) -> Result<u64> {
        Ok(match input {
            Input::Feature(feature) => self.cx.has(feature).into(),
            Input::Applies(record) => self.cx.applies(record)?.into(),
            // Every resolved type is kept, so no address is used twice.
            Input::Type(kind) => Rc::as_ptr(&self.types.resolve(kind, 0)?).addr() as u64,
            Input::Place(name) => self.builder.bank.places.intern(self.operands.place(name, self.site)?).index() as u64,
            Input::Slot(name) => match self.operands.named(name) {
                Binding::Undeclared => u64::MAX,
                Binding::Pending => u64::MAX - 1,
                Binding::Slot(slot) => slot.index() as u64,
            },
            Input::IsOperand(name) => self.operands.is_operand(name).into(),
            Input::Owner(position) => {
                self.operands.owner(position).map_or(u64::MAX, |name| self.number(Input::Slot(name)) as u64)
            }
            Input::Default(place) => self.builder.bank.places[place].read(&self.operands.bits.template),
            Input::Size => self.operands.bits.size.into(),
        })
    }

    /// The result of `work` on `dag`, one level deeper. It is run only if no earlier format had the same inputs.
    pub fn memoized<V: Copy>(
        &mut self,
        results: for<'m> fn(&'m mut Memo<'a>) -> &'m mut Table<'a, V>,
        dag: Dag<'a>,
        work: fn(&mut Self, Dag<'a>) -> Result<V>,
    ) -> Result<V> {
        if !self.bound.is_empty() {
            return self.nested(|scope| work(scope, dag));
        }
        let start = self.dependencies.len();
        let mut cursor = results(self.memo).start(&dag);
        while let Some(at) = cursor {
            match results(self.memo).step(at) {
                Step::Ask(input) => {
                    let answer = self.consult(input)?;
                    cursor = results(self.memo).follow(at, answer);
                }
                Step::Done(Memoized { value, steps, height }) => {
                    self.reach(height)?;
                    return self.spend(steps).map(|()| value);
                }
            }
        }
        self.dependencies.truncate(start);
        let (steps, deepest) = (self.steps, std::mem::replace(&mut self.deepest, self.depth));
        let value = self.nested(|scope| work(scope, dag))?;
        let memoized = Memoized { value, steps: self.steps - steps, height: self.deepest - self.depth };
        self.deepest = self.deepest.max(deepest);
        self.drop_repeats(start);
        results(self.memo).insert(dag, &self.dependencies[start..], memoized);
        Ok(value)
    }

    /// Keeps the first dependency of each input from `start` on.
    fn drop_repeats(&mut self, start: usize) {
        let (dependencies, positions) = (&mut self.dependencies[..], &mut self.memo.positions[..]);
        let mut end = start;
        for index in start..dependencies.len() {
            let dependency = dependencies[index];
            let earlier = positions[dependency.0];
            if earlier < start || earlier >= end || dependencies[earlier].0 != dependency.0 {
                (dependencies[end], positions[dependency.0]) = (dependency, end);
                end += 1;
            }
        }
        self.dependencies.truncate(end);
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
    pub fn check_size(&mut self, expr: Id<Expr>) -> Result<Id<Expr>> {
        let (exprs, trees) = (&self.builder.bank.exprs, &mut self.memo.trees);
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
