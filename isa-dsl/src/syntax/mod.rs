//! From preprocessed text to statements.

pub(crate) mod ast;
mod batch;
mod errors;
mod lower;
mod lower_value;
mod pairs;
mod queue;

pub(crate) use self::batch::Parsed;
pub(crate) use self::errors::SyntaxError;
use self::grammar::Rule;
pub(crate) use self::lower_value::unescape;
pub(crate) use self::queue::{Parser, Queue};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub(super) struct Grammar;
}
