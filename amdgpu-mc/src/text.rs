//! The lexical rules of source text: lines, comments and names.

use std::{borrow::Cow, iter, ops::Range};

use amdgpu_isa::COMMENT_MARKERS;
use memchr::{memchr, memchr2, memmem, memrchr2};

/// The first byte of each marker.
const MARKER_STARTS: [u8; 2] = match COMMENT_MARKERS {
    [first, second] => [first.as_bytes()[0], second.as_bytes()[0]],
    _ => panic!("the search for comments takes two markers"),
};

/// How much text makes one job for a thread.
pub(crate) const CHUNK_SIZE: usize = 128 << 10;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Cuts `text` into runs of whole lines.
pub(crate) fn chunks(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let least = (start + CHUNK_SIZE).min(text.len());
        let chunk = start..memchr(b'\n', &text[least..]).map_or(text.len(), |end| least + end + 1);
        start = chunk.end;
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// The lines of `text` without their ends, which may be LF, CRLF or CR.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        start = line.end + 1 + usize::from(text[line.end..].starts_with(b"\r\n"));
        Some(line)
    })
}

/// The length of the string or character constant that `text` starts with, or else 1.
fn token_len(text: &[u8]) -> usize {
    match text {
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', plain, b'\'', ..] if !matches!(plain, b'\n' | b'\r') => 3,
        [b'"', ..] => {
            let mut len = 1;
            loop {
                match &text[len..] {
                    [] | [b'\n' | b'\r', ..] => return len,
                    [b'"', ..] => return len + 1,
                    [b'\\', b'"' | b'\\', ..] => len += 2,
                    _ => len += 1,
                }
            }
        }
        _ => 1,
    }
}

/// Where the first comment or line end in `text` is, outside strings.
fn end_of_code(text: &[u8]) -> usize {
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let opens = |marker: &&str| text[at..].starts_with(marker.as_bytes());
        match byte {
            b'\n' | b'\r' => break,
            b'"' | b'\'' => at += token_len(&text[at..]),
            _ if (byte == b'/' || MARKER_STARTS.contains(&byte))
                && COMMENT_MARKERS.iter().chain(&["/*"]).any(opens) =>
            {
                break;
            }
            _ => at += 1,
        }
    }
    at
}

/// `line` without its comment and the spaces around it. Block comments must have been [blanked](blank_comments).
#[inline]
pub(crate) fn code(line: &str) -> &str {
    let line = line.trim_ascii_start();
    let end = match memchr2(MARKER_STARTS[0], MARKER_STARTS[1], line.as_bytes()) {
        _ if line.starts_with('#') => 0,
        Some(_) => end_of_code(line.as_bytes()),
        None => line.len(),
    };
    line[..end].trim_ascii_end()
}

/// Replaces `/* */` comments with spaces, so that every other byte keeps its offset and its line.
///
/// # Errors
/// The offset of a comment that never ends.
pub(crate) fn blank_comments(source: &str) -> Result<Cow<'_, str>, usize> {
    let (text, opener) = (source.as_bytes(), memmem::Finder::new("/*"));
    let (mut blanked, mut at) = (String::new(), 0);
    while let Some(found) = opener.find(&text[at..]) {
        // Only the start of its line tells whether this lies in a string or in another comment.
        let line = memrchr2(b'\n', b'\r', &text[at..at + found]).map(|end| at + end + 1).or((at == 0).then_some(0));
        let from = line.unwrap_or(at);
        let is_comment = line.is_some() && text[from..].trim_ascii_start().starts_with(b"#");
        let start = from + if is_comment { 0 } else { end_of_code(&text[from..]) };
        if !text[start..].starts_with(b"/*") {
            at = memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |end| start + end);
            continue;
        }
        at = start + 4 + memmem::find(&text[start + 2..], b"*/").ok_or(start)?;
        blanked.push_str(&source[blanked.len()..start]);
        blanked.extend(text[start..at].iter().map(|&byte| if matches!(byte, b'\n' | b'\r') { '\n' } else { ' ' }));
    }
    let rest = &source[blanked.len()..];
    Ok(if blanked.is_empty() { source.into() } else { (blanked + rest).into() })
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

/// Splits `text` after the run of name characters that it starts with.
pub(crate) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !is_name_byte(byte)).unwrap_or(text.len()))
}

/// Whether a label or a constant may be called `name`: it is no number, not `.`, and not predefined.
pub(crate) fn is_free_name(name: &str) -> bool {
    !matches!(name.as_bytes(), [] | [b'.'] | [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
        && name.bytes().all(is_name_byte)
        && amdgpu_isa::evaluate(name, &|_| None).is_err()
}

/// Where `part`, which is a slice of `whole`, starts in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
