//! From one call of the builder to an instruction.

use core::panic::Location;

use super::{
    Argument, Bits, BuildError, BuildErrorKind, EncodeError, Form, Id, Instruction, MAX_OPERANDS, Misfit, Modifiers,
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
pub(crate) type NamedArguments<'a> = &'a [(&'static str, Argument)];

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
        arguments: NamedArguments<'_>,
        address: u64,
        least: usize,
    ) -> Result<Instruction, EncodeError> {
        let attempt = |opcode, is_wanted: &dyn Fn(&Form) -> bool, arguments: NamedArguments<'_>, preset| {
            let mut forms = target.form_range(opcode).filter_map(|index| target.form_at(index)).filter(is_wanted);
            let opcode = target.isa.opcode(opcode);
            first_success(opcode, &mut forms, &|form| {
                let mut line = form.call(arguments, preset, address, form.desc().size())?;
                if line.size() != form.desc().size() {
                    // A distance may count from behind a literal.
                    line = form.call(arguments, preset, address, line.size())?;
                }
                if target.size_of_line(&line)? < least { Err(EncodeError::NotOnTarget(opcode)) } else { Ok(line) }
            })
        };
        let (mnemonic, ways) = match self.callee {
            Callee::Alias(mnemonic, ways) => (mnemonic, ways),
            Callee::Operation(opcode) => {
                let is_wanted = |form: &Form| {
                    let is_other = |it: Argument| matches!(it, Argument::Format(name) if name != form.desc().name());
                    !form.is_alias() && !arguments.iter().any(|&(_, argument)| is_other(argument))
                };
                let outcome = attempt(opcode, &is_wanted, arguments, None);
                return outcome.map_err(|error| error.among(&mut target.forms(target.isa.opcode(opcode))));
            }
        };
        let mut failure = EncodeError::Rule("the target has no such alias");
        for &AliasWay(host, heads, sources) in ways {
            let mut renamed = [("", Argument::Default); MAX_OPERANDS];
            for (own, &(name, source)) in renamed.iter_mut().zip(sources) {
                *own = (name, arguments.iter().find(|it| it.0 == source).map_or(Argument::Default, |it| it.1));
            }
            let is_wanted = |form: &Form| {
                let own = form.has_bits().then(|| form.row().head);
                form.is_alias() && own == heads.map(|[head, _]| head) && form.mnemonic() == mnemonic
            };
            match attempt(host, &is_wanted, &renamed[..sources.len()], heads.map(|[_, preset]| preset)) {
                Ok(line) => return Ok(line),
                Err(EncodeError::NotOnTarget(_)) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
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
        arguments: NamedArguments<'_>,
        preset: Option<u64>,
        address: u64,
        size: usize,
    ) -> Result<Instruction, EncodeError> {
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
        let (mut operands, mut wanted) = ([Operand::ABSENT; MAX_OPERANDS], 0);
        for (index, (info, &slot)) in self.desc().operands().zip(self.slots()).enumerate() {
            let given = named[..count].iter().find(|(name, _)| *name == info.name()).map(|(_, operand)| *operand);
            let is_needed = preset.is_none() && !isa.codec().slots.row(slot).has_default;
            if let Some(operand) = given.or_else(|| is_needed.then(|| self.absent(slot))) {
                (operands[index], wanted) = (operand, wanted | 1 << index);
            }
        }
        let bits = preset.map_or_else(|| self.template(), |head| Bits::of_instruction([head, 0, 0]));
        self.encode_over(bits, &operands[..self.slots().len()], wanted)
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
