//! The arms of `!if` and `!cond` that may not be taken.
//!
//! LLVM evaluates them, which makes anonymous records, so we do too. But what fails there, or recurses without end, is
//! no error yet. It is deferred: kept as it stands, and evaluated again if its arm is taken.

use crate::eval::fold::FoldContext;
use crate::eval::resolve::Pass;
use crate::eval::{Eval, Evaluator};
use crate::store::{Op, Ty, Val, deps};

impl Evaluator {
    /// Resolves `value`, saying whether its result may turn out to be unused.
    #[inline]
    pub fn resolve_as(&mut self, speculative: bool, value: Val, pass: &Pass) -> Eval<Val> {
        let outer = std::mem::replace(&mut self.speculative, speculative);
        let result = self.resolve(value, pass);
        self.speculative = outer;
        result
    }

    /// It counts as a field, so that no record is instantiated with it for an argument.
    pub fn defer(&mut self, operation: Val) -> Val {
        self.provisional_results += 1;
        let operands = [operation, Val::UNSET, Val::UNSET];
        self.store.nodes.open(Op::Deferred, self.type_of(operation), operands, deps::FIELD | deps::ANY_PASS)
    }

    pub fn resolve_deferred(&mut self, operation: Val, pass: &Pass) -> Eval<Val> {
        let (node, resolved) = (*self.store.nodes.get(operation), self.resolve(operation, pass)?);
        match node.op {
            _ if resolved != operation => Ok(resolved),
            Op::Instance => self.instantiate_if_ready(operation),
            Op::Cond => {
                let start = self.items.len();
                self.items.extend_from_slice(self.store.nodes.items(operation));
                self.fold_cond(node.ty, start)
            }
            op => self.fold_or_defer(op, node.ty, [node.a, node.b, node.c], pass.context),
        }
    }

    #[inline]
    pub fn fold_or_defer(&mut self, op: Op, ty: Ty, operands: [Val; 3], context: FoldContext) -> Eval<Val> {
        if !self.speculative {
            return self.fold(op, ty, operands, context);
        }
        let before = self.provisional_results;
        match self.attempt(|this| this.fold(op, ty, operands, context)) {
            // A `!filter` or `!sort` that waits keeps nothing that was deferred, so nothing else would bring a pass back.
            Ok(value) if !matches!(op, Op::Filter | Op::Sort) || before == self.provisional_results => Ok(value),
            Err(failed) if self.error.ends_run => Err(failed),
            _ => {
                let operation = self.store.nodes.open(op, ty, operands, 0);
                Ok(self.defer(operation))
            }
        }
    }

    /// Instantiates a class on trial. If that fails, no record of it is left, and the class is not tried again.
    pub fn instantiate_or_defer(&mut self, instance: Val) -> Eval<Val> {
        let class = self.store.types.classes(self.type_of(instance))[0];
        if self.lazy_classes.contains(&class) {
            return Ok(self.defer(instance));
        } else if self.on_trial {
            // Only the outermost trial gives up, since an endless recursion would fail again from each level.
            return self.instantiate(instance);
        }
        let (defs, messages) = (self.store.defs.len(), self.messages.len());
        let counts = (self.anonymous_count, self.records);
        self.on_trial = true;
        let result = self.attempt(|this| this.instantiate(instance));
        self.on_trial = false;
        result.or_else(|_| {
            self.store.unpublish_from(defs);
            self.instances.retain(|_, def| (def.0 as usize) < defs);
            self.messages.truncate(messages);
            (self.anonymous_count, self.records) = counts;
            self.lazy_classes.insert(class);
            Ok(self.defer(instance))
        })
    }
}
