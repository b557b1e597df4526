//! Seeded random numbers and instructions.

use amdgpu_isa::{DecodeError, Form, Instruction, MAX_SIZE};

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

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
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
