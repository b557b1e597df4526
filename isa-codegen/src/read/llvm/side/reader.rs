//! Reads the types and the dags of side files into one bank, once for each setting of the features that they ask about.

use std::cell::RefCell;

use isa_dsl::Record;

use super::catalog::{Catalog, Def};
use crate::model::{Bank, Condition, Feature, Id};
use crate::read::vocabulary::{Bindings, Context, Formats, Scope};
use crate::read::{Result, builder::BankBuilder};

/// The most settings that one instruction is read in.
const MOST_SETTINGS: usize = 64;

/// Features that are taken to be on or off, with a bit for each that a side file has asked about.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Assumed {
    pub settled: u64,
    pub on: u64,
}

pub(crate) struct Reader<'a> {
    pub catalog: &'a Catalog<'a>,
    pub builder: BankBuilder<'a>,
    files: Vec<Formats<'a>>,
    asked: &'a RefCell<Vec<Id<Feature>>>,
    /// Whether the last error was a built-in file's.
    is_excusable: bool,
}

impl<'a> Reader<'a> {
    /// `contexts` has one for each file, and they share `asked`.
    pub fn new(
        catalog: &'a Catalog<'a>,
        builder: BankBuilder<'a>,
        contexts: &'a [Context<'a>],
        asked: &'a RefCell<Vec<Id<Feature>>>,
    ) -> Self {
        let files = contexts.iter().map(|cx| Formats::new(cx, Bank::default())).collect();
        Self { catalog, builder, files, asked, is_excusable: false }
    }

    /// Lets `work` read something of the file that has `def`.
    pub fn in_file<T>(&mut self, def: Def<'a>, work: impl FnOnce(&mut Formats<'a>) -> Result<T>) -> Result<T> {
        let result = self.files[def.file].on(&mut self.builder, work);
        self.is_excusable = result.is_err() && self.catalog.files[def.file].is_built_in;
        result
    }

    /// Lets `work` read the `field` of `def`.
    pub fn in_hook<T>(
        &mut self,
        (def, field): (Def<'a>, &'static str),
        bindings: &mut Bindings<'a>,
        work: impl FnOnce(&mut Scope<'a, '_>) -> Result<T>,
    ) -> Result<T> {
        self.in_file(def, |formats| formats.in_hook((def.record, field), bindings, work))
    }

    /// An error about `def`.
    pub fn fault<T>(&mut self, def: Def<'a>, message: &str) -> Result<T> {
        self.in_file(def, |_| Err(def.record.error(message)))
    }

    /// `result`, or `None` if it failed since a built-in file does not suit this release of the back end.
    pub fn excuse<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        if result.is_err() && std::mem::take(&mut self.is_excusable) { Ok(None) } else { result.map(Some) }
    }

    /// The `When` of `def`, as conditions that must all hold.
    pub fn needs(&self, def: Def<'a>) -> Result<Vec<Condition>> {
        Ok(match &*self.files[def.file].cx.condition(def.record)? {
            Condition::All(parts) => parts.clone(),
            other => vec![other.clone()],
        })
    }

    /// The features that are on.
    pub fn setting(&self) -> u64 {
        self.files.first().map_or(0, |file| file.cx.setting.get())
    }

    /// The features that have been asked about since the last call, in place of which it notes `consulted`.
    pub fn replace_consulted(&self, consulted: u64) -> u64 {
        self.files.iter().fold(0, |all, file| all | file.cx.consulted.replace(consulted))
    }

    /// `needs` and what is `assumed`, unless they contradict each other.
    pub fn with_assumed(&self, mut needs: Vec<Condition>, assumed: Assumed) -> Option<Condition> {
        let asked = self.asked.borrow();
        let settled = asked.iter().zip(0..u64::BITS).filter(|(_, bit)| assumed.settled >> bit & 1 == 1);
        let settled: Vec<_> = settled.map(|(&feature, bit)| (feature, assumed.on >> bit & 1 == 1)).collect();
        let is_on = |wanted| settled.iter().find(|(feature, _)| *feature == wanted).map(|&(_, on)| on);
        needs.iter().all(|part| part.decide(&is_on) != Some(false)).then_some(())?;
        let literal = |&(feature, on)| match on {
            true => Condition::Has(feature),
            false => Condition::Not(Box::new(Condition::Has(feature))),
        };
        needs.extend(settled.iter().map(literal));
        Some(Condition::All(needs.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()))
    }
}

/// Something that reads side files.
pub(crate) trait Settings<'a>: Sized {
    fn reader(&self) -> &Reader<'a>;

    /// The result of `work` on `subject` for each setting, within `start`, of the features that it asks about.
    fn vary<V>(
        &mut self,
        subject: Record,
        start: Assumed,
        mut work: impl FnMut(&mut Self) -> Result<V>,
    ) -> Result<Vec<(Assumed, V)>> {
        let (mut pending, mut found) = (vec![start], Vec::new());
        while let Some(Assumed { mut settled, on }) = pending.pop() {
            self.reader().files.iter().for_each(|file| file.cx.setting.set(on));
            self.reader().replace_consulted(0);
            let (result, mut new) = (work(self)?, self.reader().replace_consulted(0) & !settled);
            while new != 0 {
                let bit = new & new.wrapping_neg();
                (settled, new) = (settled | bit, new ^ bit);
                pending.push(Assumed { settled, on: on | bit });
            }
            found.push((Assumed { settled, on }, result));
            if found.len() > MOST_SETTINGS || self.reader().asked.borrow().len() > u64::BITS as usize {
                let message = format!("the hooks of `{subject}` depend on too many features");
                return Err(subject.error(message).with_help("put features in a `When`, or names in a `Table`"));
            }
        }
        Ok(found)
    }
}
