//! What an instruction set defines apart from its instructions: features, modes, words and the like.

use std::collections::{BTreeMap, BTreeSet};

use isa_runtime::Fixity;
use serde::{Deserialize, Serialize};

use super::{Digest, is_default};
use crate::model::{
    self, Bank, Codec, Dialect, Id, Isa, Length, Meaning, MemorySpace, Modifier, Package, Processor, Register,
    RegisterClass, RegisterFile, SchedClass, Source, Span, Syntax, ValueType,
};

/// What holds for all instructions. Features go by their flags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definitions {
    /// Whether they come from an LLVM back end, whose forms can overlap and whose generations are plain features.
    pub is_llvm: bool,
    /// The features.
    pub features: BTreeMap<String, Feature>,
    /// The features that each processor has by default.
    pub defaults: BTreeMap<String, BTreeSet<String>>,
    /// The settings of modes that each generation has.
    pub profiles: BTreeMap<String, Vec<Profile>>,
    /// The words and signs in syntax.
    pub words: BTreeSet<String>,
    /// All else, as names with their values. A value that starts with `#` is not worth showing.
    pub facts: BTreeMap<Topic, BTreeMap<String, String>>,
}

/// A subtarget feature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feature {
    /// What turning it on also turns on, directly or not.
    #[serde(skip_serializing_if = "is_default")]
    pub implies: BTreeSet<String>,
    /// What turning it on turns off.
    #[serde(skip_serializing_if = "is_default")]
    pub excludes: BTreeSet<String>,
    /// Whether it changes what bits mean, so that only the settings in a [`Profile`] exist.
    #[serde(skip_serializing_if = "is_default")]
    pub is_mode: bool,
}

/// One setting of the modes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The modes that are on.
    pub features: BTreeSet<String>,
    /// The processors that have it, by default or as an option.
    pub processors: BTreeSet<String>,
}

/// What a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The byte order.
    ByteOrder,
    /// The alignment, and for each processor the sizes of unknown instructions.
    Lengths,
    /// The number that object files know a processor by.
    MachineId,
    /// The code of a register, which raw operands hold.
    RegisterCode,
    /// The value of a predefined symbol.
    Symbol,
    /// The register that a spelling stands for.
    RegisterName,
    /// The file that a prefix stands for.
    Prefix,
    /// The registers of a file that are printed by name.
    PrintedNames,
    /// What the text of an alias or a pseudo-instruction stands for.
    Alias,
    /// What starts a comment.
    CommentMarker,
    /// A setting of the dialect, any change to which can change how old text is read or printed.
    Dialect,
    /// A spelling of numbers, an operator or a directive that text could not have had without it.
    Spelling,
    /// An item of the generated Rust.
    Item,
    /// What only describes an item.
    Property,
}

/// A formula over features.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// The feature is on.
    Has(String),
    /// The formula is false.
    Not(Box<Condition>),
    /// Every formula is true.
    All(Vec<Condition>),
    /// Some formula is true.
    Any(Vec<Condition>),
}

impl Condition {
    /// The formula, with its parts sorted, and a constant in place of each feature that is `settled`.
    pub(super) fn of(
        isa: &Isa,
        condition: &model::Condition,
        settled: &impl Fn(Id<model::Feature>) -> Option<bool>,
    ) -> Self {
        let all = |parts: &[model::Condition]| {
            parts.iter().map(|part| Self::of(isa, part, settled)).collect::<BTreeSet<_>>().into_iter().collect()
        };
        match (condition.decide(settled), condition) {
            (Some(true), _) => Self::All(Vec::new()),
            (Some(false), _) => Self::Any(Vec::new()),
            (None, model::Condition::Has(feature)) => Self::Has(isa.features[*feature].flag.clone()),
            (None, model::Condition::Not(inner)) => Self::Not(Box::new(Self::of(isa, inner, settled))),
            (None, model::Condition::All(parts)) => Self::All(all(parts)),
            (None, model::Condition::Any(parts)) => Self::Any(all(parts)),
        }
    }

