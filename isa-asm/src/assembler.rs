//! The options of a run, and its results.

use std::path::PathBuf;

use typed_arena::Arena;

use crate::{
    Directive, Error, Errors, Fault, InstructionSet, Object,
    program::{Faults, Language, Meaning, Mutability, Program},
    read::{Handler, Reader},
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
    /// Assemble for a linker: an undefined symbol in an instruction or an integer is no error, and is listed in
    /// [`Object::unresolved`].
    pub keep_unresolved: bool,
}

/// All that a run gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly<E> {
    /// The object, or the first [`MAX_ERRORS`](crate::MAX_ERRORS) errors.
    pub result: Result<Object, Errors<E>>,
    /// As many of the warnings.
    pub warnings: Vec<Error<E>>,
    /// The lines of `.print`.
    pub printed: String,
    /// The files that `.include` and `.incbin` read.
    pub files: Vec<PathBuf>,
}

/// Assembles sources for one instruction set.
pub struct Assembler<'a, E> {
    isa: &'a dyn InstructionSet<Error = E>,
    options: Options,
    handler: Option<Handler<'a, E>>,
}

impl<'a, E> Assembler<'a, E> {
    /// An assembler with the default [`Options`].
    pub fn new(isa: &'a impl InstructionSet<Error = E>) -> Self {
        Self { isa, options: Options::default(), handler: None }
    }

    /// Sets the options.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Lets `handler` take each directive that the assembler does not know. It is called once for each, in the order of
    /// the source, so it may keep state. It must read all arguments, or return [`Directive::unsupported`].
    pub fn directives(
        self,
        handler: &'a mut impl for<'s> FnMut(&mut Directive<'_, 's, '_, E>) -> Result<(), Fault<'s, E>>,
    ) -> Self {
        Self { handler: Some(handler), ..self }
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
        let Self { isa, options, handler } = self;
        let (lexer, texts) = (Lexer::new(isa.dialect()), Arena::new());
        let language = Language { isa, dialect: isa.dialect(), lexer: &lexer };
        let program = Program::new(language, options.origin, options.keep_unresolved);
        let mut reader = Reader::new(program, &texts, options.include_dirs.as_deref(), handler);
        reader.start(options.path.as_deref(), source);
        for (name, value) in language.dialect.symbols.iter().chain(&options.symbols) {
            let defined = reader.define(name, Mutability::Variable, Meaning::Constant { value: *value, time: 0 });
            defined.unwrap_or_else(|fault| reader.program.errors.add(0, fault));
        }
        reader.run();
        let Reader { mut program, map, files, printed, is_aborted, .. } = reader;
        let object = if is_aborted { None } else { program.finish() };
        let locate = |faults: Faults<'_, E>| faults.into_faults().map(|fault| map.locate(fault)).collect();
        let result = object.ok_or_else(|| Errors(locate(program.errors)));
        Assembly { result, warnings: locate(program.warnings), printed, files: files.paths }
    }
}
