//! One output.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::Path,
};

use crate::{
    Batch, Error, Inputs,
    place::Place,
    replacement::Replacement,
    system::{self, FileId},
};

/// What to do where the folder of an output is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folders {
    /// Fail.
    Existing,
    /// Create it when the output is committed.
    Create,
}

/// A file or a stream that is being written. Dropping it leaves a file as it was.
#[derive(Debug)]
#[must_use = "a file is written only by `commit`"]
pub struct Output {
    pub(crate) name: String,
    /// What is there now.
    id: Option<FileId>,
    pub(crate) sink: Sink,
}

#[derive(Debug)]
pub(crate) enum Sink {
    Stdout(io::Stdout),
    Stream(File),
    File(Box<Replacement>),
}

impl Output {
    /// Starts an output for `path`, where `-` is standard output. A FIFO waits for its reader.
    ///
    /// # Errors
    /// If it is one of `inputs`, or cannot be written.
    pub fn open(path: &Path, inputs: &Inputs, folders: Folders) -> Result<Self, Error> {
        let place = Place::of(path);
        let (name, id) = match place {
            Ok(Place::Stdout) => ("standard output".to_owned(), FileId::of_stdout()),
            _ => (path.display().to_string(), FileId::of(path)),
        };
        if inputs.contains_id(id.as_ref()) {
            return Err(Error::IsInput(name));
        }
        let sink = place.and_then(|place| match place {
            Place::Stdout => Ok(Sink::Stdout(io::stdout())),
            Place::Descriptor(number) => system::duplicate(number).map(Sink::Stream),
            // Only another process's descriptor is a file here, and appending to that destroys nothing.
            Place::Stream => File::options().write(true).append(path.is_file()).open(path).map(Sink::Stream),
            Place::File(path) => Replacement::start(path, folders).map(Box::new).map(Sink::File),
        });
        match sink {
            Ok(sink) => Ok(Self { name, id, sink }),
            Err(cause) => Err(Error::Io(name, cause)),
        }
    }

    /// Checks inputs that were not known when it was opened.
    ///
    /// # Errors
    /// If it is one of them.
    pub fn refuse(&self, inputs: &Inputs) -> Result<(), Error> {
        if inputs.contains_id(self.id.as_ref()) { Err(Error::IsInput(self.name.clone())) } else { Ok(()) }
    }

    /// Checks another output of the same command. Two may share a stream.
    ///
    /// # Errors
    /// If one would replace the other.
    pub fn refuse_output(&self, other: &Self) -> Result<(), Error> {
        let clash = match (&self.sink, &other.sink) {
            (Sink::File(own), Sink::File(other)) => own.path() == other.path(),
            (Sink::File(_), _) | (_, Sink::File(_)) => self.id.is_some() && self.id == other.id,
            _ => false,
        };
        if clash { Err(Error::SameOutput(self.name.clone(), other.name.clone())) } else { Ok(()) }
    }

    /// Whether a person sees what is written.
    pub fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Stdout(stream) => stream.is_terminal(),
            Sink::Stream(stream) => stream.is_terminal(),
            Sink::File(_) => false,
        }
    }

    /// Appends what `write` gives. The writer has no buffer.
    ///
    /// # Errors
    /// If `write` fails.
    pub fn write_with<T>(&mut self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> Result<T, Error> {
        let writer: &mut (dyn Write + Send) = match &mut self.sink {
            Sink::Stdout(stream) => stream,
            Sink::Stream(stream) => stream,
            Sink::File(replacement) => replacement.file(),
        };
        let written = write(writer).and_then(|result| writer.flush().map(|()| result));
        written.map_err(|cause| Error::Io(self.name.clone(), cause))
    }

    /// Whether the file already holds what has been written, so that the output can be dropped. Never so for a stream.
    pub fn is_unchanged(&mut self) -> bool {
        match &mut self.sink {
            Sink::File(replacement) => replacement.is_unchanged().unwrap_or(false),
            _ => false,
        }
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If the system refuses. The old file then stays.
    pub fn commit(self) -> Result<(), Error> {
        let mut batch = Batch::default();
        batch.add(self)?;
        batch.commit()
    }

    /// Appends `bytes`, and commits.
    ///
    /// # Errors
    /// As [`write_with`](Self::write_with) and [`commit`](Self::commit).
    pub fn commit_with(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_with(|out| out.write_all(bytes))?;
        self.commit()
    }
}
