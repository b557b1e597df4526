//! Makes assembly text from `AsmString`s: that of instructions, of their aliases, and of their compressed forms.

mod aliases;
mod compression;
mod line;
mod spellings;

pub(super) use self::{
    aliases::add_aliases,
    line::{Line, Piece},
};
