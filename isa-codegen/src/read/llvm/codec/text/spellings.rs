//! Reads `InstAlias`es, and the dags in which they and compression patterns give the operands of an instruction.

use isa_dsl::{Dag, Record, Value};
use rustc_hash::FxHashMap;

use super::line::Line;
use crate::model::{Condition, Id, Opcode, Register};
use crate::read::Result;
use crate::read::llvm::codec::back_end::BackEnd;
use crate::read::llvm::fields::{is_on, optional_int, records_or_none, text_or_empty};
use crate::read::llvm::instructions::{asm_string, operands::OperandList};
use crate::read::llvm::side::{Def, Reader};

/// What a dag gives for an operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term<'a> {
    Register(Id<Register>),
    NoRegister,
    Number(i64),
    /// A name, and the kind of operand that it is.
    Variable(&'a str, Option<Record<'a>>),
}

/// A declared operand by its position, and perhaps only one of its parts.
pub(super) type Position = (usize, Option<usize>);

/// An instruction with terms for its operands.
#[derive(Clone)]
pub(super) struct Application<'a> {
    pub opcode: Id<Opcode>,
    pub arguments: Vec<(Position, Term<'a>)>,
    /// Constants among them that must also be values of another kind of operand.
    pub premises: Vec<(Position, Term<'a>, Record<'a>)>,
}

/// How the parser and the printer use an alias.
#[derive(Clone)]
pub(super) struct Options {
    pub needs: Vec<Condition>,
    pub priority: i64,
    pub is_printed: bool,
    pub is_parsed: bool,
    pub is_early: bool,
}

impl Options {
    /// Takes what `def` says of them.
    pub fn update<'a>(&mut self, side: &Reader<'a>, def: Def<'a>) -> Result<()> {
        self.needs.extend(side.needs(def)?);
        self.priority = optional_int(def.record, "Priority").unwrap_or(self.priority);
        for (field, own) in
            [("Printed", &mut self.is_printed), ("Parsed", &mut self.is_parsed), ("Early", &mut self.is_early)]
        {
            *own = optional_int(def.record, field).map_or(*own, |bit| bit != 0);
        }
        Ok(())
    }
}

/// Another text for an instruction.
#[derive(Clone)]
pub(super) struct Spelling<'a> {
    pub record: Record<'a>,
    pub line: Line,
    pub result: Application<'a>,
    pub options: Options,
    /// Whether its numbers are values of the operands, and not LLVM's numbers for them, which may be cut to fit.
    pub has_values: bool,
}

/// Reads the records that speak of instructions.
pub(super) struct Spellings<'a> {
    pub back_end: &'a BackEnd<'a, 'a>,
    opcodes: FxHashMap<Record<'a>, Id<Opcode>>,
    /// The name and the number of the syntax variant that is printed.
    variant: (&'a str, usize),
}

impl<'a> Spellings<'a> {
    pub fn new(back_end: &'a BackEnd<'a, 'a>) -> Self {
        let number = asm_string::printed_variant(back_end.target);
        let mut variants = records_or_none(back_end.target, "AssemblyParserVariants");
        let variant = variants.find(|&it| optional_int(it, "Variant") == Some(number as i64));
        let opcodes = back_end.instructions.iter().copied().zip((0..).map(Id::new)).collect();
        Self { back_end, opcodes, variant: (variant.map_or("", |it| text_or_empty(it, "Name")), number) }
    }

