//! Types, and which converts to which.

use rustc_hash::FxHashMap;

use super::{ClassId, Store};
use crate::resources::with_stack;

/// An interned type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty(pub u32);

impl Ty {
    /// The type of `?`, which fits anywhere.
    pub const UNSET: Ty = Ty(0);
    pub const BIT: Ty = Ty(1);
    pub const INT: Ty = Ty(2);
    pub const STRING: Ty = Ty(3);
    pub const DAG: Ty = Ty(4);
    /// A record of no particular class.
    pub const RECORD: Ty = Ty(5);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TyKind {
    Unset,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Ty),
    Record,
}

struct Entry {
    kind: TyKind,
    /// For a record type, the classes that its records derive from, in name order.
    classes: Box<[ClassId]>,
    list: Option<Ty>,
}

pub(crate) struct Types {
    entries: Vec<Entry>,
    bits: FxHashMap<u32, Ty>,
    records: FxHashMap<Box<[ClassId]>, Ty>,
}

impl Types {
    pub fn new() -> Self {
        let mut types = Self { entries: Vec::new(), bits: FxHashMap::default(), records: FxHashMap::default() };
        for kind in [TyKind::Unset, TyKind::Bit, TyKind::Int, TyKind::String, TyKind::Dag] {
            types.add(kind, &[]);
        }
        types.record(&[]);
        types
    }

    fn add(&mut self, kind: TyKind, classes: &[ClassId]) -> Ty {
        self.entries.push(Entry { kind, classes: classes.into(), list: None });
        Ty(self.entries.len() as u32 - 1)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn kind(&self, ty: Ty) -> TyKind {
        self.entries[ty.0 as usize].kind
    }

    #[inline(always)]
    pub fn classes(&self, ty: Ty) -> &[ClassId] {
        &self.entries[ty.0 as usize].classes
    }

    #[inline(always)]
    pub fn element(&self, ty: Ty) -> Option<Ty> {
        if let TyKind::List(element) = self.kind(ty) { Some(element) } else { None }
    }

    #[inline(always)]
    pub fn is_record(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), TyKind::Record)
    }

    pub fn bits(&mut self, width: u32) -> Ty {
        if let Some(&ty) = self.bits.get(&width) {
            return ty;
        }
        let ty = self.add(TyKind::Bits(width), &[]);
        self.bits.insert(width, ty);
        ty
    }

    pub fn list(&mut self, element: Ty) -> Ty {
        if let Some(ty) = self.entries[element.0 as usize].list {
            return ty;
        }
        let ty = self.add(TyKind::List(element), &[]);
        self.entries[element.0 as usize].list = Some(ty);
        ty
    }

    pub fn record(&mut self, classes: &[ClassId]) -> Ty {
        if let Some(&ty) = self.records.get(classes) {
            return ty;
        }
        let ty = self.add(TyKind::Record, classes);
        self.records.insert(classes.into(), ty);
        ty
    }
}

impl Store {
    /// The type of records that derive from all of `classes`.
    pub fn record_type(&mut self, mut classes: Vec<ClassId>) -> Ty {
        classes.sort_by_key(|&class| self.class_name(class));
        classes.dedup();
        self.types.record(&classes)
    }

    /// Whether records of type `ty` derive from `class`.
    pub fn derives(&self, ty: Ty, class: ClassId) -> bool {
        for &own in self.types.classes(ty) {
            if own.0 == class.0 || self.class(own).has_ancestor(class) {
                return true;
            }
        }
        false
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    #[inline(always)]
    pub fn is_subtype(&self, from: Ty, to: Ty) -> bool {
        from == to || self.is_proper_subtype(from, to)
    }

    fn is_proper_subtype(&self, from: Ty, to: Ty) -> bool {
        match (self.types.kind(from), self.types.kind(to)) {
            (TyKind::Record, TyKind::Record) => {
                for &class in self.types.classes(to) {
                    if !self.derives(from, class) {
                        return false;
                    }
                }
                true
            }
            (TyKind::List(from), TyKind::List(to)) => with_stack(|| self.is_subtype(from, to)),
            _ => false,
        }
    }

    /// Whether some values of type `from` convert to type `to`.
    pub fn is_convertible(&self, from: Ty, to: Ty) -> bool {
        use TyKind::{Bit, Bits, Int, List, Record};
        from == to
            || match (self.types.kind(from), self.types.kind(to)) {
                (Bit, Int | Bits(1)) | (Int, Bit | Bits(_)) | (Bits(_), Int) | (Bits(1), Bit) => true,
                (List(from), List(to)) => with_stack(|| self.is_convertible(from, to)),
                (Record, Record) => self.is_proper_subtype(from, to),
                _ => false,
            }
    }

    /// The type of something that may be an `a` or a `b`.
    pub fn common_type(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        if a == b || b == Ty::UNSET {
            return Some(a);
        }
        match (self.types.kind(a), self.types.kind(b)) {
            (TyKind::Unset, _) => Some(b),
            (TyKind::Record, TyKind::Record) => Some(self.common_classes(a, b)),
            _ if self.is_convertible(a, b) => Some(b),
            _ if self.is_convertible(b, a) => Some(a),
            (TyKind::List(a), TyKind::List(b)) => {
                with_stack(|| self.common_type(a, b)).map(|element| self.types.list(element))
            }
            _ => None,
        }
    }

    fn common_classes(&mut self, a: Ty, b: Ty) -> Ty {
        if self.is_subtype(b, a) {
            return a;
        }
        let mut pending = self.types.classes(a).to_vec();
        let (mut shared, mut passed) = (Vec::new(), Vec::new());
        while let Some(class) = pending.pop() {
            if self.derives(b, class) {
                shared.push(class);
            } else if !passed.contains(&class) {
                passed.push(class);
                pending.extend_from_slice(self.parents(self.class(class).body.parents));
            }
        }
        self.record_type(shared)
    }
}
