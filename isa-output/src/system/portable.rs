//! What `unix.rs` offers, as far as `std::fs` alone allows.

use std::{
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
};

/// The identity of a regular file. Hard links count as different files, which renaming keeps apart anyway.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileId(PathBuf);

impl FileId {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        fs::canonicalize(path).ok().filter(|path| path.is_file()).map(Self)
    }

    pub(crate) fn of_stdin() -> Option<Self> {
        None
    }

    pub(crate) fn of_stdout() -> Option<Self> {
        None
    }
}

pub(crate) fn duplicate(_number: i32) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn copy_owner(_old: &Metadata, _file: &File) {}

pub(crate) fn is_out_of_descriptors(_error: &io::Error) -> bool {
    false
}

pub(crate) fn create_linkable(_folder: &Path) -> Option<File> {
    None
}

pub(crate) fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[derive(Debug)]
pub(crate) struct HeldSignals;

impl HeldSignals {
    pub(crate) fn new() -> Self {
        Self
    }
}
