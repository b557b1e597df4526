//! Finds the field of an encoding that holds each operand.

use isa_dsl::{Bit, Record};

use super::encoding::Format;
use crate::model::Place;
use crate::read::{builder::MemoryOrder, llvm::instructions::operands::OperandList};

/// An operand as the records give it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Source<'a> {
    pub name: String,
    /// `None` for bits that no operand names.
    pub kind: Option<Record<'a>>,
    /// Where the field of its name lies. Bits of that which are not stored are constants.
    pub place: Option<Place>,
    /// One for each entry of its `MIOperandInfo`.
    pub parts: Vec<Self>,
    /// The C++ function that this encoding passes the field through, whatever its kind.
    pub coder: Option<&'a str>,
}

impl Format<'_> {
    /// Where the field `name` lies, if any of it is stored.
    pub(super) fn place(&self, order: MemoryOrder, name: &str) -> Option<Place> {
        let preset = self.presets.iter().find(|(field, _)| *field == name).map_or(0, |&(_, ones)| ones);
        let width = (self.layout.indices(name).max()? + 1).max(u64::BITS - preset.leading_zeros());
        Some(Place { constant: preset, ..self.bits_of(order, name, 0..width) })
    }

    fn bits_of(&self, order: MemoryOrder, name: &str, indices: impl Iterator<Item = u32>) -> Place {
        self.layout.place(order, indices.map(|index| Bit::Field { name, index }))
    }
}

/// A source for each operand of `list`, and then one for each field that no operand names.
pub(super) fn sources<'a>(format: &Format<'a>, order: MemoryOrder, list: &OperandList<'a>) -> Vec<Source<'a>> {
    let mut taken: Vec<String> = Vec::new();
    let mut source = |name: &str, kind| {
        let place = format.place(order, name).filter(|_| !name.is_empty() && !taken.iter().any(|it| it == name));
        taken.extend(place.is_some().then(|| name.to_owned()));
        let coder = format.hooks.iter().find(|(field, _)| *field == name).map(|&(_, coder)| coder);
        Source { name: name.to_owned(), kind, place, parts: Vec::new(), coder }
    };
    let mut all = Vec::new();
    for declared in &list.declared {
        let (whole, first) = (source(declared.name, Some(declared.kind)), declared.parts.start);
        let is_simple = declared.parts.len() == 1 && list.part_types[first] == declared.kind;
        all.push(match is_simple {
            true if whole.place.is_some() => whole,
            true => source(&list.parts[first].name, whole.kind),
            false => {
                let parts =
                    declared.parts.clone().map(|part| source(&list.parts[part].name, Some(list.part_types[part])));
                Source { parts: parts.collect(), ..whole }
            }
        });
    }
    let fields = format.layout.fields().filter(|field| !field.is_empty());
    all.extend(fields.map(|field| source(field, None)).filter(|loose| loose.place.is_some()));

    // The bits that C++ fills in.
    let count = format.layout.indices("").max().map_or(0, |highest| highest + 1);
    all.extend((0..count.div_ceil(32)).map(|index| Source {
        name: format!("unassigned{index}"),
        place: Some(format.bits_of(order, "", index * 32..count.min((index + 1) * 32))),
        ..Source::default()
    }));
    all
}
