//! A big-endian instruction set with the awkward habits of many: `$ff`, `*`, `r1 = 5`, short and long forms.

use std::ops::Range;

use isa_asm::disasm::{Decoder, Facts, Flow};
use isa_asm::{Align, ByteOrder, Dialect, InstructionSet, Lookup, Org, Rejection, Site, Value};

pub const NOP: u8 = 0xea;
/// With a distance of one byte from its start.
pub const SHORT_JUMP: u8 = 0x10;
/// With an address of two bytes.
pub const LONG_JUMP: u8 = 0x11;

pub struct Pico(pub Dialect);

type Refusal = Rejection<&'static str>;

fn refuse(column: usize, error: &'static str) -> Refusal {
    Rejection { column, is_undefined: error == "undefined", error }
}

impl Pico {
    pub fn new() -> Self {
        let mut dialect = Dialect::default();
        (dialect.comments, dialect.separators) = (vec!["--".into()], vec![";".into()]);
        (dialect.name_signs, dialect.here) = (String::new(), "*".into());
        (dialect.byte_order, dialect.word_size) = (ByteOrder::Big, Some(2));
        (dialect.align, dialect.org, dialect.nops) = (Align::Exponent, Org::Address, vec![vec![NOP]]);
        dialect.hex = ("$".into(), String::new());
        dialect.symbols = vec![("PICO".into(), 7)];
        Self(dialect)
    }

    /// The value of all of `text` from `start` on.
    fn operand(&self, text: &str, start: usize, site: &Site<'_>) -> Result<i64, Refusal> {
        match self.evaluate(&text[start..], &|name| site.symbol(name)) {
            Ok((value, len)) if start + len == text.len() => Ok(value.number()),
            Ok((_, len)) => Err(refuse(start + len, "too much")),
            Err(refusal) => Err(Rejection { column: start + refusal.column, ..refusal }),
        }
    }
}

impl InstructionSet for Pico {
    type Error = &'static str;

    fn dialect(&self) -> &Dialect {
        &self.0
    }

    /// Sums and differences.
    fn evaluate(&self, text: &str, symbols: Lookup<'_>) -> Result<(Value, usize), Refusal> {
        let (mut rest, mut sign, mut sum, mut labels, mut is_constant) = (text, 1, 0, 0, true);
        loop {
            rest = rest.trim_start();
            let is_word = |c: char| c.is_ascii_alphanumeric() || "_.$@*".contains(c);
            let (word, after) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(rest.len()));
            let number = word.strip_prefix('$').map_or(word.parse(), |digits| i64::from_str_radix(digits, 16));
            let missing = refuse(text.len() - rest.len(), if word.is_empty() { "no value" } else { "undefined" });
            let term = number.ok().map(Value::Constant).or_else(|| symbols(word)).ok_or(missing)?;
            sum = term.number().wrapping_mul(sign).wrapping_add(sum);
            labels += if matches!(term, Value::Label(_)) { sign } else { 0 };
            is_constant &= matches!(term, Value::Constant(_));
            (sign, rest) = match after.trim_start().split_at_checked(1) {
                Some(("+", rest)) => (1, rest),
                Some(("-", rest)) => (-1, rest),
                _ if is_constant => return Ok((Value::Constant(sum), text.len() - after.len())),
                _ if labels == 1 => return Ok((Value::Label(sum as u64), text.len() - after.len())),
                _ => return Ok((Value::Distance(sum), text.len() - after.len())),
            };
        }
    }

    fn assemble(&self, text: &str, site: &Site<'_>, out: &mut Vec<u8>) -> Result<(), Refusal> {
        if self.assemble_plain(text, &|_| None, out) {
            return Ok(());
        } else if let [b'r', register @ b'0'..=b'7', b' ', b'=', ..] = text.as_bytes() {
            // One instruction for each byte that the value needs.
            let bytes = self.operand(text, 4, site)?.to_be_bytes();
            let needed = bytes.iter().position(|&byte| byte != 0).unwrap_or(7);
            out.extend(bytes[needed..].iter().flat_map(|&byte| [0x20 + register - b'0', byte]));
            return Ok(());
        }
        let target = self.operand(text, text.starts_with("jmp ").then_some(4).ok_or(refuse(0, "unknown"))?, site)?;
        match (i8::try_from(target.wrapping_sub(site.address() as i64)), u16::try_from(target)) {
            (Ok(distance), _) => out.extend([SHORT_JUMP, distance as u8]),
            (_, Ok(address)) => out.extend([LONG_JUMP, (address >> 8) as u8, address as u8]),
            _ => return Err(refuse(4, "out of reach")),
        }
        Ok(())
    }

    fn assemble_plain(&self, text: &str, _: Lookup<'_>, out: &mut Vec<u8>) -> bool {
        out.extend((text == "nop").then_some(NOP));
        text == "nop"
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Instruction {
    Nop,
    Short(i8),
    Long(u16),
}

impl Decoder for Pico {
    type Instruction = Instruction;
    type DecodeError = &'static str;
    type Text = String;

    fn decode(&self, bytes: &[u8]) -> Result<Instruction, &'static str> {
        match *bytes {
            [NOP, ..] => Ok(Instruction::Nop),
            [SHORT_JUMP, distance, ..] => Ok(Instruction::Short(distance as i8)),
            [LONG_JUMP, high, low, ..] => Ok(Instruction::Long(u16::from_be_bytes([high, low]))),
            _ => Err("unknown"),
        }
    }

    fn size(&self, instruction: &Instruction) -> usize {
        match instruction {
            Instruction::Nop => 1,
            Instruction::Short(_) => 2,
            Instruction::Long(_) => 3,
        }
    }

    fn mnemonic(&self, instruction: &Instruction) -> &str {
        if *instruction == Instruction::Nop { "nop" } else { "jmp" }
    }

    fn print<'t>(&self, instruction: &Instruction, _: u64, text: &'t mut String) -> (&'t [u8], Option<Range<usize>>) {
        *text = match instruction {
            Instruction::Nop => return (b"nop", None),
            Instruction::Short(distance) => format!("jmp *{distance:+}"),
            Instruction::Long(address) => format!("jmp ${address:x}"),
        };
        (text.as_bytes(), Some(4..text.len()))
    }

    fn branch_target(&self, instruction: &Instruction, address: u64) -> Option<u64> {
        match *instruction {
            Instruction::Nop => None,
            Instruction::Short(distance) => address.checked_add_signed(distance.into()),
            Instruction::Long(address) => Some(address.into()),
        }
    }

    fn describe(&self, instruction: &Instruction, facts: &mut Facts<'_>) {
        facts.flow(if *instruction == Instruction::Nop { Flow::Next } else { Flow::Branch });
    }
}
