//! Features, processors and registers.

use std::collections::BTreeSet;

use super::Id;

/// A subtarget feature.
#[derive(Clone, Debug, Default)]
pub struct Feature {
    /// The record's name, or one from its content if it has none.
    pub name: String,
    /// The spelling in `-mattr`.
    pub flag: String,
    /// One line for people.
    pub description: String,
    /// Features that turning this one on also turns on, directly.
    pub implies: Vec<Id<Feature>>,
    /// Features that turning this one on turns off.
    pub excludes: Vec<Id<Feature>>,
}

impl Feature {
    /// The features `roots` and all that they imply, in ascending order.
    pub fn closure(features: &[Feature], roots: impl IntoIterator<Item = Id<Feature>>) -> Vec<Id<Feature>> {
        let mut found = BTreeSet::new();
        let mut pending: Vec<_> = roots.into_iter().collect();
        while let Some(feature) = pending.pop() {
            if found.insert(feature) {
                pending.extend(&features[feature.index()].implies);
            }
        }
        found.into_iter().collect()
    }
}

/// A processor.
#[derive(Clone, Debug, Default)]
pub struct Processor {
    /// The spelling in `-mcpu`.
    pub name: String,
    /// Other spellings, such as code names.
    pub aliases: Vec<String>,
    /// Its features, implied ones included, in ascending order.
    pub features: Vec<Id<Feature>>,
    /// The number that object files know it by, if the description gives one.
    pub machine_id: Option<u32>,
}

/// A register with a name of its own.
#[derive(Clone, Debug, Default)]
pub struct Register {
    /// The record's name, or one from its content if it has none.
    pub name: String,
    /// The spelling in assembly text.
    pub asm_name: String,
    /// Other spellings.
    pub alt_names: Vec<String>,
    /// `HWEncoding`.
    pub encoding: u64,
    /// The registers that it is directly made of.
    pub sub_registers: Vec<Id<Register>>,
    /// Where it lies in a register file, if it is part of one.
    pub span: Option<Span>,
    /// Whether it holds nothing, and so is never read or written.
    pub is_null: bool,
}

/// Consecutive registers of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The file.
    pub file: Id<RegisterFile>,
    /// The first register.
    pub index: u32,
    /// How many registers.
    pub count: u8,
}

/// Registers that are written as a prefix and a number, such as `v7`.
#[derive(Clone, Debug, Default)]
pub struct RegisterFile {
    /// The record's name, or one from its content if it has none.
    pub name: String,
    /// The printed prefix, then those that are only accepted. Empty when every register has a name.
    pub prefixes: Vec<String>,
    /// How many registers.
    pub size: u32,
    /// The width of one register.
    pub bits: u32,
}

/// A set of registers that an operand may name.
#[derive(Clone, Debug, Default)]
pub struct RegisterClass {
    /// The record's name, or one from its content if it has none.
    pub name: String,
    /// The members, in the order of the definition.
    pub members: Vec<Id<Register>>,
}
