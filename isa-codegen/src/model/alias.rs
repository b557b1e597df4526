//! Aliases and pseudo-instructions: text that stands for other instructions.
//!
//! An alias is parsed like a form, into bits that exist only in the assembler. Slots over those bits give the operands
//! of the real instructions. To print one, slots over the real instruction's bits give the operands of the alias, which
//! must then lead back to the same instruction.
//!
//! An alias *in place* needs none of that. It has the bits and the operands of one form, and only its text differs.

use rustc_hash::FxHashMap;

use super::{Bank, Bits, Expr, Form, Id, Opcode, Shape, Slot};

/// The first bit that the operands of an alias can take. Those before it belong to the form that it is printed for.
pub const FIRST_ALIAS_BIT: u8 = 64;

/// Text that stands for one or more instructions.
#[derive(Clone, Debug)]
pub struct Alias {
    /// Its mnemonic, operands, syntax, rules and targets. It has no rank, and the operation and the size of its first
    /// step. It has fixed bits only if it is in place.
    pub form: Form,
    /// Whether the parser tries it before the real forms of its mnemonic, and not after them.
    pub is_early: bool,
    /// The first that applies, and whose steps can all be encoded, is assembled.
    pub expansions: Vec<Expansion>,
    /// The shapes of its operation that are printed this way. If there are any, it has one expansion of one step.
    pub printed: Vec<Printing>,
}

/// What an alias can be assembled as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// What must be true of the alias's bits.
    pub when: Option<Id<Expr>>,
    /// The instructions; at least one.
    pub steps: Vec<Step>,
}

/// One instruction of an expansion. It takes the first form that can hold its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The operation.
    pub opcode: Id<Opcode>,
    /// The name that the form's shape must have.
    pub format: Option<String>,
    /// For each of the form's first operands, a slot over the alias's bits. The others take their default.
    pub operands: Vec<Option<Id<Slot>>>,
}

/// How to find the operands of an alias in a real instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printing {
    /// The shape of the instruction.
    pub shape: Id<Shape>,
    /// For an alias in place, what must be true of the instruction's bits. That covers the features that it needs.
    pub when: Option<Id<Expr>>,
    /// For each operand of the alias, a slot over the instruction's bits, or `None` for its default.
    pub operands: Vec<Option<Id<Slot>>>,
}

impl Alias {
    /// Whether it has the bits and the operands of its instruction.
    pub fn is_in_place(&self, bank: &Bank) -> bool {
        bank.shapes[self.form.shape].fixed != Bits::ZERO
    }

    /// How `form` is printed as this alias, if it is. Unless the printing tests features itself, the alias must exist
    /// wherever the form does.
    pub fn printing(&self, bank: &Bank, form: &Form) -> Option<&Printing> {
        let [own, theirs] = [&self.form, form].map(|form| &bank.availabilities[form.availability]);
        let is_covered = theirs.profiles & !own.profiles == 0 && theirs.condition.implies(&own.condition);
        let mut own = self.printed.iter().filter(|it| it.shape == form.shape && self.form.opcode == form.opcode);
        own.find(|it| is_covered || it.when.is_some())
    }
}

impl Bank {
    /// The forms of `opcode`.
    pub fn forms_of(&self, opcode: Id<Opcode>) -> &[Form] {
        let start = self.forms.partition_point(|form| form.opcode < opcode);
        &self.forms[start..self.forms.partition_point(|form| form.opcode <= opcode)]
    }

    /// For each operation, the positions of the aliases that it can be printed as, best first.
    pub(crate) fn printed_aliases(&self) -> FxHashMap<Id<Opcode>, Vec<usize>> {
        let mut found: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, alias) in self.aliases.iter().enumerate().filter(|(_, alias)| !alias.printed.is_empty()) {
            found.entry(alias.form.opcode).or_default().push(index);
        }
        found
    }
}
