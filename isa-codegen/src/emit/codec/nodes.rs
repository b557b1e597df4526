//! Lowers syntax to the parser's nodes, leaving out all that only the printer needs.

use super::{
    guards::{join, settings},
    text::TextPacker,
};
use crate::{
    model::{Id, Meaning, NumberChange, Slot, Syntax},
    support::{
        rows::Range,
        text_rows::{NodeRow, SettingRow, change, is_word, start_bit, syntax, word_bit},
    },
};

/// The start bits of letters and digits.
const ALPHANUMERIC: u64 = ((1 << 26) - 1) << 1 | ((1 << 10) - 1) << b'0';

/// A node that is not in the table yet.
#[derive(Clone, Copy)]
pub(super) struct Node {
    row: NodeRow,
    role: Role,
}

/// What a node is to its neighbours.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Other,
    Blank,
    Comma,
    OptionalComma,
    Setting(SettingRow),
    /// At a letter or a digit, the first thing that it tries is this setting and this slot.
    Value(SettingRow, u16),
}

impl From<NodeRow> for Node {
    fn from(row: NodeRow) -> Self {
        Self { row, role: Role::Other }
    }
}

/// A node that reads no text.
fn silent(kind: u8) -> NodeRow {
    NodeRow { kind, nullable: 1, ..NodeRow::default() }
}

impl TextPacker<'_, '_> {
    /// The list of nodes that parses all that follows a mnemonic.
    pub(super) fn line(&mut self, syntax: Option<Id<Syntax>>) -> Range {
        let parts = syntax.map(|root| self.parts(root)).unwrap_or_default();
        // A mnemonic ends at a word boundary, which is all that a blank checks.
        let blanks = parts.iter().take_while(|part| part.role == Role::Blank).count();
        self.sequence(&parts[blanks..]).range
    }

    /// The nodes that parse `id` one after the other.
    fn parts(&mut self, id: Id<Syntax>) -> Vec<Node> {
        if !self.parsed.contains_key(&id) {
            let parts = self.new_parts(&self.core.bank.syntax[id]);
            self.parsed.insert(id, parts);
        }
        self.parsed[&id].clone()
    }

    fn node(&mut self, id: Id<Syntax>) -> Node {
        let parts = self.parts(id);
        if let [only] = parts[..] {
            return only;
        }
        let before = |role, part: &Node| match (role, part.role) {
            (Role::Value(later, slot), Role::Setting(setting)) => Some(Role::Value(join(setting, later)?, slot)),
            _ => None,
        };
        let role = parts.split_last().and_then(|(last, others)| others.iter().try_fold(last.role, before));
        Node { row: self.sequence(&parts), role: role.unwrap_or(Role::Other) }
    }

    fn new_parts(&mut self, node: &Syntax) -> Vec<Node> {
        vec![match node {
            Syntax::Sequence(parts) => return parts.iter().flat_map(|&part| self.parts(part)).collect(),
            Syntax::Fix(place, code) => match settings(&self.core.bank.places[*place], *code) {
                Some(settings) => return settings.into_iter().map(|setting| self.setting(setting)).collect(),
                None => NodeRow { kind: syntax::FIRST, ..NodeRow::default() }.into(),
            },
            Syntax::Text(text) => self.text(text),
            Syntax::Slot(slot) => {
                let (a, starts) = (self.slot(*slot), self.slot_starts(*slot));
                let b = self.settings.intern(SettingRow::default());
                let row = NodeRow { kind: syntax::SLOT, a, b, starts, words: u32::MAX, ..NodeRow::default() };
                Node { row, role: Role::Value(SettingRow::default(), a) }
            }
            Syntax::First(alternatives) => {
                let nodes: Vec<Node> = alternatives.iter().map(|&(_, alternative)| self.node(alternative)).collect();
                let tried = nodes.iter().find(|node| node.row.nullable != 0 || node.row.starts & ALPHANUMERIC != 0);
                let role = tried.map(|node| node.role).filter(|role| matches!(role, Role::Value(..)));
                let nullable = nodes.iter().any(|node| node.row.nullable != 0).into();
                let rows: Vec<NodeRow> = nodes.iter().map(|node| node.row).collect();
                let row = NodeRow { nullable, idle: 0, ..self.parent(syntax::FIRST, &rows) };
                Node { row, role: role.unwrap_or(Role::Other) }
            }
            Syntax::AnyOrder { separator, items } => {
                let rows: Vec<NodeRow> = items.iter().map(|&item| self.node(item).row).collect();
                let idle = rows.iter().all(|row| row.kind == syntax::OPTIONAL).into();
                let separator = self.node(*separator).row;
                NodeRow { a: self.nodes.intern(separator), idle, ..self.parent(syntax::ANY_ORDER, &rows) }.into()
            }
            Syntax::Optional(_, inner) => {
                let Node { row, role } = self.node(*inner);
                let idle = u8::from(row.nullable == 0) | row.idle;
                Node {
                    row: NodeRow { nullable: 1, idle, ..self.wrapper(syntax::OPTIONAL, row) },
                    role: if role == Role::Comma { Role::OptionalComma } else { Role::Other },
                }
            }
            Syntax::Number(wanted, inner) => {
                let b = match wanted {
                    NumberChange::Negate => change::NEGATE,
                    NumberChange::Absolute => change::ABSOLUTE,
                    NumberChange::ForceLiteral => change::FORCE_LITERAL,
                };
                let inner = self.node(*inner).row;
                NodeRow { b: b.into(), ..self.wrapper(syntax::NUMBER, inner) }.into()
            }
            Syntax::Require(holds, message) => {
                let (b, range) = (self.functions.index(*holds), self.strings.add(message));
                NodeRow { b, range, ..silent(syntax::REQUIRE) }.into()
            }
            Syntax::Derive(slot, value) => {
                NodeRow { a: self.slot(*slot), b: self.functions.index(*value), ..silent(syntax::DERIVE) }.into()
            }
        }]
    }

