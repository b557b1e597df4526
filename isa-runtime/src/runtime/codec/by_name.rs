//! Instructions from operands by name: new ones, changed ones, and those of another target.

use super::{
    Bits, EncodeError, Form, FormOperand, Instruction, MAX_OPERANDS, Misfit, Opcode, Operand, Tag, Target,
    UnknownOperand,
};

impl Form {
    /// Stores the operands that `value` gives over `bits`. The others keep their default, or are absent.
    pub(crate) fn encode_with(
        self,
        bits: Bits,
        value: &dyn Fn(usize, FormOperand) -> Option<Operand>,
    ) -> Result<Instruction, EncodeError> {
        let (mut operands, mut wanted) = ([Operand::ABSENT; MAX_OPERANDS], 0);
        let infos = self.desc().operands();
        let count = infos.len();
        for (index, info) in infos.enumerate() {
            let operand = value(index, info);
            operands[index] = operand.unwrap_or(Operand::ABSENT);
            wanted |= u64::from(operand.is_some() || info.default().is_none()) << index;
        }
        self.encode_over(bits, &operands[..count], wanted)
    }

    /// Checks that each of `named` is an operand of this form, and is given once.
    fn check_names(self, named: &[(&str, Operand)]) -> Result<(), EncodeError> {
        let wrong = named.iter().enumerate().position(|(index, (name, _))| {
            self.desc().operand_index(name).is_none() || named[..index].iter().any(|(earlier, _)| earlier == name)
        });
        let error = |index: usize| EncodeError::UnknownOperand(UnknownOperand::new(self, index, named[index].0));
        wrong.map(error).map_or(Ok(()), Err)
    }
}

fn find(named: &[(&str, Operand)], info: FormOperand) -> Option<Operand> {
    named.iter().find(|(name, _)| *name == info.name()).map(|(_, operand)| *operand)
}

impl Target {
    /// Encodes the first form of `opcode` that takes these named operands. Those with a default may be left out.
    ///
    /// # Errors
    /// That of the form that came closest.
    pub fn build(&self, opcode: Opcode, named: &[(&str, Operand)]) -> Result<Instruction, EncodeError> {
        let built = first_success(opcode, &mut self.forms(opcode), &|form| {
            form.check_names(named)?;
            form.encode_with(form.template(), &|_, info| find(named, info))
        });
        self.adopt(built).map_err(|error| error.among(&mut self.forms(opcode)))
    }

    /// Encodes the operation of `instruction`, which may come from another target, with the same operands by name.
    /// An operand at its default takes this target's default. A format of the same name is preferred.
    ///
    /// # Errors
    /// If this target lacks the operation, or no form of it can hold every operand.
    pub fn convert(&self, instruction: &Instruction) -> Result<Instruction, EncodeError> {
        let (opcode, source) = (instruction.opcode(), instruction.form().desc());
        let operands = source.operands().zip(instruction.operands());
        let is_default =
            |info: FormOperand, operand: Operand| operand.tag.kind() == Tag::ABSENT || info.default() == Some(operand);
        let alike = |form: &Form| form.desc().name() == source.name();
        let mut forms = self.forms(opcode).filter(alike).chain(self.forms(opcode).filter(|form| !alike(form)));
        first_success(opcode, &mut forms, &|form| {
            let mut given = operands.clone().filter(|&(info, operand)| !is_default(info, operand));
            if let Some((lost, _)) = given.find(|(info, _)| form.desc().operand_index(info.name()).is_none()) {
                return Err(EncodeError::NoCounterpart(lost.name()));
            }
            self.adopt(form.encode_with(form.template(), &|_, wanted| {
                let (info, operand) = operands.clone().find(|(info, _)| info.name() == wanted.name())?;
                (!is_default(info, operand) || wanted.default().is_none()).then_some(operand)
            }))
        })
    }
}

/// The result of the first of `forms` that can be encoded, or the error of the one that came closest.
pub(crate) fn first_success(
    opcode: Opcode,
    forms: &mut dyn Iterator<Item = Form>,
    encode: &dyn Fn(Form) -> Result<Instruction, EncodeError>,
) -> Result<Instruction, EncodeError> {
    let closeness = |error: &EncodeError| match error {
        EncodeError::Rule(_) => (4, 0),
        EncodeError::Operand { cause: Misfit::Missing, .. } => (2, 0),
        EncodeError::Operand { .. } => (3, 0),
        EncodeError::NotOnTarget(_) => (0, 0),
        EncodeError::UnknownOperand(unknown) => (1, unknown.index()),
        _ => (1, 0),
    };
    let mut closest = EncodeError::NotOnTarget(opcode);
    for form in forms {
        match encode(form) {
            Ok(instruction) => return Ok(instruction),
            Err(error) if closeness(&error) > closeness(&closest) => closest = error,
            Err(_) => {}
        }
    }
    Err(closest)
}

impl Instruction {
    /// The same form with another value for the operand `name`. Unused bits are kept.
    ///
    /// # Errors
    /// If there is no such operand, the value does not fit, or the result breaks a rule.
    pub fn with_operand(&self, name: &str, value: impl Into<Operand>) -> Result<Self, EncodeError> {
        self.with_operands(&[(name, value.into())])
    }

    /// Like [`with_operand`](Self::with_operand), for operands that must change together.
    ///
    /// # Errors
    /// If there is no such operand, a value does not fit, or the result breaks a rule.
    pub fn with_operands(&self, named: &[(&str, Operand)]) -> Result<Self, EncodeError> {
        self.form().check_names(named)?;
        let mut bits = self.bits();
        for operand in self.form().desc().operands() {
            bits.0.iter_mut().zip(operand.bits()).for_each(|(byte, mask)| *byte &= !mask);
        }
        self.form().encode_with(bits, &|index, info| find(named, info).or_else(|| self.operands().nth(index)))
    }
}
