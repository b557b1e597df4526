//! Source text: its lexical rules, the arguments of directives, and the way from a slice back to its file.

pub(crate) mod arguments;
pub(crate) mod lexer;
pub(crate) mod map;
pub(crate) mod quoted;
pub(crate) mod scan;
