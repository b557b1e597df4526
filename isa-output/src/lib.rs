//! Writes a tool's output files: whole or not at all, never over an input, and with no temporary file left behind.
//!
//! ```
//! use isa_output::{Folders, Inputs, Output};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (source, path) = (folder.path().join("a.s"), folder.path().join("a.bin"));
//! let mut output = Output::open(&path, &Inputs::from_iter([source]), Folders::Existing)?;
//! output.write_with(|out| out.write_all(b"code"))?;
//! output.commit()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | The path names | What happens |
//! |---|---|
//! | a file, or nothing | The output has no name until [`Output::commit`] puts it in place. Permissions stay, and so does the owner where the system allows. Other hard links keep the old contents. |
//! | a symbolic link | The same, for what it leads to, even if that does not exist. |
//! | `-`, `/dev/stdout`, `/dev/fd/3` | The output goes to the open descriptor, so `>>` appends. |
//! | a FIFO or a device | The output goes there as it is written. |
//! | an input, a folder or a write-protected file | An error. |
//!
//! A [`Batch`] puts several files in place together. Nothing is synced to disk: the promises hold when the program
//! ends early, not when the machine does.

mod batch;
mod inputs;
mod output;
mod place;
mod replacement;
#[cfg_attr(not(unix), path = "system/portable.rs")]
#[cfg_attr(unix, path = "system/unix.rs")]
mod system;

use std::io;

pub use batch::Batch;
pub use inputs::Inputs;
pub use output::{Folders, Output};
pub use place::is_stream;

/// Why an output cannot be written. Each variant has the output's path, or "standard output".
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Writing would destroy an input.
    #[error("{0} is one of the input files, so it is left alone; choose another output")]
    IsInput(String),
    /// One output would replace another.
    #[error("{0} and {1} are the same file; choose one for each output")]
    SameOutput(String, String),
    /// The system refused.
    #[error("cannot write {0}")]
    Io(String, #[source] io::Error),
    /// An obsolete file cannot be removed.
    #[error("cannot remove {0}")]
    Remove(String, #[source] io::Error),
}
