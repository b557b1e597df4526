//! Lowers the forms of each generation. Those that differ only in the shape that a profile gives them become one row.

use isa_runtime as rt;
use rustc_hash::FxHashMap;

use super::{
    Encodings, Entry, LimitError, Rows, User, Users,
    shapes::{Lowering, Memory},
};
use crate::model::{Condition, Form, Id, Isa, Opcode};

/// The fields are those of [`rt::Bank`].
#[derive(Default)]
pub(crate) struct BankTables {
    pub forms: Vec<rt::FormRow>,
    pub formats: Rows<rt::Format, rt::Choice>,
    pub profiles: usize,
    pub availabilities: Rows<rt::Availability>,
    pub switches: Rows<rt::Switch, rt::Case>,
    /// The first test of the decision tree, and how many links the tree needs.
    pub tree: Option<(rt::Id<rt::Switch>, usize)>,
}

/// Goes by opcode and not by generation, so that a new operation is the first user of nothing that was there before.
pub(super) fn lower_banks<'a>(isa: &'a Isa, encodings: &mut Encodings<'a>) -> Result<Vec<BankTables>, LimitError> {
    let banks = &encodings.codec.banks;
    let mut groups: Vec<(usize, &[Form])> = Vec::new();
    for (index, bank) in banks.iter().enumerate() {
        groups.extend(bank.forms.chunk_by(|a, b| a.opcode == b.opcode).map(|forms| (index, forms)));
    }
    groups.sort_by_key(|(_, forms)| forms[0].opcode);
    let mut tables: Vec<_> =
        banks.iter().map(|bank| BankTables { profiles: bank.profiles.len(), ..BankTables::default() }).collect();
    let mut memories: Vec<_> = banks.iter().map(Memory::new).collect();
    let (mut strings, mut conditions) = Default::default();
    let user = |index: usize, form: &Form| {
        let users = (1 as Users).checked_shl(index as u32).filter(|_| !banks[index].name.is_empty());
        User { banks: users.unwrap_or(Users::MAX), opcode: form.opcode.index(), bank: Some(index as u8) }
    };
    for (index, forms) in groups {
        let (bank, memory, user) = (&banks[index], &mut memories[index], user(index, &forms[0]));
        Lowering { isa, bank, out: encodings, memory, strings: &mut strings, user }.forms(
            forms,
            &mut tables[index],
            &mut conditions,
        )?;
    }
    for (index, ((bank, memory), tables)) in banks.iter().zip(&mut memories).zip(&mut tables).enumerate() {
        let (mut early, mut late) = (Vec::new(), Vec::new());
        for (alias, host) in bank.aliases.iter().zip(memory.hosts.clone()) {
            let (form, user) = (&alias.form, user(index, &alias.form));
            let mut lowering = Lowering { isa, bank, out: encodings, memory, strings: &mut strings, user };
            let (profiles, (shape, effects)) =
                (bank.availabilities[form.availability].profiles, lowering.alias(alias)?);
            let row =
                lowering.row(host, (form, profiles, vec![(profiles, shape, effects)]), tables, &mut conditions)?;
            if alias.is_early { &mut early } else { &mut late }.push(row);
        }
        tables.forms = [early, std::mem::take(&mut tables.forms), late].concat();
        tables.forms.sort_by_key(|row| row.opcode);
    }
    tables.iter().try_for_each(|bank| LimitError::check(bank.forms.len(), rt::MAX_ROWS, "forms in one generation"))?;
    Ok(tables)
}

