//! Lock files, which keep opcode numbers from changing.
//!
//! `Name.lock` beside `Name.td` numbers the opcodes of that root. A root that includes another inherits its numbers, and
//! its own opcodes start at the next multiple of 10,000, so that both can grow.

mod file;

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use isa_output::{Folders, Inputs, Output};
use rustc_hash::FxHashMap;

use self::file::LockFile;
use crate::{
    model::{Id, Isa},
    output::{self, WriteError},
};

/// Each lock file's numbers start at a multiple of this.
const BLOCK: u32 = 10_000;

/// Why lock files cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LockError {
    /// A file exists, but cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The lock file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is not as isagen wrote it.
    #[error("{}:{line}: the lock file is damaged: {damage}", path.display())]
    Damaged {
        /// The lock file.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        damage: Damage,
    },
    /// Two files give one number to different opcodes.
    #[error("{} and {} both use number {number}; delete one of them and lock its root again", paths[0].display(), paths[1].display())]
    Clash {
        /// The number.
        number: u32,
        /// The lock files.
        paths: [PathBuf; 2],
    },
}

/// What is wrong with a line of a lock file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The version line is missing.
    #[error("it does not start with `version 1`; restore it from version control")]
    NoVersion,
    /// A later release wrote it.
    #[error("it has version {0}, which this isagen does not know; upgrade isagen")]
    TooNew(u32),
    /// The line is not an entry.
    #[error("expected a number and a name")]
    Malformed,
    /// The line is a conflict marker.
    #[error("it holds a merge conflict; `isagen lock ROOT --merge` settles it")]
    Conflict,
    /// An earlier line has the same number.
    #[error("number {0} is given twice; after a merge, `isagen lock ROOT --merge` gives the later opcode a new one")]
    NumberTwice(u32),
    /// An earlier line has the same name.
    #[error("`{name}` is on line {earlier} too")]
    NameTwice {
        /// The opcode.
        name: String,
        /// The earlier line.
        earlier: usize,
    },
    /// A line was deleted.
    #[error("number {0} is missing; restore its line, which stays even when the opcode is gone")]
    Gap(u32),
}

/// What to make of the root's own lock file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Use it if it exists.
    #[default]
    Use,
    /// Start one if there is none.
    Create,
    /// Also settle what a merge left in it.
    Merge,
}

/// The lock files that apply to a root.
#[derive(Clone, Debug, Default)]
pub(crate) struct Locks {
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// What the root's own lock file lacks, if it has one and that is out of date.
    pub update: Option<Update>,
}

/// A lock file's new contents.
#[derive(Clone, Debug)]
pub struct Update {
    /// The lock file.
    pub path: PathBuf,
    /// The opcodes that it lacks, with the numbers that they were given.
    pub additions: Vec<(u32, String)>,
    text: String,
}

impl Update {
    /// Replaces the lock file atomically.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self) -> Result<(), WriteError> {
        Ok(Output::open(&self.path, &Inputs::default(), Folders::Existing)?.commit_with(self.text.as_bytes())?)
    }

    /// The additions in a few words: `2 opcodes (A, B)`.
    pub fn summary(&self) -> String {
        let mut names: Vec<&str> = self.additions.iter().take(3).map(|(_, name)| &**name).collect();
        names.extend((self.additions.len() > 3).then_some("..."));
        match self.additions.len() {
            0 => "no opcodes".to_owned(),
            1 => format!("1 opcode ({})", names[0]),
            count => format!("{count} opcodes ({})", names.join(", ")),
        }
    }
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} lacks {}", self.path.display(), self.summary())
    }
}

/// Where the lock file of `root` lies.
pub fn path_for(root: &Path) -> PathBuf {
    root.with_extension("lock")
}

/// Numbers the opcodes of `isa` as the lock files beside `root` and its `included` files say. Writes nothing.
pub(crate) fn apply<'a>(
    isa: &mut Isa,
    root: &Path,
    included: impl Iterator<Item = &'a Path>,
    mode: Mode,
    read: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Locks, LockError> {
    let text_of = |path: &Path| match read(path) {
        Ok(bytes) => Ok(Some(output::decode(&bytes))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(LockError::Unreadable { path: path.to_owned(), cause }),
    };
    let own_path = path_for(root);
    let stored = text_of(&own_path)?;
    let own = match (&stored, mode) {
        (Some(text), Mode::Merge) => LockFile::parse_merged(&own_path, text)?,
        (Some(text), _) => LockFile::parse(&own_path, text.clone())?,
        (None, _) => LockFile::empty(&own_path),
    };
    let mut inherited = Vec::new();
    for path in included.map(path_for).filter(|path| *path != own_path) {
        inherited.extend(text_of(&path)?.map(|text| LockFile::parse(&path, text)).transpose()?);
    }
    let has_own = stored.is_some() || mode != Mode::Use;
    if !has_own && inherited.is_empty() {
        return Ok(Locks::default());
    }

    let additions = renumber(isa, &own, &inherited)?;
    let text = own.with(&additions);
    let files = stored.iter().map(|_| own_path.clone()).chain(inherited.into_iter().map(|file| file.path)).collect();
    let is_stale = has_own && stored.as_ref() != Some(&text);
    Ok(Locks { files, update: is_stale.then_some(Update { path: own_path, additions, text }) })
}

/// Returns the opcodes that no file had, with their new numbers.
fn renumber(isa: &mut Isa, own: &LockFile, inherited: &[LockFile]) -> Result<Vec<(u32, String)>, LockError> {
    let mut numbers: FxHashMap<&str, u32> = FxHashMap::default();
    let mut owners: FxHashMap<u32, &Path> = FxHashMap::default();
    let clash =
        |number, first: &Path, second: &Path| LockError::Clash { number, paths: [first, second].map(Path::to_owned) };
    for file in [own].into_iter().chain(inherited) {
        for (number, name) in &file.entries {
            if !numbers.contains_key(&**name) {
                numbers.insert(name, *number);
                owners.insert(*number, &file.path).map_or(Ok(()), |first| Err(clash(*number, first, &file.path)))?;
            }
        }
    }
    let next_block = || owners.keys().max().map_or(0, |highest| (highest + 1).next_multiple_of(BLOCK));
    let mut next = own.entries.last().map_or_else(next_block, |(last, _)| last + 1);
    let mut additions = Vec::new();
    for opcode in &mut isa.opcodes {
        let name = file::spelled(&opcode.name);
        opcode.number = numbers.get(&*name).copied().unwrap_or(next);
        if !numbers.contains_key(&*name) {
            owners.get(&next).map_or(Ok(()), |first| Err(clash(next, first, &own.path)))?;
            additions.push((next, name));
            next += 1;
        }
    }
    let mut order: Vec<_> = (0..isa.opcodes.len()).map(Id::new).collect();
    order.sort_by_key(|&id| isa.opcodes[id].number);
    crate::select::keep_opcodes(isa, &order);
    Ok(additions)
}
