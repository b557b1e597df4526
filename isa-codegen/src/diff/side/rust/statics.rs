//! The enums, constants and packed tables of a generated module; see `emit/tables.rs` and `support/packed.rs`.

use std::{fmt::Display, ops::Range, str::FromStr};

use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::{Expr, ImplItem, Item, Lit, Type};

use super::Damage;
use crate::model::Id;

/// The items of one generated module.
#[derive(Default)]
pub(super) struct Statics {
    values: FxHashMap<String, (Type, Expr)>,
    /// The variants of its enum, with their discriminants.
    pub variants: Vec<(String, Option<u32>)>,
    /// The words of its `rows!` declarations, without their comments.
    pub row_layout: Vec<String>,
}

/// Little-endian numbers of one width.
pub(super) struct Numbers {
    name: String,
    width: usize,
    bytes: Vec<u8>,
}

pub(super) fn literal(expr: &Expr) -> Option<&Lit> {
    if let Expr::Lit(expr) = expr { Some(&expr.lit) } else { None }
}

pub(super) fn number<N: FromStr<Err: Display>>(expr: &Expr) -> Option<N> {
    if let Lit::Int(number) = literal(expr)? { number.base10_parse().ok() } else { None }
}

pub(super) fn first_argument(expr: &Expr) -> Option<&Expr> {
    if let Expr::Call(call) = expr { call.args.first() } else { None }
}

/// The parts of an array or a tuple, or of a reference to one.
pub(super) fn elements(expr: &Expr) -> Option<Vec<&Expr>> {
    match expr {
        Expr::Reference(reference) => elements(&reference.expr),
        Expr::Array(array) => Some(array.elems.iter().collect()),
        Expr::Tuple(tuple) => Some(tuple.elems.iter().collect()),
        _ => None,
    }
}

pub(super) fn field<'a>(expr: &'a Expr, name: &str) -> Option<&'a Expr> {
    let Expr::Struct(value) = expr else { return None };
    let is_wanted = |field: &&syn::FieldValue| matches!(&field.member, syn::Member::Named(member) if member == name);
    value.fields.iter().find(is_wanted).map(|field| &field.expr)
}

pub(super) fn checked_id<T>(index: usize, items: &[T]) -> Option<Id<T>> {
    (index < items.len()).then(|| Id::new(index))
}

pub(super) fn damaged(table: &str) -> Damage {
    Damage(format!("the table {table} is missing, or not as this release of isagen writes it"))
}

fn words_without_attributes(tokens: TokenStream, words: &mut Vec<String>) {
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Punct(sign) if sign.as_char() == '#' => _ = tokens.next(),
            TokenTree::Group(group) => words_without_attributes(group.stream(), words),
            TokenTree::Punct(_) => {}
            word => words.push(word.to_string()),
        }
    }
}

impl Numbers {
    pub fn wide(&self, index: usize) -> Result<u64, Damage> {
        let bytes = self.bytes.get(index.saturating_mul(self.width)..).and_then(|rest| rest.get(..self.width));
        Ok(bytes
            .ok_or_else(|| damaged(&self.name))?
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    pub fn get(&self, index: usize) -> Result<usize, Damage> {
        Ok(self.wide(index)? as usize)
    }

    /// The number at `index`, which must point into `items`.
    pub fn id<T>(&self, index: usize, items: &[T]) -> Result<Id<T>, Damage> {
        checked_id(self.get(index)?, items).ok_or_else(|| damaged(&self.name))
    }

    /// The same, in a table that stores 0 for nothing and every position plus one.
    pub fn optional_id<T>(&self, index: usize, items: &[T]) -> Result<Option<Id<T>>, Damage> {
        let position = self.get(index)?.checked_sub(1);
        position.map(|position| checked_id(position, items).ok_or_else(|| damaged(&self.name))).transpose()
    }

    /// The item that the number at `index` points to.
    pub fn pick<'a, T>(&self, index: usize, items: &'a [T]) -> Result<&'a T, Damage> {
        Ok(&items[self.id(index, items)?.index()])
    }

