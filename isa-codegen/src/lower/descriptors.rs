//! Lowers descriptors, registers, features and processors.

use std::collections::BTreeSet;

use isa_runtime as rt;
use rustc_hash::FxHashMap;

use super::{Entry, LimitError, Rows, User, leak, leak_all};
use crate::model::{Feature, Id, Isa, Opcode, OperandInfo, Register};

/// The fields are those of [`rt::Description`].
#[derive(Default)]
pub(crate) struct Descriptors<'a> {
    /// In ascending order.
    pub operand_types: Vec<&'a str>,
    pub opcodes: Vec<rt::OpcodeRow>,
    pub families: Rows<rt::Family>,
    pub operand_lists: Rows<rt::OperandList, rt::Id<rt::OperandRow>>,
    pub operands: Rows<rt::OperandRow>,
    pub register_lists: Rows<rt::RegisterList, rt::RegisterRun>,
    pub registers: Vec<rt::RegisterRow>,
    pub classes: Vec<rt::Id<rt::RegisterList>>,
    pub features: Vec<rt::FeatureRow>,
    pub processors: Vec<rt::ProcessorRow>,
}

pub(crate) fn feature_ids(features: &[Id<Feature>]) -> &'static [rt::FeatureId] {
    features.iter().map(|id| rt::FeatureId(id.index() as u32)).collect::<Vec<_>>().leak()
}

impl<'a> Descriptors<'a> {
    pub(super) fn new(isa: &'a Isa) -> Result<Self, LimitError> {
        // Readers share operand lists between operations, which spares looking at most of them.
        let lists: FxHashMap<_, &[OperandInfo]> =
            isa.opcodes.iter().map(|it| (it.operands.as_ptr(), &*it.operands)).collect();
        let types: BTreeSet<&str> = lists.values().flat_map(|list| list.iter()).map(|it| &*it.operand_type).collect();
        let mut all = Self { operand_types: types.into_iter().collect(), ..Self::default() };
        let (mut lists, mut operands) = (FxHashMap::default(), FxHashMap::default());
        for (index, opcode) in isa.opcodes.iter().enumerate() {
            let (user, address) = (User { opcode: index, ..User::EVERY }, &raw const *opcode.operands);
            let list = match lists.get(&address) {
                Some(&list) => list,
                None => all.operand_list(isa, user, opcode, &mut operands)?,
            };
            lists.insert(address, list);
            let row = all.descriptor(isa, user, opcode, list)?;
            all.opcodes.push(row);
        }
        for class in &isa.register_classes {
            let members = all.register_list(isa, &class.members, Some(&class.name))?;
            all.classes.push(members);
        }
        for register in &isa.registers {
            let row = rt::register(register.encoding, all.register_list(isa, &register.sub_registers, None)?);
            all.registers.push(if register.alt_names.is_empty() {
                row
            } else {
                row.also(leak_all(&register.alt_names))
            });
        }
        all.features.extend(isa.features.iter().map(|feature| rt::FeatureRow {
            flag: leak(&feature.flag),
            description: leak(&feature.description),
            implies: feature_ids(&feature.implies),
            excludes: feature_ids(&feature.excludes),
        }));
        all.processors.extend(isa.processors.iter().map(|processor| rt::ProcessorRow {
            aliases: leak_all(&processor.aliases),
            machine_id: processor.machine_id,
            features: feature_ids(&processor.features),
        }));
        Ok(all)
    }

