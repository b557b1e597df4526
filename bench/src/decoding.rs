//! Decoders that are generated from LLVM's own back ends.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    measure,
    setup::{Setup, repository},
    table::{Goal, Table},
};

/// Bytes that follow each vector, so that a decoder cannot take its size from the end of the input.
const FOLLOWING: &str = "e9a55a3cfa0180bf7e11c3d2";

/// A generated crate, linked into `probes/decode.rs`.
pub struct Decoder(PathBuf);

/// What a [`Decoder`] makes of some bytes.
#[derive(Debug)]
pub struct Decoded {
    pub opcode: String,
    pub size: usize,
    /// The mnemonic, or the error.
    pub mnemonic: String,
    /// Whether encoding the operands afresh gives the same bytes.
    pub same_bytes: bool,
    /// Whether it gives the same bits in every field, at least.
    pub same_fields: bool,
}

impl Decoder {
    /// Generates the crate of a back end, with further `arguments` for `isagen gen`, and builds the probe on it.
    pub fn build(setup: &Setup, target: &str, arguments: &[&OsStr]) -> Result<Self> {
        let directory = tempfile::tempdir_in(setup.scratch(""))?.keep();
        measure::cost(setup.generate(target, &directory).args(arguments))?;
        let rustc = |arguments: &[&str], source: &Path| {
            measure::cost(
                Command::new("rustc").arg("--edition=2024").args(arguments).arg(source).current_dir(&directory),
            )
        };
        rustc(&["--crate-type=lib", "--crate-name=isa"], Path::new("src/lib.rs"))?;
        rustc(&["--extern=isa=libisa.rlib"], &repository().join("bench/probes/decode.rs"))?;
        Ok(Self(directory.join("decode")))
    }

    /// Decodes each string of hex digits.
    pub fn decode(&self, cpu: &str, features: &str, inputs: impl Iterator<Item = String>) -> Result<Vec<Decoded>> {
        let input: String = inputs.map(|hex| hex + "\n").collect();
        let output = measure::output(Command::new(&self.0).args([cpu, features]), &input)?;
        let read = |line: &str| {
            let [opcode, size, outcome, mnemonic] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else { return None };
            let (opcode, size, mnemonic) = (opcode.to_owned(), size.parse().ok()?, mnemonic.to_owned());
            Some(Decoded { opcode, size, mnemonic, same_bytes: outcome == "bytes", same_fields: outcome != "other" })
        };
        output.lines().map(|line| read(line).with_context(|| format!("the probe printed `{line}`"))).collect()
    }
}

/// The AMDGPU vectors of one file that have both bytes and text.
struct Vectors {
    name: String,
    cpu: String,
    features: String,
    /// Hex digits and mnemonics.
    rows: Vec<(String, String)>,
}

impl Vectors {
    fn read(path: &Path) -> Result<Self> {
        let text = match path.extension() {
            Some(extension) if extension == "xz" => measure::output(Command::new("xz").arg("-dc").arg(path), "")?,
            _ => fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?,
        };
        let flag = |name| text.lines().next()?.split(' ').find_map(|word| word.strip_prefix(name)).map(str::to_owned);
        let rows = text.lines().skip(1).filter_map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
            [_, hex, text] if !hex.is_empty() => Some((hex.to_owned(), text.split_whitespace().next()?.to_owned())),
            _ => None,
        });
        let name =
            path.iter().rev().take(2).collect::<Vec<_>>().into_iter().rev().collect::<PathBuf>().display().to_string();
        let cpu = flag("--mcpu=").with_context(|| format!("{name} names no processor"))?;
        Ok(Self { name, cpu, features: flag("--mattr=").unwrap_or_default(), rows: rows.collect() })
    }

    fn wrong_rows(&self, decoder: &Decoder) -> Result<Vec<String>> {
        let decoded =
            decoder.decode(&self.cpu, &self.features, self.rows.iter().map(|(hex, _)| format!("{hex}{FOLLOWING}")))?;
        ensure!(decoded.len() == self.rows.len(), "the probe skipped lines");
        let wrong = self.rows.iter().zip(decoded).filter(|((hex, mnemonic), found)| {
            stem(&found.mnemonic) != stem(mnemonic) || !found.same_fields || found.size != hex.len() / 2
        });
        Ok(wrong.map(|((hex, mnemonic), found)| format!("{hex} is {mnemonic}, not {found:?}")).collect())
    }
}

/// A mnemonic without the suffixes that name an encoding.
fn stem(mnemonic: &str) -> &str {
    ["_dpp", "_sdwa", "_e32", "_e64"].iter().fold(mnemonic, |stem, suffix| stem.strip_suffix(suffix).unwrap_or(stem))
}

/// Holds the crate from LLVM's AMDGPU.td to the vectors in `files`.
pub fn vectors(setup: &Setup, files: &[PathBuf], table: &mut Table) -> Result<()> {
    let decoder = Decoder::build(setup, "AMDGPU", &[])?;
    for path in files {
        let vectors = Vectors::read(path)?;
        let work = format!("{}: mnemonic, size and re-encoding", vectors.name);
        table.agreement(&work, vectors.rows.len(), &vectors.wrong_rows(&decoder)?, Goal::AtLeast(99.9));
    }
    Ok(())
}
