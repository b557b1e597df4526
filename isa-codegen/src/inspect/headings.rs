//! Headings that tell apart the variants of a format that one processor has.

use indexmap::IndexSet;

use super::{picture::Picture, sheet::Encoding};
use crate::model::Pool;

/// The heading of each of an operation's encodings: its format, then how it differs from others of that format.
pub(super) fn headings(encodings: &[Encoding], pictures: &Pool<Picture>) -> Vec<String> {
    let are_rivals = |a: &Encoding, b: &Encoding| {
        let meet = a.processors.iter().any(|name| b.processors.contains(name)) || a.processors == b.processors;
        pictures[a.picture].format == pictures[b.picture].format && meet && !std::ptr::eq(a, b)
    };
    let described = encodings.iter().map(|own| {
        let rivals = encodings.iter().filter(|other| are_rivals(own, other));
        let traits: IndexSet<String> = rivals.filter_map(|other| difference(own, other, pictures)).collect();
        let format = Some(&*pictures[own.picture].format).filter(|name| !name.is_empty()).unwrap_or("Encoding");
        traits.iter().fold(format.to_owned(), |text, more| format!("{text}, {more}"))
    });
    let described: Vec<_> = encodings.iter().zip(described).collect();
    let numbered = described.iter().enumerate().map(|(index, (own, text))| {
        let is_twin = |(other, theirs): &&(&Encoding, String)| theirs == text && are_rivals(own, other);
        match described.iter().any(|other| is_twin(&other)) {
            true => format!("{text}, variant {}", 1 + described[..index].iter().filter(is_twin).count()),
            false => text.clone(),
        }
    });
    numbered.collect()
}

/// The plainest thing in which `own` differs from `other`.
fn difference(own: &Encoding, other: &Encoding, pictures: &Pool<Picture>) -> Option<String> {
    let ([form, their_form], [picture, theirs]) =
        ([own, other].map(Encoding::form), [own, other].map(|it| &pictures[it.picture]));
    let only = |own: &[&str], other: &[&str]| own.iter().find(|word| !other.contains(word)).map(|it| (*it).to_owned());
    let with = |[own, other]: [Vec<&str>; 2]| {
        let more = only(&own, &other).map(|word| format!("with {word}"));
        more.or_else(|| only(&other, &own).map(|word| format!("without {word}")))
    };
    let [modes, their_modes] = [own, other].map(|it| it.modes.iter().map(String::as_str).collect::<Vec<_>>());
    let only_value = || {
        let (operand, _) = picture.operands.iter().zip(&theirs.operands).find(|(a, b)| a.values != b.values)?;
        let [value] = &operand.values[..] else { return None };
        (!value.contains(", ") && !value.contains("..")).then(|| format!("{} = {value}", operand.name))
    };
    let fixed_bit = || {
        let mut pairs = form.pattern.bytes().rev().zip(their_form.pattern.bytes().rev()).enumerate();
        let (bit, (value, _)) = pairs.find(|(_, pair)| matches!(pair, (b'0', b'1') | (b'1', b'0')))?;
        Some(format!("bit {bit} = {}", char::from(value)))
    };
    (form.generation != their_form.generation && own.processors.is_empty())
        .then(|| format!("in {}", form.generation))
        .or_else(|| only(&modes, &their_modes))
        .or_else(|| only(&their_modes, &modes).map(|_| "other modes".to_owned()))
        .or_else(|| (form.size() != their_form.size()).then(|| format!("{} bytes", form.size())))
        .or_else(|| with([picture, theirs].map(keywords)))
        .or_else(|| with([picture, theirs].map(|it| it.operands.iter().map(|operand| &*operand.name).collect())))
        .or_else(|| form.opcode.filter(|_| form.opcode != their_form.opcode).map(|code| format!("opcode {code:#x}")))
        .or_else(only_value)
        .or_else(fixed_bit)
}

/// The words that every line has, apart from operands.
fn keywords(picture: &Picture) -> Vec<&str> {
    let mut depth = 0;
    let words = picture.syntax.as_deref().unwrap_or_default().split(|c: char| {
        depth += i32::from("[{<".contains(c)) - i32::from("]}>".contains(c));
        depth > 0 || !c.is_alphanumeric() && c != '_'
    });
    words.filter(|word| word.starts_with(char::is_alphabetic)).collect()
}
