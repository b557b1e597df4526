//! Checks that the text of each form keeps its meaning: it prints instructions, and assembles what it has printed.
//!
//! The run time that users ship does the work, on tables in memory. Operands are drawn from a fixed seed, so the
//! answer is always the same.

mod boundary;
mod fault;
mod meaning;
mod sample;
mod targets;

use std::collections::VecDeque;

use isa_runtime::{self as rt, Instruction};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::fault::hex;
pub use self::fault::{Cause, Example, Fault};
pub(crate) use self::{
    boundary::{Boundaries, Boundary},
    sample::Sampler,
    targets::Target,
};
use crate::{
    accelerate::{Pass, accelerate},
    lower::{LimitError, lower},
    model::{Alias, Bank, Form, Id, Isa, Opcode, Shape, Source},
    parallel,
};

/// Up to this many shapes, each is tried at all its boundaries, however little effort is asked for.
const FEW_SHAPES: usize = 400;
/// How many instructions are drawn at random for the first form of a shape, and for each later form.
const RANDOM: [usize; 2] = [24, 2];
/// How many of its shape's boundaries each later form takes.
const LATER_BOUNDARIES: usize = 6;

/// How many instructions to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Few enough for an unoptimised build script. Forms that have one shape and the same rivals are tried once. In a
    /// large description, so is each boundary that shapes share.
    Quick,
    /// Every form, and every boundary of every shape.
    Thorough,
}

/// The faults in the text of `isa`: at most one for each format, and one for each operation that another shadows.
///
/// # Errors
/// If the tables exceed a limit of the run time.
pub fn faults(isa: &Isa, effort: Effort) -> Result<Vec<Fault>, LimitError> {
    let codec = isa.codec.as_ref().ok().filter(|codec| codec.has_text && isa.source == Source::Vocabulary);
    let Some(codec) = codec else { return Ok(Vec::new()) };
    let running = run(isa, &[Pass::Indexes])?;
    let is_sparing =
        effort == Effort::Quick && codec.banks.iter().map(|it| it.shapes.len()).sum::<usize>() > FEW_SHAPES;
    let found = parallel::map(&codec.banks, |bank| {
        let (shared, boundaries, faults) =
            (is_sparing.then(|| Boundaries::new(bank, true)), Default::default(), Vec::new());
        let mut trial = Trial { bank, effort, shared, boundaries, faults };
        trial.bank(isa, running);
        trial.faults
    });
    let mut told = FxHashSet::default();
    Ok(found.into_iter().flatten().filter(|fault| told.insert(fault.subject())).collect())
}

/// Runs `isa` in memory.
pub(crate) fn run(isa: &Isa, passes: &[Pass]) -> Result<rt::Isa, LimitError> {
    let mut lowered = lower(isa)?;
    accelerate(&mut lowered, passes)?;
    lowered.load()
}

/// Tries the forms of one bank.
struct Trial<'a> {
    bank: &'a Bank,
    effort: Effort,
    /// If set, shapes leave out the boundaries that earlier ones had.
    shared: Option<Boundaries<'a>>,
    /// The boundaries of each shape that has been tried, and the next to take.
    boundaries: FxHashMap<Id<Shape>, (Vec<Boundary<'a>>, usize)>,
    faults: Vec<Fault>,
}

impl<'a> Trial<'a> {
    fn bank(&mut self, isa: &Isa, running: rt::Isa) {
        let (bank, mut targets) = (self.bank, Vec::<Target>::new());
        for target in Target::all(isa, running, bank) {
            if !targets.iter().any(|known| known.is_like(&target)) {
                targets.push(target);
            }
        }
        targets.iter().for_each(|target| self.aliases(running, target));
        let contested = contested(bank);
        let (mut groups, mut tried) = (FxHashSet::default(), FxHashSet::default());
        for group in bank.forms.chunk_by(|a, b| a.opcode == b.opcode) {
            let opcode = group[0].opcode;
            // Only forms that are tried earlier can take a form's text. Mostly those are of its own operation.
            let is_contested = contested.contains(&opcode);
            let own = (is_contested || self.effort == Effort::Thorough).then_some(opcode);
            if !groups.insert((own, group.iter().map(|form| (form.shape, form.availability)).collect::<Vec<_>>())) {
                continue;
            }
            for (position, target) in targets.iter().enumerate() {
                let mut earlier = Vec::new();
                for (index, form) in group.iter().filter(|form| target.has(form)).enumerate() {
                    let takes = |shape: &&Id<Shape>| {
                        let (rival, shape) = (&bank.shapes[**shape], &bank.shapes[form.shape]);
                        rival.accepted_suffixes.contains(&shape.suffix)
                    };
                    let rivals: Vec<_> = earlier.iter().filter(takes).copied().collect();
                    if tried.insert((own, is_contested.then_some(position), form.shape, rivals)) {
                        let found = target.forms(running, opcode).nth(index);
                        found.into_iter().for_each(|(_, running)| self.form(target, form, running, is_contested));
                    }
                    earlier.push(form.shape);
                }
            }
        }
    }

