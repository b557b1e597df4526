//! Makes users' text safe as identifiers and in comments.

use rustc_hash::FxHashSet;

use crate::model::Codec;

/// The words that some edition of Rust reserves.
const KEYWORDS: &[&str] = &[
    "Self", "_", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do",
    "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static", "struct", "super",
    "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Associated items that are called by path, which a variant of the same name would hide.
const ASSOCIATED_ITEMS: &[&str] = &["ALL", "COUNT", "from_flag", "from_name", "from_number", "parse"];

/// Whether Rust reserves `word`.
pub(crate) fn is_keyword(word: &str) -> bool {
    KEYWORDS.binary_search(&word).is_ok()
}

/// `name` with every character that an identifier cannot hold replaced.
pub(crate) fn identifier(name: &str) -> String {
    let mut identifier = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if identifier.starts_with(|c: char| c.is_ascii_digit()) || identifier.is_empty() {
        identifier.insert(0, '_');
    }
    if is_keyword(&identifier) || ASSOCIATED_ITEMS.contains(&&*identifier) {
        identifier.push('_');
    }
    identifier
}

/// A distinct identifier for each name. A name that is already an identifier keeps its spelling.
pub(crate) fn distinct_identifiers(names: &[&str]) -> Vec<String> {
    let spellings: Vec<String> = names.iter().map(|name| identifier(name)).collect();
    let mut taken = FxHashSet::default();
    let is_kept: Vec<bool> =
        names.iter().zip(&spellings).map(|(name, own)| name == own && taken.insert(*name)).collect();
    let mut changed = FxHashSet::default();
    let mut spell = |(mut spelling, is_kept): (String, bool)| {
        let (stem, mut number) = (spelling.len(), 1);
        while !is_kept && (taken.contains(&*spelling) || !changed.insert(spelling.clone())) {
            number += 1;
            spelling = format!("{}_{number}", &spelling[..stem]);
        }
        spelling
    };
    spellings.into_iter().zip(is_kept).map(&mut spell).collect()
}

/// The constant of `Modifiers` for each modifier.
pub(crate) fn modifiers(codec: &Codec) -> Vec<String> {
    let upper: Vec<String> = codec.modifiers.iter().map(|modifier| modifier.name.to_uppercase()).collect();
    let spellings: Vec<&str> = ["NONE", "NAMED"].into_iter().chain(upper.iter().map(String::as_str)).collect();
    distinct_identifiers(&spellings).split_off(2)
}

/// `cortex-a53` as `CortexA53`. Numbers stay apart: `v8.1` becomes `V8_1`.
pub(crate) fn pascal_case(name: &str) -> String {
    let mut result = String::new();
    for word in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if result.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            result.push('_');
        }
        result.push_str(&word[..1].to_ascii_uppercase());
        result.push_str(&word[1..]);
    }
    result
}

/// `RegFile` as `reg_file`. Whatever is no letter or digit parts words too.
pub(crate) fn snake_case(name: &str) -> String {
    let (mut result, mut previous) = (String::with_capacity(name.len() + 4), ' ');
    for c in name.chars() {
        let starts_word = !previous.is_ascii_alphanumeric() || previous.is_ascii_lowercase() && c.is_ascii_uppercase();
        if c.is_ascii_alphanumeric() {
            result.extend((starts_word && !result.is_empty()).then_some('_'));
            result.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    result
}

/// `text` on one line, without the characters that could end a comment or that rustc rejects in one.
pub(crate) fn one_line(text: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// One line of Markdown that reads as `text`.
pub(crate) fn markdown(text: &str) -> String {
    let line = one_line(text);
    let mut escaped = String::with_capacity(line.len());
    let mut previous = ' ';
    for (index, c) in line.char_indices() {
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '#' => true,
            '_' => !previous.is_alphanumeric(),
            '-' | '+' => index == 0,
            '/' => previous == ':',
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
        previous = c;
    }
    escaped
}

/// `text` as a Markdown code span, or nothing if it is empty.
pub(crate) fn code_span(text: &str) -> String {
    let line = one_line(text);
    if line.is_empty() || line.contains('`') { markdown(&line) } else { format!("`{line}`") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_are_sorted() {
        assert!(KEYWORDS.is_sorted());
    }

    #[test]
    fn identifiers_are_valid_and_distinct() {
        let found = distinct_identifiers(&["a.b", "a_b", "a-b", "type", "3dnow", "", "ALL", "a_b", "é"]);
        assert_eq!(found, ["a_b_2", "a_b", "a_b_3", "type_", "_3dnow", "__", "ALL_", "a_b_4", "___2"]);
    }

    #[test]
    fn processor_names_become_pascal_case() {
        assert_eq!(["cortex-a53", "gfx10-3-generic", "z13"].map(pascal_case), ["CortexA53", "Gfx10_3Generic", "Z13"]);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(markdown("    ```\n<b>[x]</b> a_b\u{202e}"), r"\`\`\` \<b\>\[x\]\</b\> a_b");
        assert_eq!(code_span("a`b"), r"a\`b");
    }
}
