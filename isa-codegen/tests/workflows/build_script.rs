//! The API for build scripts. The crates in `examples/` use it under Cargo.

use std::{env, fs, process::Command};

use isa_codegen::{Build, Parts};

use crate::{LARK, Project, common};

#[test]
fn the_output_can_be_included_anywhere_and_twice() {
    let project = Project::new();
    let build = Build::new(project.path("Lark.td")).out_dir(project.root());
    build.clone().generate("lark.rs").unwrap();
    build.processors(["lark1"]).parts(Parts::Codec).generate("small.rs").unwrap();
    let program = r#"
        mod a { pub mod deep { struct Option; type Result = Option; include!("lark.rs"); pub fn own() { let _: Result = Option; } } }
        mod b { include!("lark.rs"); }
        include!("small.rs");
        fn main() {
            a::deep::own();
            let bytes = a::deep::Target::parse("lark1", "").unwrap().assemble("sub r1, r2").unwrap();
            let text = b::Target::parse("lark1", "").unwrap().decode(bytes.bytes()).unwrap();
            print!("{text} {}", Target::parse("lark1", "").unwrap().decode(bytes.bytes()).unwrap().opcode());
        }"#;
    for edition in ["2021", "2024"] {
        assert_eq!(common::run_program(project.root(), edition, program), "sub r1, r2 SUB");
    }
}

#[test]
fn unchanged_output_is_not_written_again() {
    let project = Project::new();
    let generate = || Build::new(project.path("Lark.td")).out_dir(project.root()).generate("lark.rs").unwrap();
    fs::File::options().write(true).open(generate()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(generate().metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn errors_read_as_on_the_command_line() {
    let project = Project::new();
    project.write("Bad.td", "def A : Missing;");
    let error = Build::new(project.path("Bad.td")).out_dir(project.root()).generate("bad.rs").unwrap_err();
    let (_, _, expected) = common::isagen(project.root(), &["check", project.path("Bad.td").to_str().unwrap()]);
    assert!(format!("{error:?}").starts_with(expected.trim_end()), "{error:?}\n{expected}");
}

/// Runs itself as the build script, to see what that prints.
#[test]
fn cargo_is_told_of_every_file_and_lock_files_are_only_read() {
    if env::var_os("ISAGEN_TEST_IS_BUILD_SCRIPT").is_some() {
        isa_codegen::generate("Mine.td").unwrap();
        return;
    }
    let project = Project::new();
    project.run("lock Lark.td");
    project.write("Mine.td", "include \"Lark.td\"\ndef OWN : Encoded<RR, 9>;");
    project.write("Mine.lock", "version 1\n");
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["cargo_is_told", "--nocapture"]).current_dir(project.root());
    let printed = common::run(script.env("ISAGEN_TEST_IS_BUILD_SCRIPT", "1").env("OUT_DIR", project.path("out")));
    let watched = printed.lines().filter_map(|line| Some(line.split_once("cargo::rerun-if-changed=")?.1));
    assert_eq!(
        watched.filter(|path| !path.contains(".isagen-watch")).collect::<Vec<_>>(),
        ["Mine.td", "Lark.td", "Mine.lock", "Lark.lock"]
    );
    assert!(printed.contains("cargo::warning=Mine.lock lacks 1 opcode (OWN)"), "{printed}");
    assert!(project.read("out/mine.rs").contains("OWN = 10000"));
    assert_eq!((&*project.read("Mine.lock"), &*project.read("Lark.td")), ("version 1\n", LARK));
}

/// Builds a package whose build script runs this test, which then generates.
#[test]
#[cfg(unix)]
fn cargo_notices_a_file_that_appears_and_otherwise_does_nothing() {
    if env::var_os("ISAGEN_TEST_IS_BUILD_SCRIPT").is_some() {
        println!();
        Build::new("Mine.td").include_dir("local").parts(Parts::Enum).generate("mine.rs").unwrap();
        return;
    }
    let project = Project::new();
    project.write("Mine.td", "include \"Lark.td\"");
    project.write("Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2024\"\n[workspace]");
    project.write("src/lib.rs", "");
    let script = r#"fn main() {
        std::fs::write("ran", "").unwrap();
        let mut test = std::process::Command::new(env!("ISAGEN_TEST_IS_BUILD_SCRIPT"));
        assert!(test.args(["cargo_notices", "--nocapture"]).status().unwrap().success());
    }"#;
    project.write("build.rs", script);
    let runs = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--offline", "--target-dir=target"]).current_dir(project.root());
        common::run(cargo.env("ISAGEN_TEST_IS_BUILD_SCRIPT", env::current_exe().unwrap()));
        fs::remove_file(project.path("ran")).is_ok()
    };
    assert_eq!([runs(), runs()], [true, false]);
    project.write("notes.txt", "");
    assert!(!runs());
    for (name, text) in [("Mine.lock", "version 1\n"), ("Lark.lock", "version 1\n"), ("local/Lark.td", LARK)] {
        project.write(name, text);
        // As if it were unpacked from an archive.
        fs::File::open(project.path(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        assert_eq!([runs(), runs()], [true, false], "{name}");
    }
}
