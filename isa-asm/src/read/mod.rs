//! Reads a source once, in order: expands its macros, takes its conditions, and builds a [`Program`].

mod conditions;
mod counters;
mod custom;
mod directives;
mod files;
mod macro_text;
mod macros;
mod sections;
mod symbols;

use std::{mem, path::PathBuf, rc::Rc};

use rustc_hash::FxHashMap;
use typed_arena::Arena;

pub use custom::Directive;
pub(crate) use directives::Kind;
use symbols::Quoted;

use crate::{
    ErrorKind, Extension, MAX_CODE_SIZE, MAX_DEPTH, MAX_EXPANDED_BYTES, MAX_EXPANDED_STATEMENTS, SectionKind, Value,
    error::Fault,
    program::{Action, Language, Meaning, Mutability, Point, Program},
    source::{
        arguments::Arguments,
        lexer::{self, Cursor, offset_in},
        map::{Source, SourceMap, Span},
        scan::{Found, Scan},
    },
};

type Outcome<'a, E, T = ()> = Result<T, Fault<'a, E>>;

/// A text that is being read.
struct Frame<'a> {
    source: usize,
    cursor: Cursor<'a>,
    scan: Option<Box<Scan>>,
    is_expansion: bool,
    /// Whether its statements count towards [`MAX_EXPANDED_STATEMENTS`].
    is_counted: bool,
    /// How many conditions were open at its start.
    conditions: usize,
    /// The folder of the innermost file.
    folder: Option<Rc<PathBuf>>,
}

pub(crate) struct Reader<'a, 'h, E> {
    pub(crate) program: Program<'a, E>,
    pub(crate) map: SourceMap<'a>,
    pub(crate) files: files::Files<'a>,
    pub(crate) printed: String,
    /// Whether a limit or `.abort` cut the reading short.
    pub(crate) is_aborted: bool,
    language: Language<'a, E>,
    texts: &'a Arena<String>,
    pub(crate) extension: Option<&'h mut dyn Extension<E>>,
    uncounted: counters::Uncounted<'a>,
    frames: Vec<Frame<'a>>,
    conditions: Vec<conditions::Condition<'a>>,
    macros: FxHashMap<&'a str, Rc<macro_text::Macro<'a>>>,
    /// Whether `.altmacro` is on.
    is_alternate: bool,
    /// How many macros have been called.
    calls: usize,
    expanded_statements: usize,
    expanded_bytes: usize,
    sections: sections::Stack<'a>,
    time: usize,
}

impl<'a, 'h, E> Reader<'a, 'h, E> {
    pub(crate) fn new(
        program: Program<'a, E>,
        texts: &'a Arena<String>,
        include_dirs: Option<&'a [PathBuf]>,
        extension: Option<&'h mut dyn Extension<E>>,
    ) -> Self {
        Self {
            language: program.language,
            uncounted: counters::Uncounted::new(program.language.dialect),
            program,
            map: SourceMap::default(),
            files: files::Files::new(include_dirs),
            printed: String::new(),
            is_aborted: false,
            texts,
            extension,
            frames: Vec::new(),
            conditions: Vec::new(),
            macros: FxHashMap::default(),
            is_alternate: false,
            calls: 0,
            expanded_statements: 0,
            expanded_bytes: 0,
            sections: sections::Stack::new(),
            time: 0,
        }
    }

    /// Reads until the outermost file ends.
    pub(crate) fn run(&mut self) {
        while let Some(frame) = self.frames.last_mut() {
            let Some(statement) = frame.cursor.next(self.language.lexer) else {
                self.leave();
                continue;
            };
            let cost = usize::from(frame.is_counted);
            if let Err(fault) = self.line(statement, cost) {
                self.program.errors.add(self.time, fault);
            }
        }
        if self.language.dialect.counters.iter().any(|name| self.program.symbols.is_assigned(name)) {
            self.count();
        }
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("a statement comes from a frame")
    }

