//! What the description says about named registers and their classes.

use super::{Id, Isa, Register, RegisterClass, RegisterList, RegisterRow, RegisterRun};

impl Isa {
    #[inline]
    pub(crate) fn register_list(self, id: Id<RegisterList>) -> impl ExactSizeIterator<Item = Register> + Clone {
        let runs = self.description().register_lists.list(id);
        let len = runs.iter().map(|&RegisterRun(_, count, _)| usize::from(count)).sum();
        (0..len).map(move |mut position| {
            let mut runs = runs;
            while position >= usize::from(runs[0].1) {
                (position, runs) = (position - usize::from(runs[0].1), &runs[1..]);
            }
            let RegisterRun(first, _, step) = runs[0];
            self.register_at(first.index() + position * usize::from(step)).unwrap_or(self.register(first))
        })
    }
}

impl Register {
    #[inline(always)]
    const fn row(self) -> &'static RegisterRow {
        &self.isa().description().registers[self.index()]
    }

    /// The spelling in assembly text.
    #[inline]
    pub const fn asm_name(self) -> &'static str {
        self.isa().description().register_spellings.get(self.index())
    }

    /// Other spellings.
    pub fn alt_names(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.row().alt_names.unwrap_or_default().iter().copied()
    }

    /// The number that the hardware knows it by: LLVM's `HWEncoding`.
    #[inline]
    pub const fn encoding(self) -> u64 {
        self.row().encoding
    }

    /// The registers that it is directly made of.
    pub fn sub_registers(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.isa().register_list(self.row().sub_registers)
    }
}

impl RegisterClass {
    /// The members, in the order of the definition.
    pub fn members(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.isa().register_list(self.isa().description().classes[self.index()])
    }

    /// Whether `register` is a member.
    pub fn contains(self, register: Register) -> bool {
        let description = self.isa().description();
        description.register_lists.list(description.classes[self.index()]).iter().any(
            |&RegisterRun(first, count, step)| {
                let (distance, step) = (register.index().wrapping_sub(first.index()), usize::from(step));
                distance % step == 0 && distance / step < usize::from(count)
            },
        )
    }
}
