//! What it takes to put the parts of a shape into words.

use crate::{
    model::{Bank, Bits, Codec, Expr, Id, Isa, Shape, Slot},
    snapshot::{self, Codes, Outlines},
};

/// A bank, with words for its types and its syntax.
pub(super) struct Words<'a> {
    isa: &'a Isa,
    pub codec: &'a Codec,
    pub bank: &'a Bank,
    pub types: Vec<Vec<Codes>>,
    outlines: Outlines<'a>,
}

impl<'a> Words<'a> {
    /// One for each bank.
    pub fn all(isa: &'a Isa) -> Vec<Self> {
        let of = |codec: &'a Codec, bank: &'a Bank| {
            let types = bank.types.iter().map(|kind| snapshot::describe(isa, codec, kind)).collect();
            Self { isa, codec, bank, types, outlines: Outlines::in_full(bank) }
        };
        isa.codec.iter().flat_map(|codec| codec.banks.iter().map(move |bank| of(codec, bank))).collect()
    }

    pub fn context(&self, shape: Id<Shape>) -> Context<'_> {
        let Self { isa, codec, bank, types, outlines } = self;
        Context { isa, codec, bank, types, outlines, shape: &bank.shapes[shape] }
    }
}

/// A shape, with the [`Words`] of its bank.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub isa: &'a Isa,
    pub codec: &'a Codec,
    pub bank: &'a Bank,
    pub types: &'a [Vec<Codes>],
    outlines: &'a Outlines<'a>,
    pub shape: &'a Shape,
}

impl<'a> Context<'a> {
    /// An outline of the text after the mnemonic.
    pub fn syntax(self) -> Option<String> {
        self.shape.syntax.map(|syntax| format!("{}{}", self.shape.suffix, self.outlines.outline(syntax)))
    }

    /// The slots of the operands.
    pub fn slots(self) -> impl Iterator<Item = &'a Slot> {
        self.shape.operands.iter().map(move |operand| &self.bank.slots[operand.slot])
    }

    /// The operands whose bits or modifiers `expr` reads.
    pub fn deciding(self, expr: Id<Expr>) -> impl Iterator<Item = &'a Slot> {
        let inputs = self.inputs(expr);
        self.shape.operands.iter().zip(self.slots()).filter_map(move |(operand, slot)| {
            let stored = self.bank.places[slot.place].stored_bits().map(|(_, position)| position);
            let mut positions = stored.chain(operand.modifiers.iter().map(|&(_, position)| position));
            positions.any(|position| inputs.get(position)).then_some(slot)
        })
    }

    pub fn inputs(self, expr: Id<Expr>) -> Bits {
        let mut inputs = Bits::ZERO;
        self.bank.mark_inputs(expr, &mut inputs);
        inputs
    }

    /// The number that diagrams give the bit at `position` in memory order.
    pub fn bit_number(self, position: u8) -> usize {
        snapshot::renumber(self.codec.big_endian, self.shape.size.into(), position.into())
    }
}
