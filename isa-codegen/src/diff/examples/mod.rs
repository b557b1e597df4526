//! Looks for bytes or a line that shows a change, by running both sides on instructions of the forms that changed.

mod example;

use std::cell::OnceCell;

use isa_runtime as rt;
use rustc_hash::FxHashMap;

use self::example::Runner;
pub use self::example::{Example, Outcome};
use super::{Breaks, Change, Kind};
use crate::{
    accelerate::Pass,
    model::{Bank, Codec, Form, Id, Isa, Opcode},
    parallel,
    round_trip::{self, Boundaries, Boundary, Sampler, Target},
};

/// How many instructions of a form are drawn at random, once its boundaries have shown nothing.
const RANDOM: usize = 16;
/// How many instructions are tried for one change, and for one that is about no instruction in particular.
const MOST_TRIES: [usize; 2] = [1500, 20_000];
/// On how many targets the second kind is looked for.
const FEW_TARGETS: usize = 4;
/// Up to this many changes, trying every form in turn is quicker than building a decision tree.
const FEW_CHANGES: usize = 4;

/// Gives an example to those of the `shown` changes that can have one. `processors` are those to look on.
pub(super) fn find(models: [&Isa; 2], processors: &[String], changes: &mut [Change], mut shown: Vec<usize>) {
    let has_text = models.iter().all(|isa| isa.codec.as_ref().is_ok_and(|codec| codec.has_text));
    shown.retain(|&index| evidence(&changes[index]).is_some() && (has_text || !is_about_text(&changes[index])));
    let passes: &[_] = if shown.len() <= FEW_CHANGES { &[Pass::Indexes] } else { &[Pass::Indexes, Pass::Tree] };
    if shown.is_empty() || models.iter().any(|isa| isa.codec.is_err()) {
        return;
    }
    let running = parallel::map(&models, |isa| round_trip::run(isa, passes).ok());
    let [Some(old), Some(new)] = [0, 1].map(|side| Side::new(models[side], running[side]?)) else { return };
    let finder = Finder { sides: [old, new], processors };
    for index in shown {
        changes[index].example = finder.example(&changes[index]);
    }
}

/// What shows a change best.
#[derive(Clone, Copy)]
struct Evidence {
    /// The side to draw instructions from: the old (0) or the new (1).
    source: usize,
    fits: fn(&Example) -> bool,
}

fn is_about_text(change: &Change) -> bool {
    matches!(change.kind, Kind::WordAdded | Kind::AliasAdded | Kind::MnemonicCase)
        || change.breaks.within(Breaks::CODE) == Breaks::ASSEMBLY
}

fn evidence(change: &Change) -> Option<Evidence> {
    fn mnemonics(it: &Example) -> [Option<&str>; 2] {
        [&it.old, &it.new].map(|side| side.result.as_deref()?.split(' ').next())
    }
    fn operands(it: &Example) -> [Option<&str>; 2] {
        [&it.old, &it.new].map(|side| Some(side.result.as_deref()?.split_once(' ').map_or("", |(_, rest)| rest)))
    }
    let (source, fits): (_, fn(&Example) -> bool) = match change.kind {
        _ if change.is_pseudo => return None,
        Kind::Added | Kind::Available | Kind::FormAdded | Kind::OperandValuesAdded => (1, |it| !it.is_line),
        Kind::AliasAdded | Kind::RuleRemoved | Kind::WordAdded => (1, |it| it.is_line && it.old.result.is_none()),
        Kind::Mnemonic | Kind::MnemonicCase => {
            (0, |it| !it.is_line && matches!(mnemonics(it), [Some(old), Some(new)] if old != new))
        }
        // Whatever is refused there has nothing to be compared with.
        Kind::ProcessorRemoved => return None,
        _ if !change.breaks.intersects(Breaks::CODE) || change.detail.starts_with("machine id") => return None,
        Kind::AliasRemoved | Kind::RuleAdded => (0, |it| it.is_line && it.new.result.is_none()),
        Kind::Encoding => (0, |it| it.is_line && it.new.result.is_some()),
        Kind::Syntax | Kind::Words => {
            (0, |it| it.is_line || matches!(operands(it), [Some(old), Some(new)] if old != new))
        }
        _ if change.breaks.intersects(Breaks::BINARY) => (0, |it| !it.is_line),
        _ => (0, |_| true),
    };
    Some(Evidence { source, fits })
}

struct Side<'a> {
    isa: &'a Isa,
    codec: &'a Codec,
    running: rt::Isa,
    opcodes: FxHashMap<&'a str, Id<Opcode>>,
    /// Those of each bank.
    targets: Vec<OnceCell<Vec<Target<'a>>>>,
}

