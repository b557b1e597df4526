//! What two sides make of the same bytes or the same line.

use std::fmt;

use isa_runtime::{self as rt, DecodeError, Instruction, Value};
use serde::Serialize;

use crate::round_trip::hex;

/// Bytes or a line, with what each side makes of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Example {
    /// The processor and the features that are switched. Empty where there is no choice.
    pub target: String,
    /// Whether `input` is a line that is assembled, and not bytes that are decoded.
    pub is_line: bool,
    /// The line, or the bytes in hexadecimal and in memory order.
    pub input: String,
    /// What the old side makes of it.
    pub old: Outcome,
    /// What the new side makes of it.
    pub new: Outcome,
}

/// What one side makes of an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// The text of the bytes, or the bytes of the line. `None` if the side refuses it.
    pub result: Option<String>,
    /// Why it is refused, or what differs if the results read the same. It may be empty.
    pub note: String,
}

impl Example {
    /// As a sentence, with `code` around assembly text and `plain` around other text that comes from a description.
    pub(crate) fn sentence(&self, code: fn(&str) -> String, plain: fn(&str) -> String) -> String {
        let [input, result]: [fn(&str) -> String; 2] =
            if self.is_line { [code, str::to_owned] } else { [str::to_owned, code] };
        let refused = if self.is_line { "refused" } else { "no instruction" };
        let [old, new] = [&self.old, &self.new].map(|Outcome { result: text, note }| {
            let text = text.as_deref().map_or(refused.to_owned(), result);
            if note.is_empty() { text } else { format!("{text} ({})", plain(note)) }
        });
        let target = if self.target.is_empty() { String::new() } else { format!("on {}, ", plain(&self.target)) };
        format!("{target}{} was {old}, and is {new}", input(&self.input))
    }

    /// The example, if the sides decode `bytes` differently.
    pub(super) fn of_bytes(sides: &[Runner; 2], bytes: &[u8]) -> Option<Self> {
        // A side may need more bytes than the other.
        let padded = rt::Bits::starting_with(bytes).0;
        let decoded = sides.each_ref().map(|side| side.target.decode(&padded));
        let mut outcomes = [0, 1].map(|side| Outcome {
            result: decoded[side].as_ref().ok().map(|it| sides[side].text(it)),
            note: String::new(),
        });
        if outcomes[0] == outcomes[1] {
            let [old, new] = decoded.each_ref().map(details);
            (outcomes[0].note, outcomes[1].note) = old.into_iter().zip(new).find(|(old, new)| old != new)?;
        }
        let size = decoded.iter().flatten().map(Instruction::size).fold(bytes.len(), usize::max);
        let [old, new] = outcomes;
        Some(Self { target: String::new(), is_line: false, input: hex(&padded[..size]), old, new })
    }

    /// The example, if the sides assemble `line` differently.
    pub(super) fn of_line(sides: &[Runner; 2], line: &str) -> Option<Self> {
        let [old, new] = sides.each_ref().map(|side| match side.has_text.then(|| side.target.assemble(line))? {
            Ok(it) => Some(Outcome { result: Some(hex(it.bytes())), note: String::new() }),
            Err(error) => Some(Outcome { result: None, note: error.to_string() }),
        });
        let (old, new) = old.zip(new).filter(|(old, new)| old.result != new.result)?;
        Some(Self { target: String::new(), is_line: true, input: line.to_owned(), old, new })
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(|text| format!("`{text}`"), str::to_owned))
    }
}

/// What the text of an instruction does not show.
fn details(decoded: &Result<Instruction, DecodeError>) -> Vec<String> {
    let Ok(it) = decoded else {
        return Vec::from_iter(decoded.err().map(|error| size(error.size())));
    };
    let target = it.branch_target(0).map_or("no target".to_owned(), |to| format!("to {:+} bytes", to as i64));
    let constants = (0..it.operands().len()).filter_map(|index| it.constant(index));
    let registers = it.operands().filter_map(|operand| operand.reg());
    let mut all = vec![size(it.size()), target];
    all.extend(constants.map(|bits| format!("the bits {bits:#x}")));
    all.extend(registers.map(|reg| format!("register {} of {}", reg.index, reg.file)));
    all.push(it.opcode().to_string());
    all
}

fn size(bytes: usize) -> String {
    format!("{bytes} byte{}", if bytes == 1 { "" } else { "s" })
}

/// A target of one side.
#[derive(Clone, Copy)]
pub(super) struct Runner {
    pub target: rt::Target,
    pub has_text: bool,
}

impl Runner {
    /// Its text, or failing that its name and operands.
    pub fn text(&self, instruction: &Instruction) -> String {
        if self.has_text {
            return instruction.to_string();
        }
        let operands = instruction.operands().filter_map(|operand| match operand.value() {
            Value::Absent => None,
            Value::Raw(bits) => Some(bits.to_string()),
            Value::Int(number) => Some(number.to_string()),
            Value::Reg(reg) => Some(reg.to_string()),
            other => Some(format!("{other:?}")),
        });
        format!("{} {}", instruction.opcode(), operands.collect::<Vec<_>>().join(", ")).trim_end().to_owned()
    }
}