    /// `text`, which is a slice of the text that is being read.
    fn span(&mut self, text: &'a str) -> Span<'a> {
        Span { source: self.frame().source, text }
    }

    fn point(&self) -> Point {
        self.program.point(self.sections.current, self.time)
    }

    /// Stops reading. What follows a runaway macro would only repeat its error.
    fn abort(&mut self, at: &'a str, kind: ErrorKind<E>) -> Fault<'a, E> {
        self.is_aborted = true;
        self.frames.clear();
        Fault { at, kind }
    }

    /// Counts expanded statements and text against their limits.
    fn spend(&mut self, at: &'a str, statements: usize, bytes: usize) -> Outcome<'a, E> {
        self.expanded_statements = self.expanded_statements.saturating_add(statements);
        self.expanded_bytes = self.expanded_bytes.saturating_add(bytes);
        let fits = self.expanded_statements <= MAX_EXPANDED_STATEMENTS && self.expanded_bytes <= MAX_EXPANDED_BYTES;
        if fits { Ok(()) } else { Err(self.abort(at, ErrorKind::TooMuchText)) }
    }

    /// Goes on with `source`, and comes back when it ends.
    fn enter(&mut self, source: Source<'a>) -> Outcome<'a, E> {
        if let Some(call) = source.call.filter(|_| self.frames.len() > MAX_DEPTH) {
            return Err(self.abort(call.text, ErrorKind::TooDeep));
        }
        let (cursor, conditions) = (Cursor::new(source.text), self.conditions.len());
        let (source, folder) = (self.map.add(source), self.frames.last().and_then(|frame| frame.folder.clone()));
        self.frames.push(Frame {
            source,
            cursor,
            scan: None,
            is_expansion: true,
            is_counted: true,
            conditions,
            folder,
        });
        Ok(())
    }

    /// Ends a text. A condition may reach out of an included file, and out of nothing else.
    fn leave(&mut self) {
        let Some(frame) = self.frames.pop().filter(|frame| frame.is_expansion || self.frames.is_empty()) else {
            return;
        };
        for open in self.conditions.drain(frame.conditions.min(self.conditions.len())..) {
            self.program.errors.add(self.time, Fault { at: open.at, kind: ErrorKind::Unclosed(".endif".into()) });
        }
    }

    /// Takes a statement with its labels. Each of those counts as `cost` expanded statements.
    fn line(&mut self, mut statement: &'a str, cost: usize) -> Outcome<'a, E> {
        if self.is_skipping() {
            return self.spend(statement, cost, 0).and_then(|()| self.skip(statement));
        }
        while !statement.is_empty() {
            if self.uncounted.may_be_named_in(statement) {
                self.count();
            }
            self.time += 1;
            self.spend(statement, cost, 0)?;
            let Some(may_be_plain) = self.take_run(statement) else { break };
            if let Some((name, mutability, value)) = self.infix_assignment(statement) {
                return self.define(name, mutability, self.meaning(value));
            }
            let label = self.language.lexer.split_label(statement).or_else(|| self.bare_label(statement));
            let Some((name, rest)) = label else {
                return self.statement(statement, may_be_plain);
            };
            self.label(name).unwrap_or_else(|fault| self.program.errors.add(self.time, fault));
            statement = rest;
        }
        Ok(())
    }

    /// The parts of `NAME equ VALUE`, where the dialect has such a name for an assignment. A colon may follow `NAME`.
    fn infix_assignment(&self, statement: &'a str) -> Option<(&'a str, Mutability, &'a str)> {
        let Language { dialect, lexer, .. } = self.language;
        if dialect.directives.is_empty() {
            return None;
        }
        let (name, rest) = lexer.split_label(statement).unwrap_or_else(|| lexer.split_name(statement));
        let (directive, value) = lexer.split_name(rest.trim_ascii_start());
        let Some(Kind::Assign(mutability)) = Kind::named(directive, dialect) else { return None };
        // `start: .set size, 4` is a label, and an assignment to another name.
        let after_name = lexer.split_name(value.trim_ascii_start()).1.trim_ascii_start();
        let is_prefix = after_name.starts_with([',', '=']) && !after_name.starts_with("==");
        (!name.is_empty() && !is_prefix && !value.is_empty()).then_some((name, mutability, value.trim_ascii_start()))
    }

    /// The label without a colon that `statement` starts with, if any, and the statement after it.
    fn bare_label(&self, statement: &'a str) -> Option<(&'a str, &'a str)> {
        let Language { dialect, lexer, .. } = self.language;
        let text = self.frames.last().filter(|_| dialect.bare_labels)?.cursor.text();
        let before = text.get(..statement.as_ptr().addr().checked_sub(text.as_ptr().addr())?)?;
        let (name, rest) = lexer.split_name(statement);
        let is_label = matches!(before.chars().next_back(), None | Some('\n' | '\r' | '\u{feff}'))
            && rest.bytes().next().is_none_or(|next| next.is_ascii_whitespace())
            && !rest.trim_ascii_start().starts_with('=')
            && !name.starts_with('.')
            && !self.macros.contains_key(name)
            && Kind::named(name, dialect).is_none()
            && !self.program.is_instruction(statement, 0);
        is_label.then_some((name, rest.trim_ascii_start()))
    }

    /// Takes the run of plain statements that starts with `statement`, if the scan found one and it applies.
    /// Otherwise tells whether the statement may be plain.
    fn take_run(&mut self, statement: &'a str) -> Option<bool> {
        let Some(Frame { scan: Some(scan), cursor, .. }) = self.frames.last_mut() else { return Some(true) };
        let start = offset_in(cursor.text(), statement);
        let (end, bytes, is_code) = match scan.find(start) {
            Found::Run { end, bytes, is_code } => (end, bytes, is_code),
            found => return Some(matches!(found, Found::Plain)),
        };
        // A macro may have the name of an instruction.
        let (lexer, mut run) = (self.language.lexer, Cursor::new(&cursor.text()[start..end]));
        let mut names = std::iter::from_fn(|| run.next(lexer)).map(|statement| lexer.split_name(statement).0);
        let section = &mut self.program.sections[self.sections.current];
        if section.flags.kind == SectionKind::Zeros
            || !self.macros.is_empty() && names.any(|name| self.macros.contains_key(name))
        {
            return Some(true);
        }
        if is_code {
            self.uncounted.finished(self.sections.current, section.bytes.len()..section.bytes.len() + bytes.len());
        }
        section.bytes.extend_from_slice(bytes);
        cursor.skip_to(end);
        None
    }

    fn label(&mut self, name: &'a str) -> Outcome<'a, E> {
        let meaning = Meaning::Label(self.point());
        if lexer::is_numeric(name) {
            self.program.symbols.define(name, Mutability::Variable, meaning);
            return Ok(());
        }
        self.define(name, Mutability::Fixed, meaning)
    }

    pub(crate) fn define(&mut self, name: &'a str, mutability: Mutability, meaning: Meaning<'a>) -> Outcome<'a, E> {
        if !self.language.lexer.is_free_name(name, self.language.isa) {
            return Err(Fault { at: name, kind: ErrorKind::ReservedName(name.to_owned()) });
        }
        let is_new = self.program.symbols.define(name, mutability, meaning);
        if is_new { Ok(()) } else { Err(Fault { at: name, kind: ErrorKind::Redefined(name.to_owned()) }) }
    }

    /// What `text` means here: a number if it has one already, or else an expression for the passes.
    fn meaning(&self, text: &'a str) -> Meaning<'a> {
        match self.program.constant(text) {
            Ok((value, len)) if text[len..].trim_ascii().is_empty() => {
                Meaning::Constant { value: value.number(), time: self.time }
            }
            _ => Meaning::expression(text, self.point()),
        }
    }

    /// Takes a statement that has no label.
    fn statement(&mut self, statement: &'a str, may_be_plain: bool) -> Outcome<'a, E> {
        let Language { dialect, lexer, .. } = self.language;
        let value_after = |rest: &'a str| rest.trim_ascii_start().strip_prefix('=').filter(|it| !it.starts_with('='));
        if let Some(value) = statement.strip_prefix(&dialect.here).and_then(value_after) {
            return self.origin(statement, value.trim_ascii_start());
        }
        let (name, rest) = lexer.split_name(statement);
        if name.is_empty() && self.respell(statement, Quoted::First)? {
            return Ok(());
        }
        if let Some(value) = value_after(rest).filter(|_| !name.is_empty())
            && (self.program.symbols.is_defined(name)
                || !self.program.is_instruction(statement, offset_in(statement, value) - 1))
        {
            if self.respell(statement, Quoted::All)? {
                return Ok(());
            }
            return self.define(name, Mutability::Variable, self.meaning(value.trim_ascii_start()));
        }
        if let Some(called) = self.macros.get(name) {
            return self.call(&Rc::clone(called), name, rest);
        } else if name.starts_with('.') || Kind::named(name, dialect).is_some() {
            let arguments = Arguments::new(rest, self.language);
            return match Kind::named(name, dialect) {
                Some(kind) if kind.takes_names() && self.respell(statement, Quoted::All)? => Ok(()),
                Some(kind) => self.directive(kind, statement, name, arguments),
                None => self.custom(name, arguments),
            };
        }
        self.instruction(statement, rest, may_be_plain)
    }

    /// Takes an instruction with these `operands`. Unless it `may_be_plain`, it is known to name something.
    fn instruction(&mut self, statement: &'a str, operands: &str, may_be_plain: bool) -> Outcome<'a, E> {
        let (Language { isa, dialect, lexer }, section) = (self.language, self.sections.current);
        let start = self.program.sections[section].bytes.len();
        let assemble = |program: &Program<'a, E>, out: &mut _| {
            let constant = |name: &str| program.symbols.constant(name).map(Value::Constant);
            (may_be_plain || lexer.words(operands).any(|(word, _)| constant(word).is_some()))
                && isa.assemble_plain(statement, &constant, out)
        };
        if self.emit(statement, assemble)? {
            self.uncounted.finished(section, start..self.program.sections[section].bytes.len());
        } else if !self.respell(statement, Quoted::Operands)? {
            self.uncounted.deferred(statement, self.point());
            self.defer(statement, Action::Instruction, dialect.alignment);
        }
        Ok(())
    }

    fn defer(&mut self, statement: &'a str, action: Action, size: usize) {
        self.program.sections[self.sections.current].defer(statement, action, self.time, size);
    }

    /// Appends the finished bytes that `store` appends, and returns what it returns.
    fn emit<T>(&mut self, at: &'a str, store: impl FnOnce(&Program<'a, E>, &mut Vec<u8>) -> T) -> Outcome<'a, E, T> {
        let mut bytes = mem::take(&mut self.program.sections[self.sections.current].bytes);
        let (start, stored) = (bytes.len(), store(&self.program, &mut bytes));
        let section = &mut self.program.sections[self.sections.current];
        section.bytes = bytes;
        if section.flags.kind == SectionKind::Zeros && section.bytes[start..].iter().any(|&byte| byte != 0) {
            return Err(Fault { at, kind: ErrorKind::NotZero(section.name.to_owned()) });
        } else if section.bytes.len() as u64 > MAX_CODE_SIZE {
            return Err(self.abort(at, ErrorKind::TooLarge));
        }
        Ok(stored)
    }

    /// Reads an expression whose value is needed at once.
    fn number_now(&mut self, arguments: &mut Arguments<'a, E>) -> Outcome<'a, E, i64> {
        let (value, len) = self.program.evaluate_now(arguments.rest(), self.point())?;
        arguments.take(len);
        Ok(value)
    }

    /// Takes the statements up to the one that closes the block which starts `at` a directive, and returns their text.
    /// `nesting` gives 1 for the name of a directive that opens such a block, and -1 for one that closes it.
    fn block(&mut self, at: &'a str, closer: &str, nesting: impl Fn(&str) -> isize) -> Outcome<'a, E, Span<'a>> {
        let (language, mut depth) = (self.language, 1);
        let cursor = &mut self.frame().cursor;
        let start = cursor.offset();
        while let Some(statement) = cursor.next(language.lexer) {
            let (name, rest) = language.lexer.split_name(language.lexer.skip_labels(statement));
            depth += nesting(name);
            if depth == 0 {
                let body = &cursor.text()[start..offset_in(cursor.text(), name)];
                Arguments::new(rest, language).expect_end()?;
                return Ok(self.span(body));
            }
        }
        Err(Fault { at, kind: ErrorKind::Unclosed(closer.to_owned()) })
    }
}
