//! The values that do not fit in a word, each stored once.

use super::table::{IndexTable, mix};
use super::value::{INDEX, INDEX_BITS, NODE, OPEN, SMALL_INT, Val};
use super::{DefId, Op, Store, Ty};

/// What an open value waits for, as a set of bits. A pass that provides none of them skips the value whole.
///
/// Variables share bits, so a hit is only a hint; a miss is certain.
pub(crate) mod deps {
    /// The last pass over a def: something looks up records by name.
    pub const LAST_PASS: u32 = 1;
    /// Any pass at all: an `!and` or `!or` that its first operand settles.
    pub const ANY_PASS: u32 = 1 << 1;
    pub const FIELD: u32 = 1 << 2;
    pub const LOOP_VARIABLE: u32 = 1 << 3;
    pub const MULTICLASS_NAME: u32 = 1 << 4;
    pub const BOUND_VARIABLES: u32 = 0xf << 5;
    pub const VARIABLES: u32 = !(LAST_PASS | ANY_PASS);

    /// A variable of `!foreach` or its kin.
    pub fn bound_variable(number: u32) -> u32 {
        1 << (5 + number % 4)
    }

    pub fn class_argument(class: u32) -> u32 {
        1 << (9 + class % 15)
    }

    pub fn multiclass_argument(multiclass: u32) -> u32 {
        1 << (24 + multiclass % 8)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub op: Op,
    /// How deeply lists and dags nest in this value.
    pub depth: u16,
    pub ty: Ty,
    /// Up to three operands. Where there are items: their start, their count, and a word that identity ignores.
    pub a: Val,
    pub b: Val,
    pub c: Val,
    /// For an open value, its [`deps`]; for a closed one, how many items it has at all depths.
    pub deps: u32,
    /// The pass that last evaluated this node, and what it got.
    pub pass: u32,
    pub result: Val,
}

impl Node {
    #[inline(always)]
    pub fn start(&self) -> usize {
        self.a.0 as usize
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.b.0 as usize
    }
}

/// Every compound value, each stored once.
#[derive(Default)]
pub(crate) struct Nodes {
    nodes: Vec<Node>,
    items: Vec<Val>,
    table: IndexTable,
}

impl Nodes {
    #[inline(always)]
    pub fn get(&self, value: Val) -> &Node {
        &self.nodes[(value.0 & INDEX) as usize]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, value: Val) -> &mut Node {
        &mut self.nodes[(value.0 & INDEX) as usize]
    }

    #[inline(always)]
    pub fn item(&self, index: usize) -> Val {
        self.items[index]
    }

    #[inline(always)]
    pub fn items(&self, value: Val) -> &[Val] {
        let node = self.get(value);
        &self.items[node.start()..node.start() + node.len()]
    }

    #[inline(always)]
    pub fn deps(&self, value: Val) -> u32 {
        if value.is_open() { self.get(value).deps } else { 0 }
    }

    #[inline(always)]
    pub fn op(&self, value: Val) -> Op {
        match value.0 >> INDEX_BITS {
            0 if value.is_unset() => Op::Unset,
            0 => Op::Bit,
            1 => Op::Def,
            2 | 3 => Op::String,
            8..=15 => Op::Int,
            _ => self.get(value).op,
        }
    }

    /// Whether `value` is a node of this kind.
    #[inline(always)]
    pub fn is(&self, value: Val, op: Op) -> bool {
        value.is_node() && self.get(value).op as u8 == op as u8
    }

    /// Whether the node `value` is a variable, or one bit of a variable.
    #[inline(always)]
    pub fn is_field_bit(&self, value: Val) -> bool {
        let node = self.get(value);
        matches!(node.op, Op::Var) || (matches!(node.op, Op::BitOf) && self.is(node.a, Op::Var))
    }

    #[inline(always)]
    pub fn int(&mut self, n: i64) -> Val {
        if n << 34 >> 34 == n {
            return Val(SMALL_INT | n as u32 & !OPEN);
        }
        Val(self.intern(Op::Int, Ty::INT, [Val(n as u32), Val((n >> 32) as u32), Val::UNSET], 0).0 & !OPEN)
    }

    /// The number in an integer, a bit, or bits that are all known.
    #[inline(always)]
    pub fn as_int(&self, value: Val) -> Option<i64> {
        if value.is_small() {
            Some(((value.0 << 2) as i32 >> 2) as i64)
        } else if value.is_bit() {
            Some((value.0 & 1) as i64)
        } else if value.0 & !INDEX == NODE {
            self.node_as_int(value)
        } else {
            None
        }
    }