    /// The ranges between neighbouring numbers, which must end by `limit`.
    fn ranges(&self, limit: usize, if_all_empty: usize) -> Result<Vec<Range<usize>>, Damage> {
        let count = self.bytes.len().checked_div(self.width).map_or(if_all_empty, |bounds| bounds.saturating_sub(1));
        let ranges = (0..count).map(|index| {
            let range = Some(self.get(index)?..self.get(index + 1)?);
            range.filter(|range| range.start <= range.end && range.end <= limit).ok_or_else(|| damaged(&self.name))
        });
        ranges.collect()
    }
}

impl Statics {
    pub fn new(items: Vec<Item>) -> Self {
        let mut this = Self::default();
        for item in items {
            match item {
                Item::Static(item) => _ = this.values.insert(item.ident.to_string(), (*item.ty, *item.expr)),
                Item::Const(item) => _ = this.values.insert(item.ident.to_string(), (*item.ty, *item.expr)),
                Item::Impl(block) => this.values.extend(block.items.into_iter().filter_map(|item| match item {
                    ImplItem::Const(item) => Some((item.ident.to_string(), (item.ty, item.expr))),
                    _ => None,
                })),
                Item::Enum(item) => {
                    let numbered = item.variants.iter().scan(Some(0_u32), |implied, variant| {
                        let own = variant.discriminant.as_ref().map_or(*implied, |(_, stated)| number(stated));
                        *implied = own.and_then(|own| own.checked_add(1));
                        Some((variant.ident.to_string(), own))
                    });
                    this.variants = numbered.collect();
                }
                Item::Macro(item) if item.mac.path.is_ident("rows") => {
                    words_without_attributes(item.mac.tokens, &mut this.row_layout);
                }
                _ => {}
            }
        }
        this
    }

    /// The initialiser of a static or a constant.
    pub fn value(&self, name: &str) -> Result<&Expr, Damage> {
        self.values.get(name).map(|(_, value)| value).ok_or_else(|| damaged(name))
    }

    /// The `Numbers` in the table `name` or its field `part`, whose width is the type's argument at `position`.
    fn packed(&self, name: &str, part: Option<&str>, position: usize) -> Result<Numbers, Damage> {
        let read = || {
            let (Type::Path(kind), value) = self.values.get(name)? else { return None };
            let syn::PathArguments::AngleBracketed(list) = &kind.path.segments.last()?.arguments else { return None };
            let syn::GenericArgument::Const(width) = list.args.iter().nth(position)? else { return None };
            let value = part.map_or(Some(value), |part| field(value, part))?;
            let Lit::ByteStr(bytes) = literal(first_argument(value)?)? else { return None };
            Some(Numbers { name: name.to_owned(), width: number(width)?, bytes: bytes.value() })
        };
        read().ok_or_else(|| damaged(name))
    }

    pub fn numbers(&self, name: &str) -> Result<Numbers, Damage> {
        self.packed(name, None, 0)
    }

    /// The lists, with each number replaced by what `item` makes of it.
    /// A table of empty lists takes no bytes, so `if_all_empty` must say how many there are.
    pub fn lists<T>(
        &self,
        name: &str,
        if_all_empty: usize,
        item: impl Fn(&Numbers, usize) -> Result<T, Damage>,
    ) -> Result<Vec<Vec<T>>, Damage> {
        /// Bounds the work where items take no bytes either.
        const MOST_ITEMS: usize = 1 << 24;
        let (bounds, items) = (self.packed(name, Some("bounds"), 0)?, self.packed(name, Some("items"), 1)?);
        let lists = bounds.ranges(MOST_ITEMS, if_all_empty)?.into_iter();
        lists.map(|list| list.map(|at| item(&items, at)).collect()).collect()
    }

    pub fn strings(&self, name: &str, if_all_empty: usize) -> Result<Vec<String>, Damage> {
        let Some(Lit::Str(text)) = field(self.value(name)?, "text").and_then(literal) else {
            return Err(damaged(name));
        };
        let text = text.value();
        let ranges = self.packed(name, Some("bounds"), 0)?.ranges(text.len(), if_all_empty)?.into_iter();
        ranges.map(|range| text.get(range).map(str::to_owned).ok_or_else(|| damaged(name))).collect()
    }
}
