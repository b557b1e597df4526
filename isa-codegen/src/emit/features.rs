//! Emits features and processors.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{
    EmitError, Module,
    enumeration::{Enumeration, Variant},
    names,
    tables::Tables,
};
use crate::model::{Feature, Id, Isa};

/// The argument of the generated `FeatureSet::from_words` for exactly `features`.
pub(crate) fn feature_words(isa: &Isa, features: &[Id<Feature>]) -> Vec<u64> {
    let mut words = vec![0; isa.features.len().div_ceil(64).max(1)];
    for feature in features {
        words[feature.index() / 64] |= 1 << (feature.index() % 64);
    }
    words
}

pub(super) fn modules(isa: &Isa) -> Result<Vec<Module>, EmitError> {
    let features = (isa.features.iter())
        .map(|feature| Variant { doc: names::markdown(&feature.description), ..Variant::named(&feature.name) });
    let processors = isa.processors.iter().map(|processor| Variant {
        spelling: Some(names::pascal_case(&processor.name)),
        doc: names::code_span(&processor.name),
        ..Variant::named(&processor.name)
    });
    let words = Literal::usize_unsuffixed(feature_words(isa, &[]).len());
    let tables = tables(isa).into_tokens();
    Ok(vec![
        Enumeration::new("Feature", "Something that a processor may have or lack.", features)
            .into_module("feature", TokenStream::new())?,
        Enumeration::new("Processor", "A processor, as `-mcpu` names it.", processors)
            .with_aliases()
            .into_module("processor", TokenStream::new())?,
        Module::verbatim("feature_set", include_str!("../support/feature_set.rs")).public(),
        Module::generated(
            "feature_tables",
            "The data behind features and processors.",
            quote! {
                use super::packed::{Lists, Numbers, Strings};
                pub(super) const FEATURE_WORDS: usize = #words;
                #tables
            },
        )?,
    ])
}

fn tables(isa: &Isa) -> Tables {
    let (features, processors) = (|| isa.features.iter(), || isa.processors.iter());
    let implies: Vec<_> = features().map(|feature| Feature::closure(&isa.features, feature.implies.clone())).collect();
    let mut implied_by = vec![Vec::new(); implies.len()];
    for (index, implied) in implies.iter().enumerate() {
        implied.iter().for_each(|feature| implied_by[feature.index()].push(index));
    }

    let mut tables = Tables::default();
    tables.strings("FLAGS", features().map(|feature| &*feature.flag));
    tables.strings("DESCRIPTIONS", features().map(|feature| &*feature.description));
    tables.lists("IMPLIES", implies.iter().map(|list| list.iter().map(|id| id.index())));
    tables.lists("IMPLIED_BY", implied_by);
    tables.lists("EXCLUDES", features().map(|feature| feature.excludes.iter().map(|id| id.index())));
    tables.string_lists("ALIASES", "ALIAS_LISTS", processors().map(|processor| &*processor.aliases));
    tables.wide_numbers("MACHINE_ID", processors().map(|cpu| cpu.machine_id.map_or(0, |id| u64::from(id) + 1)));
    tables.wide_numbers("PROCESSOR_FEATURES", processors().flat_map(|cpu| feature_words(isa, &cpu.features)));
    // Only `isagen diff` reads this one, to tell which processors have a form.
    let profiles = isa.codec.iter().flat_map(|codec| &codec.banks).flat_map(|bank| &bank.profiles);
    tables.lists("PROFILE_PROCESSORS", profiles.map(|profile| profile.processors.iter().map(|id| id.index())));
    tables
}
