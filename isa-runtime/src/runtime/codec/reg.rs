//! Registers as operands.

use core::fmt;

use super::{FileRow, Isa, RegFile, Register, RegisterId, SpanRow};

impl RegFile {
    #[inline(always)]
    fn row(self) -> &'static FileRow {
        &self.isa().codec().files[self.index()]
    }

    /// The number of registers.
    pub fn size(self) -> u32 {
        self.row().size
    }

    /// The width of one register in bits, or 0 if they differ.
    pub fn width(self) -> u32 {
        self.row().width
    }

    /// What stands before a register's number in assembly text, unless every register has a name.
    #[inline]
    pub fn prefix(self) -> Option<&'static str> {
        self.row().prefixes.first().copied()
    }
}

/// Consecutive registers of one file. A [`Register`] that is in no file lies in `RegFile::Named`, at its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg {
    /// The file.
    pub file: RegFile,
    /// The number of the first register.
    pub index: u32,
    /// How many registers.
    pub count: u8,
}

impl Reg {
    /// `count` registers of `file`, from number `index`.
    #[inline]
    pub const fn new(file: RegFile, index: u32, count: u8) -> Self {
        Self { file, index, count }
    }

    /// The register whose name stands for exactly these, if there is one.
    #[inline]
    pub fn named(self) -> Option<Register> {
        let isa = self.file.isa();
        if self.file == isa.named_file() {
            isa.register_at(self.index as usize)
        } else if self.file.row().has_names {
            isa.codec().spans.iter().find(|span| isa.span(span) == self).map(|span| isa.register(span.0))
        } else {
            None
        }
    }

    /// Whether both name a common register, themselves or through [`Register::sub_registers`].
    pub fn overlaps(self, other: Self) -> bool {
        let ends_after = |a: Self, b: Self| u64::from(a.index) + u64::from(a.count) > u64::from(b.index);
        self.any_within(&|a| other.any_within(&|b| a.file == b.file && ends_after(a, b) && ends_after(b, a)))
    }

    /// Whether `test` holds for these registers, or for a sub-register at any depth.
    fn any_within(self, test: &dyn Fn(Self) -> bool) -> bool {
        let parts = self.named().into_iter().flat_map(Register::sub_registers);
        test(self) || parts.map(Self::from).any(|part| part != self && part.any_within(test))
    }

    /// The single registers.
    pub fn parts(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..self.count).map(move |step| Self::new(self.file, self.index.saturating_add(step.into()), 1))
    }

    /// Spells it through `text` and `number`, which append to `out`.
    #[inline]
    pub(crate) fn spell<W>(self, out: &mut W, text: impl Fn(&mut W, &str), number: impl Fn(&mut W, u64)) {
        if let Some(register) = self.named() {
            return text(out, if register.asm_name().is_empty() { register.name() } else { register.asm_name() });
        }
        text(out, self.file.prefix().unwrap_or(self.file.name()));
        if self.count == 1 {
            return number(out, self.index.into());
        }
        let [open, to, close] = self.file.isa().dialect().range_signs();
        text(out, open);
        number(out, self.index.into());
        text(out, to);
        number(out, (u64::from(self.index) + u64::from(self.count)).saturating_sub(1));
        text(out, close);
    }
}

impl Isa {
    #[inline(always)]
    fn span(self, &SpanRow(_, file, index, count): &SpanRow) -> Reg {
        Reg::new(self.reg_file(file), index, count)
    }

    /// Where a named register lies.
    #[inline]
    pub(crate) fn reg(self, register: RegisterId) -> Reg {
        self.reg_at(register.index())
    }

    #[inline]
    fn reg_at(self, index: usize) -> Reg {
        self.codec().spans.get(index).map_or(Reg::new(self.named_file(), index as u32, 1), |span| self.span(span))
    }
}

impl From<Register> for Reg {
    fn from(register: Register) -> Self {
        register.isa().reg_at(register.index())
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = (f, Ok(()));
        self.spell(
            &mut out,
            |(f, result), text| *result = result.and_then(|()| f.write_str(text)),
            |(f, result), number| *result = result.and_then(|()| write!(f, "{number}")),
        );
        out.1
    }
}

impl fmt::Debug for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
