//! Shows people what an instruction set holds: one operation on a terminal, or all of them as a web page.

mod aliases;
mod context;
mod diagram;
mod effects;
mod explain;
mod headings;
mod page;
mod picture;
mod sheet;
mod values;

pub use explain::{ExplainError, explain};
pub use page::reference_page;
