//! Emits enums whose variants have names and index tables.

use std::fmt::Write;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::{EmitError, Module, names};

/// Larger enums state a discriminant only after a gap, and give the others in comments: for each use of a variant,
/// rustc evaluates every stated discriminant before it, which for thousands of variants takes many seconds.
const MOST_STATED_NUMBERS: usize = 256;
/// Tables name the variants of larger enums by position, with the name in a comment: rustc goes through all the
/// variants for each use of one.
const MOST_NAMED_VARIANTS: usize = 4096;

/// One variant of an [`Enumeration`].
#[derive(Default)]
pub(super) struct Variant<'a> {
    /// What `name()` returns.
    pub name: &'a str,
    /// The spelling in Rust, where it is not the name.
    pub spelling: Option<String>,
    /// The doc comment, in Markdown, or an empty string.
    pub doc: String,
    /// The discriminant, where it is not the position. These must ascend.
    pub number: Option<u32>,
    /// The names of constants that stand for it. Those that cannot be used as they are get none.
    pub other_names: &'a [String],
}

impl<'a> Variant<'a> {
    /// A variant with a name and nothing else.
    pub fn named(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }
}

/// An enum with `COUNT`, `ALL`, `index`, `name`, `from_name`, `Debug` and `Display`. It may be empty.
pub(super) struct Enumeration<'a> {
    /// The name of the type.
    pub name: &'static str,
    /// Its doc comment.
    doc: &'static str,
    variants: Vec<Variant<'a>>,
    /// The spelling of each variant in Rust.
    pub identifiers: Vec<String>,
}

impl<'a> Enumeration<'a> {
    /// The enum `name`, with the doc comment `doc`.
    pub fn new(name: &'static str, doc: &'static str, variants: impl IntoIterator<Item = Variant<'a>>) -> Self {
        let variants: Vec<Variant> = variants.into_iter().collect();
        let spellings: Vec<&str> = variants.iter().map(|it| it.spelling.as_deref().unwrap_or(it.name)).collect();
        Self { name, doc, identifiers: names::distinct_identifiers(&spellings), variants }
    }

    /// Whether tables name a variant by its position.
    pub fn is_numbered(&self) -> bool {
        self.variants.len() > MOST_NAMED_VARIANTS
    }

    /// How tables name the variant at `index`.
    pub fn path(&self, index: usize) -> String {
        match self.is_numbered() {
            true => format!("{}Id({index} /* {} */)", self.name, self.identifiers[index]),
            false => [self.name, "::", &self.identifiers[index]].concat(),
        }
    }