    /// Evaluates the formula.
    ///
    /// # Errors
    /// The first feature that it needs and that `has` does not know.
    pub fn decide(&self, has: &impl Fn(&str) -> Option<bool>) -> Result<bool, &str> {
        match self {
            Self::Has(flag) => has(flag).ok_or(flag),
            Self::Not(inner) => Ok(!inner.decide(has)?),
            Self::All(parts) => parts.iter().try_fold(true, |all, part| Ok(all && part.decide(has)?)),
            Self::Any(parts) => parts.iter().try_fold(false, |any, part| Ok(any || part.decide(has)?)),
        }
    }
}

fn flags(isa: &Isa, features: &[Id<model::Feature>]) -> BTreeSet<String> {
    features.iter().map(|&feature| isa.features[feature].flag.clone()).collect()
}

impl Definitions {
    pub(super) fn of(isa: &Isa) -> Self {
        // What is left out only reaches comments and the manifest, or is compared with the instructions.
        let Isa {
            name: _,
            package: Package { version: _, description: _, license: _ },
            files: _,
            source,
            opcodes,
            features,
            processors,
            registers,
            register_classes,
            sched_classes,
            memory_spaces,
            codec,
        } = isa;
        let is_llvm = match source {
            Source::Llvm => true,
            Source::Vocabulary => false,
        };
        let mut this = Self { is_llvm, ..Self::default() };
        for model::Feature { name, flag, description: _, implies, excludes } in features {
            this.add(Topic::Item, format!("Feature::{name}"), flag);
            let feature = this.features.entry(flag.clone()).or_default();
            feature.implies.extend(flags(isa, &model::Feature::closure(features, implies.clone())));
            feature.excludes.extend(flags(isa, excludes));
        }
        for Processor { name, aliases: _, features, machine_id } in processors {
            this.defaults.insert(name.clone(), flags(isa, features));
            machine_id.iter().for_each(|id| this.add(Topic::MachineId, name, id));
        }
        let digest = |ids: &[Id<Register>]| {
            format!("#{}", Digest::of_data(&ids.iter().map(|&id| &registers[id].name).collect::<Vec<_>>()))
        };
        let mut printed = BTreeMap::new();
        for Register { name, asm_name, alt_names, encoding, sub_registers, span, is_null } in registers {
            let place = codec.as_ref().ok().zip(*span).map(|(codec, Span { file, index, count })| {
                printed.entry((file, index, count)).or_insert(asm_name);
                let first = format!("{}{index}", prefix(&codec.register_files[file]));
                if count == 1 { first } else { format!("{count} from {first}") }
            });
            this.add(Topic::Item, format!("Register::{name}"), place.as_deref().unwrap_or_default());
            for spelling in [asm_name].into_iter().chain(alt_names).filter(|spelling| !spelling.is_empty()) {
                this.add(Topic::RegisterName, spelling, place.as_ref().unwrap_or(asm_name));
            }
            if place.is_none() {
                this.add(Topic::RegisterCode, name, format!("#{encoding}"));
            }
            this.add(
                Topic::Property,
                format!("Register::{name}"),
                digest(sub_registers) + if *is_null { " null" } else { "" },
            );
        }
        for RegisterClass { name, members } in register_classes {
            this.add(Topic::Item, format!("RegisterClass::{name}"), "");
            this.add(Topic::Property, format!("RegisterClass::{name}"), digest(members));
        }
        for opcode in opcodes {
            opcode.other_names.iter().for_each(|name| this.add(Topic::Item, format!("Opcode::{name}"), &opcode.name));
        }
        for SchedClass { name } in sched_classes {
            this.add(Topic::Item, format!("SchedClass::{name}"), "");
        }
        for MemorySpace { name, description: _ } in memory_spaces {
            this.add(Topic::Item, format!("MemorySpace::{name}"), "");
        }
        let Ok(codec) = codec else { return this };
        let Codec {
            banks,
            profile_features,
            register_files,
            modifiers,
            value_types,
            alignment,
            big_endian,
            has_text: _,
            // The syntax that reads it has its digest.
            context: _,
            dialect,
            symbols,
            views,
        } = codec;
        this.add(Topic::ByteOrder, "instructions", if *big_endian { "big" } else { "little" });
        this.add(Topic::Lengths, "alignment", alignment);
        flags(isa, profile_features).into_iter().for_each(|flag| this.features.entry(flag).or_default().is_mode = true);
        this.add_dialect(dialect);
        symbols.iter().for_each(|(name, value)| this.add(Topic::Symbol, name, value));
        for (index, file @ RegisterFile { name, prefixes, size, bits }) in register_files.iter().enumerate() {
            this.add(Topic::Item, format!("RegFile::{name}"), format!("{bits}-bit {}", prefix(file)));
            this.add(Topic::Property, format!("RegFile::{name}"), format!("{size} registers"));
            prefixes.iter().for_each(|spelling| this.add(Topic::Prefix, spelling, prefix(file)));
            let names = printed.iter().filter(|(span, _)| span.0.index() == index).map(|(_, name)| name.as_str());
            this.add(Topic::PrintedNames, prefix(file), names.collect::<Vec<_>>().join(" "));
        }
        for Modifier { name, description: _ } in modifiers {
            this.add(Topic::Item, format!("Modifiers::{}", name.to_uppercase()), "");
        }
        for ValueType { name, bits, signed } in value_types {
            this.add(
                Topic::Item,
                format!("ValueType::{name}"),
                format!("{bits} {}bits", if *signed { "signed " } else { "" }),
            );
        }
        super::views::add(&mut this, isa, register_files, views);
        banks.iter().for_each(|bank| this.add_bank(isa, bank));
        this
    }

