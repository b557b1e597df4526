//! Each kind of destination, and each way to end early.
#![cfg(unix)]

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    os::{
        fd::AsRawFd,
        unix::{
            fs::{PermissionsExt, symlink},
            net::UnixStream,
        },
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use isa_output::{Batch, Error, Folders, Inputs, Output, is_stream};

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path(name), text).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self, below: &str) -> Vec<String> {
        let entries = self.path(below).read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

fn open(path: impl AsRef<Path>) -> Result<Output, Error> {
    Output::open(path.as_ref(), &Inputs::default(), Folders::Existing)
}

fn write(path: impl AsRef<Path>, text: &str) {
    open(path).unwrap().commit_with(text.as_bytes()).unwrap();
}

#[test]
fn a_file_changes_only_at_the_commit_and_keeps_its_permissions() {
    let folder = Folder::with(&[("out", "old"), ("usual", "")]);
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o750)).unwrap();
    let mut output = open(folder.path("out")).unwrap();
    output.write_with(|out| out.write_all(b"old")).unwrap();
    assert!(output.is_unchanged());
    output.write_with(|out| out.write_all(b"er")).unwrap();
    assert!(!output.is_unchanged());
    assert_eq!((folder.read("out"), folder.names("").len()), ("old".into(), 2));
    output.commit().unwrap();
    assert_eq!((folder.read("out"), folder.names("").len(), mode("out")), ("older".into(), 2, 0o750));
    write(folder.path("new"), "");
    assert_eq!(mode("new"), mode("usual"));
}

#[test]
fn links_are_written_through_even_where_they_dangle() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("sub")).unwrap();
    for (link, target) in [("first", "sub/second"), ("sub/second", "../real"), ("loop", "loop"), ("to-folder", "a/b")] {
        symlink(target, folder.path(link)).unwrap();
    }
    for text in ["created", "replaced"] {
        write(folder.path("first"), text);
        assert_eq!(folder.read("real"), text);
    }
    assert!(folder.path("first").is_symlink() && folder.path("sub/second").is_symlink());
    assert!(open(folder.path("loop")).is_err() && open(folder.path("to-folder/out")).is_err());
    let output = Output::open(&folder.path("to-folder/out"), &Inputs::default(), Folders::Create).unwrap();
    output.commit_with(b"deep").unwrap();
    assert_eq!(folder.read("a/b/out"), "deep");
}

#[test]
fn an_input_is_refused_under_every_name() {
    let folder = Folder::with(&[("in", "source")]);
    symlink("in", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("in"), folder.path("hard")).unwrap();
    let appended = File::options().append(true).open(folder.path("in")).unwrap();
    let inputs = Inputs::from_iter([folder.path("in"), "/dev/null".into()]);
    for name in ["in", "./in", "soft", "hard", &format!("/dev/fd/{}", appended.as_raw_fd())] {
        let refusal = Output::open(&folder.path(name), &inputs, Folders::Create);
        assert!(matches!(refusal, Err(Error::IsInput(_))), "{name}");
    }
    assert!(Output::open(&folder.path("absent/../in"), &inputs, Folders::Create).is_err());
    assert!(open(folder.path("hard")).unwrap().refuse(&inputs).is_err());
    Output::open(Path::new("/dev/null"), &inputs, Folders::Existing).unwrap().commit_with(b"gone").unwrap();
}

#[test]
fn two_outputs_share_a_stream_but_not_a_file() {
    let folder = Folder::with(&[]);
    symlink("out", folder.path("link")).unwrap();
    let log = File::create(folder.path("log")).unwrap();
    let descriptor = format!("/dev/fd/{}", log.as_raw_fd());
    let clash = |a, b| open(folder.path(a)).unwrap().refuse_output(&open(folder.path(b)).unwrap()).is_err();
    assert!(clash("out", "link") && clash("log", &descriptor));
    assert!(!clash("out", "other") && !clash(&descriptor, &descriptor));
}

#[test]
fn a_descriptor_is_written_where_it_stands() {
    let folder = Folder::with(&[]);
    let mut log = File::create(folder.path("log")).unwrap();
    symlink(format!("/dev/fd/{}", log.as_raw_fd()), folder.path("link")).unwrap();
    log.write_all(b"before, ").unwrap();
    write(folder.path("link"), "ours, ");
    log.write_all(b"after").unwrap();
    assert_eq!(folder.read("log"), "before, ours, after");
    assert!(is_stream(&folder.path("link")) && !is_stream(&folder.path("log")));

    let (ours, mut theirs) = UnixStream::pair().unwrap();
    write(format!("/dev/fd/{}", ours.as_raw_fd()), "x");
    assert_eq!(theirs.read(&mut [0; 2]).unwrap(), 1);
    assert!(open("/dev/fd/99999").is_err());
}

#[test]
fn a_fifo_stays_one() {
    let folder = Folder::with(&[]);
    assert!(Command::new("mkfifo").arg(folder.path("fifo")).status().unwrap().success());
    thread::scope(|scope| {
        scope.spawn(|| write(folder.path("fifo"), "through"));
        assert_eq!(folder.read("fifo"), "through");
    });
    assert!(is_stream(&folder.path("fifo")));
}

#[test]
fn what_cannot_be_a_file_is_refused() {
    let folder = Folder::with(&[("file", "")]);
    for name in ["", "absent/", "absent/out", "file/out"] {
        assert!(matches!(open(folder.path(name)), Err(Error::Io(..))), "{name}");
    }
    assert_eq!(folder.names(""), ["file"]);
}

#[test]
fn a_batch_removes_obsolete_files_and_the_folders_that_they_leave_empty() {
    let folder = Folder::with(&[]);
    let mut batch = Batch::default();
    for name in ["src/a/b/old", "src/c/old", "src/c/kept"] {
        batch.write(&folder.path(name), &Inputs::default(), b"").unwrap();
    }
    batch.commit().unwrap();
    let mut batch = Batch::default();
    ["src/a/b/old", "src/c/old"].iter().for_each(|name| batch.remove(folder.path(name), folder.path("src")));
    batch.commit().unwrap();
    assert_eq!([folder.names("src"), folder.names("src/c")], [["c"], ["kept"]]);
}

/// Runs itself as the program that writes 100 files, and commits when its input ends.
#[test]
fn a_killed_batch_leaves_nothing_and_a_large_one_needs_few_descriptors() {
    if env::var_os("ISA_OUTPUT_TEST_IS_WRITER").is_some() {
        let mut batch = Batch::default();
        for name in (0..99).map(|number| format!("new/{number}")).chain(["old".into()]) {
            batch.write(name.as_ref(), &Inputs::default(), b"new").unwrap();
        }
        eprintln!("written");
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return batch.commit().unwrap();
    }
    let folder = Folder::with(&[("old", "old")]);
    let start = |descriptors: u32| {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -n {descriptors}; exec \"$0\" a_killed_batch --nocapture")]);
        command.arg(env::current_exe().unwrap()).env("ISA_OUTPUT_TEST_IS_WRITER", "1").current_dir(folder.path(""));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap(), "written");
        child
    };
    if cfg!(target_os = "linux") {
        let mut child = start(200);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!((folder.names(""), folder.read("old")), (vec!["old".into()], "old".into()));
    }
    assert!(start(20).wait().unwrap().success());
    assert_eq!((folder.names("").len(), folder.names("new").len(), folder.read("old")), (2, 99, "new".into()));
}
