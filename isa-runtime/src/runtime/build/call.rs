//! From one call of the builder to an instruction.

use core::panic::Location;

use super::{
    Argument, Bits, BuildError, BuildErrorKind, EncodeError, Form, Id, Instruction, MAX_OPERANDS, Misfit, Modifiers,
    OpcodeId, Operand, Slot, Tag, Target, UnknownOperand, first_success,
};

/// A value that the builder takes for an operand of the type `T`.
#[diagnostic::on_unimplemented(
    message = "this operand takes a `{T}`, and `{Self}` is none",
    label = "the wrong kind of value"
)]
pub trait Fits<T>: Into<Argument> {}

impl<T: Into<Argument>> Fits<Option<T>> for Option<T> {}

/// A fixed address, for an operand that takes a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub u64);

impl From<Address> for Argument {
    fn from(Address(address): Address) -> Self {
        Self::Address(address)
    }
}

/// A value with modifiers, as the functions of the module `operand` give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modified<T>(pub T, pub Modifiers);

impl<T: Into<Self>> From<Modified<T>> for Argument {
    fn from(Modified(value, modifiers): Modified<T>) -> Self {
        value.into().with(modifiers)
    }
}

impl<T: Fits<U>, U> Fits<U> for Modified<T> {}

/// The forms that a method of the builder chooses from.
#[derive(Clone, Copy, Debug)]
pub enum Callee {
    /// Those of an operation.
    Operation(OpcodeId),
    /// Those of the aliases with this mnemonic. The first way that works counts.
    Alias(&'static str, &'static [AliasWay]),
}

/// The operation among whose forms an alias stands; for one in place, its first eight bytes, without and with all that
/// its text fixes; and each operand that is given, with the name of the argument for it.
#[derive(Clone, Copy, Debug)]
pub struct AliasWay(pub OpcodeId, pub Option<[u64; 2]>, pub &'static [(&'static str, &'static str)]);

/// A call of one of the builder's methods. Its arguments follow it in the storage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub(crate) method: &'static str,
    pub(crate) callee: Callee,
    pub(crate) location: &'static Location<'static>,
}

