//! Runs other programs.

use std::{
    fs::{self, File},
    io::{Seek, Write},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// What one run of a program took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// Wall-clock time.
    pub time: Duration,
    /// The CPU time of all its processes.
    pub cpu_time: Duration,
    /// The peak resident size of its largest process, in bytes.
    pub memory: u64,
}

/// Runs `command`, which must succeed, and discards its output.
pub fn cost(command: &mut Command) -> Result<Cost> {
    let errors = tempfile::NamedTempFile::new()?;
    command.stdout(Stdio::null()).stderr(File::create(&errors)?);
    // On Linux a child's peak starts at its parent's, which this resets.
    let _ = fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let usage = command.spawn().with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    let time = start.elapsed();
    ensure!(usage.status.success(), "{command:?} failed\n{}", fs::read_to_string(&errors)?);
    Ok(Cost { time, cpu_time: usage.rusage.utime + usage.rusage.stime, memory: usage.rusage.maxrss })
}

/// Runs `command`, which must succeed, on `input`, and returns what it prints.
pub fn output(command: &mut Command, input: &str) -> Result<String> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let output = command.stdin(file).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
