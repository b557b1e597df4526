//! Kernel descriptors, and the registers that a kernel's code uses.

mod descriptor;
pub(crate) mod fields;
mod usage;

pub use descriptor::{Descriptor, DescriptorError};
pub(crate) use descriptor::{ENTRY_ALIGNMENT, ENTRY_OFFSET, Settings};
pub use usage::Registers;
pub(crate) use usage::Usage;
