//! Infers what instructions do from the selection patterns that produce them.

use isa_dsl::{Dag, Record, Records, Value, natural_order};
use rustc_hash::FxHashMap;

use crate::model::Flags;
use crate::read::Result;
use crate::read::llvm::fields::{optional_record, records_or_none, text_or_empty};

/// The deepest that fragments may be defined in terms of other fragments.
const MAX_DEPTH: usize = 100;

/// What the patterns of one instruction say about it.
#[derive(Clone, Copy)]
pub(crate) struct Inferred {
    first: Flags,
    /// Whether any alternative of the instruction's own pattern is a plain bit cast.
    casts: bool,
}

impl Inferred {
    /// The flags to add. An instruction that leaves flags unset is judged by its first pattern alone.
    pub fn flags(self, has_unset_flags: bool) -> Flags {
        if self.casts && !has_unset_flags { self.first | Flags::BITCAST } else { self.first }
    }
}

/// What is known about the instructions that some pattern produces on their own.
pub(crate) fn infer(records: &Records) -> Result<FxHashMap<Record<'_>, Inferred>> {
    let mut analysis = Analysis::default();
    let mut inferred = FxHashMap::default();
    let pattern_key = records.key("Pattern");
    for instruction in records.derived_from("Instruction") {
        let Some(trees) = instruction.get(pattern_key).and_then(|value| value.as_list()) else { continue };
        let Some(tree) = trees.iter().next().filter(|_| !trees.iter().any(mentions_null_fragment)) else { continue };
        let assignment = Some(tree).filter(|&tree| operator_of(tree).is_some_and(|operator| operator.name() == "set"));
        let source = assignment.and_then(|tree| children(tree).last()).unwrap_or(tree);
        if let Some(mut first) = analysis.effects(source, instruction, 0)? {
            // Converting a value to its own type is no cast.
            let to = value_type(source).or_else(|| value_type(children(assignment?).next()?));
            let is_trivial = || to.is_some() && to == children(uncast(source)).next().and_then(value_type);
            let casts =
                Some(bit_casts(source, 0)).filter(|casts| casts.contains(&true) && !is_trivial()).unwrap_or_default();
            first.set(Flags::BITCAST, casts.first() == Some(&true));
            inferred.insert(instruction, Inferred { first, casts: casts.contains(&true) });
        }
    }
    let mut patterns: Vec<Record> = records.derived_from("Pattern").collect();
    patterns.sort_by(|a, b| natural_order(a.name(), b.name()));
    for pattern in patterns {
        let Some(result) = pattern.list("ResultInstrs")?.iter().next() else { continue };
        let Produced::One(instruction) = produced(result, &[], 0) else { continue };
        let Some(source) = pattern.get("PatternToMatch") else { continue };
        if !inferred.contains_key(&instruction)
            && !mentions_null_fragment(source)
            && let Some(first) = analysis.effects(source, pattern, 0)?
        {
            inferred.insert(instruction, Inferred { first, casts: false });
        }
    }
    Ok(inferred)
}

fn operator_of<'a>(tree: Value<'a>) -> Option<Record<'a>> {
    tree.as_dag().map_or(tree, |dag| dag.operator()).as_record()
}

fn children<'a>(tree: Value<'a>) -> impl Iterator<Item = Value<'a>> {
    tree.as_dag().into_iter().flat_map(|dag| dag.args()).map(|(child, _)| child)
}

fn fragments<'a>(operator: Record<'a>) -> Option<impl Iterator<Item = Value<'a>>> {
    Some(operator.get("Fragments")?.as_list()?.iter())
}

/// `null_frag` switches a pattern off.
fn mentions_null_fragment(tree: Value) -> bool {
    operator_of(tree).is_some_and(|operator| operator.name() == "null_frag")
        || children(tree).any(mentions_null_fragment)
}

#[derive(Default)]
struct Analysis<'a> {
    operators: FxHashMap<Record<'a>, Option<Flags>>,
}

impl<'a> Analysis<'a> {
    /// The effects of the first alternative of `tree`, or `None` if it has no alternative.
    fn effects(&mut self, tree: Value<'a>, owner: Record<'a>, depth: usize) -> Result<Option<Flags>> {
        let mut flags = match operator_of(tree) {
            // A complex pattern has its effects only as a leaf.
            Some(operator) if tree.as_dag().is_none() || !operator.is_a("ComplexPattern") => {
                self.operator_effects(operator, owner, depth)?
            }
            _ => Some(Flags::NONE),
        };
        for child in children(tree) {
            flags = flags.zip(self.effects(child, owner, depth)?).map(|(own, inner)| own | inner);
        }
        Ok(flags)
    }

    fn operator_effects(&mut self, operator: Record<'a>, owner: Record<'a>, depth: usize) -> Result<Option<Flags>> {
        if let Some(&known) = self.operators.get(&operator) {
            return Ok(known);
        }
        if depth == MAX_DEPTH {
            return Err(owner.error(format!(
                "the fragment `{}` contains itself, or nests more than {MAX_DEPTH} deep",
                operator.name()
            )));
        }
        let flags = match fragments(operator) {
            Some(alternatives) => {
                alternatives.map(|tree| self.effects(tree, owner, depth + 1)).find_map(Result::transpose).transpose()?
            }
            None => Some(node_effects(operator) | intrinsic_effects(operator)),
        };
        self.operators.insert(operator, flags);
        Ok(flags)
    }
}

