//! Loads a side file, with an instance of each of its classes for each way that the back end calls that function.

use std::{fmt::Write, path::Path};

use indexmap::IndexSet;
use isa_dsl::{Class, Diagnostics, Loader, Records, TypeKind};

use super::names::{INSTRUCTION_METHODS, OPERAND_METHODS, method};

/// What the name of an instance starts with. The call follows.
pub(super) const CALL: &str = "call ";

/// A side file that has been evaluated.
pub(crate) struct SideFile {
    pub records: Records,
    /// What a built-in file says may not suit every release, so its faults only leave things unexplained.
    pub is_built_in: bool,
}

/// Evaluates `text`, the side file at `path`, for `back_end`.
pub(crate) fn load(loader: &Loader, path: &Path, text: &[u8], back_end: &Records) -> Result<Records, Diagnostics> {
    let alone = loader.load_text(path, text)?;
    let users = [
        ("DAGOperand", &OPERAND_METHODS[..]),
        ("AsmOperandClass", &["PredicateMethod"]),
        ("Instruction", &INSTRUCTION_METHODS),
    ];
    let mut calls = IndexSet::new();
    for (class, fields) in users {
        for key in fields.iter().map(|field| back_end.key(field)) {
            calls.extend(back_end.derived_from(class).filter_map(|record| method(record, key)));
        }
    }
    let mut instances = String::new();
    for call in calls.into_iter().filter(|call| !call.contains(['"', '\\', '\n'])) {
        let (name, given) =
            call.split_once('<').map_or((call, ""), |(name, rest)| (name.trim(), rest.trim_end_matches('>')));
        if let Some(arguments) = alone.class(name).filter(|&class| is_hook(class)).and_then(|it| arguments(it, given)) {
            let _ = write!(instances, "\ndef \"{CALL}{call}\" : {name}<{arguments}>;");
        }
    }
    if instances.is_empty() { Ok(alone) } else { loader.load_text(path, [text, instances.as_bytes()].concat()) }
}

fn is_hook(class: Class) -> bool {
    class.parents().any(|parent| matches!(parent.name(), "Hook" | "InstructionHook") || is_hook(parent))
}

/// The template arguments of C++ in `given` as those of `class`, if they suit it.
fn arguments(class: Class, given: &str) -> Option<String> {
    let (mut parameters, mut all) = (class.parameters(), Vec::new());
    for argument in given.split(',').map(str::trim).filter(|argument| !argument.is_empty()) {
        let number = match argument {
            "true" => Some(1),
            "false" => Some(0),
            _ => argument.parse::<i64>().ok(),
        };
        all.push(match parameters.next()?.0.kind() {
            TypeKind::Int => number?.to_string(),
            TypeKind::Bit => number.filter(|number| matches!(number, 0 | 1))?.to_string(),
            TypeKind::String => format!("\"{}\"", argument.rsplit("::").next()?.trim_matches('\'')),
            _ => return None,
        });
    }
    parameters.all(|(_, is_required)| !is_required).then(|| all.join(", "))
}
