//! Puts modules together, as a crate or as one file.

use std::{fmt, str::FromStr};

use indexmap::IndexSet;

use super::{EmitError, Module, names};
use crate::{
    model::{Isa, NoCodec},
    output::{self, Output},
};

/// How generated code is laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One file, for `mod` or `include!`. It has everything that a crate's features would choose from.
    Module,
    /// A crate with this name.
    Crate(CrateName),
}

/// A name that Cargo accepts for a library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrateName(String);

impl FromStr for CrateName {
    type Err = EmitError;

    fn from_str(name: &str) -> Result<Self, EmitError> {
        let is_valid = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
            && !names::is_keyword(name)
            && !["core", "std"].contains(&name);
        if is_valid { Ok(Self(name.to_owned())) } else { Err(EmitError::CrateName(name.to_owned())) }
    }
}

impl fmt::Display for CrateName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Rustfmt disagrees with prettyplease, and must leave generated files alone.
const SKIP_RUSTFMT: &str = "#![cfg_attr(rustfmt, rustfmt::skip)]";
/// An instruction set may use only part of the support code, and code that takes an empty enum cannot be reached.
const UNUSED_SUPPORT: &str = "dead_code, unreachable_code";
/// The lints of the crate that includes a generated file are meant for its own code.
const HOST_LINTS: &str = "unused, unreachable_pub, clippy::all, clippy::pedantic, clippy::nursery";

pub(super) fn assemble(isa: &Isa, modules: &[Module], layout: &Layout, command: &str) -> Output {
    let header = |comment: &str, marker: &str| {
        format!("{comment} {marker}\n{comment} To regenerate: {}\n", names::one_line(command))
    };
    let gates: IndexSet<&str> = modules.iter().flat_map(|module| &module.gates).map(String::as_str).collect();
    let Layout::Crate(name) = layout else {
        return Output::module(header("//", output::MODULE_MARKER) + &single_file(isa, modules, &gates));
    };
    let rust_header = header("//", output::CRATE_MARKER) + SKIP_RUSTFMT;
    let mut files = vec![
        ("Cargo.toml".to_owned(), header("#", output::CRATE_MARKER) + &manifest(isa, name, &gates)),
        ("src/lib.rs".to_owned(), format!("{rust_header}\n\n{}", crate_root(isa, name, modules))),
    ];
    files.extend(modules.iter().map(|m| (format!("src/{}.rs", m.name), format!("{rust_header}\n\n{}", m.source))));
    Output::package(files)
}

fn description(isa: &Isa) -> String {
    let parts =
        if isa.codec.is_ok() { "Opcodes, operand tables, encoder and decoder" } else { "Opcodes and operand tables" };
    isa.package.description.clone().unwrap_or_else(|| format!("{parts} for {}", isa.name))
}

/// The comment that introduces the generated code, with `prefix` before each line.
fn introduction(isa: &Isa, prefix: &str) -> String {
    let guide = match &isa.codec {
        Ok(_) => "Choose a processor with [`Target`] to decode and encode. [`Opcode`] lists the operations.".to_owned(),
        Err(NoCodec(reason)) => {
            format!("[`Opcode`] lists the operations. There is no encoder or decoder. {}", names::markdown(reason))
        }
    };
    format!("{prefix} {}.\n{prefix}\n{prefix} {guide}\n", names::markdown(description(isa).trim_end_matches('.')))
}

/// A TOML string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", names::one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}

fn manifest(isa: &Isa, name: &CrateName, gates: &IndexSet<&str>) -> String {
    let mut text = format!(
        "\n[package]\nname = \"{name}\"\nversion = {}\ndescription = {}\n",
        quoted(isa.package.version.as_deref().unwrap_or("0.1.0")),
        quoted(&description(isa)),
    );
    if let Some(license) = &isa.package.license {
        text += &format!("license = {}\n", quoted(license));
    }
    text += "keywords = [\"isa\", \"opcodes\", \"disassembler\", \"assembler\"]\n";
    text += "categories = [\"compilers\", \"hardware-support\", \"no-std::no-alloc\"]\n";
    text += concat!("edition = \"2024\"\nrust-version = \"", env!("CARGO_PKG_RUST_VERSION"), "\"\n");
    if !gates.is_empty() {
        let gates: Vec<String> = gates.iter().map(|gate| quoted(gate)).collect();
        text += &format!("\n[features]\ndefault = [{}]\n", gates.join(", "));
        text.extend(gates.iter().map(|gate| format!("{gate} = []\n")));
    }
    text
}

