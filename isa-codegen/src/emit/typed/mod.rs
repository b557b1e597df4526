//! Emits the typed API: views, the builder, and the types of operands that both have.
//!
//! [`survey`] finds the operands of each operation and the [`kinds`] of their values, and [`types`] makes Rust types of
//! those. Operations are rows, and only signatures become code.

mod builder;
mod columns;
mod int_enums;
mod kinds;
mod outline;
mod survey;
mod types;
mod views;

use std::collections::BTreeSet;

use quote::quote;
use rustc_hash::FxHashSet;

use self::{
    kinds::{Kind, Values},
    survey::{Fallback, Survey, Use},
    types::Types,
};
use super::{EmitError, Layout, Module, TEXT, enums::Enums, module::gate, names};
use crate::{
    lower::Encodings,
    model::{Codec, Isa, Pairing, Qualifier},
};

/// The Cargo feature of views.
pub(super) const VIEWS: &str = "views";
/// The Cargo feature of the builder.
pub(super) const BUILDER: &str = "builder";
/// rustc's time for `View` grows with the square of its variants, so a set with more operations has no typed API.
const MOST_OPERATIONS: usize = 16_384;
/// What generated code does that lints take for a slip.
const LINTS: &str = "#[allow(unreachable_code, unreachable_patterns, unused_imports, unused_parens, non_camel_case_types, \
                     non_snake_case, clippy::all)]";

/// Whether the instruction set can have a typed API.
pub(super) fn is_possible(codec: &Codec) -> bool {
    let opcodes: FxHashSet<_> = codec.banks.iter().flat_map(|bank| &bank.forms).map(|form| form.opcode).collect();
    (1..=MOST_OPERATIONS).contains(&opcodes.len())
}

/// The Cargo features, each with those that it needs. Aliases belong to the text.
pub(super) fn features(encodings: &Encodings) -> Vec<(&'static str, Vec<&'static str>)> {
    vec![(VIEWS, Vec::new()), (BUILDER, [VIEWS].into_iter().chain(has_aliases(encodings).then_some(TEXT)).collect())]
}

fn has_aliases(encodings: &Encodings) -> bool {
    encodings.codec.has_text && encodings.tables.expansions.len() != 0
}

/// What all parts of the typed API are made from.
struct Context<'a> {
    isa: &'a Isa,
    codec: &'a Codec,
    /// In ascending order.
    keywords: &'a [&'a str],
    enums: &'a Enums<'a>,
    layout: &'a Layout,
    qualifiers: &'a [Qualifier],
    survey: Survey<'a>,
}

impl<'a> Context<'a> {
    /// The pairing, if some form has it.
    fn pairing(&self) -> Option<&'a Pairing> {
        self.codec.views.pairing.as_ref().filter(|_| !self.survey.paired.is_empty())
    }

    fn format_operand(&self) -> Option<Use<'a>> {
        let values = Values { kinds: [Kind::Format].into(), ..Values::default() };
        let name = self.codec.views.format_operand.as_deref()?;
        Some(Use { name, values, fallback: Fallback::Required, is_guarded: false, is_partial: false })
    }

    fn keyword(&self, text: &str) -> Option<usize> {
        self.keywords.binary_search(&text).ok()
    }

    /// The line that compiles an item only with the Cargo feature `feature`, if there are features.
    fn gate(&self, feature: &str) -> String {
        self.layout.feature(feature).map_or_else(String::new, |feature| format!("#[cfg(feature = {feature:?})]\n"))
    }
}

/// The module `typed`.
pub(super) fn root(isa: &Isa, encodings: &Encodings, enums: &Enums, layout: &Layout) -> Result<Module, EmitError> {
    let (codec, keywords) = (encodings.codec, &encodings.keywords);
    let qualifiers = &qualifiers(isa, codec);
    let cx = Context { isa, codec, keywords, enums, layout, qualifiers, survey: Survey::new(isa, codec, qualifiers) };
    let mut types = Types::new(&cx);
    let (views, items) = views::emit(&cx, &mut types)?;
    let builder = builder::emit(&cx, &mut types).map(|module| module.gated(layout.feature(BUILDER)));

    let gate = gate(layout.feature(BUILDER));
    let (instructions, body) = match has_aliases(encodings) {
        true => (quote!(Expansion<'_>), quote!(_target.try_expansion_of(line))),
        false => (quote!(core::iter::Once<Instruction>), quote!(Ok(core::iter::once(line)))),
    };
    let mut root = Module::new("typed", "Views, the builder's methods, and the types of operands.").with_items(quote! {
        use super::typed as rt;
        pub use self::variants::{View, view};
        #items
        #gate
        impl Isa {
            /// The instructions that `line`, which may be an alias, stands for.
            #[inline]
            pub(crate) fn instructions_of(self, _target: &Target, line: Instruction) -> Result<#instructions, EncodeError> {
                #body
            }
        }
    })?;
    root.attributes.push(LINTS.to_owned());
    let children = [types.operand_module()?, types.register_module()].into_iter().chain(views).chain(builder);
    Ok(root.with_children(children).gated(layout.feature(VIEWS)))
}

/// The description's qualifiers, and those that follow from its pairing and from the predicates of LLVM's operations.
fn qualifiers(isa: &Isa, codec: &Codec) -> Vec<Qualifier> {
    let mut all = codec.views.qualifiers.clone();
    let predicates = isa.opcodes.iter().flat_map(|opcode| opcode.operands.iter()).filter(|operand| operand.predicate);
    let predicates: BTreeSet<&String> = predicates.flat_map(|it| it.parent.iter().chain([&it.name])).collect();
    let second = codec.views.pairing.iter().map(|pairing| &pairing.operand).collect();
    for (name, description, mut controls) in [
        ("pair", "The instruction holds a second operation, which `split` gives", second),
        ("condition", "The instruction runs only on a condition", predicates),
    ] {
        controls.retain(|&name| !all.iter().flat_map(|it| &it.controls).any(|(known, _)| known == name));
        if !controls.is_empty() {
            let controls = controls.into_iter().map(|name| (name.clone(), Vec::new())).collect();
            all.push(Qualifier { name: name.to_owned(), description: description.to_owned(), controls });
        }
    }
    all
}

/// A module that has the run time under `rt`, and the `siblings`, and no other name that a description could bring too.
fn module(name: &str, doc: &str, siblings: &str) -> Module {
    let siblings = if siblings.is_empty() { String::new() } else { format!("use super::{{{siblings}}};\n") };
    Module { source: format!("use super::super::typed as rt;\n{siblings}"), ..Module::new(name, doc) }
}

/// A line of the description as a sentence in Markdown.
fn doc(line: &str) -> String {
    let text = names::markdown(line.trim_end_matches('.'));
    if text.is_empty() { text } else { text + "." }
}

/// Hands out the identifiers of one name space.
struct Scope(FxHashSet<String>);

impl Scope {
    /// One in which the words of `reserved` are taken.
    fn new(reserved: &str) -> Self {
        Self(reserved.split(' ').map(str::to_owned).collect())
    }

    /// The first of `wishes` that is free, or else the last with a number.
    fn claim(&mut self, wishes: impl IntoIterator<Item = String>) -> String {
        let wishes: Vec<String> = wishes.into_iter().map(|wish| names::identifier(&wish)).collect();
        let numbered = (2..).map(|number| format!("{}_{number}", wishes.last().map_or("_", String::as_str)));
        wishes.iter().cloned().chain(numbered).find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}
