//! One JSON object a line. Each has a `kind`, and belongs to the object and the section before it.

use std::ops::Range;

use amdgpu_isa::{Direction, Extent, Flow, Instruction, Reg, Text, Value};

use super::{
    Page, Printer, Program, Scratch,
    walk::{Item, Walk},
};
use crate::{
    buffer::Buffer,
    object::{Symbol, SymbolKind},
};

pub(super) struct Json;

fn string<'a>(text: &str, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    serde_json::to_writer(&mut *out, text).expect("a vector takes any bytes");
    out
}

/// Appends an array, whose items `write` appends.
fn array<T>(items: impl Iterator<Item = T>, out: &mut Vec<u8>, write: impl Fn(T, &mut Vec<u8>)) -> &mut Vec<u8> {
    out.push(b'[');
    for (index, item) in items.enumerate() {
        if index != 0 {
            out.push(b',');
        }
        write(item, out);
    }
    out.put("]")
}

/// Appends the fields that all things in a section have, and leaves the object open.
fn open<'a>(kind: &str, address: u64, size: u64, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.put(r#"{"kind":""#).put(kind).put(r#"","address":"#).decimal(address).put(r#","size":"#).decimal(size)
}

fn symbol(symbol: &Symbol<'_>, out: &mut Vec<u8>) {
    string(&symbol.name, open("symbol", symbol.address, symbol.size, out).put(r#","name":"#));
    out.put(match symbol.kind {
        SymbolKind::Label => r#","type":"label""#,
        SymbolKind::Function => r#","type":"function""#,
        SymbolKind::Kernel => r#","type":"kernel""#,
        SymbolKind::Data => r#","type":"data""#,
    });
    if let Some(size) = symbol.wave_size {
        out.put(r#","wave_size":"#).decimal(size as u8);
    }
    out.put("}\n");
}

fn register(reg: Reg, out: &mut Vec<u8>) {
    out.put("\"").display(reg).put("\"");
}

fn value(value: Value, out: &mut Vec<u8>) {
    match value {
        Value::Reg(reg) => register(reg, out.put(r#","register":"#)),
        Value::Int(number) => _ = out.put(r#","integer":"#).decimal(number),
        Value::Float(number) => _ = out.put(r#","float":"#).display(serde_json::Value::from(number)),
        Value::Literal(bits) => _ = out.put(r#","literal":"#).decimal(bits),
        Value::Raw(bits) => _ = out.put(r#","raw":"#).decimal(bits),
        Value::Keyword(keyword) => _ = string(keyword.name(), out.put(r#","keyword":"#)),
        Value::Operation(opcode) => _ = string(opcode.name(), out.put(r#","opcode":"#)),
        _ => {}
    }
}

/// Appends those of the reads and writes that the bytes do not settle, if there are any.
fn inexact_registers(instruction: &Instruction, out: &mut Vec<u8>) {
    let lists = [("read", instruction.reads()), ("write", instruction.writes())].into_iter();
    let all = lists.flat_map(|(access, list)| list.with_extents().map(move |(reg, extent)| (access, reg, extent)));
    let mut inexact = all.filter(|&(.., extent)| extent != Extent::Exact).peekable();
    if inexact.peek().is_none() {
        return;
    }
    array(inexact, out.put(r#","inexact":"#), |(access, reg, extent), out| {
        register(reg, out.put(r#"{"access":""#).put(access).put(r#"","register":"#));
        out.put(match extent {
            Extent::AtLeast => r#","extent":"at_least"}"#,
            Extent::AtMost => r#","extent":"at_most"}"#,
            Extent::Indexed => r#","extent":"indexed"}"#,
            Extent::MaybeIndexed => r#","extent":"maybe_indexed"}"#,
            _ => "}",
        });
    });
}

/// Appends the fields that do not depend on the address, and returns whether they are all.
///
/// Names from the description are identifiers, and need no escapes.
fn instruction_fields(instruction: &Instruction, text: &mut Text, out: &mut Vec<u8>) -> bool {
    instruction.print(text);
    string(text.as_str(), out.put(r#","text":"#));
    out.put(r#","mnemonic":""#).put(instruction.mnemonic()).put(r#"","opcode":""#).put(instruction.opcode().name());
    let operands = instruction.form().desc().operands().zip(instruction.operands());
    let present = operands.filter(|(_, operand)| operand.value() != Value::Absent);
    array(present, out.put(r#"","operands":"#), |(info, operand), out| {
        value(operand.value(), out.put(r#"{"name":""#).put(info.name()).put("\""));
        if operand.modifiers() != Default::default() {
            array(operand.modifiers().names(), out.put(r#","modifiers":"#), |name, out| _ = string(name, out));
        }
        out.push(b'}');
    });
    array(instruction.reads(), out.put(r#","reads":"#), register);
    array(instruction.writes(), out.put(r#","writes":"#), register);
    inexact_registers(instruction, out);
    if instruction.memory_accesses().next().is_some() {
        array(instruction.memory_accesses(), out.put(r#","memory":"#), |access, out| {
            out.put(match access.direction {
                Direction::Load => r#"{"direction":"load""#,
                Direction::Store => r#"{"direction":"store""#,
            });
            if let Some(space) = access.space {
                string(space.name(), out.put(r#","space":"#));
            }
            out.push(b'}');
        });
    }
    out.put(match instruction.flow() {
        Flow::Next => r#","flow":"next""#,
        Flow::Branch => r#","flow":"branch""#,
        Flow::ConditionalBranch => r#","flow":"conditional_branch""#,
        Flow::Call => r#","flow":"call""#,
        Flow::Return => r#","flow":"return""#,
        Flow::End => r#","flow":"end""#,
    });
    text.target_range().is_none()
}

impl Printer for Json {
    fn heading(&self, program: &Program<'_>, out: &mut Vec<u8>) {
        if let Some((name, target)) = &program.origin {
            string(name, out.put(r#"{"kind":"object","name":"#)).put(r#","target":""#).display(target).put("\"}\n");
        }
    }

    fn span(&self, walk: &Walk<'_>, span: Range<usize>, scratch: &mut Scratch, page: &mut Page) {
        let (section, Scratch { text, memo, .. }) = (walk.section, scratch);
        if span.start == 0 && walk.program.origin.is_some() {
            let out = open("section", section.address(), section.bytes().len() as u64, &mut page.text);
            string(section.name(), out.put(r#","name":"#)).put("}\n");
        }
        for region in walk.regions(span) {
            region.symbols.iter().for_each(|each| symbol(each, &mut page.text));
            region.visit(|address, bytes, item| {
                let kind = match item {
                    Item::Instruction(_) => "instruction",
                    Item::Invalid(_) => "invalid",
                    Item::Data => "data",
                    Item::Zeros => "zeros",
                };
                let out = open(kind, address, bytes.len() as u64, &mut page.text);
                if !matches!(item, Item::Zeros) {
                    out.put(r#","bytes":""#).hex_bytes(bytes).put("\"");
                }
                match item {
                    Item::Instruction(instruction) => {
                        if !memo.append(*instruction, out, |out| instruction_fields(instruction, text, out))
                            && let Some(target) = instruction.branch_target(address)
                        {
                            out.put(r#","target":"#).decimal(target);
                        }
                    }
                    Item::Invalid(cause) => {
                        string(&cause.to_string(), out.put(r#","error":"#));
                        walk.note_invalid(address, cause, page);
                    }
                    Item::Data | Item::Zeros => {}
                }
                page.text.put("}\n");
            });
        }
    }
}
