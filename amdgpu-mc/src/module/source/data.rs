//! The sections that hold no code.

use std::{fmt::Write, ops::Range};

use super::{Spots, names::string};
use crate::{
    metadata::{Metadata, note, schema, yaml},
    module::{Section, SectionKind, System},
};

/// How many bytes a line shows.
const LINE_SIZE: usize = 32;

/// The blocks of metadata that give a section, if any do.
pub(super) fn metadata(section: &Section, system: System) -> Option<String> {
    let is_usual =
        section.name == ".note" && section.alignment == 4 && section.flags.allocated == (system == System::Hsa);
    let notes = note::split(&section.bytes)
        .filter(|it| is_usual && section.flags.kind == SectionKind::Note && !it.is_empty())?;
    let block = |(kind, bytes): (note::Kind<'_>, &[u8])| {
        let text = Metadata::decode(bytes).filter(|_| kind == note::METADATA)?.to_string();
        let mut again = yaml::parse(&text).ok()?;
        let name = if system == System::Hsa {
            schema::check(&mut again).map(|()| "amdgpu_metadata").ok()?
        } else {
            "amdgpu_pal_metadata"
        };
        (Metadata(again.into_value()).encode() == bytes).then(|| format!("\t.{name}\n{text}\t.end_{name}\n"))
    };
    notes.into_iter().map(block).collect()
}

fn bytes(section: &Section, range: Range<u64>, out: &mut String) {
    let Some(mut rest) = section.bytes.get(range.start as usize..range.end as usize) else {
        return out.extend((!range.is_empty()).then(|| format!("\t.zero {}\n", range.end - range.start)));
    };
    while !rest.is_empty() {
        let zeros = rest.iter().take_while(|&&byte| byte == 0).count();
        let is_letter = |byte: &&u8| byte.is_ascii_graphic() || b" \n\t".contains(byte);
        let letters = rest.iter().take(4096).take_while(is_letter).count();
        let line = &rest[..rest.len().min(LINE_SIZE)];
        let size = if zeros >= LINE_SIZE {
            _ = writeln!(out, "\t.zero {}", zeros & !3);
            zeros & !3
        } else if rest.get(letters) == Some(&0) && (section.flags.strings || letters >= 12) {
            _ = writeln!(out, "\t.asciz {}", string(&rest[..letters]));
            letters + 1
        } else if let (words @ [_, ..], _) = line.as_chunks() {
            let separators = ["\t.long "].into_iter().chain([", "; LINE_SIZE]);
            words
                .iter()
                .zip(separators)
                .for_each(|(&word, before)| _ = write!(out, "{before}{:#010x}", u32::from_le_bytes(word)));
            out.push('\n');
            4 * words.len()
        } else {
            _ = writeln!(out, "\t.byte {:#04x}", line[0]);
            1
        };
        rest = &rest[size..];
    }
}

pub(super) fn contents(section: &Section, spots: &Spots) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (&offset, spot) in spots {
        bytes(section, done..offset, &mut out);
        out += &spot.lines();
        done = offset + spot.contents.as_ref().map_or(0, |(size, _)| *size);
        out.extend(spot.contents.iter().flat_map(|(_, text)| [text, "\n"]));
    }
    bytes(section, done..section.size, &mut out);
    out
}
