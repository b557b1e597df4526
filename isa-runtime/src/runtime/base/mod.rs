//! Tables, and the notation that generated ones are written in.

mod table;

pub use self::table::*;
