//! Random legal instructions of every form survive each trip through the generated code.

use std::collections::HashSet;

use amdgpu_isa::{Feature, Form, Instruction, MAX_SIZE, Opcode, Operand, Target, Value};

use crate::random::{Random, sample};
use crate::{EFFORT, assert_no_failures, forms_of, target, targets};

const ROUNDS: usize = 2 * EFFORT;

/// The operands of `instruction`, without the bits of a literal that a 16-bit operand ignores.
fn meaningful_operands(instruction: &Instruction) -> Vec<Operand> {
    let is_short = |index| instruction.value_type(index).is_some_and(|kind| kind.width() == 16);
    let is_literal = |operand: Operand| matches!(operand.value(), Value::Literal(_));
    let short = instruction.operands().enumerate().any(|(index, operand)| is_literal(operand) && is_short(index));
    let trim = |operand: Operand| match operand.value() {
        Value::Literal(bits) if short => {
            Operand::from(Value::Literal(bits & 0xffff)).with_modifiers(operand.modifiers())
        }
        _ => operand,
    };
    instruction.operands().map(trim).collect()
}

/// Checks that random operands of `form` survive encoding then decoding, and printing then parsing.
fn check(target: &Target, form: Form, random: &mut Random) -> Result<(), String> {
    let drawn = sample(form, random).ok_or_else(|| format!("{form:?}: found no legal instruction"))?;
    let operands = meaningful_operands(&drawn);
    let encoded = target.encode(form, &operands).map_err(|error| format!("`{drawn}` does not encode: {error}"))?;
    let bytes = encoded.bytes();
    if !encoded.operands().eq(operands.iter().copied()) {
        return Err(format!("{drawn:?} encodes as {encoded:?}"));
    }
    let decoded = target.decode(bytes).map_err(|error| format!("`{encoded}` {bytes:02x?} does not decode: {error}"))?;
    if decoded.bytes() != bytes || (decoded.form() == form && !decoded.operands().eq(operands.iter().copied())) {
        return Err(format!("{encoded:?} {bytes:02x?} decodes as {decoded:?}"));
    }
    for instruction in [encoded, decoded] {
        let text = instruction.to_string();
        let parsed =
            target.assemble(&text).map_err(|error| format!("`{text}` fails at column {}: {error}", error.column()))?;
        // Two forms can share their text, as GFX9's SMEM_SOE and SMEM_SGPR do. Then the meaning must survive.
        let is_twin = parsed.form() != instruction.form()
            && parsed.opcode() == instruction.opcode()
            && parsed.operands().eq(instruction.operands());
        if parsed.to_string() != text || (parsed.bytes() != bytes && !is_twin) {
            return Err(format!("`{text}` {bytes:02x?} parses as `{parsed}` {:02x?}", parsed.bytes()));
        }
    }
    Ok(())
}

fn check_generation(generation: Feature) {
    let (mut random, mut seen, mut failures) = (Random(1), HashSet::new(), Vec::new());
    for target in targets().filter(|target| target.features().contains(generation)) {
        for form in forms_of(target).filter(|&form| seen.insert(form)) {
            let failure = (0..ROUNDS).find_map(|_| check(&target, form, &mut random).err());
            failures.extend(failure.map(|failure| format!("{target:?}: {failure}")));
        }
    }
    assert!(seen.len() > 1000, "only {} forms were tried", seen.len());
    assert_no_failures(&failures);
}

#[test]
fn gfx6() {
    check_generation(Feature::GFX6);
}

#[test]
fn gfx7() {
    check_generation(Feature::GFX7);
}

#[test]
fn gfx8() {
    check_generation(Feature::GFX8);
}

#[test]
fn gfx9() {
    check_generation(Feature::GFX9);
}

#[test]
fn gfx10() {
    check_generation(Feature::GFX10);
}

#[test]
fn gfx11() {
    check_generation(Feature::GFX11);
}

#[test]
fn gfx12() {
    check_generation(Feature::GFX12);
}

#[test]
fn gfx1250() {
    check_generation(Feature::GFX1250);
}

/// So the tests above reach every opcode. Some operations exist only as the second half of a dual instruction.
#[test]
fn every_opcode_has_a_form_on_some_target_or_is_embedded() {
    let duals = ["gfx1100", "gfx1250"].into_iter().flat_map(|name| target(name).forms(Opcode::V_DUAL_MOV_B32));
    let mut random = Random(1);
    let draws = duals.flat_map(|form| [form; 400]);
    let embedded: HashSet<Operand> = draws.filter_map(|form| sample(form, &mut random)?.operand("opy")).collect();
    let targets: Vec<Target> = targets().collect();
    for &opcode in Opcode::ALL {
        let has_form = targets.iter().any(|target| target.forms(opcode).next().is_some());
        assert!(has_form || embedded.contains(&opcode.into()), "{opcode}");
    }
}

#[test]
fn a_pattern_with_its_top_bit_set_finds_its_code() {
    let instruction = target("gfx1100").assemble("v_pk_fmac_f16 v0, 0xc400c400, v239").unwrap();
    assert_eq!(instruction.bytes(), [0xf7, 0xde, 0x01, 0x78]);
}

/// The decoder takes a shortcut only where plenty of bytes follow, so the two lengths compare it with the long way.
#[test]
fn the_bytes_that_follow_an_instruction_do_not_change_it() {
    let (mut random, mut seen, mut decoded) = (Random(2), HashSet::new(), 0);
    for target in targets() {
        for form in forms_of(target).filter(|&form| seen.insert(form)) {
            let (template, fixed) = (form.desc().template(), form.desc().fixed_bits());
            for round in 0..4 * EFFORT {
                // Runs of ones are the codes of literals and of the last registers.
                let mut draw = || (0..=round % 4).fold(0, |bits, _| bits | random.next()) as u8;
                let mut bytes: [u8; 2 * MAX_SIZE] = std::array::from_fn(|_| draw());
                for (index, byte) in bytes.iter_mut().take(MAX_SIZE).enumerate() {
                    *byte = *byte & !fixed[index] | template[index] & fixed[index];
                }
                let (long, short) = (target.decode(&bytes), target.decode(&bytes[..MAX_SIZE]));
                assert_eq!(long, short, "{target:?} {bytes:02x?}");
                // A form by itself reads every operand, and glances at none.
                if let Ok(instruction) = long {
                    assert_eq!(instruction.form().decode(&bytes), long, "{target:?} {bytes:02x?}");
                    decoded += 1;
                } else {
                    assert!(form.decode(&bytes).is_err(), "{target:?} {bytes:02x?}");
                }
            }
        }
    }
    assert!(decoded > seen.len(), "only {decoded} instructions decoded");
}
