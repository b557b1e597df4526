//! Loads a description, and hands its records to the reader that understands them.

use std::{
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use isa_dsl::{Diagnostic, Diagnostics, LimitSetting, Loader, Records};

use crate::{
    emit::Layout,
    lint::Finding,
    lock::{self, Locks},
    lower::LimitError,
    model::{Id, Isa, Opcode},
    parallel::{self, with_stack},
    read::{
        llvm::{self, ByteOrder},
        vocabulary,
    },
    round_trip::{self, Effort, Fault},
    select::Selection,
};

/// A root file, and all else that decides what it describes.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Input {
    /// The description: a .td file in our vocabulary, or the root of an LLVM back end
    pub root: PathBuf,
    /// How to read it.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub options: InputOptions,
    /// What to make of its lock file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub lock: lock::Mode,
}

/// How to read a description.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct InputOptions {
    /// Look for included files in this directory first
    #[cfg_attr(feature = "cli", arg(short = 'I', long = "include-dir", value_name = "DIR"))]
    pub include_dirs: Vec<PathBuf>,
    /// Define a name for #ifdef
    #[cfg_attr(feature = "cli", arg(short = 'D', long = "define", value_name = "NAME"))]
    pub defines: Vec<String>,
    /// A side file that says what an LLVM back end's C++ does. It adds to the built-in one, and overrides it
    #[cfg_attr(feature = "cli", arg(long = "with", value_name = "FILE"))]
    pub side_file: Option<PathBuf>,
    /// Leave out the built-in side file of an LLVM back end
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_built_in: bool,
    /// The byte order of an LLVM back end, which its records do not give
    #[cfg_attr(feature = "cli", arg(long, value_name = "ORDER"))]
    pub byte_order: Option<ByteOrder>,
    /// The byte order of the object file that is to be read. Without `byte_order`, a back end that has both takes it.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub object_order: Option<ByteOrder>,
    /// Change a limit: nesting, recursion, value-size, records, iterations or memory
    #[cfg_attr(feature = "cli", arg(long = "limit", value_name = "NAME=N"))]
    pub limits: Vec<LimitSetting>,
}

/// A description that has been read.
pub struct Loaded {
    /// The records of the root file.
    pub records: Records,
    /// The instruction set.
    pub isa: Isa,
    /// What is suspicious in the description.
    pub warnings: Vec<Diagnostic>,
    /// Every file that was read from disk.
    pub files: Vec<PathBuf>,
    /// What the root's lock file lacks, if it has one and that is out of date.
    pub lock_update: Option<lock::Update>,
    /// The byte order that the encodings of an LLVM back end were given, where nothing settles that.
    pub assumed_order: Option<ByteOrder>,
    /// The [byte order of the object file](InputOptions::object_order), if the encodings have taken it.
    pub object_order: Option<ByteOrder>,
}

impl Loaded {
    /// Checks that the bytes of the encodings, if there are any, are not a guess.
    ///
    /// # Errors
    /// If the byte order is [assumed](Self::assumed_order).
    pub fn require_byte_order(&self) -> Result<(), Diagnostic> {
        if self.assumed_order.is_none() || self.isa.codec.is_err() {
            return Ok(());
        }
        Err(Diagnostic::error(format!("the records of `{}` do not give its byte order", self.isa.name))
            .with_help("pass `--byte-order little` or `--byte-order big`, or set `ByteOrder` in a side file"))
    }

    /// `finding` as a warning that shows the definitions that it is about.
    pub fn warning(&self, finding: &Finding) -> Diagnostic {
        let at = |opcode: Option<Id<Opcode>>, message: String| {
            let record = opcode.and_then(|opcode| self.records.def(&self.isa.opcodes[opcode].name));
            record.map_or_else(|| Diagnostic::warning(&message), |record| record.warning(&message))
        };
        let warning = at(finding.opcode, format!("{} [{}]", finding.message, finding.lint.id()));
        let other =
            finding.other.map(|other| at(Some(other), format!("`{}` is defined here", self.isa.opcodes[other].name)));
        other.into_iter().fold(warning, Diagnostic::with_related)
    }

    /// Checks that the text of each form parses back with its meaning. Gives a warning if that cannot be tried.
    ///
    /// # Errors
    /// One for each of the first few [faults](round_trip::faults).
    pub fn check_text(&self, effort: Effort) -> Result<Option<Diagnostic>, Diagnostics> {
        self.report(round_trip::faults(&self.isa, effort))
    }

