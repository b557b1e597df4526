//! Reads features, processors, registers and the other things that every generation shares.

use isa_dsl::{Class, Dag, Key, Record, Records, Value};
use rustc_hash::FxHashMap;

use super::{
    MOST_DEPTH, Result, bounded,
    dags::{flattened, operator, quoted},
    label, owned,
};
use crate::{
    model::{
        Codec, Condition, Feature, Id, Isa, MemorySpace, Modifier, Origin, Processor, Register, RegisterFile, Span,
        ValueType,
    },
    origins::Origins,
};

/// Which item of the model each record became.
pub(super) struct Machine<'a> {
    pub records: &'a Records,
    /// Positions in the model's tables, for records of every class that has one.
    indices: FxHashMap<Record<'a>, usize>,
    pub features: Vec<Record<'a>>,
    /// In the order of the model's opcodes.
    pub instructions: Vec<Record<'a>>,
    /// Where each format was defined.
    pub format_origins: FxHashMap<Record<'a>, Origin>,
    /// For each feature, its bit in a setting of the profile features, or 0 if it is not one.
    pub profile_bits: Vec<u64>,
    /// The field `When`.
    pub when: Key,
    type_class: Option<Class<'a>>,
}

impl<'a> Machine<'a> {
    pub fn read(records: &'a Records, isa: &mut Isa, codec: &mut Codec, origins: &mut Origins) -> Result<Self> {
        let mut indices = FxHashMap::default();
        let mut number = |mut found: Vec<Record<'a>>, by_definition: bool| {
            if by_definition {
                found.sort_by_key(|record| record.id());
            }
            indices.extend(found.iter().copied().zip(0..));
            found
        };
        let mut all =
            |class: &str| number(records.derived_from(class).filter(|def| !def.is_a("RegistersIf")).collect(), true);
        let [features, processors, files, registers, spaces, value_types, modifiers] =
            ["Feature", "Processor", "RegisterFile", "Register", "MemorySpace", "ValueType", "Modifier"].map(&mut all);
        let instructions = number(records.derived_from("Instruction").collect(), false);
        let machine = Self {
            records,
            indices,
            profile_bits: vec![0; features.len()],
            features,
            instructions,
            format_origins: records.derived_from("Format").map(|format| (format, origins.of(format))).collect(),
            when: records.key("When"),
            type_class: records.class("Type"),
        };

