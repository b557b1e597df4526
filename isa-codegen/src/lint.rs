//! Things that compile, but are probably slips.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::model::{Availability, Bank, Bits, Codec, Form, Id, Isa, Meaning, NoCodec, Opcode, Processor, Source};
use crate::read::vocabulary::can_share_bytes;

/// A kind of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lint {
    /// Two operations have one mnemonic on one processor.
    SharedMnemonic,
    /// A mnemonic has capital letters.
    UppercaseMnemonic,
    /// Two encodings of an LLVM back end match the same bytes, with as many fixed bits.
    Tie,
    /// An LLVM back end leaves the meaning of an operand to C++.
    RawOperand,
    /// The description holds no encodings that can be used.
    NoCodec,
}

impl Lint {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::SharedMnemonic, Self::UppercaseMnemonic, Self::Tie, Self::RawOperand, Self::NoCodec];

    /// The identifier in messages and `--fail-on`, which never changes.
    pub fn id(self) -> &'static str {
        match self {
            Self::SharedMnemonic => "shared-mnemonic",
            Self::UppercaseMnemonic => "uppercase-mnemonic",
            Self::Tie => "tie",
            Self::RawOperand => "raw-operand",
            Self::NoCodec => "no-codec",
        }
    }
}

/// One warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Its kind.
    pub lint: Lint,
    /// What is wrong.
    pub message: String,
    /// The operation to change.
    pub opcode: Option<Id<Opcode>>,
    /// Another operation that has a part in it.
    pub other: Option<Id<Opcode>>,
}

/// Every warning about `isa`, ordered by kind.
pub fn all(isa: &Isa) -> Vec<Finding> {
    let codec = match &isa.codec {
        Ok(codec) => codec,
        Err(NoCodec(reason)) => {
            let message = format!("there will be no encoder or decoder. {reason}");
            return vec![Finding { lint: Lint::NoCodec, message, opcode: None, other: None }];
        }
    };
    let mut findings = shared_mnemonics(isa);
    findings.extend(uppercase_mnemonics(isa, codec));
    // In our vocabulary an overlap is either declared, or a compile error.
    for bank in codec.banks.iter().filter(|_| isa.source == Source::Llvm) {
        findings.extend(ties(isa, codec, bank));
    }
    findings.extend(raw_operands(isa, codec));
    findings
}

/// Tells on which processor two forms of a bank meet.
struct Meetings<'a> {
    bank: &'a Bank,
    processors: FxHashMap<Id<Availability>, Vec<Id<Processor>>>,
}

impl<'a> Meetings<'a> {
    fn new(isa: &Isa, codec: &Codec, bank: &'a Bank) -> Self {
        let mut processors = FxHashMap::default();
        for form in &bank.forms {
            processors.entry(form.availability).or_insert_with(|| bank.processors_with(isa, codec, form));
        }
        Self { bank, processors }
    }

    /// ` on PROCESSOR`, or an empty string for forms that only exist together with optional features.
    fn place(&self, isa: &Isa, a: &Form, b: &Form) -> Option<String> {
        let profiles = |form: &Form| self.bank.availabilities[form.availability].profiles;
        let [of_a, of_b] = [a, b].map(|form| &self.processors[&form.availability]);
        let shared =
            of_a.iter().find(|processor| profiles(a) & profiles(b) != 0 && of_b.binary_search(processor).is_ok());
        let place = shared.map(|&processor| format!(" on {}", isa.processors[processor].name));
        place.or_else(|| (a.availability == b.availability).then(String::new))
    }
}

/// Operations that assembly text cannot tell apart by their mnemonic. LLVM's records share mnemonics by design.
pub fn shared_mnemonics(isa: &Isa) -> Vec<Finding> {
    let Some(codec) = isa.codec.as_ref().ok().filter(|_| isa.source == Source::Vocabulary) else { return Vec::new() };
    let (mut findings, mut reported) = (Vec::new(), FxHashSet::default());
    for bank in &codec.banks {
        let meetings = Meetings::new(isa, codec, bank);
        let mut groups: IndexMap<String, Vec<&Form>, FxBuildHasher> = IndexMap::default();
        bank.forms.iter().for_each(|form| groups.entry(form.mnemonic.to_ascii_lowercase()).or_default().push(form));
        let all: FxHashSet<String> = groups.keys().cloned().collect();
        // What some mnemonic adds to another, such as `_rtn`.
        let splits = all.iter().flat_map(|word| word.match_indices('_').map(|(at, _)| word.split_at(at)));
        let endings: FxHashSet<&str> = splits.filter(|(stem, _)| all.contains(*stem)).map(|(_, end)| end).collect();
        for (mnemonic, mut forms) in groups {
            // The operation that is named after the mnemonic has the best claim to it, and then the first defined.
            forms.sort_by_key(|form| {
                let opcode = &isa.opcodes[form.opcode];
                (!opcode.name.eq_ignore_ascii_case(&mnemonic), opcode.origin.file, opcode.origin.line)
            });
            for (position, form) in forms.iter().enumerate() {
                // Many sets share a mnemonic on purpose. A slip has the same syntax too, or takes another's own name.
                let name = |form: &Form| isa.opcodes[form.opcode].name.to_ascii_lowercase();
                let own = name(form);
                let is_variant = own.split_once(&mnemonic).is_some_and(|(_, end)| !endings.contains(end));
                let is_slip = |other: &Form| {
                    bank.shapes[other.shape].syntax == bank.shapes[form.shape].syntax
                        || name(other) == mnemonic && !is_variant
                };
                let mut earlier =
                    forms[..position].iter().filter(|other| other.opcode != form.opcode && is_slip(other));
                let Some((owner, place)) = earlier.find_map(|other| Some((other, meetings.place(isa, form, other)?)))
                else {
                    continue;
                };
                if reported.insert((form.opcode, owner.opcode)) {
                    let [name, owner_name] = [form, owner].map(|form| &isa.opcodes[form.opcode].name);
                    let message = format!("`{name}` reuses `{}`, the mnemonic of `{owner_name}`{place}", form.mnemonic);
                    findings.push(Finding::about(Lint::SharedMnemonic, message, form, Some(owner)));
                }
            }
        }
    }
    findings
}