    /// The defs of `class` that are for the printed variant, in the order of their definitions.
    pub fn defined(&self, class: &str) -> Vec<Record<'a>> {
        let is_own = |&record: &Record| ["", self.variant.0].contains(&text_or_empty(record, "AsmVariantName"));
        let mut all: Vec<_> = self.back_end.records.derived_from(class).filter(is_own).collect();
        all.sort_by_key(|record| record.id());
        all
    }

    /// The `InstAlias`es, from the first that is printed.
    pub fn aliases(&self, side: &Reader<'a>) -> Result<Vec<Spelling<'a>>> {
        let (hooks, mut all) = (side.catalog.index("AliasHook")?, Vec::new());
        for record in self.defined("InstAlias") {
            let Some(result) = self.application(record.dag("ResultInst")?) else { continue };
            let text = asm_string::select_variant(text_or_empty(record, "AsmString"), self.variant.1);
            let (needs, priority) =
                (self.back_end.features.requirements(record)?, optional_int(record, "EmitPriority"));
            let priority = priority.unwrap_or(1);
            let mut options = Options { needs, priority, is_printed: priority > 0, is_parsed: true, is_early: false };
            let mut own: Vec<_> =
                hooks.matching(&text).chain(hooks.matching(&self.back_end.isa.opcodes[result.opcode].name)).collect();
            own.sort_by_key(|def| def.order());
            own.into_iter().try_for_each(|def| options.update(side, def))?;
            all.extend((!text.is_empty()).then(|| Spelling {
                record,
                line: Line::new(&text),
                result,
                options,
                has_values: false,
            }));
        }
        all.sort_by_key(|spelling| -spelling.options.priority);
        Ok(all)
    }

    /// The other texts of instructions and of `aliases` in the syntax `variant`, which are only read.
    pub fn in_variant(&self, variant: usize, aliases: &[Spelling<'a>]) -> Vec<Spelling<'a>> {
        let differing = |record| {
            let [own, printed] =
                [variant, self.variant.1].map(|it| asm_string::select_variant(text_or_empty(record, "AsmString"), it));
            (own != printed && !own.is_empty()).then_some(own)
        };
        let options = Options { needs: Vec::new(), priority: 0, is_printed: false, is_parsed: true, is_early: false };
        let real = self.back_end.instructions.iter().enumerate().filter(|(_, it)| !is_on(**it, "isCodeGenOnly"));
        let real =
            real.filter_map(|(index, &record)| Some(self.plain(Id::new(index), &differing(record)?, options.clone())));
        let aliases = aliases.iter().filter_map(|alias| {
            let options = Options { is_printed: false, ..alias.options.clone() };
            Some(Spelling { line: Line::new(&differing(alias.record)?), options, ..alias.clone() })
        });
        real.chain(aliases).collect()
    }

    /// `text` as a spelling of `opcode` that names its operands as they are declared.
    pub fn plain(&self, opcode: Id<Opcode>, text: &str, options: Options) -> Spelling<'a> {
        let names = self.back_end.operand_lists[opcode.index()].declared.iter().map(|it| Term::Variable(it.name, None));
        let arguments = (0..).map(|index| (index, None)).zip(names).collect();
        let result = Application { opcode, arguments, premises: Vec::new() };
        Spelling {
            record: self.back_end.instructions[opcode.index()],
            line: Line::new(text),
            result,
            options,
            has_values: true,
        }
    }

    /// Reads `(INSTRUCTION argument, ...)`. It may leave out operands that are tied to earlier ones.
    /// From LLVM 22 on, the parts of an operand are in a dag of their own.
    pub fn application(&self, dag: Dag<'a>) -> Option<Application<'a>> {
        let opcode = *self.opcodes.get(&dag.operator().as_record()?)?;
        let (list, mut terms) = (&self.back_end.operand_lists[opcode.index()], Vec::new());
        for argument @ (value, _) in dag.args() {
            match value.as_dag() {
                Some(parts) => parts.args().try_for_each(|part| self.term(part).map(|term| terms.push(term)))?,
                None => terms.push(self.term(argument)?),
            }
        }
        let rules: [fn(Record, Record) -> bool; 3] = [|_, _| false, |a, b| a.name() == b.name(), |_, _| true];
        let arguments = rules.into_iter().find_map(|is_left_out| positions(list, &terms, is_left_out))?;
        Some(Application { opcode, arguments, premises: Vec::new() })
    }

    fn term(&self, (value, name): (Value<'a>, Option<&'a str>)) -> Option<Term<'a>> {
        let record = value.as_record();
        Some(match (record.and_then(|it| self.back_end.registers.register(it)), record, value.as_int()) {
            (Some(register), ..) => Term::Register(register),
            (_, Some(record), _) if record.name() == "zero_reg" => Term::NoRegister,
            (.., Some(number)) => Term::Number(number),
            _ if record.is_some() || value.is_unset() => Term::Variable(name?, record),
            _ => return None,
        })
    }
}

/// What each of `terms` stands for, if they are as many as the operands of `list`.
fn positions<'a>(
    list: &OperandList<'a>,
    terms: &[Term<'a>],
    is_left_out: fn(Record, Record) -> bool,
) -> Option<Vec<(Position, Term<'a>)>> {
    let (mut terms, mut found) = (terms.iter().copied().peekable(), Vec::new());
    for (index, declared) in list.declared.iter().enumerate() {
        let (count, tied) = (declared.parts.len(), list.parts[declared.parts.start].tied_to);
        let has_parts = |kind: Record| kind.dag("MIOperandInfo").is_ok_and(|parts| parts.len() == count);
        if let Some(tied) =
            tied.filter(|&tied| count == 1 && is_left_out(declared.kind, list.part_types[tied as usize]))
        {
            let is_partner = |&&((own, part), _): &&(Position, Term)| {
                part.is_none() && list.declared[own].parts == (tied as usize..tied as usize + 1)
            };
            let same = found.iter().find(is_partner).map(|&(_, term)| ((index, None), term));
            found.extend(same);
        } else if count == 1 || matches!(terms.peek()?, Term::Variable(_, kind) if kind.is_none_or(has_parts)) {
            found.push(((index, None), terms.next()?));
        } else {
            (0..count).try_for_each(|part| terms.next().map(|term| found.push(((index, Some(part)), term))))?;
        }
    }
    terms.next().is_none().then_some(found)
}
