//! Sorts the forms of a bank into a decision tree. The compiler chooses the tests, and this runs while rustc compiles
//! the generated code, so that a new form changes no table in the source.

use super::{Branch, Choice, Entry, FormRow, Format, Id, Layout, Link, NO_FORM, Node, Shape, Table, each_item};

/// A test of `len` bits from `position` up. Its list has the outcomes that lead to another test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Switch {
    /// The lowest bit, in memory order.
    pub position: u8,
    /// How many bits, all in one 64-bit part.
    pub len: u8,
}

/// The outcomes from the first number to the second lead to this test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case(pub u16, pub u16, pub Id<Switch>);

/// The number of outcomes of these tests.
pub const fn outcome_count(mut switches: &[Switch]) -> usize {
    let mut count = 0;
    while let [first, rest @ ..] = switches {
        (count, switches) = (count + (1 << first.len), rest);
    }
    count
}

/// The forms of a bank, with the tables that they refer to.
#[allow(missing_docs, reason = "the fields are those of `Bank` and `Codec`")]
pub struct Forms<'a> {
    pub forms: &'a [FormRow],
    pub formats: &'a Table<Format, Choice>,
    pub shapes: &'a [Shape],
    pub layouts: &'a [Layout],
}

/// The bits that a form fixes in every profile, and their values.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are those of `Layout`")]
pub struct FixedBits {
    pub mask: [u64; 3],
    pub value: [u64; 3],
    pub rank: Option<i32>,
    pub size: u8,
}

impl FixedBits {
    /// What the forms of a format fix if it has this layout too, but for the values of the first eight bytes.
    pub const fn and(self, &Layout { size, fixed: [a, b, c], tail: [second, third], rank, .. }: &Layout) -> Self {
        let mask = match self {
            Self { size: 0, .. } => [a, b, c],
            Self { mask, value, .. } => {
                [mask[0] & a, mask[1] & b & !(value[1] ^ second), mask[2] & c & !(value[2] ^ third)]
            }
        };
        Self { mask, value: [0, second, third], rank, size }
    }

    /// Those of a format with no layout yet.
    pub const EMPTY: Self = Self { mask: [0; 3], value: [0; 3], rank: None, size: 0 };
}

/// The arrays of a [`Decoder`](super::Decoder), while they are filled. They start as `EMPTY`.
#[allow(missing_docs, reason = "the fields are those of `Decoder`")]
pub struct TreeBuilder<'a> {
    pub nodes: &'a mut [Node],
    pub entries: &'a mut [Entry],
    pub seconds: &'a mut [u16],
    pub links: &'a mut [Link],
    pub branches: &'a mut [Branch],
    /// Working space: what each format fixes.
    pub formats: &'a mut [FixedBits],
}

impl TreeBuilder<'_> {
    /// Builds the tree with these tests, and gives its root.
    pub const fn build(&mut self, switches: &Table<Switch, Case>, root: Id<Switch>, forms: &Forms) -> Node {
        let (mut next, mut first, count) = (0, 0, self.nodes.len());
        while next < count {
            let Switch { position, len } = switches.rows[next];
            self.nodes[next] = Node { position, mask: (1 << len) - 1, first, ..Node::EMPTY };
            each_item!(Case(low, high, switch) in switches, next, {
                let (mut at, number) = (first as usize + low as usize, switch.number() as u16);
                while at <= first as usize + high as usize {
                    self.entries[at].next = number;
                    at += 1;
                }
            });
            (next, first) = (next + 1, first + (1 << len));
        }
        let (mut format, count) = (0, self.formats.len());
        while format < count {
            each_item!((_, shape, _) in forms.formats, format, {
                self.formats[format] = self.formats[format].and(&forms.layouts[forms.shapes[shape.index()].layout.index()]);
            });
            format += 1;
        }
        let (root, mut rows, mut form, mut links) = (root.index(), forms.forms, 0, 0);
        while let [row, rest @ ..] = rows {
            let format = row.format.index();
            if let mut fixed @ FixedBits { rank: Some(_), .. } = self.formats[format] {
                fixed.value[0] = row.head;
                self.insert(root, Entry { form, next: format as u16 }, &fixed, &mut links);
            }
            (rows, form) = (rest, form + 1);
        }
        self.fill_branches(self.nodes[root]);
        self.nodes[root]
    }

    /// Adds a form under each outcome of a test that its bits allow.
    const fn insert(&mut self, node: usize, own: Entry, fixed: &FixedBits, links: &mut usize) {
        let Node { position, mask, first, visitor } = self.nodes[node];
        if visitor == own.form {
            return;
        }
        self.nodes[node].visitor = own.form;
        let (part, shift) = (position as usize / 64, position % 64);
        let open = !(fixed.mask[part] >> shift) as u16 & mask;
        let (value, mut chosen) = ((fixed.value[part] >> shift) as u16 & mask & !open, open);
        loop {
            let at = first as usize + (value | chosen) as usize;
            match self.entries[at] {
                Entry { form: NO_FORM, next: 0 } => self.entries[at] = own,
                Entry { form: NO_FORM, next } => self.insert(next as usize - 1, own, fixed, links),
                best => {
                    let theirs = self.formats[best.next as usize].rank;
                    let wins = matches!((fixed.rank, theirs), (Some(own), Some(theirs)) if own < theirs);
                    self.links[*links] = Link { form: if wins { best.form } else { own.form }, next: self.seconds[at] };
                    *links += 1;
                    (self.entries[at], self.seconds[at]) = (if wins { own } else { best }, *links as u16);
                }
            }
            if chosen == 0 {
                return;
            }
            chosen = (chosen - 1) & open;
        }
    }

    const fn fill_branches(&mut self, root: Node) {
        let mut outcome = 0;
        while outcome < self.branches.len() {
            let mut branch = Branch { first: root.first + outcome as u32, ..Branch::EMPTY };
            let second = match self.entries[branch.first as usize] {
                Entry { form: NO_FORM, next: next @ 1.. } => Some(self.nodes[next as usize - 1]),
                _ => None,
            };
            if let Some(Node { position: position @ ..64, mask, first, .. }) = second {
                branch = Branch { size: 0, position, mask, first };
            }
            branch.size = self.first_size(branch.first as usize, branch.mask);
            self.branches[outcome] = branch;
            outcome += 1;
        }
    }

    /// The size of the first form that the outcomes of a test lead to, or 0.
    const fn first_size(&self, first: usize, mask: u16) -> u8 {
        let mut at = first;
        while at < first + mask as usize && matches!(self.entries[at], Entry { form: NO_FORM, next: 0 }) {
            at += 1;
        }
        match self.entries[at] {
            Entry { form: NO_FORM, next: 0 } => 0,
            Entry { form: NO_FORM, next } => {
                let Node { first, mask, .. } = self.nodes[next as usize - 1];
                self.first_size(first as usize, mask)
            }
            Entry { next: format, .. } => self.formats[format as usize].size,
        }
    }
}

/// Fills `first_forms` with the position in `forms` of each opcode's first form, and then with their number.
pub const fn fill_first_forms(forms: &[FormRow], first_forms: &mut [u16]) {
    let (mut opcode, mut form, opcodes, count) = (0, 0, first_forms.len(), forms.len());
    while opcode < opcodes {
        let own = if form < count { forms[form].opcode.index() } else { opcodes - 1 };
        while opcode <= own {
            first_forms[opcode] = form as u16;
            opcode += 1;
        }
        form += 1;
    }
}
