//! On random instruction sets, no shortcut changes a result, and generated code does what the tables in memory do.
//!
//! `ISAGEN_ROUNDS` asks for more instruction sets, and `ISAGEN_SEED` for others.

#[path = "../common/mod.rs"]
mod common;
mod description;

use std::{env, fmt::Write, fs, ops::Range};

use description::TARGETS;
use fastrand::Rng;
use isa_codegen::{
    Input,
    accelerate::{Pass, accelerate},
    emit::{self, Layout},
    lower::lower,
    model::{Bank, Bits, Form, Isa},
    round_trip::{Effort, faults},
};
use isa_runtime::{Instruction, Operand, Symbol, Target, Text};

include!("observe.rs");

fn seeds(rounds: u64) -> Range<u64> {
    let setting = |name, usual| env::var(name).map_or(usual, |text| text.parse::<u64>().unwrap());
    let first = setting("ISAGEN_SEED", 0);
    first..first + setting("ISAGEN_ROUNDS", rounds)
}

fn read(text: &str) -> Isa {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("Random.td");
    fs::write(&root, text).unwrap();
    Input::new(root).load().unwrap_or_else(|errors| panic!("{text}\n{errors}")).isa
}

fn run(isa: &Isa, passes: &[Pass]) -> isa_runtime::Isa {
    let mut lowered = lower(isa).unwrap();
    accelerate(&mut lowered, passes).unwrap();
    lowered.load().unwrap()
}

/// Bytes with the fixed bits of `form`, most of whose operands are at an end of a segment, next to one or inside one.
fn word(rng: &mut Rng, bank: &Bank, form: &Form) -> Vec<u8> {
    let (shape, mut bits) = (&bank.shapes[form.shape], Bits::ZERO);
    rng.fill(&mut bits.0);
    if rng.bool() {
        bits.0[usize::from(shape.size) + 1..].fill(if rng.bool() { 0 } else { 0xff });
    }
    for slot in shape.operands.iter().map(|operand| &bank.slots[operand.slot]) {
        let segments: Vec<_> = slot.typing.types().iter().flat_map(|&kind| &bank.types[kind].segments).collect();
        let Some(segment) = rng.choice(segments) else { continue };
        let code = match rng.u8(..16) {
            0 => segment.first.wrapping_sub(1),
            1 => segment.last.wrapping_add(1),
            2..6 => segment.first,
            6..9 => segment.last,
            _ => segment.first + (rng.u64(..=segment.last - segment.first) & !u64::from(segment.step - 1)),
        };
        bank.places[slot.place].write(&mut bits, code);
    }
    bits = bits.zip(&shape.fixed, |bits, fixed| bits & !fixed);
    bits = bits.zip(&form.bits.zip(&shape.fixed, |bits, fixed| bits & fixed), |a, b| a | b);
    if rng.u8(..8) == 0 {
        bits.0[rng.usize(..usize::from(shape.size))] ^= 1 << rng.u8(..8);
    }
    // Shortcuts need bytes to spare, so the length matters.
    bits.0[..if rng.u8(..4) == 0 { rng.usize(..usize::from(shape.size) + 9) } else { 32 }].to_vec()
}

/// `line` with a slip, or with other spacing, case, order or values.
fn changed(rng: &mut Rng, line: &str) -> String {
    const OTHERS: &str = "0|1|-1|010|0x1f|0b1|1.0|-0.5|1e3|1+2|(3)|'a'|$1F|0ffh|%10|<300|%hi(300)|%r2|.|PAGE|there|there+4|4294967295|0x1122334455667788|\
                          r1|x2|r3|r01|r299|r300|r[2:3]|[r2,r3]|vec[2:3]|stack|pair|eq|off|yes|~1|lit(1)|,|é|\t|";
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric();
    let tokens = line.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    let mut tokens: Vec<&str> = tokens.map(|token| str::from_utf8(token).unwrap()).collect();
    tokens.push("");
    let (at, other) = (rng.usize(..tokens.len()), rng.choice(OTHERS.split('|').collect::<Vec<_>>()).unwrap());
    match rng.u8(..9) {
        0 => return line.to_uppercase(),
        1 => return tokens.join(" "),
        2 => return line.replace(", ", rng.choice([",", " "]).unwrap()),
        3 => {
            let mut words: Vec<_> = line.split(' ').collect();
            let from = words.len().saturating_sub(3).max(1);
            rng.shuffle(&mut words[from..]);
            return words.join(" ");
        }
        4 => tokens.truncate(at),
        5 => tokens.insert(at, other),
        _ => {
            let value = (at.max(1)..tokens.len()).find(|&at| tokens[at].as_bytes().first().is_some_and(is_word));
            tokens[value.unwrap_or(at)] = other;
        }
    }
    tokens.concat()
}

