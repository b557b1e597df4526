//! Puts modules together, as a crate or as one file.

use std::{fmt, str::FromStr};

use super::{EmitError, Module, names, typed::VIEWS};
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
/// The lints of the crate that includes a generated file are meant for its own code, and it may use only part of the API.
const HOST_LINTS: &str = "unused, unreachable_pub, missing_docs, clippy::all, clippy::pedantic, clippy::nursery";

impl Layout {
    /// `name`, if the output has Cargo features. A single file has everything that they would choose from.
    pub(super) fn feature<'a>(&self, name: &'a str) -> Option<&'a str> {
        (*self != Self::Module && !name.is_empty()).then_some(name)
    }

    /// The files of `root`. `appendix` is a comment that no module holds.
    pub(super) fn output(&self, isa: &Isa, root: &Module, command: &str, appendix: &str) -> Output {
        let header = |comment: &str, marker: &str| {
            format!("{comment} {marker}\n{comment} To regenerate: {}\n", names::one_line(command))
        };
        let Self::Crate(name) = self else {
            return Output::module(header("//", output::MODULE_MARKER) + &single_file(isa, root) + appendix);
        };
        let rust_header = format!("{}{SKIP_RUSTFMT}\n\n", header("//", output::CRATE_MARKER));
        let crate_case =
            if name.0.contains(|c: char| c.is_ascii_uppercase()) { "#![allow(non_snake_case)]\n" } else { "" };
        let mut files = vec![
            ("Cargo.toml".to_owned(), header("#", output::CRATE_MARKER) + &manifest(isa, name, root)),
            (
                "src/lib.rs".to_owned(),
                format!(
                    "{rust_header}{}\n#![no_std]\n{crate_case}\n{}",
                    introduction(isa, root, "//!"),
                    body(root, false)
                ),
            ),
        ];
        let mut pending: Vec<_> = root.children.iter().rev().map(|module| ("src".to_owned(), module)).collect();
        while let Some((folder, module)) = pending.pop() {
            let path = format!("{folder}/{}", module.name);
            let file = if module.children.is_empty() { format!("{path}.rs") } else { format!("{path}/mod.rs") };
            files.push((file, [&rust_header, &*body(module, false)].concat()));
            pending.extend(module.children.iter().rev().map(|child| (path.clone(), child)));
        }
        files.extend(
            (!appendix.is_empty())
                .then(|| ("src/fingerprints.rs".to_owned(), header("//", output::CRATE_MARKER) + appendix)),
        );
        Output::package(files)
    }
}

/// The text of a module. Its children are either `inline`, or only declared.
fn body(module: &Module, inline: bool) -> String {
    let mut text: String = module.doc.lines().map(|line| format!("//! {line}").trim_end().to_owned() + "\n").collect();
    text.extend((!text.is_empty()).then_some('\n'));
    for child in &module.children {
        child.attributes.iter().for_each(|attribute| text.extend([attribute, "\n"]));
        text.extend([if child.is_public { "pub mod " } else { "mod " }, &child.name]);
        if inline { text.extend([" {\n", &body(child, true), "}\n\n"]) } else { text.push_str(";\n") }
    }
    text.extend((!inline && !module.children.is_empty()).then_some('\n'));
    text + &module.source
}

fn description(isa: &Isa) -> String {
    let parts =
        if isa.codec.is_ok() { "Opcodes, operand tables, encoder and decoder" } else { "Opcodes and operand tables" };
    isa.package.description.clone().unwrap_or_else(|| format!("{parts} for {}", isa.name))
}

/// The comment that introduces the generated code, with `prefix` before each line.
fn introduction(isa: &Isa, root: &Module, prefix: &str) -> String {
    let guide = match &isa.codec {
        Ok(_) if root.cargo_features.iter().any(|(name, _)| *name == VIEWS) => format!(
            "Choose a processor with [`Target`], and decode with it. `Instruction::view` then gives the operands their\n\
             {prefix} types, and `Builder` writes code. [`Opcode`] lists the operations."
        ),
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

fn manifest(isa: &Isa, name: &CrateName, root: &Module) -> String {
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
    let banks = isa.codec.iter().flat_map(|codec| &codec.banks).map(|bank| &*bank.name).filter(|name| !name.is_empty());
    let gates: Vec<_> = root.cargo_features.iter().cloned().chain(banks.map(|name| (name, Vec::new()))).collect();
    let list = |names: &[&str]| names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    if !gates.is_empty() {
        text += &format!("\n[features]\ndefault = [{}]\n", list(&Vec::from_iter(gates.iter().map(|gate| gate.0))));
        text.extend(gates.iter().map(|(gate, needs)| format!("{} = [{}]\n", quoted(gate), list(needs))));
    }
    text
}

/// One outer module holds everything, since `include!` allows no inner attributes and the host has names of its own.
fn single_file(isa: &Isa, root: &Module) -> String {
    let outer = format!("isagen_{}", names::identifier(&isa.name).to_ascii_lowercase().trim_matches('_'));
    let text =
        format!("//\n{}\n#[allow(unused_imports)]\npub use self::{outer}::*;\n\n", introduction(isa, root, "//"));
    format!("{text}#[rustfmt::skip]\n#[allow({HOST_LINTS})]\nmod {outer} {{\n\n{}\n}}\n", body(root, true))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crate_names_are_checked() {
        for name in ["", "3d", "a b", "a\"", "fn", "core", "../x"] {
            assert_eq!(name.parse::<CrateName>(), Err(EmitError::CrateName(name.to_owned())));
        }
    }
}
