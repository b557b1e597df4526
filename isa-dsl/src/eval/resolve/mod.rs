//! Putting the values of a pass in for variables, and evaluating what that makes possible.

mod pass;
mod speculate;

pub(super) use self::pass::{Binding, Pass};
use crate::eval::fold::CurrentRecord;
use crate::eval::{Eval, Evaluator};
use crate::store::{Node, Op, Sym, Val, deps};

impl Evaluator {
    /// `body` with each of `variables` given its value.
    #[inline]
    pub fn apply(&mut self, variables: &[(Sym, Val)], body: Val, current: CurrentRecord) -> Eval<Val> {
        self.count_iteration()?;
        let (start, mut provides) = (self.bindings.len(), 0);
        for &(name, value) in variables {
            provides |= self.variable_deps.get(name);
            self.bind(name, value);
        }
        let pass = self.binding_pass(start, provides, current);
        let result = self.resolve(body, &pass);
        self.bindings.truncate(start);
        result
    }

    #[inline(always)]
    pub fn resolve(&mut self, value: Val, pass: &Pass) -> Eval<Val> {
        if !value.is_open() {
            return Ok(value);
        }
        let node = self.store.nodes.get(value);
        if node.deps & pass.provides == 0 {
            Ok(value)
        } else if node.pass == pass.number {
            Ok(node.result)
        } else {
            self.resolve_node(value, pass)
        }
    }

    fn resolve_node(&mut self, value: Val, pass: &Pass) -> Eval<Val> {
        let provisional = self.provisional_results;
        let result = self.nested(|this| this.resolve_afresh(value, pass))?;
        if provisional == self.provisional_results {
            let node = self.store.nodes.get_mut(value);
            (node.pass, node.result) = (pass.number, result);
        }
        Ok(result)
    }

    #[inline(always)]
    fn resolve_afresh(&mut self, value: Val, pass: &Pass) -> Eval<Val> {
        let node = *self.store.nodes.get(value);
        match node.op {
            Op::Var => self.look_up(node.a.sym(), value, pass),
            Op::If => self.resolve_if(value, &node, pass),
            Op::StrConcat => self.resolve_strconcat(value, pass),
            Op::Bits => self.resolve_bits(value, &node, pass),
            Op::List | Op::Dag => self.resolve_data(value, &node, pass),
            Op::Instance => self.resolve_instance(value, &node, pass),
            Op::Cond => self.resolve_cond(value, &node, pass),
            Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => self.resolve_binder(value, &node, pass),
            Op::AnonymousName => Ok(self.resolve_anonymous_name(value, pass)),
            Op::Deferred => self.resolve_deferred(node.a, pass),
            _ => self.resolve_operation(value, &node, pass),
        }
    }

    #[inline]
    fn resolve_operation(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        let a = self.resolve(node.a, pass)?;
        if let Op::And | Op::Or = node.op
            && let Some(settled) = self.short_circuit(node.op, a)
        {
            return Ok(settled);
        }
        let b = self.resolve(node.b, pass)?;
        let c = self.resolve(node.c, pass)?;
        let looks_again = pass.context.last && matches!(node.op, Op::Cast | Op::Exists | Op::Instances);
        if a == node.a && b == node.b && c == node.c && !looks_again {
            return Ok(value);
        }
        self.fold_or_defer(node.op, node.ty, [a, b, c], pass.context)
    }

    #[inline]
    fn resolve_if(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        let condition = self.resolve(node.a, pass)?;
        if let Some(n) = self.as_int(condition) {
            return self.resolve(if n != 0 { node.b } else { node.c }, pass);
        }
        let (then, otherwise) = (self.resolve_as(true, node.b, pass)?, self.resolve_as(true, node.c, pass)?);
        if condition == node.a && then == node.b && otherwise == node.c {
            return Ok(value);
        }
        Ok(self.store.nodes.open(Op::If, node.ty, [condition, then, otherwise], 0))
    }

    /// `a # (b # c)` and longer chains are joined in one go, without the strings in between.
    fn resolve_strconcat(&mut self, value: Val, pass: &Pass) -> Eval<Val> {
        let (start, mut rest, mut changed) = (self.items.len(), value, false);
        loop {
            let Node { a, b, .. } = *self.store.nodes.get(rest);
            let left = self.resolve(a, pass)?;
            changed |= left != a;
            self.items.push(left);
            rest = b;
            // A long chain is taken in pieces, whose results are remembered in case they are shared.
            let goes_on = self.store.nodes.is(rest, Op::StrConcat) && self.store.nodes.deps(rest) & pass.provides != 0;
            if !goes_on || self.store.nodes.get(rest).pass == pass.number || self.items.len() - start == 16 {
                break;
            }
        }
        let last = self.resolve(rest, pass)?;
        if !changed && last == rest {
            self.items.truncate(start);
            return Ok(value);
        }
        self.items.push(last);
        self.join_strings(start)
    }

