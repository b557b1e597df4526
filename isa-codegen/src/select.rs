//! Cuts the model down to the processors, families and parts that a user wants. Opcode numbers stay as they are.

use rustc_hash::FxHashSet;

use crate::model::{Availability, Bank, Codec, Feature, Id, Isa, Meaning, NoCodec, Opcode, Pool, Processor, Step};

/// How much to generate. Each step includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Parts {
    /// The opcode enum, with its names and numbers.
    Enum,
    /// Also descriptors, operand tables, registers, features and processors.
    Tables,
    /// Also the encoder and the decoder.
    Codec,
    /// Also the printer and the parser.
    Text,
    /// Also views and the builder.
    #[default]
    All,
}

/// What to keep. An empty list keeps everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Selection {
    /// Keep only what these processors or generations have
    #[cfg_attr(
        feature = "cli",
        arg(long = "processor", visible_alias = "mcpu", value_name = "NAMES", value_delimiter = ',')
    )]
    pub processors: Vec<String>,
    /// Also keep what those processors have once these features are switched
    #[cfg_attr(
        feature = "cli",
        arg(long = "feature", value_name = "FLAGS", value_delimiter = ',', requires = "processors")
    )]
    pub features: Vec<String>,
    /// Keep only these families of instructions
    #[cfg_attr(feature = "cli", arg(long = "family", value_name = "NAMES", value_delimiter = ','))]
    pub families: Vec<String>,
    /// How much to generate
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub parts: Parts,
}

/// Why a selection cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SelectError {
    /// A name is not in the description.
    #[error("there is no {what} `{name}`; {advice}")]
    Unknown {
        /// `processor`, `feature` or `family`.
        what: &'static str,
        /// The name that was given.
        name: String,
        /// What there is instead.
        advice: String,
    },
    /// The limits exclude each other.
    #[error("the chosen processors have no instruction of the chosen families")]
    Empty,
}

fn unknown<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> SelectError {
    let known: indexmap::IndexSet<&str> = known.filter(|name| !name.is_empty()).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let advice = match isa_dsl::closest_name(name, known.iter().copied()) {
        Some(closest) if known.len() > 24 => format!("did you mean `{closest}`?"),
        _ if known.is_empty() => "the description has none".to_owned(),
        _ => format!("there are {}", known.join(", ")),
    };
    SelectError::Unknown { what, name: name.to_owned(), advice }
}

impl Selection {
    /// Removes from `isa` all that is not chosen.
    ///
    /// # Errors
    /// If a name is unknown, or no instruction is left.
    pub fn apply(&self, isa: &mut Isa) -> Result<(), SelectError> {
        let (processors, features) = (self.chosen_processors(isa)?, self.chosen_features(isa)?);
        let mut is_kept = self.chosen_opcodes(isa)?;
        let is_limited = !self.processors.is_empty() || !self.families.is_empty();
        if let Ok(codec) = &mut isa.codec
            && (is_limited || self.parts == Parts::Codec)
        {
            let had_form = opcodes_with_forms(codec, is_kept.len());
            codec.has_text &= self.parts >= Parts::Text;
            for bank in &mut codec.banks {
                bank.forms.retain(|form| is_kept[form.opcode.index()]);
                bank.aliases.retain(|_| codec.has_text);
            }
            if !self.processors.is_empty() {
                keep_processors(codec, &isa.processors, &processors, &features);
            }
            // An operation that never had an encoding is not known to be absent from any processor.
            let has_form = opcodes_with_forms(codec, is_kept.len());
            (0..is_kept.len()).for_each(|index| is_kept[index] &= has_form[index] || !had_form[index]);
            codec.banks.iter().flat_map(embedded_opcodes).for_each(|opcode| is_kept[opcode.index()] = true);
        }
        if is_limited {
            let kept: Vec<_> = (0..is_kept.len()).filter(|&index| is_kept[index]).map(Id::new).collect();
            if kept.is_empty() {
                return Err(SelectError::Empty);
            }
            keep_opcodes(isa, &kept);
            isa.processors = processors.iter().map(|&id| isa.processors[id].clone()).collect();
        }
        if self.parts < Parts::Codec {
            isa.codec = Err(NoCodec("They were left out when it was generated.".to_owned()));
        }
        Ok(())
    }

