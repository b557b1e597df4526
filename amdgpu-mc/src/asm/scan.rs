//! Splits the source into statements, and assembles those that depend on neither a symbol nor an address.

use std::convert::Infallible;

use amdgpu_isa::Target;

use super::{
    ErrorKind,
    arguments::Arguments,
    directive::Directive,
    error::Fault,
    symbols::{Definition, Symbols},
};
use crate::{memo::Memo, parallel, text};

const USUAL_LINE_LEN: usize = 32;

/// A statement that the passes must deal with.
pub(super) enum Statement<'a> {
    Label(&'a str),
    Assignment { name: &'a str, value: &'a str, definition: Definition },
    Directive { name: &'a str, directive: Directive, arguments: &'a str },
    Instruction(&'a str),
    Faulty(Box<Fault<'a>>),
}

/// The source after the scan.
#[derive(Default)]
pub(super) struct Scanned<'a> {
    /// The bytes of all finished statements.
    pub(super) bytes: Vec<u8>,
    /// The other statements, each with the number of `bytes` before it.
    pub(super) pending: Vec<(usize, Statement<'a>)>,
}

pub(super) fn scan<'a>(target: &Target, source: &'a str) -> Scanned<'a> {
    let new_worker = || {
        let mut memo = Memo::new(source.len() / USUAL_LINE_LEN);
        move |chunk: &'a str, part: &mut Scanned<'a>| {
            text::lines(chunk.as_bytes()).for_each(|line| part.line(target, text::code(&chunk[line]), &mut memo));
        }
    };
    let mut whole = Scanned::default();
    let chunks = text::chunks(source.as_bytes()).map(|chunk| &source[chunk]);
    let Ok(()) = parallel::in_order(chunks, source.len() / text::CHUNK_SIZE, new_worker, |part| {
        let before = whole.bytes.len();
        whole.pending.extend(part.pending.drain(..).map(|(position, statement)| (before + position, statement)));
        whole.bytes.append(&mut part.bytes);
        Ok::<(), Infallible>(())
    });
    whole
}

impl<'a> Scanned<'a> {
    #[inline]
    fn line(&mut self, target: &Target, mut code: &'a str, memo: &mut Memo<&'a str>) {
        while !code.is_empty() {
            // Nearly every line is an instruction, and no other statement can pass for one.
            let assemble =
                |out: &mut Vec<u8>| target.assemble(code).map(|it| out.extend_from_slice(it.bytes())).is_ok();
            if !code.starts_with('.') && memo.append(code, &mut self.bytes, assemble) {
                return;
            }
            let (labelled, rest) = self.labels(code);
            if !labelled {
                let statement = self.statement(code).unwrap_or_else(|fault| Some(Statement::Faulty(fault.into())));
                return self.pending.extend(statement.map(|statement| (self.bytes.len(), statement)));
            }
            code = rest;
        }
    }

    /// Takes the labels that `code` starts with. Returns whether there were any, and what follows them.
    fn labels(&mut self, code: &'a str) -> (bool, &'a str) {
        let mut rest = code;
        loop {
            let (name, after) = text::split_name(rest);
            match after.trim_ascii_start().strip_prefix(':').filter(|_| !name.is_empty()) {
                Some(after) => rest = after.trim_ascii_start(),
                None => return (rest.len() != code.len(), if rest.starts_with('#') { "" } else { rest }),
            }
            self.pending.push((self.bytes.len(), Statement::Label(name)));
        }
    }

    /// The statement for `code`, unless it is data that could be stored at once.
    fn statement(&mut self, code: &'a str) -> Result<Option<Statement<'a>>, Fault<'a>> {
        let (name, rest) = text::split_name(code);
        let (rest, no_symbols) = (rest.trim_ascii_start(), Symbols::with_capacity(0));
        if let Some(value) = rest.strip_prefix('=').filter(|_| !name.is_empty()) {
            return Ok(Some(Statement::Assignment { name, value, definition: Definition::Variable }));
        } else if !name.starts_with('.') {
            return Ok(Some(Statement::Instruction(code)));
        }
        let unsupported = || Fault { at: name, kind: ErrorKind::UnsupportedDirective(name.to_owned()) };
        let (directive, mut arguments) =
            (Directive::named(name).ok_or_else(unsupported)?, Arguments::new(rest, &no_symbols));
        match directive {
            Directive::Assign(definition) => {
                let name = arguments.name()?;
                arguments.expect_comma()?;
                return Ok(Some(Statement::Assignment { name, value: arguments.rest(), definition }));
            }
            Directive::Data(data) if data.store(&mut arguments, None, &mut self.bytes).is_ok() => return Ok(None),
            _ => {}
        }
        Ok(Some(Statement::Directive { name, directive, arguments: rest }))
    }
}
