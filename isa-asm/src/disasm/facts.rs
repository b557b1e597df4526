//! What an instruction set says about an instruction, written as JSON as it is said.

use std::fmt::Display;

use crate::buffer::Buffer;

/// The value of an operand. `R` is a register, or a run of them.
pub enum Operand<'a, R> {
    /// Registers.
    Register(R),
    /// A list of registers.
    Registers(Vec<R>),
    /// A number.
    Integer(i64),
    /// A floating-point constant.
    Float(f64),
    /// The bits of a literal after the instruction.
    Literal(u64),
    /// Bits whose meaning is not described.
    Raw(u64),
    /// A word of the syntax.
    Keyword(&'a str),
    /// An embedded operation.
    Opcode(&'a str),
    /// None of those.
    Unknown,
}

/// How the registers that an instruction touches relate to those that its bytes name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Exactly those.
    Exact,
    /// Those, and perhaps the ones after them.
    AtLeast,
    /// Some of those.
    AtMost,
    /// As many, at a distance that is known only when it runs.
    Indexed,
    /// Indexed in some modes of the processor.
    MaybeIndexed,
    /// None of those.
    Unknown,
}

/// Which way data moves.
pub enum Direction {
    /// From memory.
    Load,
    /// To memory.
    Store,
}

/// What runs after an instruction.
pub enum Flow {
    /// The next one.
    Next,
    /// Its target.
    Branch,
    /// Either of those.
    ConditionalBranch,
    /// Its target, which returns to the next one.
    Call,
    /// The caller.
    Return,
    /// Nothing.
    End,
    /// The description does not say.
    Unknown,
}

/// The JSON object of one instruction. Each method adds its keys, and is called at most once.
///
/// Registers are written as they display, so their names must need no escapes.
pub struct Facts<'a>(pub(super) &'a mut Vec<u8>);

pub(super) fn string<'a>(text: &str, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    serde_json::to_writer(&mut *out, text).expect("a vector takes any bytes");
    out
}

/// Appends `key` and an array, whose items `write` appends.
fn array<T>(key: &str, items: impl Iterator<Item = T>, out: &mut Vec<u8>, mut write: impl FnMut(T, &mut Vec<u8>)) {
    out.put(",\"").put(key).put("\":[");
    for (index, item) in items.enumerate() {
        if index != 0 {
            out.push(b',');
        }
        write(item, out);
    }
    out.push(b']');
}

/// Like [`array`], but appends nothing if there are no items.
fn optional_array<T>(key: &str, items: impl Iterator<Item = T>, out: &mut Vec<u8>, write: impl Fn(T, &mut Vec<u8>)) {
    let mut items = items.peekable();
    if items.peek().is_some() {
        array(key, items, out, write);
    }
}

fn register(register: impl Display, out: &mut Vec<u8>) -> &mut Vec<u8> {
    out.put("\"").display(register).put("\"")
}

impl Facts<'_> {
    /// The name of the operation.
    pub fn opcode(&mut self, name: &str) {
        string(name, self.0.put(r#","opcode":"#));
    }

    /// Each operand's name, its value, and the names of its modifiers.
    pub fn operands<'n>(
        &mut self,
        operands: impl Iterator<Item = (&'n str, Operand<'n, impl Display>, impl Iterator<Item = &'n str>)>,
    ) {
        array("operands", operands, self.0, |(name, value, modifiers), out| {
            let out = string(name, out.put(r#"{"name":"#));
            let out = match value {
                Operand::Register(name) => register(name, out.put(r#","register":"#)),
                Operand::Registers(names) => {
                    let out = out.put(r#","registers":["#);
                    let names = names.into_iter().enumerate();
                    names.fold(out, |out, (index, name)| register(name, out.put(&b","[..index.min(1)]))).put("]")
                }
                Operand::Integer(number) => out.put(r#","integer":"#).decimal(number),
                Operand::Float(number) => out.put(r#","float":"#).display(serde_json::Value::from(number)),
                Operand::Literal(bits) => out.put(r#","literal":"#).decimal(bits),
                Operand::Raw(bits) => out.put(r#","raw":"#).decimal(bits),
                Operand::Keyword(name) => string(name, out.put(r#","keyword":"#)),
                Operand::Opcode(name) => string(name, out.put(r#","opcode":"#)),
                Operand::Unknown => out,
            };
            optional_array("modifiers", modifiers, out, |name, out| _ = string(name, out));
            out.push(b'}');
        });
    }

    /// The registers that it reads, and those that it writes.
    pub fn registers(&mut self, [reads, writes]: [impl Iterator<Item = (impl Display, Extent)>; 2]) {
        let mut inexact = Vec::new();
        for (key, access, list) in [("reads", "read", reads), ("writes", "write", writes)] {
            array(key, list, self.0, |(name, extent), out| {
                register(&name, out);
                inexact.extend((extent != Extent::Exact).then_some((access, name, extent)));
            });
        }
        optional_array("inexact", inexact.into_iter(), self.0, |(access, name, extent), out| {
            register(name, out.put(r#"{"access":""#).put(access).put(r#"","register":"#)).put(match extent {
                Extent::AtLeast => r#","extent":"at_least"}"#,
                Extent::AtMost => r#","extent":"at_most"}"#,
                Extent::Indexed => r#","extent":"indexed"}"#,
                Extent::MaybeIndexed => r#","extent":"maybe_indexed"}"#,
                Extent::Exact | Extent::Unknown => "}",
            });
        });
    }

    /// Each access to memory, with the name of its space if that is known.
    pub fn memory<'n>(&mut self, accesses: impl Iterator<Item = (Direction, Option<&'n str>)>) {
        optional_array("memory", accesses, self.0, |(direction, space), out| {
            out.put(match direction {
                Direction::Load => r#"{"direction":"load""#,
                Direction::Store => r#"{"direction":"store""#,
            });
            if let Some(space) = space {
                string(space, out.put(r#","space":"#));
            }
            out.push(b'}');
        });
    }

    /// What runs next.
    pub fn flow(&mut self, flow: Flow) {
        self.0.put(match flow {
            Flow::Next => r#","flow":"next""#,
            Flow::Branch => r#","flow":"branch""#,
            Flow::ConditionalBranch => r#","flow":"conditional_branch""#,
            Flow::Call => r#","flow":"call""#,
            Flow::Return => r#","flow":"return""#,
            Flow::End => r#","flow":"end""#,
            Flow::Unknown => r#","flow":"unknown""#,
        });
    }

    /// Says that it may touch registers beyond those that are listed.
    pub fn unknown_registers(&mut self) {
        self.0.extend_from_slice(br#","unknown_registers":true"#);
    }
}