fn crate_root(isa: &Isa, name: &CrateName, modules: &[Module]) -> String {
    let gate =
        |module: &Module| module.gates.iter().map(|gate| format!("#[cfg(feature = {gate:?})]\n")).collect::<String>();
    let crate_case = if name.0.contains(|c: char| c.is_ascii_uppercase()) { ", non_snake_case" } else { "" };
    let mut text = format!("{}\n#![no_std]\n#![allow({UNUSED_SUPPORT}{crate_case})]\n\n", introduction(isa, "//!"));
    text.extend(modules.iter().map(|module| format!("{}mod {};\n", gate(module), module.name)));
    text.push('\n');
    text.extend(modules.iter().filter(|m| m.is_public).map(|m| format!("{}pub use self::{}::*;\n", gate(m), m.name)));
    text
}

/// One outer module holds everything, since `include!` allows no inner attributes and the host has names of its own.
fn single_file(isa: &Isa, modules: &[Module], gates: &IndexSet<&str>) -> String {
    let outer = format!("isagen_{}", names::identifier(&isa.name).to_ascii_lowercase().trim_matches('_'));
    let mut text = format!("//\n{}\n#[allow(unused_imports)]\npub use self::{outer}::*;\n\n", introduction(isa, "//"));
    text += &format!("#[rustfmt::skip]\n#[allow({HOST_LINTS})]\nmod {outer} {{\n\n");
    text.extend(modules.iter().filter(|m| m.is_public).map(|module| format!("pub use self::{}::*;\n", module.name)));
    for module in modules {
        text += &format!("\nmod {} {{\n", module.name);
        push_ungated(&mut text, &module.source, gates);
        text += "}\n";
    }
    text + "\n}\n"
}

/// Appends `source` as it would be with every one of `gates` on.
fn push_ungated(text: &mut String, source: &str, gates: &IndexSet<&str>) {
    if !source.contains("feature = \"") {
        return text.push_str(source);
    }
    let tests: Vec<String> = gates.iter().map(|gate| format!("feature = {gate:?}")).collect();
    for line in source.lines() {
        let line = tests.iter().fold(line.to_owned(), |line, test| line.replace(test, "all()"));
        if line.trim() != "#[cfg(all())]" {
            text.push_str(&line);
            text.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gated_modules() -> [Module; 2] {
        let user = "#[cfg(feature = \"text\")]\nfn a() {}\nconst B: bool = cfg!(feature = \"text\");";
        [Module::verbatim("print", "pub fn print() {}").public().gated("text"), Module::verbatim("user", user)]
    }

    #[test]
    fn a_crate_declares_its_gates() {
        let layout = Layout::Crate("toy".parse().unwrap());
        let output = assemble(&Isa::new("Toy"), &gated_modules(), &layout, "isagen");
        let files: Vec<&str> = output.files().map(|(_, text)| text).collect();
        assert!(files[0].ends_with("[features]\ndefault = [\"text\"]\n\"text\" = []\n"));
        assert!(files[1].contains("#[cfg(feature = \"text\")]\nmod print;\nmod user;\n"));
    }

    #[test]
    fn one_file_has_no_gates() {
        let output = assemble(&Isa::new("Toy"), &gated_modules(), &Layout::Module, "isagen");
        let (_, text) = output.files().next().unwrap();
        assert!(text.contains("mod user {\nfn a() {}\nconst B: bool = cfg!(all());\n}"));
        assert!(!text.contains("feature ="));
    }

    #[test]
    fn crate_names_are_checked() {
        for name in ["", "3d", "a b", "a\"", "fn", "core", "../x"] {
            assert_eq!(name.parse::<CrateName>(), Err(EmitError::CrateName(name.to_owned())));
        }
    }
}
