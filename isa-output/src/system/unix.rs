//! What Unix offers beyond `std::fs`.

use std::{
    fs::{self, File, Metadata},
    io,
    marker::PhantomData,
    mem::MaybeUninit,
    os::{
        fd::{AsFd, BorrowedFd},
        unix::fs::{FileTypeExt, MetadataExt, fchown},
    },
    path::Path,
    ptr,
};

/// The identity of something that cannot be read and written at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Self::new(&fs::metadata(path).ok()?)
    }

    pub(crate) fn of_stdin() -> Option<Self> {
        Self::of_descriptor(io::stdin().as_fd())
    }

    pub(crate) fn of_stdout() -> Option<Self> {
        Self::of_descriptor(io::stdout().as_fd())
    }

    fn of_descriptor(descriptor: BorrowedFd<'_>) -> Option<Self> {
        Self::new(&File::from(descriptor.try_clone_to_owned().ok()?).metadata().ok()?)
    }

    fn new(metadata: &Metadata) -> Option<Self> {
        let is_duplex = metadata.file_type().is_char_device() || metadata.file_type().is_socket();
        (!is_duplex).then(|| Self { device: metadata.dev(), inode: metadata.ino() })
    }
}

/// Shares the open descriptor `number`. Opening its path would start at another offset, so that the next writer
/// overwrote our output, and fails for a socket.
pub(crate) fn duplicate(number: i32) -> io::Result<File> {
    // SAFETY: the caller found the descriptor open, and the user who named it lent it to us. It is never closed here.
    unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned().map(File::from)
}

/// Gives `file` the group and the owner of `old`, as far as this user may.
pub(crate) fn copy_owner(old: &Metadata, file: &File) {
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

pub(crate) fn is_out_of_descriptors(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::EMFILE)
}

/// A file without a name on the file system of `folder`, if [`link`] can give it one.
#[cfg(target_os = "linux")]
pub(crate) fn create_linkable(folder: &Path) -> Option<File> {
    use std::os::unix::fs::OpenOptionsExt;
    let file = File::options().read(true).write(true).custom_flags(libc::O_TMPFILE).open(folder).ok()?;
    fs::metadata(proc_path(&file)).is_ok().then_some(file)
}

#[cfg(target_os = "linux")]
pub(crate) fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    Ok(linkat(CWD, proc_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(target_os = "linux")]
fn proc_path(file: &File) -> String {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn create_linkable(_folder: &Path) -> Option<File> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Keeps signals from this thread until it is dropped.
pub(crate) struct HeldSignals {
    before: libc::sigset_t,
    /// The mask belongs to one thread.
    _not_send: PhantomData<*const ()>,
}

impl HeldSignals {
    pub(crate) fn new() -> Self {
        let (mut all, mut before) = (MaybeUninit::zeroed(), MaybeUninit::zeroed());
        // SAFETY: both pointers are to sets of our own, and a set is plain data for which zeros are valid.
        let before = unsafe {
            libc::sigfillset(all.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_BLOCK, all.as_ptr(), before.as_mut_ptr());
            before.assume_init()
        };
        Self { before, _not_send: PhantomData }
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        // SAFETY: the set is the one that this thread had, and the last argument may be null.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.before, ptr::null_mut()) };
    }
}

impl std::fmt::Debug for HeldSignals {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("HeldSignals")
    }
}
