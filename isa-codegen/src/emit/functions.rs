//! Turns expressions into Rust functions.

use indexmap::IndexMap;
use isa_runtime as rt;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxBuildHasher;

use super::{EmitError, Module, row_names::Namer};
use crate::{
    lower::User,
    model::{Bank, BinaryOp, Expr, Id, Piece, Place},
};

/// The most entries of a map that becomes a table.
const MOST_ENTRIES: i64 = 1024;

/// The functions of one module, and the maps that they call. They are inline, so the unused ones cost nothing.
pub(super) struct Functions<'a> {
    bank: &'a Bank,
    namer: Namer<'a>,
    items: Vec<(String, TokenStream)>,
    maps: IndexMap<(&'a [Piece], i64), String, FxBuildHasher>,
    /// What the function that is being written is about, and who needs it.
    current: (String, User),
}

fn number(value: i64) -> Literal {
    Literal::i64_unsuffixed(value)
}

impl<'a> Functions<'a> {
    pub fn new(bank: &'a Bank, namer: Namer<'a>) -> Self {
        Self { bank, namer, items: Vec::new(), maps: IndexMap::default(), current: (String::new(), User::EVERY) }
    }

    /// Adds the function of the row `row`, and gives its name.
    pub fn add(&mut self, row: &str, function: rt::Function, user: User) -> String {
        let name = self.namer.claim(row, user, str::to_owned, true);
        self.current = (name.split('_').nth(1).unwrap_or_default().to_owned(), user);
        let (identifier, body) = (format_ident!("{name}"), self.int(Id::new(function.0 as usize)));
        self.items.push((name.clone(), quote! { #[inline] pub fn #identifier(bits: &Bits) -> i64 { #body } }));
        name
    }

    pub fn into_module(mut self) -> Result<Module, EmitError> {
        self.items.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        self.maps.sort_unstable_by(|_, a, _, b| a.cmp(b));
        let maps: String = self.maps.iter().map(|(&(pieces, otherwise), name)| map(name, pieces, otherwise)).collect();
        let items = self.items.iter().map(|(_, item)| item);
        let mut module =
            Module::new("code", "The code of those expressions. `bits.field` takes a position and a length.");
        // Expressions come as the description has them.
        module.attributes.push("#[allow(unused_imports, unused_parens, unused_variables, clippy::all)]".to_owned());
        Ok(module.with_items(quote! { #(#items)* })?.with_text(&maps))
    }

    fn map(&mut self, pieces: &'a [Piece], otherwise: i64) -> Ident {
        let (topic, user) = &self.current;
        let new = || self.namer.claim(&format!("map {topic}"), *user, str::to_owned, true);
        format_ident!("{}", self.maps.entry((pieces, otherwise)).or_insert_with(new))
    }

    /// Rust for the expression's value.
    fn int(&mut self, expr: Id<Expr>) -> TokenStream {
        let bank = self.bank;
        match &bank.exprs[expr] {
            Expr::Constant(value) => {
                let value = number(*value);
                quote! { #value }
            }
            Expr::Code(place) => code(&bank.places[*place]),
            Expr::PopCount(inner) => {
                let inner = self.int(*inner);
                quote! { i64::from(i64::count_ones(#inner)) }
            }
            Expr::Binary(operator, ..) if comparison(*operator).is_some() || logic(*operator).is_some() => {
                let truth = self.truth(expr);
                quote! { i64::from(#truth) }
            }
            Expr::Binary(operator, a, b) => {
                let (operator, a, b) = (format_ident!("{operator:?}"), self.int(*a), self.int(*b));
                quote! { BinaryOp::#operator.apply(#a, #b) }
            }
            Expr::If(condition, yes, no) => {
                let (condition, yes, no) = (self.truth(*condition), self.int(*yes), self.int(*no));
                quote! { (if #condition { #yes } else { #no }) }
            }
            Expr::Map(argument, pieces, otherwise) => {
                let name = self.map(pieces, *otherwise);
                let argument = self.int(*argument);
                quote! { #name(#argument) }
            }
            Expr::Distinct(parts) => {
                let parts: Vec<_> = parts.iter().map(|&part| self.int(part)).collect();
                quote! { distinct(&[#(#parts),*]) }
            }
        }
    }

    /// Rust for whether the expression is true.
    fn truth(&mut self, expr: Id<Expr>) -> TokenStream {
        if let Expr::Binary(operator, a, b) = self.bank.exprs[expr] {
            if let Some(operator) = comparison(operator) {
                let (a, b) = (self.int(a), self.int(b));
                return quote! { #a #operator #b };
            } else if let Some(operator) = logic(operator) {
                let (a, b) = (self.truth(a), self.truth(b));
                return quote! { (#a) #operator (#b) };
            }
        }
        let value = self.int(expr);
        quote! { #value != 0 }
    }
}

fn comparison(operator: BinaryOp) -> Option<TokenStream> {
    match operator {
        BinaryOp::Eq => Some(quote!(==)),
        BinaryOp::Ne => Some(quote!(!=)),
        BinaryOp::Lt => Some(quote!(<)),
        BinaryOp::Le => Some(quote!(<=)),
        _ => None,
    }
}

/// Both sides are evaluated: they are cheap, and a branch on an instruction's bits is guessed badly.
fn logic(operator: BinaryOp) -> Option<TokenStream> {
    match operator {
        BinaryOp::And => Some(quote!(&)),
        BinaryOp::Or => Some(quote!(|)),
        _ => None,
    }
}

fn code(place: &Place) -> TokenStream {
    let mut parts: Vec<TokenStream> = (place.runs.iter())
        .map(|run| {
            let [position, len, offset] = [run.position, run.len, run.offset].map(Literal::u8_unsuffixed);
            let shift = (run.offset != 0).then(|| quote! { << #offset });
            quote! { bits.field(#position, #len) #shift }
        })
        .collect();
    if place.constant != 0 || parts.is_empty() {
        let constant = number(place.constant as i64);
        parts.push(quote! { #constant });
    }
    if parts.len() == 1 && place.runs.iter().all(|run| run.offset == 0) {
        parts.remove(0)
    } else {
        quote! { (#(#parts)|*) }
    }
}

/// The type of a table for the map, where it has several pieces in a small range: a `match` on operand bits is guessed
/// badly.
fn table(pieces: &[Piece], otherwise: i64) -> Option<String> {
    let last = pieces.last()?.last.checked_add(1)?;
    let values = (0..=last).map(|code| Piece::apply(pieces, code).unwrap_or(otherwise));
    let fits = |&bits: &u8| values.clone().all(|value| rt::sign_extend(value as u64, bits) == value);
    let is_worth_it = last <= MOST_ENTRIES && pieces[0].first >= 0 && pieces.len() > 2;
    Some(format!(" as [i{}; {}]", is_worth_it.then(|| [8, 16, 32].into_iter().find(fits))??, last + 1))
}

/// A map, on one line.
fn map(name: &str, pieces: &[Piece], otherwise: i64) -> String {
    let arms = pieces.iter().map(|&Piece { first, last, scale, bias }| {
        let codes = if first == last { first.to_string() } else { format!("{first}..={last}") };
        match scale {
            0 => format!("{codes} => {bias}, "),
            1 => format!("{codes} => code.wrapping_add({bias}), "),
            _ => format!("{codes} => code.wrapping_mul({scale}).wrapping_add({bias}), "),
        }
    });
    let (table, arms) = (table(pieces, otherwise).unwrap_or_default(), arms.collect::<String>());
    format!("map!({name}(code){table} = match code {{ {arms}_ => {otherwise} }});\n")
}
