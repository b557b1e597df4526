//! Emits value sets and their segments.

use isa_runtime::{self as rt, Detail, Role, Tag};

use super::{Heading, Writer, call, flag, hex, list, nothing};
use crate::emit::Module;

const SEGMENT_LISTS: &str =
    "What codes mean: the kinds of value, and in brackets the segments. The first to hold a code counts.";
const SEGMENTS: &str =
    "Ranges of codes with their meaning. A row has the first and the last code, then what the first stands for, and
for numbers how much more each next one does.";

const KINDS: [(Tag, &str); 10] = [
    (Tag::RAW, "RAW"),
    (Tag::INT, "INT"),
    (Tag::LITERAL, "LITERAL"),
    (Tag::REG, "REG"),
    (Tag::FLOAT, "FLOAT"),
    (Tag::KEYWORD, "KEYWORD"),
    (Tag::OPERATION, "OPERATION"),
    (Tag::ABSENT, "ABSENT"),
    (Tag::LIST, "LIST"),
    (Tag::ADDRESS, "ADDRESS"),
];

impl Writer<'_> {
    pub(super) fn value_sets(&self) -> Module {
        let doc = "The values of operands: their codes, their kind of data, and how numbers are compared.";
        let heading = Heading { name: "value_sets", doc, uses: &["segment_lists"], types: "Table<ValueSet, ()>" };
        let row = |row: &rt::ValueSet| {
            let segments = &self.names.segment_lists[row.segments];
            let floats = row.floats.map_or("None".to_owned(), |it| format!("floats({}, {})", it.exponent, it.fraction));
            let holding = call("holding", row.value_type.map(|id| self.enums.value_types.path(id.index())));
            format!(
                "values({segments}){holding}{}",
                call("patterns", (row.pattern_width != 0).then(|| format!("{}, {floats}", row.pattern_width)))
            )
        };
        self.style.table(&heading, (&self.tables.value_sets, &self.names.value_sets), row, nothing)
    }

    pub(super) fn segment_lists(&self) -> Module {
        let heading = Heading {
            name: "segment_lists",
            doc: SEGMENT_LISTS,
            uses: &["segments"],
            types: "Table<SegmentList, Id<Segment>>",
        };
        let row = |row: &rt::SegmentList| {
            format!(
                "kinds(&[{}])",
                list(KINDS.iter().filter(|&&(kind, _)| row.has(kind)), |(_, name)| format!("Tag::{name}"))
            )
        };
        self.style.table(&heading, (&self.tables.segment_lists, &self.names.segment_lists), row, |&id| {
            self.names.segments[id].clone()
        })
    }

    pub(super) fn segments(&self) -> Module {
        let heading = Heading { name: "segments", doc: SEGMENTS, uses: &[], types: "Table<Segment, ()>" };
        self.style.table(&heading, (&self.tables.segments, &self.names.segments), |row| self.segment(row), nothing)
    }

    fn segment(&self, row: &rt::Segment) -> String {
        let (enums, &rt::Segment { first, last, scale, tag, .. }) = (self.enums, row);
        let (codes, start) = (
            if last > 0xffff { format!("{}, {}", hex(first), hex(last)) } else { format!("{first}, {last}") },
            row.number(first),
        );
        let plain = match (tag.kind(), row.detail) {
            (_, Detail::Float(pattern)) => {
                format!("float({codes}, {}, {})", hex(start as u64), hex(u64::from_le_bytes(pattern)))
            }
            (_, Detail::Literal(literal)) => format!("literal({codes}, {literal:?})"),
            (Tag::REG, _) if tag.file() == 0 => {
                format!("named({codes}, {}, {scale})", enums.registers.path(start as usize))
            }
            (Tag::REG, _) => {
                format!("registers({codes}, {}, {start}, {scale}, {})", enums.files.path(tag.file()), tag.count())
            }
            (Tag::LIST, _) => format!("lists({codes}, {}, {start}, {scale})", enums.files.path(tag.file())),
            (Tag::INT, _) => format!("ints({codes}, {start}, {scale})"),
            (Tag::RAW, _) => format!("raw({codes}, {start}, {scale})"),
            (Tag::KEYWORD, _) => format!("keyword({codes}, {})", enums.keywords.path(start as usize)),
            (Tag::OPERATION, _) => format!("operation({codes}, {})", enums.opcodes.path(start as usize)),
            _ => format!("absent({codes})"),
        };
        let has_detail = matches!(
            row.detail,
            Detail::Numbered | Detail::Unsigned(_) | Detail::List(..) | Detail::Int(true, _) | Detail::Int(_, Some(_))
        );
        let changes = [
            call("step", (row.step != 1).then_some(row.step)),
            call("detail", has_detail.then(|| format!("Detail::{:?}", row.detail))),
            call("role", (row.role != Role::Both).then(|| format!("Role::{:?}", row.role))),
            call("marked", (tag.modifiers() != 0).then(|| self.modifiers(tag.modifiers()))),
            flag("at_least", tag.is_minimum()),
        ];
        plain + &changes.concat()
    }
}
