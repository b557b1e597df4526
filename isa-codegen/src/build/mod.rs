//! Generating from a build script.

mod watch;

use std::{
    collections::BTreeSet,
    env, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result};
use isa_dsl::{Diagnostic, Limits};

use crate::{
    ByteOrder, Input, Loaded,
    emit::{self, Layout},
    lint,
    select::{Parts, Selection},
};

/// Generates all of the description at `root`, from a build script.
///
/// The output is one file in `OUT_DIR`, named after the root in lower case: `Kite.td` gives `kite.rs`.
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// isa_codegen::generate("Kite.td")?;
/// # Ok(()) }
/// ```
///
/// # Errors
/// As [`Build::generate`].
pub fn generate(root: impl AsRef<Path>) -> Result<PathBuf> {
    let stem = root.as_ref().file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    Build::new(root).generate(format!("{stem}.rs"))
}

/// Generates Rust from a build script, with options.
///
/// ```no_run
/// use isa_codegen::{Build, Parts};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// Build::new("td/Kite.td").define("WIDE").processors(["kite2"]).parts(Parts::Codec).generate("kite.rs")?;
/// # Ok(()) }
/// ```
///
/// The crate then takes the file in, in any module:
///
/// ```text
/// include!(concat!(env!("OUT_DIR"), "/kite.rs"));
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `generate` is called"]
pub struct Build {
    input: Input,
    selection: Selection,
    out_dir: Option<PathBuf>,
}

impl Build {
    /// Starts from the description at `root`. A relative path counts from the package's directory.
    pub fn new(root: impl AsRef<Path>) -> Self {
        Self { input: Input::new(root.as_ref()), selection: Selection::default(), out_dir: None }
    }

    /// Looks for included files in `directory`, like `-I`.
    pub fn include_dir(mut self, directory: impl AsRef<Path>) -> Self {
        self.input.options.include_dirs.push(directory.as_ref().to_owned());
        self
    }

    /// Defines `name` for `#ifdef`, like `-D`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.input.options.defines.push(name.into());
        self
    }

    /// Adds a side file that says what an LLVM back end's C++ hooks mean, like `--with`.
    pub fn side_file(mut self, path: impl AsRef<Path>) -> Self {
        self.input.options.side_file = Some(path.as_ref().to_owned());
        self
    }

    /// Leaves out the built-in side file of an LLVM back end, like `--no-built-in`.
    pub fn no_built_in(mut self) -> Self {
        self.input.options.no_built_in = true;
        self
    }

    /// Gives the byte order of an LLVM back end, like `--byte-order`.
    pub fn byte_order(mut self, order: ByteOrder) -> Self {
        self.input.options.byte_order = Some(order);
        self
    }

    /// Keeps only what these processors or generations have, like `--processor`.
    pub fn processors(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.processors.extend(names.into_iter().map(Into::into));
        self
    }

    /// Also keeps what the chosen processors have once these features are switched, like `--feature`.
    pub fn features(mut self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.features.extend(flags.into_iter().map(Into::into));
        self
    }

    /// Keeps only these families of instructions, like `--family`.
    pub fn families(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.families.extend(names.into_iter().map(Into::into));
        self
    }

    /// Says how much to generate, like `--parts`.
    pub fn parts(mut self, parts: Parts) -> Self {
        self.selection.parts = parts;
        self
    }

    /// Writes to `directory` instead of `OUT_DIR`.
    pub fn out_dir(mut self, directory: impl AsRef<Path>) -> Self {
        self.out_dir = Some(directory.as_ref().to_owned());
        self
    }

    /// Writes the file `name` in `OUT_DIR` if it changed, and returns its path. Lock files are read, never written.
    ///
    /// It tells Cargo of warnings, of every file that it read, and of the lock files and included files that it would
    /// have read if they existed. Cargo then no longer watches the rest of the package.
    ///
    /// # Errors
    /// If the description is wrong or the file cannot be written. The error prints as it does on the command line.
    pub fn generate(self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let cargo_dir = env::var_os("OUT_DIR").map(PathBuf::from);
        let out_dir = self.out_dir.as_ref().or(cargo_dir.as_ref());
        let path = out_dir.context("OUT_DIR is not set; outside a build script, call `Build::out_dir`")?.join(name);
        let (mut loaded, missing) = load(&self.input)?;
        let stand_ins = cargo_dir.map(|cargo_dir| watch::stand_ins(&missing, &path, &cargo_dir)).unwrap_or_default();
        for file in loaded.files.iter().chain(&stand_ins) {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        let stale_lock = loaded.lock_update.iter().map(|update| {
            Diagnostic::warning(format!("{update}, so those numbers can change"))
                .with_help("run `isagen lock` on the root file")
        });
        let slips = lint::shared_mnemonics(&loaded.isa).into_iter().map(|finding| loaded.warning(&finding));
        loaded.warnings.iter().cloned().chain(slips).chain(stale_lock).for_each(warn);
        self.selection.apply(&mut loaded.isa)?;
        loaded.require_byte_order()?;
        let generate = || emit::generate_to_compile(&loaded.isa, self.selection.parts, &Layout::Module, "cargo build");
        let (output, unchecked) = loaded.checking_text(generate)?;
        let output = output?;
        unchecked.into_iter().for_each(warn);
        output.write_sparing(&path, &loaded.files.iter().collect())?;
        Ok(path)
    }
}

fn warn(warning: Diagnostic) {
    // Cargo puts the word before each line itself.
    warning.to_string().trim_start_matches("warning: ").lines().for_each(|line| println!("cargo::warning={line}"));
}

/// Reads `input`. Also returns the places where it looked for a file in vain.
fn load(input: &Input) -> Result<(Loaded, Vec<PathBuf>)> {
    let missing = Arc::new(Mutex::new(BTreeSet::new()));
    let noted = Arc::clone(&missing);
    let read = move |path: &Path| {
        let file = fs::File::open(path).inspect_err(|_| noted.lock().unwrap().extend([path.to_owned()]))?;
        let (mut bytes, most) = (Vec::new(), Limits::default().memory);
        let is_whole = file.take(most as u64).read_to_end(&mut bytes)? < most;
        if is_whole { Ok(bytes) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    };
    let loaded = input.load_and_lock(input.loader().reader(read.clone()), read)?;
    let missing = missing.lock().unwrap().iter().cloned().collect();
    Ok((loaded, missing))
}
