//! Replaces one file atomically.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// Replaces the file at `path`, whoever made it, with what `write` gives. If that fails, the old file stays.
///
/// # Errors
/// If `write` or the file system does.
pub fn replace_file(
    path: &Path,
    only_if_changed: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A device or a pipe is written to, not replaced.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut fs::File::create(path)?);
    }
    let (temporary, path) = stage(path, write)?;
    if only_if_changed && same_contents(&temporary, &path).unwrap_or(false) {
        return Ok(());
    }
    Ok(temporary.persist(path)?)
}

/// Compares in pieces, since a dump of records can be larger than memory.
fn same_contents(left: &Path, right: &Path) -> io::Result<bool> {
    let (mut left, mut right) = (fs::File::open(left)?, fs::File::open(right)?);
    let piece = |file: &mut fs::File| {
        let mut piece = Vec::with_capacity(1 << 16);
        file.take(1 << 16).read_to_end(&mut piece).map(|_| piece)
    };
    loop {
        let (left, right) = (piece(&mut left)?, piece(&mut right)?);
        if left != right || left.is_empty() {
            return Ok(left == right);
        }
    }
}

/// Writes a file beside `path`. Returns the temporary file, and the path to move it to, past any symbolic link.
pub(super) fn stage(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<(TempPath, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let directory = path.parent().unwrap_or(&path);
    fs::create_dir_all(directory)?;
    // Created like any new file, since tempfile's own are private to their owner.
    let mut file = tempfile::Builder::new().prefix(".isagen").make_in(directory, |path| fs::File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(&path) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    write(&mut file)?;
    Ok((file.into_temp_path(), path))
}
