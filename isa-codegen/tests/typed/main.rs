//! Views and the builder, for descriptions that have what AMDGPU lacks.

#[path = "../common/mod.rs"]
mod common;

use std::{fs, path::Path};

use isa_codegen::{
    Input,
    emit::{self, Layout},
};

fn generate(root: &str, layout: &Layout, to: &Path) {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut input = Input::new(package.join(root));
    input.options.side_file = root.ends_with("Finch.td").then(|| package.join("tests/back-end/FinchSide.td"));
    let loaded = input.load().unwrap_or_else(|errors| panic!("{errors}"));
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings[0]);
    emit::generate(&loaded.isa, layout, "isagen").unwrap().write(to).unwrap();
}

#[test]
fn programs_read_and_write_other_instruction_sets() {
    let directory = tempfile::tempdir().unwrap();
    for (root, name) in [
        ("tests/typed/Clash.td", "clash.rs"),
        ("../examples/6502/6502.td", "mos.rs"),
        ("../examples/thumb/Thumb.td", "thumb.rs"),
        ("tests/back-end/lib/Target/Wren/Finch.td", "finch.rs"),
    ] {
        generate(root, &Layout::Module, &directory.path().join(name));
    }
    common::run_program(directory.path(), "2021", include_str!("program.rs"));
}

#[test]
fn misuses_do_not_compile() {
    let (directory, layout) = (tempfile::tempdir().unwrap(), Layout::Crate("thumb".parse().unwrap()));
    generate("../examples/thumb/Thumb.td", &layout, directory.path());
    let check = || {
        let mut command = common::rustc(directory.path(), "2024");
        command.args(["--crate-type=lib", "--emit=metadata", "--error-format=short"]);
        command
    };
    for features in [&["views"][..], &["text", "views", "builder"]] {
        let features = features.iter().map(|name| format!("--cfg=feature=\"{name}\""));
        common::run(check().args(features).args(["-Dmissing-docs", "--crate-name=thumb", "src/lib.rs"]));
    }
    let misuses = [
        ("fn a(op: view::BCC) { op.traget(); }", "no method named `traget`"),
        ("fn b(op: view::BCC) { op.rd(); }", "no method named `rd`"),
        ("fn c(op: view::BCC) -> u64 { op.target().target(0) }", "no method named `target` found for struct `Guarded"),
        ("fn d(it: View) { if let View::BCC(op) | View::PUSH(op) = it { drop(op) } }", "mismatched types"),
        ("fn e(code: &mut Builder<Vec<Item>>) { code.bx(4); }", "this operand takes a"),
        ("fn f(code: &mut Builder<Vec<Item>>, label: Label) { code.bx(label); }", "Label` is none"),
        ("fn g(code: &mut Builder<Vec<Item>>) { code.nop().offset(4); }", "no method named `offset`"),
    ];
    fs::write(directory.path().join("user.rs"), format!("use thumb::*; {}", misuses.map(|it| it.0).join("\n")))
        .unwrap();
    let output = check().args(["--extern=thumb=libthumb.rmeta", "user.rs"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    for ((source, message), line) in misuses.into_iter().zip(1..) {
        let is_it = |error: &str| error.starts_with(&format!("user.rs:{line}:")) && error.contains(message);
        assert!(errors.lines().any(is_it), "{source}\n{errors}");
    }
}

#[test]
fn faults_in_the_facts_are_reported() {
    let read = |facts: &str| {
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join("T.td"), [include_str!("Clash.td"), facts].concat()).unwrap();
        let loaded = Input::new(directory.path().join("T.td")).load();
        loaded.map_or_else(
            |errors| errors.to_string(),
            |loaded| loaded.warnings.iter().map(|it| it.to_string()).collect(),
        )
    };
    for (facts, message) in [
        (r#"def : Qualifier<"q", "", [Changes<["chec"]>]>;"#, "no format has an operand `chec`"),
        (r#"def : Qualifier<"q", "", [Changes<["rt", "rt"]>]>;"#, "there is already a control called `rt`"),
        (r#"def : IntEnum<"E", "", ["check"], [LanesCase<"L", "", 2, 9>]>;"#, "a lane must have from 1 to 8 bits"),
        (r#"def : IntEnum<"E", "", ["check"], [IntCase<"C", "", 4, 3>]>;"#, "`High` is 3, but it must be from 4"),
        (r#"def : FormatOperand<"a">; def : FormatOperand<"b">;"#, "only one def of this class"),
    ] {
        let found = read(facts);
        assert!(found.contains(message) && found.contains("T.td:"), "{facts}\n{found}");
    }
}
