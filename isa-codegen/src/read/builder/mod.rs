//! Builds shapes and their parts, for every reader. It knows `Inst` bits, but no class or field of any description.
//!
//! A reader gets a [`Layout`] from `Inst`, takes places from it in a [`MemoryOrder`], and tells a [`ShapeBuilder`]
//! which of them vary. A [`BankBuilder`] makes the slots, expressions and syntax that refer to those places.

mod bank;
mod bit_set;
mod exprs;
mod layout;
mod queries;
pub(crate) mod registers;
mod shape;
mod syntax;

pub(crate) use self::{
    bank::BankBuilder,
    bit_set::BitSet,
    layout::{Layout, MemoryOrder},
    queries::{Kind, Query},
    shape::{Effects, ShapeBuilder},
    syntax::Fragment,
};
