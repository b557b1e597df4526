//! The kinds of change, and what each can break.

use std::{fmt, ops::BitOr, str::FromStr};

use serde::{Serialize, Serializer};

/// What a change can break for those who rely on the old side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Breaks(u8);

impl Breaks {
    /// Nothing breaks.
    pub const NOTHING: Self = Self(0);
    /// Existing machine code no longer decodes, or means something else.
    pub const BINARY: Self = Self(1);
    /// Existing assembly text no longer parses, means something else, or is printed differently.
    pub const ASSEMBLY: Self = Self(2);
    /// Rust that uses the generated code no longer compiles, or behaves differently.
    pub const API: Self = Self(4);

    const NAMED: [(Self, &str); 3] = [(Self::BINARY, "binary"), (Self::ASSEMBLY, "assembly"), (Self::API, "api")];
    pub(super) const CODE: Self = Self(Self::BINARY.0 | Self::ASSEMBLY.0);
    pub(super) const EVERYTHING: Self = Self(Self::CODE.0 | Self::API.0);

    /// Whether the two have anything in common.
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// What the two have in common.
    pub(super) fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The stable identifiers of what breaks.
    pub fn ids(self) -> impl Iterator<Item = &'static str> {
        Self::NAMED.into_iter().filter(move |&(class, _)| self.intersects(class)).map(|(_, id)| id)
    }
}

impl BitOr for Breaks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Breaks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NOTHING { f.pad("nothing") } else { f.pad(&self.ids().collect::<Vec<_>>().join(", ")) }
    }
}

impl Serialize for Breaks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.ids())
    }
}

macro_rules! kinds {
    ($($variant:ident = $id:literal, $breaks:ident, $meaning:literal;)*) => {
        /// A kind of change. Among those that break as much, reports list kinds in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $meaning] #[serde(rename = $id)] $variant,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The identifier in reports and `--fail-on`, which never changes.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// What a change of this kind usually breaks. Each [`Change`](super::Change) says what it does.
            pub fn breaks(self) -> Breaks {
                match self { $(Self::$variant => Breaks::$breaks,)* }
            }

            /// A few words for people.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }
        }
    };
}

kinds! {
    Added = "added", NOTHING, "New instructions";
    Removed = "removed", EVERYTHING, "Instructions that are gone";
    Renamed = "renamed", API, "New names with the same encoding and operands";
    ProcessorAdded = "processor-added", NOTHING, "New processors";
    ProcessorRemoved = "processor-removed", EVERYTHING, "Processors that are gone";
    Encoding = "encoding", BINARY, "Bits that changed";
    Framing = "framing", BINARY, "Changed byte order, sizes of unknown instructions or machine ids";
    Shadowed = "shadowed", CODE, "Bytes or text that something else now takes";
    Mnemonic = "mnemonic", ASSEMBLY, "Changed mnemonics";
    MnemonicCase = "mnemonic-case", NOTHING, "Mnemonics that changed only in case";
    AliasRemoved = "alias-removed", ASSEMBLY, "Spellings that are no longer accepted";
    AliasAdded = "alias-added", NOTHING, "Spellings that are now accepted";
    Syntax = "syntax", ASSEMBLY, "Changed operand syntax";
    Words = "words", ASSEMBLY, "Changed symbols, register names or comment markers";
    WordAdded = "word-added", NOTHING, "New symbols, register names or comment markers";
    RuleAdded = "rule-added", ASSEMBLY, "New legality rules";
    RuleRemoved = "rule-removed", NOTHING, "Legality rules that are gone";
    Unavailable = "unavailable", CODE, "Instructions that processors lost";
    Available = "available", NOTHING, "Instructions that processors gained";
    FormRemoved = "form-removed", CODE, "Encodings that are gone";
    FormAdded = "form-added", NOTHING, "New encodings";
    Operands = "operands", API, "Changed operands";
    OperandValues = "operand-values", CODE, "Operand codes that lost their meaning";
    OperandValuesAdded = "operand-values-added", NOTHING, "Operand codes that gained a meaning";
    Features = "features", CODE, "Other features are required, on the same processors";
    FeatureSets = "feature-sets", CODE, "Changed features of processors and of other features";
    Items = "items", API, "Rust items that changed or are gone";
    Flags = "flags", NOTHING, "Changed flags and effects";
    ImplicitRegisters = "implicit-registers", NOTHING, "Changed implicit registers";
    TargetFlags = "target-flags", NOTHING, "Changed TSFlags";
    Scheduling = "scheduling", NOTHING, "Changed scheduling classes";
    Renumbered = "renumbered", API, "Changed opcode numbers";
}

/// Picks changes, for `--fail-on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// Every change.
    Any,
    /// The changes that break one of these.
    Breaking(Breaks),
    /// The changes of one kind.
    Kind(Kind),
}

impl Selector {
    /// Every selector, with its identifier.
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        let classes = [(Breaks::EVERYTHING, "breaking")].into_iter().chain(Breaks::NAMED);
        let classes = classes.map(|(class, id)| (Self::Breaking(class), id));
        [(Self::Any, "any")]
            .into_iter()
            .chain(classes)
            .chain(Kind::ALL.iter().map(|&kind| (Self::Kind(kind), kind.id())))
    }

    pub(super) fn picks(self, kind: Kind, breaks: Breaks) -> bool {
        match self {
            Self::Any => true,
            Self::Breaking(classes) => classes.intersects(breaks),
            Self::Kind(wanted) => wanted == kind,
        }
    }
}

/// The text is not the identifier of a [`Selector`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is neither a kind nor a class of change")]
pub struct UnknownSelector(pub String);

impl FromStr for Selector {
    type Err = UnknownSelector;

    fn from_str(text: &str) -> Result<Self, UnknownSelector> {
        let found = Self::all().find(|&(_, id)| id == text);
        found.map(|(selector, _)| selector).ok_or_else(|| UnknownSelector(text.to_owned()))
    }
}