fn node_effects(operator: Record) -> Flags {
    records_or_none(operator, "Properties").fold(Flags::NONE, |flags, property| match property.name() {
        "SDNPMayLoad" => flags | Flags::MAY_LOAD,
        "SDNPMayStore" => flags | Flags::MAY_STORE,
        "SDNPSideEffect" => flags | Flags::UNMODELED_SIDE_EFFECTS,
        _ => flags,
    })
}

/// An intrinsic may do anything, until its properties restrict it.
fn intrinsic_effects(operator: Record) -> Flags {
    if !operator.is_a("Intrinsic") {
        return Flags::NONE;
    }
    let (mut reads, mut writes, mut is_confined, mut has_side_effects) = (true, true, false, false);
    for property in records_or_none(operator, "IntrProperties") {
        match property.name() {
            "IntrNoMem" => (reads, writes) = (false, false),
            "IntrReadMem" => writes = false,
            "IntrWriteMem" => reads = false,
            "IntrArgMemOnly" | "IntrInaccessibleMemOnly" | "IntrInaccessibleMemOrArgMemOnly" => is_confined = true,
            "IntrHasSideEffects" => has_side_effects = true,
            _ => is_confined |= property.is_a("IntrRead") || property.is_a("IntrWrite"),
        }
    }
    let mut flags = Flags::NONE;
    flags.set(Flags::MAY_LOAD, reads);
    flags.set(Flags::MAY_STORE, writes);
    flags.set(Flags::UNMODELED_SIDE_EFFECTS, has_side_effects || (reads && writes && !is_confined));
    flags
}

/// `tree` without the type casts, such as `(i32 ...)`, around it.
fn uncast(mut tree: Value) -> Value {
    while let Some(dag) = tree.as_dag().filter(is_type_cast)
        && let Some((inner, _)) = dag.args().next()
    {
        tree = inner;
    }
    tree
}

fn is_type_cast(dag: &Dag) -> bool {
    dag.operator().as_record().is_some_and(|operator| operator.is_a("ValueType"))
}

/// The one type that `tree` can have, where it is a leaf or says so.
fn value_type(tree: Value<'_>) -> Option<Record<'_>> {
    let record = operator_of(tree)?;
    let class = optional_record(record, "RegClass").unwrap_or(record);
    let mut types = records_or_none(class, "RegTypes");
    let only = types.next().filter(|_| types.next().is_none());
    let stated = || Some(record).filter(|record| record.is_a("ValueType"));
    only.or(optional_record(record, "Ty")).or(optional_record(record, "Type")).or_else(stated)
}

/// For each alternative of `tree`, whether it only casts the bits of an operand.
fn bit_casts(tree: Value, depth: usize) -> Vec<bool> {
    let tree = uncast(tree);
    let is_leaf = |child: Value| {
        child.as_dag().is_none() && !child.as_record().is_some_and(|leaf| leaf.is_a("SDNode") || leaf.is_a("PatFrags"))
    };
    let has_one_leaf = tree.as_dag().is_some_and(|dag| dag.len() == 1) && children(tree).map(uncast).all(is_leaf);
    match operator_of(tree).filter(|_| has_one_leaf && depth < MAX_DEPTH) {
        None => vec![false],
        Some(operator) => match fragments(operator) {
            Some(alternatives) => alternatives.flat_map(|tree| bit_casts(tree, depth + 1)).collect(),
            None => vec![text_or_empty(operator, "Opcode") == "ISD::BITCAST"],
        },
    }
}

/// The instructions in the result of a pattern.
#[derive(Clone, Copy)]
enum Produced<'a> {
    Nothing,
    One(Record<'a>),
    Several,
}

impl Produced<'_> {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ => Self::Several,
        }
    }
}

/// What `tree` produces, inside a fragment whose parameters produce `arguments`.
fn produced<'a>(tree: Value<'a>, arguments: &[(Option<&str>, Produced<'a>)], depth: usize) -> Produced<'a> {
    let Some(operator) = operator_of(tree) else { return Produced::Nothing };
    let parts = tree.as_dag().into_iter().flat_map(|dag| dag.args()).map(|(child, name)| {
        let argument =
            arguments.iter().find(|(parameter, _)| child.as_dag().is_none() && name.is_some() && *parameter == name);
        argument.map_or_else(|| produced(child, arguments, depth), |&(_, argument)| argument)
    });
    match fragments(operator).and_then(|mut alternatives| alternatives.next()) {
        Some(body) if depth < MAX_DEPTH => {
            let parameters = operator.get("Operands").and_then(|value| value.as_dag());
            let names = parameters.into_iter().flat_map(|dag| dag.args()).map(|(_, name)| name);
            produced(body, &names.zip(parts).collect::<Vec<_>>(), depth + 1)
        }
        _ if tree.as_dag().is_some() && operator.is_a("Instruction") => {
            parts.fold(Produced::One(operator), Produced::and)
        }
        _ => parts.fold(Produced::Nothing, Produced::and),
    }
}