    fn setting(&mut self, setting: SettingRow) -> Node {
        Node { row: NodeRow { b: self.settings.intern(setting), ..silent(syntax::FIX) }, role: Role::Setting(setting) }
    }

    fn text(&mut self, text: &str) -> Node {
        let bare = text.trim_matches(' ');
        let row = NodeRow { range: self.strings.add(bare), ..silent(syntax::TEXT) };
        let Some(first) = bare.bytes().next() else { return Node { row, role: Role::Blank } };
        let letters = bare.bytes().take_while(|&byte| is_word(byte) && !byte.is_ascii_digit()).count();
        // The line may leave out a space after the letters, and so run on.
        let runs_on = bare.as_bytes().get(letters) == Some(&b' ');
        let words = if runs_on { u32::MAX } else { word_bit(&bare.as_bytes()[..letters]) };
        let role = if bare == "," { Role::Comma } else { Role::Other };
        Node { row: NodeRow { nullable: 0, starts: start_bit(first), words, ..row }, role }
    }

    /// A node for `parts` in order. Each value gets its usual path, and one look at a byte skips a run of idle parts.
    fn sequence(&mut self, mut parts: &[Node]) -> NodeRow {
        let mut rows = Vec::new();
        while let Some(first) = parts.first() {
            let (row, count) = match (first.role, parts.get(1).map(|next| next.role)) {
                (Role::OptionalComma, Some(Role::Value(setting, slot))) => {
                    let both = self.in_order(&[first.row, parts[1].row]);
                    (self.usual_path(syntax::USUAL_AFTER_COMMA, both, setting, slot), 2)
                }
                (Role::Value(setting, slot), _) => (self.usual_path(syntax::USUAL, first.row, setting, slot), 1),
                _ => {
                    let idle: Vec<NodeRow> =
                        parts.iter().map(|part| part.row).take_while(|row| row.idle != 0).collect();
                    if idle.len() > 1 { (self.in_order(&idle), idle.len()) } else { (first.row, 1) }
                }
            };
            rows.push(row);
            parts = &parts[count..];
        }
        self.in_order(&rows)
    }

    fn in_order(&mut self, rows: &[NodeRow]) -> NodeRow {
        let reached = rows.iter().position(|row| row.nullable == 0).map_or(rows.len(), |last| last + 1);
        let (starts, words) = openings(&rows[..reached]);
        NodeRow { starts, words, ..self.parent(syntax::SEQUENCE, rows) }
    }

    fn usual_path(&mut self, kind: u8, whole: NodeRow, setting: SettingRow, slot: u16) -> NodeRow {
        let range = Range { packed: self.nodes.intern(whole).into() };
        NodeRow { kind, a: slot, b: self.settings.intern(setting), range, ..whole }
    }

    /// A node that starts as `inner` does, and has it in `a`.
    fn wrapper(&mut self, kind: u8, inner: NodeRow) -> NodeRow {
        NodeRow { kind, a: self.nodes.intern(inner), b: 0, range: Range::default(), ..inner }
    }

    /// A node that starts as any of `children` does, and is nullable or idle if all are.
    fn parent(&mut self, kind: u8, children: &[NodeRow]) -> NodeRow {
        let indices: Vec<u16> = children.iter().map(|&child| self.nodes.intern(child)).collect();
        let (starts, words) = openings(children);
        let (nullable, idle) = children.iter().fold((1, 1), |all, row| (all.0 & row.nullable, all.1 & row.idle));
        NodeRow { kind, nullable, idle, starts, words, range: self.lists.range(&indices), a: 0, b: 0 }
    }

    fn slot_starts(&self, id: Id<Slot>) -> u64 {
        let any_value = !b"\0,:)".iter().fold(0, |never, &byte| never | start_bit(byte));
        let bank = self.core.bank;
        let segments = bank.slots[id].typing.types().iter().flat_map(|&kind| &bank.types[kind].segments);
        segments.fold(0, |starts, segment| match &segment.meaning {
            Meaning::Absent => starts,
            Meaning::Name(text) | Meaning::Operation(_, text) => starts | text.bytes().next().map_or(0, start_bit),
            _ => starts | any_value,
        })
    }
}

/// The bytes and the words that any of `rows` can start with.
fn openings(rows: &[NodeRow]) -> (u64, u32) {
    rows.iter().fold((0, 0), |(starts, words), row| (starts | row.starts, words | row.words))
}
