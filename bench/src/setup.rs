//! Where the programs and the inputs are.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{Options, measure};

/// All that comparisons share.
pub struct Setup {
    /// The back ends that the user chose.
    pub targets: Vec<String>,
    /// How often to time each command.
    pub runs: u32,
    llvm: PathBuf,
    tools: PathBuf,
    /// Where the workspace's release binaries are.
    binaries: PathBuf,
    scratch: TempDir,
}

/// The root of this repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate lies in the workspace")
}

/// The Cargo that runs us.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

impl Setup {
    /// Checks the inputs, and builds the workspace's binaries.
    pub fn new(options: &Options) -> Result<Self> {
        let back_ends = options.llvm.join("lib/Target");
        let mut targets = options.targets.clone();
        let listing = fs::read_dir(&back_ends).with_context(|| format!("cannot list {}", back_ends.display()))?;
        if targets == ["all"] {
            let directories = listing.flatten().filter(|entry| entry.path().is_dir());
            targets = directories.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
            targets.sort();
        }
        let build = ["build", "--release", "--package", "isa-codegen", "--package", "amdgpu-mc"];
        ensure!(cargo().args(build).current_dir(repository()).status()?.success(), "the workspace does not build");
        let target_dir = env::var_os("CARGO_TARGET_DIR").map_or_else(|| repository().join("target"), PathBuf::from);
        Ok(Self {
            targets,
            runs: options.runs,
            llvm: options.llvm.clone(),
            tools: options.tools.clone().unwrap_or_default(),
            binaries: target_dir.join("release"),
            scratch: tempfile::tempdir()?,
        })
    }

    /// One of our programs.
    pub fn ours(&self, name: &str) -> Command {
        Command::new(self.binaries.join(name))
    }

    /// One of LLVM's programs.
    pub fn theirs(&self, name: &str) -> Command {
        Command::new(self.tools.join(name))
    }

    /// A path that is removed when the run ends.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The root file of a back end.
    pub fn root(&self, target: &str) -> PathBuf {
        let stem = if target == "PowerPC" { "PPC" } else { target };
        self.llvm.join(format!("lib/Target/{target}/{stem}.td"))
    }

    /// `llvm-tblgen` with `action` on a back end.
    pub fn tblgen(&self, target: &str, action: &str) -> Command {
        let mut command = self.theirs("llvm-tblgen");
        for directory in [&format!("lib/Target/{target}"), "include", "lib/Target"] {
            command.arg("-I").arg(self.llvm.join(directory));
        }
        command.arg(action).arg(self.root(target));
        command
    }

    /// `isagen gen`, writing the crate `isa` for a back end to `directory`.
    pub fn generate(&self, target: &str, directory: &Path) -> Command {
        self.generate_crate(target, "isa", directory)
    }

    /// The same for a crate called `name`.
    pub fn generate_crate(&self, target: &str, name: &str, directory: &Path) -> Command {
        let mut command = self.ours("isagen");
        command.arg("gen").arg(self.root(target)).args(["--crate", name, "-o"]).arg(directory);
        command
    }

    /// The lowest cost of the command that `prepare` returns for each run.
    pub fn fastest(&self, prepare: impl FnMut() -> Command) -> Result<measure::Cost> {
        self.fastest_of(1, prepare)
    }

    /// The same, with `times` as many runs, for a command that is short enough to be noisy.
    pub fn fastest_of(&self, times: u32, mut prepare: impl FnMut() -> Command) -> Result<measure::Cost> {
        let costs = (0..self.runs * times).map(|_| measure::cost(&mut prepare())).collect::<Result<Vec<_>>>()?;
        costs.into_iter().min_by_key(|cost| cost.time).context("there was no run")
    }
}
