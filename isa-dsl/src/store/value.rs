//! Values: one word each, equal exactly when their words are.

use super::{DefId, Sym};

/// A value or an unfinished expression. The default is `?`.
///
/// Small integers, bits, strings and records are held in the word itself; the rest index [`Nodes`](super::node::Nodes). The top bit marks
/// a value as *open*: it still holds an expression. Evaluation passes over all others without reading memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Val(pub u32);

pub(super) const OPEN: u32 = 1 << 31;
pub(super) const SMALL_INT: u32 = 1 << 30;
pub(super) const INDEX_BITS: u32 = 27;
pub(super) const INDEX: u32 = (1 << INDEX_BITS) - 1;
const STRING: u32 = 2 << INDEX_BITS;
const CODE: u32 = 3 << INDEX_BITS;
const DEF: u32 = 1 << INDEX_BITS;
pub(super) const NODE: u32 = 4 << INDEX_BITS;

impl Val {
    pub const UNSET: Val = Val(0);
    pub const ZERO: Val = Val(2);
    pub const ONE: Val = Val(3);

    #[inline(always)]
    pub fn bit(set: bool) -> Val {
        Val(2 | set as u32)
    }

    /// An integer known to need under 30 bits.
    #[inline(always)]
    pub const fn small(n: u32) -> Val {
        Val(SMALL_INT | n)
    }

    #[inline(always)]
    pub fn string(sym: Sym) -> Val {
        Val(STRING | sym.0)
    }

    /// A string that prints as `[{...}]` if `code` is set.
    #[inline(always)]
    pub fn text(sym: Sym, code: bool) -> Val {
        Val(if code { CODE } else { STRING } | sym.0)
    }

    #[inline(always)]
    pub fn def(id: DefId) -> Val {
        Val(DEF | id.0)
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 & OPEN != 0
    }

    #[inline(always)]
    pub fn is_unset(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn is_bit(self) -> bool {
        self.0 & !1 == 2
    }

    #[inline(always)]
    pub fn is_code(self) -> bool {
        self.0 & !INDEX == CODE
    }

    #[inline(always)]
    pub fn is_node(self) -> bool {
        self.0 & !INDEX & !OPEN == NODE
    }

    #[inline(always)]
    pub(super) fn is_small(self) -> bool {
        self.0 & SMALL_INT != 0
    }

    /// The number given to [`Val::small`].
    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 & !SMALL_INT
    }

    /// The symbol of what is known to be a string.
    #[inline(always)]
    pub fn sym(self) -> Sym {
        Sym(self.0 & INDEX)
    }

    #[inline(always)]
    pub fn as_sym(self) -> Option<Sym> {
        if self.0 >> (INDEX_BITS + 1) == 1 { Some(self.sym()) } else { None }
    }

    #[inline(always)]
    pub fn as_def(self) -> Option<DefId> {
        if self.0 & !INDEX == DEF { Some(DefId(self.0 & INDEX)) } else { None }
    }
}