        machine.read_features(isa, &processors)?;
        for file in files {
            let (prefixes, name) = (owned(&file.strings("Prefixes")?), label(file).to_owned());
            let is_word =
                |prefix: &String| !prefix.is_empty() && prefix.bytes().all(|c| c.is_ascii_alphabetic() || c == b'_');
            if !prefixes.iter().all(is_word) {
                return Err(file.error("a register file's prefix must be made of letters and `_`"));
            }
            let (size, bits) = (bounded(file, "Size", 1..=0xffff)?, bounded(file, "Width", 0..=0xffff)?);
            codec.register_files.push(RegisterFile { name, prefixes, size, bits });
        }
        for register in registers {
            isa.registers.push(machine.register(register, codec)?);
        }
        for space in spaces {
            let description = space.string("Description")?.to_owned();
            isa.memory_spaces.push(MemorySpace { name: space.name().to_owned(), description });
        }
        for kind in value_types {
            codec
                .value_types
                .push(ValueType { name: kind.name().to_owned(), bits: bounded(kind, "Width", 1..=0xffff)? });
        }
        for modifier in modifiers {
            if codec.modifiers.len() == 8 {
                return Err(modifier.error("an instruction set can have at most eight modifiers"));
            }
            let [name, description] = [modifier.string("Name")?, modifier.string("Description")?].map(str::to_owned);
            codec.modifiers.push(Modifier { name, description });
        }
        Ok(machine)
    }

    /// The item that `record` became. The type of the field that held the record says which kind it is.
    pub fn id<T>(&self, record: Record<'a>) -> Id<T> {
        Id::new(self.indices[&record])
    }

    /// `value`, if it is a record of the class `Type`.
    pub fn as_type(&self, value: Value<'a>) -> Option<Record<'a>> {
        value.as_record().filter(|record| self.type_class.is_some_and(|class| record.is_a(class)))
    }

    /// The bits of those of `features` that are profile features.
    pub fn setting(&self, features: &[Id<Feature>]) -> u64 {
        features.iter().fold(0, |setting, feature| setting | self.profile_bits[feature.index()])
    }

    fn ids<T>(&self, record: Record<'a>, field: &str) -> Result<Vec<Id<T>>> {
        Ok(record.records(field)?.into_iter().map(|item| self.id(item)).collect())
    }

    fn read_features(&self, isa: &mut Isa, processors: &[Record<'a>]) -> Result<()> {
        for &feature in &self.features {
            isa.features.push(Feature {
                name: feature.name().to_owned(),
                flag: feature.string("Flag")?.to_owned(),
                description: feature.string("Description")?.to_owned(),
                implies: self.ids(feature, "Implies")?,
                excludes: self.ids(feature, "Excludes")?,
            });
        }
        // What a generation brings is only a default: switching it off must not switch the generation off.
        let mut defaults = isa.features.clone();
        for (index, &feature) in self.features.iter().enumerate() {
            for source in self.ids::<Feature>(feature, "ImpliedBy")? {
                defaults[source.index()].implies.push(Id::new(index));
                if !self.features[source.index()].is_a("Generation") {
                    isa.features[source.index()].implies.push(Id::new(index));
                }
            }
            for other in self.ids::<Feature>(feature, "Excludes")? {
                isa.features[other.index()].excludes.push(Id::new(index));
            }
        }
        let mut names = FxHashMap::default();
        for &processor in processors {
            let (name, aliases) = (processor.string("Name")?, processor.strings("Aliases")?);
            for &spelling in [name].iter().chain(&aliases) {
                if let Some(first) = names.insert(spelling, processor) {
                    let error = processor.error(format!("there is already a processor called `{spelling}`"));
                    return Err(error.with_related(first.error("it is defined here")));
                }
            }
            let own = Feature::closure(&isa.features, self.ids(processor, "Features")?);
            let is_excluded =
                |feature: &Id<Feature>| isa.features[*feature].excludes.iter().any(|other| own.contains(other));
            let mut features = Feature::closure(&defaults, own.iter().copied());
            features.retain(|feature| own.contains(feature) || !is_excluded(feature));
            let generations = features.iter().filter(|id| self.features[id.index()].is_a("Generation")).count();
            if generations != 1 && self.records.derived_from("Generation").next().is_some() {
                return Err(
                    processor.error(format!("`{name}` has {generations} generations, but a processor must have one"))
                );
            }
            let machine_id = u32::try_from(processor.int("MachineId")?).ok();
            isa.processors.push(Processor { name: name.to_owned(), aliases: owned(&aliases), features, machine_id });
        }
        Ok(())
    }

    fn register(&self, record: Record<'a>, codec: &Codec) -> Result<Register> {
        let mut span = None;
        if let Some(file) = record.optional_record("File")? {
            let file: Id<RegisterFile> = self.id(file);
            let size = i64::from(codec.register_files[file].size);
            let index: u32 = bounded(record, "Index", 0..=size - 1)?;
            span = Some(Span { file, index, count: bounded(record, "Count", 1..=(size - i64::from(index)).min(255))? });
        }
        Ok(Register {
            name: record.name().to_owned(),
            asm_name: record.string("AsmName")?.to_owned(),
            alt_names: owned(&record.strings("AltNames")?),
            encoding: span.map_or(0, |span| span.index.into()),
            span,
            ..Register::default()
        })
    }

    /// The condition on features that `dag` states. Errors are reported at `owner`.
    pub fn condition(&self, dag: Dag<'a>, owner: Record<'a>) -> Result<Condition> {
        self.formula(dag, owner, 0, &mut 100_000)
    }

    fn formula(&self, dag: Dag<'a>, owner: Record<'a>, depth: usize, budget: &mut usize) -> Result<Condition> {
        let given = flattened(dag.args()).filter(|given| given.len() < *budget && depth <= MOST_DEPTH);
        let given = given.ok_or_else(|| owner.error("this condition on features is too large or too deeply nested"))?;
        *budget -= given.len() + 1;
        let mut term = |value: Value<'a>| match (value.as_record(), value.as_dag(), value.as_int()) {
            (Some(feature), ..) if feature.is_a("Feature") => Ok(Condition::Has(self.id(feature))),
            (_, Some(inner), _) => self.formula(inner, owner, depth + 1, budget),
            (.., Some(0)) => Ok(Condition::Any(Vec::new())),
            (.., Some(_)) => Ok(Condition::ALWAYS),
            _ => Err(owner.error(format!("{} must be a condition on features alone", quoted(dag)))),
        };
        let mut parts = given.into_iter().map(|(value, _)| term(value)).collect::<Result<Vec<_>>>()?;
        let not = |inner| Condition::Not(Box::new(inner));
        Ok(match (operator(dag), parts.len()) {
            ("and" | "or" | "expr", 1) => parts.remove(0),
            ("and", _) => Condition::All(parts),
            ("or", _) => Condition::Any(parts),
            ("not", 1) => not(parts.remove(0)),
            ("implies", 2) => Condition::Any(vec![not(parts.remove(0)), parts.remove(0)]),
            _ => {
                return Err(owner
                    .error(format!("{} must be made of `and`, `or`, `not` and `implies` over features", quoted(dag))));
            }
        })
    }
}