/// An instruction set, what to ask it, and what it answers with no shortcut.
struct Case {
    seed: u64,
    text: String,
    isa: Isa,
    words: Vec<Vec<u8>>,
    lines: Vec<String>,
    expected: Vec<String>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (text, mut rng) = (description::random(seed), Rng::with_seed(seed));
        let isa = read(&text);
        let banks = &isa.codec.as_ref().unwrap().banks;
        let forms: Vec<_> = banks.iter().flat_map(|bank| bank.forms.iter().map(move |form| (bank, form))).collect();
        let words: Vec<_> = forms.iter().cycle().take(120).map(|(bank, form)| word(&mut rng, bank, form)).collect();
        let plain = run(&isa, &[]);
        let targets = TARGETS.map(|(cpu, features)| plain.target(cpu, features).unwrap());
        let texts = words.iter().filter_map(|word| targets.iter().find_map(|target| target.decode(word).ok()));
        let texts = texts.map(|it| it.to_string()).chain(["nop", "clear r1", "add 3", "ld 200"].map(str::to_owned));
        let lines = texts.flat_map(|line| [changed(&mut rng, &line), line]).collect();
        let mut case = Self { seed, text, isa, words, lines, expected: Vec::new() };
        case.expected = case.answers(plain);
        case
    }

    fn answers(&self, isa: isa_runtime::Isa) -> Vec<String> {
        let targets = TARGETS.iter().map(|(cpu, features)| isa.target(cpu, features).unwrap());
        targets.flat_map(|target| observe(&target, &self.words, &self.lines)).collect()
    }

    fn assert_same(&self, how: &str, found: &[impl AsRef<str>]) {
        assert_eq!(found.len(), self.expected.len());
        for (index, (found, expected)) in found.iter().map(AsRef::as_ref).zip(&self.expected).enumerate() {
            let (Self { text, seed, .. }, target) = (self, TARGETS[index / (self.words.len() + self.lines.len())]);
            assert!(found == expected, "{text}\nseed {seed}, {target:?}\nplain: {expected}\n{how}: {found}");
        }
    }
}

#[test]
fn no_pass_changes_a_result() {
    let (mut decoded, mut parsed, mut asked) = (0, 0, 0);
    for case in seeds(24).map(Case::new) {
        // Each pass runs alone on every set, since one could hide the fault of another.
        for passes in Pass::ALL.chunks(1).chain([&Pass::ALL[..]]) {
            case.assert_same(&format!("{passes:?}"), &case.answers(run(&case.isa, passes)));
        }
        decoded += case.expected.iter().filter(|answer| answer.contains("encodes to Ok")).count();
        parsed += case.expected.iter().filter(|answer| answer.contains("\": Ok")).count();
        asked += case.expected.len();
    }
    assert!(decoded.min(parsed) > asked / 20, "of {asked} probes, {decoded} encode again and {parsed} parse");
}

