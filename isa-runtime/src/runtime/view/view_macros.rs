//! The notation of generated views and of the types of operands. The macros expect the run time's items in `rt`, which
//! keeps them apart from the names that a description brings.

/// Defines a constant for each name of an operand, `ALL_NAMES`, and `ALL_TEXTS`. A row is `constant: "name", column;`,
/// with any further methods of `OperandName` before the semicolon.
macro_rules! operand_names {
    ($($constant:ident: $text:literal, $column:literal $(, $method:ident $arguments:tt)*;)*) => {
        $(pub const $constant: &rt::OperandName = &rt::OperandName::new($text, $column)$(.$method $arguments)*;)*
        pub const ALL_NAMES: &[rt::OperandName] = &[$(*$constant),*];
        pub const ALL_TEXTS: &[&str] = &[$($text),*];
    };
}

/// Defines the type of the registers of one file.
#[allow(unused_macros, reason = "a description may have none")]
macro_rules! register_file {
    ($(#[$doc:meta])* $name:ident = $file:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            index: u32,
            count: u8,
            is_minimum: bool,
        }

        impl $name {
            /// `count` registers, from number `index`.
            #[inline]
            pub const fn new(index: u32, count: u8) -> Self {
                Self { index, count, is_minimum: false }
            }

            /// The number of the first register.
            #[inline]
            pub const fn index(self) -> usize {
                self.index as usize
            }

            /// How many registers.
            #[inline]
            pub const fn count(self) -> usize {
                self.count as usize
            }

            /// Whether the instruction may use more than [`count`](Self::count): its bytes do not say how many.
            #[inline]
            pub const fn is_minimum_width(self) -> bool {
                self.is_minimum
            }

            /// The numbers of them all.
            #[inline]
            pub const fn range(self) -> core::ops::Range<usize> {
                self.index()..self.index() + self.count()
            }
        }

        impl rt::FromOperand for $name {
            #[inline(always)]
            fn accepts(found: rt::Found<'_>) -> bool {
                found.operand.tag.kind() == rt::Tag::REG && found.operand.tag.file() == $file.index()
            }

            #[inline(always)]
            fn read(found: rt::Found<'_>) -> Self {
                let tag = found.operand.tag;
                Self { index: found.operand.number as u32, count: tag.count(), is_minimum: tag.is_minimum() }
            }
        }

        impl From<$name> for rt::Reg {
            #[inline]
            fn from(registers: $name) -> Self {
                Self::new(rt::Isa.reg_file($file), registers.index, registers.count)
            }
        }

        rt::register_traits!($name);
    };
}

/// Defines the type of some named registers that stand in for each other.
#[allow(unused_macros, reason = "a description may have none")]
macro_rules! register_group {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) rt::Register);

        impl $name {
            /// The register.
            #[inline]
            pub const fn register(self) -> rt::Register {
                self.0
            }

            /// The number that the hardware knows it by: its [`encoding`](rt::Register::encoding).
            #[inline]
            pub const fn index(self) -> usize {
                self.0.encoding() as usize
            }
        }

        impl rt::FromOperand for $name {
            #[inline(always)]
            fn accepts(found: rt::Found<'_>) -> bool {
                <rt::Register as rt::FromOperand>::accepts(found)
            }

            #[inline(always)]
            fn read(found: rt::Found<'_>) -> Self {
                Self(rt::FromOperand::read(found))
            }
        }

        impl From<$name> for rt::Reg {
            #[inline]
            fn from(register: $name) -> Self {
                register.0.into()
            }
        }

        rt::register_traits!($name);
    };
}

#[allow(unused_macros, reason = "a description may have none")]
macro_rules! register_traits {
    ($name:ident) => {
        impl From<$name> for rt::Operand {
            #[inline]
            fn from(registers: $name) -> Self {
                rt::Reg::from(registers).into()
            }
        }

        impl From<$name> for rt::Argument {
            #[inline]
            fn from(registers: $name) -> Self {
                Self::Operand(registers.into())
            }
        }

        impl core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&rt::Reg::from(*self), f)
            }
        }

        impl core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    };
}

