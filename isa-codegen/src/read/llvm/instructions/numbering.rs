//! Puts instructions in the order of LLVM's opcode numbers.

use std::path::PathBuf;

use isa_dsl::{Record, Records};

use crate::read::Result;
use crate::read::llvm::fields::{is_on, text_or_empty};

/// The C++ header that alone gives the order of the opcodes that every target has.
const FIXED_OPCODES: &str = "llvm/Support/TargetOpcodes.def";
/// The namespace of those opcodes.
const FIXED_NAMESPACE: &str = "TargetOpcode";

/// Where the list of fixed opcodes is, if it is on the include path.
pub(crate) fn fixed_opcodes_file(records: &Records) -> Option<PathBuf> {
    records.find_file(FIXED_OPCODES)
}

/// The fixed opcodes, then pseudo instructions, then real ones, the last two by name.
pub(crate) fn instructions<'a>(records: &'a Records, target: Record<'a>) -> Result<Vec<Record<'a>>> {
    let (namespace, is_pseudo) = (records.key("Namespace"), records.key("isPseudo"));
    let (fixed, mut own): (Vec<_>, Vec<_>) =
        records.derived_from("Instruction").partition(|&record| text_or_empty(record, namespace) == FIXED_NAMESPACE);
    let mut ordered = if fixed.is_empty() { Vec::new() } else { order_fixed(records, target, &fixed)? };

    // From LLVM 22, a target may restate a fixed opcode with operands of its own.
    own.retain(|record| !record.is_a("TargetSpecializedStandardPseudoInstruction"));
    own.sort_by_cached_key(|&record| !is_on(record, is_pseudo));
    ordered.extend(own);
    Ok(ordered)
}

fn order_fixed<'a>(records: &'a Records, target: Record<'a>, fixed: &[Record<'a>]) -> Result<Vec<Record<'a>>> {
    let (path, text) = records.read_file(FIXED_OPCODES).ok_or_else(|| {
        target
            .error(format!(
                "cannot number the opcodes of `{}`: `{FIXED_OPCODES}` is not on the include path",
                target.name()
            ))
            .with_note(
                "it lies in LLVM's `include` directory, and gives the order of the opcodes that all targets share",
            )
    })?;
    let mismatch =
        |what: String| target.error(what).with_note(format!("is {} from another release of LLVM?", path.display()));
    let ordered = listed_names(&text)
        .map(|name| {
            let record = records.def(name).filter(|record| fixed.contains(record));
            record.ok_or_else(|| mismatch(format!("the fixed opcode `{name}` has no definition")))
        })
        .collect::<Result<Vec<_>>>()?;
    match fixed.iter().find(|record| !ordered.contains(record)) {
        Some(missing) => Err(mismatch(format!("the fixed opcode `{}` has no number", missing.name()))),
        None => Ok(ordered),
    }
}

fn listed_names(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().filter_map(|line| {
        let arguments = line.trim_start().strip_prefix("HANDLE_TARGET_OPCODE")?.trim_start().strip_prefix('(')?;
        Some(arguments.split_once(')')?.0.trim())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_opcode_lines_count() {
        let text = "#define HANDLE_TARGET_OPCODE(OPC)\r\n// HANDLE_TARGET_OPCODE(NO)\r\nHANDLE_TARGET_OPCODE(A)\r\n\
                    HANDLE_TARGET_OPCODE_MARKER(START, A)\r\n HANDLE_TARGET_OPCODE( B ) // b";
        assert!(listed_names(text).eq(["A", "B"]));
    }
}
