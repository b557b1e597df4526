//! One module of the generated code.

use proc_macro2::TokenStream;
use quote::quote;

use super::EmitError;

/// A module of the generated code, as finished source text.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub name: String,
    pub source: String,
    /// The Cargo features that must all be on to compile it.
    pub gates: Vec<String>,
    /// Whether the root re-exports its items.
    pub is_public: bool,
}

impl Module {
    /// A private module made of `items`. `summary` is its doc comment, in Markdown.
    pub fn generated(name: &str, summary: &str, items: TokenStream) -> Result<Self, EmitError> {
        let summary = format!(" {summary}");
        let file = syn::parse2(quote! { #![doc = #summary] #items })
            .map_err(|error| EmitError::Syntax { module: name.to_owned(), message: error.to_string() })?;
        Ok(Self::new(name, space_items(&prettyplease::unparse(&file))))
    }

    /// A private module copied from a hand-written file, without its trailing tests.
    pub fn verbatim(name: &str, source: &str) -> Self {
        let source = source.replace("\r\n", "\n");
        let code = source.split_once("\n#[cfg(test)]\nmod tests").map_or(&*source, |(code, _)| code);
        Self::new(name, format!("{}\n", code.trim_end()))
    }

    /// Makes the root re-export the module's items.
    pub fn public(self) -> Self {
        Self { is_public: true, ..self }
    }

    /// Compiles the module only with the Cargo feature `gate`, which the crate then declares.
    pub fn gated(mut self, gate: &str) -> Self {
        self.gates.push(gate.to_owned());
        self
    }

    fn new(name: &str, source: String) -> Self {
        Self { name: name.to_owned(), source, gates: Vec::new(), is_public: false }
    }
}

/// Puts a blank line between top-level items, where prettyplease leaves none.
fn space_items(source: &str) -> String {
    let mut spaced = String::with_capacity(source.len() + source.len() / 64);
    let mut previous = "";
    for line in source.lines() {
        let ended = previous.ends_with([';', '}']) || previous.starts_with("//!");
        let continues = line.starts_with([' ', '}', ']', ')']) || line.starts_with("//!");
        if ended && !continues && !(previous.starts_with("use ") && line.starts_with("use ")) {
            spaced.push('\n');
        }
        spaced.push_str(line);
        spaced.push('\n');
        previous = line;
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbatim_text_loses_its_tests() {
        let module = Module::verbatim("m", "fn a() {}\r\n\r\n#[cfg(test)]\r\nmod tests {\r\n}\r\n");
        assert_eq!(module.source, "fn a() {}\n");
    }

    #[test]
    fn items_are_set_apart() {
        let module = Module::generated("m", "Text.", quote! { use a::b; use a::c; struct A; fn f() { g(); } }).unwrap();
        assert_eq!(module.source, "//! Text.\n\nuse a::b;\nuse a::c;\n\nstruct A;\n\nfn f() {\n    g();\n}\n");
    }
}
