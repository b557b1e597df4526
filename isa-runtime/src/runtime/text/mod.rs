//! Printing and parsing.

mod alias;
mod assemble;
mod buffer;
mod cursor;
mod expression;
mod list;
mod misspelling;
mod number;
mod parse;
mod parse_error;
mod parse_mnemonic;
mod parse_register;
mod parse_value;
mod print;

pub use self::alias::*;
pub use self::buffer::*;
pub(crate) use self::cursor::*;
pub use self::expression::*;
pub(crate) use self::misspelling::*;
pub(crate) use self::parse::*;
pub use self::parse_error::*;
pub(crate) use self::parse_value::*;
use super::*;
