//! From one call of the builder to an instruction.

use core::panic::Location;

use super::{
    Argument, BuildError, BuildErrorKind, EncodeError, Form, Id, Instruction, MAX_OPERANDS, Misfit, Modifiers,
    OpcodeId, Operand, Slot, Tag, Target, first_success,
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
    /// The aliases with this mnemonic, which stand among the forms of these operations.
    Alias(&'static str, &'static [OpcodeId]),
}

/// A call of one of the builder's methods. Its arguments follow it in the storage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub(crate) method: &'static str,
    pub(crate) callee: Callee,
    pub(crate) location: &'static Location<'static>,
}

/// The arguments of a call, each name once, with the address of each label in its place.
pub(crate) type NamedArguments<'a> = &'a [(&'static str, Argument)];

impl Call {
    pub(crate) fn error(&self, kind: impl Into<BuildErrorKind>) -> BuildError {
        BuildError { location: self.location, method: self.method, kind: kind.into() }
    }

    /// The first line of at least `least` bytes that has these arguments at `address`. It may be an alias.
    pub(crate) fn encode(
        &self,
        target: &Target,
        arguments: NamedArguments<'_>,
        address: u64,
        least: usize,
    ) -> Result<Instruction, EncodeError> {
        let (mnemonic, hosts) = match &self.callee {
            Callee::Operation(opcode) => (None, core::slice::from_ref(opcode)),
            &Callee::Alias(mnemonic, hosts) => (Some(mnemonic), hosts),
        };
        let is_wanted = |form: &Form| {
            let mut formats =
                arguments.iter().filter_map(|(_, it)| if let Argument::Format(it) = *it { Some(it) } else { None });
            form.is_alias().then(|| form.mnemonic()) == mnemonic && formats.all(|name| name == form.desc().name())
        };
        let all = hosts.iter().flat_map(|&host| target.form_range(host)).filter_map(|index| target.form_at(index));
        let opcode = target.isa.opcode(hosts[0]);
        first_success(opcode, &mut all.filter(is_wanted), &|form| {
            let mut line = form.call(arguments, address, form.desc().size())?;
            if line.size() != form.desc().size() {
                // A distance may count from behind a literal.
                line = form.call(arguments, address, line.size())?;
            }
            if target.size_of_line(&line)? < least { Err(EncodeError::NotOnTarget(opcode)) } else { Ok(line) }
        })
        .map_err(|error| error.among(&mut target.forms(opcode)))
    }
}

impl Target {
    /// The bytes of the instructions that `line` stands for.
    pub(crate) fn size_of_line(&self, line: &Instruction) -> Result<usize, EncodeError> {
        Ok(self.isa.instructions_of(self, *line)?.map(|instruction| instruction.size()).sum())
    }
}

impl Form {
    /// The instruction with these arguments, if it has `size` bytes and lies at `address`.
    fn call(self, arguments: NamedArguments<'_>, address: u64, size: usize) -> Result<Instruction, EncodeError> {
        let (isa, mut named, mut count) = (self.isa, [("", Operand::ABSENT); MAX_OPERANDS + 1], 0);
        for &(name, argument) in arguments.iter().take(named.len()) {
            let slot = self.desc().operand_index(name).map(|index| self.slots()[index]);
            let operand = match (argument, slot) {
                (Argument::Default | Argument::Format(_), _) => continue,
                (Argument::Operand(operand), None) if operand == Operand::ABSENT => continue,
                (Argument::Operand(operand), Some(slot)) if operand == Operand::ABSENT => Ok(self.absent(slot)),
                (Argument::Operand(operand), _) => Ok(operand),
                (Argument::Misfit(cause), Some(_)) => Err(cause),
                (Argument::Address(target), Some(slot)) => {
                    let mut sets = isa.codec().slots.list(slot).iter();
                    let distance = sets.find_map(|&set| isa.distance(set, address, size, target));
                    distance.unwrap_or(Err(Misfit::Kind("an address"))).map(Operand::from)
                }
                // The form lacks the operand, which the encoder will say.
                _ => Ok(Operand::ABSENT),
            };
            named[count] = (name, operand.map_err(|cause| EncodeError::Operand { name, cause })?);
            count += 1;
        }
        self.check_names(&named[..count])?;
        self.encode_with(self.template(), &|index, info| {
            let given = named[..count].iter().find(|(name, _)| *name == info.name()).map(|(_, operand)| *operand);
            given.or_else(|| info.default().is_none().then(|| self.absent(self.slots()[index])))
        })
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
