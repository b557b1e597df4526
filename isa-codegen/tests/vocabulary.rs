//! Runs the constructs of the vocabulary that the AMDGPU definitions do not use.

mod common;

use isa_codegen::{
    Input,
    emit::{self, Layout},
};

/// Runs `program`, which finds the code for the description `root` in `isa.rs`.
fn run(root: &str, program: &str) {
    let input = Input::new(format!("{}/tests/programs/{root}", env!("CARGO_MANIFEST_DIR")));
    let loaded = input.load().unwrap_or_else(|errors| panic!("{errors}"));
    let directory = tempfile::tempdir().unwrap();
    emit::generate(&loaded.isa, &Layout::Module, "test").unwrap().write(&directory.path().join("isa.rs")).unwrap();
    common::run_program(directory.path(), "2024", program);
}

#[test]
fn long_literals_scales_locals_and_arithmetic() {
    run("Heron.td", include_str!("programs/heron.rs"));
}

#[test]
fn big_endian_instructions_of_two_sizes() {
    run("Egret.td", include_str!("programs/egret.rs"));
}

#[test]
fn a_dialect_and_forms_with_no_mnemonic() {
    let program = |cpu: &str, line: &str, bytes: &str, text: &str| {
        format!(
            "#[allow(dead_code, unused_imports)] mod isa;
             fn main() {{
                 let it = isa::Target::parse({cpu:?}, \"\").unwrap().assemble({line:?}).unwrap();
                 assert_eq!((it.bytes(), &*it.to_string()), (&{bytes}[..], {text:?}));
             }}"
        )
    };
    run("../../../examples/6502/6502.td", &program("6502", "LDA (>$0a00|%1),Y", "[0xb1, 0x0b]", "lda ($0B),y"));
    let store = "*(u32 *)(r1 - 4) = w2";
    run("../../../examples/ebpf/eBPF.td", &program("v4", store, "[0x63, 0x21, 0xfc, 0xff, 0, 0, 0, 0]", store));
}
