//! Descriptors, registers, features and processors.

mod descriptor;
mod feature_set;
mod flags;
mod register;
mod rows;
mod table_groups;
mod target_error;

pub use self::descriptor::*;
pub use self::feature_set::*;
pub use self::flags::*;
pub use self::rows::*;
pub use self::table_groups::*;
pub use self::target_error::*;
use super::*;
