//! Reads generated Rust back into the model, as far as its enums and tables go. What it holds as code is left unknown.

mod codec;
mod descriptors;
mod statics;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use syn::Item;

use self::statics::Statics;
use super::Damage;
use crate::{
    emit::names,
    model::{Isa, Opcode},
    snapshot::{Instruction, Layout, Snapshot},
};

/// Gives the text of a crate's module, or `None` if there is no such file.
type Source<'a> = &'a dyn Fn(&str) -> Result<Option<String>, Damage>;

/// Generated modules, by name.
struct Modules<'a> {
    known: FxHashMap<String, Statics>,
    source: Source<'a>,
}

fn parse(text: &str) -> Result<Vec<Item>, Damage> {
    syn::parse_file(text)
        .map(|file| file.items)
        .map_err(|error| Damage(format!("the Rust is cut off or damaged: {error}")))
}

/// Reads output that is one file.
pub(super) fn read_module(text: &str) -> Result<Snapshot, Damage> {
    let inner = |items: Vec<Item>| {
        items.into_iter().filter_map(|item| match item {
            Item::Mod(module) => Some((module.ident.to_string(), module.content?.1)),
            _ => None,
        })
    };
    let modules = inner(parse(text)?).flat_map(|(_, items)| inner(items));
    Modules { known: modules.map(|(name, items)| (name, Statics::new(items))).collect(), source: &|_| Ok(None) }
        .snapshot()
}

/// Reads a crate.
pub(super) fn read_crate(source: Source) -> Result<Snapshot, Damage> {
    Modules { known: FxHashMap::default(), source }.snapshot()
}

impl Modules<'_> {
    fn has(&mut self, name: &str) -> Result<bool, Damage> {
        if !self.known.contains_key(name)
            && let Some(text) = (self.source)(name)?
        {
            let items = parse(&text).map_err(|Damage(cause)| Damage(format!("src/{name}.rs: {cause}")))?;
            self.known.insert(name.to_owned(), Statics::new(items));
        }
        Ok(self.known.contains_key(name))
    }

    fn get(&mut self, name: &str) -> Result<&Statics, Damage> {
        self.has(name)?;
        self.known.get(name).ok_or_else(|| Damage(format!("the module `{name}` is missing or cut off")))
    }

    /// The names of the variants of a module's enum.
    fn names(&mut self, module: &str) -> Result<Vec<String>, Damage> {
        let module = self.get(module)?;
        let count = module.variants.len();
        let names = module.strings("NAMES", count)?;
        if names.len() != count {
            return Err(Damage(format!("an enum is cut off or edited: it has {count} of {} variants", names.len())));
        }
        Ok(names)
    }

    fn snapshot(mut self) -> Result<Snapshot, Damage> {
        let mut isa = Isa { opcodes: self.opcodes()?, ..Isa::new("") };
        if !self.has("descriptor_tables")? {
            let named = |Opcode { name, number, .. }| Instruction { name, number, ..Instruction::default() };
            return Ok(Snapshot { instructions: isa.opcodes.into_iter().map(named).collect(), ..Snapshot::default() });
        }
        descriptors::read(&mut self, &mut isa)?;
        if let Some(codec) = codec::read(&mut self, &isa)? {
            isa.codec = Ok(codec);
        }
        let mut snapshot = Snapshot::of(&isa);
        forget_values(&mut snapshot);
        Ok(snapshot)
    }

    fn opcodes(&mut self) -> Result<Vec<Opcode>, Damage> {
        let names = self.names("opcode")?;
        let opcodes = self.get("opcode")?.variants.iter().zip(names).map(|((variant, number), name)| {
            let number = number.ok_or_else(|| Damage(format!("the opcode {variant} has no number")))?;
            // The variant counts, unless it is merely how Rust has to spell the name.
            let identifier = names::identifier(&name);
            let name = if identifier != name && variant.starts_with(&identifier) { name } else { variant.clone() };
            Ok(Opcode { name, number, ..Opcode::default() })
        });
        opcodes.collect()
    }
}

/// The tables keep only the codes that each place can hold, which would pass for changes.
fn forget_values(snapshot: &mut Snapshot) {
    snapshot.values.clear();
    let mut stripped: FxHashMap<*const Layout, (Arc<Layout>, Arc<Layout>)> = FxHashMap::default();
    for form in snapshot.instructions.iter_mut().flat_map(|instruction| instruction.forms.iter_mut().flatten()) {
        let (_, layout) = stripped.entry(Arc::as_ptr(&form.layout)).or_insert_with(|| {
            let mut layout = Layout::clone(&form.layout);
            layout.fields.iter_mut().for_each(|field| field.values = None);
            // The original stays alive, so that its address is not used again.
            (form.layout.clone(), Arc::new(layout))
        });
        form.layout = layout.clone();
    }
}
