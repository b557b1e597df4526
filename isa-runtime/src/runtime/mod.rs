//! What generated code carries a copy of. Its files know each other, and their binding, only through `super`.

mod base;
mod build;
mod codec;
mod describe;
mod shortcuts;
mod text;
mod view;

pub use self::{base::*, build::*, codec::*, describe::*, shortcuts::*, text::*, view::*};
pub use crate::in_memory::*;
