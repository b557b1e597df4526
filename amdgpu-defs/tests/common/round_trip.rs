//! Makes random legal instructions, and checks that they survive each trip through the generated code.

use amdgpu_isa::{DecodeError, Form, Instruction, MAX_SIZE, Operand, Target, Value};

/// A small, seeded source of random numbers (SplitMix64).
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }
}

/// A random legal instruction of `form`. It starts from random bits, and redraws operands until all is well.
pub fn sample(form: Form, random: &mut Random) -> Option<Instruction> {
    let (desc, template) = (form.desc(), form.desc().template());
    let masks: Vec<[u8; MAX_SIZE]> = desc.operands().map(|operand| operand.bits()).collect();
    let mut bytes = template;
    let redraw = |bytes: &mut [u8; MAX_SIZE], operand: usize, random: &mut Random| {
        let style = random.below(8);
        for (index, &mask) in masks[operand].iter().enumerate().filter(|(_, mask)| **mask != 0) {
            let drawn = match style {
                0 => template[index],
                1 => (random.next() & random.next()) as u8,
                2 => (random.next() | random.next() | random.next()) as u8,
                _ => random.next() as u8,
            };
            bytes[index] = bytes[index] & !mask | drawn & mask;
        }
    };
    (0..masks.len()).for_each(|operand| redraw(&mut bytes, operand, random));
    bytes[desc.size()..].fill_with(|| random.next() as u8);
    for attempt in 0..20_000 {
        let culprit = match form.decode(&bytes) {
            Ok(instruction) if instruction.validate().is_ok() => return Some(instruction),
            Err(DecodeError::InvalidOperand { operand, .. }) if attempt % 8 != 7 => desc.operand_index(operand)?,
            _ if masks.is_empty() => return None,
            _ => random.below(masks.len()),
        };
        redraw(&mut bytes, culprit, random);
    }
    None
}

/// The operands of `instruction`, without the bits of a literal that a 16-bit operand ignores.
fn meaningful_operands(instruction: &Instruction) -> Vec<Operand> {
    let is_short = |index| instruction.value_type(index).is_some_and(|kind| kind.width() == 16);
    let is_literal = |operand: Operand| matches!(operand.value(), Value::Literal(_));
    let short = instruction.operands().enumerate().any(|(index, operand)| is_literal(operand) && is_short(index));
    let trim = |operand: Operand| match operand.value() {
        Value::Literal(bits) if short => Operand::from(Value::Literal(bits & 0xffff)).with_modifiers(operand.modifiers()),
        _ => operand,
    };
    instruction.operands().map(trim).collect()
}

/// Checks that random operands of `form` survive encoding then decoding, and printing then parsing.
pub fn check(target: &Target, form: Form, random: &mut Random) -> Result<(), String> {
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
        let parsed = target.assemble(&text).map_err(|error| format!("`{text}` fails at column {}: {error}", error.column()))?;
        if parsed.bytes() != bytes {
            return Err(format!("`{text}` {bytes:02x?} parses as `{parsed}` {:02x?}", parsed.bytes()));
        }
    }
    Ok(())
}