impl<'a> Side<'a> {
    fn new(isa: &'a Isa, running: rt::Isa) -> Option<Self> {
        let opcodes = isa.opcodes.iter().enumerate().map(|(index, it)| (it.public_name(), Id::new(index))).collect();
        let codec = isa.codec.as_ref().ok()?;
        Some(Self { isa, codec, running, opcodes, targets: codec.banks.iter().map(|_| OnceCell::new()).collect() })
    }

    fn targets(&self) -> impl Iterator<Item = &Target<'a>> {
        let banks = self.codec.banks.iter().zip(&self.targets);
        banks.flat_map(|(bank, known)| known.get_or_init(|| Target::all(self.isa, self.running, bank)))
    }

    /// The codes around the boundaries that the operation `name` has in the generation of `bank`, in `format`.
    fn boundaries(&self, name: &str, bank: &Bank, format: &str) -> Vec<Boundary<'a>> {
        let own = self.codec.banks.iter().find(|own| own.name == bank.name).zip(self.opcodes.get(name));
        let Some((bank, &opcode)) = own else { return Vec::new() };
        let forms = bank.forms[bank.forms.partition_point(|form| form.opcode < opcode)..].iter();
        let shapes = forms.take_while(|form| form.opcode == opcode).map(|form| &bank.shapes[form.shape]);
        let mut boundaries = Boundaries::new(bank, false);
        let all = shapes.filter(|shape| shape.name == format).flat_map(|shape| boundaries.of(shape));
        all.flat_map(|it| [0, 1, -1].map(|by| Boundary::new(it.place, it.code.wrapping_add_signed(by)))).collect()
    }
}

struct Finder<'a> {
    sides: [Side<'a>; 2],
    processors: &'a [String],
}

/// The search for one example.
struct Search<'a> {
    change: &'a Change,
    fits: fn(&Example) -> bool,
    tries: usize,
    /// The first that shows any difference.
    fallback: Option<Example>,
}

impl Finder<'_> {
    fn example(&self, change: &Change) -> Option<Example> {
        let Evidence { source, fits } = evidence(change)?;
        let (own, other) = (&self.sides[source], &self.sides[1 - source]);
        let is_general = matches!(change.kind, Kind::Framing | Kind::Words | Kind::WordAdded | Kind::FeatureSets);
        // The code of an LLVM register shows in the changes of the operands that take it.
        let opcode = if is_general { None } else { Some(own.opcodes.get(&*change.name)?) };
        let opcodes = opcode.map_or(0..own.isa.opcodes.len(), |opcode| opcode.index()..opcode.index() + 1);
        let mut search = Search { change, fits, tries: MOST_TRIES[usize::from(opcode.is_none())], fallback: None };
        let is_about_processor = opcode.is_none() && self.processors.contains(&change.name);
        let mut tried = Vec::new();
        let processor = |target: &Target| target.running.processor().map_or("", rt::Processor::name);
        let is_concerned = |target: &&Target| match (processor(target), &change.processors[..]) {
            (name, _) if is_about_processor => name == change.name,
            (name, []) => name.is_empty() || self.processors.iter().any(|chosen| chosen == name),
            (name, named) => named.iter().any(|named| named == name),
        };
        for target in own.targets().filter(is_concerned).take(if opcode.is_some() { usize::MAX } else { FEW_TARGETS }) {
            let forms = opcodes.clone().flat_map(|opcode| target.forms(own.running, Id::new(opcode)));
            let mut forms: Vec<_> = forms.take(search.tries).collect();
            // A detail starts with the format that it is about, if there are several.
            let is_named =
                |form: &Form| change.detail.split([':', ' ']).next() == Some(&target.bank.shapes[form.shape].name);
            if forms.iter().any(|(form, _)| is_named(form)) {
                forms.retain(|(form, _)| is_named(form));
            }
            let Some(Ok(counterpart)) =
                (!forms.is_empty()).then(|| other.running.target(processor(target), &target.switches))
            else {
                continue;
            };
            let mut runners = [(target.running, own), (counterpart, other)]
                .map(|(target, side)| Runner { target, has_text: side.codec.has_text });
            runners.swap(0, source);
            // On another target, a form that has been tried can differ only in whether it is there.
            let mut is_new = |form: &Form| {
                let is_new = !tried.contains(&std::ptr::from_ref(form));
                tried.extend(is_new.then_some(std::ptr::from_ref(form)));
                is_new && opcode.is_some()
            };
            let found = search.unknown_bytes(&runners, &self.sides).or_else(|| {
                forms.into_iter().find_map(|(form, running)| {
                    let sampler = Sampler::new(target.bank, form, running, 0);
                    let boundaries = is_new(form).then_some(|| {
                        let shape = &target.bank.shapes[form.shape];
                        let own = Boundaries::new(target.bank, false).of(shape);
                        [own, other.boundaries(&change.name, target.bank, &shape.name)].concat()
                    });
                    search.form(&runners, source, (target.bank, form), sampler, boundaries)
                })
            });
            let is_limited = is_about_processor || (1..own.isa.processors.len()).contains(&change.processors.len());
            let needs_name = is_limited || own.codec.banks.len() > 1 || !target.switches.is_empty();
            let name = || if needs_name { target.name() } else { String::new() };
            if let Some(example) = found {
                return Some(Example { target: name(), ..example });
            } else if let Some(example) = search.fallback.as_mut().filter(|it| it.target == UNNAMED) {
                example.target = name();
            }
        }
        // A change to no instruction in particular must not borrow the example of another.
        search.fallback.filter(|_| opcode.is_some())
    }
}

