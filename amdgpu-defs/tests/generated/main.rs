//! The crate `amdgpu-isa`, as its users see it.

mod bad_input;
mod builder;
mod convert;
mod effects;
mod gfx1250;
mod inheritance;
mod llvm;
mod names;
mod noise;
mod numbers;
mod operands;
mod random;
mod round_trip;
mod values;
mod views;

use std::collections::HashSet;

use amdgpu_isa::{Form, Instruction, Opcode, Processor, Target};

/// Multiplies the rounds of random tests: an optimised build has time for more.
const EFFORT: usize = if cfg!(debug_assertions) { 1 } else { 16 };

/// The target for a processor, optionally followed by a space and features.
#[track_caller]
fn target(setting: &str) -> Target {
    let (processor, features) = setting.split_once(' ').unwrap_or((setting, ""));
    Target::parse(processor, features).unwrap()
}

/// Every processor, in each of its modes.
fn targets() -> impl Iterator<Item = Target> {
    const MODES: [&str; 6] = [
        "+wavefrontsize64",
        "+wavefrontsize32",
        "+wavefrontsize64,-real-true16",
        "+wavefrontsize64,+real-true16",
        "+wavefrontsize32,-real-true16",
        "+wavefrontsize32,+real-true16",
    ];
    let modes_of = |processor: &Processor| MODES.map(|mode| Target::parse(processor.name(), mode));
    let mut seen = HashSet::new();
    Processor::ALL.iter().flat_map(modes_of).flatten().filter(move |&target| seen.insert(target))
}

fn forms_of(target: Target) -> impl Iterator<Item = Form> {
    Opcode::ALL.iter().flat_map(move |&opcode| target.forms(opcode))
}

#[track_caller]
fn assemble(setting: &str, text: &str) -> Instruction {
    target(setting).assemble(text).unwrap_or_else(|error| panic!("{setting} `{text}`: {error}"))
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn from_hex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

#[track_caller]
fn assert_no_failures(failures: &[String]) {
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures[..failures.len().min(40)].join("\n"));
}

#[test]
fn every_processor_works_by_each_of_its_names() {
    for &processor in Processor::ALL {
        assert!(targets().any(|target| target == Target::of(processor).unwrap()), "{processor}");
        for name in processor.aliases().chain([processor.name()]) {
            assert_eq!(target(name).processor(), Some(processor));
        }
    }
    assert_eq!(target("tahiti"), target("gfx600"));
    assert_eq!(target("polaris10"), target("gfx803"));
}

#[test]
fn a_target_id_switches_features() {
    assert_eq!(target("gfx90a:sramecc+:xnack-"), target("gfx90a +sramecc,-xnack"));
    assert_eq!(target("gfx90a:xnack+ -xnack"), target("gfx90a"));
    let error = |id| Target::parse(id, "").unwrap_err().to_string();
    assert_eq!(error("gfx90a:xnack"), "malformed setting `xnack`: write `:name+` or `:name-`");
    assert_eq!(error("gfx90a:"), "malformed setting ``: write `:name+` or `:name-`");
    assert_eq!(error("gfx90a:snack+"), "unknown feature `snack`");
    assert_eq!(error("gfx90z:xnack+"), "unknown processor `gfx90z`");
}

#[test]
fn an_instruction_is_a_small_value() {
    fn copied_size<T: Copy + Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert!(copied_size::<Instruction>() <= 32);
}
