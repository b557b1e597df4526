//! Look-up tables that are derived from the others. They save time, and change no result.

mod check;
mod decoder;
mod field;
mod linear;
mod segment_index;
mod template;
mod tree_builder;
mod word_index;

pub use self::check::*;
pub use self::decoder::*;
pub use self::field::*;
pub use self::linear::*;
pub use self::segment_index::*;
pub use self::template::*;
pub use self::tree_builder::*;
pub use self::word_index::*;
use super::*;