impl Finding {
    fn about(lint: Lint, message: String, form: &Form, other: Option<&Form>) -> Self {
        Self { lint, message, opcode: Some(form.opcode), other: other.map(|other| other.opcode) }
    }
}

fn uppercase_mnemonics(isa: &Isa, codec: &Codec) -> Vec<Finding> {
    let mut reported = FxHashSet::default();
    let forms = codec.banks.iter().flat_map(|bank| &bank.forms);
    let uppercase = forms.filter(|form| form.mnemonic.contains(char::is_uppercase) && reported.insert(form.opcode));
    let findings = uppercase.map(|form| {
        let message =
            format!("the mnemonic `{}` of `{}` is not in lower case", form.mnemonic, isa.opcodes[form.opcode].name);
        Finding::about(Lint::UppercaseMnemonic, message, form, None)
    });
    findings.collect()
}

/// For each form that a tie can take bytes from, one form that takes them.
fn ties(isa: &Isa, codec: &Codec, bank: &Bank) -> Vec<Finding> {
    let meetings = Meetings::new(isa, codec, bank);
    let within = |bits: &Bits, mask: &Bits| bits.zip(mask, |bits, mask| bits & mask);
    // The top byte of a rank is the priority that a side file gives, and that settles a tie.
    let mut by_count: FxHashMap<(u32, Option<i32>), IndexMap<Bits, Vec<usize>>> = FxHashMap::default();
    for (index, form) in bank.forms.iter().enumerate().filter(|(_, form)| form.rank.is_some()) {
        let mask = bank.shapes[form.shape].fixed;
        let count = mask.0.iter().map(|byte| byte.count_ones()).sum();
        by_count.entry((count, form.rank.map(|rank| rank >> 24))).or_default().entry(mask).or_default().push(index);
    }
    let order = |index: usize| (bank.forms[index].rank, index);
    let mut winners: Vec<Option<(usize, String)>> = vec![None; bank.forms.len()];
    for masks in by_count.values() {
        for ((mask, losers), (rival_mask, rivals)) in masks.iter().flat_map(|a| masks.iter().map(move |b| (a, b))) {
            let common = within(mask, rival_mask);
            let mut matching: FxHashMap<Bits, Vec<usize>> = FxHashMap::default();
            rivals
                .iter()
                .for_each(|&rival| matching.entry(within(&bank.forms[rival].bits, &common)).or_default().push(rival));
            for &loser in losers.iter() {
                let form = &bank.forms[loser];
                let rivals = matching.get(&within(&form.bits, &common)).into_iter().flatten();
                let meets = |rival: &Form| can_share_bytes(bank, [form, rival]);
                let mut ahead = rivals.filter(|&&rival| order(rival) < order(loser) && meets(&bank.forms[rival]));
                winners[loser] = (winners[loser].take())
                    .or_else(|| ahead.find_map(|&rival| Some((rival, meetings.place(isa, form, &bank.forms[rival])?))));
            }
        }
    }
    let findings = bank.forms.iter().zip(winners).filter_map(|(form, winner)| {
        let (winner, place) = winner.map(|(winner, place)| (&bank.forms[winner], place))?;
        let [name, winner_name] = [form, winner].map(|form| &isa.opcodes[form.opcode].name);
        let message = format!("`{name}` ties{place} with `{winner_name}`, which the decoder tries first");
        Some(Finding::about(Lint::Tie, message, form, Some(winner)))
    });
    findings.collect()
}

/// One finding for each type that is left raw, the most used first.
fn raw_operands(isa: &Isa, codec: &Codec) -> Vec<Finding> {
    let mut uses: IndexMap<&str, (usize, &Form, &str)> = IndexMap::new();
    for bank in &codec.banks {
        for form in &bank.forms {
            for slot in bank.shapes[form.shape].operands.iter().map(|operand| &bank.slots[operand.slot]) {
                let types = slot.typing.types().iter().map(|&id| &bank.types[id]);
                let is_stored = !bank.places[slot.place].runs.is_empty();
                for raw in
                    types.filter(|it| is_stored && it.segments.iter().any(|segment| segment.meaning == Meaning::Raw))
                {
                    uses.entry(&raw.name).or_insert((0, form, &slot.name)).0 += 1;
                }
            }
        }
    }
    uses.sort_by(|_, a, _, b| b.0.cmp(&a.0));
    let findings = uses.into_iter().map(|(hook, (count, form, operand))| {
        let example = format!("`{operand}` of `{}`", isa.opcodes[form.opcode].name);
        let (operands, verb) =
            if count == 1 { (example, "holds") } else { (format!("{count} operands, such as {example},"), "hold") };
        Finding::about(Lint::RawOperand, format!("`{hook}` is left to C++, so {operands} {verb} raw bits"), form, None)
    });
    findings.collect()
}
