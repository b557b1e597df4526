//! Operands whose codes are computed from the stored bits.

use super::{Bits, Encoder, Function, Id, Isa, Misfit, Place};

/// Leads from an instruction's bits to the code that a slot's value set sees, and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    /// Gives that code.
    pub value: Id<Function>,
    /// Gives the code to store, when the working space has the one that is wanted. Without it, all are tried.
    pub inverse: Option<Id<Function>>,
    /// Whether the stored bits mean anything.
    pub valid: Option<Id<Function>>,
}

impl Isa {
    /// The code that `formula` gives, or `None` if the bits are reserved.
    pub(crate) fn computed_code(self, formula: Id<Formula>, bits: &Bits) -> Option<u64> {
        let &Formula { value, valid, .. } = self.codec().formulas.row(formula);
        valid.is_none_or(|valid| self.compute(valid, bits) != 0).then(|| self.compute(value, bits) as u64)
    }
}

impl Encoder {
    /// What to store at `place` for `formula` to give `wanted`. An inverse is only a guess, which is checked.
    #[cold]
    pub(crate) fn invert(&self, formula: Id<Formula>, place: Id<Place>, wanted: u64) -> Result<u64, Misfit> {
        let (isa, &Place { stored, constant }) = (self.isa, self.isa.codec().places.row(place));
        let gives_it = |&code: &u64| {
            let mut trial = Self::new(isa, self.bits, self.size);
            trial.store_code(place, code).is_ok() && isa.computed_code(formula, &trial.bits) == Some(wanted)
        };
        let found = if let Some(inverse) = isa.codec().formulas.row(formula).inverse {
            let mut bits = self.bits;
            bits.set_part(3, wanted);
            Some(isa.compute(inverse, &bits) as u64 & stored | constant).filter(gives_it)
        } else {
            let next = |code: &u64| Some(code.wrapping_sub(stored) & stored).filter(|&next| next != 0);
            core::iter::successors(Some(0), next).map(|code| code | constant).find(gives_it)
        };
        found.ok_or(Misfit::Unencodable)
    }
}
