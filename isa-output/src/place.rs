//! Finds out what a path names.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
};

/// Linux follows no more links than this.
const MAX_LINKS: usize = 40;

/// Where output goes.
pub(crate) enum Place {
    Stdout,
    /// An open descriptor of this process.
    Descriptor(i32),
    /// A device, a FIFO or a descriptor of another process.
    Stream,
    /// A regular file or nothing, at a path without links.
    File(PathBuf),
}

/// Whether `path` names a descriptor, a FIFO or a device, which takes output but has no old contents to compare.
pub fn is_stream(path: &Path) -> bool {
    Place::of(path).is_ok_and(|place| !matches!(place, Place::File(_)))
}

impl Place {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::Stdout);
        }
        let kind = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            metadata => Some(metadata?.file_type()),
        };
        if kind.is_some_and(|kind| kind.is_dir()) || path.to_string_lossy().ends_with(path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let real = follow(path::absolute(path)?, MAX_LINKS)?;
        match (descriptor_owner(&real), kind) {
            (Some(_), None) => Err(io::Error::new(ErrorKind::NotFound, "that descriptor is not open")),
            (Some(Owner::This), _) => {
                Ok(real.file_name().and_then(|name| name.to_str()?.parse().ok()).map_or(Self::Stream, Self::Descriptor))
            }
            (None, kind) if kind.is_none_or(|kind| kind.is_file()) => Ok(Self::File(real)),
            _ => Ok(Self::Stream),
        }
    }
}

/// Like `canonicalize`, but the path may lead to nothing, and the link that stands for a descriptor is not followed.
fn follow(path: PathBuf, links_left: usize) -> io::Result<PathBuf> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
    let folder = match fs::canonicalize(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => follow(folder.to_owned(), links_left)?,
        folder => folder?,
    };
    let path = folder.join(name);
    match fs::read_link(&path) {
        Ok(_) if links_left == 0 => Err(io::Error::other("too many levels of symbolic links")),
        Ok(target) if descriptor_owner(&path).is_none() => follow(folder.join(target), links_left - 1),
        _ => Ok(path),
    }
}

enum Owner {
    This,
    Other,
}

/// The process whose descriptor `path` stands for, if any. Its folder has no links.
fn descriptor_owner(path: &Path) -> Option<Owner> {
    let parts: Vec<_> = path.parent()?.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    match parts[..] {
        ["/", "dev", "fd"] => Some(Owner::This),
        ["/", "proc", id, "fd"] | ["/", "proc", id, "task", _, "fd"] => {
            let is_own = fs::read_link("/proc/self").is_ok_and(|own| own == Path::new(id));
            Some(if is_own { Owner::This } else { Owner::Other })
        }
        _ => None,
    }
}
