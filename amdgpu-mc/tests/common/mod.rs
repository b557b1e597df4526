//! What the tests share.
#![allow(dead_code, reason = "each test crate uses a part")]

use std::path::PathBuf;

use amdgpu_isa::Target;
use amdgpu_mc::{
    disasm::{Format, Program, disassemble},
    object,
};

pub fn fixture_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(fixture_path(name)).unwrap()
}

pub fn target(cpu: &str) -> Target {
    Target::parse(cpu, "").unwrap()
}

pub fn print(program: Program<'_>, format: Format) -> String {
    let mut out = Vec::new();
    disassemble(&[program], format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Disassembles the code objects in `file` that are for known processors, and calls each `name`.
pub fn print_file(name: &str, file: &[u8], format: Format) -> Result<String, object::Error> {
    let mut out = String::new();
    for member in object::members(file)? {
        let member = member?;
        if let Some(processor) = member.target.processor() {
            out += &print(Program::object(name.into(), member.parse()?, processor, "").unwrap(), format);
        }
    }
    Ok(out)
}

/// How many times a fuzzing loop runs: `usual`, times the environment's `FUZZ_SCALE`.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("FUZZ_SCALE").map_or(1, |scale| scale.parse().expect("FUZZ_SCALE is a number"))
}