    /// Does `work` beside a quick [`check_text`](Self::check_text), and gives the results of both.
    ///
    /// # Errors
    /// Those of the check.
    pub fn checking_text<T>(&self, work: impl FnOnce() -> T) -> Result<(T, Option<Diagnostic>), Diagnostics> {
        let isa = &self.isa;
        let (result, faults) = parallel::join(work, || round_trip::faults(isa, Effort::Quick));
        Ok((result, self.report(faults)?))
    }

    fn report(&self, faults: Result<Vec<Fault>, LimitError>) -> Result<Option<Diagnostic>, Diagnostics> {
        const MOST_ERRORS: usize = 20;
        let faults = match faults {
            Ok(faults) => faults,
            Err(limit) => return Ok(Some(Diagnostic::warning(format!("the text was not checked, since {limit}")))),
        };
        let mut errors = Diagnostics::default();
        faults.iter().take(MOST_ERRORS).for_each(|fault| errors.push(fault.diagnostic(&self.isa, &self.records)));
        if faults.len() > MOST_ERRORS {
            errors.push(Diagnostic::error(format!("the text has {} more faults", faults.len() - MOST_ERRORS)));
        }
        if errors.is_empty() { Ok(None) } else { Err(errors) }
    }
}

impl Input {
    /// The description at `root`, with default options.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    /// A loader with the defines, the include directories, and the vocabulary.
    ///
    /// After the given directories comes the root's own. A root in `X/lib/Target/T` also gets `X/include` and
    /// `X/lib/Target`.
    pub fn loader(&self) -> Loader {
        let directories = self.options.include_dirs.iter().cloned().chain(implied_include_dirs(&self.root));
        let loader = directories
            .fold(Loader::new().limits(LimitSetting::apply_all(&self.options.limits)), |loader, directory| {
                loader.include_dir(directory)
            });
        let loader = self.options.defines.iter().fold(loader, |loader, name| loader.define(name));
        vocabulary::FILES.iter().fold(loader, |loader, &(name, text)| loader.embed(name, text))
    }

    /// Reads the description.
    ///
    /// # Errors
    /// If a file is missing or wrong, or the records describe no instruction set.
    pub fn load(&self) -> Result<Loaded, Diagnostics> {
        self.load_with(self.loader())
    }

