//! Short stand-ins for large values.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

/// A hash that is the same on every machine and in every release: it is of names and values, never of identifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Digest(pub(super) u64);

impl Digest {
    pub(super) fn of(text: impl AsRef<[u8]>) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(text.as_ref()))
    }

    pub(super) fn of_data(data: &impl Serialize) -> Self {
        let mut json = Vec::with_capacity(1000);
        serde_json::to_writer(&mut json, data).expect("plain data is always JSON");
        Self::of(json)
    }

    /// Gives its text to `take`. Digests are made of the text of others, so this is hot.
    pub(super) fn with_text<T>(self, take: impl FnOnce(&str) -> T) -> T {
        let digits: [u8; 16] = std::array::from_fn(|at| b"0123456789abcdef"[(self.0 >> (60 - 4 * at)) as usize & 15]);
        take(str::from_utf8(&digits).expect("digits are ASCII"))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.write_str(text))
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_text(|text| serializer.serialize_str(text))
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}
