//! Formats that hold no machine code for us. They are recognised so that they are not decoded as raw code.
//!
//! Most words are instructions, so a short signature alone proves nothing. Each test takes in more of the header.

use std::{fmt, io::Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};

/// A format that is neither raw code nor a file of [code objects](super::members).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreign {
    /// LLVM bitcode, bare or in its wrapper.
    Bitcode,
    /// A SPIR-V module.
    SpirV,
    /// Text, such as assembly source.
    Text,
    /// Text that spells bytes in hexadecimal.
    Hexadecimal,
    /// A file that is compressed or packed with this tool or method.
    Packed(&'static str),
    /// Some other format, by its name.
    Other(&'static str),
}

impl Foreign {
    pub(super) fn of(file: &[u8]) -> Option<Self> {
        let has = |offset: usize, bytes: &[u8]| file.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
        Some(match file {
            [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, 0, 0, 0, 0, ..] => Self::Bitcode,
            [3, 2, 0x23, 7, 0, _, 1, 0, ..] | [7, 0x23, 2, 3, 0, 1, _, 0, ..] => Self::SpirV,
            [0x1f, 0x8b, 8, 0..0x20, _, _, _, _, 0 | 2 | 4, ..] if GzDecoder::new(file).read(&mut [0]).is_ok() => {
                Self::Packed("gzip")
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Packed("zstd"),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Self::Packed("xz"),
            [0x5d, 0, 0, ..] if has(5, &[0xff; 8]) => Self::Packed("lzma"),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] if has(4, b"1AY&SY") => Self::Packed("bzip2"),
            [4, 0x22, 0x4d, 0x18, 0x40..0x80, 0x40 | 0x50 | 0x60 | 0x70, ..] => Self::Packed("lz4"),
            [b'P', b'K', 3, 4, 10..64, 0 | 3, _, 0..16, _, 0, ..] => Self::Packed("zip"),
            [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => Self::Packed("7z"),
            _ if has(257, b"ustar") => Self::Packed("tar"),
            [0x78, ..] if inflates(file) => Self::Packed("zlib"),
            [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xfe, 0xed, 0xfa, 0xce | 0xcf, ..] => Self::Other("a Mach-O file"),
            [0xca, 0xfe, 0xba, 0xbe | 0xbf, 0, 0, 0, 1..45, ..] => Self::Other("a universal Mach-O file"),
            [0xca, 0xfe, 0xba, 0xbe, ..] => Self::Other("a Java class"),
            [1, 0xdf | 0xf7, 0, ..] if has(20, b".text\0") || has(24, b".text\0") => Self::Other("an XCOFF file"),
            [3, 0xf0, 0, 0, 0, 0, 0, 0, ..] if file.len().is_multiple_of(80) => Self::Other("a GOFF file"),
            [0, b'a', b's', b'm', _, 0, _, 0, ..] => Self::Other("a WebAssembly module"),
            [0x50, 0xed, 0x55, 0xba, 1, 0, ..] => Self::Other("a CUDA fat binary"),
            [b'D', b'X', b'B', b'C', ..] if has(20, &[1, 0, 0, 0]) => Self::Other("a DirectX shader"),
            _ if has(0, b"ML\xefR") => Self::Other("MLIR bytecode"),
            _ if has(0, b"%PDF-1.") || has(0, b"%PDF-2.") => Self::Other("a PDF document"),
            _ if has(0, b"\x89PNG\r\n\x1a\n") => Self::Other("a PNG image"),
            [0xff, 0xfe, 1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => Self::Text,
            [0xfe, 0xff, 0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => Self::Text,
            _ => return text(file),
        })
    }
}

/// Whether `file` starts with a zlib stream that is whole, or sound for a long way.
fn inflates(file: &[u8]) -> bool {
    let mut decoder = ZlibDecoder::new(file).take(1 << 20);
    decoder.read_to_end(&mut Vec::new()).is_ok_and(|size| size != 0)
}

fn text(file: &[u8]) -> Option<Foreign> {
    if file.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return None;
    }
    let is_hexadecimal = |byte: &u8| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace() || b"x,[]".contains(byte);
    if file.len() >= 8 && file.iter().all(is_hexadecimal) {
        return Some(Foreign::Hexadecimal);
    }
    // Comments may be in any encoding.
    let is_legible = str::from_utf8(file).is_ok() || file.iter().filter(|it| !it.is_ascii()).count() <= file.len() / 16;
    // A few instructions can be printable by chance, but they fill whole words and spell nothing.
    let spells = |is_letter: fn(&u8) -> bool| {
        file.split(|byte| !is_letter(byte) && !b"_.".contains(byte)).any(|run| run.len() >= 5)
    };
    let has_name = spells(u8::is_ascii_lowercase) || spells(u8::is_ascii_uppercase);
    (is_legible && (has_name || !file.len().is_multiple_of(4))).then_some(Foreign::Text)
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bitcode => f.write_str("LLVM bitcode"),
            Self::SpirV => f.write_str("SPIR-V"),
            Self::Text => f.write_str("text"),
            Self::Hexadecimal => f.write_str("hexadecimal text"),
            Self::Packed(method) => write!(f, "a file packed with {method}"),
            Self::Other(name) => f.write_str(name),
        }
    }
}
