//! Side files, which say what the C++ of a back end does. The built-in one comes first, and then the user's.

mod calls;
mod catalog;
mod names;
mod reader;
mod registers;
mod stages;

pub(crate) use self::calls::{SideFile, load};
pub(super) use self::{
    catalog::{Catalog, Def},
    names::{Patterns, said},
    reader::{Assumed, Reader, Settings},
    registers::respell,
    stages::{Stage, Stages},
};
