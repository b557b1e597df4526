//! Emits enums whose variants have names and index tables.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::{EmitError, Module, names, tables::Tables};

/// Larger enums state a discriminant only after a gap, and give the others in comments: for each use of a variant,
/// rustc evaluates every stated discriminant before it, which for 44,000 variants takes minutes.
const MOST_STATED_NUMBERS: usize = 4096;

/// One variant of an [`Enumeration`].
#[derive(Default)]
pub(crate) struct Variant<'a> {
    /// What `name()` returns.
    pub name: &'a str,
    /// The spelling in Rust, where it is not the name.
    pub spelling: Option<String>,
    /// The doc comment, in Markdown, or an empty string.
    pub doc: String,
    /// The discriminant, where it is not the position. These must ascend.
    pub number: Option<u32>,
}

impl<'a> Variant<'a> {
    /// A variant with a name and nothing else.
    pub fn named(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }
}

/// An enum with `COUNT`, `ALL`, `index`, `name`, `from_name`, `Debug` and `Display`. It may be empty.
pub(crate) struct Enumeration<'a> {
    /// The name of the type.
    name: &'a str,
    /// Its doc comment.
    doc: &'a str,
    variants: Vec<Variant<'a>>,
    has_aliases: bool,
}

impl<'a> Enumeration<'a> {
    /// The enum `name`, with the doc comment `doc`.
    pub fn new(name: &'a str, doc: &'a str, variants: impl IntoIterator<Item = Variant<'a>>) -> Self {
        Self { name, doc, variants: variants.into_iter().collect(), has_aliases: false }
    }

    /// Makes `from_name` also search the type's `aliases()`.
    pub fn with_aliases(self) -> Self {
        Self { has_aliases: true, ..self }
    }

    /// A public module that holds the enum, followed by `extra` items.
    pub fn into_module(self, module: &str, extra: TokenStream) -> Result<Module, EmitError> {
        let spellings: Vec<&str> = self.variants.iter().map(|v| v.spelling.as_deref().unwrap_or(v.name)).collect();
        let identifiers = names::distinct_identifiers(&spellings);
        let (declaration, methods) = (self.declaration(&identifiers), self.methods());
        let (kind, tables) = (format_ident!("{}", self.name), self.name_tables());
        let count = Literal::usize_unsuffixed(identifiers.len());
        let items = quote! {
            use super::packed::{Numbers, Strings};
            #declaration
            #methods
            #extra
            static VARIANTS: [#kind; #count] = [#(#kind::#identifiers),*];
            #tables
        };
        Ok(Module::generated(module, &format!("The [`{}`] enum.", self.name), items)?.public())
    }

    fn numbers(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.variants.iter().enumerate().map(|(index, variant)| variant.number.map_or(index, |number| number as usize))
    }

    fn has_gaps(&self) -> bool {
        self.numbers().next_back().is_some_and(|last| last >= self.variants.len())
    }

    fn declaration(&self, identifiers: &[Ident]) -> TokenStream {
        let (kind, doc) = (format_ident!("{}", self.name), format!(" {}", self.doc));
        let representation = self.numbers().next_back().map(|largest| match largest {
            0..=0xff => quote! { #[repr(u8)] },
            0x100..=0xffff => quote! { #[repr(u16)] },
            _ => quote! { #[repr(u32)] },
        });
        let mut implied = 0;
        let variants = self.variants.iter().zip(identifiers).map(|(variant, identifier)| {
            let is_stated = self.variants.len() <= MOST_STATED_NUMBERS || variant.number != Some(implied);
            implied = variant.number.unwrap_or(implied).wrapping_add(1);
            let doc = match variant.number.filter(|_| !is_stated) {
                Some(number) => Some(format!(" ({number}) {}", variant.doc).trim_end().to_owned()),
                None => (!variant.doc.is_empty()).then(|| format!(" {}", variant.doc)),
            };
            let (doc, number) =
                (doc.into_iter(), variant.number.filter(|_| is_stated).map(Literal::u32_unsuffixed).into_iter());
            quote! { #(#[doc = #doc])* #identifier #(= #number)* }
        });
        quote! {
            #[doc = #doc]
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[allow(missing_docs, non_camel_case_types)]
            #representation
            pub enum #kind { #(#variants),* }
        }
    }

    fn methods(&self) -> TokenStream {
        let kind = format_ident!("{}", self.name);
        let index = match (self.variants.is_empty(), self.has_gaps()) {
            (true, _) => quote! { match self {} },
            (_, true) => quote! { INDICES.get(self as usize) },
            (_, false) => quote! { self as usize },
        };
        let by_alias = self.has_aliases.then(|| {
            quote! { .or_else(|| Self::ALL.iter().copied().find(|item| item.aliases().any(|alias| alias == name))) }
        });
        let formatting = [quote!(Debug), quote!(Display)];
        quote! {
            impl #kind {
                /// Every variant, in ascending order.
                pub const ALL: &'static [Self] = &VARIANTS;
                /// The number of variants.
                pub const COUNT: usize = Self::ALL.len();
                /// The position in [`ALL`](Self::ALL).
                #[inline]
                pub const fn index(self) -> usize {
                    #index
                }
                /// The name that the description gives it.
                #[inline]
                pub const fn name(self) -> &'static str {
                    NAMES.get(self.index())
                }
                /// The variant that the description calls `name`.
                pub fn from_name(name: &str) -> Option<Self> {
                    NAMES.find(&NAME_ORDER, Self::COUNT, name).map(|index| Self::ALL[index]) #by_alias
                }
            }
            #(impl core::fmt::#formatting for #kind {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.pad(self.name())
                }
            })*
        }
    }

    fn name_tables(&self) -> TokenStream {
        let mut tables = Tables::default();
        tables.strings("NAMES", self.variants.iter().map(|variant| variant.name));
        let mut order: Vec<usize> = (0..self.variants.len()).collect();
        order.sort_by_key(|&index| self.variants[index].name);
        tables.numbers("NAME_ORDER", order);
        if self.has_gaps() {
            let mut indices = Vec::new();
            for (index, number) in self.numbers().enumerate() {
                indices.resize(number + 1, index);
            }
            tables.numbers("INDICES", indices);
        }
        tables.into_private_tokens()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_enum_states_a_number_only_after_a_gap() {
        let names: Vec<(String, u32)> = (0..5000).filter(|&number| number != 7).map(|n| (format!("V{n}"), n)).collect();
        let variants = names.iter().map(|(name, number)| Variant { number: Some(*number), ..Variant::named(name) });
        let module = Enumeration::new("E", "", variants).into_module("e", TokenStream::new()).unwrap();
        assert!(module.source.contains("/// (6)\n    V6,\n    V8 = 8,\n    /// (9)\n    V9,\n"));
    }
}