    fn resolve_bits(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        // A bit of an unset field stays a reference to that field: it is how an encoding names its operands.
        let keeps_references = pass.is_over_fields();
        let (start, mut changed) = (self.items.len(), false);
        self.items.extend_from_slice(self.store.nodes.items(value));
        // Neighbouring bits mostly come from one value.
        let (mut whole, mut resolved_whole) = (Val::UNSET, Val::UNSET);
        for index in start..start + node.len() {
            let bit = self.items[index];
            if !bit.is_open() {
                continue;
            }
            let Node { op, a, b, deps, .. } = *self.store.nodes.get(bit);
            if deps & pass.provides == 0 {
                continue;
            }
            let resolved = if let Op::BitOf = op {
                if a != whole {
                    (whole, resolved_whole) = (a, self.resolve(a, pass)?);
                }
                if resolved_whole == whole { bit } else { self.bit_of(resolved_whole, b.number()) }
            } else {
                let resolved = self.resolve(bit, pass)?;
                self.bit_of(resolved, 0)
            };
            if resolved != bit && !(keeps_references && resolved.is_unset()) {
                (self.items[index], changed) = (resolved, true);
            }
        }
        let result = if changed { self.gather(Op::Bits, node.ty, start, 0) } else { value };
        self.items.truncate(start);
        Ok(result)
    }

    /// Gathers the resolved items of `node`. If none changed it gathers nothing, and says so.
    fn resolve_items(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<bool> {
        let (start, mut changed) = (self.items.len(), false);
        self.items.extend_from_slice(self.store.nodes.items(value));
        // A dag's operator is evaluated after its arguments.
        let (count, first) = (node.len(), if let Op::Dag = node.op { 2 } else { 0 });
        for turn in first..count + first {
            let index = start + if turn < count { turn } else { turn - count };
            let item = self.items[index];
            if item.is_open() {
                self.items[index] = self.resolve(item, pass)?;
                changed |= self.items[index] != item;
            }
        }
        if !changed {
            self.items.truncate(start);
        }
        Ok(changed)
    }

    fn resolve_data(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        let start = self.items.len();
        if self.resolve_items(value, node, pass)? { self.gather_data(node.op, node.ty, start) } else { Ok(value) }
    }

    fn resolve_instance(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        // Arguments belong to the new record, whose own last pass is still to come.
        let mut inner = *pass;
        if pass.context.last {
            inner = self.within(pass, [Sym::NONE; 2]);
            inner.context.last = false;
        }
        let start = self.items.len();
        if !self.resolve_items(value, node, &inner)? {
            return Ok(value);
        }
        let instance = self.gather(Op::Instance, node.ty, start, node.c.0);
        self.instantiate_if_ready(instance)
    }

    /// Every arm is evaluated, since one that is not taken still makes its anonymous records.
    fn resolve_cond(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        let (start, mut speculative) = (self.items.len(), self.speculative);
        for index in (node.start()..node.start() + node.len()).step_by(2) {
            let test = self.resolve_as(speculative, self.store.nodes.item(index), pass)?;
            let known = self.as_int(test);
            let may_be_passed = speculative || known.is_none_or(|n| n == 0);
            let arm = self.resolve_as(may_be_passed, self.store.nodes.item(index + 1), pass)?;
            speculative |= known != Some(0);
            self.items.extend([test, arm]);
        }
        if self.items[start..] == *self.store.nodes.items(value) {
            self.items.truncate(start);
            return Ok(value);
        }
        self.fold_cond(node.ty, start)
    }

    fn resolve_binder(&mut self, value: Val, node: &Node, pass: &Pass) -> Eval<Val> {
        let (initial, list, hidden, body) = self.binder_parts(value);
        let (new_initial, new_list) = (self.resolve(initial, pass)?, self.resolve(list, pass)?);
        let inner = self.hiding(pass, hidden);
        let new_body = self.resolve(body, &inner)?;
        if new_initial == initial && new_list == list && new_body == body {
            Ok(value)
        } else if let Op::Foldl = node.op {
            self.fold_foldl(node.ty, new_initial, new_list, hidden, new_body, pass.context.current)
        } else {
            self.fold_or_defer(node.op, node.ty, [node.a, new_list, new_body], pass.context)
        }
    }

    /// The start value, list, variables and body of a `!foreach` or its kin.
    pub fn binder_parts(&self, value: Val) -> (Val, Val, [Sym; 2], Val) {
        let node = self.store.nodes.get(value);
        if let Op::Foldl = node.op {
            let items = self.store.nodes.items(value);
            (items[0], items[1], [items[2].sym(), items[3].sym()], items[4])
        } else {
            (Val::UNSET, node.b, [node.a.sym(), Sym::NONE], node.c)
        }
    }

    /// Whether `value` uses a variable that it does not bind itself, and that is not among `bound`.
    pub fn has_free_variable(&mut self, value: Val, bound: &mut Vec<Sym>) -> Eval<bool> {
        let variables = self.store.nodes.deps(value) & deps::VARIABLES;
        if variables == 0 || variables & !deps::BOUND_VARIABLES != 0 {
            return Ok(variables != 0);
        }
        self.count_iteration()?;
        self.nested(|this| this.has_free_variable_within(value, bound))
    }

    fn has_free_variable_within(&mut self, value: Val, bound: &mut Vec<Sym>) -> Eval<bool> {
        let node = *self.store.nodes.get(value);
        let mut found = false;
        match node.op {
            Op::Var => found = !bound.contains(&node.a.sym()),
            Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => {
                let (initial, list, variables, body) = self.binder_parts(value);
                found = self.has_free_variable(initial, bound)? || self.has_free_variable(list, bound)?;
                bound.extend(variables);
                found = found || self.has_free_variable(body, bound)?;
                bound.truncate(bound.len() - variables.len());
            }
            op if op.has_items() => {
                for index in node.start()..node.start() + node.len() {
                    found = found || self.has_free_variable(self.store.nodes.item(index), bound)?;
                }
            }
            _ => {
                for operand in [node.a, node.b, node.c] {
                    found = found || self.has_free_variable(operand, bound)?;
                }
            }
        }
        Ok(found)
    }
}
