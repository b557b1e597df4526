//! An interpreter for some integer instructions of AMD's GPUs, and a kernel for it.

mod kernel;
mod wave;

pub use kernel::{build_sum, run_sum};
pub use wave::{LANES, Wave};
