//! The side files that [isagen](https://docs.rs/isa-codegen) has built in. Each says what the C++ of one of LLVM's back
//! ends does, in the vocabulary of `isa/Hooks.td`.

#![no_std]

/// The name and the text of each file. The one for a back end is named after the def of its `Target`, and may include
/// others.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
