//! Turns what a user names as one side of a diff into a [`Snapshot`].

mod git;
mod inc;
mod rust;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use isa_dsl::Diagnostics;
use rustc_hash::FxHashSet;

use self::git::Revision;
use crate::{Input, InputOptions, model::Isa, output, snapshot::Snapshot};

/// Why a side cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SideError {
    /// The description is wrong.
    #[error(transparent)]
    Description(#[from] Diagnostics),
    /// It is missing, damaged or of no known kind.
    #[error("cannot read {}: {cause}", side.display())]
    Unreadable {
        /// The side, as it was named.
        side: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

/// What is wrong with the contents of a side.
#[derive(Debug)]
struct Damage(String);

const UNRECOGNISED: &str = "it is none of a .td root, Rust that isagen generated, the output of `isagen list --json`, \
    and an LLVM *GenInstrInfo.inc with its opcode enum";

/// Reads `side`: a path, `REVISION:PATH` for a path as it was at a git revision, or `:PATH` for git's index.
///
/// The path names a `.td` root, which is read with `options`; a file or a crate that isagen generated; the output of
/// `list --json`; or a `*GenInstrInfo.inc` of LLVM's.
///
/// # Errors
/// If it cannot be read in full.
pub fn read(side: &Path, options: &InputOptions) -> Result<Snapshot, SideError> {
    read_with_model(side, options).map(|side| side.snapshot)
}

/// One side of a diff.
pub struct Side {
    /// What is compared.
    pub snapshot: Snapshot,
    /// What examples are run on. Only a root has it.
    pub model: Option<Isa>,
}

fn read_with_model(side: &Path, options: &InputOptions) -> Result<Side, SideError> {
    let unreadable = |Damage(cause)| SideError::Unreadable { side: side.to_owned(), cause };
    let (files, path) = Files::locate(side).map_err(unreadable)?;
    if path.extension().is_none_or(|extension| extension != "td") {
        return Ok(Side { snapshot: files.read_stored(&path).and_then(checked).map_err(unreadable)?, model: None });
    }
    files.read(&path).map_err(|cause| unreadable(cause.into()))?;
    let input = Input { options: options.clone(), ..Input::new(path) };
    let read = move |path: &Path| files.read(path);
    let loaded = input.load_and_lock(input.loader().reader(read.clone()), read)?;
    Ok(Side { snapshot: Snapshot::of(&loaded.isa), model: Some(loaded.isa) })
}

/// Reads both sides at once.
pub fn read_both(sides: [(&Path, &InputOptions); 2]) -> Vec<Result<Side, SideError>> {
    crate::parallel::map(&sides, |(side, options)| read_with_model(side, options))
}

impl From<io::Error> for Damage {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

/// The files of the working tree, or of a revision.
#[derive(Clone)]
struct Files(Option<Arc<Revision>>);

impl Files {
    fn locate(side: &Path) -> Result<(Self, PathBuf), Damage> {
        let parts =
            side.to_str().filter(|_| !side.exists() && !side.is_absolute()).and_then(|side| side.rsplit_once(':'));
        let Some((revision, path)) = parts else { return Ok((Self(None), side.to_owned())) };
        let path = Path::new(if path.is_empty() { "." } else { path });
        let revision = Arc::new(Revision::open(revision, path).map_err(Damage)?);
        // Git itself counts such a path from the top of the repository.
        let is_absent = revision.read(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        let path = if is_absent { revision.top().join(path) } else { path.to_owned() };
        Ok((Self(Some(revision)), path))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.as_ref().map_or_else(|| fs::read(path), |revision| revision.read(path))
    }

    /// `None` if there is no such file.
    fn text(&self, path: &Path) -> io::Result<Option<String>> {
        match self.read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => Ok(Some(output::decode(&bytes?))),
        }
    }

    fn read_stored(&self, path: &Path) -> Result<Snapshot, Damage> {
        let text = match self.read(path) {
            Err(error) if error.kind() == io::ErrorKind::IsADirectory => return self.read_crate(path),
            bytes => output::decode(&bytes?),
        };
        if output::has_marker(&text, output::CRATE_MARKER) {
            self.read_crate(path.parent().unwrap_or(path))
        } else if output::has_marker(&text, output::MODULE_MARKER) {
            rust::read(&[text])
        } else if text.trim_start().starts_with('{') {
            Snapshot::read_json(&text).map_err(|error| Damage(error.to_string()))
        } else if text.contains(inc::GUARD) {
            inc::read(&text)
        } else {
            Err(Damage(if text.trim().is_empty() { "it is empty" } else { UNRECOGNISED }.to_owned()))
        }
    }

    /// All the files below `folder`.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if let Some(files) = self.0.as_ref().map(|revision| revision.list(folder)).transpose()?.flatten() {
            return Ok(files);
        }
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            files.extend(if entry.file_type()?.is_dir() { self.list(&entry.path())? } else { vec![entry.path()] });
        }
        Ok(files)
    }

    /// `folder` is the crate's, its `src`, or one below that.
    fn read_crate(&self, folder: &Path) -> Result<Snapshot, Damage> {
        let is_ours = |text: &String| output::has_marker(text, output::CRATE_MARKER);
        for sources in [folder.join("src"), folder.to_owned(), folder.join(".."), folder.join("../..")] {
            if self.text(&sources.join("lib.rs"))?.as_ref().is_some_and(is_ours) {
                let paths =
                    self.list(&sources)?.into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
                let texts = paths.map(|path| self.text(&path)).collect::<io::Result<Vec<_>>>()?;
                return rust::read(&texts.into_iter().flatten().filter(is_ours).collect::<Vec<_>>());
            }
        }
        Err(Damage("the directory holds no crate that isagen generated; name a .td root or another file".to_owned()))
    }
}

/// Puts the instructions in order, and refuses what no tool writes.
fn checked(mut snapshot: Snapshot) -> Result<Snapshot, Damage> {
    snapshot.instructions.sort_by_key(|instruction| instruction.number);
    let mut names = FxHashSet::default();
    if let Some(twice) = snapshot.instructions.iter().find(|instruction| !names.insert(&instruction.name)) {
        return Err(Damage(format!("it has two instructions called `{}`", twice.name)));
    }
    Ok(snapshot)
}