    /// The module that holds the enum, with `extra` items. `or_else` finds a variant by a name that is not its own.
    pub fn module(&self, extra: TokenStream, or_else: TokenStream) -> Result<Module, EmitError> {
        let identifiers: Vec<Ident> = self.identifiers.iter().map(|name| format_ident!("{name}")).collect();
        let (declaration, methods, binding) = (self.declaration(&identifiers), self.methods(or_else), self.binding());
        let module = Module::new(&names::snake_case(self.name), &format!("The [`{}`] enum.", self.name));
        let module = module.with_items(quote! { #declaration #methods #extra #binding })?;
        Ok(module.with_text(&(self.other_names() + &self.lists())))
    }

    fn other_names(&self) -> String {
        let lines = self.variants.iter().zip(&self.identifiers).flat_map(|(variant, identifier)| {
            let is_free = |name: &&String| names::identifier(name) == **name && !self.identifiers.contains(name);
            variant.other_names.iter().filter(is_free).map(move |name| format!("    {name} = {identifier},\n"))
        });
        let lines: String = lines.collect();
        if lines.is_empty() { lines } else { format!("other_names! {{\n    {};\n{lines}}}\n\n", self.name) }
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

    fn methods(&self, or_else: TokenStream) -> TokenStream {
        let kind = format_ident!("{}", self.name);
        let index = match (self.variants.is_empty(), self.has_gaps()) {
            (true, _) => quote! { match self {} },
            (_, true) => quote! {
                static INDICES: [u32; VARIANTS[VARIANTS.len() - 1] as usize + 1] = {
                    let (mut indices, mut index) = ([0; VARIANTS[VARIANTS.len() - 1] as usize + 1], 0);
                    while index < VARIANTS.len() {
                        indices[VARIANTS[index] as usize] = index as u32;
                        index += 1;
                    }
                    indices
                };
                INDICES[self as usize] as usize
            },
            (_, false) => quote! { self as usize },
        };
        let formatting = [quote!(Debug), quote!(Display)];
        quote! {
            impl #kind {
                /// Every variant, in ascending order.
                pub const ALL: &'static [Self] = &VARIANTS;
                /// The number of variants.
                pub const COUNT: usize = VARIANTS.len();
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
                    let found = BY_NAME.get(BY_NAME.partition_point(|id| NAMES.get(id.index()) < name));
                    found.map(|id| VARIANTS[id.index()]).filter(|variant| variant.name() == name) #or_else
                }
            }
            #(impl core::fmt::#formatting for #kind {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.pad(self.name())
                }
            })*
        }
    }

    /// What the run time expects of each kind of thing that its tables name.
    fn binding(&self) -> TokenStream {
        let (kind, id, name) =
            (format_ident!("{}", self.name), format_ident!("{}Id", self.name), names::snake_case(self.name));
        let (of, at) = (format_ident!("{name}"), format_ident!("{name}_at"));
        let (definition, variant, own_id) = if self.is_numbered() {
            let position = if self.variants.len() > 1 << u16::BITS { quote!(u32) } else { quote!(u16) };
            let definition = quote! {
                /// Tables name a variant by its position.
                #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
                pub struct #id(pub #position);
                impl #id {
                    /// That position.
                    #[inline(always)]
                    pub const fn index(self) -> usize {
                        self.0 as usize
                    }
                }
            };
            (definition, quote!(VARIANTS[id.index()]), quote!(#id(self.index() as #position)))
        } else {
            let definition = quote! {
                /// Tables name a variant by itself.
                pub type #id = #kind;
            };
            (definition, quote!(id), quote!(self))
        };
        quote! {
            #definition
            impl #kind {
                #[doc(hidden)]
                #[inline(always)]
                pub const fn isa(self) -> Isa {
                    Isa
                }
                #[doc(hidden)]
                #[inline(always)]
                pub const fn id(self) -> #id {
                    #own_id
                }
            }
            impl Isa {
                /// What the tables name by `id`.
                #[inline(always)]
                pub const fn #of(self, id: #id) -> #kind {
                    #variant
                }
                /// The variant at `index`, if there are so many.
                #[inline(always)]
                pub fn #at(self, index: usize) -> Option<#kind> {
                    VARIANTS.get(index).copied()
                }
            }
        }
    }

    /// The variants with their names, and in the order of those.
    fn lists(&self) -> String {
        let (kind, mut order) = (self.name, Vec::from_iter(0..self.variants.len()));
        let mut text = format!("variants! {{\n    {kind}, {};\n", self.variants.len());
        for (identifier, variant) in self.identifiers.iter().zip(&self.variants) {
            let _ = writeln!(text, "    {identifier}: {:?},", variant.name);
        }
        order.sort_by_key(|&index| self.variants[index].name);
        if order.is_sorted() {
            return format!("{text}}}\n\nstatic BY_NAME: &[{kind}] = &VARIANTS;\n");
        }
        let _ = write!(text, "}}\n\nstatic BY_NAME: &[{kind}Id] = &[\n");
        order.into_iter().for_each(|index| text.extend(["    ", &self.path(index), ",\n"]));
        text + "];\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_enum_states_a_number_only_after_a_gap() {
        let names: Vec<(String, u32)> = (0..5000).filter(|&number| number != 7).map(|n| (format!("V{n}"), n)).collect();
        let variants = names.iter().map(|(name, number)| Variant { number: Some(*number), ..Variant::named(name) });
        let module = Enumeration::new("E", "", variants).module(TokenStream::new(), TokenStream::new()).unwrap();
        assert!(module.source.contains("/// (6)\n    V6,\n    V8 = 8,\n    /// (9)\n    V9,\n"));
    }
}
