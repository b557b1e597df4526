//! Passes over the statements that depend on symbols or addresses, until no symbol changes.

use amdgpu_isa::{ALIGNMENT, Symbol, Target};

use super::{
    ErrorKind, MAX_CODE_SIZE, MAX_ERRORS,
    arguments::Arguments,
    code::Code,
    error::Fault,
    scan::{Scanned, Statement},
    symbols::{Definition, Symbols},
};

/// The most passes that symbols get to settle in. Labels alone need three at most.
pub const MAX_PASSES: usize = 64;

struct Layout<'a, 't> {
    target: &'t Target,
    symbols: Symbols<'a>,
    code: Code,
}

pub(super) fn settle<'a>(target: &Target, mut scanned: Scanned<'a>) -> Result<Vec<u8>, Vec<Fault<'a>>> {
    if scanned.pending.is_empty() {
        return Ok(scanned.bytes);
    }
    let definitions = scanned.pending.iter().filter(|(_, statement)| matches!(statement, Statement::Label(_)));
    let mut layout = Layout { target, symbols: Symbols::with_capacity(definitions.count()), code: Code::default() };
    for (_, statement) in &mut scanned.pending {
        let declared = match *statement {
            Statement::Label(name) => layout.symbols.declare(name, Definition::Label),
            Statement::Assignment { name, definition, .. } => layout.symbols.declare(name, definition),
            _ => Ok(()),
        };
        declared.unwrap_or_else(|fault| *statement = Statement::Faulty(fault.into()));
    }
    let first_guess = |statement: &_| if matches!(statement, Statement::Instruction(_)) { ALIGNMENT as u64 } else { 0 };
    let mut sizes: Vec<_> = scanned.pending.iter().map(|(_, statement)| first_guess(statement)).collect();
    // Most instructions here are branches, whose size the guess gets right. Then the next pass is the last.
    layout.pass(&scanned, &mut sizes, true);
    layout.symbols.end_pass();
    let mut passes = 1;
    loop {
        let faults = layout.pass(&scanned, &mut sizes, false);
        passes += 1;
        // A fault counts only once the values that led to it are final.
        match layout.symbols.end_pass() {
            None if faults.is_empty() => return Ok(layout.code.into_bytes()),
            None => return Err(faults),
            Some(at) if passes == MAX_PASSES => return Err(vec![Fault { at, kind: ErrorKind::Unsettled(at.into()) }]),
            Some(_) => {}
        }
    }
}

impl<'a> Layout<'a, '_> {
    /// Builds the code afresh. A statement that fails keeps its last size, so that the labels after it stay put.
    fn pass(&mut self, scanned: &Scanned<'a>, sizes: &mut [u64], skip_instructions: bool) -> Vec<Fault<'a>> {
        let (mut faults, mut done) = (Vec::new(), 0);
        self.code.clear();
        for ((position, statement), size) in scanned.pending.iter().zip(sizes) {
            self.code.bytes.extend_from_slice(&scanned.bytes[done..*position]);
            done = *position;
            let start = self.code.address();
            if skip_instructions && matches!(statement, Statement::Instruction(_)) {
                self.code.zeros(*size);
                continue;
            }
            match self.run(statement, start) {
                Ok(()) => *size = self.code.address() - start,
                Err(fault) => {
                    self.code.zeros((*size).min(MAX_CODE_SIZE.saturating_sub(start)));
                    faults.extend((faults.len() < MAX_ERRORS).then_some(fault));
                }
            }
        }
        self.code.bytes.extend_from_slice(&scanned.bytes[done..]);
        faults
    }

    fn run(&mut self, statement: &Statement<'a>, address: u64) -> Result<(), Fault<'a>> {
        match *statement {
            Statement::Label(name) => self.symbols.define(name, Symbol::Label(address)),
            Statement::Assignment { name, value, .. } => {
                let mut arguments = Arguments::new(value, &self.symbols);
                let value = arguments.value(Some(address))?;
                arguments.expect_end()?;
                self.symbols.define(name, value);
            }
            Statement::Directive { name, directive, arguments } => {
                directive.run(name, Arguments::new(arguments, &self.symbols), self.target, &mut self.code)?;
            }
            Statement::Instruction(text) => {
                let assembled = self.target.assemble_at(text, address, &|name| self.symbols.value(name, Some(address)));
                let fault = |error| Fault::parsing(text, error, |name| self.symbols.is_declared(name));
                self.code.bytes.extend_from_slice(assembled.map_err(fault)?.bytes());
            }
            Statement::Faulty(ref fault) => return Err(Fault::clone(fault)),
        }
        Ok(())
    }
}
