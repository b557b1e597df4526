//! Emits the tables of aliases.

use isa_runtime::{Arguments, Guard, Preference, Step, Steps};

use super::{Heading, Writer, list, option};
use crate::emit::Module;

const EXPANSIONS: &str = "What aliases are assembled as: instructions, and the condition for those.

An instruction has its operation, its operands in the bits of the alias, and perhaps the name of its format.";
const PREFERENCES: &str =
    "The aliases that instructions are printed as: a mnemonic, a shape, a guard, and the operands of the alias.";

impl Writer<'_> {
    pub(super) fn aliases(&self) -> [Module; 2] {
        let (tables, names) = (self.tables, &self.names);
        let arguments = |slots: Arguments| list(slots, |slot| option(slot.map(|id| names.slots[id].clone())));
        let step = |&Step(opcode, slots, format): &Step| {
            format!("Step({}, &[{}], {format:?})", self.enums.opcodes.path(opcode.index()), arguments(slots))
        };
        let heading = |name, doc, uses, types| Heading { name, doc, uses, types };
        let uses = ["encodings::mnemonics", "encodings::shapes", "encodings::slots", "functions", "patterns"];
        let expansions = self.style.table(
            &heading("expansions", EXPANSIONS, &uses[2..4], "Table<Expansions, Steps>"),
            (&tables.expansions, &names.expansions),
            |_| "Expansions".to_owned(),
            |&Steps(steps, when)| {
                format!("Steps(&[{}], {})", list(steps, step), option(when.map(|id| names.text_functions[id].clone())))
            },
        );
        let preferences = self.style.table(
            &heading("preferences", PREFERENCES, &uses, "Table<Preferences, Preference>"),
            (&tables.preferences, &names.preferences),
            |_| "Preferences".to_owned(),
            |&Preference(mnemonic, shape, Guard { pattern, inverted, function }, slots)| {
                let (pattern, function) =
                    (pattern.map(|id| names.patterns[id].clone()), function.map(|id| names.text_functions[id].clone()));
                let guard = format!("guard({}, {inverted}, {})", option(pattern), option(function));
                format!(
                    "Preference({}, {}, {guard}, &[{}])",
                    names.mnemonics[mnemonic],
                    names.shapes[shape],
                    arguments(slots)
                )
            },
        );
        [expansions, preferences]
    }
}