    /// The options of `gen` that make this selection.
    pub(crate) fn options(&self) -> Vec<(&'static str, String)> {
        let lists = [("--processor", &self.processors), ("--feature", &self.features), ("--family", &self.families)];
        let lists =
            lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(option, names)| (option, names.join(",")));
        lists
            .chain((self.parts != Parts::All).then(|| ("--parts", format!("{:?}", self.parts).to_lowercase())))
            .collect()
    }

    /// In ascending order.
    pub(crate) fn chosen_processors(&self, isa: &Isa) -> Result<Vec<Id<Processor>>, SelectError> {
        let banks = isa.codec.as_ref().map_or(&[][..], |codec| &codec.banks);
        let mut spellings: Vec<(&str, Id<Processor>)> = Vec::new();
        for (index, processor) in isa.processors.iter().enumerate() {
            spellings
                .extend([&processor.name].into_iter().chain(&processor.aliases).map(|name| (&**name, Id::new(index))));
        }
        for bank in banks.iter().filter(|bank| !bank.name.is_empty()) {
            spellings.extend(bank.profiles.iter().flat_map(|profile| &profile.processors).map(|&id| (&*bank.name, id)));
        }
        if let Some(name) = self.processors.iter().find(|&name| spellings.iter().all(|(known, _)| known != name)) {
            return Err(unknown("processor", name, spellings.iter().map(|(known, _)| *known)));
        }
        let is_chosen = |name: &str| self.processors.is_empty() || self.processors.iter().any(|chosen| chosen == name);
        let mut chosen: Vec<_> = spellings.into_iter().filter(|(name, _)| is_chosen(name)).map(|(_, id)| id).collect();
        chosen.sort_unstable();
        chosen.dedup();
        Ok(chosen)
    }

    /// With all that they imply, in ascending order.
    fn chosen_features(&self, isa: &Isa) -> Result<Vec<Id<Feature>>, SelectError> {
        let flags = || isa.features.iter().map(|feature| &*feature.flag);
        let named = self.features.iter().map(|name| name.trim_start_matches(['+', '-'])).map(|name| {
            flags().position(|flag| flag == name).map(Id::new).ok_or_else(|| unknown("feature", name, flags()))
        });
        Ok(Feature::closure(&isa.features, named.collect::<Result<Vec<_>, _>>()?))
    }

    fn chosen_opcodes(&self, isa: &Isa) -> Result<Vec<bool>, SelectError> {
        let families = || isa.opcodes.iter().map(|opcode| &*opcode.family);
        if let Some(name) = self.families.iter().find(|name| !families().any(|it| it.eq_ignore_ascii_case(name))) {
            return Err(unknown("family", name, families()));
        }
        let is_chosen = |family: &str| self.families.iter().any(|name| name.eq_ignore_ascii_case(family));
        Ok(families().map(|family| self.families.is_empty() || is_chosen(family)).collect())
    }
}

fn opcodes_with_forms(codec: &Codec, count: usize) -> Vec<bool> {
    let mut has_form = vec![false; count];
    codec.banks.iter().flat_map(|bank| &bank.forms).for_each(|form| has_form[form.opcode.index()] = true);
    has_form
}

/// The operations that the operands of the bank's forms can name.
fn embedded_opcodes(bank: &Bank) -> Vec<Id<Opcode>> {
    let shapes: FxHashSet<_> = bank.forms.iter().map(|form| form.shape).collect();
    let operands = shapes.into_iter().flat_map(|shape| &bank.shapes[shape].operands);
    let types: FxHashSet<_> = operands.flat_map(|operand| bank.slots[operand.slot].typing.types()).collect();
    let segments = types.into_iter().flat_map(|&id| &bank.types[id].segments);
    segments.filter_map(|it| if let Meaning::Operation(opcode, _) = it.meaning { Some(opcode) } else { None }).collect()
}

