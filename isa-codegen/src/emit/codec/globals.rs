//! Emits what all generations share: the index of banks, register files, keywords, value types and modifiers.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Names, PackedBank, TEXT, types::file_index};
use crate::{
    emit::{
        EmitError, Module,
        enumeration::{Enumeration, Variant},
        features::feature_words,
        names,
    },
    model::{Codec, Feature, Id, Isa},
};

fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().unwrap_or(u64::MAX))
}

/// An array with the `BANK` of each module that is compiled in.
fn bank_index<'a>(modules: impl Iterator<Item = (&'a str, &'a str)>) -> TokenStream {
    let entries = modules.map(|(module, gate)| {
        let module = format_ident!("{module}");
        if gate.is_empty() {
            return quote! { Some(&super::#module::BANK) };
        }
        quote! { #[cfg(feature = #gate)] Some(&super::#module::BANK), #[cfg(not(feature = #gate))] None }
    });
    quote! { [#(#entries),*] }
}

pub(super) fn banks(isa: &Isa, codec: &Codec, names: &Names, packed: &[PackedBank]) -> Result<Module, EmitError> {
    let set = |features: &[Id<Feature>]| {
        let words = feature_words(isa, features).into_iter().map(number);
        quote! { FeatureSet::from_words([#(#words),*]) }
    };
    let profiles = codec.banks.iter().zip(packed).enumerate().flat_map(|(bank_index, (bank, packed))| {
        bank.profiles.iter().zip(&packed.roots).enumerate().map(move |(index, (profile, &root))| {
            let (features, bank, index, root) =
                (set(&profile.features), number(bank_index), number(index), number(root));
            quote! { Profile { features: #features, bank: #bank, index: #index, root: #root } }
        })
    });
    let most = codec.banks.iter().map(|bank| bank.availabilities.len()).max().unwrap_or(0);
    let (words, count) = (number(most.div_ceil(64).next_power_of_two()), number(packed.len()));
    let (alignment, settled) = (number(codec.alignment.max(1)), set(&codec.profile_features));
    let index = bank_index(packed.iter().zip(&codec.banks).map(|(packed, bank)| (&*packed.core.name, &*bank.name)));
    let (position, values) = (number(names.first_test.position()), number(names.first_test.mask() + 1));
    let big_endian = codec.big_endian;
    let most_verdicts = packed.iter().map(|bank| bank.verdict_bytes).max().unwrap_or(0);
    let reach = most_verdicts.next_power_of_two().min(1 << u16::BITS);
    let verdict_bytes = number(most_verdicts.max(reach));
    let (reach, last_glance_byte) = (number(reach), number(names.last_glance_byte));
    let items = quote! {
        use super::{FeatureSet, bank::Bank, target::Profile};
        pub use super::bits::MAX_SIZE;
        /// Every instruction's size is a multiple of this many bytes.
        pub const ALIGNMENT: usize = #alignment;
        /// Whether the most significant byte of an instruction word comes first in memory.
        pub const BIG_ENDIAN: bool = #big_endian;
        /// The first test of every decision tree: how far to shift the first eight bytes, and how many values it has.
        pub(super) const FIRST_TEST: (u32, usize) = (#position, #values);
        /// Where the eight bytes start that a filter's last glance can see.
        pub(super) const LAST_GLANCE_BYTE: usize = #last_glance_byte;
        /// A power of two that the tables of every filter lie below.
        pub(super) const FILTER_REACH: usize = #reach;
        pub(super) const VERDICT_BYTES: usize = #verdict_bytes;
        pub(super) const AVAILABILITY_WORDS: usize = #words;
        pub(super) const PROFILE_FEATURES: FeatureSet = #settled;
        pub(super) static PROFILES: &[Profile] = &[#(#profiles),*];
        pub(super) static BANKS: [Option<&Bank>; #count] = #index;
    };
    Ok(Module::generated("banks", "The tables of each generation, and the features that select them.", items)?.public())
}

fn register_variants(isa: &Isa) -> Vec<Ident> {
    names::distinct_identifiers(&isa.registers.iter().map(|register| &*register.name).collect::<Vec<_>>())
}

pub(super) fn text_banks(isa: &Isa, codec: &Codec, packed: &[PackedBank]) -> Result<Module, EmitError> {
    let modules = packed.iter().zip(&codec.banks);
    let index = bank_index(modules.filter_map(|(packed, bank)| Some((&*packed.text.as_ref()?.name, &*bank.name))));
    let (count, longest) =
        (number(packed.len()), number(packed.iter().map(|bank| bank.longest_text).max().unwrap_or(0)));

    let variants = register_variants(isa);
    let mut spellings: Vec<(&str, &Ident)> = Vec::new();
    for (register, variant) in isa.registers.iter().zip(&variants) {
        spellings.extend([&register.asm_name].into_iter().chain(&register.alt_names).map(|name| (&**name, variant)));
    }
    spellings.sort_by_key(|&(name, _)| (name.len(), name));
    spellings.dedup_by_key(|(name, _)| *name);
    let spellings = spellings.iter().map(|(name, variant)| quote! { (#name, Register::#variant) });
    let symbols = codec.symbols.iter().map(|(name, value)| (name, Literal::i64_unsuffixed(*value)));
    let (symbols, markers) = (symbols.map(|(name, value)| quote! { (#name, #value) }), &codec.comment_markers);
    let items = quote! {
        use super::{Register, text_bank::TextBank};
        /// What starts a comment in assembly text.
        pub const COMMENT_MARKERS: &[&str] = &[#(#markers),*];
        pub(super) const LONGEST_TEXT: usize = #longest;
        pub(super) static TEXT_BANKS: [Option<&TextBank>; #count] = #index;
        pub(super) static PREDEFINED_SYMBOLS: &[(&str, i64)] = &[#(#symbols),*];
        /// Ordered by length, then by spelling.
        pub(super) static REGISTER_NAMES: &[(&str, Register)] = &[#(#spellings),*];
    };
    let summary = "The text tables of each generation, and the words that all share.";
    Ok(Module::generated("text_banks", summary, items)?.public().gated(TEXT))
}

pub(super) fn register_files(isa: &Isa, codec: &Codec) -> Result<Module, EmitError> {
    let mut all = vec!["Named"];
    all.extend(codec.register_files.iter().map(|file| &*file.name));
    let (file_variants, variants) = (names::distinct_identifiers(&all), register_variants(isa));
    let spans = isa.registers.iter().zip(&variants).filter_map(|(register, variant)| {
        let span = register.span?;
        let (file, index, count) = (&file_variants[file_index(&span) as usize], number(span.index), number(span.count));
        Some(quote! { (Register::#variant, Reg::new(RegFile::#file, #index, #count)) })
    });
    let files = codec.register_files.iter().enumerate().map(|(index, file)| {
        let has_names =
            isa.registers.iter().any(|register| register.span.is_some_and(|span| span.file.index() == index));
        let (prefixes, size, width) = (&file.prefixes, number(file.size), number(file.bits));
        quote! { FileInfo { prefixes: &[#(#prefixes),*], size: #size, width: #width, has_names: #has_names } }
    });
    let count = number(all.len());
    let nulls = isa.registers.iter().enumerate().filter(|(_, register)| register.is_null).map(|(index, register)| {
        let (file, index, count) = match register.span {
            Some(span) => (&file_variants[file_index(&span) as usize], number(span.index), number(span.count)),
            None => (&file_variants[0], number(index), number(1)),
        };
        quote! { Reg::new(RegFile::#file, #index, #count) }
    });
    let extra = quote! {
        use super::{Reg, Register, reg::FileInfo};
        pub(super) const FILES: [FileInfo; #count] = [
            FileInfo { prefixes: &[], size: Register::COUNT as u32, width: 0, has_names: true },
            #(#files),*
        ];
        /// The registers that lie in a file, in ascending order.
        pub(super) static SPANS: &[(Register, Reg)] = &[#(#spans),*];
        /// The registers that hold nothing.
        pub(super) const NULLS: &[Reg] = &[#(#nulls),*];
    };
    let mut variants: Vec<Variant> = all.into_iter().map(Variant::named).collect();
    "The registers that have a name and lie in no other file.".clone_into(&mut variants[0].doc);
    Enumeration::new("RegFile", "A file of numbered registers.", variants).into_module("reg_file", extra)
}

pub(super) fn keywords(names: &Names) -> Result<Module, EmitError> {
    let variants = names.keywords.iter().map(|text| Variant { doc: names::code_span(text), ..Variant::named(text) });
    let doc = "A word that is the value of an operand. Its name is its spelling in assembly text.";
    Enumeration::new("Keyword", doc, variants).into_module("keyword", TokenStream::new())
}

pub(super) fn value_types(codec: &Codec) -> Result<Module, EmitError> {
    let widths = codec.value_types.iter().map(|value_type| number(value_type.bits));
    let signs = codec.value_types.iter().map(|value_type| value_type.signed);
    let extra = quote! {
        impl ValueType {
            /// The width in bits.
            pub const fn width(self) -> u32 {
                const WIDTHS: &[u32] = &[#(#widths),*];
                WIDTHS[self.index()]
            }

            /// Whether it is an integer in two's complement, or a vector of those.
            pub const fn is_signed(self) -> bool {
                const SIGNED: &[bool] = &[#(#signs),*];
                SIGNED[self.index()]
            }
        }
    };
    let variants = codec.value_types.iter().map(|value_type| Variant::named(&value_type.name));
    Enumeration::new("ValueType", "A kind of data that operands supply or receive.", variants)
        .into_module("value_type", extra)
}

pub(super) fn modifiers(codec: &Codec) -> Result<Module, EmitError> {
    let upper: Vec<String> = codec.modifiers.iter().map(|modifier| modifier.name.to_uppercase()).collect();
    let spellings: Vec<&str> = ["NONE", "NAMED"].into_iter().chain(upper.iter().map(String::as_str)).collect();
    let constants = &names::distinct_identifiers(&spellings)[2..];
    let docs = codec.modifiers.iter().map(|modifier| format!(" {}", names::markdown(&modifier.description)));
    let (bits, names) = ((0..constants.len()).map(|bit| number(1_u8 << bit)), codec.modifiers.iter().map(|m| &m.name));
    let items = quote! {
        impl super::Modifiers {
            #(#[doc = #docs] pub const #constants: Self = Self(#bits);)*
            /// Every modifier, with its name.
            pub const NAMED: &'static [(Self, &'static str)] = &[#((Self::#constants, #names)),*];
        }
    };
    Module::generated("modifiers", "The modifiers that operands can carry.", items)
}
