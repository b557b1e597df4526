//! The stored form of a snapshot: one JSON object a line, one line for each instruction.
//!
//! Each line stands alone, for line-based tools. The first also describes the whole set, and a list of values is given
//! on the first line that refers to it.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Definitions, Digest, Instruction, Processor, Snapshot, Values};

/// The version that we write. We read it and every earlier one.
pub(super) const SCHEMA: u32 = 2;

/// What the first line says about the whole set.
#[derive(Serialize, Deserialize)]
struct Header {
    name: String,
    release: String,
    instructions: usize,
    processors: Option<Vec<Processor>>,
    definitions: Option<Definitions>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    instruction: &'a Instruction,
    schema: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    isa: Option<Header>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<Digest, &'a Values>,
}

/// The version of a line, which is read first since it decides what the rest means.
#[derive(Deserialize)]
struct Version {
    #[serde(default)]
    schema: u32,
}

/// What a line holds besides its instruction.
#[derive(Deserialize)]
struct Extras {
    isa: Option<Header>,
    #[serde(default)]
    values: BTreeMap<Digest, Values>,
}

/// Why text is not a stored snapshot.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JsonError {
    /// A line is not an instruction.
    #[error("line {line}, column {column}: not a line of `isagen list --json`: {cause}")]
    Malformed {
        /// The line, counted from 1.
        line: usize,
        /// The column, counted from 1.
        column: usize,
        /// What the JSON reader said.
        cause: String,
    },
    /// A later release wrote it.
    #[error("it has schema {0}, and this isagen reads up to {SCHEMA}; upgrade isagen")]
    TooNew(u32),
    /// Lines are missing, or were added.
    #[error("it is cut off or edited: the first line announces {announced} instructions, and there are {found}")]
    Incomplete {
        /// How many instructions were written.
        announced: usize,
        /// How many are there.
        found: usize,
    },
}

impl Snapshot {
    /// Writes one line for each instruction.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let mut header = Some(Header {
            name: self.name.clone(),
            release: self.release.clone(),
            instructions: self.instructions.len(),
            processors: self.processors.clone(),
            definitions: self.definitions.clone(),
        });
        let (mut written, mut buffer) = (FxHashSet::default(), Vec::new());
        for instruction in &self.instructions {
            let layouts = instruction.known_forms().iter().map(|form| &form.layout);
            let keys = layouts.flat_map(|it| it.fields.iter().filter_map(|field| field.values).chain(it.views.clone()));
            let unwritten = keys.filter(|&key| written.insert(key));
            let values = unwritten.filter_map(|key| Some((key, self.values.get(&key)?)));
            let line = Line { instruction, schema: SCHEMA, isa: header.take(), values: values.collect() };
            buffer.clear();
            serde_json::to_writer(&mut buffer, &line)?;
            buffer.push(b'\n');
            out.write_all(&buffer)?;
        }
        Ok(())
    }

    /// Reads what [`write_json`](Self::write_json) of this or any earlier release wrote. Only `name` and `number` are
    /// required, so other tools can write a side of a diff too.
    ///
    /// # Errors
    /// If the text is malformed, cut off, or from a later release.
    pub fn read_json(text: &str) -> Result<Self, JsonError> {
        if let Some(Version { schema }) = objects(text).next().transpose()?.filter(|v: &Version| v.schema > SCHEMA) {
            return Err(JsonError::TooNew(schema));
        }
        // Two passes, since serde would buffer every line to flatten the two types into one.
        let (instructions, extras) = crate::parallel::join(
            || objects(text).collect::<Result<Vec<Instruction>, _>>(),
            || objects(text).collect::<Result<Vec<Extras>, _>>(),
        );
        let mut snapshot = Self { instructions: instructions?, ..Self::default() };
        for Extras { isa, values } in extras? {
            snapshot.values.extend(values);
            let Some(Header { name, release, instructions: announced, processors, definitions }) = isa else {
                continue;
            };
            if announced != snapshot.instructions.len() {
                return Err(JsonError::Incomplete { announced, found: snapshot.instructions.len() });
            }
            snapshot = Self { name, release, processors, definitions, ..snapshot };
        }
        Ok(snapshot)
    }
}

fn objects<'a, T: Deserialize<'a>>(text: &'a str) -> impl Iterator<Item = Result<T, JsonError>> {
    serde_json::Deserializer::from_str(text).into_iter().map(|object| {
        object.map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = if error.is_eof() { "it is cut off" } else { cause }.to_owned();
            JsonError::Malformed { line: error.line(), column: error.column(), cause }
        })
    })
}