    fn add_dialect(&mut self, dialect: &Dialect) {
        macro_rules! settings {
            ($($field:ident: $name:literal,)*) => {
                // The sigils are those of the registers' names.
                let Dialect { numerals: _, operators: _, comments: _, directives: _, ignored_statements: _, sigils: _, $($field),* } = dialect;
                $(self.add(Topic::Dialect, $name, format!("{:?}", $field));)*
            };
        }
        settings! {
            hex: "printed numbers", upper_case_hex: "UpperCaseHex", pads_hex: "PadsHex",
            current_address: "CurrentAddress", name_signs: "NameSigns", groups_operands: "GroupsOperands",
            operand_quotes: "OperandQuotes", ending_signs: "EndingSigns", ignores_case: "IgnoresCase",
            register_range: "RegisterRange", register_list: "RegisterList", line_comments: "LineCommentMarkers",
            separators: "StatementSeparators", bare_labels: "BareLabels", word_size: "WordSize",
            align_is_exponent: "AlignIsExponent", org_is_address: "OrgIsAddress", nops: "Nops",
            integer_suffixes: "IntegerSuffixes",
        }
        dialect.comments.iter().for_each(|marker| self.add(Topic::CommentMarker, marker, ""));
        // Each comes with whether text that is valid without it can look like it.
        let is_name = |text: &str| {
            text.starts_with(|c: char| c.is_alphanumeric() || "_.".contains(c) || dialect.name_signs.contains(c))
        };
        let numerals = dialect.numerals.iter().map(|it| {
            (
                format!("{}10{}", it.prefix, it.suffix),
                format!("radix {}", it.radix),
                is_name(it.prefix) || ["b", "f"].contains(&it.suffix),
            )
        });
        let operators = dialect.operators.iter().map(|it| {
            let can_clash = match it.fixity {
                Fixity::Infix | Fixity::Postfix => true,
                _ => {
                    is_name(it.spelling)
                        || it.spelling.starts_with(['+', '-', '~', '!'])
                        || it.spelling == dialect.current_address
                }
            };
            (
                format!("{:?} {}", it.fixity, it.spelling).to_lowercase(),
                format!("#{} {:?}", it.level, it.value),
                can_clash,
            )
        });
        let directives =
            dialect.directives.iter().copied().chain(dialect.ignored_statements.iter().map(|&it| (it, "")));
        let directives = directives.map(|(name, usual)| (name.to_owned(), usual.to_owned(), !name.starts_with('.')));
        let mut clashing = Vec::new();
        for (name, value, can_clash) in numerals.chain(operators).chain(directives) {
            self.add(Topic::Spelling, &name, value);
            clashing.extend(can_clash.then_some(name));
        }
        self.add(Topic::Dialect, "reserved spellings", clashing.join(", "));
    }

