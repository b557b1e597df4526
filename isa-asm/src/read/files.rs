//! The source file, `.include` and `.incbin`.

use std::{
    borrow::Cow,
    fs,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
    rc::Rc,
};

use rustc_hash::FxHashSet;

use super::{Outcome, Reader};
use crate::{
    ErrorKind, MAX_CODE_SIZE,
    source::{
        arguments::{Arguments, in_range},
        lexer::BYTE_ORDER_MARK,
        map::{Origin, Source, Span},
        scan::Scan,
    },
};

/// A shorter file is not worth a scan.
const SHORTEST_SCAN: usize = 1 << 10;

/// Reading a file again counts as this many expanded statements, which take about as long.
const COST_OF_OPENING: usize = 100;

pub(crate) struct Files<'a> {
    /// Without any list, no file may be read.
    include_dirs: Option<&'a [PathBuf]>,
    /// The files that have been read, in order.
    pub(crate) paths: Vec<PathBuf>,
    known: FxHashSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub(super) fn new(include_dirs: Option<&'a [PathBuf]>) -> Self {
        Self { include_dirs, paths: Vec::new(), known: FxHashSet::default() }
    }

    /// Opens the first file called `name`, and tells whether it is new. `folder` is that of the file that names it.
    fn open(&mut self, name: &str, folder: Option<&Path>) -> io::Result<(PathBuf, fs::File, bool)> {
        let dirs = self.include_dirs.ok_or_else(|| io::Error::other("this assembler may read no files"))?;
        let folders = [Path::new("")].into_iter().chain(dirs.iter().map(PathBuf::as_path)).chain(folder);
        let missing = "it is not in the current folder, in an include folder, or beside the source";
        let mut paths = folders.map(|folder| folder.join(name));
        let path = paths.find(|path| path.exists() && !path.is_dir()).ok_or_else(|| io::Error::other(missing))?;
        // A device or a pipe may never end.
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let (file, is_new) = (fs::File::open(&path)?, self.known.insert(path.canonicalize()?));
        self.paths.extend(is_new.then(|| path.clone()));
        Ok((path, file, is_new))
    }
}

/// The text of a file. If it is not all UTF-8, the error has the part that is.
fn decode(bytes: &[u8]) -> Result<&str, &str> {
    str::from_utf8(bytes).map_err(|_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
}

impl<'a, E> Reader<'a, '_, E> {
    /// Starts with the outermost file.
    pub(crate) fn start(&mut self, name: Option<&'a Path>, contents: Result<&'a str, &'a [u8]>) {
        if let Err(fault) = self.enter_file(name, contents.or_else(decode), None, true) {
            self.program.errors.add(0, fault);
        }
    }

    fn enter_file(
        &mut self,
        path: Option<&Path>,
        decoded: Result<&'a str, &'a str>,
        call: Option<Span<'a>>,
        is_new: bool,
    ) -> Outcome<'a, E> {
        let whole = decoded.unwrap_or_else(|valid| valid);
        let original = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
        let name = path.map(|path| self.texts.alloc(path.display().to_string()).as_str());
        let origin = Origin::File { name, original, skipped: whole.len() - original.len() };
        let blanked = match decoded {
            Ok(_) => self.language.lexer.blank_comments(original).map_err(|at| (at, ErrorKind::OpenComment)),
            Err(_) => Err((original.len(), ErrorKind::NotUtf8)),
        };
        let text = match blanked {
            Ok(Cow::Borrowed(text)) => text,
            Ok(Cow::Owned(text)) => self.texts.alloc(text),
            Err((offset, kind)) => {
                self.map.add(Source { text: original, origin, call });
                return Err(self.abort(&original[offset..], kind));
            }
        };
        self.enter(Source { text, origin, call })?;
        let scan = (is_new && text.len() >= SHORTEST_SCAN).then(|| Box::new(Scan::new(self.language, text)));
        self.program.symbols.reserve(scan.as_ref().map_or(0, |scan| scan.labels));
        let frame = self.frame();
        (frame.scan, frame.is_expansion, frame.is_counted) = (scan, false, !is_new);
        frame.folder = path.and_then(Path::parent).map(|folder| Rc::new(folder.to_owned()));
        Ok(())
    }

    /// Opens the file whose name stands `at` a place, and calls `read` with it and its size.
    fn read_file<T>(
        &mut self,
        (at, name): (&'a str, String),
        read: impl FnOnce(fs::File, u64) -> io::Result<T>,
    ) -> Outcome<'a, E, (PathBuf, T, bool)> {
        let folder = self.frame().folder.clone();
        let opened =
            self.files.open(&name, folder.as_deref().map(PathBuf::as_path)).and_then(|(path, file, is_new)| {
                let size = file.metadata()?.len();
                Ok((path, read(file, size)?, is_new))
            });
        // Whatever needs the file's macros and symbols would fail too.
        let (path, contents, is_new) =
            opened.map_err(|cause| self.abort(at, ErrorKind::Unreadable { name, cause: cause.to_string() }))?;
        self.spend(at, if is_new { 0 } else { COST_OF_OPENING }, 0)?;
        Ok((path, contents, is_new))
    }

    pub(super) fn include(&mut self, at: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let name = (arguments.rest(), arguments.text()?);
        arguments.expect_end()?;
        let (path, bytes, is_new) = self.read_file(name, |file, size| read_part(file, 0, size))?;
        self.spend(at, 0, if is_new { 0 } else { bytes.len() })?;
        let texts = self.texts;
        let decoded = match String::from_utf8(bytes) {
            Ok(text) => Ok(texts.alloc(text).as_str()),
            Err(error) => Err(texts.alloc(decode(error.as_bytes()).unwrap_or_else(|valid| valid).into()).as_str()),
        };
        let call = self.span(at);
        self.enter_file(Some(&path), decoded, Some(call), is_new)
    }

    /// Reads `"FILE" [, SKIP [, COUNT]]`.
    pub(super) fn include_bytes(&mut self, at: &'a str, mut arguments: Arguments<'a, E>) -> Outcome<'a, E> {
        let name = (arguments.rest(), arguments.text()?);
        let mut optional = |what| {
            let is_given = arguments.eat(&[',']) && !arguments.rest().starts_with(',');
            let read = || in_range(arguments.rest(), self.number_now(&mut arguments)?, what, 0..=i64::MAX);
            is_given.then(read).transpose()
        };
        let (skip, count) = (optional("the offset")?.unwrap_or(0) as u64, optional("the count")?);
        arguments.expect_end()?;
        let (_, bytes, _) = self.read_file(name, |file, size| {
            let rest = size.checked_sub(skip).ok_or_else(|| io::Error::other(format!("it has only {size} bytes")))?;
            read_part(file, skip, count.map_or(rest, |count| rest.min(count as u64)))
        })?;
        self.emit(at, |_, out| out.extend_from_slice(&bytes))
    }
}

fn read_part(mut file: fs::File, start: u64, size: u64) -> io::Result<Vec<u8>> {
    if size > MAX_CODE_SIZE {
        return Err(io::Error::other(format!("it is larger than {MAX_CODE_SIZE} bytes")));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.seek(io::SeekFrom::Start(start))?;
    file.take(size).read_to_end(&mut bytes).map(|_| bytes)
}
