//! Lowers aliases: what they are assembled as, and which forms are printed as them.

use isa_runtime as rt;
use rustc_hash::FxHashMap;

use super::{
    Entry, LimitError,
    shapes::{Lowering, Variant},
};
use crate::model::{Alias, Bank, Expansion, Form, Id, Opcode, Slot, Step};

/// What a line has to do with aliases.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Aliasing {
    pub expansions: Option<rt::Id<rt::Expansions>>,
    pub preferences: Option<rt::Id<rt::Preferences>>,
}

/// For each alias, the operation among whose forms its row stands. The parser goes by operation, so the early aliases
/// of a mnemonic go with the first one that has to do with it, and the others with the last.
pub(crate) fn hosts(bank: &Bank) -> Vec<Id<Opcode>> {
    let mut ends: FxHashMap<String, [Id<Opcode>; 2]> = FxHashMap::default();
    let real = bank.forms.iter().filter(|_| !bank.aliases.is_empty());
    for Form { mnemonic, opcode, .. } in real.chain(bank.aliases.iter().map(|alias| &alias.form)) {
        let [first, last] = ends.entry(mnemonic.to_ascii_lowercase()).or_insert([*opcode; 2]);
        (*first, *last) = (*opcode.min(first), *opcode.max(last));
    }
    bank.aliases.iter().map(|it| ends[&it.form.mnemonic.to_ascii_lowercase()][usize::from(!it.is_early)]).collect()
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn alias(&mut self, alias: &'a Alias) -> Result<Variant, LimitError> {
        let (name, mut all) = (&alias.form.mnemonic, Vec::new());
        for Expansion { when, steps } in &alias.expansions {
            let steps = steps.iter().map(|Step { opcode, format, operands }| {
                let (opcode, format) =
                    (rt::OpcodeId(opcode.index() as u32), format.as_ref().map(|name| self.leak(name)));
                Ok(rt::Step(opcode, self.arguments(alias, operands)?, format))
            });
            let steps = steps.collect::<Result<Vec<_>, LimitError>>()?.leak();
            all.push(rt::Steps(
                steps,
                when.map(|when| self.text_function(when, || format!("expands {name}"))).transpose()?,
            ));
        }
        let entry = Entry::new(rt::Expansions).with_items(all);
        let expansions = self.out.tables.expansions.intern(self.user, entry, || format!("{name} expansions"))?;
        self.variant(&alias.form, Aliasing { expansions: Some(expansions), preferences: None })
    }

    /// The aliases that `form` is printed as.
    pub(super) fn aliasing(&mut self, form: &Form) -> Result<Aliasing, LimitError> {
        let (bank, mut all) = (self.bank, Vec::new());
        for index in self.memory.printed.get(&form.opcode).cloned().unwrap_or_default() {
            let alias = &bank.aliases[index];
            if let Some(printing) = alias.printing(bank, form) {
                let mnemonic = self.mnemonic(&alias.form, self.memory.hosts[index])?;
                let guard = printing.when.map(|when| self.guard(when, &alias.form.mnemonic)).transpose()?;
                let arguments = self.arguments(alias, &printing.operands)?;
                all.push(rt::Preference(mnemonic, self.alias(alias)?.0, guard.unwrap_or_default(), arguments));
            }
        }
        let (table, stem) = (&mut self.out.tables.preferences, || format!("{} aliases", form.mnemonic));
        let preferences =
            (!all.is_empty()).then(|| table.intern(self.user, Entry::new(rt::Preferences).with_items(all), stem));
        Ok(Aliasing { expansions: None, preferences: preferences.transpose()? })
    }

    fn arguments(&mut self, alias: &Alias, slots: &[Option<Id<Slot>>]) -> Result<rt::Arguments, LimitError> {
        let slots = if alias.is_in_place(self.bank) { &[] } else { slots };
        let slots = slots.iter().map(|slot| slot.map(|slot| self.view(slot)).transpose());
        Ok(slots.collect::<Result<Vec<_>, _>>()?.leak())
    }
}
