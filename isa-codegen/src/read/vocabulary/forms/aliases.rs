//! Adds the aliases of one generation, once it has its forms.

use isa_dsl::{Diagnostic, Record};

use super::{FormReader, Variants};
use crate::model::Availability;
use crate::read::Result;
use crate::read::vocabulary::{fields::MOST_ERRORS, format::AliasParts};

impl<'a> FormReader<'a> {
    /// Reads them by priority, and then in the order of their definitions.
    pub(super) fn aliases(&mut self) -> Vec<Diagnostic> {
        let mut records: Vec<_> = self.cx.machine.records.derived_from("PseudoInst").collect();
        records.sort_by_key(|record| (std::cmp::Reverse(record.int("Priority").unwrap_or(0)), record.id()));
        records.into_iter().filter_map(|record| self.alias(record).err()).take(MOST_ERRORS).collect()
    }

    fn alias(&mut self, record: Record<'a>) -> Result<()> {
        let (mnemonic, wanted) = (record.string("Mnemonic")?, self.coverage(record)?.profiles);
        let mut variants: Variants<AliasParts> = Vec::new();
        for (profile, &setting) in self.settings.iter().enumerate().filter(|(bit, _)| wanted >> bit & 1 == 1) {
            self.cx.setting.set(setting);
            let Some(parts) = self.reader.alias(record, 1 << profile)? else { continue };
            match variants.iter_mut().find(|(known, _)| *known == parts) {
                Some((_, profiles)) => *profiles |= 1 << profile,
                None => variants.push((parts, 1 << profile)),
            }
        }
        let condition = self.run_time_condition(&[record])?;
        let bank = &mut self.reader.builder.bank;
        for (parts, profiles) in variants {
            let availability = bank.availabilities.intern(Availability { profiles, condition: condition.clone() });
            let alias = parts.finish(record, availability, self.cx.machine.format_origins[&record])?;
            let is_printed = |form| alias.printing(bank, form).is_some();
            if !alias.printed.is_empty() && !bank.forms_of(alias.form.opcode).iter().any(is_printed) {
                return Err(record
                    .error(format!(
                        "the alias `{mnemonic}` cannot be printed: it needs more features than its instruction"
                    ))
                    .with_help("give both the same `When`, or set `printed = false`"));
            }
            bank.aliases.push(alias);
        }
        Ok(())
    }
}
