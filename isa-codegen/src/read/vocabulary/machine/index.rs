//! Numbers the records that every generation shares, and reads conditions on the features among them.

use isa_dsl::{Class, Dag, Key, Record, Records, Value};
use rustc_hash::FxHashMap;

use crate::model::{Condition, Feature, Id, Origin, Register};
use crate::read::vocabulary::{
    dags::{flattened, operator, quoted},
    fields::MOST_DEPTH,
};
use crate::read::{Result, origins::Origins};

/// The most terms of one condition, with shared dags written out.
const MOST_TERMS: usize = 10_000;

/// Which item of the model each record became.
pub(crate) struct Machine<'a> {
    pub records: &'a Records,
    /// For a side file, the records of its back end.
    pub back_end: Option<&'a Records>,
    /// Positions in the model's tables, for records of every class that has one.
    indices: FxHashMap<Record<'a>, usize>,
    pub features: Vec<Record<'a>>,
    pub processors: Vec<Record<'a>>,
    /// In the order of the model's opcodes.
    pub instructions: Vec<Record<'a>>,
    /// The registers that stand for a value computed from other registers, or loaded.
    pub computed: Vec<Record<'a>>,
    /// Where each format was defined.
    pub format_origins: FxHashMap<Record<'a>, Origin>,
    /// For each feature, its bit in a setting of the profile features, or 0 if it is not one.
    pub profile_bits: Vec<u64>,
    /// The field `When`.
    pub when: Key,
    type_class: Option<Class<'a>>,
}

impl<'a> Machine<'a> {
    pub fn new(records: &'a Records, origins: &mut Origins) -> Result<Self> {
        let mut machine = Self {
            records,
            back_end: None,
            indices: FxHashMap::default(),
            features: Vec::new(),
            processors: Vec::new(),
            instructions: Vec::new(),
            computed: Vec::new(),
            format_origins: records.derived_from("Format").map(|format| (format, origins.of(format))).collect(),
            profile_bits: Vec::new(),
            when: records.key("When"),
            type_class: records.class("Type"),
        };
        machine.instructions = machine.number(records.derived_from("Instruction").collect(), 0)?;
        machine.features = machine.number_as_defined("Feature", 0)?;
        machine.profile_bits = vec![0; machine.features.len()];
        machine.processors = machine.number_as_defined("Processor", 0)?;
        Ok(machine)
    }

    /// Numbers the records of `class` in the order of their definitions, from `first` on.
    pub fn number_as_defined(&mut self, class: &str, first: usize) -> Result<Vec<Record<'a>>> {
        let is_item = |record: &Record| class != "Register" || !record.is_a("RegistersIf");
        let mut found: Vec<_> = self.records.derived_from(class).filter(is_item).collect();
        found.sort_by_key(|record| record.id());
        self.number(found, first)
    }

    fn number(&mut self, found: Vec<Record<'a>>, first: usize) -> Result<Vec<Record<'a>>> {
        for (index, &record) in found.iter().enumerate() {
            if self.indices.insert(record, first + index).is_some() {
                return Err(record.error(format!("`{record}` is two kinds of thing at once: make it two defs")));
            }
        }
        Ok(found)
    }

    /// The item that `record` became. The type of the field that held the record says which kind it is.
    pub fn id<T>(&self, record: Record<'a>) -> Id<T> {
        Id::new(self.indices[&record])
    }

    /// Like [`id`](Self::id), where `record` may name something that the back end of its side file lacks.
    pub fn find<T>(&self, record: Record<'a>) -> Option<Id<T>> {
        self.indices.get(&record).map(|&index| Id::new(index))
    }

    /// The register that `record` became, or stands for.
    pub fn register(&self, record: Record<'a>) -> Result<Id<Register>> {
        let name = record.string("DefName").unwrap_or(record.name());
        self.find(record).ok_or_else(|| record.error(format!("the back end has no register `{name}`")))
    }

    /// Makes `record` stand for the item at `index`, or for none.
    pub fn renumber(&mut self, record: Record<'a>, index: Option<usize>) {
        self.indices.remove(&record);
        self.indices.extend(index.map(|index| (record, index)));
    }

    /// The items that the records in the list `field` became.
    pub fn ids<T>(&self, record: Record<'a>, field: &str) -> Result<Vec<Id<T>>> {
        Ok(record.records(field)?.into_iter().map(|item| self.id(item)).collect())
    }

    /// `value`, if it is a record of the class `Type`.
    pub fn as_type(&self, value: Value<'a>) -> Option<Record<'a>> {
        value.as_record().filter(|record| self.type_class.is_some_and(|class| record.is_a(class)))
    }

    /// The bits of those of `features` that are profile features.
    pub fn setting(&self, features: &[Id<Feature>]) -> u64 {
        features.iter().fold(0, |setting, feature| setting | self.profile_bits[feature.index()])
    }

    pub fn is_generation(&self, feature: Id<Feature>) -> bool {
        self.features[feature.index()].is_a("Generation")
    }

    /// The condition on features that `dag` states. Errors are reported at `owner`.
    pub fn condition(&self, dag: Dag<'a>, owner: Record<'a>) -> Result<Condition> {
        self.formula(dag, owner, 0, &mut { MOST_TERMS })
    }

    fn formula(&self, dag: Dag<'a>, owner: Record<'a>, depth: usize, budget: &mut usize) -> Result<Condition> {
        let given = flattened(dag.args()).filter(|given| given.len() < *budget && depth <= MOST_DEPTH);
        let given = given.ok_or_else(|| owner.error("this condition on features is too large or too deeply nested"))?;
        *budget -= given.len() + 1;
        let mut term = |value: Value<'a>| match (value.as_record(), value.as_dag(), value.as_int()) {
            (Some(feature), ..) if feature.is_a("Feature") => {
                Ok(self.find(feature).map_or(Condition::Any(Vec::new()), Condition::Has))
            }
            (_, Some(inner), _) => self.formula(inner, owner, depth + 1, budget),
            (.., Some(0)) => Ok(Condition::Any(Vec::new())),
            (.., Some(_)) => Ok(Condition::ALWAYS),
            _ => Err(owner.error(format!("{} must be a condition on features alone", quoted(dag)))),
        };
        let mut parts = given.into_iter().map(|(value, _)| term(value)).collect::<Result<Vec<_>>>()?;
        let not = |inner| Condition::Not(Box::new(inner));
        match (operator(dag), parts.len()) {
            ("and" | "or" | "expr" | "needs", 1) => Ok(parts.remove(0)),
            ("and", _) => Ok(Condition::All(parts)),
            ("or", _) => Ok(Condition::Any(parts)),
            ("not", 1) => Ok(not(parts.remove(0))),
            ("implies", 2) => Ok(Condition::Any(vec![not(parts.remove(0)), parts.remove(0)])),
            _ => Err(owner.error(format!("{} must be made of `and`, `or`, `not` and `implies`", quoted(dag)))),
        }
    }
}