impl<'a> Lowering<'a, '_> {
    fn forms(
        &mut self,
        forms: &'a [Form],
        tables: &mut BankTables,
        conditions: &mut FxHashMap<&'a Condition, rt::Needs>,
    ) -> Result<(), LimitError> {
        let availabilities = &self.bank.availabilities;
        let key = |form: &'a Form| {
            (form.bits.part(0), form.rank, &form.mnemonic, &form.aliases, &availabilities[form.availability].condition)
        };
        let mut rows: Vec<(&Form, u64, Vec<rt::Choice>)> = Vec::new();
        for form in forms {
            let profiles = availabilities[form.availability].profiles;
            let (shape, effects) = self.aliasing(form).and_then(|aliasing| self.variant(form, aliasing))?;
            // In each profile, the forms must stay in their order.
            let mut apart = rows.iter_mut().rev().take_while(|(_, theirs, _)| theirs & profiles == 0);
            let Some((_, all, variants)) = apart.find(|(other, ..)| key(other) == key(form)) else {
                rows.push((form, profiles, vec![(profiles, shape, effects)]));
                continue;
            };
            *all |= profiles;
            match variants.iter_mut().find(|known| (known.1, known.2) == (shape, effects)) {
                Some((theirs, ..)) => *theirs |= profiles,
                None => variants.push((profiles, shape, effects)),
            }
        }
        for row in rows {
            let row = self.row(row.0.opcode, row, tables, conditions)?;
            tables.forms.push(row);
        }
        Ok(())
    }

    /// The row of a form with these profiles and variants, among those of `opcode`.
    fn row(
        &mut self,
        opcode: Id<Opcode>,
        (form, profiles, variants): (&Form, u64, Vec<rt::Choice>),
        tables: &mut BankTables,
        conditions: &mut FxHashMap<&'a Condition, rt::Needs>,
    ) -> Result<rt::FormRow, LimitError> {
        let (user, condition) = (self.user, &self.bank.availabilities[form.availability].condition);
        let stem = format!("as {}", self.out.tables.shapes.label(variants[0].1).stem);
        let format = tables.formats.intern(user, Entry::new(rt::Format).with_items(variants), || stem)?;
        if tables.formats[format].items.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            tables.formats.postpone(format);
        }
        let needs = *conditions.entry(condition).or_insert_with(|| needs(condition));
        let name = || self.availability_name(profiles, condition);
        let availability = tables.availabilities.intern(user, Entry::new(rt::Availability(profiles, needs)), name)?;
        let mnemonic = self.mnemonic(form, opcode)?;
        let (head, opcode) = (form.bits.part(0), rt::OpcodeId(opcode.index() as u32));
        Ok(rt::FormRow { head, opcode, mnemonic, format, availability })
    }

    pub(super) fn mnemonic(&mut self, form: &Form, opcode: Id<Opcode>) -> Result<rt::Id<rt::Mnemonic>, LimitError> {
        let opcode = rt::OpcodeId(opcode.index() as u32);
        let (has_text, table) = (self.out.codec.has_text, &mut self.out.tables.mnemonics);
        let mut intern = |text: &str, aliases| {
            let entry = Entry::new(rt::Mnemonic((has_text && !text.is_empty()).then_some(opcode)))
                .with_text(text)
                .with_items(aliases);
            table.intern(self.user, entry, || if text.is_empty() { "no mnemonic" } else { text }.to_owned())
        };
        let aliases = form
            .aliases
            .iter()
            .filter(|_| has_text)
            .map(|alias| intern(alias, Vec::new()))
            .collect::<Result<_, _>>()?;
        intern(&form.mnemonic, aliases)
    }

    fn availability_name(&self, profiles: u64, condition: &Condition) -> String {
        fn words(isa: &Isa, condition: &Condition) -> String {
            let joined =
                |parts: &[Condition], by| parts.iter().map(|part| words(isa, part)).collect::<Vec<_>>().join(by);
            match condition {
                Condition::Has(id) => isa.features[*id].name.trim_start_matches("Feature").to_owned(),
                Condition::Not(inner) => format!("not {}", words(isa, inner)),
                Condition::All(parts) => joined(parts, " "),
                Condition::Any(parts) => joined(parts, " or "),
            }
        }
        match (words(self.isa, condition), self.bank.profiles.len()) {
            (words, _) if !words.is_empty() => format!("on {words}"),
            (_, count) if profiles.count_ones() as usize == count => "always".to_owned(),
            _ => format!("in profiles {profiles:x}"),
        }
    }
}

pub(super) fn needs(condition: &Condition) -> rt::Needs {
    let all = |parts: &[Condition]| &*parts.iter().map(needs).collect::<Vec<_>>().leak();
    match condition {
        Condition::Has(id) => rt::Needs::Has(rt::FeatureId(id.index() as u32)),
        Condition::Not(inner) => rt::Needs::Not(Box::leak(Box::new(needs(inner)))),
        Condition::All(parts) => rt::Needs::All(all(parts)),
        Condition::Any(parts) => rt::Needs::Any(all(parts)),
    }
}
