//! Which fields a record has, and in what order. Records with the same ancestry share one layout.

use rustc_hash::FxHashMap;

use super::{Sym, Ty};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct LayoutId(pub u32);

#[derive(Clone, Copy)]
pub(crate) struct FieldDecl {
    pub name: Sym,
    pub ty: Ty,
    /// Declared with `field`, and so allowed to stay unresolved.
    pub nonconcrete: bool,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub fields: Vec<FieldDecl>,
    /// An open-addressed table of field positions plus one, at most half full.
    slots: Vec<u32>,
    /// More than one record may use this layout, so it has to be copied to be extended.
    shared: bool,
}

impl Layout {
    #[inline(always)]
    fn home(&self, name: Sym) -> usize {
        (((name.0 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize) & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn find(&self, name: Sym) -> Option<usize> {
        let mut slot = self.home(name);
        loop {
            let entry = self.slots[slot] as usize;
            if entry == 0 {
                return None;
            }
            if self.fields[entry - 1].name == name {
                return Some(entry - 1);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    fn push(&mut self, field: FieldDecl) {
        self.fields.push(field);
        let mut first_new = self.fields.len() - 1;
        if self.fields.len() * 2 > self.slots.len() {
            self.slots = vec![0; self.slots.len() * 4];
            first_new = 0;
        }
        for index in first_new..self.fields.len() {
            let mut slot = self.home(self.fields[index].name);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = index as u32 + 1;
        }
    }
}

/// The layout of a record that gains a parent.
#[derive(Clone, Copy)]
pub(crate) struct Merge {
    pub layout: LayoutId,
    /// Where [`Layouts::target`] finds the new position of the parent's first field; the others follow.
    pub targets: usize,
}

pub(crate) struct Layouts {
    layouts: Vec<Layout>,
    merges: FxHashMap<(LayoutId, LayoutId), Merge>,
    targets: Vec<u32>,
    field_count: usize,
}

impl Layouts {
    pub fn new() -> Self {
        let empty = Layout { fields: Vec::new(), slots: vec![0; 2], shared: true };
        Self { layouts: vec![empty], merges: FxHashMap::default(), targets: Vec::new(), field_count: 0 }
    }

    #[inline(always)]
    pub fn get(&self, id: LayoutId) -> &Layout {
        &self.layouts[id.0 as usize]
    }

    /// Notes that another record now uses this layout.
    #[inline(always)]
    pub fn share(&mut self, id: LayoutId) -> LayoutId {
        self.layouts[id.0 as usize].shared = true;
        id
    }

    /// The layout `id` with one more field.
    pub fn extend(&mut self, mut id: LayoutId, field: FieldDecl) -> LayoutId {
        if self.get(id).shared {
            self.field_count += self.get(id).fields.len();
            self.layouts.push(Layout { shared: false, ..self.get(id).clone() });
            id = LayoutId(self.layouts.len() as u32 - 1);
        }
        self.field_count += 1;
        self.layouts[id.0 as usize].push(field);
        id
    }

    pub fn merge(&mut self, own: LayoutId, parent: LayoutId) -> Merge {
        if let Some(&merge) = self.merges.get(&(own, parent)) {
            return merge;
        }
        self.share(parent);
        let mut merge = Merge { layout: self.share(own), targets: self.targets.len() };
        for index in 0..self.get(parent).fields.len() {
            let field = self.get(parent).fields[index];
            let target = self.get(own).find(field.name).unwrap_or_else(|| {
                merge.layout = self.extend(merge.layout, field);
                self.get(merge.layout).fields.len() - 1
            });
            self.targets.push(target as u32);
        }
        self.share(merge.layout);
        self.merges.insert((own, parent), merge);
        merge
    }

    #[inline(always)]
    pub fn target(&self, index: usize) -> usize {
        self.targets[index] as usize
    }

    pub fn bytes(&self) -> usize {
        self.field_count * 2 * size_of::<FieldDecl>() + self.targets.len() * size_of::<u32>()
    }
}
