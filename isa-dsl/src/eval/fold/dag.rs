//! Operators on dags. A dag's items are pairs of a value and its label, the operator first.

use crate::eval::fold::{CurrentRecord, Folded};
use crate::eval::{Eval, Evaluator};
use crate::store::{Op, Sym, Ty, Val};

impl Evaluator {
    /// `dag` with some of its items replaced.
    fn edit_dag(&mut self, dag: Val, edits: &[(usize, Val)]) -> Folded {
        let start = self.items.len();
        self.items.extend_from_slice(self.store.nodes.items(dag));
        for &(index, item) in edits {
            self.items[start + index] = item;
        }
        self.gather_data(Op::Dag, Ty::DAG, start).map(Some)
    }

    /// `!con`, and the operators on a dag's operator.
    pub fn fold_dag(&mut self, op: Op, ty: Ty, dag: Val, other: Val) -> Folded {
        if !self.store.nodes.is(dag, Op::Dag) {
            return Ok(None);
        }
        let items = self.store.nodes.items(dag);
        let (operator, label) = (items[0], items[1]);
        match op {
            Op::Con if self.store.nodes.is(other, Op::Dag) => self.join_dags(dag, other),
            Op::GetDagOperator if operator.is_unset() || self.store.is_subtype(self.type_of(operator), ty) => {
                Ok(Some(operator))
            }
            Op::GetDagOperator if !operator.is_open() => Err(self.fail(format!(
                "the operator of `{}` is not of type `{}`",
                self.store.show(dag),
                self.store.show_type(ty)
            ))),
            Op::GetDagOpName => Ok(Some(label)),
            Op::SetDagOperator if other.as_def().is_some() => self.edit_dag(dag, &[(0, other), (1, Val::UNSET)]),
            Op::SetDagOpName if is_label(other) => self.edit_dag(dag, &[(1, other)]),
            _ => Ok(None),
        }
    }

    fn join_dags(&mut self, left: Val, right: Val) -> Folded {
        let (left, right) = (self.store.nodes.items(left), self.store.nodes.items(right));
        let is_known = |operator: Val| operator.is_unset() || operator.as_def().is_some();
        if !is_known(left[0]) || !is_known(right[0]) {
            return Ok(None);
        }
        if left[0] != right[0] && !left[0].is_unset() && !right[0].is_unset() {
            let (left, right) = (self.store.show(left[0]), self.store.show(right[0]));
            return Err(
                self.fail(format_args!("`!con` cannot join dags whose operators differ: `{left}` and `{right}`"))
            );
        }
        let start = self.items.len();
        let either = |index: usize| if left[index].is_unset() { right[index] } else { left[index] };
        self.items.extend_from_slice(&[either(0), either(1)]);
        self.items.extend_from_slice(&left[2..]);
        self.items.extend_from_slice(&right[2..]);
        self.gather_data(Op::Dag, Ty::DAG, start).map(Some)
    }

    /// The operators on one argument, which `key` gives by position or by label.
    pub fn fold_dag_argument(&mut self, op: Op, ty: Ty, dag: Val, key: Val, new: Val) -> Folded {
        if !self.store.nodes.is(dag, Op::Dag) {
            return Ok(None);
        }
        let arguments = &self.store.nodes.items(dag)[2..];
        let position = match (self.as_int(key), key.as_sym()) {
            (Some(position), _) => usize::try_from(position).ok().filter(|&position| position < arguments.len() / 2),
            (_, Some(label)) => arguments.chunks_exact(2).position(|pair| pair[1].as_sym() == Some(label)),
            _ => return Ok(None),
        };
        let Some(position) = position else {
            return Err(self.fail(format!("`{}` has no argument {}", self.store.show(dag), self.store.show(key))));
        };
        let (value, label) = (arguments[2 * position], arguments[2 * position + 1]);
        match op {
            Op::GetDagArg => {
                Ok(Some(if self.store.is_convertible(self.type_of(value), ty) { value } else { Val::UNSET }))
            }
            Op::GetDagName => Ok(Some(label)),
            Op::SetDagArg => self.edit_dag(dag, &[(2 * position + 2, new)]),
            _ if is_label(new) => self.edit_dag(dag, &[(2 * position + 3, new)]),
            _ => Ok(None),
        }
    }

    pub fn fold_make_dag(&mut self, operator: Val, values: Val, labels: Val) -> Folded {
        let nodes = &self.store.nodes;
        let items = |list: Val| if nodes.is(list, Op::List) { nodes.items(list) } else { &[] };
        let count = match (nodes.op(values), nodes.op(labels)) {
            (Op::List, Op::List) if items(values).len() != items(labels).len() => return Ok(None),
            (Op::List, Op::List | Op::Unset) => items(values).len(),
            (Op::Unset, Op::List) => items(labels).len(),
            _ => return Ok(None),
        };
        if !items(labels).iter().all(|&label| is_label(label)) {
            return Ok(None);
        }
        let start = self.items.len();
        self.items.extend([operator, Val::UNSET]);
        for index in 0..count {
            self.items.extend([values, labels].map(|list| items(list).get(index).copied().unwrap_or(Val::UNSET)));
        }
        self.gather_data(Op::Dag, Ty::DAG, start).map(Some)
    }

    /// `!foreach` over a dag: its operator and its arguments, at every depth.
    pub fn map_dag(&mut self, dag: Val, variable: Sym, body: Val, current: CurrentRecord) -> Eval<Val> {
        let (start, node) = (self.items.len(), *self.store.nodes.get(dag));
        for index in (node.start()..node.start() + node.len()).step_by(2) {
            let item = self.store.nodes.item(index);
            let mapped = if index != node.start() && self.store.nodes.is(item, Op::Dag) {
                self.nested(|this| this.map_dag(item, variable, body, current))?
            } else {
                self.apply(&[(variable, item)], body, current)?
            };
            self.items.extend([mapped, self.store.nodes.item(index + 1)]);
        }
        self.gather_data(Op::Dag, Ty::DAG, start)
    }
}

fn is_label(value: Val) -> bool {
    value.is_unset() || value.as_sym().is_some()
}
