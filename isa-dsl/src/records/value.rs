//! The values of fields.

use std::fmt;

use super::{Record, Records};
use crate::store::{Op, Ty, Val};

/// A value. `Display` gives it as TableGen writes it.
///
/// Values are stored once each, so comparing and hashing them takes constant time. A string and the same text as
/// `[{code}]` differ, and so do lists whose element types do.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(crate) records: &'a Records,
    pub(crate) val: Val,
}

identified_by!(Value, val);

/// A [`Value`] to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    String(&'a str),
    /// A def.
    Record(Record<'a>),
    /// A `bits`.
    Bits(Bits<'a>),
    /// A `list`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A reference to the unset field of this name.
    Field(&'a str),
    /// An expression that could not be evaluated, as a `field` declaration or an anonymous def may hold.
    Unresolved,
}

impl<'a> Value<'a> {
    #[inline(always)]
    fn with(self, val: Val) -> Self {
        Self { val, ..self }
    }

    #[inline(always)]
    fn items(self) -> &'a [Val] {
        self.records.store.nodes.items(self.val)
    }

    #[inline(always)]
    fn if_node(self, op: Op) -> Option<Self> {
        if self.records.store.nodes.is(self.val, op) { Some(self) } else { None }
    }

    /// The field that it refers to.
    #[inline]
    fn as_reference(self) -> Option<&'a str> {
        let store = &self.records.store;
        self.if_node(Op::Var).map(|_| store.text(store.nodes.get(self.val).a.sym()))
    }

    pub(super) fn unset_or<T>(self, read: fn(Self) -> Option<T>) -> Option<Option<T>> {
        if self.is_unset() { Some(None) } else { read(self).map(Some) }
    }

    /// Whether it is `?`. An unset `bits` field is not: it holds bits that are each unset.
    #[inline]
    pub fn is_unset(self) -> bool {
        self.val.is_unset()
    }

    /// Whether it is a string written as `[{code}]`.
    pub fn is_code(self) -> bool {
        self.val.is_code()
    }

    /// The number in an `int`, a `bit`, or `bits` that are all known and fit in 64.
    #[inline]
    pub fn as_int(self) -> Option<i64> {
        self.records.store.nodes.as_int(self.val)
    }

    /// The truth of a `bit`, or of another number that is 0 or 1.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        match self.as_int() {
            Some(n @ (0 | 1)) => Some(n == 1),
            _ => None,
        }
    }

    /// A value of type `bit`, known or not, or `?`.
    #[inline]
    pub fn as_bit(self) -> Option<Bit<'a>> {
        (self.is_unset() || self.records.store.type_of(self.val) == Ty::BIT).then(|| Bits(self).bit(self.val))
    }

    /// The text of a `string` or `code`.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        self.val.as_sym().map(|sym| self.records.store.text(sym))
    }

    /// The def that it is.
    #[inline]
    pub fn as_record(self) -> Option<Record<'a>> {
        self.val.as_def().map(|id| Record { records: self.records, id })
    }

    /// The list that it is.
    #[inline]
    pub fn as_list(self) -> Option<List<'a>> {
        self.if_node(Op::List).map(List)
    }

    /// The dag that it is.
    #[inline]
    pub fn as_dag(self) -> Option<Dag<'a>> {
        self.if_node(Op::Dag).map(Dag)
    }

    /// The bits that it is.
    #[inline]
    pub fn as_bits(self) -> Option<Bits<'a>> {
        self.if_node(Op::Bits).map(Bits)
    }

    /// Its text for a message: as `Display` gives it, but cut off with `...` if it is long.
    pub fn abridged(self) -> String {
        self.records.store.show(self.val)
    }

    /// The value, to match on.
    pub fn kind(self) -> ValueKind<'a> {
        let kind = match self.records.store.nodes.op(self.val) {
            Op::Unset => Some(ValueKind::Unset),
            Op::Bit => self.as_bool().map(ValueKind::Bit),
            Op::Int => self.as_int().map(ValueKind::Int),
            Op::String => self.as_str().map(ValueKind::String),
            Op::Def => self.as_record().map(ValueKind::Record),
            Op::Bits => Some(ValueKind::Bits(Bits(self))),
            Op::List => Some(ValueKind::List(List(self))),
            Op::Dag => Some(ValueKind::Dag(Dag(self))),
            _ => self.as_reference().map(ValueKind::Field),
        };
        kind.unwrap_or(ValueKind::Unresolved)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.records.store.write_value(f, self.val)
    }
}

