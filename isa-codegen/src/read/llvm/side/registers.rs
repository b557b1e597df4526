//! Gives registers the names that assembly text has for them.

use isa_dsl::Record;

use super::catalog::{Catalog, Def};
use crate::model::{Id, Isa, Register};
use crate::read::Result;

/// Applies each `RegisterSpelling` to the `defined` registers.
pub(crate) fn respell<'a>(
    catalog: &Catalog<'a>,
    defined: impl Iterator<Item = (Record<'a>, Id<Register>)>,
    isa: &mut Isa,
) -> Result<()> {
    let spellings = catalog.index("RegisterSpelling")?;
    for (record, id) in defined.filter(|_| !spellings.is_empty()) {
        let Some(Def { record: spelling, .. }) = spellings.for_record(record).max_by_key(|def| def.order()) else {
            continue;
        };
        let (register, mut names) = (&mut isa.registers[id.index()], spelling.strings("Spellings")?);
        if names.is_empty() {
            let chosen = usize::try_from(spelling.int("AltName")?).ok().and_then(|index| register.alt_names.get(index));
            let own = chosen.into_iter().chain([&register.asm_name]).chain(&register.alt_names);
            names.extend(own.map(String::as_str).filter(|name| !name.is_empty()));
        }
        let (prefix, is_lower) = (spelling.string("Prefix")?, spelling.bit("LowerCase")?);
        let names = names.iter().map(|name| [prefix, name].concat());
        let names: indexmap::IndexSet<_> =
            names.map(|name| if is_lower { name.to_lowercase() } else { name }).collect();
        let mut names = names.into_iter();
        (register.asm_name, register.alt_names) = (names.next().unwrap_or_default(), names.collect());
    }
    Ok(())
}