/// Keeps the profiles and forms that one of the `chosen` processors can have, with `switched` features on or off.
/// Afterwards profiles name a processor by its position in `chosen`.
fn keep_processors(codec: &mut Codec, all: &[Processor], chosen: &[Id<Processor>], switched: &[Id<Feature>]) {
    for bank in &mut codec.banks {
        for profile in &mut bank.profiles {
            profile.processors.retain(|processor| chosen.contains(processor));
        }
        let is_reachable: Vec<bool> = (bank.availabilities.iter())
            .map(|availability| {
                let mut profiles =
                    bank.profiles.iter().enumerate().filter(|(bit, _)| availability.profiles >> bit & 1 == 1);
                profiles.any(|(_, profile)| {
                    profile.processors.iter().any(|processor| {
                        let has = |feature| match codec.profile_features.contains(&feature) {
                            true => Some(profile.features.contains(&feature)),
                            false => (!switched.contains(&feature))
                                .then(|| all[processor.index()].features.contains(&feature)),
                        };
                        availability.condition.decide(&has) != Some(false)
                    })
                })
            })
            .collect();
        bank.forms.retain(|form| is_reachable[form.availability.index()]);
        for processor in bank.profiles.iter_mut().flat_map(|profile| &mut profile.processors) {
            *processor = Id::new(chosen.partition_point(|other| other < processor));
        }
    }
    codec.banks.iter_mut().for_each(drop_unused_profiles);
    codec.banks.retain(|bank| !bank.profiles.is_empty());
}

fn drop_unused_profiles(bank: &mut Bank) {
    let used: Vec<usize> = (0..bank.profiles.len()).filter(|&bit| !bank.profiles[bit].processors.is_empty()).collect();
    bank.profiles.retain(|profile| !profile.processors.is_empty());
    let old = std::mem::take(&mut bank.availabilities);
    for form in bank.forms.iter_mut().chain(bank.aliases.iter_mut().map(|alias| &mut alias.form)) {
        let Availability { profiles, condition } = old[form.availability].clone();
        let profiles = used.iter().enumerate().fold(0, |all, (new, old)| all | (profiles >> old & 1) << new);
        form.availability = bank.availabilities.intern(Availability { profiles, condition });
    }
}

/// Makes `kept` the operations of `isa`, in that order. It must hold every one that has a form.
pub(crate) fn keep_opcodes(isa: &mut Isa, kept: &[Id<Opcode>]) {
    if kept.len() == isa.opcodes.len() && kept.is_sorted() {
        return;
    }
    let mut new_ids = vec![None; isa.opcodes.len()];
    kept.iter().enumerate().for_each(|(index, old)| new_ids[old.index()] = Some(Id::new(index)));
    isa.opcodes = kept.iter().map(|old| std::mem::take(&mut isa.opcodes[old.index()])).collect();
    for opcode in &mut isa.opcodes {
        opcode.plain_form = opcode.plain_form.and_then(|old| new_ids[old.index()]);
    }
    for bank in isa.codec.iter_mut().flat_map(|codec| &mut codec.banks) {
        for form in &mut bank.forms {
            form.opcode = new_ids[form.opcode.index()].expect("operations with forms are kept");
        }
        bank.forms.sort_by_key(|form| form.opcode);
        bank.aliases.retain_mut(|alias| {
            let renumber = |step: &mut Step| new_ids[step.opcode.index()].map(|new| step.opcode = new).is_some();
            alias.expansions.retain_mut(|expansion| expansion.steps.iter_mut().all(renumber));
            alias.expansions.first().map(|first| alias.form.opcode = first.steps[0].opcode).is_some()
        });
        let mut types = Pool::default();
        for (index, mut renumbered) in bank.types.iter().cloned().enumerate() {
            let count = renumbered.segments.len();
            renumbered.segments.retain_mut(|segment| match &mut segment.meaning {
                Meaning::Operation(opcode, _) => new_ids[opcode.index()].map(|new| *opcode = new).is_some(),
                _ => true,
            });
            // Types must stay distinct to keep their identifiers.
            if renumbered.segments.len() < count {
                renumbered.name += &format!(" (reduced {index})");
            }
            types.intern(renumbered);
        }
        bank.types = types;
    }
}
