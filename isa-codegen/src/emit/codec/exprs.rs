//! Turns expressions into Rust functions.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::model::{Bank, BinaryOp, Expr, Id, Piece, Place, Pool};

/// The expressions that one module's tables refer to.
pub(super) struct Functions<'a> {
    bank: &'a Bank,
    roots: Pool<Root>,
    maps: Pool<(&'a [Piece], i64)>,
}

/// What a function computes.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Root {
    Value(Id<Expr>),
    /// A bit for each condition. One that is missing always holds.
    Conditions(Vec<Option<Id<Expr>>>),
}

fn number(value: i64) -> Literal {
    Literal::i64_unsuffixed(value)
}

impl<'a> Functions<'a> {
    pub fn new(bank: &'a Bank) -> Self {
        Self { bank, roots: Pool::default(), maps: Pool::default() }
    }

    /// The index of the function that computes `expr`.
    pub fn index(&mut self, expr: Id<Expr>) -> u16 {
        self.roots.intern(Root::Value(expr)).index() as u16
    }

    /// The index of the function that sets a bit for each of `conditions` that holds or is missing.
    pub fn conditions(&mut self, conditions: Vec<Option<Id<Expr>>>) -> u16 {
        self.roots.intern(Root::Conditions(conditions)).index() as u16
    }

    /// The initialiser of the bank's field, and the functions that it names.
    pub fn finish(mut self) -> Result<(TokenStream, TokenStream), super::EmitError> {
        if self.roots.len() > usize::from(u16::MAX - 2) {
            return Err(super::packing::too_large("expressions"));
        }
        let names: Vec<_> = (0..self.roots.len()).map(|index| format_ident!("expr{index}")).collect();
        let roots: Vec<_> = self.roots.iter().cloned().collect();
        let bodies: Vec<_> = roots.into_iter().map(|root| self.body(root)).collect();
        let maps = self.maps.iter().enumerate().map(|(index, &(pieces, otherwise))| map(index, pieces, otherwise));
        let functions = quote! {
            #(fn #names(bits: &Bits) -> i64 { #bodies })*
            #(#maps)*
        };
        Ok((quote! { exprs: &[#(#names),*] }, functions))
    }

    fn body(&mut self, root: Root) -> TokenStream {
        match root {
            Root::Value(expr) => self.int(expr),
            Root::Conditions(conditions) => {
                let bits = conditions.into_iter().zip(0..).map(|(condition, index)| {
                    let (truth, bit) = (condition.map_or(quote!(true), |expr| self.truth(expr)), number(index));
                    let shift = (index != 0).then(|| quote! { << #bit });
                    quote! { i64::from(#truth) #shift }
                });
                quote! { #(#bits)|* }
            }
        }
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
                let name = format_ident!("map{}", self.maps.intern((pieces, *otherwise)).index());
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

/// The map as a look-up, where it has several pieces in a small range: a `match` on operand bits is guessed badly.
fn table(pieces: &[Piece], otherwise: i64) -> Option<TokenStream> {
    let len = pieces
        .last()?
        .last
        .checked_add(1)
        .filter(|len| (0..=1024).contains(len) && pieces[0].first >= 0 && pieces.len() > 2)?;
    let values = (0..=len).map(|code| Piece::apply(pieces, code).unwrap_or(otherwise));
    let (kind, bytes): (_, Vec<u8>) = match values.clone().map(u8::try_from).collect::<Result<_, _>>() {
        Ok(bytes) => (quote!(u8), bytes),
        Err(_) => (
            quote!(i32),
            values
                .map(|value| i32::try_from(value).map(i32::to_le_bytes))
                .collect::<Result<Vec<_>, _>>()
                .ok()?
                .concat(),
        ),
    };
    let (bytes, len) = (crate::emit::tables::byte_string(&bytes), number(len));
    Some(quote! { Table::<#kind>::new(#bytes).get((code as u64).min(#len) as u32).into() })
}

fn map(index: usize, pieces: &[Piece], otherwise: i64) -> TokenStream {
    let arms = pieces.iter().map(|piece| {
        let [first, last, scale, bias] = [piece.first, piece.last, piece.scale, piece.bias].map(number);
        let pattern = if piece.first == piece.last { quote!(#first) } else { quote!(#first..=#last) };
        match piece.scale {
            0 => quote! { #pattern => #bias },
            1 => quote! { #pattern => code.wrapping_add(#bias) },
            _ => quote! { #pattern => code.wrapping_mul(#scale).wrapping_add(#bias) },
        }
    });
    let (name, last) = (format_ident!("map{index}"), number(otherwise));
    let body = table(pieces, otherwise).unwrap_or_else(|| quote! { match code { #(#arms,)* _ => #last } });
    quote! { #[inline] fn #name(code: i64) -> i64 { #body } }
}
