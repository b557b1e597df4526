//! `isagen records`, which stands in for `llvm-tblgen`.

use std::{
    ffi::OsString,
    io::{self, Read},
    mem::ManuallyDrop,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use isa_codegen::{Input, InputOptions};
use isa_dsl::{LimitSetting, Records};
use isa_output::{Batch, Folders, Inputs, Output};

use crate::{Outcome, terminal};

/// The long flags that `llvm-tblgen` also takes with one dash.
const SINGLE_DASH_FLAGS: [&str; 6] =
    ["-print-records", "-dump-json", "-null-backend", "-write-if-changed", "-no-warn-on-unused-template-args", "-help"];

/// Evaluate any TableGen file and print its records, as llvm-tblgen does
#[derive(clap::Args)]
#[command(after_help = "The flags that llvm-tblgen has may be written with one dash, as in -dump-json.")]
pub struct Arguments {
    /// The root file, or - for standard input
    #[arg(default_value = "-")]
    root: PathBuf,
    /// Print every class and def as text (the default)
    #[arg(long, group = "action")]
    print_records: bool,
    /// Print every def as JSON
    #[arg(long, group = "action")]
    dump_json: bool,
    /// Evaluate everything and print nothing
    #[arg(long, group = "action")]
    null_backend: bool,
    /// Look for included files in this directory
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a name for #ifdef
    #[arg(short = 'D', long = "define", value_name = "NAME")]
    defines: Vec<String>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a Makefile rule that makes the output depend on the included files
    #[arg(short, long, value_name = "FILE", requires = "output")]
    dependencies: Option<PathBuf>,
    /// Leave the output file untouched if it would not change
    #[arg(long)]
    write_if_changed: bool,
    /// Change a limit: nesting, recursion, value-size, records, iterations or memory
    #[arg(long = "limit", value_name = "NAME=N")]
    limits: Vec<LimitSetting>,
    /// Accepted for the sake of existing build rules: there is no such warning
    #[arg(long, hide = true)]
    no_warn_on_unused_template_args: bool,
}

/// Puts a second dash on those flags that came with one.
pub fn double_dashes(arguments: &mut [OsString]) {
    for argument in arguments.iter_mut().take_while(|argument| **argument != "--") {
        if let Some(flag) = SINGLE_DASH_FLAGS.iter().find(|&flag| argument == flag) {
            *argument = format!("-{flag}").into();
        }
    }
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        // Freeing the records would only delay the exit.
        let records = ManuallyDrop::new(self.load()?);
        records.dumps().iter().for_each(terminal::report);
        self.write(&records)?;
        Ok(Outcome::Success)
    }

    /// Writes the output and the dependency file: both, or neither.
    fn write(&self, records: &Records) -> Result<(), isa_output::Error> {
        let inputs = Inputs::from_iter(records.files());
        let inputs = if self.root == Path::new("-") { inputs.with_stdin() } else { inputs };
        let open = |path| Output::open(path, &inputs, Folders::Create);
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let (mut output, rule) = (open(path)?, self.dependencies.as_deref().map(open).transpose()?);
        rule.iter().try_for_each(|rule| rule.refuse_output(&output))?;

        output.write_with(|out| match self {
            Self { null_backend: true, .. } => Ok(()),
            Self { dump_json: true, .. } => records.write_json(out),
            _ => records.write_text(out),
        })?;
        let mut batch = Batch::default();
        if let Some(mut rule) = rule {
            let mut included: Vec<_> = records.files().filter(|&file| file != self.root).map(make_word).collect();
            included.sort();
            included.insert(0, make_word(path) + ":");
            rule.write_with(|out| writeln!(out, "{}", included.join(" ")))?;
            batch.add(rule)?;
        }
        if !(self.write_if_changed && output.is_unchanged()) {
            batch.add(output)?;
        }
        batch.commit()
    }

    fn load(&self) -> Result<Records> {
        let options = InputOptions {
            // llvm-tblgen tries the working directory first.
            include_dirs: [&[PathBuf::new()], &self.include_dirs[..]].concat(),
            defines: self.defines.clone(),
            limits: self.limits.clone(),
            ..InputOptions::default()
        };
        let loader = Input { root: self.root.clone(), options, ..Input::default() }.loader();
        if self.root == Path::new("-") {
            let mut text = Vec::new();
            let most = LimitSetting::apply_all(&self.limits).memory as u64;
            io::stdin().take(most).read_to_end(&mut text).context("cannot read standard input")?;
            return Ok(loader.load_text("<stdin>", text)?);
        }
        let _spinner = terminal::spinner(format_args!("Reading {}", self.root.display()));
        Ok(loader.load(&self.root)?)
    }
}

/// `path` as one word of a Makefile.
fn make_word(path: &Path) -> String {
    path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
}
