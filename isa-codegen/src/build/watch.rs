//! Has Cargo run the build script again when a file appears.
//!
//! Cargo takes a watched file that is missing as always changed, and the folder around it may hold `target`. But in a
//! watched folder it follows links, and skips those that dangle. So it is given a folder of links to the missing files.

use std::{
    fs::{self, File},
    hash::BuildHasher,
    io,
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use rustc_hash::FxBuildHasher;

/// What to watch in place of the `missing` files, on which `output` depends.
pub(super) fn stand_ins(missing: &[PathBuf], output: &Path, out_dir: &Path) -> Vec<PathBuf> {
    let folder = out_dir.join(format!(".isagen-watch-{:016x}", FxBuildHasher.hash_one(output)));
    if link_all(missing, &folder).is_ok() {
        return vec![folder];
    }
    // Without links, the folders where they would appear must do, except those that a build changes.
    let nearest = |file| path::absolute(file).ok()?.ancestors().find_map(|folder| folder.canonicalize().ok());
    let out_dir = out_dir.canonicalize().unwrap_or_default();
    let mut folders: Vec<_> = missing.iter().filter_map(nearest).filter(|it| !out_dir.starts_with(it)).collect();
    folders.sort();
    folders.dedup();
    folders
}

fn link_all(missing: &[PathBuf], folder: &Path) -> io::Result<()> {
    // A link that is newer than this run counts even if its file arrives with an old date.
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder)?;
    for (number, file) in missing.iter().enumerate() {
        symlink(path::absolute(file)?, folder.join(number.to_string()))?;
    }
    // Cargo compares with the start of this run, so the folder's own date would count as a change.
    File::open(folder)?.set_modified(SystemTime::UNIX_EPOCH)
}

#[cfg(unix)]
use std::os::unix::fs::symlink;

#[cfg(not(unix))]
fn symlink(_file: PathBuf, _link: PathBuf) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
