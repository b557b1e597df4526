//! Our descriptors against the C++ tables of `llvm-tblgen --gen-instr-info`, from LLVM 14 on.

use std::collections::HashMap;

use anyhow::{Context, Result};
use isa_codegen::{
    Input,
    model::{Id, Isa, Opcode, Register},
};
use regex_lite::Regex;

use crate::{
    measure,
    setup::Setup,
    table::{Goal, Table},
};

/// What both sides say about one instruction.
#[derive(Debug, PartialEq)]
struct Descriptor<'a> {
    name: &'a str,
    definitions: u32,
    size: u32,
    flags: Vec<&'a str>,
    target_flags: u64,
    uses: Vec<&'a str>,
    defs: Vec<&'a str>,
    operands: Vec<Operand<'a>>,
}

/// The class, the type, the tied operand, and whether it is clobbered early.
type Operand<'a> = (Option<&'a str>, &'a str, Option<u32>, bool);

pub fn compare(setup: &Setup, table: &mut Table) -> Result<()> {
    for target in &setup.targets {
        let isa = Input::new(setup.root(target)).load()?.isa;
        let text = measure::output(&mut setup.tblgen(target, "--gen-instr-info"), "")?;
        let theirs = read_tables(&text)?;
        let mut differences =
            vec!["the numbers of opcodes differ".to_owned(); theirs.len().abs_diff(isa.opcodes.len())];
        let (mut our_classes, mut their_classes) = (HashMap::new(), HashMap::new());
        for (opcode, (expected, their_class)) in isa.opcodes.iter().zip(&theirs) {
            let (found, our_class) = (describe(&isa, opcode), opcode.sched_class.index());
            let pair = (
                *our_classes.entry(their_class).or_insert(our_class),
                *their_classes.entry(our_class).or_insert(their_class),
            );
            if found != *expected {
                differences.push(format!("{found:?}\n    is not {expected:?}"));
            } else if pair != (our_class, their_class) {
                differences.push(format!("{} shares its scheduling class with other instructions", opcode.name));
            }
        }
        table.agreement(&format!("descriptors, {target}"), theirs.len(), &differences, Goal::AtLeast(100.0));
    }
    Ok(())
}

fn describe<'a>(isa: &'a Isa, opcode: &'a Opcode) -> Descriptor<'a> {
    let names = |registers: &[Id<Register>]| registers.iter().map(|&id| &*isa.registers[id].name).collect();
    let operands = opcode.operands.iter().map(|operand| {
        let class = operand.class.map(|class| &*isa.register_classes[class].name);
        (class, &*operand.operand_type, operand.tied_to, operand.early_clobber)
    });
    Descriptor {
        name: &opcode.name,
        definitions: opcode.definitions,
        size: opcode.size,
        flags: opcode.flags.names().collect(),
        target_flags: opcode.target_flags,
        uses: names(&opcode.implicit_uses),
        defs: names(&opcode.implicit_defs),
        operands: operands.collect(),
    }
}

/// The lists that descriptors point into. Up to LLVM 16 each has a name; later there is one of each kind.
#[derive(Default)]
struct Lists<'a> {
    registers: HashMap<&'a str, Vec<&'a str>>,
    operands: HashMap<&'a str, Vec<Operand<'a>>>,
}