    /// Tries the instructions that are printed as aliases, which random operands would seldom give.
    fn aliases(&mut self, isa: rt::Isa, target: &Target<'a>) {
        let (bank, mut forms) = (self.bank, FxHashMap::<_, VecDeque<_>>::default());
        target.running.alias_forms().for_each(|form| forms.entry(form.mnemonic()).or_default().push_back(form));
        for Alias { form, printed, .. } in bank.aliases.iter().filter(|alias| target.has(&alias.form)) {
            let running = forms.get_mut(&*form.mnemonic).and_then(VecDeque::pop_front);
            let Some(running) = running.filter(|_| !printed.is_empty()) else { continue };
            let (shape, mut sampler) = (&bank.shapes[form.shape], Sampler::new(bank, form, running, 0));
            let mut drawn: Vec<_> = (0..RANDOM[0]).filter_map(|_| sampler.random()).collect();
            drawn.extend(Boundaries::new(bank, false).of(shape).iter().filter_map(|boundary| sampler.at(boundary)));
            let fault = drawn.into_iter().flat_map(|alias| target.running.expansion_of(alias)).find_map(|real| {
                let (own, _) = target.forms(isa, form.opcode).find(|&(_, running)| running == real.form())?;
                judge(&target.running, &real, &mut Sampler::new(bank, own, real.form(), 0))
            });
            self.faults.extend(fault.map(|(example, cause)| {
                let (format, format_origin, target) = (shape.name.clone(), shape.origin, target.name());
                Fault { opcode: form.opcode, format, format_origin, target, example, cause }
            }));
        }
    }

    fn form(&mut self, target: &Target, form: &'a Form, running: rt::Form, is_contested: bool) {
        let (shape, known) = (&self.bank.shapes[form.shape], self.boundaries.remove(&form.shape));
        let (is_sparing, is_new) = (self.shared.is_some(), known.is_none());
        let (boundaries, next) = known
            .unwrap_or_else(|| (self.shared.as_mut().unwrap_or(&mut Boundaries::new(self.bank, false)).of(shape), 0));
        let (count, random) = match (is_sparing, is_new) {
            (true, true) => (boundaries.len(), 1 + usize::from(!boundaries.is_empty())),
            (true, false) => (0, 1),
            (false, _) if is_new || is_contested => (boundaries.len(), RANDOM[0]),
            (false, _) => (boundaries.len().min(LATER_BOUNDARIES), RANDOM[1]),
        };
        // The seed does not depend on other definitions, so neither does the example.
        let sampler = || Sampler::new(self.bank, form, running, form.bits.part(0));
        let (mut source, mut chosen) = (sampler(), boundaries.iter().cycle().skip(next).take(count));
        let fault = (0..random + count).find_map(|round| {
            let instruction = if round < random { source.random() } else { source.at(chosen.next()?) };
            judge(&target.running, &instruction?, &mut source)
        });
        if let Some(fault) = fault {
            let plain = sampler().plain().and_then(|plain| judge(&target.running, &plain, &mut source));
            let (example, cause) = plain.unwrap_or(fault);
            let (format, format_origin, target) = (shape.name.clone(), shape.origin, target.name());
            self.faults.push(Fault { opcode: form.opcode, format, format_origin, target, example, cause });
        }
        let next = (next + count) % boundaries.len().max(1);
        self.boundaries.insert(form.shape, (boundaries, next));
    }
}

