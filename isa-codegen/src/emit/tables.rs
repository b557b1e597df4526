//! Packs bulk data into the string literals that `support/packed.rs` reads.

use std::fmt::Write;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// Lines of a literal end near this column.
const LINE_WIDTH: usize = 108;
/// Ends a line of a literal without adding to its value.
const LINE_BREAK: &str = "\\\n        ";

/// A byte string literal that holds `bytes`, on lines of readable length.
pub(crate) fn byte_string(bytes: &[u8]) -> Literal {
    const HEX: &[u8; 16] = b"0123456789abcdef";
    const LONGEST_ESCAPE: usize = 4;
    let most_lines = bytes.len() * LONGEST_ESCAPE / LINE_WIDTH + 1;
    let mut text = vec![0; 3 + bytes.len() * LONGEST_ESCAPE + most_lines * LINE_BREAK.len()];
    // Indices and slice patterns cost no calls, even in an unoptimised build script.
    let (out, mut rest, mut end) = (&mut text[..], bytes, 2);
    (out[0], out[1]) = (b'b', b'"');
    let mut line_end = if bytes.len() > LINE_WIDTH / 8 { 0 } else { LINE_WIDTH };
    while let &[byte, ref after @ ..] = rest {
        if end >= line_end {
            out[end..][..LINE_BREAK.len()].copy_from_slice(LINE_BREAK.as_bytes());
            end += LINE_BREAK.len();
            line_end = end + LINE_WIDTH;
        }
        let (escape, len) = match byte {
            // Before a digit, the short escape would look like an octal one.
            0 if !matches!(after, [b'0'..=b'7', ..]) => (*b"\\0  ", 2),
            b'#'..=b'[' | b']'..=b'~' => ([byte; LONGEST_ESCAPE], 1),
            _ => ([b'\\', b'x', HEX[byte as usize >> 4], HEX[byte as usize & 15]], 4),
        };
        [out[end], out[end + 1], out[end + 2], out[end + 3]] = escape;
        (rest, end) = (after, end + len);
    }
    text.truncate(end);
    close(String::from_utf8(text).expect("the escapes are ASCII"))
}

/// A string literal that holds `parts` end to end, one on each line.
pub(crate) fn joined_string(parts: &[&str]) -> Literal {
    let mut text = String::from("\"");
    for part in parts.iter().filter(|part| !part.is_empty()) {
        text.push_str(LINE_BREAK);
        // A line break in a literal swallows the spaces after it.
        let rest = part.strip_prefix(' ').inspect(|_| text.push_str("\\x20")).unwrap_or(part);
        if rest.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
            text.push_str(rest);
        } else {
            write!(text, "{}", rest.escape_default()).expect("writing to a string cannot fail");
        }
    }
    close(text)
}

fn close(mut text: String) -> Literal {
    text.push('"');
    text.parse().expect("every special character is escaped")
}

/// The `Numbers` value for `values`, and the width that its type takes.
fn pack(values: impl IntoIterator<Item = u64>) -> (TokenStream, Literal) {
    let values: Vec<u64> = values.into_iter().collect();
    let width = values.iter().max().map_or(0, |largest| (u64::BITS - largest.leading_zeros()).div_ceil(8) as usize);
    let mut bytes = Vec::with_capacity(values.len() * width);
    for value in values {
        bytes.extend_from_slice(&value.to_le_bytes()[..width]);
    }
    let bytes = byte_string(&bytes);
    (quote! { Numbers(#bytes) }, Literal::usize_unsuffixed(width))
}

/// The `Numbers` value that holds where each part starts, and where the last ends.
fn pack_bounds(lengths: impl Iterator<Item = usize>) -> (TokenStream, Literal) {
    let ends = lengths.scan(0, |end, length| {
        *end += length as u64;
        Some(*end)
    });
    pack([0].into_iter().chain(ends))
}

/// What `Numbers::optional` reads back as `index`.
pub(crate) fn optional(index: Option<usize>) -> usize {
    index.map_or(0, |index| index + 1)
}

/// The statics of one generated module, which must import what it uses of `super::packed`.
#[derive(Default)]
pub(crate) struct Tables(Vec<TokenStream>);

impl Tables {
    /// Adds a `Numbers`.
    pub fn wide_numbers(&mut self, name: &str, values: impl IntoIterator<Item = u64>) {
        let (value, width) = pack(values);
        self.add(name, quote! { Numbers<#width> }, value);
    }

    /// Adds a `Numbers` of indices.
    pub fn numbers(&mut self, name: &str, values: impl IntoIterator<Item = usize>) {
        self.wide_numbers(name, values.into_iter().map(|value| value as u64));
    }

    /// Adds a `Lists`.
    pub fn lists<L: IntoIterator<Item = usize>>(&mut self, name: &str, lists: impl IntoIterator<Item = L>) {
        let mut items = Vec::new();
        let (bounds, bound_width) = pack_bounds(lists.into_iter().map(|list| {
            let start = items.len();
            items.extend(list.into_iter().map(|item| item as u64));
            items.len() - start
        }));
        let (items, item_width) = pack(items);
        self.add(
            name,
            quote! { Lists<#bound_width, #item_width> },
            quote! { Lists { bounds: #bounds, items: #items } },
        );
    }

    /// Adds a `Strings`.
    pub fn strings<'a>(&mut self, name: &str, strings: impl IntoIterator<Item = &'a str>) {
        let strings: Vec<&str> = strings.into_iter().collect();
        let (bounds, width) = pack_bounds(strings.iter().map(|string| string.len()));
        let text = joined_string(&strings);
        self.add(name, quote! { Strings<#width> }, quote! { Strings { bounds: #bounds, text: #text } });
    }

    /// Adds a `Strings` called `name` with every string, and a `Lists` of indices into it called `lists_name`.
    pub fn string_lists<'a>(&mut self, name: &str, lists_name: &str, lists: impl Iterator<Item = &'a [String]>) {
        let mut strings = Vec::new();
        let ranges = lists.map(|list| {
            strings.extend(list.iter().map(String::as_str));
            strings.len() - list.len()..strings.len()
        });
        self.lists(lists_name, ranges);
        self.strings(name, strings);
    }

    /// The items, visible to sibling modules.
    pub fn into_tokens(self) -> TokenStream {
        let items = self.0;
        quote! { #(pub(super) #items)* }
    }

    /// The items, visible in their own module alone.
    pub fn into_private_tokens(self) -> TokenStream {
        self.0.into_iter().collect()
    }

    fn add(&mut self, name: &str, kind: TokenStream, value: TokenStream) {
        let name = format_ident!("{name}");
        self.0.push(quote! { static #name: #kind = #value; });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_hold_exactly_their_input() {
        let bytes: Vec<u8> = (0..=255).collect();
        let syn::Lit::ByteStr(literal) = syn::Lit::new(byte_string(&bytes)) else { panic!("not a byte string") };
        assert_eq!(literal.value(), bytes);

        let parts = ["  a", "", "\"\\", "\tb\n", "\u{202e}é"];
        let syn::Lit::Str(literal) = syn::Lit::new(joined_string(&parts)) else { panic!("not a string") };
        assert_eq!(literal.value(), parts.concat());
    }
}
