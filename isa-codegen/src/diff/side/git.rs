//! Reads files as they were at a git revision, through the user's `git`.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::{Component, Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    sync::Mutex,
};

/// One revision of the repository around some path.
pub(super) struct Revision {
    top: PathBuf,
    tree: String,
    batch: Mutex<(Child, BufReader<ChildStdout>)>,
}

fn git(directory: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(directory);
    command
}

/// The first line that git prints, or what it complains of.
fn ask(directory: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = git(directory).args(arguments).output().map_err(|error| format!("cannot run git: {error}"))?;
    let first_line = |bytes| String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned();
    if output.status.success() { Ok(first_line(&output.stdout)) } else { Err(first_line(&output.stderr)) }
}

/// An absolute path without `..`, whose folders are free of links as far as they exist today.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().skip(1).find_map(|folder| Some((folder.canonicalize().ok()?, folder)));
    let (mut resolved, folder) = existing.unwrap_or((PathBuf::new(), Path::new("")));
    for component in path.strip_prefix(folder).unwrap_or(&path).components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            other => resolved.push(other),
        }
    }
    Ok(resolved)
}

impl Revision {
    /// `name` in the repository that holds `path`, which need not exist any more.
    pub fn open(name: &str, path: &Path) -> Result<Self, String> {
        let path = resolved(path).map_err(|error| error.to_string())?;
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
        let top = ask(folder, &["rev-parse", "--show-toplevel"]).map_err(|cause| {
            format!("it is no file, and no revision either ({})", cause.trim_start_matches("fatal: "))
        })?;
        let top = Path::new(&top).canonicalize().map_err(|error| error.to_string())?;
        let tree = ask(&top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{tree}}")])
            .map_err(|_| format!("unknown revision `{name}` in the git repository at {}", top.display()))?;
        let mut batch = git(&top);
        batch.args(["cat-file", "--batch", "--follow-symlinks"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = batch.spawn().map_err(|error| format!("cannot run git: {error}"))?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { top, tree, batch: Mutex::new((child, answers)) })
    }

    /// The root of the working tree.
    pub fn top(&self) -> &Path {
        &self.top
    }

    /// The file's contents at this revision, or as they are now if it lies outside the repository.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let resolved = resolved(path)?;
        let Ok(inside) = resolved.strip_prefix(&self.top) else { return std::fs::read(path) };
        let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
        let absent = || io::Error::new(io::ErrorKind::NotFound, "no such file at that revision");
        if parts.iter().any(|part| part.contains('\n')) {
            return Err(absent());
        }
        let (child, answers) = &mut *self.batch.lock().expect("no reader panics");
        let questions = child.stdin.as_mut().expect("it is piped");
        questions.write_all(format!("{}:{}\n", self.tree, parts.join("/")).as_bytes())?;

        // `ID KIND SIZE` or `PROBLEM SIZE`, then that many bytes and a line break; or `QUESTION missing`.
        let mut header = String::new();
        if answers.read_line(&mut header)? == 0 {
            return Err(io::Error::other("git stopped answering"));
        }
        let mut words = header.split_whitespace().rev();
        let size: u64 = words.next().and_then(|size| size.parse().ok()).ok_or_else(absent)?;
        let mut contents = Vec::new();
        answers.take(size).read_to_end(&mut contents)?;
        answers.read_exact(&mut [0])?;
        match words.next() {
            Some("blob") => Ok(contents),
            Some("tree") => Err(io::ErrorKind::IsADirectory.into()),
            _ => Err(absent()),
        }
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        if let Ok((child, _)) = self.batch.get_mut() {
            // Waiting closes its input, which ends it.
            _ = child.wait();
        }
    }
}
