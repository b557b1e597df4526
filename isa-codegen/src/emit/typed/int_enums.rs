//! Emits the enums that stand for integers, and the one of formats.

use std::collections::BTreeSet;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Context, Scope, doc};
use crate::model::{IntCase, IntEnum};

/// Whether the cases of `declared` have every integer of `range`.
pub(super) fn is_covered(declared: &IntEnum, (mut least, greatest): (i128, i128)) -> bool {
    let ranges: BTreeSet<(u32, u32)> = declared.cases.iter().filter_map(|case| case.range).collect();
    for (low, high) in ranges {
        if i128::from(low) <= least {
            least = least.max(i128::from(high) + 1);
        }
    }
    least > greatest
}

/// The enum, with its conversions. If it `is_open`, a last variant holds the integers that no case has.
pub(super) fn items(declared: &IntEnum, name: &str, is_open: bool) -> TokenStream {
    let (kind, mut scope) = (format_ident!("{name}"), Scope::new(if is_open { "Other" } else { "" }));
    let (mut variants, mut reads, mut writes) = (Vec::new(), Vec::new(), Vec::new());
    for IntCase { name, description, range, first, lanes } in &declared.cases {
        let variant = format_ident!("{}", scope.claim([name.clone()]));
        let (low, high) = range.unwrap_or_default();
        let (last, width) = (first + (high - low), (u64::from(high - low) + 1).ilog2() / u32::from(*lanes).max(1));
        let int = format_ident!("u{}", (u32::BITS - last.leading_zeros()).next_power_of_two().max(8));
        let is_single = low == high;
        let [low, high, first, last, width, count] =
            [low, high, *first, last, width, (*lanes).into()].map(Literal::u32_unsuffixed);
        let (fields, pattern, read, write) = match (range, lanes) {
            (None, _) => (quote!(), quote!(_ if found.is_default()), quote!(), quote!(=> Self::Default)),
            (_, 0) if is_single => (quote!(), quote!(#low), quote!(), quote!(=> Self::from(#low as i64))),
            (_, 0) => (
                quote!((#int)),
                quote!(#low..=#high),
                quote!(((number - #low + #first) as #int)),
                quote!((number) => Self::counted(number.into(), #first..=#last, #low)),
            ),
            _ => (
                quote!(([u8; #count])),
                quote!(#low..=#high),
                quote!((rt::unpack_lanes(number - #low, #width))),
                quote!((lanes) => Self::packed(&lanes, #width, #low)),
            ),
        };
        let doc = format!(" {}", doc(description));
        variants.push(quote! { #[doc = #doc] #variant #fields });
        reads.push(quote! { #pattern => Self::#variant #read });
        writes.push(quote! { #kind::#variant #write });
    }
    if is_open {
        variants.push(quote! { #[doc = " Any other number."] Other(i64) });
        writes.push(quote! { #kind::Other(number) => number.into() });
    }
    let rest = if is_open { quote!(Self::Other(number)) } else { quote!(unreachable!("{number} has no case")) };
    let doc = format!(" {}", doc(&declared.description));
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum #kind { #(#variants),* }
        impl rt::FromOperand for #kind {
            #[inline]
            fn read(found: rt::Found<'_>) -> Self {
                let number: i64 = rt::FromOperand::read(found);
                match number { #(#reads,)* _ => #rest }
            }
        }
        impl From<#kind> for rt::Argument {
            #[inline]
            fn from(value: #kind) -> Self {
                match value { #(#writes),* }
            }
        }
    }
}

/// The enum `Format`, if formats count as an operand.
pub(super) fn formats(cx: &Context) -> Option<TokenStream> {
    cx.codec.views.format_operand.as_ref()?;
    let forms = cx.survey.operations.iter().flat_map(|operation| &operation.forms);
    let texts = Vec::from_iter(forms.map(|(bank, form, _)| &*bank.shapes[form.shape].name).collect::<BTreeSet<_>>());
    let mut scope = Scope::new("TEXTS");
    let variants: Vec<_> = texts.iter().map(|&text| format_ident!("{}", scope.claim([text.to_owned()]))).collect();
    Some(quote! {
        /// The format of an instruction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum Format { #(#variants),* }
        impl Format {
            const ALL: &[Self] = &[#(Self::#variants),*];
            const TEXTS: &[&str] = &[#(#texts),*];
        }
        impl rt::FromOperand for Format {
            #[inline]
            fn read(found: rt::Found<'_>) -> Self {
                static POSITIONS: [Option<u16>; rt::encodings::layouts::ROW_COUNT] =
                    rt::name_positions(&rt::encodings::layouts::TABLE.strings, Format::TEXTS);
                Self::ALL[usize::from(POSITIONS[found.instruction.form().shape().layout.index()].unwrap_or(0))]
            }
        }
        impl From<Format> for rt::Argument {
            #[inline]
            fn from(format: Format) -> Self {
                Self::Format(Format::TEXTS[format as usize])
            }
        }
    })
}
