//! Finds the instructions that only changed their name.

use rustc_hash::FxHashMap;

use super::{Paired, best_pairs};
use crate::snapshot::{Instruction, Span};

/// Of more instructions than this with the same encoding, only those nearest in order are scored against each other.
const CANDIDATES: usize = 64;

/// All that a rename must keep.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'a> {
    /// The generation, pattern and operand places of each form.
    forms: Vec<(&'a str, &'a str, Vec<&'a [Span]>)>,
    /// The register class of each operand of the descriptor.
    classes: Vec<Option<&'a str>>,
}

fn identity(instruction: &Instruction) -> Option<Identity<'_>> {
    let forms = instruction
        .known_forms()
        .iter()
        .map(|form| (&*form.generation, &*form.pattern, form.layout.fields.iter().map(|field| &*field.bits).collect()));
    let mut forms: Vec<_> = forms.collect();
    forms.sort_unstable();
    forms.dedup();
    let classes =
        instruction.operands.iter().flat_map(|operands| operands.iter()).map(|operand| operand.class.as_deref());
    (!forms.is_empty()).then(|| Identity { forms, classes: classes.collect() })
}

/// Takes the renames out of the instructions that went and came.
pub(super) fn find<'a>(gone: &[&'a Instruction], came: &[&'a Instruction]) -> Paired<'a, Instruction> {
    let mut groups: FxHashMap<Identity, [Vec<usize>; 2]> = FxHashMap::default();
    for (side, instructions) in [gone, came].into_iter().enumerate() {
        for (index, instruction) in instructions.iter().enumerate() {
            if let Some(identity) = identity(instruction) {
                groups.entry(identity).or_default()[side].push(index);
            }
        }
    }
    let mut candidates = Vec::new();
    for [olds, news] in groups.values() {
        for (rank, &old) in olds.iter().enumerate() {
            let nearest = news.iter().skip(rank.saturating_sub(CANDIDATES)).take(2 * CANDIDATES);
            candidates.extend(nearest.filter_map(|&new| Some((likeness(gone[old], came[new])?, old, new))));
        }
    }
    best_pairs(candidates, gone, came)
}

/// How alike two instructions with one identity are; `None` if they merely use the same bits on different processors.
fn likeness(old: &Instruction, new: &Instruction) -> Option<(bool, bool, usize)> {
    let (old_form, new_form) = (&old.known_forms()[0], &new.known_forms()[0]);
    let same_mnemonic = old_form.mnemonic.eq_ignore_ascii_case(&new_form.mnemonic);
    let share_a_processor = old
        .known_forms()
        .iter()
        .flat_map(|form| form.processors.iter())
        .any(|processor| new.known_forms().iter().any(|form| form.processors.contains(processor)));
    let same_features = old_form.requires == new_form.requires;
    let on_no_processor = old_form.processors.is_empty() || new_form.processors.is_empty();
    let (old_name, new_name) = (old.name.bytes(), new.name.bytes());
    let shared = old_name.clone().zip(new_name.clone()).take_while(|(old, new)| old == new).count()
        + old_name.rev().zip(new_name.rev()).take_while(|(old, new)| old == new).count();
    (share_a_processor || same_features || on_no_processor && same_mnemonic).then_some((
        same_mnemonic,
        same_features,
        shared,
    ))
}
