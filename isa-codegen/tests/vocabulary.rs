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
