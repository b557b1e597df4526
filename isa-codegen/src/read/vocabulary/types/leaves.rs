//! Reads the types that are made of no others.

use isa_dsl::Record;
use rustc_hash::FxHashSet;

use super::resolved::Resolved;
use crate::model::{FloatFormat, Int, Literal, Meaning, Register, RegisterFile, Segment, Span, Type};
use crate::read::Result;
use crate::read::names::{label, without_numbers};
use crate::read::vocabulary::{context::Context, fields::bounded};

/// The greatest code that a union can name.
pub(super) const LAST_CODE: u64 = i64::MAX as u64;

pub(super) fn read<'a>(cx: &Context<'a>, record: Record<'a>) -> Result<Resolved<'a>> {
    Ok(if record.is_a("Int") {
        integer(record)?
    } else if record.is_a("Regs") {
        registers(cx, record)?
    } else if record.is_a("RegList") {
        register_list(cx, record)?
    } else if record.is_a("Register") && !record.is_a("RegistersIf") {
        Resolved::single(Meaning::Register(cx.machine.register(record)?))
    } else if record.is_a("Names") {
        let mut segments = Vec::new();
        for name in record.records("Entries")? {
            if cx.applies(name)? {
                let code = bounded(name, "Value", 0..=i64::MAX)?;
                segments.push(keyword(name, name.string("Text")?, code, code)?);
            }
        }
        Resolved::of(segments)
    } else if record.is_a("Keywords") {
        let texts = record.strings("Texts")?.into_iter().zip(0..).filter(|(text, _)| !text.is_empty());
        Resolved::of(texts.map(|(text, code)| keyword(record, text, code, code)).collect::<Result<_>>()?)
    } else if record.is_a("Placeholder") {
        Resolved::of(vec![keyword(record, record.string("Text")?, 0, LAST_CODE)?])
    } else if record.is_a("Float") {
        let bits = |field| {
            let text = record.string(field)?;
            text.parse().map(f64::to_bits).map_err(|_| record.error(format!("`{text}` is not a floating-point number")))
        };
        // The pattern is that of an `f64` until `Patterns` rounds it.
        Resolved::single(Meaning::Float {
            text: record.string("Text")?.to_owned(),
            value: bits("Text")?,
            pattern: bits("Value")?,
        })
    } else if record.is_a("Literal") {
        literal(cx, record)?
    } else if record.is_a("Operation") {
        let name = record.string("InstructionName")?;
        let instruction =
            cx.machine.records.def(name).filter(|def| def.is_a("Instruction")).and_then(|def| cx.machine.find(def));
        let instruction =
            instruction.ok_or_else(|| record.error(format!("there is no instruction called `{name}`")))?;
        keyword(record, record.string("Mnemonic")?, 0, 0)?;
        Resolved::single(Meaning::Operation(instruction, record.string("Mnemonic")?.to_owned()))
    } else if record.name() == "Raw" {
        Resolved::of(vec![Segment::new(0, LAST_CODE, Meaning::Raw)])
    } else if record.name() == "Absent" {
        Resolved::of(vec![Segment::new(0, LAST_CODE, Meaning::Absent)])
    } else {
        return Err(record.error(format!("`{}` must derive from one of the vocabulary's kinds of type", label(record))));
    })
}

/// What to call the type `record`. Unless its own name or class `is_telling`, its fields may say more.
pub(super) fn name<'a>(cx: &Context<'a>, record: Record<'a>, is_telling: bool) -> String {
    let from_fields = || match label(record) {
        "Int" => {
            Some(format!("{}Int{}", if record.bit("Signed").ok()? { 'S' } else { 'U' }, record.int("Width").ok()?))
        }
        "Regs" => {
            Some(cx.codec.register_files[cx.machine.id::<RegisterFile>(record.record("File").ok()?)].name.clone())
        }
        _ => None,
    };
    if record.is_a("Register") && !record.is_a("RegistersIf") {
        return cx.isa.registers[cx.machine.id::<Register>(record)].name.clone();
    }
    from_fields().filter(|_| !is_telling).unwrap_or_else(|| without_numbers(label(record)))
}

