//! Emits the conventions of assembly text.

use isa_runtime::{Dialect, Numeral, Term, TextOperator};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// An expression for `dialect`.
pub(super) fn value(dialect: &Dialect) -> TokenStream {
    macro_rules! fields {
        ($($plain:ident)*; $($list:ident)*) => {{
            $(let $plain = dialect.$plain;)*
            $(let $list = dialect.$list;)*
            quote! { $($plain: #$plain,)* $($list: &[#(#$list),*],)* }
        }};
    }
    let others = fields! {
        upper_case_hex pads_hex current_address name_signs groups_operands operand_quotes ending_signs ignores_case
        sigils register_range register_list bare_labels word_size align_is_exponent org_is_address;
        integer_suffixes comments line_comments separators nops ignored_statements
    };
    let (numerals, hex) = (dialect.numerals.iter().map(numeral), numeral(&dialect.hex));
    let operators = dialect.operators.iter().map(|TextOperator { spelling, fixity, level, value }| {
        let (fixity, level, value) =
            (format_ident!("{}", format!("{fixity:?}")), Literal::u8_unsuffixed(*level), term(value));
        quote! { TextOperator { spelling: #spelling, fixity: Fixity::#fixity, level: #level, value: #value } }
    });
    let directives = dialect.directives.iter().map(|(name, usual)| quote! { (#name, #usual) });
    quote! {
        Dialect { numerals: &[#(#numerals),*], hex: #hex, operators: &[#(#operators),*], #others directives: &[#(#directives),*] }
    }
}

fn numeral(&Numeral { radix, prefix, suffix }: &Numeral) -> TokenStream {
    let radix = Literal::u8_unsuffixed(radix);
    quote! { Numeral { radix: #radix, prefix: #prefix, suffix: #suffix } }
}

fn term(value: &Term) -> TokenStream {
    match *value {
        Term::X => quote!(Term::X),
        Term::Y => quote!(Term::Y),
        Term::Here => quote!(Term::Here),
        Term::Number(number) => quote!(Term::Number(#number)),
        Term::Apply(operator, a, b) => {
            let (operator, a, b) = (format_ident!("{}", format!("{operator:?}")), term(a), term(b));
            quote!(Term::Apply(BinaryOp::#operator, &#a, &#b))
        }
    }
}
