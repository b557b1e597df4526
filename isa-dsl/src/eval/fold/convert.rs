//! Conversions between types.

use crate::eval::Evaluator;
use crate::resources::with_stack;
use crate::store::{Op, Ty, TyKind, Val, mix};

/// Recent conversions, by hash: a value, a type and the result.
pub struct Conversions(Vec<(Val, Ty, Val)>);

const SLOTS: usize = 2048;

impl Default for Conversions {
    fn default() -> Self {
        Self(vec![(Val::UNSET, Ty::UNSET, Val::UNSET); SLOTS])
    }
}

impl Evaluator {
    /// `value` as a `ty`, if that can be had now.
    pub fn convert(&mut self, value: Val, ty: Ty) -> Option<Val> {
        let own = self.type_of(value);
        if own == ty || value.is_unset() {
            return Some(value);
        }
        if let Some(arm) = self.widened_arm(value, ty) {
            return with_stack(|| self.coerce(arm, ty));
        }
        match (self.store.nodes.op(value), self.store.types.kind(ty)) {
            (Op::Bit | Op::Bits, TyKind::Int) => self.as_int(value).map(|n| self.int(n)),
            (Op::Int, TyKind::Bit) => self.as_int(value).filter(|n| matches!(n, 0 | 1)).map(|n| Val::bit(n == 1)),
            (Op::Int, TyKind::Bits(width)) => {
                let n = self.as_int(value)?;
                let fits = width >= 64 || n >> width == 0 || (width > 0 && n >> (width - 1) == -1);
                fits.then(|| self.spread(value, ty, width))
            }
            (Op::Bits, TyKind::Bit) => match self.store.nodes.items(value) {
                &[bit] => Some(bit),
                _ => None,
            },
            (_, TyKind::Bits(1)) if own == Ty::BIT => Some(self.spread(value, ty, 1)),
            (Op::List, TyKind::List(element)) => with_stack(|| self.convert_list(value, ty, element)),
            _ => self.store.is_subtype(own, ty).then_some(value),
        }
    }

    /// The chosen arm of a `!cond` as a `ty`, the type of the whole.
    ///
    /// Bits that are unset, or stand for an operand, never become a number. So where they are widened to one, the cast
    /// is marked, and a conversion back to bits drops it.
    pub fn convert_arm(&mut self, arm: Val, ty: Ty) -> Val {
        let types = &self.store.types;
        let scalar = std::iter::successors(Some(self.type_of(arm)), |&ty| types.element(ty)).last();
        let widens = scalar.is_some_and(|scalar| matches!(types.kind(scalar), TyKind::Bit | TyKind::Bits(_)));
        match self.convert(arm, ty) {
            Some(converted) => converted,
            None if widens => self.store.nodes.open(Op::Cast, ty, [arm, Val::ONE, Val::UNSET], 0),
            None => self.coerce(arm, ty).unwrap_or(arm),
        }
    }

    /// The arm within a cast that [`convert_arm`](Self::convert_arm) has marked, if that converts to `ty` itself.
    fn widened_arm(&self, value: Val, ty: Ty) -> Option<Val> {
        let cast = self.store.nodes.is(value, Op::Cast).then(|| self.store.nodes.get(value))?;
        (cast.b == Val::ONE && self.store.is_convertible(self.type_of(cast.a), ty)).then_some(cast.a)
    }

    fn convert_list(&mut self, list: Val, ty: Ty, element: Ty) -> Option<Val> {
        let (start, mut changed) = (self.items.len(), false);
        for index in self.items_of(list, Op::List)? {
            let item = self.store.nodes.item(index);
            let Some(converted) = self.convert(item, element) else {
                self.items.truncate(start);
                return None;
            };
            changed |= converted != item;
            self.items.push(converted);
        }
        let list = if changed { self.gather(Op::List, ty, start, 0) } else { list };
        self.items.truncate(start);
        Some(list)
    }

    /// `value` as a `ty`, now or through a `!cast` that is evaluated later. None if the types rule it out.
    #[inline]
    pub fn coerce(&mut self, value: Val, ty: Ty) -> Option<Val> {
        let own = self.type_of(value);
        if own == ty { Some(value) } else { self.coerce_from(own, value, ty) }
    }

    fn coerce_from(&mut self, own: Ty, value: Val, ty: Ty) -> Option<Val> {
        // The same few records and numbers are converted over and over.
        let slot = mix(0, value.0, ty.0) as usize % SLOTS;
        match self.conversions.0[slot] {
            (from, to, result) if from == value && to == ty => return Some(result),
            _ => {}
        }
        let result = if self.store.is_subtype(own, ty) { Some(value) } else { self.convert(value, ty) };
        if let Some(result) = result {
            self.conversions.0[slot] = (value, ty, result);
        }
        match result {
            None if self.store.is_convertible(own, ty) => {
                Some(self.store.nodes.open(Op::Cast, ty, [value, Val::UNSET, Val::UNSET], 0))
            }
            converted => converted,
        }
    }

    /// `value` as a field of type `ty` holds it: coerced and, for `bits`, bit by bit.
    #[inline]
    pub fn fit(&mut self, value: Val, ty: Ty) -> Option<Val> {
        let value = self.coerce(value, ty)?;
        match self.store.types.kind(ty) {
            TyKind::Bits(width) if !self.store.nodes.is(value, Op::Bits) => Some(self.spread(value, ty, width)),
            _ => Some(value),
        }
    }

    /// The low `width` bits of `value`, as the `bits` type `ty`.
    fn spread(&mut self, value: Val, ty: Ty, width: u32) -> Val {
        let start = self.items.len();
        for index in 0..width {
            let bit = self.bit_of(value, index);
            self.items.push(bit);
        }
        self.gather(Op::Bits, ty, start, 0)
    }

    #[inline(always)]
    pub fn bit_of(&mut self, value: Val, index: u32) -> Val {
        if value.is_bit() || value.is_unset() {
            return value;
        }
        if value.is_node() {
            let node = self.store.nodes.get(value);
            match node.op {
                Op::Bits if (index as usize) < node.len() => {
                    return self.store.nodes.item(node.start() + index as usize);
                }
                _ if node.ty == Ty::BIT => return value,
                _ => {}
            }
        }
        match self.as_int(value) {
            Some(n) => Val::bit(index < 64 && n >> index & 1 != 0),
            None => self.store.nodes.open(Op::BitOf, Ty::BIT, [value, Val::small(index), Val::UNSET], 0),
        }
    }

    /// Whether no part of `value` is `?`.
    pub fn is_wholly_set(&self, value: Val) -> bool {
        match self.store.nodes.op(value) {
            Op::Bits | Op::List => {
                with_stack(|| self.store.nodes.items(value).iter().all(|&item| self.is_wholly_set(item)))
            }
            op => op != Op::Unset,
        }
    }

    /// A value with its type, for messages.
    #[cold]
    pub fn describe(&self, value: Val) -> String {
        match value {
            Val::UNSET => "`?`".into(),
            _ => format!("`{}` of type `{}`", self.store.show(value), self.store.show_type(self.type_of(value))),
        }
    }
}
