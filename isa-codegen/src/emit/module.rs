//! One module of the generated code.

use proc_macro2::TokenStream;
use quote::quote;

use super::EmitError;

/// A module of the generated code.
#[derive(Clone, Debug, Default)]
pub(super) struct Module {
    pub name: String,
    /// Its doc comment, in Markdown.
    pub doc: String,
    /// Finished source text, without the doc comment and the declarations of `children`.
    pub source: String,
    /// What stands before its declaration, a line each.
    pub attributes: Vec<String>,
    pub is_public: bool,
    pub children: Vec<Module>,
    /// In the root: the Cargo features that are no generation's, each with those that it needs.
    pub cargo_features: Vec<(&'static str, Vec<&'static str>)>,
}

impl Module {
    /// A public module that sees all that its parent does.
    pub fn new(name: &str, doc: &str) -> Self {
        let source = "use super::*;\n".to_owned();
        Self { name: name.to_owned(), doc: doc.to_owned(), source, is_public: true, ..Self::default() }
    }

    /// Appends `items`.
    pub fn with_items(self, items: TokenStream) -> Result<Self, EmitError> {
        let file = syn::parse2(items)
            .map_err(|error| EmitError::Syntax { module: self.name.clone(), message: error.to_string() })?;
        Ok(self.with_text(&space_items(&prettyplease::unparse(&file))))
    }

    /// Appends finished text. Tables come this way, since prettyplease would break their rows into many lines.
    pub fn with_text(mut self, text: &str) -> Self {
        self.source.extend(["\n", text].into_iter().filter(|_| !text.is_empty()));
        self
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Compiles the module only with the Cargo feature `feature`, if there is one.
    pub fn gated(mut self, feature: Option<&str>) -> Self {
        self.attributes.extend(feature.map(|feature| format!("#[cfg(feature = {feature:?})]")));
        self
    }
}

/// The attribute that compiles an item only with the Cargo feature `feature`, if there is one.
pub(super) fn gate(feature: Option<&str>) -> Option<TokenStream> {
    feature.map(|feature| quote! { #[cfg(feature = #feature)] })
}

/// Puts a blank line between top-level items, where prettyplease leaves none.
fn space_items(source: &str) -> String {
    let mut spaced = String::with_capacity(source.len() + source.len() / 64);
    let mut previous = "";
    for line in source.lines() {
        let are_imports = [previous, line].iter().all(|line| line.starts_with("use "));
        if previous.ends_with([';', '}']) && !line.starts_with([' ', '}', ']', ')']) && !are_imports {
            spaced.push('\n');
        }
        spaced.extend([line, "\n"]);
        previous = line;
    }
    spaced
}
