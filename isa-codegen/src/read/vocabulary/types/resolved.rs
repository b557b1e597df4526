//! What a type record turns into.

use std::cell::OnceCell;

use isa_dsl::{Dag, Record};

use crate::model::{Bank, Id, Int, Meaning, Modifier, Segment, Type};
use crate::read::Result;

/// A type in one profile, with what its wrappers say about an operand.
#[derive(Clone, Default)]
pub(crate) struct Resolved<'a> {
    /// One type, or with a selector those that it chooses from.
    pub choices: Vec<Type>,
    /// For each choice, whether a def or a user's class gave its name.
    pub is_named: Vec<bool>,
    pub selector: Option<Dag<'a>>,
    /// The `Computed` around it.
    pub computed: Option<Record<'a>>,
    pub modifiers: Vec<Id<Modifier>>,
    pub default: Option<u64>,
    pub accessed_if: Option<Dag<'a>>,
    pub accessed_count: Option<Dag<'a>>,
    /// Set by an `Only` whose condition is false.
    pub left_out: bool,
    interned: OnceCell<Interned>,
}

/// A type that is in the bank, and what it asks of a format.
#[derive(Clone, Default)]
pub(crate) struct Interned {
    /// One for each choice.
    pub ids: Vec<Id<Type>>,
    /// The bits that a place needs to hold the sign of every signed integer.
    pub signed_width: u32,
    /// The bytes of its longest literal, or 0.
    pub literal_size: u8,
}

impl<'a> Resolved<'a> {
    pub fn new(choices: Vec<Type>, selector: Option<Dag<'a>>) -> Self {
        Self { is_named: vec![false; choices.len()], choices, selector, ..Self::default() }
    }

    pub fn of(segments: Vec<Segment>) -> Self {
        Self::new(vec![Type { segments, ..Type::default() }], None)
    }

    pub fn single(meaning: Meaning) -> Self {
        Self::of(vec![Segment::new(0, 0, meaning)])
    }

    pub fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.choices.iter().flat_map(|kind| &kind.segments)
    }

    /// The bits of its highest code.
    pub fn width(&self) -> u32 {
        u64::BITS - self.segments().fold(0, |all, segment| all | segment.last).leading_zeros()
    }

    /// Whether it says something that only an operand of a format can have.
    pub fn needs_format(&self) -> bool {
        self.selector.or(self.accessed_if).or(self.accessed_count).is_some()
            || self.computed.is_some()
            || !self.modifiers.is_empty()
    }

    /// A copy to build another type from.
    pub fn copy(&self) -> Self {
        Self { interned: OnceCell::new(), ..self.clone() }
    }

    pub fn meanings(&mut self) -> impl Iterator<Item = &mut Meaning> {
        self.choices.iter_mut().flat_map(|kind| &mut kind.segments).map(|segment| &mut segment.meaning)
    }

    pub fn ints(&mut self) -> impl Iterator<Item = &mut Int> {
        self.meanings().filter_map(|meaning| if let Meaning::Int(int) = meaning { Some(int) } else { None })
    }

    /// Adds this type, which `record` gave, to the bank that it was resolved for.
    pub fn intern(&self, record: Record, bank: &mut Bank) -> Result<&Interned> {
        if let Some(interned) = self.interned.get() {
            return Ok(interned);
        }
        let mut interned = Interned::default();
        for kind in &self.choices {
            for segment in &kind.segments {
                match segment.meaning {
                    Meaning::Int(int) if int.signed || int.either_sign => {
                        interned.signed_width = interned.signed_width.max(u64::BITS - segment.last.leading_zeros());
                    }
                    Meaning::Literal(literal) => interned.literal_size = interned.literal_size.max(literal.size),
                    Meaning::Float { .. } if kind.patterns.is_none_or(|patterns| patterns.floats.is_none()) => {
                        return Err(
                            record.error("a `Float` needs an enclosing `Patterns` with a floating-point format")
                        );
                    }
                    _ => {}
                }
            }
            interned.ids.push(bank.types.intern(kind.clone()));
        }
        Ok(self.interned.get_or_init(|| interned))
    }
}
