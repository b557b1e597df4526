//! An instruction set as plain data: names in place of identifiers, so that two of them can be compared.
//!
//! Every side of a diff becomes a [`Snapshot`], and `list --json` prints one. A source that does not know something
//! leaves it `None`. These types are also the stored format, so a field is never renamed or given another meaning, and a
//! new one must have a default. `tests/stored` holds a file of each version.
//!
//! The modules that read the model take every struct and enum of it apart with no `..` and no `_ =>`, and `diff` does
//! the same with these types. So a new field does not compile until it is stored and classified.

mod aliases;
mod definitions;
mod digest;
mod fingerprint;
mod json;
mod layout;
mod logic;
mod of_model;
mod rivals;
mod syntax;
mod values;
mod views;

use std::{collections::BTreeMap, fmt, sync::Arc};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

pub use definitions::{Condition, Definitions, Feature, Profile, Topic};
pub use digest::Digest;
pub use fingerprint::{Fingerprint, fingerprints};
pub use json::JsonError;
pub use layout::{Field, Layout, Owner, Span, Token, bit_ranges};
pub(crate) use rivals::{Contest, Encoding};
pub use values::{Codes, RAW, Takes, Values};
pub(crate) use {layout::renumber, syntax::Outlines, values::describe};

use crate::model::Origin;

/// What one source knows about an instruction set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The name of the instruction set, or an empty string.
    pub name: String,
    /// The release of isagen that took the snapshot. No comparison depends on it.
    pub release: String,
    /// The processors.
    pub processors: Option<Vec<Processor>>,
    /// The operations, in the order of their numbers.
    pub instructions: Vec<Instruction>,
    /// What the codes of operands mean.
    pub values: BTreeMap<Digest, Values>,
    /// What holds for all instructions. Without it, every field that is marked "since version 2" is unknown too.
    pub definitions: Option<Definitions>,
}

/// A processor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Processor {
    /// The spelling in `-mcpu`.
    pub name: String,
    /// Other spellings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Its generation, or an empty string.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub generation: String,
}

/// One operation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instruction {
    /// The opcode number.
    pub number: u32,
    /// The record's name.
    pub name: String,
    /// What generated code calls it, if the record is anonymous.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub derived_name: Option<String>,
    /// The mnemonic. A form may have another.
    pub mnemonic: Option<String>,
    /// The `AsmString` of an LLVM record, or an empty string where forms give the syntax.
    pub asm_string: Option<String>,
    /// The family.
    pub family: Option<String>,
    /// How many of the operands are results.
    pub defs: Option<u32>,
    /// The size in bytes, or 0 where it is unknown or differs between forms.
    pub size: Option<u32>,
    /// The scheduling class.
    pub sched: Option<String>,
    /// LLVM's names of the target-independent flags.
    pub flags: Option<Vec<String>>,
    /// `TSFlags`, in hexadecimal.
    pub ts_flags: Option<String>,
    /// Control flow, memory space and atomicity, as words such as `flow=Branch`.
    pub effects: Option<Vec<String>>,
    /// Registers read but not named.
    pub implicit_uses: Option<Vec<String>>,
    /// Registers written but not named.
    pub implicit_defs: Option<Vec<String>>,
    /// The operands of the descriptor. Empty where each form has its own.
    pub operands: Option<Arc<[Operand]>>,
    /// The encodings.
    pub forms: Option<Vec<Form>>,
    /// What generated Rust knows in place of all but the name and the number.
    #[serde(skip)]
    pub fingerprint: Option<Fingerprint>,
}

/// What a descriptor says about one operand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Operand {
    /// The name, without `$`.
    pub name: Option<String>,
    /// The register class.
    pub class: Option<String>,
    /// The operand type.
    #[serde(rename = "type")]
    pub operand_type: String,
    /// The operand that must hold the same register.
    pub tied_to: Option<u32>,
    /// Whether it is written before all inputs are read.
    pub early_clobber: bool,
    /// Whether it is a predicate, an optional result or a part of another, in words. Since version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: String,
}

