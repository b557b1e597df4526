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

impl SearchPath {
    /// Reads `name` from the first place that has it: an include directory, an embedded file, the directory `beside`,
    /// or the working directory.
    pub fn open(&self, name: &Path, beside: Option<&Path>) -> Result<Option<File>, (PathBuf, io::Error)> {
        for directory in &self.directories {
            if let Some(file) = self.read(directory.join(name))? {
                return Ok(Some(file));
            }
        }
        if let Some((_, text)) = self.embedded.iter().find(|(embedded, _)| Path::new(embedded) == name) {
            return Ok(Some(File::new(name.into(), text.as_bytes().into(), false)));
        }
        match beside.map(|directory| self.read(directory.join(name))).transpose()?.flatten() {
            Some(file) => Ok(Some(file)),
            None => self.read(name.into()),
        }
    }

    fn read(&self, path: PathBuf) -> Result<Option<File>, (PathBuf, io::Error)> {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        match (self.reader)(&path) {
            Ok(bytes) => Ok(Some(File::new(path, bytes, true))),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => Ok(None),
            Err(error) => Err((path, error)),
        }
    }
}
