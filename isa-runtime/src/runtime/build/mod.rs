//! The builder: code from typed operands and labels.

mod build_error;
mod builder;
mod call;

pub use self::build_error::*;
pub use self::builder::*;
pub use self::call::*;
use super::*;
