//! Random bytes, mutated text and wild operands never panic, and what they do give is sound.

use amdgpu_isa::{Form, Instruction, MAX_SIZE, Operand, Reg, RegFile, Symbol, Target, Value};

use crate::random::{Random, sample};
use crate::{EFFORT, forms_of, target};

const SETTINGS: [&str; 10] = [
    "gfx600",
    "gfx700",
    "gfx803",
    "gfx900",
    "gfx950",
    "gfx1010",
    "gfx1030 +wavefrontsize64",
    "gfx1100",
    "gfx1200",
    "gfx1251",
];
const ROUNDS: usize = 1000 * EFFORT;

/// Runs `round` many times on each setting, with a random form. It says whether its input was accepted.
fn repeat(round: impl Fn(&Target, Form, &mut Random) -> bool) {
    let mut random = Random(3);
    for setting in SETTINGS {
        let target = target(setting);
        let forms: Vec<Form> = forms_of(target).collect();
        let accepted = (0..ROUNDS).filter(|_| round(&target, *random.pick(&forms), &mut random)).count();
        assert!((ROUNDS / 100..ROUNDS).contains(&accepted), "{setting} accepted {accepted} of {ROUNDS}");
    }
}

/// A number of any magnitude and either sign.
fn wild_number(random: &mut Random) -> i64 {
    let shifted = random.next() as i64 >> random.below(64);
    *random.pick(&[shifted, shifted, shifted, i64::MIN, i64::MAX])
}

fn assert_decodes(target: &Target, instruction: &Instruction) {
    assert_eq!(
        target.decode(instruction.bytes()).map(|decoded| decoded.size()),
        Ok(instruction.size()),
        "{instruction}"
    );
}

#[test]
fn a_walk_over_random_bytes_covers_them_exactly() {
    let mut random = Random(4);
    for setting in SETTINGS {
        let code: Vec<u8> = (0..40_003).map(|_| random.next() as u8).collect();
        let mut end = 0;
        for (offset, result) in target(setting).instructions(&code) {
            assert_eq!(offset, end);
            end += result.map_or_else(|error| error.size(), |instruction| instruction.size());
            assert!(result.map_or(true, |instruction| instruction.bytes() == &code[offset..end]));
        }
        assert_eq!(end, code.len());
    }
}

#[test]
fn random_fields_decode_to_instructions_that_answer_every_question() {
    repeat(|target, form, random| {
        let (fixed, template) = (form.desc().fixed_bits(), form.desc().template());
        let bytes: [u8; MAX_SIZE] =
            std::array::from_fn(|at| random.next() as u8 & !fixed[at] | template[at] & fixed[at]);
        let Ok(instruction) = target.decode(&bytes) else { return false };
        assert_decodes(target, &instruction);
        assert!(instruction.to_string().starts_with(instruction.mnemonic()));
        assert!(instruction.reads().chain(instruction.writes()).all(|register| register.count > 0));
        for (index, operand) in instruction.operands().enumerate() {
            let is_constant = matches!(operand.value(), Value::Int(_) | Value::Float(_) | Value::Literal(_));
            assert_eq!(instruction.constant(index).is_some(), is_constant, "{instruction:?}");
        }
        let address = wild_number(random) as u64;
        if let Some(destination) = instruction.branch_target(address) {
            assert_eq!(instruction.with_branch_target(address, destination), Ok(instruction));
        }
        true
    });
}

#[test]
fn wild_operands_are_stored_or_refused() {
    repeat(|target, form, random| {
        let names: Vec<&str> = form.desc().operands().map(|operand| operand.name()).collect();
        if names.is_empty() {
            return false;
        }
        let (name, number) = (*random.pick(&names), wild_number(random));
        let operand: Operand = match random.below(5) {
            0 => Value::Raw(number as u64).into(),
            1 => Value::Literal(number as u64).into(),
            2 => f64::from_bits(random.next()).into(),
            3 => Reg::new(*random.pick(RegFile::ALL), number as u32, random.next() as u8 >> random.below(8)).into(),
            _ => number.into(),
        };
        let changed = sample(form, random).unwrap().with_operand(name, operand);
        changed.inspect(|changed| assert_decodes(target, changed)).is_ok()
    });
}

#[rustfmt::skip]
const FRAGMENTS: [&str; 36] = [
    "-", "|", "[", "]", ":", ",", "(", ")", "'", "\"", "é", "\0", " ", "~", "<<", "/-1", "%0", "::", ".h", "v[", "lit(",
    "neg(", "label", "0x", "0", "255", "256", "65536", "4294967296", "9223372036854775807", "-9223372036854775808",
    "0xffffffffffffffff", "1.5", "1e-320", "1e99999999999", "0x1.8p99999999999",
];

/// Replaces a few characters, or the next number, with a fragment or with nothing.
fn mutate(text: &str, random: &mut Random) -> String {
    let mut start = random.below(text.len() + 1);
    let mut end = text.len().min(start + random.below(3));
    if let (Some(digit), 0) = (text[start..].find(|c: char| c.is_ascii_digit()), random.below(2)) {
        start += digit;
        end = text[start..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(text.len(), |length| start + length);
    }
    let fragment = if random.below(5) == 0 { "" } else { random.pick(&FRAGMENTS) };
    format!("{}{fragment}{}", &text[..start], &text[end..])
}

#[test]
fn mutated_text_is_refused_at_a_column_or_prints_stably() {
    repeat(|target, form, random| {
        let text = mutate(&sample(form, random).unwrap().to_string(), random);
        let label = Symbol::Label(wild_number(random) as u64);
        let parsed = target.assemble_at(&text, wild_number(random) as u64, &|name| (name == "label").then_some(label));
        match parsed {
            Ok(instruction) => {
                assert_decodes(target, &instruction);
                let printed = instruction.to_string();
                assert_eq!(target.assemble(&printed).map(|again| again.to_string()), Ok(printed), "{text}");
            }
            Err(error) => assert!(text.is_char_boundary(error.column()), "{text}: {error}"),
        }
        parsed.is_ok()
    });
}
