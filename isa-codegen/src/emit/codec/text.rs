//! Packs the tables that print and parse one generation.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    BankPacker,
    exprs::Functions,
    nodes::Node,
    packing::{Rows, Strings, field},
    steps::Step,
};
use crate::{
    emit::EmitError,
    model::{Id, Slot, Syntax},
    support::{
        rows::{SlotRow, access},
        text_rows::{NodeRow, SettingRow, ShapeTextRow, StepRow},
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
    pub nodes: Rows<NodeRow>,
    pub settings: Rows<SettingRow>,
    pub parsed: FxHashMap<Id<Syntax>, Vec<Node>>,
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
        settings: Rows::new("settings"),
        parsed: FxHashMap::default(),
        packed_slots: FxHashMap::default(),
        operand_slots: bank.shapes.iter().flat_map(|shape| &shape.operands).map(|operand| operand.slot).collect(),
    };
    let (mut shapes, mut longest) = (Vec::new(), 0);
    for shape in sources.into_iter().map(|id| &bank.shapes[id]) {
        let (steps, length) = packer.program(&shape.suffix, shape.syntax)?;
        shapes.push(ShapeTextRow { steps, locals: shape.locals, nodes: packer.line(shape.syntax) });
        longest = longest.max(length);
    }
    longest += bank.forms.iter().map(|form| form.mnemonic.len()).max().unwrap_or(0);
    let spellings = packer.spellings();
    let (exprs, functions) = packer.functions.finish()?;
    let fields = [
        field("shapes", &shapes),
        packer.steps.into_field()?,
        packer.nodes.into_field()?,
        packer.settings.into_field()?,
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
}