    fn descriptor(
        &mut self,
        isa: &Isa,
        user: User,
        opcode: &Opcode,
        operands: rt::Id<rt::OperandList>,
    ) -> Result<rt::OpcodeRow, LimitError> {
        let family = Entry::new(rt::Family).with_text(&opcode.family);
        let family_name =
            || if opcode.family.is_empty() { "no family".to_owned() } else { format!("{} family", opcode.family) };
        Ok(rt::OpcodeRow {
            size: opcode.size,
            definitions: opcode.definitions as u16,
            operands,
            uses: self.register_list(isa, &opcode.implicit_uses, None)?,
            defs: self.register_list(isa, &opcode.implicit_defs, None)?,
            flags: opcode.flags,
            target_flags: opcode.target_flags,
            sched_class: rt::SchedClassId(opcode.sched_class.index() as u32),
            family: self.families.intern(user, family, family_name)?,
            flow: opcode.flow,
            memory_space: opcode.memory_space.map(|id| rt::MemorySpaceId(id.index() as u32)),
            access_width: opcode.access_width,
            is_atomic: opcode.atomic,
            plain_form: opcode.plain_form.map(|id| rt::OpcodeId(id.index() as u32)),
        })
    }

    fn operand_list(
        &mut self,
        isa: &Isa,
        user: User,
        opcode: &'a Opcode,
        known: &mut FxHashMap<&'a OperandInfo, rt::Id<rt::OperandRow>>,
    ) -> Result<rt::Id<rt::OperandList>, LimitError> {
        let mut items = Vec::new();
        for operand in opcode.operands.iter() {
            if !known.contains_key(operand) {
                known.insert(operand, self.operand(isa, user, operand)?);
            }
            items.push(known[operand]);
        }
        let stem = || {
            if opcode.operands.is_empty() {
                "no operands".to_owned()
            } else {
                format!("operands of {}", opcode.public_name())
            }
        };
        self.operand_lists.intern(user, Entry::new(rt::OperandList).with_items(items), stem)
    }

    fn operand(&mut self, isa: &Isa, user: User, operand: &OperandInfo) -> Result<rt::Id<rt::OperandRow>, LimitError> {
        let row = rt::OperandRow {
            operand_type: rt::OperandTypeId(
                self.operand_types.partition_point(|&name| name < &*operand.operand_type) as u32
            ),
            class: operand.class.map(|id| rt::RegisterClassId(id.index() as u32)),
            parent: operand.parent.as_deref().map(leak),
            tied_to: operand.tied_to.map(|index| index as u16),
            is_early_clobber: operand.early_clobber,
            is_predicate: operand.predicate,
            is_optional_def: operand.optional_def,
        };
        let kind = operand
            .class
            .map_or(operand.operand_type.trim_start_matches("OPERAND_"), |id| &isa.register_classes[id].name);
        self.operands.intern(user, Entry::new(row).with_text(&operand.name), || format!("{} {kind}", operand.name))
    }

    fn register_list(
        &mut self,
        isa: &Isa,
        registers: &[Id<Register>],
        class: Option<&str>,
    ) -> Result<rt::Id<rt::RegisterList>, LimitError> {
        let name = |&id: &Id<Register>| &*isa.registers[id].name;
        let stem = || match (registers, class) {
            ([], _) => "no registers".to_owned(),
            ([_, _, ..], Some(class)) => format!("{class} members"),
            ([first, _, _, .., last], _) => format!("{} to {}", name(first), name(last)),
            _ => registers.iter().map(name).collect::<Vec<_>>().join(" and "),
        };
        self.register_lists.intern(User::EVERY, Entry::new(rt::RegisterList).with_items(runs(registers)), stem)
    }
}

/// `registers`, with those that ascend in equal steps joined.
fn runs(registers: &[Id<Register>]) -> Vec<rt::RegisterRun> {
    let mut runs: Vec<rt::RegisterRun> = Vec::new();
    for (index, register) in registers.iter().map(|id| id.index()).enumerate() {
        let before = index.checked_sub(1).map(|before| registers[before].index());
        let gap = before.and_then(|before| u16::try_from(register.checked_sub(before)?).ok()).filter(|&gap| gap > 0);
        match (runs.last_mut(), gap) {
            // A short list reads better with its registers named.
            (Some(rt::RegisterRun(_, count, step)), Some(gap))
                if *count < u16::MAX && (gap == *step || *count == 1 && registers.len() > 3) =>
            {
                (*count, *step) = (*count + 1, gap);
            }
            _ => runs.push(rt::RegisterRun(rt::RegisterId(register as u32), 1, 1)),
        }
    }
    runs
}
