//! The way in: where files come from, and the call that evaluates them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::{fmt, fs, thread};

use crate::preprocess::{Program, is_macro_name, preprocess};
use crate::source::{File, Reader, SearchPath};
use crate::syntax::{self, Batch};
use crate::{Diagnostic, Diagnostics, Limits, Records, available_threads, eval};

/// How many batches the parser may be ahead of the evaluator.
const LOOKAHEAD: usize = 64;
/// A load starts with this much stack, so that only deep inputs need further segments.
const STACK: usize = 1 << 20;
/// The more stack pest has, up to this, the less often it stops to measure it.
const PARSER_STACK: usize = 8 << 20;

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

    /// Calls `report` after every few kilobytes of the program, on the thread that called for the load.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Calls `prepare` first on the thread that a load may start: to tune an allocator, for instance.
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
        stacker::maybe_grow(STACK, STACK, || {
            let program = preprocess(root, &search, &self.macros, self.limits)?;
            let (store, dumps) = thread::scope(|scope| {
                let report = |progress| self.progress.iter().for_each(|report| report(progress));
                match self.parse_ahead(scope, &program) {
                    Some(batches) => eval::evaluate(&program, &mut batches.into_iter(), self.limits, &report),
                    None => eval::evaluate(&program, &mut syntax::batches(&program), self.limits, &report),
                }
            })?;
            Ok(Records::new(store, program.source, search, dumps))
        })
    }

    /// Parses on a second thread, if that pays and one can be had. It stops when the receiver is dropped.
    fn parse_ahead<'scope, 'p>(
        &self,
        scope: &'scope thread::Scope<'scope, 'p>,
        program: &'p Program,
    ) -> Option<mpsc::Receiver<Batch<'p>>> {
        if !syntax::is_long(program) || available_threads() < 2 {
            return None;
        }
        let ((sender, receiver), prepare) = (mpsc::sync_channel(LOOKAHEAD), self.on_thread_start);
        let parse = move || {
            prepare.inspect(|prepare| prepare());
            syntax::batches(program).try_for_each(|batch| sender.send(batch).ok())
        };
        thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, parse).ok().map(|_| receiver)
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
