//! Reads files as they were at a git revision or are in the index, through the user's `git`.

use std::{
    collections::BTreeMap,
    env, fs,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    ops::Bound,
    path::{Component, Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    sync::{Arc, Mutex, OnceLock},
};

/// What git exports to hooks. It describes the hook's repository, as seen from the directory where the hook started.
const LOCAL_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"];
const MOST_LINKS: usize = 40;

struct Repository {
    top: PathBuf,
    directory: PathBuf,
    /// Whether the environment's variables are about this one.
    is_ambient: bool,
}

/// One revision of a repository, with its submodules at the commits that it records.
pub(super) struct Revision {
    top: PathBuf,
    /// By path from the top, with `/` between the parts.
    entries: BTreeMap<String, Entry>,
    batch: Mutex<(Child, BufReader<ChildStdout>)>,
}

/// What a path is, with its object's identifier.
enum Entry {
    File(String),
    Link(String),
    Submodule(String, OnceLock<Result<Arc<Revision>, String>>),
    /// The index holds several versions.
    Conflict,
}

fn git(folder: &Path, keeps_variables: bool) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder);
    LOCAL_VARIABLES.iter().filter(|_| !keeps_variables).for_each(|name| _ = command.env_remove(name));
    command
}

/// What git prints, or the first line of its complaint.
fn ask(mut git: Command, arguments: &[&str]) -> Result<String, String> {
    let output = git.args(arguments).output().map_err(|error| format!("cannot run git: {error}"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\r', '\n']).to_owned());
    }
    Err(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().trim_start_matches("fatal: ").into())
}

fn ask_path(git: Command, question: &str) -> Result<PathBuf, String> {
    Path::new(&ask(git, &["rev-parse", question])?).canonicalize().map_err(|error| error.to_string())
}

impl Repository {
    /// The one that holds `folder`. The environment counts only where looking upwards finds none.
    fn around(folder: &Path) -> Result<Self, String> {
        let ambient = || ask_path(git(Path::new("."), true), "--absolute-git-dir");
        let Ok(top) = ask_path(git(folder, false), "--show-toplevel") else {
            let top = ask_path(
                git(if env::var_os("GIT_DIR").is_some() { ".".as_ref() } else { folder }, true),
                "--show-toplevel",
            )?;
            return Ok(Self { top, directory: ambient()?, is_ambient: true });
        };
        let directory = ask_path(git(&top, false), "--absolute-git-dir")?;
        Ok(Self { is_ambient: ambient().is_ok_and(|ambient| ambient == directory), top, directory })
    }

    fn git(&self) -> Command {
        let mut command = git(&self.top, self.is_ambient);
        command.env("GIT_DIR", &self.directory).env("GIT_WORK_TREE", &self.top);
        command
    }

    /// The revision `name`, or the index if that is empty.
    fn revision(&self, name: &str) -> Result<Revision, String> {
        let is_index = name.is_empty() || name == ":0";
        let listing = if is_index {
            ask(self.git(), &["ls-files", "--stage", "-z"])?
        } else {
            let tree =
                ask(self.git(), &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{tree}}")])
                    .map_err(|_| {
                        format!("unknown revision `{name}` in the git repository at {}", self.top.display())
                    })?;
            ask(self.git(), &["ls-tree", "-r", "-z", &tree])?
        };
        // `MODE ID STAGE` for the index and `MODE KIND ID` for a tree, then a tab and the path.
        let entries = listing.split('\0').filter_map(|line| {
            let (words, path) = line.split_once('\t')?;
            let [mode, second, third] = words.split(' ').collect::<Vec<_>>().try_into().ok()?;
            let id = if is_index { second } else { third }.to_owned();
            let entry = match mode {
                _ if is_index && third != "0" => Entry::Conflict,
                "120000" => Entry::Link(id),
                "160000" => Entry::Submodule(id, OnceLock::new()),
                _ => Entry::File(id),
            };
            Some((path.to_owned(), entry))
        });
        let batch = self.git().args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = batch.map_err(|error| format!("cannot run git: {error}"))?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Revision { top: self.top.clone(), entries: entries.collect(), batch: Mutex::new((child, answers)) })
    }
}

