//! The files that an output must not destroy.

use std::path::Path;

use crate::system::FileId;

/// The files that a command reads. They are known by identity, so a link or another spelling makes no difference.
///
/// Terminals, sockets and `/dev/null` are never among them: they can be read and written at once.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Vec<FileId>);

impl Inputs {
    /// Adds the file that standard input comes from.
    #[must_use]
    pub fn with_stdin(mut self) -> Self {
        self.0.extend(FileId::of_stdin());
        self
    }

    /// Whether `path` leads to one of them.
    pub fn contains(&self, path: &Path) -> bool {
        self.contains_id(FileId::of(path).as_ref())
    }

    pub(crate) fn contains_id(&self, id: Option<&FileId>) -> bool {
        id.is_some_and(|id| self.0.contains(id))
    }
}

/// Paths that lead nowhere are left out.
impl<P: AsRef<Path>> FromIterator<P> for Inputs {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        Self(paths.into_iter().filter_map(|path| FileId::of(path.as_ref())).collect())
    }
}
