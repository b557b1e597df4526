//! Evaluates LLVM's set expressions, such as `(sub GPR, (sequence "R%u", 0, 3))`.

use std::{hash::Hash, rc::Rc};

use indexmap::IndexSet;
use isa_dsl::{Dag, Record, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::read::Result;

/// Members in order of first appearance.
pub(crate) type Set<T> = IndexSet<T, FxBuildHasher>;

/// The deepest that sets may be defined in terms of other sets.
const MAX_DEPTH: usize = 200;

/// What a name in a set expression stands for.
pub(crate) enum Named<'a, T> {
    /// These members.
    Members(Vec<T>),
    /// The value of another expression.
    Expression(Value<'a>),
}

/// The things that one kind of set is made of.
pub(crate) trait Universe<'a> {
    type Member: Copy + Eq + Hash;

    /// What a member is called, with its article.
    const MEMBER: &'static str;

    /// What `name` stands for, if anything.
    fn lookup(&self, name: &str) -> Result<Option<Named<'a, Self::Member>>>;

    /// The value of an operator that only this universe has.
    fn operator(&mut self, _dag: Dag<'a>, _owner: Record<'a>) -> Result<Option<Set<Self::Member>>> {
        Ok(None)
    }
}

/// Evaluates expressions, each only once.
pub(crate) struct Sets<'a, U: Universe<'a>> {
    pub universe: U,
    known: FxHashMap<Value<'a>, Rc<Set<U::Member>>>,
    depth: usize,
}

impl<'a, U: Universe<'a>> Sets<'a, U> {
    pub fn new(universe: U) -> Self {
        Self { universe, known: FxHashMap::default(), depth: 0 }
    }

    /// The members of `expression`, which is a field of `owner`.
    pub fn evaluate(&mut self, expression: Value<'a>, owner: Record<'a>) -> Result<Rc<Set<U::Member>>> {
        if let Some(set) = self.known.get(&expression) {
            return Ok(Rc::clone(set));
        }
        if self.depth == MAX_DEPTH {
            return Err(owner.error(format!("this set contains itself, or nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let set = if let Some(record) = expression.as_record() {
            self.named(record.name(), owner)?
        } else if let Some(list) = expression.as_list() {
            self.union(list.iter(), owner)?
        } else if let Some(dag) = expression.as_dag() {
            self.apply(dag, owner)?
        } else {
            return Err(owner.error(format!("`{expression}` is not a set")));
        };
        self.depth -= 1;
        Ok(Rc::clone(self.known.entry(expression).or_insert(Rc::new(set))))
    }

    fn named(&mut self, name: &str, owner: Record<'a>) -> Result<Set<U::Member>> {
        match self.universe.lookup(name)? {
            Some(Named::Members(members)) => Ok(members.into_iter().collect()),
            Some(Named::Expression(expression)) => self.union([expression], owner),
            None => Err(owner.error(format!("`{name}` is not {} or a set of them", U::MEMBER))),
        }
    }

    fn union(&mut self, parts: impl IntoIterator<Item = Value<'a>>, owner: Record<'a>) -> Result<Set<U::Member>> {
        let mut union = Set::default();
        for part in parts {
            union.extend(self.evaluate(part, owner)?.iter().copied());
        }
        Ok(union)
    }

    fn apply(&mut self, dag: Dag<'a>, owner: Record<'a>) -> Result<Set<U::Member>> {
        let arguments: Vec<Value> = dag.args().map(|(value, _)| value).collect();
        let malformed =
            || owner.error(format!("`{}` is not a set operator, or has the wrong arguments", dag.operator()));
        match (dag.operator_name().unwrap_or_default(), &arguments[..]) {
            ("add" | "instrs", parts) => self.union(parts.iter().copied(), owner),
            (operator @ ("sub" | "and"), [first, rest @ ..]) => {
                let (first, rest) = (self.evaluate(*first, owner)?, self.union(rest.iter().copied(), owner)?);
                Ok(first.iter().copied().filter(|member| rest.contains(member) == (operator == "and")).collect())
            }
            (operator @ ("shl" | "trunc" | "rotl" | "rotr" | "decimate"), &[set, amount]) => {
                let members = self.evaluate(set, owner)?.iter().copied().collect();
                let members = amount.as_int().and_then(|amount| rearrange(operator, members, amount));
                Ok(members.ok_or_else(malformed)?.into_iter().collect())
            }
            ("interleave", parts) => {
                let parts = parts.iter().map(|&part| self.evaluate(part, owner)).collect::<Result<Vec<_>>>()?;
                let longest = parts.iter().map(|part| part.len()).max().unwrap_or(0);
                Ok((0..longest)
                    .flat_map(|at| parts.iter().filter_map(move |part| part.get_index(at)))
                    .copied()
                    .collect())
            }
            ("sequence", [format, bounds @ ..]) => {
                let mut set = Set::default();
                for name in sequence(*format, bounds).ok_or_else(malformed)? {
                    set.extend(self.named(&name, owner)?);
                }
                Ok(set)
            }
            _ => self.universe.operator(dag, owner)?.ok_or_else(malformed),
        }
    }
}

/// Applies an operator that takes a set and a number.
fn rearrange<T>(operator: &str, mut members: Vec<T>, amount: i64) -> Option<Vec<T>> {
    let (len, count) = (members.len(), usize::try_from(amount).ok());
    let turn = amount.rem_euclid(len.max(1) as i64) as usize;
    match operator {
        "shl" => drop(members.drain(..count?.min(len))),
        "trunc" => members.truncate(count?),
        "rotl" => members.rotate_left(turn),
        "rotr" => members.rotate_right(turn),
        _ => return Some(members.into_iter().step_by(count.filter(|&step| step > 0)?).collect()),
    }
    Some(members)
}

/// The names that `(sequence format, first, last, step)` stands for.
fn sequence(format: Value, bounds: &[Value]) -> Option<impl Iterator<Item = String>> {
    let bounds = bounds.iter().map(|bound| u32::try_from(bound.as_int()?).ok()).collect::<Option<Vec<_>>>()?;
    let (first, last, step) = match bounds[..] {
        [first, last] => (first, last, 1),
        [first, last, step @ (1..)] => (first, last, step),
        _ => return None,
    };
    let (prefix, rest) = format.as_str()?.split_once('%')?;
    let (width, suffix) = rest.split_once(['u', 'd', 'i'])?;
    let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
    Some((0..=first.abs_diff(last)).step_by(step as usize).map(move |distance| {
        let number = if first <= last { first + distance } else { first - distance };
        format!("{prefix}{number:0width$}{suffix}")
    }))
}