impl Revision {
    /// `name` in the repository that holds `path`, which need not exist any more. To those who stand outside a
    /// submodule, that is its superproject, unless only the submodule knows the name.
    pub fn open(name: &str, path: &Path) -> Result<Self, String> {
        let here = Path::new(".").canonicalize().map_err(|error| error.to_string())?;
        let path = here.join(path);
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
        let mut repository =
            Repository::around(folder).map_err(|cause| format!("it is no file, and no revision either ({cause})"))?;
        let mut inner = Vec::new();
        while !here.starts_with(&repository.top)
            && let Ok(outer) = ask_path(git(&repository.top, false), "--show-superproject-working-tree")
        {
            inner.push(std::mem::replace(&mut repository, Repository::around(&outer)?));
        }
        repository.revision(name).or_else(|error| inner.iter().rev().find_map(|it| it.revision(name).ok()).ok_or(error))
    }

    /// The root of the working tree.
    pub fn top(&self) -> &Path {
        &self.top
    }

    /// The file's contents at this revision, or as they are now if it lies outside the repository.
    pub fn read(self: &Arc<Self>, path: &Path) -> io::Result<Vec<u8>> {
        let path = self.resolve(path)?;
        let Some((revision, inside)) = self.owner(&path)? else { return fs::read(path) };
        match revision.entries.get(&inside) {
            Some(Entry::File(id) | Entry::Link(id)) => revision.blob(id),
            Some(Entry::Conflict) => Err(io::Error::other("it has an unresolved conflict")),
            _ if revision.below(&inside).next().is_some() => Err(ErrorKind::IsADirectory.into()),
            _ => Err(io::Error::new(ErrorKind::NotFound, "no such file at that revision")),
        }
    }

    /// All the files below `folder`, or `None` if it lies outside the repository.
    pub fn list(self: &Arc<Self>, folder: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let owner = self.owner(&self.resolve(folder)?)?;
        Ok(owner.map(|(revision, inside)| revision.below(&inside).map(|path| revision.top.join(path)).collect()))
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &String> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let later = self.entries.range((Bound::Included(start.clone()), Bound::Unbounded));
        later.map(|(path, _)| path).take_while(move |path| path.starts_with(&start))
    }

    /// The innermost repository that holds a resolved path, and the path from its top.
    fn owner(self: &Arc<Self>, path: &Path) -> io::Result<Option<(Arc<Self>, String)>> {
        let Ok(inside) = path.strip_prefix(&self.top) else { return Ok(None) };
        let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
        for folder in (1..=parts.len()).map(|count| parts[..count].join("/")) {
            let Some(Entry::Submodule(commit, opened)) = self.entries.get(&folder) else { continue };
            let opened = opened.get_or_init(|| {
                let top = self.top.join(&folder);
                let repository = Repository::around(&top).ok().filter(|repository| repository.top == top);
                repository.and_then(|it| it.revision(commit).ok()).map(Arc::new).ok_or_else(|| {
                    format!("the submodule {folder} lacks commit {commit}; check the submodule out, and fetch in it")
                })
            });
            return opened.clone().map_err(io::Error::other)?.owner(path);
        }
        Ok(Some((self.clone(), parts.join("/"))))
    }

    /// An absolute path without `..` or links. Links are the revision's, and today's only where it has nothing.
    fn resolve(self: &Arc<Self>, path: &Path) -> io::Result<PathBuf> {
        let mut path = std::path::absolute(path)?;
        'restart: for _ in 0..MOST_LINKS {
            let (mut done, mut rest) = (PathBuf::new(), path.components());
            while let Some(part) = rest.next() {
                if part == Component::ParentDir {
                    done.pop();
                    continue;
                }
                let next = done.join(part);
                let target = match self.owner(&next)? {
                    Some((revision, inside)) => match revision.entries.get(&inside) {
                        Some(Entry::Link(id)) => Some(String::from_utf8_lossy(&revision.blob(id)?).as_ref().into()),
                        None if revision.below(&inside).next().is_none() && next.is_dir() => next.read_link().ok(),
                        _ => None,
                    },
                    None => next.read_link().ok(),
                };
                if let Some(target) = target {
                    path = done.join::<PathBuf>(target).join(rest.as_path());
                    continue 'restart;
                }
                done = next;
            }
            return Ok(done);
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    fn blob(&self, id: &str) -> io::Result<Vec<u8>> {
        let (child, answers) = &mut *self.batch.lock().expect("no reader panics");
        child.stdin.as_mut().expect("it is piped").write_all(format!("{id}\n").as_bytes())?;
        // `ID KIND SIZE`, then that many bytes and a line break; or `ID missing`.
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse().ok());
        let mut contents = Vec::new();
        answers
            .take(size.ok_or_else(|| io::Error::other(format!("git lacks the object {id}")))?)
            .read_to_end(&mut contents)?;
        answers.read_exact(&mut [0])?;
        Ok(contents)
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
