//! Reads what instructions run on.

pub(super) mod features;
pub(super) mod registers;
