//! Random programs, whole and damaged. `RANDOM_PROGRAMS` sets how many each test tries, and `RANDOM_SEED` the first.
//!
//! To compare with LLVM too: `LLVM_TBLGEN=llvm-tblgen-22 cargo test -p isa-dsl --test random -- --ignored`.

mod generator;

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use fastrand::Rng;
use isa_dsl::{Diagnostics, Limits, Loader};

use self::generator::Generator;

fn seeds(count: u64) -> Range<u64> {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
    number("RANDOM_SEED", 0)..number("RANDOM_SEED", 0) + number("RANDOM_PROGRAMS", count)
}

/// The program's records as JSON.
fn evaluate(program: &str) -> Result<String, Diagnostics> {
    let limits = Limits { nesting: 100, recursion: 2000, value_size: 1 << 16, records: 20_000, ..Limits::default() };
    let records = Loader::new().limits(limits).load_text("<stdin>", program)?;
    let mut json = Vec::new();
    records.write_json(&mut json).unwrap();
    records.write_text(std::io::sink()).unwrap();
    Ok(String::from_utf8(json).unwrap())
}

fn samples() -> Vec<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/ok")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "td"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// A sample or a generated program, with a few tokens dropped, doubled or replaced.
fn damaged(samples: &[String], seed: u64) -> String {
    const STRAYS: [&str; 16] =
        ["?", "-1", "0", "64", "[]", "\"\"", "{}", "NAME", "#", "\"", "/*", "[{", "é", "\n#else\n", "$", "."];
    let mut random = Rng::with_seed(seed);
    let program =
        if random.u8(..4) == 0 { Generator::program(seed) } else { samples[random.usize(..samples.len())].clone() };
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'!' || !byte.is_ascii();
    let tokens = program.as_bytes().chunk_by(|&left, &right| is_word(left) && is_word(right));
    let mut tokens: Vec<_> = tokens.map(|token| std::str::from_utf8(token).unwrap()).collect();
    for _ in 0..random.usize(1..3) {
        let (index, other) = (random.usize(..tokens.len()), tokens[random.usize(..tokens.len())]);
        let kind = |token: &str| token.bytes().next().map(|first| (is_word(first), first == b'!'));
        let alike: Vec<_> = tokens.iter().copied().filter(|token| kind(token) == kind(tokens[index])).collect();
        match random.u8(..8) {
            0 => tokens[index] = "",
            1 => tokens.insert(index, other),
            2..4 => tokens[index] = STRAYS[random.usize(..STRAYS.len())],
            _ => tokens[index] = alike[random.usize(..alike.len())],
        }
    }
    tokens.concat()
}

#[test]
fn most_generated_programs_evaluate() {
    let valid = seeds(150).filter(|&seed| evaluate(&Generator::program(seed)).is_ok()).count();
    assert!(valid * 2 > seeds(150).count(), "only {valid} are valid");
}

#[test]
fn damaged_programs_get_records_or_a_located_error() {
    let samples = samples();
    for seed in seeds(600) {
        let program = damaged(&samples, seed);
        let result =
            std::panic::catch_unwind(|| evaluate(&program)).unwrap_or_else(|_| panic!("seed {seed}:\n{program}"));
        if let Err(errors) = result {
            let text = errors.to_string();
            assert!(
                errors[0].position().is_some() && !text.contains("want_") && !text.contains("something else"),
                "{text}"
            );
        }
    }
}

/// What `llvm-tblgen` makes of a program, or none if it refuses it, crashes or hangs.
fn reference(program: &str) -> Option<String> {
    let tool = env::var("LLVM_TBLGEN").expect("set LLVM_TBLGEN to the llvm-tblgen of LLVM 22");
    let mut command = Command::new("timeout");
    command.args(["2", &tool, "--dump-json"]).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn what_llvm_accepts_gives_the_same_records() {
    let (samples, mut compared, mut refused, mut differences) = (samples(), 0, 0, 0);
    for seed in seeds(1000) {
        for (kind, program) in [("generated", Generator::program(seed)), ("damaged", damaged(&samples, seed))] {
            let (expected, found) = (reference(&program), evaluate(&program));
            compared += usize::from(expected.is_some());
            refused += usize::from(expected.is_none() && found.is_err());
            // LLVM lets a `!cond` whose test is no number stand unevaluated, where we give an error.
            let is_stuck =
                found.is_err() && expected.as_ref().is_some_and(|json| json.contains(r#""printable":"!cond("#));
            if !is_stuck && expected.as_ref() != found.as_ref().ok() {
                let verdict = if expected.is_some() { "differs" } else { "lenient" };
                differences += usize::from(expected.is_some());
                fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{verdict}-{kind}-{seed}.td")), program)
                    .unwrap();
            }
        }
    }
    println!("{compared} programs compared, and {refused} refused by both");
    assert!(compared > 0 && differences == 0, "{differences} differ; they are in {}", env!("CARGO_TARGET_TMPDIR"));
}
