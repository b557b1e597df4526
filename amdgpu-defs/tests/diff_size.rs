//! A small change to the definitions is a small change to the generated crate.

use std::{collections::BTreeMap, fs, path::Path};

use isa_codegen::{
    Input, Selection,
    emit::{self, Layout},
};
use similar::TextDiff;

/// Among the other atomics, and in the middle of the alphabet.
const NEIGHBOUR: &str = "def DS_SUB_U32 ";
const NEW_ROW: &str = "def DS_NAND_B32 : DS_1A1D_NORET<0x9f, \"ds_nand_b32\", VReg_32>;\n";

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn generate(root: &Path) -> BTreeMap<String, String> {
    let (input, layout) = (Input::new(root), Layout::Crate("amdgpu-isa".parse().unwrap()));
    let isa = input.load().unwrap_or_else(|errors| panic!("{errors}")).isa;
    let output = emit::generate(&isa, &layout, &input.command(&layout, &Selection::default())).unwrap();
    output.files().map(|(path, text)| (path.to_owned(), text.to_owned())).collect()
}

#[test]
fn one_new_row_changes_few_lines() {
    let directory = tempfile::tempdir().unwrap();
    copy_folder(&amdgpu_defs::include_dir(), directory.path());
    let (root, rows) = (directory.path().join("AMDGPU.td"), directory.path().join("instructions/DS.td"));
    let old = generate(&root);
    fs::write(&rows, fs::read_to_string(&rows).unwrap().replacen(NEIGHBOUR, &[NEW_ROW, NEIGHBOUR].concat(), 1))
        .unwrap();
    let new = generate(&root);

    assert!(old.keys().eq(new.keys()));
    let changed = old.iter().zip(new.values()).filter(|((_, old), new)| old != new);
    let diff: String = changed
        .map(|((path, old), new)| TextDiff::from_lines(old, new).unified_diff().header(path, path).to_string())
        .collect();
    let is_change = |line: &&str| line.starts_with(['+', '-']) && !line.starts_with("+++") && !line.starts_with("---");
    let lines = diff.lines().filter(is_change).count();
    println!("{lines} changed lines, {} with their context, {} bytes", diff.lines().count(), diff.len());
    assert!(diff.contains("ds_nand_b32"));
    assert!(lines <= 30 && diff.len() <= 32 << 10, "{lines} lines, {} bytes:\n{diff}", diff.len());
}
