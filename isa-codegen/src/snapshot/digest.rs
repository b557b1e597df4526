//! Short stand-ins for large values.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A hash that is the same on every machine and in every release: it is of names and values, never of identifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(pub(super) u64);

impl Digest {
    pub(super) fn of(text: impl AsRef<[u8]>) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(text.as_ref()))
    }

    pub(super) fn of_data(data: &impl Serialize) -> Self {
        Self::of(serde_json::to_vec(data).expect("plain data is always JSON"))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}
