//! From statements to records.
//!
//! Statements run strictly in order, and a value is evaluated as far as it can be at each step: when it is written,
//! when a template's arguments are put in, and when its def is finished. The numbers of anonymous records depend on
//! that order, so it is part of the language. Speed comes from doing each step cheaply, not from leaving any out: a
//! step visits only the values that wait for something it provides, and each shared subexpression once.

mod error;
mod expr;
mod fold;
mod limits;
mod record;
mod resolve;
mod statement;

use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use self::error::{Eval, PendingError};
use self::expr::Scopes;
use self::fold::Conversions;
use self::record::Let;
use self::resolve::Binding;
use self::statement::{Loop, Multiclass};
use crate::preprocess::Program;
use crate::source::Source;
use crate::store::{ClassId, DefId, Op, RecordBuilder, Store, Sym, SymTable, Ty, Val};
use crate::syntax::ast::Statement;
use crate::syntax::{Batch, SyntaxError};
use crate::{Diagnostics, Limits, Progress, Severity};

/// A run stops after this many errors.
const MAX_ERRORS: usize = 20;

/// Evaluates the `batches` of `program`. With the records come the messages of its `dump` statements.
pub(crate) fn evaluate(
    program: &Program,
    batches: &mut dyn Iterator<Item = Batch>,
    limits: Limits,
    progress: &dyn Fn(Progress),
) -> Result<(Store, Diagnostics), Diagnostics> {
    let mut evaluator = Evaluator { source: Arc::clone(&program.source), limits, ..Evaluator::default() };
    let mut arena = Bump::new();
    for batch in batches {
        arena.reset();
        if !batch.statements(&arena).iter().all(|parsed| evaluator.top_level(parsed)) {
            break;
        }
        progress(Progress { done: batch.end, total: program.text.len(), records: evaluator.store.defs.len() });
    }
    evaluator.store.nodes.freeze();
    if evaluator.errors == 0 { Ok((evaluator.store, evaluator.messages)) } else { Err(evaluator.messages) }
}

/// The record whose parents or body are being read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Building {
    #[default]
    Nothing,
    Def,
    Class(ClassId),
}

#[derive(Default)]
struct Evaluator {
    source: Arc<Source>,
    limits: Limits,
    store: Store,

    // What statements have declared.
    scopes: Scopes,
    globals: FxHashMap<Sym, Val>,
    type_aliases: FxHashMap<Sym, Ty>,
    multiclasses: Vec<Multiclass>,
    multiclass_names: FxHashMap<Sym, usize>,
    /// The record that each `Class<...>` has made.
    instances: FxHashMap<Val, DefId>,
    anonymous_count: u64,

    // What encloses the statement being run.
    building: Building,
    def: RecordBuilder,
    multiclass: Option<usize>,
    loops: Vec<Loop>,
    lets: Vec<Let>,
    /// The element type of each open `defset`, and its defs so far.
    defsets: Vec<(Ty, Vec<Val>)>,

    // Working space of the passes, used as stacks.
    items: Vec<Val>,
    bindings: Vec<Binding>,
    field_results: Vec<Val>,
    last_pass_number: u32,
    /// Counts deferred operations, and variables reached from their own values. A result that has one is not reusable.
    provisional_results: usize,
    /// For each plain name, the dependencies of the variables that have had it.
    variable_deps: SymTable,
    regexes: FxHashMap<Sym, regex_lite::Regex>,
    conversions: Conversions,

    // Arms that may not be taken.
    speculative: bool,
    /// A class is being instantiated for such an arm.
    on_trial: bool,
    /// The classes whose trial has failed.
    lazy_classes: FxHashSet<ClassId>,

    // What the limits count.
    depth: usize,
    iterations: usize,
    records: usize,
    unstored_bytes: usize,

    // Errors.
    error: PendingError,
    messages: Diagnostics,
    errors: usize,
    syntax_failed: bool,
    /// Names whose declarations failed. Their uses are not errors of their own.
    failed_names: FxHashSet<Sym>,
    /// A failed statement may have been meant to define any def.
    lost_defs: bool,
}

impl Evaluator {
    /// Runs one statement and tells whether to go on. After a syntax error, only more of those are looked for.
    fn top_level(&mut self, parsed: &Result<Statement, Box<SyntaxError>>) -> bool {
        match parsed {
            Ok(statement) => self.syntax_failed || self.statement_or_report(statement).is_ok(),
            Err(error) => {
                self.syntax_failed = true;
                self.report(error.diagnostic(&self.source)).is_ok()
            }
        }
    }

    /// Records an error, and fails if the run has had enough of them.
    fn report(&mut self, error: crate::Diagnostic) -> Eval<()> {
        self.messages.push(error);
        self.errors += 1;
        if self.errors < MAX_ERRORS {
            return Ok(());
        }
        self.messages.push(crate::Diagnostic::new(
            Severity::Note,
            format_args!("stopped after {MAX_ERRORS} errors"),
            None,
        ));
        Err(self.end_run())
    }

    #[inline(always)]
    fn intern(&mut self, text: &str) -> Sym {
        self.store.strings.intern(text)
    }

    #[inline(always)]
    fn type_of(&self, value: Val) -> Ty {
        self.store.type_of(value)
    }

    #[inline(always)]
    fn int(&mut self, n: i64) -> Val {
        self.store.nodes.int(n)
    }

    #[inline(always)]
    fn as_int(&self, value: Val) -> Option<i64> {
        self.store.nodes.as_int(value)
    }

    /// Where the items of `value` are, if it is a node of this kind. Indices stay valid while new values are made.
    #[inline(always)]
    fn items_of(&self, value: Val, op: Op) -> Option<std::ops::Range<usize>> {
        if !self.store.nodes.is(value, op) {
            return None;
        }
        let node = self.store.nodes.get(value);
        Some(node.start()..node.start() + node.len())
    }

    /// Makes a node of the items gathered since `start`.
    #[inline]
    fn gather(&mut self, op: Op, ty: Ty, start: usize, extra: u32) -> Val {
        let value = self.store.nodes.with_items(op, ty, &self.items[start..], extra);
        self.items.truncate(start);
        value
    }

    /// Makes bits, a list or a dag of the items gathered since `start`, within the limits.
    fn gather_data(&mut self, op: Op, ty: Ty, start: usize) -> Eval<Val> {
        let count = self.items.len() - start;
        let value = self.gather(op, ty, start, 0);
        let node = self.store.nodes.get(value);
        if node.depth as usize > self.limits.nesting {
            return Err(self.over_limit("this value is nested too deeply", "nesting", self.limits.nesting));
        }
        let is_deep_list = op == Op::List && node.depth > 8;
        self.check_size(if value.is_open() { count } else { node.deps as usize })?;
        if is_deep_list {
            self.check_written_size(value)?;
        }
        Ok(value)
    }

    fn string(&mut self, text: &str, code: bool) -> Eval<Val> {
        self.check_size(text.len())?;
        Ok(Val::text(self.intern(text), code))
    }

    fn next_anonymous_name(&mut self) -> Sym {
        let name = ["anonymous_", itoa::Buffer::new().format(self.anonymous_count)].concat();
        self.anonymous_count += 1;
        self.intern(&name)
    }
}
