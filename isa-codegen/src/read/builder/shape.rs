//! Accounts for the bits of one shape, and gives it its effects.

use super::{bit_set::BitSet, layout::MemoryOrder};
use crate::model::{Bits, FIRST_ALIAS_BIT, Id, MAX_SIZE, MemoryAccess, Origin, Place, PlaceBit, Register, Shape};

/// Each bit of a shape is fixed unless it is claimed or ignored. Positions are in memory order.
pub(crate) struct ShapeBuilder {
    pub size: u8,
    /// The bits that operands, modifiers and locals take.
    pub claimed: BitSet,
    /// The bits that decoding accepts with any value.
    pub ignored: BitSet,
    /// The constants, and the defaults of what is claimed.
    pub template: Bits,
}

impl ShapeBuilder {
    /// `ones` are the constant ones of `Inst`.
    pub fn new(order: MemoryOrder, ones: BitSet) -> Self {
        Self { size: order.size, claimed: BitSet::EMPTY, ignored: BitSet::EMPTY, template: order.arrange(ones).into() }
    }

    /// A place of `width` bits after the locals that are claimed, if there is room.
    pub fn local(&self, width: u32) -> Option<Place> {
        let start = MAX_SIZE as u32 * 8 + (self.claimed & BitSet::LOCALS).len();
        let bits = (start..start + width).map(|position| u8::try_from(position).ok().map(PlaceBit::At));
        Some(Place::new(&bits.collect::<Option<Vec<_>>>()?))
    }

    /// A place of `width` bits after the operands that an alias has so far, if there is room.
    pub fn alias_operand(&self, width: u32) -> Option<Place> {
        let start = u32::from(FIRST_ALIAS_BIT) + (self.claimed & !BitSet::LOCALS).len();
        (start + width <= MAX_SIZE as u32 * 8).then(|| Place::consecutive(start as u8, width as u8))
    }

    /// `whole`, with the bits that are not claimed as constants.
    pub fn fold_constants(&self, whole: &Place) -> Place {
        let mut place = Place { width: whole.width, constant: whole.constant, runs: Vec::new() };
        for (offset, position) in whole.stored_bits() {
            if self.claimed.has(position) {
                place.store(offset, position);
            } else {
                place.constant |= u64::from(self.template.get(position)) << offset;
            }
        }
        place
    }

    /// The bits that decoding requires to have their value.
    pub fn fixed(&self) -> BitSet {
        BitSet::bytes(self.size) & !(self.claimed | self.ignored)
    }

    /// A shape with these bits, to which the reader adds what they mean.
    pub fn shape(&self, name: &str, origin: Origin) -> Shape {
        let (fixed, locals) = (self.fixed().into(), self.template.part(MAX_SIZE / 8));
        Shape { name: name.to_owned(), size: self.size, fixed, locals, origin, ..Shape::default() }
    }
}

/// What an operation always does, whatever its encoding.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Effects {
    pub uses: Vec<Id<Register>>,
    pub defs: Vec<Id<Register>>,
    pub memory: Vec<MemoryAccess>,
}

impl Shape {
    /// Adds `effects`, and drops the conditional ones that they make redundant.
    pub(crate) fn add_effects(&mut self, effects: &Effects) {
        for (registers, conditions, added) in [
            (&mut self.uses, &mut self.use_conditions, &effects.uses),
            (&mut self.defs, &mut self.def_conditions, &effects.defs),
        ] {
            conditions.retain(|(register, _)| !added.contains(register));
            for register in added {
                if !registers.contains(register) {
                    registers.push(*register);
                }
            }
        }
        self.memory.splice(0..0, effects.memory.iter().copied());
        self.drop_repeated_uses();
    }

    /// Drops the registers that operands lead to, if they are read in any case.
    pub(crate) fn drop_repeated_uses(&mut self) {
        let is_conditional = |register| self.use_conditions.iter().any(|&(known, _)| known == register);
        self.operand_uses.retain(|&(register, _)| !self.uses.contains(&register) || is_conditional(register));
    }
}
