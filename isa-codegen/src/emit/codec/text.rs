//! Packs the tables that print and parse one generation.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    BankPacker,
    exprs::Functions,
    packing::{Rows, Strings, field},
    steps::Step,
};
use crate::{
    emit::EmitError,
    model::{Id, Meaning, NumberChange, Slot, Syntax},
    support::{
        rows::{SlotRow, access},
        text_rows::{NodeRow, ShapeTextRow, StepRow, change, start_bit, syntax},
    },
};

/// The text tables of one bank, while they are filled.
pub(super) struct TextPacker<'a, 'b> {
    pub core: &'b mut BankPacker<'a>,
    pub functions: Functions<'a>,
    pub strings: Strings,
    pub lists: Rows<u16>,
    pub steps: Rows<StepRow>,
    pub lowered: FxHashMap<Id<Syntax>, Vec<Step>>,
    nodes: Rows<NodeRow>,
    constants: Rows<u64>,
    packed_nodes: FxHashMap<Id<Syntax>, u16>,
    packed_slots: FxHashMap<Id<Slot>, u16>,
    operand_slots: FxHashSet<Id<Slot>>,
}

/// The items of the bank's text module, and the length of its longest line. Slots that only syntax uses join `core`.
pub(super) fn pack(core: &mut BankPacker<'_>) -> Result<(TokenStream, usize), EmitError> {
    let (bank, sources) = (core.bank, core.shape_sources.clone());
    let mut packer = TextPacker {
        core,
        functions: Functions::new(bank),
        strings: Strings::default(),
        lists: Rows::new("lists"),
        steps: Rows::new("steps"),
        lowered: FxHashMap::default(),
        nodes: Rows::new("nodes"),
        constants: Rows::new("constants"),
        packed_nodes: FxHashMap::default(),
        packed_slots: FxHashMap::default(),
        operand_slots: bank.shapes.iter().flat_map(|shape| &shape.operands).map(|operand| operand.slot).collect(),
    };
    let (mut shapes, mut longest) = (Vec::new(), 0);
    let nothing = packer.nodes.intern(NodeRow { kind: syntax::SEQUENCE, nullable: 1, ..NodeRow::default() });
    for shape in sources.into_iter().map(|id| &bank.shapes[id]) {
        let (steps, length) = packer.program(&shape.suffix, shape.syntax)?;
        shapes.push(ShapeTextRow {
            steps,
            locals: shape.locals,
            node: shape.syntax.map_or(nothing, |root| packer.node(root)),
        });
        longest = longest.max(length);
    }
    longest += bank.forms.iter().map(|form| form.mnemonic.len()).max().unwrap_or(0);
    let spellings = packer.spellings();
    let (exprs, functions) = packer.functions.finish()?;
    let fields = [
        field("shapes", &shapes),
        packer.steps.into_field()?,
        packer.nodes.into_field()?,
        packer.constants.into_field()?,
        field("spellings", &spellings),
        packer.lists.into_field()?,
        packer.strings.into_field()?,
        exprs,
    ];
    let kind = quote! { super::text_bank::TextBank };
    Ok((quote! { pub(super) static BANK: #kind = #kind { #(#fields),* }; #functions }, longest))
}

impl TextPacker<'_, '_> {
    pub fn slot(&mut self, id: Id<Slot>) -> u16 {
        *self.packed_slots.entry(id).or_insert_with(|| {
            // The parser tells an operand from a view of its bits by this.
            let read = if self.operand_slots.contains(&id) { access::ALWAYS } else { access::NEVER };
            self.core.slot(id, SlotRow { read, ..SlotRow::default() })
        })
    }

    fn node(&mut self, id: Id<Syntax>) -> u16 {
        if let Some(&index) = self.packed_nodes.get(&id) {
            return index;
        }
        let row = self.node_row(&self.core.bank.syntax[id]);
        let index = self.nodes.intern(row);
        self.packed_nodes.insert(id, index);
        index
    }

    fn node_row(&mut self, node: &Syntax) -> NodeRow {
        let silent = |kind| NodeRow { kind, nullable: 1, ..NodeRow::default() };
        match node {
            Syntax::Text(text) => {
                let (first, range) = (text.bytes().find(|&byte| byte != b' '), self.strings.add(text));
                NodeRow {
                    nullable: first.is_none().into(),
                    starts: first.map_or(0, start_bit),
                    range,
                    ..silent(syntax::TEXT)
                }
            }
            Syntax::Slot(slot) => {
                NodeRow { nullable: 0, a: self.slot(*slot), starts: self.slot_starts(*slot), ..silent(syntax::SLOT) }
            }
            Syntax::Sequence(parts) => {
                let (mut row, parts) = self.parent(syntax::SEQUENCE, parts.iter().copied());
                let reached = parts.iter().position(|part| part.nullable == 0).map_or(parts.len(), |last| last + 1);
                row.starts = parts[..reached].iter().fold(0, |starts, part| starts | part.starts);
                row
            }
            Syntax::First(alternatives) => {
                let (row, parts) = self.parent(syntax::FIRST, alternatives.iter().map(|&(_, alternative)| alternative));
                NodeRow { nullable: parts.iter().any(|part| part.nullable != 0).into(), ..row }
            }
            Syntax::AnyOrder { separator, items } => {
                NodeRow { a: self.node(*separator), ..self.parent(syntax::ANY_ORDER, items.iter().copied()).0 }
            }
            Syntax::Optional(_, inner) => {
                let a = self.node(*inner);
                NodeRow { a, starts: self.nodes.get(a).starts, ..silent(syntax::OPTIONAL) }
            }
            Syntax::Number(wanted, inner) => {
                let b = match wanted {
                    NumberChange::Negate => change::NEGATE,
                    NumberChange::Absolute => change::ABSOLUTE,
                    NumberChange::ForceLiteral => change::FORCE_LITERAL,
                };
                let a = self.node(*inner);
                let NodeRow { nullable, starts, .. } = self.nodes.get(a);
                NodeRow { a, b: b.into(), nullable, starts, ..silent(syntax::NUMBER) }
            }
            Syntax::Fix(place, code) => {
                NodeRow { a: self.core.place(*place), b: self.constants.intern(*code), ..silent(syntax::FIX) }
            }
            Syntax::Require(holds, message) => {
                NodeRow { b: self.functions.index(*holds), range: self.strings.add(message), ..silent(syntax::REQUIRE) }
            }
            Syntax::Derive(slot, value) => {
                NodeRow { a: self.slot(*slot), b: self.functions.index(*value), ..silent(syntax::DERIVE) }
            }
        }
    }

    /// A node that starts as any of `children` does and is nullable if all are, and their rows.
    fn parent(&mut self, kind: u8, children: impl Iterator<Item = Id<Syntax>>) -> (NodeRow, Vec<NodeRow>) {
        let indices: Vec<u16> = children.map(|child| self.node(child)).collect();
        let rows: Vec<NodeRow> = indices.iter().map(|&index| self.nodes.get(index)).collect();
        let starts = rows.iter().fold(0, |starts, row| starts | row.starts);
        let nullable = rows.iter().all(|row| row.nullable != 0).into();
        (NodeRow { kind, nullable, starts, range: self.lists.range(&indices), ..NodeRow::default() }, rows)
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