fn registers<'a>(cx: &Context<'a>, record: Record<'a>) -> Result<Resolved<'a>> {
    let file = cx.machine.id(record.record("File")?);
    let size = i64::from(cx.codec.register_files[file].size);
    let (count, step): (u8, u8) = (bounded(record, "Count", 1..=255)?, bounded(record, "Align", 1..=128)?);
    if !step.is_power_of_two() {
        return Err(record.error(format!("`Align` is {step}, but it must be a power of two")));
    }
    let (base, limit): (u32, u32) = (bounded(record, "Base", 0..=size)?, bounded(record, "Limit", 0..=size)?);
    let index = base.next_multiple_of(step.into());
    let meaning = Meaning::Registers { file, index, count, at_least: record.bit("AtLeast")? };
    let last = limit.checked_sub(count.into()).filter(|&last| last >= index);
    if let Some(last) = last
        && (cx.codec.register_files[file].prefixes.is_empty()
            || count > 1 && cx.codec.dialect.register_range.is_empty())
    {
        let named: FxHashSet<Span> = cx.isa.registers.iter().filter_map(|register| register.span).collect();
        let mut indices = (index..=last).step_by(step.into());
        if let Some(index) = indices.find(|&index| !named.contains(&Span { file, index, count })) {
            return Err(record.error(format!(
                "the file has no prefix or the dialect no range, so the {count} from {index} need a name"
            )));
        }
    }
    let segment = |last: u32| Segment { step, ..Segment::new((index - base).into(), (last - base).into(), meaning) };
    Ok(Resolved::of(last.map(segment).into_iter().collect()))
}

fn register_list<'a>(cx: &Context<'a>, record: Record<'a>) -> Result<Resolved<'a>> {
    let (file, may_be_empty) = (cx.machine.id(record.record("File")?), record.bit("MayBeEmpty")?);
    let &[separator @ (b',' | b'/' | b'|' | b'+' | b'&')] = record.string("Separator")?.as_bytes() else {
        return Err(record.error("the separator of a list must be one of `,`, `/`, `|`, `+` and `&`"));
    };
    let last = isa_runtime::low_bits(cx.codec.register_files[file].size.min(u64::BITS) as u8);
    let meaning = Meaning::List { file, may_be_empty, separator, ranges: record.bit("Ranges")? };
    Ok(Resolved::of(vec![Segment::new((!may_be_empty).into(), last, meaning)]))
}

fn literal<'a>(cx: &Context<'a>, record: Record<'a>) -> Result<Resolved<'a>> {
    let size = record.int("Size")?;
    if !matches!(size, 1 | 2 | 4 | 8) || size < i64::from(cx.codec.alignment.min(4)) {
        return Err(record.error("a literal must have 1, 2, 4 or 8 bytes, and keep instructions aligned"));
    }
    Ok(Resolved::single(Meaning::Literal(Literal {
        size: size as u8,
        width: bounded(record, "Width", 1..=size * 8)?,
        stored: bounded(record, "Stored", 1..=size * 8)?,
        shift: bounded(record, "Shift", 0..=63)?,
        signed: record.bit("Signed")?,
        relative: record.bit("IsRelative")?,
        floats: float_format(record)?,
    })))
}

pub(super) fn float_format(owner: Record) -> Result<Option<FloatFormat>> {
    let format = owner.record("Floats")?;
    if format.int("Exponent")? == 0 {
        return Ok(None);
    }
    Ok(Some(FloatFormat {
        exponent: bounded(format, "Exponent", 2..=11)?,
        fraction: bounded(format, "Fraction", 1..=52)?,
    }))
}

fn integer<'a>(record: Record) -> Result<Resolved<'a>> {
    let int = Int {
        signed: record.bit("Signed")?,
        either_sign: record.bit("EitherSign")?,
        hex: record.bit("Hex")?,
        scale: bounded(record, "Scale", -(1 << 30)..=1 << 30)?,
        bias: record.int("Bias")?,
        ..Int::PLAIN
    };
    let width: u8 = bounded(record, "Width", i64::from(int.signed || int.either_sign)..=64)?;
    let lowest = if int.signed { -1 << (width - 1) } else { 0 };
    let value = |step: i128| i64::try_from(step * i128::from(int.scale) + i128::from(int.bias));
    if int.scale == 0 {
        return Err(record.error("an integer's scale cannot be 0"));
    } else if (int.scale, int.bias) != (1, 0) && (value(lowest).is_err() || value(lowest + (1 << width) - 1).is_err()) {
        return Err(record.error("with its scale and bias, this integer's values do not fit 64 bits"));
    }
    Ok(Resolved::of(Type::uniform("", width, Meaning::Int(int)).segments))
}

pub(super) fn keyword(owner: Record, text: &str, first: u64, last: u64) -> Result<Segment> {
    if text.is_empty() || text.starts_with(' ') || !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Err(owner.error(format!("{text:?} cannot be a keyword: use printable ASCII, with no space in front")));
    }
    Ok(Segment::new(first, last, Meaning::Name(text.to_owned())))
}
