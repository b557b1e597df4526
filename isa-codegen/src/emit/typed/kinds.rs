//! The kinds of value that an operand can have, from which its type in Rust follows.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::model::{
    Bank, Codec, Id, Isa, Literal, Meaning, Place, Register, RegisterClass, RegisterFile, Segment, Slot, Type,
};

/// A segment with more codes than this is taken to give some of them their meaning, unless one other hides it whole.
const MOST_CODES: u64 = 4096;
/// The names that the reader gives to types of keywords that have none.
const STOCK_NAMES: [&str; 5] = ["AnyOf", "Keywords", "Names", "Placeholder", "Union"];

/// A kind of value. An enum asks its kinds in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind<'a> {
    /// Registers of a file.
    File(Id<RegisterFile>),
    /// A register of this one of [`Registers::groups`].
    Group(usize),
    /// Any other register.
    Named,
    List,
    Distance,
    Constant,
    Int,
    Raw,
    Operation,
    /// The instruction's format.
    Format,
    /// A keyword of the set with this name.
    Keywords(&'a str),
}

/// How an operand can be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Absence {
    #[default]
    Never,
    /// A keyword stands in its place.
    Spelled,
    Silent,
}

/// At least all the values that an operand can have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Values<'a> {
    pub kinds: BTreeSet<Kind<'a>>,
    pub absence: Absence,
    /// The least and the greatest of each run of integers.
    pub ranges: BTreeSet<(i128, i128)>,
}

impl Values<'_> {
    pub fn add(&mut self, other: &Self) {
        self.kinds.extend(&other.kinds);
        self.ranges.extend(&other.ranges);
        self.absence = self.absence.max(other.absence);
    }

    pub fn are_integers(&self) -> bool {
        self.kinds.iter().eq(&[Kind::Int])
    }

    /// The least and the greatest integer.
    pub fn bounds(&self) -> (i128, i128) {
        (self.ranges.first().map_or(0, |range| range.0), self.ranges.iter().map(|range| range.1).max().unwrap_or(0))
    }

    /// Whether some integer needs the 64th bit.
    pub fn are_wide(&self) -> bool {
        self.bounds().1 > i64::MAX.into()
    }
}

/// Which type each register has. Files with a prefix have their own. The other registers fall into groups: two are in
/// one if some operand can be either.
pub(super) struct Registers<'a> {
    isa: &'a Isa,
    /// By node: the files, then the registers that lie in none. `None` if no operand can be it.
    kinds: Vec<Option<Kind<'static>>>,
    files: usize,
    /// The name of each group: that of a class that makes up much of it, or else of its largest type. Empty if there is only one, which is [`Kind::Named`].
    pub groups: Vec<&'a str>,
}

impl<'a> Registers<'a> {
    pub fn new(isa: &'a Isa, codec: &'a Codec) -> Self {
        let files = codec.register_files.len();
        let is_numbered = |node: usize| codec.register_files.get(node).is_some_and(|file| !file.prefixes.is_empty());
        let kinds = (0..files + isa.registers.len()).map(|node| is_numbered(node).then_some(Kind::File(Id::new(node))));
        let mut this = Self { isa, kinds: kinds.collect(), files, groups: Vec::new() };

        let mut leaders: Vec<usize> = (0..this.kinds.len()).collect();
        let mut members = Vec::new();
        for kind in codec.banks.iter().flat_map(|bank| bank.types.iter()) {
            let nodes = kind.segments.iter().flat_map(|segment| this.nodes(segment));
            let nodes: Vec<usize> = nodes.filter(|&node| !is_numbered(node)).collect();
            for pair in nodes.windows(2) {
                let [a, b] = [pair[0], pair[1]].map(|node| leader(&mut leaders, node));
                leaders[a.max(b)] = a.min(b);
            }
            members.push((&*kind.name, nodes));
        }
        let used: BTreeSet<&str> = members.iter().map(|(name, _)| *name).collect();
        let mut groups: BTreeMap<usize, (BTreeSet<usize>, &str, usize)> = BTreeMap::new();
        for (name, nodes) in members.into_iter().filter(|(_, nodes)| !nodes.is_empty()) {
            let (all, best, most) = groups.entry(leader(&mut leaders, nodes[0])).or_default();
            if nodes.len() > *most {
                (*best, *most) = (name, nodes.len());
            }
            all.extend(nodes);
        }
        let is_file = |(&first, (all, ..)): (&usize, &(BTreeSet<usize>, _, _))| first < files && all.len() == 1;
        let has_several = groups.iter().filter(|&group| !is_file(group)).count() > 1;
        for group @ (&first, (all, name, _)) in &groups {
            let kind = match has_several {
                _ if is_file(group) => Kind::File(Id::new(first)),
                true => Kind::Group(this.groups.len()),
                false => Kind::Named,
            };
            let is_inside = |class: &&RegisterClass| class.members.iter().all(|&id| all.contains(&this.node(id)));
            let large = isa.register_classes.iter().filter(|class| 2 * class.members.len() > all.len());
            let class =
                large.filter(is_inside).map(|class| &*class.name).min_by_key(|name| (name.len(), !used.contains(name)));
            this.groups.extend(matches!(kind, Kind::Group(_)).then_some(class.unwrap_or(name)));
            all.iter().for_each(|&node| this.kinds[node] = Some(kind));
        }
        this
    }

    fn nodes(&self, segment: &Segment) -> std::ops::Range<usize> {
        let (first, count) = match segment.meaning {
            Meaning::Registers { file, .. } => (file.index(), 1),
            Meaning::Register(id) if self.isa.registers[id].span.is_some() => (self.node(id), 1),
            Meaning::Register(id) => (self.node(id), (segment.last - segment.first) as usize + 1),
            _ => (0, 0),
        };
        first..(first + count).min(self.kinds.len())
    }

