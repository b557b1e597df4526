//! Bounds on what an input may ask for.

use std::{fmt, str::FromStr};

/// Bounds that turn runaway inputs into quick, located errors. The defaults are far above what LLVM's own files need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How deeply brackets, blocks, comments, includes, lists and dags may nest.
    pub nesting: usize,
    /// How deeply evaluation may recurse, counting each operator and each class instantiated on the way.
    pub recursion: usize,
    /// The most bytes in a string, bits in a `bits`, elements in a list or dag, or superclasses of a record.
    pub value_size: usize,
    /// The most records, counting those that wait in multiclasses and loops.
    pub records: usize,
    /// The most loop iterations in all, counting those of `!foreach` and its kin.
    pub iterations: usize,
    /// The most bytes that source text, and then values and records, may take. At most 2 GiB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nesting: 1000,
            recursion: 20_000,
            value_size: 1 << 24,
            records: 2_500_000,
            iterations: 50_000_000,
            memory: 768 << 20,
        }
    }
}

impl Limits {
    /// These limits, held to what the indices of the arenas can count.
    pub(crate) fn clamped(self) -> Self {
        Self {
            nesting: self.nesting.min(60_000),
            recursion: self.recursion.min(10_000_000),
            value_size: self.value_size.min(1 << 28),
            memory: self.memory.min(1 << 31),
            ..self
        }
    }
}

/// The name of each limit, in the order of [`LimitSetting::apply_all`].
const NAMES: [&str; 6] = ["nesting", "recursion", "value-size", "records", "iterations", "memory"];

/// A new value for one limit, parsed from text such as `value-size=1000000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitSetting {
    index: usize,
    value: usize,
}

impl LimitSetting {
    /// The default limits, changed by `settings`.
    pub fn apply_all(settings: &[LimitSetting]) -> Limits {
        let mut limits = Limits::default();
        for setting in settings {
            let Limits { nesting, recursion, value_size, records, iterations, memory } = &mut limits;
            *[nesting, recursion, value_size, records, iterations, memory][setting.index] = setting.value;
        }
        limits
    }
}

impl FromStr for LimitSetting {
    type Err = ParseLimitError;

    fn from_str(text: &str) -> Result<Self, ParseLimitError> {
        let (name, value) = text.split_once('=').ok_or(ParseLimitError(()))?;
        let index = NAMES.iter().position(|&known| known == name).ok_or(ParseLimitError(()))?;
        Ok(Self { index, value: value.parse().map_err(|_| ParseLimitError(()))? })
    }
}

/// The text is not a [`LimitSetting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseLimitError(());

impl fmt::Display for ParseLimitError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected NAME=N, where N is a whole number and NAME is one of {}", NAMES.join(", "))
    }
}

impl std::error::Error for ParseLimitError {}

/// The advice that goes with an error about the limit `name`.
pub(crate) fn advice(name: &str, limit: usize) -> String {
    format!("the limit is {limit}; if this is intended, raise it with `--limit {name}=N`")
}
