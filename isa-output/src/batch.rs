//! Several files that change together.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    Error, Folders, Inputs, Output,
    output::Sink,
    replacement::{Named, Replacement},
    system::{self, HeldSignals},
};

/// Files that are put in place together, once all are complete. Dropping it changes nothing on disk.
///
/// On Unix, Ctrl-C and other signals wait while any file has a temporary name and until the last is in place, provided
/// that no other thread is there to take them. Only `SIGKILL` during the commit can leave some files old, or one under
/// a temporary name.
#[derive(Debug, Default)]
#[must_use = "files are written only by `commit`"]
pub struct Batch {
    /// Each file comes with its name for messages.
    unnamed: Vec<(String, Replacement)>,
    named: Vec<(String, Named)>,
    /// Files to remove, each with the folder that stays.
    obsolete: Vec<(PathBuf, PathBuf)>,
    /// Last, so that temporary names are gone before a signal gets through.
    held: Option<HeldSignals>,
}

impl Batch {
    /// Takes a complete output.
    ///
    /// # Errors
    /// If it has to be copied, and cannot be.
    pub fn add(&mut self, output: Output) -> Result<(), Error> {
        match output.sink {
            Sink::File(file) if file.is_linkable() => self.unnamed.push((output.name, *file)),
            // Copying can fill the disk, so it must not wait until other files have been replaced.
            Sink::File(file) => self.name(output.name, *file)?,
            Sink::Stdout(_) | Sink::Stream(_) => {}
        }
        Ok(())
    }

    /// Adds a file with `contents`, and any folders that it needs.
    ///
    /// # Errors
    /// If it is one of `inputs`, or cannot be written.
    pub fn write(&mut self, path: &Path, inputs: &Inputs, contents: &[u8]) -> Result<(), Error> {
        let mut output = match Output::open(path, inputs, Folders::Create) {
            // Each file without a name takes a descriptor.
            Err(Error::Io(_, cause)) if system::is_out_of_descriptors(&cause) => {
                std::mem::take(&mut self.unnamed).into_iter().try_for_each(|(name, file)| self.name(name, file))?;
                Output::open(path, inputs, Folders::Create)?
            }
            output => output?,
        };
        output.write_with(|out| out.write_all(contents))?;
        self.add(output)
    }

    /// Has the commit remove the file at `path`, and the folders below `root` that this leaves empty.
    pub fn remove(&mut self, path: PathBuf, root: PathBuf) {
        self.obsolete.push((path, root));
    }

    /// Puts every file in place, and then removes the obsolete ones.
    ///
    /// # Errors
    /// If the system refuses. Each file is then either old or new.
    pub fn commit(mut self) -> Result<(), Error> {
        self.held.get_or_insert_with(HeldSignals::new);
        for (name, file) in self.named.drain(..) {
            file.put_in_place().map_err(failed(name))?;
        }
        for (name, file) in self.unnamed.drain(..) {
            file.put_in_place().map_err(failed(name))?;
        }
        for (path, root) in &self.obsolete {
            fs::remove_file(path).map_err(|cause| Error::Remove(path.display().to_string(), cause))?;
            let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root) && folder != root);
            // The first that still holds something ends it.
            let _ = folders.try_for_each(fs::remove_dir);
        }
        Ok(())
    }

    fn name(&mut self, name: String, file: Replacement) -> Result<(), Error> {
        self.held.get_or_insert_with(HeldSignals::new);
        self.named.push((name.clone(), file.name().map_err(failed(name))?));
        Ok(())
    }
}

fn failed(name: String) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io(name, cause)
}