    fn node(&self, register: Id<Register>) -> usize {
        self.isa.registers[register].span.map_or(self.files + register.index(), |span| span.file.index())
    }

    /// The kind of `register`, if some operand can be it.
    pub fn kind(&self, register: Id<Register>) -> Option<Kind<'static>> {
        self.kinds[self.node(register)]
    }

    /// The files that have a type of their own.
    pub fn files(&self) -> impl Iterator<Item = Id<RegisterFile>> {
        self.kinds[..self.files]
            .iter()
            .filter_map(|kind| if let Some(Kind::File(id)) = *kind { Some(id) } else { None })
    }
}

fn leader(leaders: &mut [usize], mut node: usize) -> usize {
    while leaders[node] != node {
        leaders[node] = leaders[leaders[node]];
        node = leaders[node];
    }
    node
}

/// Finds the values of slots.
pub(super) struct Classifier<'a> {
    codec: &'a Codec,
    pub registers: Registers<'a>,
    /// The keywords of each set, over all generations.
    pub keywords: FxHashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> Classifier<'a> {
    pub fn new(isa: &'a Isa, codec: &'a Codec) -> Self {
        Self { codec, registers: Registers::new(isa, codec), keywords: FxHashMap::default() }
    }

    /// The values of `slot` where it has one of `types`.
    pub fn values(&mut self, bank: &'a Bank, slot: &'a Slot, types: &[Id<Type>]) -> Values<'a> {
        let (mut values, place) =
            (Values::default(), Some(&bank.places[slot.place]).filter(|_| slot.formula.is_none()));
        for kind in types.iter().map(|&id| &bank.types[id]) {
            let has_patterns = kind.patterns.is_some();
            for (_, segment) in kind.segments.iter().enumerate().filter(|&(at, _)| is_reachable(kind, at, place)) {
                let found = match &segment.meaning {
                    Meaning::Absent => {
                        values.absence = Absence::Silent;
                        continue;
                    }
                    Meaning::Name(text) if self.codec.views.absent_keywords.contains(text) => {
                        values.absence = values.absence.max(Absence::Spelled);
                        continue;
                    }
                    Meaning::Name(text) => {
                        let set = keyword_set(kind, slot);
                        self.keywords.entry(set).or_default().insert(text);
                        Kind::Keywords(set)
                    }
                    Meaning::Register(_) | Meaning::Registers { .. } => {
                        self.registers.kinds[self.registers.nodes(segment).start].unwrap_or(Kind::Named)
                    }
                    Meaning::List { .. } => Kind::List,
                    Meaning::Operation(..) => Kind::Operation,
                    Meaning::Raw => Kind::Raw,
                    Meaning::Int(int) if int.relative.is_some() => Kind::Distance,
                    Meaning::Float { .. } | Meaning::Literal(Literal { floats: Some(_), .. }) => Kind::Constant,
                    Meaning::Int(_) | Meaning::Literal(_) if has_patterns => Kind::Constant,
                    Meaning::Int(_) | Meaning::Literal(_) => {
                        values.ranges.insert(range(segment, place));
                        Kind::Int
                    }
                };
                values.kinds.insert(found);
            }
        }
        values
    }
}

/// What the keywords of `kind` go by: its name, without the integers that it may have too, or else the operand's.
fn keyword_set<'a>(kind: &'a Type, slot: &'a Slot) -> &'a str {
    let name = ["OrUInt", "OrSInt"].iter().fold(&*kind.name, |name, rest| name.split(rest).next().unwrap_or(name));
    if name.is_empty() || name.split("Or").any(|part| STOCK_NAMES.contains(&part)) { &slot.name } else { name }
}

/// Whether the segment at `index` can give a code at `place` its meaning. Others are only accepted.
fn is_reachable(kind: &Type, index: usize, place: Option<&Place>) -> bool {
    let (earlier, segment) = (&kind.segments[..index], &kind.segments[index]);
    let (stored, constant) = place.map_or((u64::MAX, 0), |place| (place.stored(), place.constant));
    let last = segment.last.min(stored | constant);
    if last.saturating_sub(segment.first) > MOST_CODES {
        return !earlier.iter().any(|other| other.step == 1 && other.first <= segment.first && last <= other.last);
    }
    let mut codes = (segment.first..=last).step_by(segment.step.into());
    codes.any(|code| code & !stored == constant && !earlier.iter().any(|other| other.holds(code)))
}

/// The least and the greatest value of a segment of integers, or of a literal.
fn range(segment: &Segment, place: Option<&Place>) -> (i128, i128) {
    let (count, signed, scale, bias) = match segment.meaning {
        Meaning::Int(int) => {
            let highest = place.filter(|_| !int.signed).map_or(u64::MAX, |place| place.stored() | place.constant);
            (i128::from(segment.last.min(highest) - segment.first) + 1, int.signed, int.scale.into(), int.bias.into())
        }
        Meaning::Literal(Literal { signed: true, width, shift, .. }) => (1 << width, true, 1 << shift, 0),
        Meaning::Literal(Literal { size, shift, .. }) => (1 << (8 * size), false, 1 << shift, 0),
        _ => (1, false, 0, 0),
    };
    let least = if signed { -count / 2 } else { 0 };
    let [a, b] = [least, least + count - 1].map(|number: i128| number.saturating_mul(scale).saturating_add(bias));
    (a.min(b), a.max(b))
}
