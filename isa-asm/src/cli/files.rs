//! Opens the input and the output.

use std::{
    fs::File,
    io::{self, Read},
    ops::Deref,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use isa_output::{Folders, Inputs, Output};
use memmap2::Mmap;

/// A smaller file is read faster than it is mapped.
const SMALLEST_MAPPED: u64 = 256 << 10;

/// The whole input.
pub enum Contents {
    /// A copy.
    Read(Vec<u8>),
    /// The file itself.
    Mapped(Mmap),
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

/// The path, unless it stands for the standard stream.
fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// A file or standard input.
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// The folder that it lies in, unless it is standard input.
    pub folder: Option<PathBuf>,
    file: Option<File>,
}

impl Input {
    /// Opens `path`, or standard input for `-` or none.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = named(path) else { return Ok(Self { name: "<stdin>".into(), folder: None, file: None }) };
        let name = path.display().to_string();
        let folder = path.parent().map(Path::to_owned);
        Ok(Self { folder, file: Some(File::open(path).with_context(|| format!("cannot read {name}"))?), name })
    }

    /// A stream of its bytes.
    pub fn reader(&self) -> Box<dyn Read + '_> {
        match &self.file {
            Some(file) => Box::new(file),
            None => Box::new(io::stdin()),
        }
    }

    /// All its bytes.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn contents(&self) -> Result<Contents> {
        let is_large = |file: &&File| file.metadata().is_ok_and(|it| it.is_file() && it.len() >= SMALLEST_MAPPED);
        // SAFETY: the bytes must not change while they are mapped. This program replaces its output by renaming and
        // refuses to write to its input; like a linker, it trusts others not to rewrite the file meanwhile. Mapping
        // spares reading the gigabyte of a library of which one code object is wanted.
        if let Some(Ok(mapped)) = self.file.as_ref().filter(is_large).map(|file| unsafe { Mmap::map(file) }) {
            return Ok(Contents::Mapped(mapped));
        }
        let mut bytes = Vec::new();
        self.reader().read_to_end(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        Ok(Contents::Read(bytes))
    }
}

/// The arguments that name the input and the output.
#[derive(clap::Args)]
pub struct Paths {
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    /// The output, which is replaced only when it is complete [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

impl Paths {
    /// Opens the input and the output.
    ///
    /// # Errors
    /// If either cannot be opened, or they are the same file.
    pub fn open(&self, folders: Folders) -> Result<(Input, Output)> {
        let input = Input::open(self.file.as_deref())?;
        let inputs = match named(self.file.as_deref()) {
            Some(path) => Inputs::from_iter([path]),
            None => Inputs::default().with_stdin(),
        };
        Ok((input, Output::open(self.output.as_deref().unwrap_or(Path::new("-")), &inputs, folders)?))
    }
}