    /// Reads the description with `loader`, which is [`loader`](Self::loader) with any changes. The side file and
    /// lock files always come from disk.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_with(&self, loader: Loader) -> Result<Loaded, Diagnostics> {
        self.load_and_lock(loader, |path| fs::read(path))
    }

    /// As [`load_with`](Self::load_with), with `read` for the side file and lock files.
    pub(crate) fn load_and_lock(
        &self,
        loader: Loader,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Clone + Send + Sync + 'static,
    ) -> Result<Loaded, Diagnostics> {
        let records = loader.load(&self.root)?;
        let mut files: Vec<PathBuf> = records.files().map(Into::into).collect();

        let mut object_order = None;
        let llvm::Read { mut isa, warnings, assumed_order } = if let Some(definition) =
            records.derived_from("IsaDefinition").next()
        {
            if self.options.side_file.is_some() || self.options.byte_order.is_some() {
                let message =
                    "`--with` and `--byte-order` are for LLVM back ends, but this description is in our vocabulary";
                return Err(definition.error(message).into());
            }
            let (isa, warnings) = with_stack(|| vocabulary::read(&records))?;
            llvm::Read { isa, warnings, assumed_order: None }
        } else if let Some(target) = llvm::target(&records)? {
            files.extend(llvm::fixed_opcodes_file(&records));
            let given = self.options.byte_order;
            let mut side_files = self.side_files(&records, target.name(), given, read.clone())?;
            if given.is_none() && self.options.object_order.is_some() && llvm::is_bi_endian(&side_files)? {
                object_order = self.options.object_order;
                side_files = self.side_files(&records, target.name(), object_order, read.clone())?;
            }
            files.extend(self.options.side_file.iter().cloned());
            files.extend(side_files.iter().flat_map(|file| file.records.files()).map(Into::into));
            let options = llvm::Options { byte_order: given.or(object_order), side_files: &side_files };
            with_stack(|| llvm::read(&records, target, options))?
        } else {
            return Err(Diagnostic::error(format!("{} describes no instruction set", self.root.display()))
                .with_help("the root file needs a def of `IsaDefinition` from \"isa/Isa.td\", or of LLVM's `Target`")
                .into());
        };
        let Locks { files: locks, update: lock_update } =
            lock::apply(&mut isa, &self.root, records.files(), self.lock, read).map_err(Diagnostic::error)?;
        files.extend(locks);
        Ok(Loaded { records, isa, warnings, files, lock_update, assumed_order, object_order })
    }

    /// The built-in side file of the back end `name`, and then the user's.
    fn side_files(
        &self,
        back_end: &Records,
        name: &str,
        order: Option<ByteOrder>,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Clone + Send + Sync + 'static,
    ) -> Result<Vec<llvm::SideFile>, Diagnostics> {
        let ordered = |loader: Loader| match order {
            Some(ByteOrder::Little) => loader.define("LITTLE_ENDIAN"),
            Some(ByteOrder::Big) => loader.define("BIG_ENDIAN"),
            None => loader,
        };
        let mut all = Vec::new();
        let built_in = llvm_defs::FILES.iter().find(|(file, _)| file.strip_suffix(".td") == Some(name));
        if let Some((file, text)) = built_in.filter(|_| !self.options.no_built_in) {
            let embedded = vocabulary::FILES.iter().chain(llvm_defs::FILES);
            let loader = ordered(embedded.fold(Loader::new(), |loader, &(name, text)| loader.embed(name, text)));
            let records = llvm::load_side_file(&loader, &Path::new("llvm-defs").join(file), text.as_bytes(), back_end)?;
            all.push(llvm::SideFile { records, is_built_in: true });
        }
        if let Some(path) = &self.options.side_file {
            let text =
                read(path).map_err(|error| Diagnostic::error(format!("cannot read `{}`: {error}", path.display())))?;
            let loader = ordered(Self { root: path.clone(), ..self.clone() }.loader().reader(read));
            all.push(llvm::SideFile {
                records: llvm::load_side_file(&loader, path, &text, back_end)?,
                is_built_in: false,
            });
        }
        Ok(all)
    }

    /// The arguments that name this input on a command line, where `shown` is the part of each path to give.
    pub fn arguments(&self, shown: fn(&Path) -> &Path) -> String {
        let word = |path: &Path| shell_word(&shown(path).to_string_lossy());
        let mut words = word(&self.root);
        words.extend(self.options.defines.iter().map(|define| format!(" -D {}", shell_word(define))));
        words.extend(self.options.side_file.iter().map(|path| format!(" --with {}", word(path))));
        words += if self.options.no_built_in { " --no-built-in" } else { "" };
        words
            + match self.options.byte_order {
                Some(ByteOrder::Little) => " --byte-order little",
                Some(ByteOrder::Big) => " --byte-order big",
                None => "",
            }
    }

    /// The command that regenerates the output. It names files without their directories, so that the output is the
    /// same on every machine.
    pub fn command(&self, layout: &Layout, selection: &Selection) -> String {
        let mut command = format!("isagen gen {}", self.arguments(|path| path.file_name().map_or(path, Path::new)));
        command.extend(selection.options().iter().map(|(option, value)| format!(" {option} {}", shell_word(value))));
        match layout {
            Layout::Module => command + " -o FILE",
            Layout::Crate(name) => format!("{command} --crate {name} -o DIRECTORY"),
        }
    }
}

/// `text` as one word for a POSIX shell.
fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "+,-./=@_".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

fn implied_include_dirs(root: &Path) -> Vec<PathBuf> {
    let own = root.parent().unwrap_or(Path::new(""));
    let in_tree = |directory: &Path| {
        let targets = directory.ancestors().skip(1).find(|ancestor| ancestor.ends_with("lib/Target"))?;
        Some([targets.parent()?.with_file_name(OsStr::new("include")), targets.to_owned()])
    };
    let tree = in_tree(own).or_else(|| in_tree(root.canonicalize().ok()?.parent()?));
    [own.to_owned()].into_iter().chain(tree.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_in_an_llvm_tree_finds_its_includes() {
        let found = implied_include_dirs(Path::new("x/lib/Target/Toy/Toy.td"));
        assert_eq!(found, ["x/lib/Target/Toy", "x/include", "x/lib/Target"].map(PathBuf::from));
        assert_eq!(implied_include_dirs(Path::new("td/Toy.td")), [PathBuf::from("td")]);
    }

    #[test]
    fn the_command_has_no_directories_and_quotes_its_words() {
        let mut input = Input::new("/home/toy/it's.td");
        input.options.defines.push("WIDE".into());
        assert_eq!(input.command(&Layout::Module, &Selection::default()), r"isagen gen 'it'\''s.td' -D WIDE -o FILE");
    }
}