    fn add_bank(&mut self, isa: &Isa, bank: &Bank) {
        // The pools are compared through the forms and aliases that use them.
        let Bank {
            name,
            profiles,
            lengths,
            types,
            syntax,
            forms: _,
            aliases: _,
            availabilities: _,
            shapes: _,
            slots: _,
            places: _,
            exprs: _,
        } = bank;
        // The order of two patterns matters only where they overlap and disagree.
        let lengths = lengths.iter().enumerate().map(|(index, &Length { mask, value, size, when: _ })| {
            let ahead =
                lengths[..index].iter().filter(|it| it.size != size && (it.value ^ value) & it.mask & mask == 0);
            (mask, value, size, ahead.map(|it| (it.mask, it.value)).collect::<BTreeSet<_>>())
        });
        let lengths = format!("#{}", Digest::of_data(&lengths.collect::<BTreeSet<_>>()));
        for model::Profile { features, processors } in profiles {
            let processors: BTreeSet<String> = processors.iter().map(|&id| isa.processors[id].name.clone()).collect();
            let unnamed = processors.is_empty().then_some("patterns");
            processors.iter().map(String::as_str).chain(unnamed).for_each(|it| self.add(Topic::Lengths, it, &lengths));
            self.profiles.entry(name.clone()).or_default().push(Profile { features: flags(isa, features), processors });
        }
        for segment in types.iter().flat_map(|kind| &kind.segments) {
            if let Meaning::Name(text) = &segment.meaning {
                self.add(Topic::Item, format!("Keyword::{text}"), "");
            }
        }
        for piece in syntax.iter() {
            if let Syntax::Text(text) = piece {
                self.words.extend(text.split_whitespace().map(str::to_owned));
            }
        }
    }

    /// The first value for a name counts, as it does in the parser.
    pub(super) fn add(&mut self, topic: Topic, name: impl ToString, value: impl ToString) {
        let name = name.to_string();
        // Any edit can change the number of an anonymous record.
        if !name.contains("::anonymous_") {
            self.facts.entry(topic).or_default().entry(name).or_insert_with(|| value.to_string());
        }
    }

    /// The keywords, and the words and signs in syntax.
    pub fn all_words(&self) -> impl Iterator<Item = &str> {
        let keywords = self.names(Topic::Item).filter_map(|name| name.strip_prefix("Keyword::"));
        keywords.chain(self.words.iter().map(String::as_str))
    }

    /// The names of the facts about `topic`.
    pub fn names(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.facts.get(&topic).into_iter().flatten().map(|(name, _)| &**name)
    }

    /// The value of one fact.
    pub fn fact(&self, topic: Topic, name: &str) -> Option<&str> {
        self.facts.get(&topic)?.get(name).map(String::as_str)
    }

    /// Whether the most significant byte comes first; `None` if there are no encodings.
    pub fn is_big_endian(&self) -> Option<bool> {
        self.fact(Topic::ByteOrder, "instructions").map(|order| order == "big")
    }
}

pub(super) fn prefix(file: &RegisterFile) -> &str {
    file.prefixes.first().unwrap_or(&file.name)
}
