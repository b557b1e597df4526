//! From aliases to the instructions that they stand for, and back.
//!
//! Here an alias with its operands is an [`Instruction`] too. Users never see such a one.

use core::{fmt, slice};

use super::{
    Arguments, EncodeError, Form, Id, Instruction, Operand, ParseError, ParseWarning, Preference, Slot, Step, Steps,
    Symbols, Target, first_success,
};

impl Target {
    /// Assembles one line that may be a pseudo-instruction. The text holds no label and no comment.
    ///
    /// # Errors
    /// The column and the cause, for the form that came closest.
    pub fn expand(&self, text: &str) -> Result<Expansion<'_>, ParseError> {
        self.expand_at(text, 0, &|_| None)
    }

    /// Like [`expand`](Self::expand), for code that will start at `address`, and whose expressions may name `symbols`.
    ///
    /// # Errors
    /// The column and the cause, for the form that came closest.
    #[inline]
    pub fn expand_at(&self, text: &str, address: u64, symbols: Symbols<'_>) -> Result<Expansion<'_>, ParseError> {
        let (line, warning) = self.parse_line(text, address, symbols)?;
        Ok(Expansion { warning, ..self.expansion_of(line) })
    }

    /// Like [`expand_at`](Self::expand_at), for a line that gives the same bytes at every address. `None` if it may not,
    /// or if it is wrong, which this finds sooner. `symbols` should know only constants.
    #[inline]
    pub fn expand_anywhere(&self, text: &str, symbols: Symbols<'_>) -> Option<Expansion<'_>> {
        let (line, warning) = self.parse_anywhere(text, symbols)?;
        Some(Expansion { warning, ..self.expansion_of(line) })
    }

    /// The forms of its aliases, which only the compiler's own checks need.
    #[doc(hidden)]
    pub fn alias_forms(&self) -> impl Iterator<Item = Form> + use<'_> {
        (0..self.bank.forms.len() as u16).filter_map(|index| self.form_at(index)).filter(|form| form.is_alias())
    }

    /// What `line` stands for, which may be of such a form. It is empty if no expansion can be encoded.
    #[doc(hidden)]
    #[inline]
    pub fn expansion_of(&self, line: Instruction) -> Expansion<'_> {
        let steps = line.form().is_alias().then(|| self.steps(&line).unwrap_or_default().iter());
        Expansion { target: self, line: Some(line), steps, warning: None }
    }

    /// The same, or why no expansion can be encoded.
    #[doc(hidden)]
    pub fn try_expansion_of(&self, line: Instruction) -> Result<Expansion<'_>, EncodeError> {
        let steps = line.form().is_alias().then(|| self.steps(&line)).transpose()?.map(|steps| steps.iter());
        Ok(Expansion { target: self, line: Some(line), steps, warning: None })
    }

    /// The steps of the first expansion of `alias` that can be encoded, or the error of the last.
    pub(crate) fn steps(&self, alias: &Instruction) -> Result<&'static [Step], EncodeError> {
        let mut failure = EncodeError::Rule("no instructions stand for these operands");
        for steps in alias.expansions() {
            match steps.iter().try_for_each(|step| self.step(alias, step).map(drop)) {
                Ok(()) => return Ok(steps),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn step(&self, alias: &Instruction, &Step(opcode, arguments, format): &Step) -> Result<Instruction, EncodeError> {
        let opcode = self.isa.opcode(opcode);
        if alias.form().has_bits() {
            return first_success(opcode, &mut self.forms(opcode), &|form| form.finish(form.row(), &alias.bits()));
        }
        let fits =
            |form: &Form| form.slots().len() >= arguments.len() && format.is_none_or(|it| it == form.desc().name());
        first_success(opcode, &mut self.forms(opcode).filter(fits), &|form| self.adopt(alias.pass(arguments, form)))
    }
}

impl Instruction {
    /// The expansions of this alias whose conditions hold.
    fn expansions(&self) -> impl Iterator<Item = &'static [Step]> {
        let (isa, bits) = (self.isa, self.bits());
        let id = self.form().shape().line.and_then(|line| isa.assembly().lines.row(line).expansions);
        let all = id.map_or(&[][..], |id| isa.assembly().expansions.list(id)).iter();
        all.filter(move |Steps(_, when)| when.is_none_or(|when| isa.compute_for_text(when, &bits) != 0)).map(|it| it.0)
    }

    /// The value of a slot that need not be one of its operands, and so may be invalid.
    fn argument(&self, slot: Id<Slot>) -> Operand {
        let bits = self.bits();
        self.isa.try_read(slot, &bits).map_or(Operand::ABSENT, |_| self.form().operand(slot, &bits))
    }

    /// Encodes `form` with `arguments` from these bits.
    fn pass(&self, arguments: Arguments, form: Form) -> Result<Self, EncodeError> {
        form.encode_with(form.template(), &|index, _| Some(self.argument((*arguments.get(index)?)?)))
    }

    /// The alias, whose operands have bits of their own, if it leads back to this instruction.
    #[inline(never)]
    pub(crate) fn as_alias(&self, &Preference(_, shape, _, arguments): &Preference) -> Option<Self> {
        let (tables, form) = (self.isa.assembly(), Form { shape, ..self.form() });
        let Step(_, passed, _) = tables.expansions.list(tables.lines.row(form.shape().line?).expansions?)[0].0[0];
        // The constants rule out most aliases, before anything is encoded.
        let codec = self.isa.codec();
        let is_constant = |&slot: &Id<Slot>| {
            let row = codec.slots.row(slot);
            row.formula.is_none() && codec.places.row(row.place).stored == 0
        };
        let mut operands = passed.iter().zip(self.operands());
        operands
            .all(|(slot, own)| slot.filter(is_constant).is_none_or(|slot| self.argument(slot) == own))
            .then_some(())?;

        let alias = self.pass(arguments, form).ok().filter(|alias| alias.expansions().next().is_some())?;
        let mut operands = self.form().desc().operands().zip(self.operands()).enumerate();
        let leads_back = operands.all(|(index, (info, own))| {
            passed.get(index).copied().flatten().map(|slot| alias.argument(slot)).or_else(|| info.default())
                == Some(own)
        });
        leads_back.then_some(alias)
    }
}

impl Form {
    /// The aliases that it may be printed as, best first.
    #[inline(always)]
    pub(crate) fn preferences(self) -> &'static [Preference] {
        let tables = self.isa.assembly();
        tables
            .lines
            .get(self.shape().line)
            .and_then(|line| line.preferences)
            .map_or(&[], |id| tables.preferences.list(id))
    }
}

/// The instructions that one line of assembly text stands for, in order. There is at least one.
#[derive(Clone)]
pub struct Expansion<'a> {
    target: &'a Target,
    /// The instruction until it is taken, or the alias.
    line: Option<Instruction>,
    /// What is left of the alias.
    steps: Option<slice::Iter<'static, Step>>,
    warning: Option<ParseWarning>,
}

impl Expansion<'_> {
    /// How the instructions differ from what the text asks for, if they do.
    pub fn warning(&self) -> Option<ParseWarning> {
        self.warning
    }
}

impl Iterator for Expansion<'_> {
    type Item = Instruction;

    #[inline]
    fn next(&mut self) -> Option<Instruction> {
        match &mut self.steps {
            None => self.line.take(),
            Some(steps) => self.target.step(self.line.as_ref()?, steps.next()?).ok(),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.as_ref().map_or(self.line.iter().size_hint(), Iterator::size_hint)
    }
}

impl ExactSizeIterator for Expansion<'_> {}

impl fmt::Debug for Expansion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