/// Defines the enum of an operand that can be several things: its kinds, then its keywords in ascending order.
#[allow(unused_macros, reason = "a description may have none")]
macro_rules! operand_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident($kind:ty),)* } { $($word:ident = $keyword:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(missing_docs, non_camel_case_types, clippy::upper_case_acronyms)]
        pub enum $name {
            $($variant($kind),)*
            $($word,)*
        }

        impl $name {
            const WORDS: &[(rt::KeywordId, Self)] = &[$(($keyword, Self::$word)),*];
        }

        impl rt::FromOperand for $name {
            #[inline(always)]
            fn read(found: rt::Found<'_>) -> Self {
                $(if <$kind as rt::FromOperand>::accepts(found) {
                    return Self::$variant(rt::FromOperand::read(found));
                })*
                Self::WORDS[Self::WORDS.partition_point(|(id, _)| (id.index() as i64) < found.operand.number)].1
            }
        }

        impl From<$name> for rt::Argument {
            #[inline]
            #[allow(unreachable_code, unreachable_patterns)]
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant(inner) => inner.into(),)*
                    _ => {
                        let found = $name::WORDS.iter().find(|(_, own)| *own == value);
                        Self::Operand(found.map_or(rt::Operand::ABSENT, |&(id, _)| rt::Isa.keyword(id).into()))
                    }
                }
            }
        }

        impl core::fmt::Debug for $name {
            #[inline]
            #[allow(unreachable_patterns)]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match self {
                    $(Self::$variant(inner) => core::fmt::Debug::fmt(inner, f),)*
                    _ => {
                        let found = Self::WORDS.iter().find(|(_, own)| own == self);
                        f.write_str(found.map_or("", |&(id, _)| rt::Isa.keyword(id).name()))
                    }
                }
            }
        }
    };
}

/// Defines a view. A row is `accessor: type = how(name);`, where `how` is a method of `Handle`.
macro_rules! define_signature {
    ($(#[$doc:meta])* $name:ident { $($accessor:ident: $kind:ty = $how:ident($operand:ident);)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a>(pub(crate) rt::Handle<'a>);

        impl<'a> $name<'a> {
            $(
                /// The operand of this name.
                #[inline(always)]
                pub fn $accessor(self) -> $kind {
                    self.0.$how(names::$operand)
                }
            )*
        }

        impl rt::Signature for $name<'_> {
            #[inline]
            fn opcode(&self) -> rt::Opcode {
                self.0.opcode()
            }

            #[inline]
            fn visit(&self, _each: &mut dyn FnMut(&'static str, &dyn rt::Accessed)) {
                $(_each(names::$operand.text, &Self::$accessor(*self));)*
            }
        }

        impl core::fmt::Debug for $name<'_> {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                rt::show_signature(self, rt::Signature::opcode(self).name(), f)
            }
        }
    };
}

/// Defines `View`, and the module `view` with the type of each of its variants. A row is `OPCODE: Signature,`.
macro_rules! views {
    ($(#[$doc:meta])* enum View; $($opcode:ident: $signature:ident,)*) => {
        $(#[$doc])*
        #[derive(Copy)]
        #[allow(missing_docs, non_camel_case_types, clippy::upper_case_acronyms)]
        pub enum View<'a> {
            $($opcode(signature::$signature<'a>),)*
        }

        /// The type of each operation's view, for a function that takes one. Operations with the same operands share it.
        #[allow(missing_docs, non_camel_case_types, clippy::upper_case_acronyms)]
        pub mod view {
            $(pub type $opcode<'a> = super::signature::$signature<'a>;)*
        }

        /// The optimiser turns this into a copy of the opcode's number.
        #[inline]
        pub(crate) fn view_of(opcode: rt::Opcode, handle: rt::Handle<'_>) -> View<'_> {
            match opcode {
                $(rt::Opcode::$opcode => View::$opcode(signature::$signature(handle)),)*
                _ => unreachable!("an instruction is of an operation that has a form"),
            }
        }

        impl View<'_> {
            #[inline]
            pub(crate) fn signature(&self) -> &dyn rt::Signature {
                match self {
                    $(Self::$opcode(view) => view,)*
                }
            }
        }
    };
}

pub(crate) use {define_signature, operand_enum, operand_names, register_file, register_group, register_traits, views};