/// The arguments of a call, each name once, with the address of each label in its place.
pub(crate) trait NamedArguments: Iterator<Item = (&'static str, Argument)> + Clone {}

impl<I: Iterator<Item = (&'static str, Argument)> + Clone> NamedArguments for I {}

impl Call {
    pub(crate) fn error(&self, kind: impl Into<BuildErrorKind>) -> BuildError {
        BuildError { location: self.location, method: self.method, kind: kind.into() }
    }

    /// The fewest bytes that it can take.
    pub(crate) fn least_size(&self, target: &Target) -> usize {
        let least = |opcode, mnemonic: Option<&str>| {
            let forms = target.form_range(opcode).filter_map(|index| target.form_at(index));
            forms.filter(|form| form.is_alias().then(|| form.mnemonic()) == mnemonic).map(|it| it.desc().size()).min()
        };
        let found = match self.callee {
            Callee::Operation(opcode) => least(opcode, None),
            Callee::Alias(mnemonic, ways) => ways.iter().filter_map(|way| least(way.0, Some(mnemonic))).min(),
        };
        found.unwrap_or(0)
    }

    /// The first line of at least `least` bytes that has these arguments at `address`. It may be an alias.
    pub(crate) fn encode(
        &self,
        target: &Target,
        arguments: impl NamedArguments,
        address: u64,
        least: usize,
    ) -> Result<Instruction, EncodeError> {
        let site = Site { target, address, least };
        let (mnemonic, ways) = match self.callee {
            Callee::Alias(mnemonic, ways) => (mnemonic, ways),
            Callee::Operation(opcode) => {
                let is_wanted = |form: &Form| {
                    let is_other = |it: Argument| matches!(it, Argument::Format(name) if name != form.desc().name());
                    !form.is_alias() && !arguments.clone().any(|(_, argument)| is_other(argument))
                };
                let outcome = site.encode(opcode, &is_wanted, &arguments, None);
                return outcome.map_err(|error| error.among(&mut target.forms(target.isa.opcode(opcode))));
            }
        };
        let mut failure = EncodeError::Rule("the target has no such alias");
        for &AliasWay(host, heads, sources) in ways {
            let given = |source| arguments.clone().find(|it| it.0 == source).map_or(Argument::Default, |it| it.1);
            let renamed = sources.iter().map(|&(name, source)| (name, given(source)));
            let is_wanted = |form: &Form| {
                let own = form.has_bits().then(|| form.row().head);
                form.is_alias() && own == heads.map(|[head, _]| head) && form.mnemonic() == mnemonic
            };
            match site.encode(host, &is_wanted, &renamed, heads.map(|[_, preset]| preset)) {
                Ok(line) => return Ok(line),
                Err(EncodeError::NotOnTarget(_)) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

/// Where a call is encoded, and the least size that it may take there.
struct Site<'a> {
    target: &'a Target,
    address: u64,
    least: usize,
}

impl Site<'_> {
    /// The first of the wanted forms of `opcode` that takes `arguments`.
    fn encode(
        &self,
        opcode: OpcodeId,
        is_wanted: &dyn Fn(&Form) -> bool,
        arguments: &impl NamedArguments,
        preset: Option<u64>,
    ) -> Result<Instruction, EncodeError> {
        let &Self { target, address, least } = self;
        let mut forms = target.form_range(opcode).filter_map(|index| target.form_at(index)).filter(is_wanted);
        let opcode = target.isa.opcode(opcode);
        first_success(opcode, &mut forms, &|form| {
            let mut line = form.call(arguments.clone(), preset, address, form.desc().size())?;
            // A distance may count from behind a literal.
            if line.size() != form.desc().size() && arguments.clone().any(|it| matches!(it.1, Argument::Address(_))) {
                line = form.call(arguments.clone(), preset, address, line.size())?;
            }
            if target.size_of_line(&line)? < least { Err(EncodeError::NotOnTarget(opcode)) } else { Ok(line) }
        })
    }
}

impl Target {
    /// The bytes of the instructions that `line` stands for.
    pub(crate) fn size_of_line(&self, line: &Instruction) -> Result<usize, EncodeError> {
        Ok(self.isa.instructions_of(self, *line)?.map(|instruction| instruction.size()).sum())
    }
}

impl Form {
    /// The instruction with these arguments, if it has `size` bytes and lies at `address`. Its other operands are those
    /// of `preset`, if there is one.
    fn call(
        self,
        arguments: impl NamedArguments,
        preset: Option<u64>,
        address: u64,
        size: usize,
    ) -> Result<Instruction, EncodeError> {
        let (isa, slots) = (self.isa, self.slots());
        let (mut operands, mut wanted, mut count, mut unknown) = ([Operand::ABSENT; MAX_OPERANDS], 0_u64, 0, None);
        for (name, argument) in arguments {
            if matches!(argument, Argument::Default | Argument::Format(_)) {
                continue;
            }
            let Some(index) = self.desc().operand_index(name) else {
                if argument != Argument::Operand(Operand::ABSENT) {
                    (unknown, count) = (unknown.or(Some((count, name))), count + 1);
                }
                continue;
            };
            let operand = self.operand_for(slots[index], argument, address, size);
            operands[index] = operand.map_err(|cause| EncodeError::Operand { name, cause })?;
            (wanted, count) = (wanted | 1 << index, count + 1);
        }
        if let Some((position, name)) = unknown {
            return Err(EncodeError::UnknownOperand(UnknownOperand::new(self, position, name)));
        }
        for (index, &slot) in slots.iter().enumerate() {
            if wanted >> index & 1 == 0 && preset.is_none() && !isa.codec().slots.row(slot).has_default {
                (operands[index], wanted) = (self.absent(slot), wanted | 1 << index);
            }
        }
        let bits = preset.map_or_else(|| self.template(), |head| Bits::of_instruction([head, 0, 0]));
        self.encode_over(bits, &operands[..slots.len()], wanted)
    }

    fn operand_for(self, slot: Id<Slot>, argument: Argument, address: u64, size: usize) -> Result<Operand, Misfit> {
        match argument {
            Argument::Operand(operand) if operand != Operand::ABSENT => Ok(operand),
            Argument::Misfit(cause) => Err(cause),
            Argument::Address(target) => {
                let mut sets = self.isa.codec().slots.list(slot).iter();
                let distance = sets.find_map(|&set| self.isa.distance(set, address, size, target));
                distance.unwrap_or(Err(Misfit::Kind("an address"))).map(Operand::from)
            }
            _ => Ok(self.absent(slot)),
        }
    }

    /// What a slot holds when its operand is left out: nothing, or a keyword that says so.
    fn absent(self, slot: Id<Slot>) -> Operand {
        let isa = self.isa;
        let segments = isa.codec().slots.list(slot).iter().flat_map(|&set| isa.segments(set));
        let mut keywords = segments.filter(|it| it.tag == Tag::KEYWORD).map(|it| it.number(it.first));
        let found = keywords.find(|&index| isa.views().absent_keywords.iter().any(|id| id.index() as i64 == index));
        found.map_or(Operand::ABSENT, |index| Operand::new(isa, Tag::KEYWORD, index))
    }
}
