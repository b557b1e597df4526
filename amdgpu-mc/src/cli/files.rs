//! Reads the input and writes the output.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Read, Write},
    ops::Deref,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;
use tempfile::NamedTempFile;

use crate::options::Common;

/// A smaller file is read faster than it is mapped.
const SMALLEST_MAPPED: u64 = 256 << 10;

/// The whole input.
pub enum Contents {
    Read(Vec<u8>),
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
    pub name: String,
    file: Option<File>,
}

impl Input {
    pub fn open(options: &Common) -> Result<Self> {
        let Some(path) = named(options.file.as_deref()) else { return Ok(Self { name: "<stdin>".into(), file: None }) };
        let name = path.display().to_string();
        Ok(Self { file: Some(File::open(path).with_context(|| format!("cannot read {name}"))?), name })
    }

    pub fn reader(&self) -> Box<dyn Read + '_> {
        match &self.file {
            Some(file) => Box::new(file),
            None => Box::new(io::stdin()),
        }
    }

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

enum Sink {
    Standard(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    /// A file that takes the place of the path when it is complete.
    Replacement(NamedTempFile, PathBuf),
}

/// A file or standard output. A file stays as it was unless [`Output::finish`] is reached.
pub struct Output {
    name: String,
    sink: Sink,
}

impl Output {
    pub fn open(options: &Common) -> Result<Self> {
        let Some(path) = named(options.output.as_deref()) else { return Ok(Self::standard()) };
        let name = path.display().to_string();
        // These name a descriptor, and whoever opened it has already chosen between replacing and appending.
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
        let sink = match File::options().append(true).open(path) {
            Ok(file) if is_descriptor || !file.metadata()?.is_file() => Ok(Sink::Stream(file)),
            Ok(file) => {
                let (real, input) = (fs::canonicalize(path)?, named(options.file.as_deref()).map(fs::canonicalize));
                ensure!(!input.is_some_and(|input| input.is_ok_and(|input| input == real)), "{name} is the input too");
                replacement(real, Some(file.metadata()?.permissions()))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => replacement(path.to_owned(), None),
            Err(error) => Err(error),
        };
        Ok(Self { sink: sink.with_context(|| format!("cannot write {name}"))?, name })
    }

    pub fn standard() -> Self {
        Self { name: "standard output".into(), sink: Sink::Standard(io::stdout()) }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(&self.sink, Sink::Standard(stream) if stream.is_terminal())
    }

    /// Runs `write`, and names the output if that fails.
    pub fn write<T>(&mut self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> Result<T> {
        let writer: &mut (dyn Write + Send) = match &mut self.sink {
            Sink::Standard(stream) => stream,
            Sink::Stream(file) => file,
            Sink::Replacement(file, _) => file.as_file_mut(),
        };
        let written = write(writer).and_then(|result| writer.flush().map(|()| result));
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn finish(self) -> Result<()> {
        if let Sink::Replacement(file, path) = self.sink {
            file.persist(path)
                .map_err(|failure| failure.error)
                .with_context(|| format!("cannot write {}", self.name))?;
        }
        Ok(())
    }

    /// Writes all of the output at once.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write(|out| out.write_all(bytes))?;
        self.finish()
    }
}

fn replacement(path: PathBuf, permissions: Option<fs::Permissions>) -> io::Result<Sink> {
    // Unlike a usual temporary file, it gets the permissions of any new file.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let file = tempfile::Builder::new().prefix(".amdgpu-mc").make_in(path.parent().unwrap_or(&path), create)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    Ok(Sink::Replacement(file, path))
}
