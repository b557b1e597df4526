//! Reads `CompressPat`s. A compressed instruction is written as the long one that it stands for, or as an alias of that.

use rustc_hash::FxHashMap;

use super::line::{Line, Piece};
use super::spellings::{Application, Options, Spelling, Spellings, Term};
use crate::read::{Result, llvm::fields::is_on};

/// Compressed forms are printed as long ones before their own aliases are tried.
const PRIORITY: i64 = 50;

impl<'a> Spellings<'a> {
    /// The spellings that patterns give to compressed instructions, where the long ones have these `aliases`.
    pub fn compressions(&self, aliases: &[Spelling<'a>]) -> Result<Vec<Spelling<'a>>> {
        let (back_end, mut all) = (self.back_end, Vec::new());
        for record in self.defined("CompressPat") {
            let (long, short) = (self.application(record.dag("Input")?), self.application(record.dag("Output")?));
            let (Some(long), Some(short)) = (long, short) else { continue };
            let (index, is_printed) = (long.opcode.index(), !is_on(record, "isCompressOnly"));
            let mut needs = back_end.features.requirements(record)?;
            needs.extend(back_end.features.requirements(back_end.instructions[index])?);
            let options = Options { needs, priority: PRIORITY, is_printed, is_parsed: true, is_early: true };

            let plain = self.plain(
                long.opcode,
                &back_end.isa.opcodes[index].asm_string,
                Options { is_printed: true, ..options.clone() },
            );
            for spelling in aliases.iter().filter(|alias| alias.result.opcode == long.opcode).chain([&plain]) {
                let Some((line, result)) = compose(spelling, &long, &short) else { continue };
                let options = Options {
                    needs: [&options.needs[..], &spelling.options.needs].concat(),
                    is_printed: is_printed && spelling.options.is_printed,
                    is_parsed: spelling.options.is_parsed,
                    ..options
                };
                all.push(Spelling { record, line, result, options, has_values: true });
            }
        }
        Ok(all)
    }
}

/// What the variables of a pattern have turned out to be.
#[derive(Default)]
struct Substitution<'a>(FxHashMap<&'a str, Term<'a>>);

impl<'a> Substitution<'a> {
    fn resolve(&self, term: Term<'a>) -> Term<'a> {
        let Term::Variable(name, kind) = term else { return term };
        match self.0.get(name).map_or(term, |&bound| self.resolve(bound)) {
            Term::Variable(name, _) => Term::Variable(name, kind),
            constant => constant,
        }
    }

    fn unify(&mut self, a: Term<'a>, b: Term<'a>) -> Option<()> {
        match (self.resolve(a), self.resolve(b)) {
            (Term::Variable(a, _), Term::Variable(b, _)) if a == b => {}
            (Term::Variable(name, _), other) | (other, Term::Variable(name, _)) => drop(self.0.insert(name, other)),
            (a, b) => (a == b).then_some(())?,
        }
        Some(())
    }
}

/// The text of `spelling` and the `short` instruction that it makes, if it can be the `long` one.
fn compose<'a>(
    spelling: &Spelling<'a>,
    long: &Application<'a>,
    short: &Application<'a>,
) -> Option<(Line, Application<'a>)> {
    let (mut pattern, mut own) = (Substitution::default(), FxHashMap::default());
    for &(position, term) in &spelling.result.arguments {
        let Some(&(_, theirs)) = long.arguments.iter().find(|(theirs, _)| *theirs == position) else { continue };
        let known = if let Term::Variable(name, _) = term { *own.entry(name).or_insert(theirs) } else { term };
        pattern.unify(known, theirs)?;
    }
    let pieces = spelling.line.pieces.iter().map(|piece| {
        let Piece::Operand { name, modifier } = piece else { return Some(piece.clone()) };
        Some(match pattern.resolve(*own.get(&**name)?) {
            Term::Variable(name, _) => Piece::Operand { name: name.to_owned(), modifier: modifier.clone() },
            Term::Register(register) => Piece::Register(register),
            Term::Number(number) => Piece::Number(number),
            Term::NoRegister => Piece::Text(String::new()),
        })
    });
    let line = Line { mnemonic: spelling.line.mnemonic.clone(), pieces: pieces.collect::<Option<_>>()? };
    let arguments = short.arguments.iter().map(|&(position, term)| (position, pattern.resolve(term))).collect();
    let premises = short.arguments.iter().filter_map(|&(position, term)| match (term, pattern.resolve(term)) {
        (_, Term::Variable(..)) => None,
        (Term::Variable(_, kind), constant) => Some((position, constant, kind?)),
        _ => None,
    });
    Some((line, Application { opcode: short.opcode, arguments, premises: premises.collect() }))
}
