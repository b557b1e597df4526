//! The text of a lock file: a version line, then a number and a name on each line.

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;

use super::{BLOCK, Damage, LockError};

/// The version that we write. We read it and every earlier one.
const VERSION: u32 = 1;
/// Generated code has a table as long as the highest number.
const HIGHEST: u32 = 10_000_000;
const INTRODUCTION: &str = "\
# Opcode numbers, kept by isagen. New opcodes are appended; the line of a removed one stays, to retire its number.
# After a merge, keep the lines of both sides and run `isagen lock ROOT --merge`.
";

/// The contents of one lock file.
#[derive(Clone, Debug)]
pub(super) struct LockFile {
    pub path: PathBuf,
    pub text: String,
    /// Consecutive numbers, and the names that have them.
    pub entries: Vec<(u32, String)>,
}

/// How a name is written, so that any name is one word.
pub(super) fn spelled(name: &str) -> String {
    name.escape_default().to_string().replace(' ', "\\u{20}")
}

fn is_conflict_marker(line: &str) -> bool {
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
}

fn entry(line: &str) -> Option<(u32, &str)> {
    let mut words = line.split_whitespace();
    let entry = (words.next()?.parse().ok().filter(|&number| number <= HIGHEST)?, words.next()?);
    words.next().is_none_or(|word| word.starts_with('#')).then_some(entry)
}

impl LockFile {
    pub fn empty(path: &Path) -> Self {
        Self { path: path.to_owned(), text: format!("{INTRODUCTION}version {VERSION}\n"), entries: Vec::new() }
    }

    pub fn parse(path: &Path, text: String) -> Result<Self, LockError> {
        let damaged = |line, damage| LockError::Damaged { path: path.to_owned(), line, damage };
        let lines = text.lines().map(str::trim).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let (first, at) = lines.next().unwrap_or(("", 1));
        match first.strip_prefix("version").and_then(|version| version.trim().parse().ok()) {
            Some(1..=VERSION) => {}
            Some(version) if version > VERSION => return Err(damaged(at, Damage::TooNew(version))),
            _ => return Err(damaged(at, Damage::NoVersion)),
        }
        let mut entries: Vec<(u32, String)> = Vec::new();
        let mut line_of = FxHashMap::default();
        for (line, at) in lines {
            let malformed = || if is_conflict_marker(line) { Damage::Conflict } else { Damage::Malformed };
            let (number, name) = entry(line).ok_or_else(|| damaged(at, malformed()))?;
            let expected = entries.last().map_or(number - number % BLOCK, |(last, _)| last + 1);
            if let Some(earlier) = line_of.insert(name, at) {
                return Err(damaged(at, Damage::NameTwice { name: name.to_owned(), earlier }));
            } else if number < expected {
                return Err(damaged(at, Damage::NumberTwice(number)));
            } else if number > expected {
                return Err(damaged(at, Damage::Gap(expected)));
            }
            entries.push((number, name.to_owned()));
        }
        Ok(Self { path: path.to_owned(), text, entries })
    }

    /// Parses text that holds the additions of two branches. The first claim to a number keeps it, and the lines that
    /// lose theirs are left out, so that those opcodes count as new.
    pub fn parse_merged(path: &Path, text: &str) -> Result<Self, LockError> {
        let (mut kept, mut names) = (String::new(), rustc_hash::FxHashSet::default());
        let (mut next, mut has_diverged) = (None, false);
        for line in text.split_inclusive('\n').filter(|line| !is_conflict_marker(line)) {
            if let Some((number, name)) = entry(line) {
                let expected = next.unwrap_or(number);
                has_diverged |= number < expected;
                if has_diverged && (number != expected || names.contains(name)) {
                    continue;
                }
                names.insert(name);
                next = Some(number + 1);
            }
            kept += line;
        }
        Self::parse(path, kept)
    }

    /// The text with `additions` at its end, in the file's own line endings.
    pub fn with(&self, additions: &[(u32, String)]) -> String {
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = self.text.clone();
        if !text.ends_with('\n') && !additions.is_empty() {
            text += ending;
        }
        for (number, name) in additions {
            write!(text, "{number} {name}{ending}").expect("writing to a string cannot fail");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Vec<(u32, String)>, String> {
        LockFile::parse(Path::new("T.lock"), text.to_owned())
            .map(|file| file.entries)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_as_editors_save_it_reads_the_same() {
        let clean = parse("version 1\n0 A\n1 B\n").unwrap();
        assert_eq!(parse("# note\r\nversion 1\r\n\r\n0\tA # why\r\n  1  B").unwrap(), clean);
        let file = LockFile::parse(Path::new("T.lock"), "version 1\r\n0 A".to_owned()).unwrap();
        assert_eq!(file.with(&[(1, "B".to_owned())]), "version 1\r\n0 A\r\n1 B\r\n");
    }

    #[test]
    fn damage_is_named() {
        for (text, start) in [
            ("", "T.lock:1: the lock file is damaged: it does not start with `version 1`"),
            ("version 2\n", "T.lock:1: the lock file is damaged: it has version 2"),
            ("version 1\n0 A\n1\n", "T.lock:3: the lock file is damaged: expected a number and a name"),
            ("version 1\n0 A\n2 C\n", "T.lock:3: the lock file is damaged: number 1 is missing"),
            ("version 1\n1 B\n", "T.lock:2: the lock file is damaged: number 0 is missing"),
            ("version 1\n0 A\n0 B\n", "T.lock:3: the lock file is damaged: number 0 is given twice"),
            ("version 1\n0 A\n1 A\n", "T.lock:3: the lock file is damaged: `A` is on line 2 too"),
            ("version 1\n<<<<<<< HEAD\n", "T.lock:2: the lock file is damaged: it holds a merge conflict"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    fn a_merge_keeps_the_first_claim_to_each_number() {
        let text = "version 1\n0 A\n<<<<<<< ours\n1 B\n=======\n1 C\n2 B\n3 D\n>>>>>>> theirs\n";
        assert_eq!(LockFile::parse_merged(Path::new("T.lock"), text).unwrap().text, "version 1\n0 A\n1 B\n");
    }
}
