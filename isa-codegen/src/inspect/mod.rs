//! Shows people what an instruction set holds: one operation on a terminal, or all of them as a web page.

mod diagram;
mod effects;
mod explain;
mod page;
mod sheet;

pub use explain::{ExplainError, explain};
pub use page::reference_page;
