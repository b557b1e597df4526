//! The next contents of a file. They have no name while they are written, so the system discards them however the
//! program ends.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Read, Seek},
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

use crate::{Folders, system};

/// How many bytes are compared at a time, since an output can be larger than memory.
const PIECE: u64 = 1 << 16;

/// Contents that have no name.
#[derive(Debug)]
pub(crate) struct Replacement {
    file: File,
    /// Whether the system can give `file` a name. Otherwise it has to be copied.
    is_linkable: bool,
    path: PathBuf,
    /// The nearest folder above `path` that exists, which is on its file system.
    folder: PathBuf,
    old: Option<Metadata>,
}

/// Contents under a temporary name.
#[derive(Debug)]
pub(crate) struct Named {
    temporary: TempPath,
    path: PathBuf,
}

impl Replacement {
    /// `path` is absolute, and has no links.
    pub(crate) fn start(path: PathBuf, folders: Folders) -> io::Result<Self> {
        // Renaming asks only for the folder's permission, and would overrule that of the file.
        if let Err(error) = File::options().write(true).open(&path)
            && error.kind() == ErrorKind::PermissionDenied
        {
            return Err(error);
        }
        let mut above = path.ancestors().skip(1).take(if folders == Folders::Create { usize::MAX } else { 1 });
        let missing = || io::Error::new(ErrorKind::NotFound, "its folder does not exist");
        let folder = above.find(|folder| folder.exists()).ok_or_else(missing)?.to_owned();
        let (file, is_linkable) = match system::create_linkable(&folder) {
            Some(file) => (file, true),
            None => (tempfile::tempfile_in(&folder)?, false),
        };
        Ok(Self { file, is_linkable, old: fs::metadata(&path).ok(), path, folder })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub(crate) fn is_linkable(&self) -> bool {
        self.is_linkable
    }

    pub(crate) fn is_unchanged(&mut self) -> io::Result<bool> {
        let (old, mut new) = (File::open(&self.path)?, &self.file);
        let piece = |file: &File| {
            let mut piece = Vec::with_capacity(PIECE as usize);
            file.take(PIECE).read_to_end(&mut piece).map(|_| piece)
        };
        new.rewind()?;
        let is_same = loop {
            match (piece(&old), piece(new)) {
                (Ok(old), Ok(new)) if old == new && !old.is_empty() => {}
                (Ok(old), Ok(new)) => break old == new,
                _ => break false,
            }
        };
        new.seek(io::SeekFrom::End(0)).map(|_| is_same)
    }

    /// Gives the contents a temporary name, and closes the file.
    pub(crate) fn name(mut self) -> io::Result<Named> {
        let temporary = if self.is_linkable {
            self.inherit(&self.file)?;
            self.make_temporary(|name| system::link(&self.file, name))?.into_temp_path()
        } else {
            // Created like any new file, since tempfile's own are private to their owner.
            let mut copy = self.make_temporary(|name| File::create_new(name))?;
            self.inherit(copy.as_file())?;
            self.file.rewind()?;
            io::copy(&mut self.file, copy.as_file_mut())?;
            copy.into_temp_path()
        };
        Ok(Named { temporary, path: self.path })
    }

    pub(crate) fn put_in_place(self) -> io::Result<()> {
        // A new file needs no temporary name. If one has appeared meanwhile, it is replaced like any other.
        if self.is_linkable && self.old.is_none() {
            create_folder_of(&self.path)?;
            if system::link(&self.file, &self.path).is_ok() {
                return Ok(());
            }
        }
        self.name()?.put_in_place()
    }

    fn make_temporary<T>(&self, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
        tempfile::Builder::new().prefix(".isa-output-").make_in(&self.folder, make)
    }

    fn inherit(&self, file: &File) -> io::Result<()> {
        let Some(old) = &self.old else { return Ok(()) };
        system::copy_owner(old, file);
        file.set_permissions(old.permissions())
    }
}

impl Named {
    pub(crate) fn put_in_place(self) -> io::Result<()> {
        create_folder_of(&self.path)?;
        Ok(self.temporary.persist(self.path)?)
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn contents_that_cannot_be_linked_are_copied() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/out");
        for text in ["first", "second"] {
            let mut replacement = Replacement::start(path.clone(), Folders::Create).unwrap();
            (replacement.file, replacement.is_linkable) = (tempfile::tempfile_in(folder.path()).unwrap(), false);
            replacement.file().write_all(text.as_bytes()).unwrap();
            replacement.put_in_place().unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert_eq!([folder.path(), path.parent().unwrap()].map(|it| it.read_dir().unwrap().count()), [1, 1]);
    }
}
