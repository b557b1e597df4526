//! What an instruction does to registers and to memory.

use core::{fmt, slice};

use super::{
    Bits, Direction, Extent, Flow, Form, Function, Id, Instruction, MemorySpace, MemorySpaceId, Reg, RegisterId, Slot,
    Table,
};

/// What instructions read and write. It stands apart from the codec, so that a program which never asks links none of it.
pub struct EffectTables {
    /// The effects.
    pub lists: Table<Effects, Effect>,
    /// For each generation, and each of its profiles in turn, the effects of each format.
    pub generations: &'static [&'static [Option<Id<Effects>>]],
}

/// A list of effects: where its reads of registers end, and then where its writes of registers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effects(pub u16, pub u16);

/// A read or a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// What is read or written.
    pub subject: Subject,
    /// Which of the two.
    pub writes: bool,
    /// When it happens, unless always.
    pub when: Option<Id<Function>>,
    /// How many of an operand's first registers it concerns, unless all.
    pub count: Option<Id<Function>>,
    /// How the registers differ from those named, and when.
    pub extent: Option<(Extent, Id<Function>)>,
}

/// What an [`Effect`] concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The registers of the operand at this position.
    Operand(u8),
    /// The register with the second number, if the set at the first position has it.
    Listed(u8, u8),
    /// A register that no operand names.
    Implicit(RegisterId),
    /// A register from which an operand's value is computed.
    Derived(RegisterId),
    /// Memory.
    Memory(Option<MemorySpaceId>),
    /// The address of the next instruction.
    Flow(Flow),
    /// Registers that the description does not give.
    Unknown,
}

/// A read, or a write, that always happens.
pub const fn effect(subject: Subject, writes: bool) -> Effect {
    Effect { subject, writes, when: None, count: None, extent: None }
}

/// A read of the operand at `index`.
pub const fn read(index: u8) -> Effect {
    effect(Subject::Operand(index), false)
}

/// A write of the operand at `index`.
pub const fn write(index: u8) -> Effect {
    effect(Subject::Operand(index), true)
}

/// A read of register `number`, if the set at `index` has it.
pub const fn read_listed(index: u8, number: u8) -> Effect {
    effect(Subject::Listed(index, number), false)
}

/// A write of register `number`, if the set at `index` has it.
pub const fn write_listed(index: u8, number: u8) -> Effect {
    effect(Subject::Listed(index, number), true)
}

/// What runs next.
pub const fn leads_to(flow: Flow) -> Effect {
    effect(Subject::Flow(flow), true)
}

/// A read of a register that no operand names.
pub const fn uses(register: RegisterId) -> Effect {
    effect(Subject::Implicit(register), false)
}

/// A write of a register that no operand names.
pub const fn defs(register: RegisterId) -> Effect {
    effect(Subject::Implicit(register), true)
}

/// A read of a register from which an operand's value is computed.
pub const fn via(register: RegisterId) -> Effect {
    effect(Subject::Derived(register), false)
}

/// Reads and writes that the description does not give.
pub const fn unknown() -> Effect {
    effect(Subject::Unknown, false)
}

/// A load.
pub const fn loads(space: Option<MemorySpaceId>) -> Effect {
    effect(Subject::Memory(space), false)
}

/// A store.
pub const fn stores(space: Option<MemorySpaceId>) -> Effect {
    effect(Subject::Memory(space), true)
}

impl Effect {
    /// Gives it a condition.
    pub const fn when(self, when: Id<Function>) -> Self {
        Self { when: Some(when), ..self }
    }

    /// Limits it to the operand's first registers.
    pub const fn first(self, count: Id<Function>) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Says when the bytes do not tell the registers.
    pub const fn inexact(self, extent: Extent, when: Id<Function>) -> Self {
        Self { extent: Some((extent, when)), ..self }
    }
}

impl Form {
    #[inline(always)]
    pub(crate) fn effects(self) -> &'static [Effect] {
        self.effects_id().map_or(&[], |id| self.isa.effects().lists.list(id))
    }

    #[inline(never)]
    fn listed(self, index: u8, number: u8, bits: &Bits) -> Option<Reg> {
        let list = self.operand(self.slots()[usize::from(index)], bits).reg_list()?;
        (list.mask >> number & 1 == 1).then_some(Reg::new(list.file, number.into(), 1))
    }

    #[inline(always)]
    fn happens(self, effect: &Effect, bits: &Bits) -> bool {
        effect.when.is_none_or(|when| self.isa.compute(when, bits) != 0)
    }
}

impl Instruction {
    /// The registers that it reads: its operands at their true widths, then those that it does not name.
    /// A register comes once for each time that it is named, unless it holds nothing.
    ///
    /// The bytes may not tell them all: see [`Accesses::with_extents`].
    #[inline(always)]
    pub fn reads(&self) -> Accesses {
        self.accesses(false)
    }

