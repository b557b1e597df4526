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

/// An offload bundle of entries with these names and contents.
pub fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(entries.len() as u64).to_le_bytes()].concat();
    let mut offset = bytes.len() + entries.iter().map(|(name, _)| 24 + name.len()).sum::<usize>();
    for (name, contents) in entries {
        bytes.extend([offset, contents.len(), name.len()].iter().flat_map(|&number| (number as u64).to_le_bytes()));
        bytes.extend(name.bytes());
        offset += contents.len();
    }
    bytes.extend(entries.iter().flat_map(|(_, contents)| *contents));
    bytes
}

/// A static library of members with these names and contents. A thin one only names them.
pub fn archive(is_thin: bool, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::from(if is_thin { "!<thin>\n" } else { "!<arch>\n" });
    for (name, contents) in members {
        bytes.extend(format!("{:<48}{:<10}`\n", format!("{name}/"), contents.len()).bytes());
        bytes.extend(if is_thin { &[][..] } else { contents });
        bytes.resize(bytes.len().next_multiple_of(2), b'\n');
    }
    bytes
}