/// Each descriptor with its scheduling class, in the order of opcodes.
fn read_tables(text: &str) -> Result<Vec<(Descriptor<'_>, u32)>> {
    let row = Regex::new(r"^\s*\{ (\d+,\s.*ULL.*) \},\s+//")?;
    let list = Regex::new(r"^(?:static const \w+ (\w+)\[\] = \{|    /\* \d+ \*/)(.*)")?;
    let (mut lists, mut rows) = (Lists::default(), Vec::new());
    let tables = text.split("#endif // GET_INSTRINFO_MC_DESC\n").find(|part| part.contains("MCID::"));
    for line in
        tables.context("the output has no descriptors")?.lines().take_while(|line| !line.contains("InstrNameData"))
    {
        if let Some(found) = row.captures(line) {
            let (_, [cells]) = found.extract();
            rows.push(cells.split(',').map(str::trim).collect::<Vec<_>>());
        } else if let Some(found) = list.captures(line) {
            let (name, items) =
                (found.get(1).map_or("", |name| name.as_str()), found.get(2).map_or("", |items| items.as_str()));
            if items.contains('{') {
                lists.operands.entry(name).or_default().extend(items.split('{').skip(1).filter_map(read_operand));
            } else {
                let registers = items.split([',', ' ']).filter(|item| item.contains("::"));
                lists.registers.entry(name).or_default().extend(registers.map(unqualified));
            }
        }
    }
    rows.sort_by_cached_key(|cells| number(cells[0]));
    // The comment on a row may name the record that restates the opcode, so names come from the enum.
    let variant = Regex::new(r"^\s+(\w+)\s*= \d+,")?;
    let names = text.lines().filter_map(|line| Some(variant.captures(line)?.get(1)?.as_str()));
    rows.iter()
        .zip(names)
        .map(|(cells, name)| lists.read_row(cells, name).with_context(|| format!("cannot read the row of {name}")))
        .collect()
}

fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// The last number in `cell`.
fn number(cell: &str) -> Option<u32> {
    cell.split(|c: char| !c.is_ascii_digit()).rfind(|digits| !digits.is_empty())?.parse().ok()
}

fn read_operand(text: &str) -> Option<Operand<'_>> {
    let [class, _, kind, constraint, ..] = text.split([',', '}']).map(str::trim).collect::<Vec<_>>()[..] else {
        return None;
    };
    let class = class.contains("::").then(|| unqualified(class.strip_suffix("RegClassID").unwrap_or(class)));
    let tied_to = constraint.contains("TIED_TO").then(|| number(constraint)).flatten();
    Some((class, unqualified(kind), tied_to, constraint.contains("EARLY_CLOBBER")))
}

impl<'a> Lists<'a> {
    fn read_row(&self, cells: &[&'a str], name: &'a str) -> Option<(Descriptor<'a>, u32)> {
        let count = |index: usize| number(cells[index]).map(|count| count as usize);
        let registers = |name| self.registers.get(name).map_or(&[][..], Vec::as_slice);
        let operands = |name| self.operands.get(name).map_or(&[][..], Vec::as_slice);
        let flags_at = cells.iter().position(|cell| cell.starts_with("0x"))? - 1;
        let (uses, defs, operands) = match (flags_at, &cells[flags_at + 2..]) {
            (5, &[uses, defs, list]) => (registers(uses), registers(defs), operands(list)),
            (_, named) => {
                let (implicit, operands) = match *named {
                    [implicit, list] => (registers(implicit), operands(list)),
                    _ => {
                        // LLVM 19 swapped the two offsets.
                        let (implicit, list) = if cells[7].contains("ImpOpBase") { (7, 8) } else { (8, 7) };
                        (registers("").get(count(implicit)?..)?, operands("").get(count(list)?..)?)
                    }
                };
                let (uses, rest) = implicit.split_at_checked(count(5)?)?;
                (uses, rest.get(..count(6)?)?, operands)
            }
        };
        let mut flags: Vec<&str> =
            cells[flags_at].split('|').skip(1).map(|flag| unqualified(flag).trim_end_matches(')')).collect();
        flags.sort_unstable();
        let descriptor = Descriptor {
            name,
            definitions: number(cells[2])?,
            size: number(cells[3])?,
            flags,
            target_flags: u64::from_str_radix(cells[flags_at + 1].strip_prefix("0x")?.strip_suffix("ULL")?, 16).ok()?,
            uses: uses.to_vec(),
            defs: defs.to_vec(),
            operands: operands.get(..count(1)?)?.to_vec(),
        };
        Some((descriptor, number(cells[4])?))
    }
}
