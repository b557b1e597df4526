//! Reads registers, the tuples that are made of them, and register classes.

use isa_dsl::{Record, Records};
use rustc_hash::FxHashMap;

use crate::model::{Id, Isa, Register, RegisterClass};
use crate::read::llvm::fields::{optional_int, optional_record, records_or_none, text_or_empty};
use crate::read::llvm::sets::{Named, Sets, Universe};
use crate::read::{Result, names};

/// Finds the model's registers and classes from their records.
pub(crate) struct Registers<'a> {
    registers: FxHashMap<Record<'a>, Id<Register>>,
    classes: FxHashMap<Record<'a>, Id<RegisterClass>>,
}

/// What names mean in the member list of a class.
struct Names<'a> {
    records: &'a Records,
    registers: FxHashMap<Record<'a>, Id<Register>>,
    tuples: FxHashMap<Record<'a>, Vec<Id<Register>>>,
}

impl<'a> Universe<'a> for Names<'a> {
    type Member = Id<Register>;

    const MEMBER: &'static str = "a register";

    fn lookup(&self, name: &str) -> Result<Option<Named<'a, Id<Register>>>> {
        Ok(self.records.def(name).and_then(|record| match (self.registers.get(&record), self.tuples.get(&record)) {
            (Some(&register), _) => Some(Named::Members(vec![register])),
            (_, Some(tuples)) => Some(Named::Members(tuples.clone())),
            _ => record.get("MemberList").map(Named::Expression),
        }))
    }
}

impl<'a> Registers<'a> {
    /// Fills the registers and the register classes of `isa`.
    pub fn read(records: &'a Records, isa: &mut Isa) -> Result<Self> {
        let mut defined: Vec<Record> = records.derived_from("Register").collect();
        defined.sort_by_cached_key(|&record| (optional_int(record, "PositionOrder"), family_order(record.name())));
        let registers = defined.iter().enumerate().map(|(index, &record)| (record, Id::new(index))).collect();
        let mut sets = Sets::new(Names { records, registers, tuples: FxHashMap::default() });
        let names = names::of(&defined, |index| text_or_empty(defined[index], "AsmName").to_ascii_uppercase());
        for (record, name) in defined.into_iter().zip(names) {
            isa.registers.push(register(record, name, &sets.universe.registers)?);
        }

        // A tuple may be made of tuples, which are then defined before it.
        let mut tuples: Vec<Record> = records.derived_from("RegisterTuples").collect();
        tuples.sort_by_key(|record| record.id());
        for record in tuples {
            let members = add_tuples(record, &mut sets, &mut isa.registers)?;
            sets.universe.tuples.insert(record, members);
        }

        let mut classes = FxHashMap::default();
        let defined: Vec<_> =
            records.derived_from("RegisterClass").chain(records.derived_from("RegClassByHwMode")).collect();
        for &record in &defined {
            // A class that depends on the hardware mode has the members of all its modes.
            let members = record.get("MemberList").or(record.get("Objects"));
            let members =
                sets.evaluate(members.ok_or_else(|| record.error("this class has no `MemberList`"))?, record)?;
            classes.insert(record, Id::new(isa.register_classes.len()));
            isa.register_classes
                .push(RegisterClass { name: String::new(), members: members.iter().copied().collect() });
        }
        let names = names::of(&defined, |index| match isa.register_classes[index].members[..] {
            [] => String::new(),
            [only] => format!("{}_class", isa.registers[only].name),
            [first, .., last] => format!("{}_to_{}", isa.registers[first].name, isa.registers[last].name),
        });
        isa.register_classes.iter_mut().zip(names).for_each(|(class, name)| class.name = name);
        Ok(Self { registers: sets.universe.registers, classes })
    }

    /// The registers that have a def.
    pub fn defined(&self) -> impl Iterator<Item = (Record<'a>, Id<Register>)> {
        self.registers.iter().map(|(&record, &id)| (record, id))
    }

    /// The register that `record` defines.
    pub fn register(&self, record: Record<'a>) -> Option<Id<Register>> {
        self.registers.get(&record).copied()
    }

    /// The class of the registers that an operand of type `record` takes.
    pub fn class_of(&self, record: Record<'a>) -> Option<Id<RegisterClass>> {
        let class = if record.is_a("RegisterOperand") { optional_record(record, "RegClass")? } else { record };
        self.classes.get(&class).copied()
    }
}

fn register<'a>(record: Record<'a>, name: String, known: &FxHashMap<Record<'a>, Id<Register>>) -> Result<Register> {
    // Bits that a target leaves unset count as zero.
    let encoding = record.bits("HWEncoding")?.iter().take(64).enumerate();
    Ok(Register {
        is_null: false,
        name,
        asm_name: record.string("AsmName")?.to_owned(),
        alt_names: record.strings("AltNames").unwrap_or_default().into_iter().map(str::to_owned).collect(),
        encoding: encoding.fold(0, |value, (index, bit)| value | u64::from(matches!(bit, isa_dsl::Bit::One)) << index),
        sub_registers: records_or_none(record, "SubRegs").filter_map(|part| known.get(&part).copied()).collect(),
        span: None,
    })
}

/// Adds a register for each row of a `RegisterTuples`, with the encoding of its first part.
fn add_tuples<'a>(
    record: Record<'a>,
    sets: &mut Sets<'a, Names<'a>>,
    registers: &mut Vec<Register>,
) -> Result<Vec<Id<Register>>> {
    let columns =
        record.list("SubRegs")?.iter().map(|column| sets.evaluate(column, record)).collect::<Result<Vec<_>>>()?;
    let asm_names = record.strings("RegAsmNames").unwrap_or_default();
    let rows = 0..columns.iter().map(|column| column.len()).min().unwrap_or(0);
    let add = |row: usize| {
        let parts: Vec<Id<Register>> = columns.iter().map(|column| column[row]).collect();
        let names: Vec<&str> = parts.iter().map(|&part| &*registers[part].name).collect();
        let tuple = Register {
            name: names.join("_"),
            asm_name: asm_names.get(row).copied().unwrap_or_default().to_owned(),
            encoding: registers[parts[0]].encoding,
            sub_registers: parts,
            ..Register::default()
        };
        registers.push(tuple);
        Id::new(registers.len() - 1)
    };
    Ok(rows.map(add).collect())
}

/// Sorts `R2` before `R10`, and `R0`, `R1` ... before `R0_HI`, `R1_HI` ..., so that like registers are neighbours.
fn family_order(name: &str) -> (Vec<&str>, Vec<u64>) {
    let is_digit = |c: char| c.is_ascii_digit();
    let words = name.split(is_digit).filter(|word| !word.is_empty());
    (words.collect(), name.split(|c| !is_digit(c)).filter_map(|digits| digits.parse().ok()).collect())
}
