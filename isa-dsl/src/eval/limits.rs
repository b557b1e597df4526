//! Holding evaluation to the limits.

use super::error::Failed;
use super::{Eval, Evaluator};
use crate::limits::advice;
use crate::resources::with_stack;
use crate::store::Val;

impl Evaluator {
    #[cold]
    pub fn over_limit(&mut self, message: &str, name: &str, limit: usize) -> Failed {
        let failed = self.fail(message);
        self.error.ends_run = true;
        self.help(failed, Some(advice(name, limit)))
    }

    /// Runs `work` one level deeper.
    #[inline(always)]
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        if self.depth >= self.limits.recursion {
            return Err(self.over_limit("evaluation recurses too deeply", "recursion", self.limits.recursion));
        }
        self.depth += 1;
        // Measuring the stack at every level would take a tenth of the time.
        let result = if self.depth.is_multiple_of(8) { with_stack(|| work(self)) } else { work(self) };
        self.depth -= 1;
        result
    }

    /// Allows a value of this many bytes or elements.
    #[inline(always)]
    pub fn check_size(&mut self, size: usize) -> Eval<()> {
        if size > self.limits.value_size {
            return Err(self.over_limit("this value is too large", "value-size", self.limits.value_size));
        }
        if size > 256 { self.check_memory() } else { Ok(()) }
    }

    /// Allows a value that stays open. Its parts are shared, so it can be small in memory and yet vast when written out.
    #[inline(always)]
    pub fn check_written_size(&mut self, value: Val) -> Eval<()> {
        if !value.is_open() {
            return Ok(());
        }
        let pass = self.next_pass_number();
        let size = self.written_size(value, pass)?;
        self.check_size(size as usize)
    }

    fn written_size(&mut self, value: Val, pass: u32) -> Eval<u32> {
        let node = *self.store.nodes.get(value);
        if node.pass == pass {
            return Ok(node.result.0);
        }
        let (operands, mut size) = ([node.a, node.b, node.c], 1_u32);
        for index in if node.op.has_items() { node.start()..node.start() + node.len() } else { 0..operands.len() } {
            let part = if node.op.has_items() { self.store.nodes.item(index) } else { operands[index] };
            // Most open values are encodings, whose bits refer straight to fields.
            let is_leaf = !part.is_open() || self.store.nodes.is_field_bit(part);
            size = size.saturating_add(if is_leaf { 1 } else { self.nested(|this| this.written_size(part, pass))? });
        }
        let node = self.store.nodes.get_mut(value);
        (node.pass, node.result) = (pass, Val(size));
        Ok(size)
    }

    pub fn check_memory(&mut self) -> Eval<()> {
        if self.store.bytes() + self.unstored_bytes + size_of_val(&self.items[..]) > self.limits.memory {
            return Err(self.over_limit("evaluation needs too much memory", "memory", self.limits.memory));
        }
        Ok(())
    }

    #[inline]
    pub fn count_iteration(&mut self) -> Eval<()> {
        self.iterations += 1;
        if self.iterations > self.limits.iterations {
            return Err(self.over_limit("there are too many loop iterations", "iterations", self.limits.iterations));
        }
        if self.iterations.is_multiple_of(16) { self.check_memory() } else { Ok(()) }
    }

    pub fn count_record(&mut self) -> Eval<()> {
        self.records += 1;
        if self.records > self.limits.records {
            return Err(self.over_limit("there are too many records", "records", self.limits.records));
        }
        self.check_memory()
    }
}
