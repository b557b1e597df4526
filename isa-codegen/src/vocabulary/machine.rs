//! Numbers the records that every generation shares, and reads them.

use isa_dsl::{Class, Key, Record, Records, Value};
use rustc_hash::FxHashMap;

use super::{Result, bounded, features, registers, unique::Unique};
use crate::{
    model::{Codec, Feature, Id, Isa, MemorySpace, Modifier, Origin, ValueType},
    origins::Origins,
};

const MOST_MODIFIERS: usize = 8;

/// Which item of the model each record became.
pub(super) struct Machine<'a> {
    pub records: &'a Records,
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
    pub fn read(records: &'a Records, isa: &mut Isa, codec: &mut Codec, origins: &mut Origins) -> Result<Self> {
        let mut machine = Self {
            records,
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
        machine.instructions = machine.number(records.derived_from("Instruction").collect())?;
        machine.features = machine.number_as_defined("Feature")?;
        machine.profile_bits = vec![0; machine.features.len()];
        machine.processors = machine.number_as_defined("Processor")?;
        features::read(&machine, isa)?;

        codec.register_files = registers::read_files(&machine.number_as_defined("RegisterFile")?)?;
        let named = machine.number_as_defined("Register")?;
        isa.registers = registers::read(&machine, &named, &codec.register_files)?;
        for register in named {
            if !register.list("Uses")?.is_empty() || !register.list("Accesses")?.is_empty() {
                machine.computed.push(register);
            }
        }

        for space in machine.number_as_defined("MemorySpace")? {
            let description = space.string("Description")?.to_owned();
            isa.memory_spaces.push(MemorySpace { name: space.name().to_owned(), description });
        }
        for kind in machine.number_as_defined("ValueType")? {
            let bits = bounded(kind, "Width", 1..=0xffff)?;
            codec.value_types.push(ValueType { name: kind.name().to_owned(), bits, signed: kind.bit("Signed")? });
        }
        let mut names = Unique::new("a modifier");
        for modifier in machine.number_as_defined("Modifier")? {
            if codec.modifiers.len() == MOST_MODIFIERS {
                return Err(modifier.error(format!("an instruction set can have at most {MOST_MODIFIERS} modifiers")));
            }
            let name = names.claim(modifier, modifier.string("Name")?)?;
            codec.modifiers.push(Modifier { name, description: modifier.string("Description")?.to_owned() });
        }
        Ok(machine)
    }

    /// Numbers the records of `class` in the order of their definitions.
    fn number_as_defined(&mut self, class: &str) -> Result<Vec<Record<'a>>> {
        let is_item = |record: &Record| class != "Register" || !record.is_a("RegistersIf");
        let mut found: Vec<_> = self.records.derived_from(class).filter(is_item).collect();
        found.sort_by_key(|record| record.id());
        self.number(found)
    }

    fn number(&mut self, found: Vec<Record<'a>>) -> Result<Vec<Record<'a>>> {
        for (index, &record) in found.iter().enumerate() {
            if self.indices.insert(record, index).is_some() {
                return Err(record.error(format!("`{record}` is two kinds of thing at once: make it two defs")));
            }
        }
        Ok(found)
    }

    /// The item that `record` became. The type of the field that held the record says which kind it is.
    pub fn id<T>(&self, record: Record<'a>) -> Id<T> {
        Id::new(self.indices[&record])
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
}
