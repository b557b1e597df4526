//! The symbols and references of the object.

use std::iter;

use rustc_hash::FxHashMap;

use super::{
    Marked, Meaning, Program,
    reference::{Base, Pending},
    symbols::Entry,
};
use crate::{
    Attributes, Binding, Mark, Reference, Symbol, SymbolType, Value,
    source::{lexer, quoted},
};

/// How many aliases of aliases pass a type and a size on.
const MAX_ALIASES: usize = 64;

impl<'a, E> Program<'a, E> {
    /// The symbol for an entry, unless it is only another name for an undefined one. `numbers` are the object's indices of
    /// the sections.
    fn symbol(&self, index: usize, numbers: &[usize]) -> Option<Symbol> {
        let (symbols, entry) = (&self.symbols, &self.symbols.entries[index]);
        let resolved = entry.last().and_then(|definition| self.resolve(definition));
        let section = match resolved.map(|resolved| resolved.base) {
            Some(Base::External(_)) => return None,
            Some(Base::Section(section)) => Some(numbers[section]),
            _ => None,
        };
        let original = |&index: &usize| match &symbols.definitions[symbols.entries[index].last()?] {
            Meaning::Expression(expression) => symbols.bind(expression.text, expression.point.time)?.1,
            _ => None,
        };
        let aliases = || iter::successors(Some(index), original).take(MAX_ALIASES);
        let size = aliases().find_map(|index| self.resolve(*symbols.sizes.get(&index)?));
        let mut kinds = aliases().map(|index| symbols.entries[index].attributes.kind);
        let kind = kinds.find(|&kind| kind != SymbolType::None).unwrap_or_default();
        Some(Symbol {
            name: quoted::name(entry.name),
            value: resolved.map(|resolved| resolved.value),
            section,
            size: size.map(|size| size.value.number()),
            common: entry.common,
            is_declared: entry.is_bound,
            attributes: Attributes { kind, ..entry.attributes() },
        })
    }

    pub(super) fn table(&mut self, pending: Vec<Pending<'a>>, numbers: &[usize]) -> (Vec<Symbol>, Vec<Reference>) {
        let externals: Vec<_> = self.externals.take().names;
        let entries: Vec<_> = externals.iter().map(|name| self.symbols.index(name)).collect();
        self.externals.get_mut().indices = externals.into_iter().zip(0..).collect();
        let is_listed = |entry: &Entry<'_>| {
            entry.is_shared() || !entry.name.starts_with(".L") && !entry.is_predefined && !lexer::is_numeric(entry.name)
        };
        let (mut symbols, mut indices) = (Vec::new(), FxHashMap::default());
        for (index, _) in self.symbols.entries.iter().enumerate().filter(|(_, entry)| is_listed(entry)) {
            if let Some(symbol) = self.symbol(index, numbers) {
                indices.extend((!pending.is_empty()).then_some((index, symbols.len())));
                symbols.push(symbol);
            }
        }
        let mut references = Vec::with_capacity(pending.len());
        for Pending { at, time, section, address, size, is_instruction, target } in pending {
            let entry = if let Base::External(index) = target.base { Some(entries[index]) } else { target.entry };
            let entry = entry.filter(|&entry| !lexer::is_numeric(self.symbols.entries[entry].name));
            let symbol = entry.and_then(|entry| indices.get(&entry).copied()).unwrap_or_else(|| {
                let (value, section) = match target.base {
                    Base::Section(section) => (Value::Label(target.address as u64), Some(numbers[section])),
                    _ => (Value::Constant(target.address), None),
                };
                let attributes = Attributes { binding: Binding::Local, ..Attributes::default() };
                let nameless = Symbol {
                    name: String::new(),
                    value: Some(value),
                    section,
                    size: None,
                    common: None,
                    is_declared: false,
                    attributes,
                };
                indices.extend(entry.map(|entry| (entry, symbols.len())));
                symbols.push(entry.and_then(|entry| self.symbol(entry, numbers)).unwrap_or(nameless));
                symbols.len() - 1
            });
            self.marks.push(Marked { at, point: self.point(section, time), is_expression: false });
            references.push(Reference {
                section: numbers[section],
                offset: address.wrapping_sub(self.sections[self.sections[section].home].address),
                size: size as u64,
                is_instruction,
                symbol,
                specifier: target.specifier,
                addend: target.addend,
                is_relative: target.is_relative,
                mark: Mark(self.marks.len() - 1),
            });
        }
        (symbols, references)
    }
}