    /// The registers that it writes: its operands at their true widths, then those that it does not name.
    #[inline(always)]
    pub fn writes(&self) -> Accesses {
        self.accesses(true)
    }

    #[inline(always)]
    fn accesses(&self, writes: bool) -> Accesses {
        let (form, isa) = (self.form(), self.isa);
        let effects = form.effects_id().and_then(|id| {
            let (lists, row) = (&isa.effects().lists, isa.effects().lists.row(id));
            lists.list(id).get(if writes { row.0.into()..row.1.into() } else { 0..usize::from(row.0) })
        });
        Accesses { form, bits: self.bits(), slots: form.slots(), effects: effects.unwrap_or_default().iter() }
    }

    /// What runs next. Where operands decide that, the [descriptor](super::OpcodeDesc::flow) has only the usual case.
    #[inline]
    pub fn flow(&self) -> Flow {
        let effects = if self.isa.codec().has_varying_flow { self.form().effects() } else { &[] };
        let own = effects.iter().find_map(|effect| match effect.subject {
            Subject::Flow(flow) if self.form().happens(effect, &self.bits()) => Some(flow),
            _ => None,
        });
        own.unwrap_or_else(|| self.opcode().desc().flow())
    }

    /// Its loads and stores. An atomic has one of each, and a copy has them in two spaces.
    pub fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess> + Clone + use<> {
        let (form, bits, mut first) = (self.form(), self.bits(), None);
        form.effects().iter().filter_map(move |effect| match effect.subject {
            Subject::Memory(space) if form.happens(effect, &bits) => Some(MemoryAccess {
                direction: if effect.writes { Direction::Store } else { Direction::Load },
                space: space.map(|id| form.isa.memory_space(id)),
                // The other end of a copy may widen what it is given.
                width: form.opcode().desc().access_width().filter(|_| *first.get_or_insert(space) == space),
            }),
            _ => None,
        })
    }
}

/// A load or a store that an [`Instruction`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MemoryAccess {
    /// Which of the two.
    pub direction: Direction,
    /// Where, if the description says.
    pub space: Option<MemorySpace>,
    /// How many bits, for each lane if the instruction has lanes. `None` if the description or the bytes do not say.
    pub width: Option<u32>,
}

/// The registers that an [`Instruction`] reads, or those that it writes.
#[derive(Clone)]
pub struct Accesses {
    form: Form,
    bits: Bits,
    slots: &'static [Id<Slot>],
    effects: slice::Iter<'static, Effect>,
}

impl Accesses {
    /// Each register, with how far the instruction's bytes tell that it is the one that is touched.
    pub fn with_extents(mut self) -> impl Iterator<Item = (Reg, Extent)> + Clone {
        core::iter::from_fn(move || {
            let (reg, effect, is_minimum) = self.advance()?;
            Some(match effect.extent {
                Some((extent, when)) if self.form.isa.compute(when, &self.bits) != 0 => (reg, extent),
                _ => (reg, if is_minimum { Extent::AtLeast } else { Extent::Exact }),
            })
        })
    }

    /// Whether the instruction touches these registers and no others, whatever the state of the processor.
    pub fn is_exact(&self) -> bool {
        self.is_complete() && self.clone().with_extents().all(|(_, extent)| extent == Extent::Exact)
    }

    /// False if the description leaves some of the instruction's registers open, as a raw operand does.
    pub fn is_complete(&self) -> bool {
        self.form.effects().iter().all(|effect| effect.subject != Subject::Unknown)
    }

    /// The next register, its effect, and whether its width is a minimum.
    #[inline(always)]
    fn advance(&mut self) -> Option<(Reg, &'static Effect, bool)> {
        let (form, isa) = (self.form, self.form.isa);
        loop {
            let effect = self.effects.next()?;
            if !form.happens(effect, &self.bits) {
                continue;
            }
            let (reg, is_minimum) = match effect.subject {
                Subject::Operand(index) => {
                    let operand = form.operand(*self.slots.get(usize::from(index))?, &self.bits);
                    (operand.reg(), operand.is_minimum_width())
                }
                Subject::Implicit(id) | Subject::Derived(id) => (Some(isa.reg(id)), false),
                Subject::Listed(index, number) => (form.listed(index, number, &self.bits), false),
                Subject::Memory(_) | Subject::Flow(_) | Subject::Unknown => continue,
            };
            let Some(mut reg) = reg.filter(|&reg| isa.codec().null_registers.iter().all(|&id| isa.reg(id) != reg))
            else {
                continue;
            };
            if let Some(count) = effect.count {
                reg.count = isa.compute(count, &self.bits).clamp(0, reg.count.into()) as u8;
            }
            if reg.count != 0 {
                return Some((reg, effect, is_minimum));
            }
        }
    }
}

impl Iterator for Accesses {
    type Item = Reg;

    #[inline(always)]
    fn next(&mut self) -> Option<Reg> {
        self.advance().map(|(reg, ..)| reg)
    }
}

impl fmt::Debug for Accesses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
