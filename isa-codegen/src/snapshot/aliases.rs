//! Digests of aliases. Those that change how a real form is printed or read are noted in that form too.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Digest, Form, Layout};
use crate::model::{self, Alias, Bank, Expansion, Id, Isa, Opcode, Printing, Slot, Step};

/// The aliases of one bank.
pub(super) struct Aliases<'a> {
    bank: &'a Bank,
    /// For each alias, all that decides which lines it takes and what they become, and all that decides its printing.
    digests: Vec<[Digest; 2]>,
    printed: FxHashMap<Id<Opcode>, Vec<usize>>,
    /// The aliases that are tried before the forms of each mnemonic.
    early: FxHashMap<String, Vec<usize>>,
}

impl<'a> Aliases<'a> {
    /// `forms` has the form of each alias. Adds each one to `facts`, by its text.
    pub fn new(
        isa: &Isa,
        bank: &'a Bank,
        forms: &[Form],
        describe: impl Fn(Id<Slot>) -> String,
        expr: impl Fn(Id<model::Expr>) -> Digest,
        facts: &mut BTreeMap<String, String>,
    ) -> Self {
        let slots = |slots: &[Option<Id<Slot>>]| slots.iter().map(|it| it.map(&describe)).collect::<Vec<_>>();
        let mut this = Self { bank, digests: Vec::new(), printed: bank.printed_aliases(), early: FxHashMap::default() };
        let mut latest = FxHashMap::default();
        for (index, (Alias { form: _, is_early, expansions, printed }, form)) in
            bank.aliases.iter().zip(forms).enumerate()
        {
            let step = |Step { opcode, format, operands }: &Step| {
                (&isa.opcodes[*opcode].name, format.clone(), slots(operands))
            };
            let expansions = expansions
                .iter()
                .map(|Expansion { when, steps }| (when.map(&expr), steps.iter().map(step).collect::<Vec<_>>()));
            // Messages are for people, and new processors change nothing for the old ones.
            let layout = Layout { rules: Vec::new(), ..Layout::clone(&form.layout) };
            let own = Digest::of_data(&(
                layout,
                &form.mnemonic,
                &form.condition,
                &form.modes,
                is_early,
                expansions.collect::<Vec<_>>(),
            ));
            let inverses: Vec<_> =
                printed.iter().map(|Printing { shape: _, when: _, operands }| slots(operands)).collect();
            let guards = printed.iter().filter_map(|printing| printing.when).map(&expr);
            let printing = guards.fold(Digest::of_data(&(own, inverses)), |all, guard| Digest::of_data(&(all, guard)));
            this.digests.push([own, printing]);

            // What it takes also depends on those of its mnemonic that come before it.
            let word = form.mnemonic.to_ascii_lowercase();
            let chain = Digest::of_data(&(own, latest.get(&word)));
            let place = if bank.name.is_empty() { String::new() } else { format!(" on {}", bank.name) };
            let text =
                format!("{word}{}{}{place}", form.layout.suffix, form.layout.syntax.as_deref().unwrap_or_default());
            let mut names = (1..).map(|count| if count == 1 { text.clone() } else { format!("{text} ({count})") });
            facts.extend(names.find(|name| !facts.contains_key(name)).map(|name| (name, format!("#{chain}"))));
            if *is_early {
                this.early.entry(word.clone()).or_default().push(index);
            }
            latest.insert(word, chain);
        }
        this
    }

    /// A digest of the aliases that `form` is printed as, or that can take its lines, if there are any.
    pub fn preferred(&self, form: &model::Form) -> Option<Digest> {
        self.digests.first()?;
        let printed = self.printed.get(&form.opcode).into_iter().flatten();
        let printed = printed.filter(|&&index| self.bank.aliases[index].printing(self.bank, form).is_some());
        let early = self.early.get(&form.mnemonic.to_ascii_lowercase()).into_iter().flatten();
        let all: Vec<_> = printed.map(|&it| self.digests[it][1]).chain(early.map(|&it| self.digests[it][0])).collect();
        (!all.is_empty()).then(|| Digest::of_data(&all))
    }
}
