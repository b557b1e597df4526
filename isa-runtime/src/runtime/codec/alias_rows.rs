//! The tables of aliases and pseudo-instructions.
//!
//! An alias has a [`FormRow`](super::FormRow), so that the parser finds and reads it like any form. Either it has the fixed
//! bits and the operands of its instruction, or its operands lie past the first eight bytes of bits that never leave the
//! assembler. Only the second kind has [`Arguments`].

use super::{Function, Guard, Id, Mnemonic, OpcodeId, Shape, Slot};

/// A list of expansions, of which the first that can be encoded is assembled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expansions;

/// The instructions that an alias stands for, and the condition under which it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steps(pub &'static [Step], pub Option<Id<Function>>);

/// For each operand, the slot that holds its value, or `None` for its default.
pub type Arguments = &'static [Option<Id<Slot>>];

/// An operation, its operands in the bits of an alias, and the name that its format must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step(pub OpcodeId, pub Arguments, pub Option<&'static str>);

/// A list of aliases, of which the first that fits is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preferences;

/// The mnemonic and the shape of an alias, when it may be printed, and its operands in the bits of a real instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preference(pub Id<Mnemonic>, pub Id<Shape>, pub Guard, pub Arguments);
