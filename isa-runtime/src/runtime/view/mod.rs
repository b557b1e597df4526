//! Views: an instruction's operands, each with a type of its own.

mod guard;
mod handle;
mod tables;
mod values;

pub use self::guard::*;
pub use self::handle::*;
pub use self::tables::*;
pub use self::values::*;
use super::*;