#[test]
fn generated_code_does_what_the_tables_in_memory_do() {
    let (directory, cases) = (tempfile::tempdir().unwrap(), seeds(4).map(Case::new).collect::<Vec<_>>());
    let (mut program, mut calls) = (String::new(), String::new());
    fs::write(directory.path().join("observe.rs"), include_str!("observe.rs")).unwrap();
    for Case { seed, isa, words, lines, .. } in &cases {
        let path = directory.path().join(format!("isa{seed}.rs"));
        emit::generate(isa, &Layout::Module, "").unwrap().write(&path).unwrap();
        write!(program, "mod isa{seed}; mod run{seed} {{ use super::isa{seed}::*; include!(\"observe.rs\"); }}")
            .unwrap();
        write!(
            calls,
            "let words: Vec<_> = {:?}.map(|word| word.chars().map(|byte| byte as u8).collect()).into();
            for (cpu, features) in {TARGETS:?} {{
                let target = isa{seed}::Target::parse(cpu, features).unwrap();
                run{seed}::observe(&target, &words, &{lines:?}.map(|line: &str| line.to_owned())).iter().for_each(say);
            }}",
            words.iter().map(|word| word.iter().copied().map(char::from).collect()).collect::<Vec<String>>(),
        )
        .unwrap();
    }
    write!(program, "fn say(line: &String) {{ println!(\"{{line}}\") }} fn main() {{ {calls} }}").unwrap();
    let printed = common::run_program(directory.path(), "2024", &program);
    let mut printed = printed.lines();
    for case in &cases {
        case.assert_same("generated", &printed.by_ref().take(case.expected.len()).collect::<Vec<_>>());
    }
}

/// The text of random sets has many faults, of all kinds.
#[test]
fn a_quick_check_of_the_text_fails_where_a_thorough_one_does() {
    let verdicts = seeds(24).map(|seed| {
        let isa = read(&description::random(seed));
        let [quick, thorough] = [Effort::Quick, Effort::Thorough].map(|effort| faults(&isa, effort).unwrap());
        assert_eq!(quick.is_empty(), thorough.is_empty(), "seed {seed}: {thorough:?}");
        quick.is_empty()
    });
    assert!(verdicts.collect::<Vec<_>>().contains(&false));
}

/// Asserts that `line` and `bytes` stand for each other, with and without shortcuts.
fn both_ways(description: &str, line: &str, bytes: &[u8]) {
    for passes in [&[][..], &Pass::ALL] {
        let target = run(&read(description), passes).target("p0", "").unwrap();
        assert_eq!(target.assemble(line).unwrap().bytes(), bytes);
        for code in [bytes, &[bytes, &[0; 32]].concat()] {
            assert_eq!(target.decode(code).unwrap().to_string(), line);
        }
    }
}

#[test]
fn a_selected_operand_may_span_big_endian_bytes() {
    both_ways(include_str!("SelectBigEndian.td"), "b rel, 8", &[0x48, 0, 0, 8]);
}

#[test]
fn a_number_takes_the_first_literal_that_holds_it() {
    let description = include_str!("TwoLiterals.td");
    both_ways(description, "push 0x11223344", &[0xfe, 1, 0, 0, 0x44, 0x33, 0x22, 0x11]);
    both_ways(description, "push 0xffffffffffffffff", &[&[0xff, 1, 0, 0][..], &[0xff; 8]].concat());
    both_ways(description, "push 0x1122334455667788", &[0xff, 1, 0, 0, 0x88, 0x77, 0x66, 0x55, 0x44, 0x33, 0x22, 0x11]);
}

#[test]
fn decimal_numbers_of_every_length_are_printed() {
    let isa = read(include_str!("Wide.td"));
    let edges = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10_i64.pow(power) + step));
    let mut rng = Rng::with_seed(0);
    let others: Vec<i64> = (0..2000).map(|turn| rng.i64(..) >> (turn % 64)).collect();
    let numbers: Vec<i64> = edges.flat_map(|it| [it, -it]).chain([i64::MIN, i64::MAX]).chain(others).collect();
    for passes in [&[][..], &Pass::ALL] {
        let target = run(&isa, passes).target("p0", "").unwrap();
        for number in &numbers {
            let code = [&number.to_le_bytes()[..], &[1]].concat();
            assert_eq!(target.decode(&code).unwrap().to_string(), format!("put {number}"));
        }
    }
}
