//! Finds the hooks that have a say in one kind of operand, in the order in which they build on each other.

use isa_dsl::{Dag, Record};

use super::catalog::{Catalog, Def};
use super::names::{method, said};
use crate::read::llvm::fields::optional_record;

/// The printer of operands that name none. It shows a register or a number as it is.
const PLAIN_PRINTER: &str = "printOperand";

/// What one hook says about an operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stage<'a> {
    pub def: Def<'a>,
    /// `None` keeps the type.
    pub meaning: Option<Record<'a>>,
    pub parts: Option<Dag<'a>>,
    pub syntax: Option<Dag<'a>>,
}

impl<'a> Stage<'a> {
    pub fn new(def: Def<'a>) -> Self {
        let (parts, syntax) = (said(def.record, "Parts"), said(def.record, "Syntax"));
        Self { parts, syntax, ..Self::typing(def, optional_record(def.record, "Meaning")) }
    }

    /// A stage that gives only a type, which stands in `def`.
    pub fn typing(def: Def<'a>, meaning: Option<Record<'a>>) -> Self {
        Self { def, meaning: meaning.filter(|it| it.name() != "Inherited"), parts: None, syntax: None }
    }

    pub fn retypes(&self) -> bool {
        self.meaning.is_some() || self.parts.is_some()
    }
}

/// The hooks of one kind of operand, and its C++ functions that none explains.
#[derive(Clone, Default)]
pub(crate) struct Stages<'a> {
    pub all: Vec<Stage<'a>>,
    /// How many of them lead to the number that LLVM's own decoder gives.
    pub decoding: usize,
    /// The function that decodes or encodes it.
    pub coder: Option<&'a str>,
    /// The function that prints it, unless that is the plain one.
    pub printer: Option<&'a str>,
    pub open_coder: Option<&'a str>,
    pub open_printer: Option<&'a str>,
}

impl<'a> Stages<'a> {
    /// Adds a stage for this very operand, which leaves no function open that it stands in for.
    pub fn push(&mut self, stage: Stage<'a>) {
        self.open_coder = self.open_coder.filter(|_| !stage.retypes());
        self.open_printer = self.open_printer.filter(|_| !stage.retypes() && stage.syntax.is_none());
        self.all.push(stage);
    }

    /// The same functions, with none explained.
    pub fn unexplained(&self) -> Self {
        let open_coder = self.coder.or(Some("a hook that does not suit this release"));
        Self { all: Vec::new(), decoding: 0, open_coder, open_printer: self.printer, ..*self }
    }
}

impl<'a> Catalog<'a> {
    /// The stages of the operand record `kind`. One encoding may give it a `coder` of its own.
    pub fn stages(&self, kind: Record<'a>, coder: Option<&'a str>) -> Stages<'a> {
        // A user's hook replaces the built-in one. Within a file, the most particular comes last.
        let best = |found: &mut dyn Iterator<Item = Def<'a>>| found.max_by_key(|def| def.file).map(Stage::new);
        let for_call = |call: &'a str| best(&mut self.hooks.for_call(call));
        let for_record = |record: Record<'a>| best(&mut self.hooks.for_record(record));

        let own = ["DecoderMethod", "EncoderMethod"].into_iter().filter_map(|field| method(kind, field));
        let coders: Vec<&str> = coder.map_or_else(|| own.collect(), |coder| vec![coder]);
        let (decoder, printer) = (coders.iter().copied().find_map(for_call), method(kind, "PrintMethod"));
        let mut all = Vec::from_iter(optional_record(kind, "RegClass").and_then(for_record));
        all.extend(decoder);
        let (decoding, printing) = (all.len(), for_call(printer.unwrap_or(PLAIN_PRINTER)));
        all.extend(printing);
        let parser = optional_record(kind, "ParserMatchClass");
        all.extend(parser.and_then(|class| method(class, "PredicateMethod")).and_then(for_call));

        let (coder, printer) = (coders.first().copied(), printer.filter(|&name| name != PLAIN_PRINTER));
        let (open_coder, open_printer) = (coder.filter(|_| decoder.is_none()), printer.filter(|_| printing.is_none()));
        let mut stages = Stages { all, decoding, coder, printer, open_coder, open_printer };
        parser.into_iter().chain([kind]).filter_map(for_record).for_each(|stage| stages.push(stage));
        stages
    }

    /// Whether operands of type `kind` hold the instruction's literal.
    pub fn holds_literal(&self, kind: Record<'a>) -> bool {
        let holders = &self.literal_holders;
        let calls = || ["DecoderMethod", "EncoderMethod"].into_iter().filter_map(|field| method(kind, field));
        !holders.is_empty()
            && holders.matching(kind.name()).chain(calls().flat_map(|it| holders.for_call(it))).count() > 0
    }
}