/// Stands for the target of an example until that is known.
const UNNAMED: &str = "?";

impl Search<'_> {
    fn offer(&mut self, example: Option<Example>) -> Option<Example> {
        let example = example?;
        let is_about_word = matches!(self.change.kind, Kind::Words | Kind::WordAdded);
        let mentions = |text: &String| text.contains(&self.change.name);
        let texts = [Some(&example.input), example.old.result.as_ref(), example.new.result.as_ref()];
        if (self.fits)(&example) && (!is_about_word || texts.into_iter().flatten().any(mentions)) {
            return Some(example);
        }
        self.fallback.get_or_insert(Example { target: UNNAMED.to_owned(), ..example });
        None
    }

    /// Bytes that show a change in the size of what is no instruction.
    fn unknown_bytes(&mut self, runners: &[Runner; 2], sides: &[Side; 2]) -> Option<Example> {
        self.change.detail.starts_with("size of unknown").then_some(())?;
        let lengths = sides.iter().flat_map(|side| &side.codec.banks).flat_map(|bank| &bank.lengths);
        let mut rng = fastrand::Rng::with_seed(0);
        let patterns = lengths.map(|length| (length.mask, length.value)).chain([(0, 0)]);
        patterns.flat_map(|pattern| [pattern; RANDOM]).find_map(|(mask, value)| {
            let example = Example::of_bytes(runners, &(rng.u32(..) & !mask | value).to_le_bytes());
            example.filter(|it| it.old.result.is_none() && it.new.result.is_none())
        })
    }

    /// Tries a plain instruction of a form, and then, if there are `boundaries`, those and some at random.
    fn form<'a>(
        &mut self,
        runners: &[Runner; 2],
        source: usize,
        (bank, form): (&Bank, &Form),
        mut sampler: Sampler,
        boundaries: Option<impl FnOnce() -> Vec<Boundary<'a>>>,
    ) -> Option<Example> {
        let plain = sampler.plain().filter(|_| self.tries > 0)?;
        let (shape, runner) = (&bank.shapes[form.shape], &runners[source]);
        let text = runner.text(&plain);
        let rest = text.strip_prefix(&form.mnemonic).and_then(|rest| rest.strip_prefix(&shape.suffix)).unwrap_or("");
        let mut lines = Vec::new();
        match self.change.kind {
            Kind::AliasAdded | Kind::AliasRemoved => {
                for stem in form.aliases.iter().chain([&form.mnemonic]) {
                    lines.extend(shape.accepted_suffixes.iter().map(|suffix| format!("{stem}{suffix}{rest}")));
                }
            }
            // The word stands for the last operand, or is the prefix of its register.
            Kind::Words | Kind::WordAdded | Kind::Shadowed | Kind::OperandValues => {
                let start = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
                lines.extend(["", "1"].map(|number| format!("{start}{}{number}", self.change.name)));
            }
            // The line may leave out more than the printer does.
            _ => lines.extend(text.rmatch_indices([',', ' ']).map(|(end, _)| text[..end].to_owned())),
        }
        let mut try_one = |search: &mut Self, instruction: rt::Instruction| {
            search.tries = search.tries.checked_sub(1)?;
            let mut lines = std::mem::take(&mut lines);
            lines.insert(0, runner.text(&instruction));
            if matches!(search.change.kind, Kind::AliasAdded | Kind::AliasRemoved) {
                lines.rotate_left(1);
            }
            (search.offer(Example::of_bytes(runners, instruction.bytes())))
                .or_else(|| lines.iter().find_map(|line| search.offer(Example::of_line(runners, line))))
        };
        try_one(self, plain).or_else(|| {
            // Without text, nothing can fit better than bytes that differ.
            if !runner.has_text && self.fallback.is_some() {
                self.tries = 0;
            }
            let boundaries = boundaries.filter(|_| self.tries > 0).map(|list| list());
            let count = if boundaries.is_some() { RANDOM } else { 2 * usize::from(self.tries > MOST_TRIES[0]) };
            let boundaries = boundaries.unwrap_or_default();
            (0..(boundaries.len() + count).min(self.tries)).find_map(|index| {
                sampler.plain();
                try_one(self, if let Some(it) = boundaries.get(index) { sampler.at(it) } else { sampler.random() }?)
            })
        })
    }
}
