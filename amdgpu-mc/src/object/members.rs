//! The walk through containers, down to their code objects.

use std::{
    borrow::Cow,
    collections::VecDeque,
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

use object::read::archive::ArchiveFile;

use super::{
    Error, FileKind, Foreign, Member, Skipped, TargetId,
    bundle::{self, Entry},
    compressed, elf,
    host::{self, Contents},
    offload, target_id,
};

/// The code objects for AMD GPUs in `file`, in the order in which they are stored.
///
/// A compressed bundle is unpacked when the iterator reaches it, so the members that are dropped take no memory.
///
/// # Errors
/// If `file` is of no [kind](FileKind) that holds code objects, is damaged, or is a host file without GPU code.
pub fn members(file: &[u8]) -> Result<Members<'_>, Error> {
    Members::new(file, None)
}

/// Like [`members`], for a file that lies in `folder`. The members of a thin archive are read from there.
///
/// # Errors
/// As [`members`].
pub fn members_in<'a>(file: &'a [u8], folder: &'a Path) -> Result<Members<'a>, Error> {
    Members::new(file, Some(folder))
}

/// The iterator that [`members`] returns. It ends after an error.
///
/// It passes over entries that are not machine code. If there are no others, the first of them is an error.
#[derive(Debug)]
pub struct Members<'a> {
    /// What has not been opened, with the name of the archive's member that it lies in.
    parts: VecDeque<(Option<String>, Part<'a>)>,
    found: VecDeque<Member<'a>>,
    skipped: Vec<Skipped>,
    /// The last [`Member::group`] that was given out.
    group: usize,
    has_answered: bool,
}

