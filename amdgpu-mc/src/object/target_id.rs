//! Target IDs, such as `gfx90a:sramecc+:xnack-`.

use std::{fmt, str::FromStr};

use amdgpu_isa::{Feature, Processor, TargetError};
use memchr::memmem;

/// A processor, with the settings that tell code objects for it apart. They change no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetId {
    /// The processor's number in an ELF header.
    pub machine_id: u32,
    /// Whether the code needs error correction on or off. `None` is either.
    pub sramecc: Option<bool>,
    /// Whether the code needs the replay of page faults on or off. `None` is either.
    pub xnack: Option<bool>,
}

/// Why text is no target ID.
#[derive(Clone, Debug, thiserror::Error)]
pub enum TargetIdError {
    /// The processor is unknown.
    #[error(transparent)]
    Processor(#[from] TargetError),
    /// A setting after the processor is unknown.
    #[error("unknown setting {0:?}: write xnack+, xnack-, sramecc+ or sramecc-")]
    Setting(String),
}

impl TargetId {
    /// The processor, if it is a known one.
    pub fn processor(self) -> Option<Processor> {
        Processor::ALL.iter().copied().find(|processor| processor.machine_id() == Some(self.machine_id))
    }

    /// Whether both have the same processor, and no setting on in one and off in the other.
    pub fn matches(self, other: Self) -> bool {
        let agree = |a: Option<bool>, b: Option<bool>| a.zip(b).is_none_or(|(a, b)| a == b);
        self.machine_id == other.machine_id && agree(self.sramecc, other.sramecc) && agree(self.xnack, other.xnack)
    }

    /// Whether code that was built for `built` runs on this target: it [matches](Self::matches), or is for a generic
    /// processor that covers this one.
    pub fn runs(self, built: Self) -> bool {
        // The definitions give each generic processor a feature of its own name, which the covered ones have.
        let is_covered = self.processor().zip(built.processor()).is_some_and(|(own, generic)| {
            Feature::ALL.iter().any(|&feature| feature.flag() == generic.name() && own.features().contains(feature))
        });
        self.matches(if is_covered { Self { machine_id: self.machine_id, ..built } } else { built })
    }
}

/// The target ID that follows a triple in `text`, as in `amdgcn-amd-amdhsa--gfx940:xnack-`.
pub(super) fn find_in(text: &[u8]) -> Option<&str> {
    let rest = &text[memmem::find(text, b"amdgcn-")?..];
    let mut words = rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"+-:".contains(byte));
    let word = str::from_utf8(words.next()?).ok()?;
    Some(&word[word.find("gfx")?..])
}

impl FromStr for TargetId {
    type Err = TargetIdError;

    fn from_str(text: &str) -> Result<Self, TargetIdError> {
        let mut parts = text.split(':');
        let machine_id = Processor::parse(parts.next().unwrap_or(text))?.machine_id().unwrap_or_default();
        parts.try_fold(Self { machine_id, sramecc: None, xnack: None }, |id, setting| {
            let state = Some(setting.ends_with('+'));
            match setting.strip_suffix(['+', '-']) {
                Some("sramecc") => Ok(Self { sramecc: state, ..id }),
                Some("xnack") => Ok(Self { xnack: state, ..id }),
                _ => Err(TargetIdError::Setting(setting.to_owned())),
            }
        })
    }
}

impl fmt::Display for TargetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.processor() {
            Some(processor) => f.write_str(processor.name())?,
            None => write!(f, "unknown-{:#04x}", self.machine_id)?,
        }
        for (name, state) in [("sramecc", self.sramecc), ("xnack", self.xnack)] {
            state.map_or(Ok(()), |on| write!(f, ":{name}{}", if on { '+' } else { '-' }))?;
        }
        Ok(())
    }
}
