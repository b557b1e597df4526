//! A name of its own for each symbol.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::module::Module;

/// What the names of made-up labels start with.
const OWN_PREFIXES: [&str; 3] = [".Lpc", ".Lat", ".Lto"];

pub(super) struct Names(Vec<String>);

/// A string with these bytes.
pub(super) fn string(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        _ = match byte {
            b'"' | b'\\' => write!(text, "\\{}", byte as char),
            b' '..=b'~' => write!(text, "{}", byte as char),
            _ => write!(text, "\\{byte:03o}"),
        };
    }
    text + "\""
}

/// `name`, in quotes if it needs them.
pub(super) fn quoted(name: &str) -> String {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte))
        && !matches!(name.as_bytes(), [] | [b'.'] | [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    if is_plain { name.to_owned() } else { string(name.as_bytes()) }
}

impl Names {
    /// A local symbol gets a number after its name if something else has that, as the static functions of two files may.
    pub(super) fn new(module: &Module) -> Self {
        let shared = module.symbols.iter().filter(|symbol| !symbol.is_local()).map(|symbol| symbol.name.clone());
        let mut taken: FxHashSet<_> =
            shared.chain(module.sections.iter().map(|section| section.name.clone())).collect();
        let is_made_up = |name: &str| {
            let after = OWN_PREFIXES.into_iter().chain([".L"]).filter_map(|prefix| name.strip_prefix(prefix));
            after.into_iter().any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let name = |(index, symbol): (usize, &crate::module::Symbol)| {
            let mut name = symbol.name.clone();
            if symbol.is_local() && (name.is_empty() || is_made_up(&name)) {
                name = format!(".Lat{index}");
            }
            // The assembler has symbols of its own.
            if symbol.is_local()
                && symbol.location().is_some()
                && [".amdg", ".option."].iter().any(|it| name.starts_with(it))
            {
                name.insert(0, '_');
            }
            while symbol.is_local() && !taken.insert(name.clone()) {
                _ = write!(name, ".{index}");
            }
            name
        };
        Self(module.symbols.iter().enumerate().map(name).collect())
    }

    pub(super) fn plain(&self, symbol: usize) -> &str {
        &self.0[symbol]
    }

    /// The name as source spells it.
    pub(super) fn get(&self, symbol: usize) -> String {
        quoted(&self.0[symbol])
    }
}