#[derive(Debug)]
enum Part<'a> {
    /// A member of an archive.
    File(&'a [u8]),
    /// A member of a thin archive, which lies in this file.
    Outside(PathBuf),
    /// Bundles or offload binaries in this range of a file, with zeros between them.
    Containers(&'a [u8], Range<usize>),
}

impl<'a> Members<'a> {
    fn empty(group: usize) -> Self {
        Self { parts: VecDeque::new(), found: VecDeque::new(), skipped: Vec::new(), group, has_answered: false }
    }

    fn new(file: &'a [u8], folder: Option<&'a Path>) -> Result<Self, Error> {
        let mut members = Self::empty(0);
        match FileKind::of(file).ok_or(Error::UnknownFormat)? {
            FileKind::Foreign(format) => return Err(Error::Foreign(format)),
            FileKind::Archive => members.open_archive(file, folder)?,
            kind => {
                if !members.open_file(file, None)? && kind == FileKind::Host {
                    return Err(if file.starts_with(elf::MAGIC) { Error::NoGpuCode } else { Error::NoGpuCodeInCoff });
                }
            }
        }
        Ok(members)
    }

    /// The entries for AMD GPUs, and the members of an archive, that have been passed over so far.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The files of a thin archive that are still to be read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().filter_map(|(_, part)| if let Part::Outside(path) = part { Some(&**path) } else { None })
    }

    fn open_archive(&mut self, file: &'a [u8], folder: Option<&'a Path>) -> Result<(), Error> {
        let damaged = |cause| Error::DamagedArchive(elf::describe(cause));
        for member in ArchiveFile::parse(file).map_err(damaged)?.members() {
            let member = member.map_err(damaged)?;
            let name = String::from_utf8_lossy(member.name()).into_owned();
            let part = if member.is_thin() {
                Part::Outside(folder.ok_or(Error::ThinArchive)?.join(&name))
            } else {
                Part::File(member.data(file).map_err(|cause| damaged(cause).in_archive(Some(&name)))?)
            };
            self.parts.push_back((Some(name), part));
        }
        Ok(())
    }

    /// Opens a whole file, or the member of an archive called `name`. Returns whether it has a place for GPU code.
    fn open_file(&mut self, file: &'a [u8], name: Option<&str>) -> Result<bool, Error> {
        self.group += 1;
        let archived = || name.map(str::to_owned);
        let mut parts = Vec::new();
        match FileKind::of(file) {
            Some(FileKind::CodeObject) => self.add(name, None, file)?,
            Some(FileKind::Bundle) => parts.push(0..file.len()),
            Some(FileKind::Host) => {
                let sections = host::offload_sections(file)?;
                if sections.is_empty() {
                    return Ok(false);
                }
                for (contents, range) in sections {
                    match contents {
                        Contents::Containers => parts.push(range),
                        Contents::Entry(entry) => self.add_entry(
                            name,
                            &Entry { name: String::from_utf8_lossy(entry).into(), bytes: &file[range] },
                        )?,
                    }
                }
            }
            Some(FileKind::Foreign(Foreign::Text | Foreign::Hexadecimal)) | None => return Ok(false),
            Some(FileKind::Foreign(_) | FileKind::Archive) => self.add(name, None, file)?,
        }
        parts.into_iter().rev().for_each(|range| self.parts.push_front((archived(), Part::Containers(file, range))));
        Ok(true)
    }

    fn open(&mut self, name: Option<&str>, part: Part<'a>) -> Result<(), Error> {
        match part {
            Part::File(file) => self.open_file(file, name).map(drop),
            Part::Outside(path) => {
                let file = read_file(&path).map_err(Error::Unreadable)?;
                let mut inner = Members::empty(self.group);
                inner.open_file(&file, name)?;
                while let Some((_, part)) = inner.parts.pop_front() {
                    inner.open(name, part)?;
                }
                self.adopt(inner);
                Ok(())
            }
            Part::Containers(file, range) => {
                let Some(padding) = file[range.clone()].iter().position(|&byte| byte != 0) else { return Ok(()) };
                let offset = range.start + padding;
                let size = self.open_container(name, &file[offset..range.end]);
                let size = size.map_err(|cause| Error::InBundle { offset, cause: Box::new(cause) })?;
                self.parts.push_front((name.map(str::to_owned), Part::Containers(file, offset + size..range.end)));
                Ok(())
            }
        }
    }

    /// Reads the bundle or the offload binary that `bytes` start with, and returns its size.
    fn open_container(&mut self, name: Option<&str>, bytes: &'a [u8]) -> Result<usize, Error> {
        if !bytes.starts_with(offload::MAGIC) {
            return self.open_bundle(name, bytes);
        }
        let (image, size) = offload::read(bytes)?;
        if image.bytes.starts_with(bundle::MAGIC) || image.bytes.starts_with(compressed::MAGIC) {
            self.open_bundle(name, image.bytes)?;
        } else {
            self.add_entry(name, &image)?;
        }
        Ok(size)
    }

    fn open_bundle(&mut self, name: Option<&str>, bytes: &'a [u8]) -> Result<usize, Error> {
        if !bytes.starts_with(compressed::MAGIC) {
            return self.open_plain_bundle(name, bytes);
        }
        let (unpacked, size) = compressed::unpack(bytes)?;
        let mut inner = Members::empty(self.group);
        inner.open_plain_bundle(name, &unpacked)?;
        self.adopt(inner);
        Ok(size)
    }

    fn open_plain_bundle(&mut self, name: Option<&str>, bytes: &'a [u8]) -> Result<usize, Error> {
        self.group += 1;
        let (entries, size) = bundle::read(bytes)?;
        entries.iter().try_for_each(|entry| self.add_entry(name, entry)).map(|()| size)
    }

    /// Takes what `inner` found in bytes that will not last.
    fn adopt(&mut self, inner: Members<'_>) {
        let keep = |member: Member<'_>| Member { bytes: Cow::Owned(member.bytes.into_owned()), ..member };
        self.found.extend(inner.found.into_iter().map(keep));
        self.skipped.extend(inner.skipped);
        self.group = inner.group;
    }

    /// Takes an entry, unless it is empty or for another kind of machine.
    fn add_entry(&mut self, archived: Option<&str>, Entry { name, bytes }: &Entry<'a>) -> Result<(), Error> {
        let is_for_gpu = name.contains("amdgcn") || bytes.starts_with(elf::MAGIC) && elf::is_for_gpu(bytes);
        if is_for_gpu && !bytes.is_empty() {
            self.add(archived, Some(name), bytes).map_err(|cause| cause.in_entry(Some(name)))?;
        }
        Ok(())
    }

    fn add(&mut self, archived: Option<&str>, entry_name: Option<&str>, bytes: &'a [u8]) -> Result<(), Error> {
        let (archive_member, entry) = (archived.map(str::to_owned), entry_name.map(str::to_owned));
        let format = match FileKind::of(bytes) {
            Some(FileKind::CodeObject) => {
                let (target, group, bytes) = (elf::target_id(bytes)?, self.group, bytes.into());
                self.found.push_back(Member { archive_member, entry, group, target, bytes });
                return Ok(());
            }
            Some(FileKind::Foreign(format)) => format,
            Some(FileKind::Host) => Foreign::Other("a file for another machine"),
            Some(FileKind::Bundle | FileKind::Archive) => Foreign::Other("a container inside another"),
            None => Foreign::Other("data of an unknown format"),
        };
        let target = entry_name.and_then(|name| target_id::find_in(name.as_bytes())?.parse::<TargetId>().ok());
        self.skipped.push(Skipped { archive_member, entry, target, format });
        Ok(())
    }
}

/// A thin archive can name anything, and a device or a FIFO may never end.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.is_file() { fs::read(path) } else { Err(io::Error::other("not a regular file")) }
}

impl<'a> Iterator for Members<'a> {
    type Item = Result<Member<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        while self.found.is_empty() {
            let Some((name, part)) = self.parts.pop_front() else {
                return self.skipped.first().filter(|_| is_first).map(|skipped| Err(skipped.error()));
            };
            if let Err(cause) = self.open(name.as_deref(), part) {
                self.parts.clear();
                self.found.clear();
                return Some(Err(cause.in_archive(name.as_deref())));
            }
        }
        self.found.pop_front().map(Ok)
    }
}
