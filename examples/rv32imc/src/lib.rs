//! RISC-V's RV32IMC: decoder, encoder, printer and parser, all generated from `td/RV32IMC.td`.
//!
//! ```
//! use rv32imc::{Opcode, Target};
//!
//! let target = Target::parse("rv32imc", "")?;
//! let load = target.decode(&[0x03, 0x25, 0x81, 0x00])?;
//! assert_eq!((load.opcode(), load.to_string()), (Opcode::LW, "lw a0, 8(sp)".to_owned()));
//! assert_eq!(target.assemble("c.lwsp a0, 8(sp)")?.bytes(), [0x22, 0x45]);
//!
//! let large = target.expand("li a0, 0x12345678")?.map(|instruction| instruction.to_string());
//! assert!(large.eq(["lui a0, 74565", "addi a0, a0, 1656"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

include!(concat!(env!("OUT_DIR"), "/rv32imc.rs"));

/// Runs the example of the assembler's manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/assembly.md")]
struct AssemblyManual;
