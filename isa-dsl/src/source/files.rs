//! Finding and reading included files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::File;

pub(crate) type Reader = Arc<dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct SearchPath {
    pub directories: Vec<PathBuf>,
    pub embedded: Vec<(String, &'static str)>,
    pub reader: Reader,
}

/// What a search finds.
pub(crate) enum Found {
    /// The index of a file that was read before.
    Known(usize),
    New(File),
}

impl SearchPath {
    /// Takes `name` from the first place that has it: an include directory, an embedded file, the directory `beside`,
    /// or the working directory. A file among `known` is not read again.
    pub fn open(
        &self,
        name: &Path,
        beside: Option<&Path>,
        known: &[File],
    ) -> Result<Option<Found>, (PathBuf, io::Error)> {
        for directory in &self.directories {
            if let Some(file) = self.read(directory.join(name), known)? {
                return Ok(Some(file));
            }
        }
        if let Some((_, text)) = self.embedded.iter().find(|(embedded, _)| Path::new(embedded) == name) {
            return Ok(Some(Found::New(File::new(name.into(), text.as_bytes().into(), false))));
        }
        match beside.map(|directory| self.read(directory.join(name), known)).transpose()?.flatten() {
            Some(file) => Ok(Some(file)),
            None => self.read(name.into(), known),
        }
    }

    fn read(&self, path: PathBuf, known: &[File]) -> Result<Option<Found>, (PathBuf, io::Error)> {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        if let Some(index) = known.iter().position(|file| file.on_disk && file.path.as_os_str() == path.as_os_str()) {
            return Ok(Some(Found::Known(index)));
        }
        match (self.reader)(&path) {
            Ok(bytes) => Ok(Some(Found::New(File::new(path, bytes, true)))),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => Ok(None),
            Err(error) => Err((path, error)),
        }
    }
}