impl<'a> From<Record<'a>> for Value<'a> {
    fn from(record: Record<'a>) -> Self {
        Self { records: record.records, val: Val::def(record.id) }
    }
}

macro_rules! view_of_value {
    ($view:ident) => {
        identified_by!($view, 0);

        impl<'a> From<$view<'a>> for Value<'a> {
            fn from(view: $view<'a>) -> Self {
                view.0
            }
        }

        impl fmt::Display for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }

        impl $view<'_> {
            /// Whether its length is zero.
            pub fn is_empty(self) -> bool {
                self.len() == 0
            }
        }
    };
}

/// A list.
#[derive(Clone, Copy)]
pub struct List<'a>(Value<'a>);

view_of_value!(List);

impl<'a> List<'a> {
    /// How many elements it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.items().len()
    }

    /// The element at `index`.
    #[inline]
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.0.items().get(index).map(|&val| self.0.with(val))
    }

    /// Its elements.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.0.items().iter().map(move |&val| self.0.with(val))
    }
}

/// A dag: `(operator argument:$label, ...)`.
#[derive(Clone, Copy)]
pub struct Dag<'a>(Value<'a>);

view_of_value!(Dag);

impl<'a> Dag<'a> {
    #[inline(always)]
    fn pair(self, pair: &[Val]) -> (Value<'a>, Option<&'a str>) {
        (self.0.with(pair[0]), self.0.with(pair[1]).as_str())
    }

    /// Its operator, which is usually a def.
    #[inline]
    pub fn operator(self) -> Value<'a> {
        self.0.with(self.0.items()[0])
    }

    /// The name of the def that is its operator.
    #[inline]
    pub fn operator_name(self) -> Option<&'a str> {
        self.operator().as_record().map(Record::name)
    }

    /// The label of its operator, as in `(operator:$label ...)`.
    pub fn label(self) -> Option<&'a str> {
        self.pair(self.0.items()).1
    }

    /// How many arguments it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.items().len() / 2 - 1
    }

    /// The argument at `index`, and its label without the `$`.
    #[inline]
    pub fn get(self, index: usize) -> Option<(Value<'a>, Option<&'a str>)> {
        self.0.items()[2..].chunks_exact(2).nth(index).map(|pair| self.pair(pair))
    }

    /// Its arguments, each with its label without the `$`.
    #[inline]
    pub fn args(self) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> + DoubleEndedIterator + Clone {
        self.0.items()[2..].chunks_exact(2).map(move |pair| self.pair(pair))
    }
}

/// A `bits<n>`.
#[derive(Clone, Copy)]
pub struct Bits<'a>(Value<'a>);

view_of_value!(Bits);

/// One bit of a [`Bits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bit<'a> {
    /// 0.
    Zero,
    /// 1.
    One,
    /// `?`.
    Unset,
    /// A bit of an unset field of the same def: how an encoding names its operands.
    Field {
        /// The name of the field.
        name: &'a str,
        /// The bit of the field; 0 if the field is a `bit`.
        index: u32,
    },
    /// An expression that could not be evaluated.
    Other(Value<'a>),
}

impl<'a> Bits<'a> {
    #[inline]
    fn bit(self, val: Val) -> Bit<'a> {
        if !val.is_open() {
            return if val.is_unset() {
                Bit::Unset
            } else if val == Val::ZERO {
                Bit::Zero
            } else {
                Bit::One
            };
        }
        let node = self.0.records.store.nodes.get(val);
        let (whole, index) = if let Op::BitOf = node.op { (node.a, node.b.number()) } else { (val, 0) };
        self.0.with(whole).as_reference().map_or(Bit::Other(self.0.with(val)), |name| Bit::Field { name, index })
    }

    /// How many bits it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.items().len()
    }

    /// The bit at `index`, where 0 is the lowest.
    #[inline]
    pub fn get(self, index: usize) -> Option<Bit<'a>> {
        self.0.items().get(index).map(|&val| self.bit(val))
    }

    /// Its bits, lowest first.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Bit<'a>> + DoubleEndedIterator + Clone {
        self.0.items().iter().map(move |&val| self.bit(val))
    }

    /// The number that it holds, if all its bits are known and fit in 64.
    pub fn as_int(self) -> Option<i64> {
        self.0.as_int()
    }
}
