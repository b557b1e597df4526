//! Small programs with their results. `ok/NAME.td` must give the defs in `NAME.defs` and, where there is one, the JSON in
//! `NAME.json`. `bad/NAME.td` must fail with the text in `NAME.error`, which names the line that its first line gives.
//!
//! Set `UPDATE_ERRORS=1` to rewrite the `.error` files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use isa_dsl::{Diagnostics, Loader, Records};

fn cases(kind: &str) -> Vec<PathBuf> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(kind);
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "td")).collect();
    assert!(!cases.is_empty());
    cases.sort();
    cases
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

/// Loads a case under its bare name, with each file saved as `save` does it.
fn load(case: &Path, save: fn(String) -> String) -> Result<Records, Diagnostics> {
    let directory = case.parent().unwrap().to_owned();
    let reader =
        move |path: &Path| fs::metadata(directory.join(path)).map(|_| save(read(&directory.join(path))).into_bytes());
    Loader::new().reader(reader).load(case.file_name().unwrap())
}

fn check_valid_cases(save: fn(String) -> String) {
    for case in cases("ok") {
        let records = load(&case, save).unwrap();
        let mut text = Vec::new();
        records.write_text(&mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let (_, defs) = text.split_once("------------- Defs -----------------\n").unwrap();
        assert_eq!(defs, read(&case.with_extension("defs")), "{}", case.display());
        if case.with_extension("json").exists() {
            let mut json = Vec::new();
            records.write_json(&mut json).unwrap();
            assert_eq!(String::from_utf8(json).unwrap(), read(&case.with_extension("json")), "{}", case.display());
        }
    }
}

#[test]
fn valid_programs_give_their_records() {
    check_valid_cases(|text| text);
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    check_valid_cases(|text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")));
}

#[test]
fn invalid_programs_give_their_errors() {
    for case in cases("bad") {
        let found = format!("{}\n", load(&case, |text| text).expect_err(&case.to_string_lossy()));
        if env::var_os("UPDATE_ERRORS").is_some() {
            fs::write(case.with_extension("error"), &found).unwrap();
        }
        assert_eq!(found, read(&case.with_extension("error")), "{}", case.display());
        let source = read(&case);
        let line = source.lines().next().unwrap().strip_prefix("// error at line ").unwrap();
        assert!(found.contains(&format!("{}:{line}:", case.file_name().unwrap().display())), "{found}");
    }
}
