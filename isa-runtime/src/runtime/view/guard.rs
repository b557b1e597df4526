//! Keeps what changes an operation's meaning from being overlooked.

use core::{fmt, ops};

use super::{Accessed, Argument, Handle, Instruction, Isa, Modifiers, Opcode};

/// A set of things that change what an operation or its operand means. The [`Modifiers`] of operands are among them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(pub(crate) u64);

impl Qualifiers {
    /// No qualifier.
    pub const NONE: Self = Self(0);

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every qualifier of `other` is there.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those of both, as `|` gives them outside constants.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Their names.
    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        let all = Isa::DEFAULT.views().qualifiers.iter().enumerate();
        all.filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, &name)| name)
    }
}

impl From<Modifiers> for Qualifiers {
    #[inline]
    fn from(modifiers: Modifiers) -> Self {
        Self((modifiers.0 & !modifiers.1.views().cosmetic_modifiers).into())
    }
}

impl ops::BitOr for Qualifiers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl fmt::Debug for Qualifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

/// An operand whose meaning [`Qualifiers`] can change. To get at it, say which of them your program handles.
#[derive(Clone, Copy)]
pub struct Guarded<'a, T> {
    pub(crate) value: T,
    pub(crate) handle: Handle<'a>,
    pub(crate) column: u16,
    pub(crate) modifiers: Modifiers,
}

impl<'a, T> Guarded<'a, T> {
    /// The operand, if it means just what it says.
    ///
    /// # Errors
    /// If any qualifier changes it.
    #[inline(always)]
    pub fn plain(self) -> Result<T, Unhandled> {
        self.handling(Qualifiers::NONE)
    }

    /// The operand, for a program that takes account of `handled`.
    ///
    /// # Errors
    /// If another qualifier changes it.
    #[inline(always)]
    pub fn handling(self, handled: Qualifiers) -> Result<T, Unhandled> {
        match self.qualifiers().0 & !handled.0 {
            0 => Ok(self.value),
            others => Err(Unhandled { opcode: self.handle.instruction.opcode(), qualifiers: Qualifiers(others) }),
        }
    }

    /// The operand, for a program that asks only which register or constant it is.
    #[inline(always)]
    pub fn ignoring_qualifiers(self) -> T {
        self.value
    }

    /// What changes it in this instruction.
    #[inline(always)]
    pub fn qualifiers(&self) -> Qualifiers {
        self.handle.controlled(Some(self.column)) | self.modifiers.into()
    }

    /// The instruction, which has the values of the controls.
    #[inline(always)]
    pub fn instruction(&self) -> &'a Instruction {
        self.handle.instruction
    }
}

impl<T: fmt::Debug> fmt::Debug for Guarded<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        self.qualifiers().names().try_for_each(|name| write!(f, " {name}"))
    }
}

impl<T: Accessed> Accessed for Guarded<'_, T> {
    fn argument(&self) -> Argument {
        self.value.argument().with(self.modifiers)
    }
}

/// An instruction has qualifiers that the program has not said it handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unhandled {
    /// The instruction's operation.
    pub opcode: Opcode,
    /// Those qualifiers.
    pub qualifiers: Qualifiers,
}

impl fmt::Display for Unhandled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with ", self.opcode)?;
        for (index, name) in self.qualifiers.names().enumerate() {
            write!(f, "{}{name}", if index == 0 { "" } else { " and " })?;
        }
        f.write_str(" is not handled")
    }
}

impl core::error::Error for Unhandled {}
