//! Prints metadata as YAML and as JSON.

use std::fmt::{self, Write};

use rmpv::Value;

use super::{Metadata, yaml};

fn text(text: &str, out: &mut dyn Write) -> fmt::Result {
    let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$');
    if !yaml::untagged(text).is_str() {
        out.write_str("!str ")?;
    }
    // The assembler looks for the end of the block on each line.
    if text.starts_with(is_word)
        && text.chars().all(|c| is_word(c) || c == '-')
        && !text.starts_with("..")
        && !text.starts_with(".end_")
    {
        return out.write_str(text);
    }
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(out, "\\{c}")?,
            ' '..='~' => out.write_char(c)?,
            _ => write!(out, "\\U{:08x}", u32::from(c))?,
        }
    }
    out.write_char('"')
}

/// Prints a value that takes no lines of its own.
fn scalar(value: &Value, out: &mut dyn Write) -> fmt::Result {
    match value {
        Value::String(string) => text(&String::from_utf8_lossy(string.as_bytes()), out),
        Value::Nil => out.write_str("!nil ''"),
        Value::F32(_) | Value::F64(_) => write!(out, "!float {value}"),
        Value::Integer(_) | Value::Boolean(_) => write!(out, "{value}"),
        Value::Array(items) if items.is_empty() => out.write_str("[]"),
        Value::Map(pairs) if pairs.is_empty() => out.write_str("{}"),
        _ => text(&value.to_string(), out),
    }
}

/// Prints `value` from the current column on, which is `indent`.
fn block(value: &Value, indent: usize, out: &mut dyn Write) -> fmt::Result {
    let margin = |index: usize, out: &mut dyn Write| {
        (0..if index == 0 { 0 } else { indent }).try_for_each(|_| out.write_char(' '))
    };
    match value {
        Value::Array(items) if !items.is_empty() => items.iter().enumerate().try_for_each(|(index, item)| {
            margin(index, out)?;
            out.write_str("- ")?;
            block(item, indent + 2, out)
        }),
        Value::Map(pairs) if !pairs.is_empty() => pairs.iter().enumerate().try_for_each(|(index, (key, value))| {
            margin(index, out)?;
            scalar(key, out)?;
            let is_nested =
                value.as_array().is_some_and(|it| !it.is_empty()) || value.as_map().is_some_and(|it| !it.is_empty());
            if is_nested {
                write!(out, ":\n{:1$}", "", indent + 2)?
            } else {
                out.write_str(": ")?
            }
            block(value, indent + 2, out)
        }),
        _ => scalar(value, out).and_then(|()| out.write_char('\n')),
    }
}

impl fmt::Display for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("---\n")?;
        block(&self.0, 0, f)?;
        f.write_str("...\n")
    }
}

fn json(value: &Value) -> serde_json::Value {
    let name = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match value {
        Value::Nil => serde_json::Value::Null,
        Value::Boolean(flag) => (*flag).into(),
        Value::Integer(number) => number.as_u64().map_or_else(|| number.as_i64().into(), Into::into),
        Value::F32(_) | Value::F64(_) => value.as_f64().into(),
        Value::Array(items) => items.iter().map(json).collect(),
        Value::Map(pairs) => pairs.iter().map(|(key, value)| (name(key), json(value))).collect(),
        _ => name(value).into(),
    }
}

impl Metadata {
    pub(crate) fn to_json(&self) -> serde_json::Value {
        json(&self.0)
    }
}
