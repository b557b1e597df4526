//! Emits the root of the output, and what binds the run time to one instruction set's enums and tables.

use isa_runtime::sources::{self, Folder};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{EmitError, Layout, Module, TEXT, enums::Enums, module::gate, names, runtime, tables, typed};
use crate::{
    lower::{Encodings, Lowered},
    model::{Flow, Isa},
    parallel,
    select::Parts,
};

/// The whole output. Without `lowered`, it has only the opcode enum.
pub(super) fn root(isa: &Isa, lowered: Option<&Lowered>, parts: Parts, layout: &Layout) -> Result<Module, EmitError> {
    let encodings = lowered.and_then(|lowered| lowered.encodings.as_ref());
    let (enums, text) = (Enums::new(isa, lowered), encodings.filter(|encodings| encodings.codec.has_text));
    let mut folders: Vec<(&Folder, Option<&str>)> = vec![(&sources::BASE, None)];
    folders.extend(lowered.map(|_| (&sources::DESCRIBE, None)));
    folders.extend(encodings.into_iter().flat_map(|_| [(&sources::CODEC, None), (&sources::SHORTCUTS, None)]));
    folders.extend(text.map(|_| (&sources::TEXT, layout.feature(TEXT))));
    let with_types = encodings.filter(|encodings| parts == Parts::All && typed::is_possible(encodings.codec));
    let [views, builder] = [typed::VIEWS, typed::BUILDER].map(|feature| layout.feature(feature));
    folders.extend(with_types.into_iter().flat_map(|_| [(&sources::VIEW, views), (&sources::BUILD, builder)]));

    let tables = || lowered.map_or(Ok(Vec::new()), |lowered| tables::modules(lowered, &enums, layout));
    let typed = || with_types.map(|encodings| typed::root(isa, encodings, &enums, layout)).transpose();
    let (tables, (enum_module, typed)) = parallel::join(tables, || (enums.module(), typed()));
    let (text_gate, own) = (gate(layout.feature(TEXT)), enums.all());
    let items =
        [lowered.map(|_| described(isa)), encodings.map(encoded), text.map(|it| with_text(isa, it, &text_gate))];
    let binding =
        Module::new("binding", "What the run time expects of an instruction set, and the API's entry points.");
    let binding = binding.with_items(quote! {
        pub use super::enums::*;
        /// The instruction set. Its tables are static, so it takes no space.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct Isa;
        #(#items)*
    })?;
    let doc = format!("The enums and tables of {}.", names::markdown(&isa.name));
    let mut own_part =
        Module { source: "use self::binding::*;\nuse super::runtime::*;\n".to_owned(), ..Module::new("isa", &doc) };
    own_part.attributes.push("#[allow(long_running_const_eval, non_upper_case_globals)]".to_owned());

    let mut root = Module::default().with_children([
        own_part.with_children([binding, enum_module?]).with_children(tables?).with_children(typed?),
        runtime::module(&folders),
    ]);
    root.children.iter_mut().for_each(|module| module.attributes.insert(0, "#[doc(hidden)]".to_owned()));
    let own = own.iter().map(|it| it.name).chain(encodings.into_iter().flat_map(|_| ["ALIGNMENT", "BIG_ENDIAN"]));
    let own = own.chain(lowered.map(|_| "Flow")).map(|name| format_ident!("{name}"));
    let of_text =
        text.map(|_| quote! { #text_gate #[doc(inline)] pub use self::isa::binding::{COMMENT_MARKERS, evaluate}; });
    let exports = folders.iter().filter(|(folder, _)| !folder.api.is_empty()).map(|&(folder, feature)| {
        let (gate, api) = (gate(feature), folder.api.iter().map(|name| format_ident!("{name}")));
        quote! { #gate #[doc(inline)] pub use self::runtime::{#(#api),*}; }
    });
    let [views, builder] = [views, builder].map(gate);
    let of_types = with_types.map(|_| {
        quote! {
            #views #[doc(inline)] pub use self::isa::typed::{Controls, View, operand, reg, signature, view};
            #builder #[doc(inline)] pub use self::isa::typed::options;
        }
    });
    root.cargo_features.extend(text.map(|_| (TEXT, Vec::new())));
    root.cargo_features.extend(with_types.into_iter().flat_map(typed::features));
    root.with_items(quote! { #[doc(inline)] pub use self::isa::binding::{#(#own),*}; #of_text #of_types #(#exports)* })
}

fn described(isa: &Isa) -> TokenStream {
    let words = Literal::usize_unsuffixed(isa.features.len().div_ceil(64).max(1));
    let mut own_flows =
        isa.codec.iter().flat_map(|it| &it.banks).flat_map(|it| it.shapes.iter()).flat_map(|it| &it.flows);
    let has_unknown =
        isa.opcodes.iter().any(|it| it.flow == Flow::Unknown) || own_flows.any(|it| it.0 == Flow::Unknown);
    let unknown = has_unknown.then(|| quote!(Unknown));
    quote! {
        flow_enum!(#unknown);
        /// The 64-bit words of a `FeatureSet`.
        pub const FEATURE_WORDS: usize = #words;
        impl Isa {
            /// What values have that were made without an instruction set.
            pub const DEFAULT: Self = Self;
            /// Descriptors, registers, features and processors.
            #[inline(always)]
            pub const fn description(self) -> &'static Description {
                descriptors::DESCRIPTION
            }
            /// The summary of each opcode. They stand apart, so that only a program that asks for one holds them.
            #[inline(always)]
            pub const fn summaries(self) -> &'static Strings {
                &descriptors::opcodes::SUMMARIES
            }
        }
    }
}

fn encoded(encodings: &Encodings) -> TokenStream {
    let codec = encodings.codec;
    let most = encodings.banks.iter().map(|bank| bank.availabilities.len()).max().unwrap_or(0);
    let words = Literal::usize_unsuffixed((most + 1).div_ceil(64).next_power_of_two());
    let (alignment, big_endian) = (Literal::u8_unsuffixed(codec.alignment.max(1)), codec.big_endian);
    let [usual_runs, runs] = encodings.field_runs.map(Literal::usize_unsuffixed);
    let dialect = super::dialect::value(&encodings.dialect());
    let constants: Vec<_> = names::modifiers(codec).iter().map(|name| format_ident!("{name}")).collect();
    let docs = codec.modifiers.iter().map(|modifier| format!(" {}", names::markdown(&modifier.description)));
    let (bits, names) =
        ((0..constants.len()).map(|bit| Literal::u8_unsuffixed(1 << bit)), codec.modifiers.iter().map(|it| &it.name));
    quote! {
        /// Every instruction's size is a multiple of this many bytes.
        pub const ALIGNMENT: usize = #alignment;
        /// Whether the most significant byte of an instruction word comes first in memory.
        pub const BIG_ENDIAN: bool = #big_endian;
        /// The conventions of assembly text.
        pub const DIALECT: &Dialect = &#dialect;
        /// The 64-bit words in which a target keeps a bit for each availability.
        pub const AVAILABILITY_WORDS: usize = #words;
        /// The most runs of bits that the shortcut for an operand gathers.
        pub const FIELD_RUNS: usize = #runs;
        /// How many of those it gathers without a branch.
        pub const USUAL_RUNS: usize = #usual_runs;
        /// An expression over the bits of an instruction.
        #[derive(Clone, Copy)]
        pub struct Function;
        impl Isa {
            /// What decodes and encodes.
            #[inline(always)]
            pub const fn codec(self) -> &'static Codec {
                encodings::CODEC
            }
            #[inline(always)]
            pub(crate) const fn or(self, _: Self) -> Self {
                self
            }
            #[inline(always)]
            pub(crate) fn compute(self, function: Id<Function>, bits: &Bits) -> i64 {
                encodings::functions::compute(function, bits)
            }
            /// What instructions read and write.
            #[inline(always)]
            pub const fn effects(self) -> &'static EffectTables {
                encodings::EFFECTS
            }
            #[inline(always)]
            pub(crate) fn opcode_id(self, opcode: Opcode) -> OpcodeId {
                opcode.id()
            }
            #[inline(always)]
            pub(crate) fn named_file(self) -> RegFile {
                RegFile::Named
            }
        }
        impl Target {
            /// The target that LLVM's `-mcpu=cpu -mattr=features` selects. Either may be empty. `cpu` may be a target
            /// ID, which switches features before `features` does: `name:one+:other-`.
            ///
            /// # Errors
            /// If a name is unknown, the processor cannot have these features, or its generation is not compiled in.
            pub fn parse(cpu: &str, features: &str) -> Result<Self, TargetError> {
                Isa.target(cpu, features)
            }
        }
        impl Modifiers {
            #(#[doc = #docs] pub const #constants: Self = Self(#bits, Isa);)*
            /// Every modifier, with its name.
            pub const NAMED: &'static [(Self, &'static str)] = &[#((Self::#constants, #names)),*];
        }
    }
}

fn with_text(isa: &Isa, encodings: &Encodings, gate: &Option<TokenStream>) -> TokenStream {
    let (markers, longest) = (encodings.codec.dialect.comments, Literal::usize_unsuffixed(encodings.longest_text(isa)));
    quote! {
        /// What starts a comment in assembly text.
        pub const COMMENT_MARKERS: &[&str] = &[#(#markers),*];
        /// At least as many bytes as the text of any instruction has.
        pub const LONGEST_TEXT: usize = #longest;
        #gate
        impl Isa {
            /// What prints and parses.
            #[inline(always)]
            pub const fn assembly(self) -> &'static Assembly {
                assembly::ASSEMBLY
            }
            #[inline(always)]
            pub(crate) fn compute_for_text(self, function: Id<Function>, bits: &Bits) -> i64 {
                assembly::functions::compute(function, bits)
            }
        }
        /// Evaluates the constant expression that `text` starts with, and says how many bytes it takes.
        ///
        /// # Errors
        /// If there is none, it names an undefined symbol, or it divides by zero.
        #gate
        pub fn evaluate(text: &str, symbols: Symbols<'_>) -> Result<(Symbol, usize), ParseError> {
            Isa.evaluate(text, symbols)
        }
    }
}
