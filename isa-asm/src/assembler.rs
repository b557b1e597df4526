//! The options of a run, and its results.

use std::path::PathBuf;

use typed_arena::Arena;

use crate::{
    Error, Errors, Extension, InstructionSet, Object,
    program::{Faults, Language, Meaning, Mutability, Program},
    read::Reader,
    source::lexer::Lexer,
};

/// What a run is told, beside its source.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The source's path. Errors show it, and includes are also looked for beside it.
    pub path: Option<PathBuf>,
    /// Where `.include` and `.incbin` look after the current folder. With `None` they are errors, and no file is read.
    pub include_dirs: Option<Vec<PathBuf>>,
    /// Symbols that have a value before the source starts, as `--defsym` gives them.
    pub symbols: Vec<(String, i64)>,
    /// The address of `.text`.
    pub origin: u64,
    /// Assemble for a linker. Each section starts at 0, and a symbol need not be defined. [`Object::references`] lists the
    /// integers that depend on an address, and the instructions that name anything but local labels of their section.
    pub relocatable: bool,
}

/// All that a run gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly<E, T = Object> {
    /// The object, or the first [`MAX_ERRORS`](crate::MAX_ERRORS) errors.
    pub result: Result<T, Errors<E>>,
    /// As many of the warnings.
    pub warnings: Vec<Error<E>>,
    /// The lines of `.print`.
    pub printed: String,
    /// The files that `.include` and `.incbin` read.
    pub files: Vec<PathBuf>,
}

impl<E, T> Assembly<E, T> {
    /// The same run, with what `convert` makes of its object.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Assembly<E, U> {
        Assembly { result: self.result.map(convert), warnings: self.warnings, printed: self.printed, files: self.files }
    }
}

/// Assembles sources for one instruction set.
pub struct Assembler<'a, E> {
    isa: &'a dyn InstructionSet<Error = E>,
    options: Options,
    extension: Option<&'a mut dyn Extension<E>>,
}

impl<'a, E> Assembler<'a, E> {
    /// An assembler with the default [`Options`].
    pub fn new(isa: &'a impl InstructionSet<Error = E>) -> Self {
        Self { isa, options: Options::default(), extension: None }
    }

    /// Sets the options.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Adds the directives of a file format.
    pub fn extension(self, extension: &'a mut impl Extension<E>) -> Self {
        Self { extension: Some(extension), ..self }
    }

    /// Assembles `source`, which may start with a byte-order mark.
    pub fn assemble(self, source: &str) -> Assembly<E> {
        self.run(Ok(source))
    }

    /// Like [`assemble`](Self::assemble), for the bytes of a file. They must be UTF-8.
    pub fn assemble_bytes(self, source: &[u8]) -> Assembly<E> {
        self.run(Err(source))
    }

    fn run(self, source: Result<&str, &[u8]>) -> Assembly<E> {
        let Self { isa, options, extension } = self;
        let (lexer, texts) = (Lexer::new(isa.dialect()), Arena::new());
        let language = Language { isa, dialect: isa.dialect(), lexer: &lexer };
        let program = Program::new(language, options.origin, options.relocatable);
        let mut reader = Reader::new(program, &texts, options.include_dirs.as_deref(), extension);
        reader.start(options.path.as_deref(), source);
        let (symbols, dialect) = (&mut reader.program.symbols, language.dialect);
        dialect.symbols.iter().for_each(|(name, value)| symbols.predefine(name, *value, 0));
        dialect.counters.iter().for_each(|name| symbols.predefine(name, 0, 0));
        for (name, value) in &options.symbols {
            let defined = reader.define(name, Mutability::Variable, Meaning::Constant { value: *value, time: 0 });
            defined.unwrap_or_else(|fault| reader.program.errors.add(0, fault));
        }
        reader.run();
        let Reader { mut program, map, files, printed, is_aborted, extension, .. } = reader;
        let object = if is_aborted { None } else { program.finish(extension) };
        let locate = |faults: Faults<'_, E>| faults.into_faults().map(|fault| map.locate(fault)).collect();
        let result = object.ok_or_else(|| Errors(locate(program.errors)));
        Assembly { result, warnings: locate(program.warnings), printed, files: files.paths }
    }
}
