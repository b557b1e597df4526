//! Emits views: a type for each signature, and the enum that gives each operation its type.

use std::fmt::Write;

use indexmap::IndexMap;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxBuildHasher;

use super::{
    Context, Scope,
    columns::Columns,
    doc,
    survey::{Use, cosmetic_modifiers, merge},
    types::{Class, Types},
};
use crate::{
    emit::{EmitError, Module, names},
    model::{Condition, Id, Numbered, Opcode},
};

/// The qualifiers that are no modifiers start at this bit.
const FIRST_QUALIFIER: usize = u8::BITS as usize;

/// Operations whose operands have the same names and types, and that all have qualifiers or all have none. Integers are as
/// wide as the widest of them needs, and an operand is guarded if it is in any, so that such differences keep no two apart.
struct Signature<'a> {
    operands: Vec<(Use<'a>, Class<'a>)>,
    first: Id<Opcode>,
}

/// The modules that make up views, and the items beside them.
pub(super) fn emit<'a>(cx: &Context<'a>, types: &mut Types<'a>) -> Result<(Vec<Module>, TokenStream), EmitError> {
    let (columns, mut signatures) = (Columns::new(cx), IndexMap::<_, Signature, FxBuildHasher>::default());
    let mut variants = Vec::new();
    for (opcode, operation) in cx.survey.viewed() {
        let mut own = merge(&operation.viewed);
        own.retain(|it| !it.values.kinds.is_empty() && !cx.survey.controls.contains_key(it.name));
        own.extend(cx.format_operand());
        let operands: Vec<_> =
            own.into_iter().map(|it| (types.class(&it), it)).map(|(class, it)| (it, class)).collect();
        let mut key: Vec<_> = operands.iter().map(|(it, class)| (it.name, *class, it.is_optional())).collect();
        key.sort_unstable_by_key(|it| it.0);
        let entry = signatures.entry((key, operands.iter().any(|(it, _)| it.is_guarded)));
        variants.push((opcode, entry.index()));
        let signature = entry.or_insert_with(|| Signature { operands: operands.clone(), first: opcode });
        for (operand, _) in &operands {
            let same = signature.operands.iter_mut().filter(|(known, _)| known.name == operand.name);
            same.for_each(|(known, _)| known.add(operand));
        }
    }

    let (mut scope, mut text, mut type_names) = (Scope::new(""), String::new(), Vec::new());
    for ((key, _), Signature { operands, first }) in &signatures {
        let is_optional = |operand: &Use| key.iter().any(|it| it.0 == operand.name && it.2);
        let like = &cx.enums.opcodes.identifiers[first.index()];
        let name = scope.claim([format!("Like{}", names::pascal_case(&like.to_lowercase()))]);
        let _ =
            writeln!(text, "rt::define_signature! {{\n    /// The operands of `{like}` and its like.\n    {name} {{");
        let mut accessors = Scope::new("");
        for (operand, class) in operands {
            let path = optional(types.path(*class, operand), is_optional(operand));
            let (path, how) =
                if operand.is_guarded { (format!("rt::Guarded<'a, {path}>"), "guard") } else { (path, "read") };
            let accessor = accessors.claim([names::snake_case(operand.name)]);
            let _ = writeln!(text, "        {accessor}: {path} = {how}({});", columns.constant(operand.name));
        }
        text += "    }\n}\n\n";
        type_names.push(name);
    }
    let doc =
        "The types that views have. Their names can change when you regenerate; those in [`view`](super::view) do not.";
    let signatures =
        super::module("signature", doc, "names, operand").with_text(text.strip_suffix('\n').unwrap_or(&text));

    let mut text = format!("rt::views! {{\n{VIEW_DOC}\n    enum View;\n");
    for (opcode, signature) in variants {
        let _ = writeln!(text, "    {}: {},", cx.enums.opcodes.identifiers[opcode.index()], type_names[signature]);
    }
    let variants =
        super::module("variants", "Which signature each operation has.", "signature").with_text(&(text + "}\n"));

    let constants = qualifier_constants(cx);
    let (own, tables) = (&constants[cx.codec.modifiers.len()..], tables(cx, &columns, &constants));
    let (controls, entries, numbers) =
        (controls(cx, types, &columns), entry_points(cx, &columns), register_numbers(cx));
    Ok((vec![columns.module(cx, own), signatures, variants], quote! { #tables #entries #controls #numbers }))
}

const VIEW_DOC: &str = "    /// An instruction's operation, with an accessor for each of its operands. [`Instruction::view`](rt::Instruction::view) gives it.
    ///
    /// There is a variant for each [`Opcode`](rt::Opcode) that has an encoding. Operations with the same operands hold the
    /// same type, so one arm of a `match` can serve them all.";

fn optional(path: String, is_optional: bool) -> String {
    if is_optional { format!("Option<{path}>") } else { path }
}

/// The constants of `Qualifiers`: those of the modifiers, then the others.
fn qualifier_constants(cx: &Context) -> Vec<String> {
    let mut scope = Scope::new("NONE");
    let all = cx.codec.modifiers.iter().map(|it| &it.name).chain(cx.qualifiers.iter().map(|it| &it.name));
    all.map(|name| scope.claim([name.to_uppercase()])).collect()
}

fn tables(cx: &Context, columns: &Columns, constants: &[String]) -> TokenStream {
    let (codec, cosmetic) = (cx.codec, cosmetic_modifiers(cx.codec));
    let modifiers = codec.modifiers.iter().enumerate().map(|(bit, it)| (bit, &it.name, &it.description));
    let others = cx.qualifiers.iter().zip(FIRST_QUALIFIER..).map(|(it, bit)| (bit, &it.name, &it.description));
    let (mut texts, mut items) = (vec![""; FIRST_QUALIFIER + cx.qualifiers.len()], Vec::new());
    for ((bit, text, description), constant) in modifiers.chain(others).zip(constants) {
        if u64::from(cosmetic) >> bit & 1 == 0 {
            let (doc, constant) = (format!(" {}", doc(description)), format_ident!("{constant}"));
            let value = Literal::u64_unsuffixed(1 << bit);
            items.push(quote! { #[doc = #doc] pub const #constant: Self = Self(#value); });
            texts[bit] = text;
        }
    }
    let pair = cx.pairing().map_or(0, |pairing| 1 << (FIRST_QUALIFIER + cx.survey.controls[&*pairing.operand].0));
    let absent = codec.views.absent_keywords.iter().filter_map(|word| cx.keyword(word));
    let absent = absent.filter_map(|index| cx.enums.keywords.path(index).parse::<TokenStream>().ok());
    let (count, cosmetic, pair) =
        (Literal::usize_unsuffixed(columns.count()), Literal::u8_unsuffixed(cosmetic), Literal::u64_unsuffixed(pair));
    quote! {
        impl Qualifiers { #(#items)* }
        const COLUMNS: usize = #count;
        const SHAPES: usize = encodings::shapes::ROW_COUNT;
        static SLOT_NAMES: [Option<u16>; encodings::slots::ROW_COUNT] =
            name_positions(&encodings::slots::TABLE.strings, names::ALL_TEXTS);
        static BY_SHAPE: ([Option<Id<Slot>>; SHAPES * COLUMNS], [ControlBits; SHAPES]) =
            shape_columns(encodings::CODEC, names::ALL_NAMES, &SLOT_NAMES);
        impl Isa {
            /// What leads from the names of operands to their slots.
            #[inline(always)]
            pub const fn views(self) -> &'static ViewTables {
                const TABLES: &ViewTables = &ViewTables {
                    names: names::ALL_NAMES,
                    slots: &BY_SHAPE.0,
                    columns: COLUMNS,
                    slot_names: &SLOT_NAMES,
                    control_bits: &BY_SHAPE.1,
                    qualifiers: &[#(#texts),*],
                    cosmetic_modifiers: #cosmetic,
                    pair: #pair,
                    absent_keywords: &[#(#absent),*],
                };
                TABLES
            }
        }
    }
}

fn entry_points(cx: &Context, columns: &Columns) -> TokenStream {
    let second = cx.pairing().map(|pairing| format_ident!("{}", columns.constant(&pairing.operand)));
    let split = second.iter().map(|second| {
        quote! {
            /// Its two operations, if it holds two. They read all their sources before either writes its result.
            #[inline]
            pub fn split(&self) -> Option<[View<'_>; 2]> {
                let [first, second] = [Half::First, Half::Second].map(|half| Handle { instruction: self, half });
                let opcode = first.control::<Option<Opcode>>(names::#second)?;
                Some([variants::view_of(self.opcode(), first), variants::view_of(opcode, second)])
            }
        }
    });
    let second = second.iter();
    quote! {
        impl Instruction {
            /// Its operation, with an accessor for each operand.
            #[inline]
            pub fn view(&self) -> View<'_> {
                variants::view_of(self.opcode(), Handle { instruction: self, half: Half::Whole })
            }
            #(#split)*
        }
        impl Handle<'_> {
            #[inline]
            pub(crate) fn opcode(self) -> Opcode {
                #(if self.half == Half::Second { return self.read(names::#second); })*
                self.instruction.opcode()
            }
        }
        impl View<'_> {
            /// The operation.
            #[inline]
            pub fn opcode(&self) -> Opcode {
                self.signature().opcode()
            }
            /// Calls `each` with the name and the result of every accessor.
            #[doc(hidden)]
            #[inline]
            pub fn visit(&self, each: &mut dyn FnMut(&'static str, &dyn Accessed)) {
                self.signature().visit(each);
            }
        }
        impl Clone for View<'_> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl core::fmt::Debug for View<'_> {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                show_signature(self.signature(), self.opcode().name(), f)
            }
        }
    }
}

/// The type `Controls`, with an accessor for each operand that turns a qualifier on.
fn controls<'a>(cx: &Context<'a>, types: &mut Types<'a>, columns: &Columns) -> TokenStream {
    let (mut scope, mut accessors, mut visits) = (Scope::new("visit"), Vec::new(), Vec::new());
    for control in &cx.survey.control_uses {
        let class = types.class(control);
        let kind: TokenStream = optional(types.path(class, control), control.is_optional()).parse().unwrap_or_default();
        let accessor = format_ident!("{}", scope.claim([names::snake_case(control.name)]));
        let (constant, text) = (format_ident!("{}", columns.constant(control.name)), control.name);
        let qualifier = &cx.qualifiers[cx.survey.controls[control.name].0];
        let doc = format!(" A control of {}. {}", names::code_span(&qualifier.name), doc(&qualifier.description));
        accessors.push(
            quote! { #[doc = #doc] #[inline] pub fn #accessor(self) -> #kind { self.0.control(names::#constant) } },
        );
        visits.push(quote! { _each(#text, &Self::#accessor(self)); });
    }
    quote! {
        /// The operands that turn [`Qualifiers`] on. One that an instruction lacks is `None`, or 0 where that is its default.
        #[derive(Clone, Copy)]
        #[allow(dead_code)]
        pub struct Controls<'a>(Handle<'a>);
        impl Controls<'_> {
            #(#accessors)*
            /// Calls `each` with the name and the result of every accessor.
            #[doc(hidden)]
            #[inline]
            pub fn visit(self, _each: &mut dyn FnMut(&'static str, &dyn Accessed)) { #(#visits)* }
        }
        impl Instruction {
            /// The operands that turn its [qualifiers](Self::qualifiers) on.
            #[inline]
            pub fn controls(&self) -> Controls<'_> {
                Controls(Handle { instruction: self, half: Half::Whole })
            }
        }
        impl<'a, T> Guarded<'a, T> {
            /// The operands of its instruction that turn qualifiers on.
            #[inline]
            pub fn controls(&self) -> Controls<'a> {
                self.instruction().controls()
            }
        }
    }
}

fn register_numbers(cx: &Context) -> TokenStream {
    fn holds(cx: &Context, condition: &Condition) -> TokenStream {
        let joined = |parts: &[Condition], empty: bool, operator: TokenStream| {
            let parts = parts.iter().map(|part| holds(cx, part));
            parts.reduce(|a, b| quote!(#a #operator #b)).map_or(quote!(#empty), |all| quote!((#all)))
        };
        match condition {
            Condition::Has(id) => {
                let feature = format_ident!("{}", cx.enums.features.identifiers[id.index()]);
                quote!(self.features().contains(Feature::#feature))
            }
            Condition::Not(inner) => [quote!(!), holds(cx, inner)].into_iter().collect(),
            Condition::All(parts) => joined(parts, true, quote!(&&)),
            Condition::Any(parts) => joined(parts, false, quote!(||)),
        }
    }
    let (mut files, mut arms) = (Vec::new(), Vec::new());
    for row in &cx.codec.views.hardware_numbers {
        let (number, when) = (Literal::u32_unsuffixed(row.number), holds(cx, &row.when));
        arms.push(match row.register {
            Numbered::File(id) => {
                let file = format_ident!("{}", cx.enums.files.identifiers[id.index() + 1]);
                files.push(file.clone());
                quote! { RegFile::#file if #when => reg.index.checked_add(#number).map(u64::from) }
            }
            Numbered::Register(id) => {
                let register = format_ident!("{}", cx.enums.registers.identifiers[id.index()]);
                quote! { _ if reg == Register::#register.into() && #when => Some(#number) }
            }
        });
    }
    files.dedup();
    // Only LLVM gives a number to every register that lies in no file.
    let named = match cx.isa.source {
        crate::model::Source::Llvm => quote!(reg.named().map(Register::encoding)),
        crate::model::Source::Vocabulary => quote!(None),
    };
    quote! {
        impl Target {
            /// The number that the hardware knows a register by, or the first of several. `None` if it has none here.
            pub fn register_number(&self, register: impl Into<Reg>) -> Option<u64> {
                let reg: Reg = register.into();
                match reg.file {
                    #(#arms,)*
                    #(RegFile::#files => None,)*
                    RegFile::Named => #named,
                    _ => Some(reg.named().map_or(reg.index.into(), Register::encoding)),
                }
            }
        }
    }
}