    fn node_as_int(&self, value: Val) -> Option<i64> {
        let node = self.get(value);
        match node.op {
            Op::Int => Some(node.a.0 as i64 | (node.b.0 as i64) << 32),
            Op::Bits => {
                let mut n = 0;
                for (index, bit) in self.items(value).iter().enumerate() {
                    // Bits past the 64th fit only if they are clear.
                    if !bit.is_bit() || (index >= 64 && *bit == Val::ONE) {
                        return None;
                    }
                    n |= ((bit.0 & 1) as i64) << (index & 63);
                }
                Some(n)
            }
            _ => None,
        }
    }

    /// An unfinished operation that waits for `own_deps` and for whatever its operands do.
    #[inline]
    pub fn open(&mut self, op: Op, ty: Ty, operands: [Val; 3], own_deps: u32) -> Val {
        let deps = own_deps | self.deps(operands[0]) | self.deps(operands[1]) | self.deps(operands[2]);
        self.intern(op, ty, operands, deps)
    }

    /// An unfinished operation that waits for exactly `deps`.
    pub fn intern(&mut self, op: Op, ty: Ty, [a, b, c]: [Val; 3], deps: u32) -> Val {
        let mut probe = self.table.probe(mix(mix(op as u64, a.0, b.0), c.0, ty.0) as u32);
        while let Some(index) = self.table.candidate(&mut probe) {
            let node = &self.nodes[index as usize];
            if node.a == a && node.b == b && node.c == c && node.ty == ty && node.op as u8 == op as u8 {
                return Val(OPEN | NODE | index);
            }
        }
        let index = self.nodes.len() as u32;
        self.nodes.push(Node { op, depth: 0, ty, a, b, c, deps, pass: 0, result: Val::UNSET });
        self.table.insert(probe, index);
        Val(OPEN | NODE | index)
    }

    /// A node with items. The first to ask for it chooses its `extra` word.
    pub fn with_items(&mut self, op: Op, ty: Ty, items: &[Val], extra: u32) -> Val {
        let is_data = matches!(op, Op::Bits | Op::List | Op::Dag);
        let mut tags = if is_data { 0 } else { OPEN };
        let mut hash = mix(op as u64, ty.0, items.len() as u32);
        let mut rest = items;
        while let [a, b, tail @ ..] = rest {
            hash = (hash.rotate_left(23) ^ (a.0 as u64 | (b.0 as u64) << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            tags |= a.0 | b.0;
            rest = tail;
        }
        let last = if let [last] = rest { last.0 } else { 0 };
        let tag = (tags | last) & OPEN | NODE;
        let mut probe = self.table.probe(mix(hash, last, 0) as u32);
        while let Some(index) = self.table.candidate(&mut probe) {
            let node = &self.nodes[index as usize];
            if node.op as u8 == op as u8 && node.ty == ty && same_words(self.items(Val(index)), items) {
                return Val(tag | index);
            }
        }

        let (mut deps, mut size, mut depth) = (0, items.len() as u32, 0);
        for &item in items {
            if item.is_node() {
                let node = self.get(item);
                depth = depth.max(node.depth);
                if item.is_open() { deps |= node.deps } else { size = size.saturating_add(node.deps) }
            }
        }
        let index = self.nodes.len() as u32;
        self.nodes.push(Node {
            op,
            depth: depth.saturating_add(is_data as u16),
            ty,
            a: Val(self.items.len() as u32),
            b: Val(items.len() as u32),
            c: Val(extra),
            deps: if tag & OPEN == 0 { size } else { deps },
            pass: 0,
            result: Val::UNSET,
        });
        self.items.extend_from_slice(items);
        self.table.insert(probe, index);
        Val(tag | index)
    }

    /// Forgets what every pass got, so that pass numbers can start again.
    pub fn forget_passes(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.pass = 0);
    }

    /// Frees what only the making of new values needs.
    pub fn freeze(&mut self) {
        self.table = IndexTable::default();
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>() + self.items.len() * size_of::<Val>() + self.table.bytes()
    }
}

/// Compares without an early exit, which vectorises: the hashes agree, so the words almost always do.
fn same_words(left: &[Val], right: &[Val]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let (mut difference, mut index) = (0, 0);
    while index < left.len() {
        difference |= left[index].0 ^ right[index].0;
        index += 1;
    }
    difference == 0
}

impl Store {
    #[inline(always)]
    pub fn type_of(&self, value: Val) -> Ty {
        match value.0 >> INDEX_BITS {
            0 if value.is_unset() => Ty::UNSET,
            0 => Ty::BIT,
            1 => self.def(DefId(value.0 & INDEX)).ty,
            2 | 3 => Ty::STRING,
            8..=15 => Ty::INT,
            _ => self.nodes.get(value).ty,
        }
    }
}