/// One encoding of an operation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// The generation, or an empty string.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub generation: String,
    /// The mnemonic, without the layout's suffix.
    pub mnemonic: String,
    /// Other mnemonics that the parser accepts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Stands for the aliases with operands that it is printed as, or that the parser tries first. Since version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub preferred: Option<Digest>,
    /// The number in the opcode field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opcode: Option<u64>,
    /// A character for each bit, the highest first: `0` and `1` are fixed, `.` belongs to an operand, and `x` and `X`
    /// are ignored, and written as 0 and 1.
    pub pattern: String,
    /// The processors that have it.
    pub processors: Arc<[String]>,
    /// The modes that it is limited to, such as `+wavefrontsize64`.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub modes: Arc<[String]>,
    /// The condition on features, or an empty string.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub requires: Arc<str>,
    /// The same, with what its profiles settle filled in; `None` if it always holds. Since version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Option<Arc<Condition>>,
    /// A bit for each of its generation's [profiles](Definitions::profiles) that has it. Since version 2.
    #[serde(default)]
    pub profiles: u64,
    /// Of the forms that match, the decoder takes the lowest rank. `None` if it is only encoded. Since version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<i32>,
    /// The operands and the text.
    pub layout: Arc<Layout>,
    /// Where the encoding and its format were given, in the model that the snapshot was taken of.
    #[serde(skip)]
    pub origins: Origins,
}

/// Where a form and its format were defined. All values are equal, since moving a definition changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origins {
    /// The encoding.
    pub form: Origin,
    /// The format.
    pub format: Origin,
}

impl PartialEq for Origins {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Snapshot {
    /// What the codes of `field` mean.
    pub fn values_of(&self, field: &Field) -> Option<&Values> {
        self.values.get(&field.values?)
    }

    /// The names of the processors, or failing those, of all that forms mention.
    pub fn processor_names(&self) -> IndexSet<&str> {
        let forms = self.instructions.iter().flat_map(Instruction::known_forms);
        match &self.processors {
            Some(processors) => processors.iter().map(|processor| &*processor.name).collect(),
            None => forms.flat_map(|form| form.processors.iter().map(String::as_str)).collect(),
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// All but the name.
impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.class.iter().try_for_each(|class| write!(f, "{class} "))?;
        f.write_str(&self.operand_type)?;
        self.tied_to.iter().try_for_each(|index| write!(f, ", tied to operand {index}"))?;
        f.write_str(if self.early_clobber { ", early clobber" } else { "" })
    }
}

impl Form {
    /// The format and the modes, which tell it from the other forms that a processor has.
    pub fn title(&self) -> String {
        let format = if self.layout.format.is_empty() { "encoding" } else { &self.layout.format };
        if self.modes.is_empty() { format.to_owned() } else { format!("{format} ({})", self.modes.join(",")) }
    }
}

impl Instruction {
    /// What generated code calls it.
    pub fn public_name(&self) -> &str {
        self.derived_name.as_deref().unwrap_or(&self.name)
    }

    /// Whether it is known to have no encoding.
    pub fn is_pseudo(&self) -> bool {
        self.forms.as_ref().map_or_else(|| self.flags.iter().flatten().any(|flag| flag == "Pseudo"), Vec::is_empty)
    }

    /// The encodings, as far as they are known.
    pub fn known_forms(&self) -> &[Form] {
        self.forms.as_deref().unwrap_or_default()
    }

    /// Every spelling of its mnemonic, with repeats.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        let of_forms = self.known_forms().iter().flat_map(|form| [&form.mnemonic].into_iter().chain(&form.aliases));
        self.mnemonic.iter().chain(of_forms).map(String::as_str).filter(|spelling| !spelling.is_empty())
    }
}

/// Shortens `chosen`, some of `all` processors, by naming each generation that it holds in full.
pub fn by_generation(all: &[Processor], chosen: &[String]) -> Vec<String> {
    let is_chosen = |processor: &Processor| chosen.contains(&processor.name);
    let mut names = Vec::new();
    for processor in all.iter().filter(|processor| is_chosen(processor)) {
        let mut siblings = all.iter().filter(|other| other.generation == processor.generation);
        let is_whole = !processor.generation.is_empty() && siblings.all(is_chosen);
        let name = if is_whole { &processor.generation } else { &processor.name };
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    names
}
