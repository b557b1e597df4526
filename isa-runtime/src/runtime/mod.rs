//! What generated code carries a copy of. Its files know each other, and their binding, only through `super`.

mod base;
mod codec;
mod describe;
mod shortcuts;
mod text;

pub use self::{base::*, codec::*, describe::*, shortcuts::*, text::*};
pub use crate::in_memory::*;
