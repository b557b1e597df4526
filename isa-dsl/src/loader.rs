//! The way in: where files come from, and the call that evaluates them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, fs, panic, thread};

use crate::source::{File, Reader, Scanned, SearchPath, is_macro_name, preprocess};
use crate::syntax::Queue;
use crate::{Diagnostic, Diagnostics, Limits, Records, eval};

/// How far a load has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// How much of the program is evaluated, out of `total`.
    pub done: usize,
    /// The size of the program, in bytes after preprocessing.
    pub total: usize,
    /// The number of defs so far.
    pub records: usize,
}

/// Evaluates TableGen files.
///
/// An `include` is looked for in the include directories, in order; then among the embedded files; then beside the file
/// that includes it; then in the working directory.
#[derive(Clone, Default)]
pub struct Loader {
    directories: Vec<PathBuf>,
    embedded: Vec<(String, &'static str)>,
    macros: Vec<String>,
    limits: Limits,
    reader: Option<Reader>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    on_thread_start: Option<fn()>,
}

impl Loader {
    /// A loader with no include directories, no macros and the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a directory to the include path, as `-I` does.
    #[must_use]
    pub fn include_dir(mut self, directory: impl AsRef<Path>) -> Self {
        self.directories.push(directory.as_ref().into());
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Makes `include "name"` give `text`, unless an include directory has such a file.
    #[must_use]
    pub fn embed(mut self, name: impl Into<String>, text: &'static str) -> Self {
        self.embedded.push((name.into(), text));
        self
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits.clamped();
        self
    }

    /// Once the program's size is known, calls `report` after every few kilobytes of it, from the thread that evaluates.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Calls `prepare` first on each thread that a load starts: to tune an allocator, for instance.
    #[must_use]
    pub fn on_thread_start(mut self, prepare: fn()) -> Self {
        self.on_thread_start = Some(prepare);
        self
    }

    /// Reads files through `read` instead of the file system: from a git revision, for instance.
    ///
    /// It is asked for each place where a file might be, and answers [`io::ErrorKind::NotFound`] where there is none.
    #[must_use]
    pub fn reader(mut self, read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        self.reader = Some(Arc::new(read));
        self
    }

    /// Evaluates the file at `path`.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Records, Diagnostics> {
        let (path, search) = (path.as_ref(), self.search_path());
        let bytes = (search.reader)(path)
            .map_err(|error| Diagnostic::error(format_args!("cannot read `{}`: {error}", path.display())))?;
        self.evaluate(File::new(path.into(), bytes, true), search)
    }

    /// Evaluates `text`, a string or bytes, as if it were the file `name`.
    pub fn load_text(&self, name: impl AsRef<Path>, text: impl AsRef<[u8]>) -> Result<Records, Diagnostics> {
        self.evaluate(File::new(name.as_ref().into(), text.as_ref().into(), false), self.search_path())
    }

    fn search_path(&self) -> SearchPath {
        let most = self.limits.memory as u64;
        let reader = self.reader.clone().unwrap_or_else(|| Arc::new(move |path| read_file(path, most)));
        SearchPath { directories: self.directories.clone(), embedded: self.embedded.clone(), reader }
    }

    fn evaluate(&self, root: File, search: SearchPath) -> Result<Records, Diagnostics> {
        if let Some(name) = self.macros.iter().find(|name| !is_macro_name(name)) {
            return Err(Diagnostic::error(format_args!("`{name}` is not a macro name"))
                .with_help("a macro has a name and no value")
                .into());
        }
        let (scanned, queue) = (OnceLock::new(), Queue::default());
        let (feeder, parser) = queue.ends();
        let scan = || {
            let _release = Release(&scanned);
            self.on_thread_start.inspect(|prepare| prepare());
            scanned
                .get_or_init(|| preprocess(root, &search, &self.macros, self.limits, &mut |piece| feeder.push(piece)));
            feeder.finish();
        };
        let evaluate = || {
            self.on_thread_start.inspect(|prepare| prepare());
            eval::evaluate(&scanned, parser, self.limits, &|progress| {
                self.progress.iter().for_each(|report| report(progress))
            })
        };
        // The limits, not the size of the caller's stack, decide how deep a program may go.
        let evaluated = thread::scope(|scope| {
            let thread = |evaluates| thread::Builder::new().stack_size(self.limits.stack_size(evaluates));
            let scanner = thread(false).spawn_scoped(scope, scan)?;
            let evaluator = thread(true).spawn_scoped(scope, evaluate)?;
            io::Result::Ok(scanner.join().and(evaluator.join()))
        });
        let evaluated = evaluated.map_err(|error| {
            Diagnostic::error(format_args!("cannot start a thread with the stack that the limits call for: {error}"))
        })?;
        let evaluated = evaluated.unwrap_or_else(|payload| panic::resume_unwind(payload));
        let Scanned { source, error } = scanned.into_inner().unwrap_or_default();
        let (store, dumps) = error.map_or(evaluated, |error| Err(error.into()))?;
        Ok(Records::new(store, source, search, dumps))
    }
}

/// Ends the evaluator's wait for the preprocessor, even if that panics.
struct Release<'a>(&'a OnceLock<Scanned>);

impl Drop for Release<'_> {
    fn drop(&mut self) {
        self.0.get_or_init(|| Scanned {
            error: Some(Diagnostic::error("the preprocessor stopped")),
            ..Scanned::default()
        });
    }
}

/// Reads a file of at most `most` bytes.
fn read_file(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == most {
        Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is past the `memory` limit"))
    } else {
        Ok(bytes)
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut debug = f.debug_struct("Loader");
        debug
            .field("include_dirs", &self.directories)
            .field("macros", &self.macros)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
