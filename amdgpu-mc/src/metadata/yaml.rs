//! Reads the YAML of `.amdgpu_metadata`, and types its scalars as LLVM does.

use std::cmp::Ordering;

use rmpv::Value;
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::MAX_DEPTH;

/// A fault, on a line that counts from 0.
pub(crate) type Fault = (usize, String);

/// A value that knows its line.
pub(crate) struct Node {
    pub(crate) line: usize,
    pub(crate) contents: Contents,
}

pub(crate) enum Contents {
    /// The value, and the text that it comes from.
    Scalar(Value, String),
    List(Vec<Node>),
    /// Sorted by key.
    Map(Vec<(Value, Node)>),
}

impl Node {
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Contents::Map(pairs) = &self.contents else { return None };
        pairs.iter().find(|(known, _)| known.as_str() == Some(key)).map(|(_, node)| node)
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Contents::List(items) = &self.contents { items } else { &[] }
    }

    pub(crate) fn scalar(&self) -> Option<&Value> {
        if let Contents::Scalar(value, _) = &self.contents { Some(value) } else { None }
    }

    pub(crate) fn into_value(self) -> Value {
        match self.contents {
            Contents::Scalar(value, _) => value,
            Contents::List(items) => Value::Array(items.into_iter().map(Self::into_value).collect()),
            Contents::Map(pairs) => Value::Map(pairs.into_iter().map(|(key, node)| (key, node.into_value())).collect()),
        }
    }
}

fn integer(text: &str) -> Option<Value> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (radix, rest) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', b'o', ..] => (8, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    let number = u64::from_str_radix(rest, radix).ok().filter(|_| !rest.starts_with('+'))?;
    if digits.len() == text.len() { Some(number.into()) } else { 0_i64.checked_sub_unsigned(number).map(Value::from) }
}

fn float(text: &str) -> Option<Value> {
    let number = if text.is_empty() { 0.0 } else { text.parse::<f64>().ok()? };
    Some(if (number as f32).is_normal() { Value::F32(number as f32) } else { Value::F64(number) })
}

/// What `text` is without a tag. Quotes make no difference.
pub(super) fn untagged(text: &str) -> Value {
    integer(text)
        .or_else(|| text.parse().ok().map(Value::Boolean))
        .or_else(|| float(text))
        .unwrap_or_else(|| text.into())
}

fn tagged(text: &str, tag: &str) -> Option<Value> {
    match tag {
        "str" => Some(text.into()),
        "int" => integer(text),
        "bool" => text.parse().ok().map(Value::Boolean),
        "float" => float(text),
        "nil" => Some(Value::Nil),
        _ => None,
    }
}

/// PAL's keys name their register after its number: `0x2c0a (SPI_SHADER_PGM_RSRC1_PS)`.
fn key(value: Value) -> Value {
    value.as_str().and_then(|text| integer(text.split_once(" (")?.0)).unwrap_or(value)
}

fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| (value.is_str(), value.is_bool(), value.as_i64(), value.as_u64(), value.as_bool());
    rank(a).cmp(&rank(b)).then_with(|| a.as_str().cmp(&b.as_str()))
}

/// `text` as strict YAML with the same lines. It loses the assembler's comments, and lines inside brackets are indented.
fn tidy(text: &str) -> String {
    let (mut out, mut depth, mut indent) = (String::with_capacity(text.len()), 0_usize, 0);
    for line in lines(text) {
        let code = line.trim_ascii_start();
        let width = line.len() - code.len();
        indent = if depth == 0 { width } else { indent };
        out.extend(std::iter::repeat_n(' ', if depth == 0 { width } else { (indent + 4).min(MAX_DEPTH) }));
        let (bytes, mut at, mut quote, mut starts_value) = (code.as_bytes(), 0, None, true);
        while let Some(&byte) = bytes.get(at) {
            match (quote, byte) {
                (Some(b'"'), b'\\') => at += 1,
                (Some(open), _) => quote = quote.filter(|_| byte != open),
                (_, b';') => break,
                (_, b'/') if bytes.get(at + 1) == Some(&b'/') => break,
                (_, b'#') if at == 0 || bytes[at - 1].is_ascii_whitespace() => break,
                (_, b'"' | b'\'') if starts_value || code[..at].ends_with("!str ") => quote = Some(byte),
                (_, b'[' | b'{') if starts_value => depth += 1,
                (_, b']' | b'}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            starts_value = if byte.is_ascii_whitespace() { starts_value } else { b":-,[{'".contains(&byte) };
            at += 1;
        }
        out.extend([code.get(..at).unwrap_or(code).trim_ascii_end(), "\n"]);
    }
    out
}

/// The lines of `text`, whatever ends them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Turns the keys and values of a map, which alternate, into its pairs.
fn pairs(items: Vec<Node>) -> Result<Contents, Fault> {
    let (mut items, mut pairs) = (items.into_iter(), Vec::new());
    while let Some((name, value)) = items.next().zip(items.next()) {
        let Contents::Scalar(name, _) = name.contents else { return Err((name.line, "a key must be a scalar".into())) };
        pairs.push((key(name), value));
    }
    pairs.sort_by(|(a, _), (b, _)| order(a, b));
    match pairs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err((pair[1].1.line, format!("the key {} is given twice", pair[1].0))),
        None => Ok(Contents::Map(pairs)),
    }
}

/// Reads the first document in `text`.
pub(crate) fn parse(text: &str) -> Result<Node, Fault> {
    let (text, mut open) = (tidy(text), Vec::<(usize, Vec<Node>)>::new());
    for event in Parser::new_from_str(&text) {
        let (event, span) =
            event.map_err(|error| (error.marker().line().saturating_sub(1), error.info().to_owned()))?;
        let mut line = span.start.line().saturating_sub(1);
        let contents = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == MAX_DEPTH => {
                return Err((line, format!("it nests more than {MAX_DEPTH} deep")));
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                open.push((line, Vec::new()));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let items;
                (line, items) = open.pop().unwrap_or_default();
                if event == Event::MappingEnd { pairs(items)? } else { Contents::List(items) }
            }
            // A key without a value, such as `.args:` for a kernel that has none.
            Event::Scalar(text, ScalarStyle::Plain, _, None) if text.is_empty() => Contents::List(Vec::new()),
            Event::Scalar(text, _, _, None) => Contents::Scalar(untagged(&text), text.into_owned()),
            Event::Scalar(text, _, _, Some(tag)) => {
                let value =
                    tagged(&text, &tag.suffix).ok_or_else(|| (line, format!("{text:?} is no `!{}`", tag.suffix)))?;
                Contents::Scalar(value, text.into_owned())
            }
            Event::Alias(_) => return Err((line, "aliases are not supported".into())),
            _ => continue,
        };
        match open.last_mut() {
            Some((_, items)) => items.push(Node { line, contents }),
            None => return Ok(Node { line, contents }),
        }
    }
    Err((0, "it is empty".into()))
}