/// The operations whose printed mnemonic another one has too, or that is more than one plain word, and those whose
/// text aliases have a say in.
fn contested(bank: &Bank) -> FxHashSet<Id<Opcode>> {
    let is_plain = |word: &str| word.starts_with(char::is_alphabetic) && word.bytes().all(rt::is_word);
    let mut suffixes: Vec<&String> =
        bank.shapes.iter().flat_map(|it| it.accepted_suffixes.iter().chain([&it.suffix])).collect();
    suffixes.sort_unstable();
    suffixes.dedup();
    let (mut owners, mut contested) = (FxHashMap::default(), FxHashSet::default());
    for group in bank.forms.chunk_by(|a, b| a.opcode == b.opcode && a.mnemonic == b.mnemonic) {
        let Form { opcode, mnemonic, .. } = &group[0];
        let owner = *owners.entry(mnemonic.to_ascii_lowercase()).or_insert(*opcode);
        if owner != *opcode || !is_plain(mnemonic) {
            contested.extend([owner, *opcode]);
        }
    }
    contested.extend(bank.aliases.iter().filter(|it| !it.printed.is_empty()).map(|it| it.form.opcode));
    let early = bank.aliases.iter().filter(|alias| alias.is_early);
    contested.extend(early.filter_map(|alias| owners.get(&alias.form.mnemonic.to_ascii_lowercase())));
    // One mnemonic may also be another with a suffix.
    for (word, &opcode) in &owners {
        let stems = suffixes.iter().filter_map(|suffix| word.strip_suffix(&*suffix.to_ascii_lowercase()));
        let rivals = stems.filter_map(|stem| owners.get(stem)).filter(|&&rival| rival != opcode);
        contested.extend(rivals.flat_map(|&rival| [rival, opcode]));
    }
    contested
}

/// What is wrong with the text of `instruction`, which `sampler` has drawn.
fn judge(target: &rt::Target, instruction: &Instruction, sampler: &mut Sampler) -> Option<(Example, Cause)> {
    judge_printed(target, instruction, sampler, Instruction::to_string).or_else(|| {
        sampler.has_aliases().then(|| judge_printed(target, instruction, sampler, |it| format!("{it:#}")))?
    })
}

fn judge_printed(
    target: &rt::Target,
    instruction: &Instruction,
    sampler: &mut Sampler,
    print: fn(&Instruction) -> String,
) -> Option<(Example, Cause)> {
    let text = print(instruction);
    let example = |it: &Instruction| Example { bytes: hex(it.bytes()), text: print(it) };
    let cause = match target.assemble(&text) {
        Ok(parsed) if parsed == *instruction => return None,
        _ if sampler.is_unwritable(instruction) => return None,
        Err(_) if meaning::is_illegal_in_short(target, instruction) => return None,
        result => {
            // An operand is lost if two instructions that differ in it have one text.
            let lost = |other: &Instruction| {
                let index = meaning::first_difference(instruction, other).filter(|_| print(other) == text)?;
                let operand = instruction.form().desc().operands().nth(index)?.name();
                Some(Cause::Lost { operand, other: example(other) })
            };
            let mut lost_among =
                |mut all: Vec<usize>| all.drain(..).find_map(|at| lost(&sampler.vary(instruction, at)?));
            let misread = |parsed: &Instruction| {
                let opcode = Id::new(parsed.opcode().index());
                Cause::Misread { opcode, format: parsed.form().desc().name(), parsed: example(parsed) }
            };
            match result {
                Err(error) => lost_among((0..instruction.operands().len()).collect())
                    .unwrap_or_else(|| Cause::Refused { column: error.column(), message: error.to_string() }),
                Ok(parsed) if parsed.form() == instruction.form() => {
                    meaning::first_difference(instruction, &parsed)
                        .filter(|_| !sampler.is_overruled(instruction, &parsed))?;
                    lost(&parsed).unwrap_or_else(|| misread(&parsed))
                }
                Ok(parsed) => lost_among(meaning::unmatched(instruction, &parsed))
                    .or_else(|| (!meaning::is_other_encoding(instruction, &parsed, print)).then(|| misread(&parsed)))?,
            }
        }
    };
    Some((example(instruction), cause))
}
