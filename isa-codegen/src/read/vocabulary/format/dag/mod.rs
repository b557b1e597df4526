//! Reads the dags of a format. It is one recursive descent on a [`Scope`], with a module for each kind of dag.

mod arguments;
mod effects;
mod exprs;
mod memo;
mod places;
mod queries;
mod scope;
mod slots;
mod syntax;

pub(crate) use scope::{Memo, Scope};
