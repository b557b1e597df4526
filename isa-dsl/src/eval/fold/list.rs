//! Operators on lists.

use rustc_hash::FxHashSet;

use crate::eval::fold::{CurrentRecord, Folded};
use crate::eval::{Eval, Evaluator};
use crate::store::{Op, Sym, Ty, Val};

impl Evaluator {
    /// The operators whose first operand is a list. A result keeps that list's type, which may be the more exact.
    pub fn fold_list(&mut self, op: Op, list: Val, other: Val) -> Folded {
        let nodes = &self.store.nodes;
        if !nodes.is(list, Op::List) {
            return Ok(None);
        }
        let (items, mut ty, start) = (nodes.items(list), nodes.get(list).ty, self.items.len());
        let element = |index: Val| items.get(usize::try_from(nodes.as_int(index)?).ok()?).copied();
        match (op, nodes.is(other, Op::List).then(|| nodes.items(other))) {
            (Op::Head, _) => return Ok(items.first().copied()),
            (Op::Element, _) => return Ok(element(other)),
            (Op::Tail, _) if !items.is_empty() => self.items.extend_from_slice(&items[1..]),
            (Op::ListConcat | Op::ListRemove, Some([])) => return Ok(Some(list)),
            (Op::ListConcat, Some(more)) => {
                self.items.extend_from_slice(items);
                self.items.extend_from_slice(more);
            }
            (Op::Slice, Some(indices)) if indices.iter().all(|&index| element(index).is_some()) => {
                self.items.extend(indices.iter().filter_map(|&index| element(index)));
            }
            (Op::ListRemove, Some(unwanted)) => {
                // What `!eq` compares: a number, a string or a def.
                let key = |&item: &Val| {
                    let key = (nodes.as_int(item), item.as_sym(), item.as_def());
                    (key != (None, None, None)).then_some(key)
                };
                let unwanted: FxHashSet<_> = unwanted.iter().filter_map(key).collect();
                self.items.extend(items.iter().filter(|item| key(item).is_none_or(|key| !unwanted.contains(&key))));
            }
            (Op::ListFlatten, _) => {
                let types = &self.store.types;
                let Some(inner) = types.element(ty).filter(|&inner| types.element(inner).is_some()) else {
                    return Ok(Some(list));
                };
                if !items.iter().all(|&item| nodes.is(item, Op::List)) {
                    return Ok(None);
                }
                self.check_size(items.iter().map(|&item| nodes.get(item).len()).sum())?;
                for &item in self.store.nodes.items(list) {
                    self.items.extend_from_slice(self.store.nodes.items(item));
                }
                ty = inner;
            }
            _ => return Ok(None),
        }
        self.gather_data(Op::List, ty, start).map(Some)
    }

    /// `!range`, `!listsplat`, and `a...b` in a slice.
    pub fn fold_new_list(&mut self, op: Op, mut ty: Ty, a: Val, b: Val, c: Val) -> Folded {
        let start = self.items.len();
        match (op, self.as_int(a), self.as_int(b), self.as_int(c)) {
            (Op::Span, Some(first), Some(last), _) => self.push_span(first, last)?,
            (Op::Range, Some(_), Some(_), Some(0)) => return Err(self.fail("the step of `!range` cannot be zero")),
            (Op::Range, Some(first), Some(end), Some(step)) => {
                let forward = (first < end) == (step > 0);
                self.push_numbers(
                    first,
                    step,
                    if forward { first.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 },
                )?;
            }
            (Op::ListSplat, _, Some(count), _) if !a.is_unset() => {
                let Ok(count) = usize::try_from(count) else {
                    return Err(self.fail(format_args!("`!listsplat` cannot make {count} copies")));
                };
                self.check_size(count)?;
                self.items.resize(start + count, a);
                ty = self.store.types.list(self.type_of(a));
            }
            _ => return Ok(None),
        }
        self.gather_data(Op::List, ty, start).map(Some)
    }

    /// Gathers the numbers from `first` to `last`, both included, upwards or downwards.
    pub fn push_span(&mut self, first: i64, last: i64) -> Eval<()> {
        self.push_numbers(first, if first <= last { 1 } else { -1 }, first.abs_diff(last).saturating_add(1))
    }

    fn push_numbers(&mut self, first: i64, step: i64, count: u64) -> Eval<()> {
        self.check_size(usize::try_from(count).unwrap_or(usize::MAX))?;
        for index in 0..count.cast_signed() {
            let number = self.int(first.wrapping_add(step.wrapping_mul(index)));
            self.items.push(number);
        }
        Ok(())
    }

    /// `!foreach` and `!filter`.
    pub fn fold_each(&mut self, op: Op, ty: Ty, variable: Sym, list: Val, body: Val, current: CurrentRecord) -> Folded {
        if self.store.nodes.is(list, Op::Dag) {
            return self.map_dag(list, variable, body, current).map(Some);
        }
        let Some(items) = self.items_of(list, Op::List) else { return Ok(None) };
        let start = self.items.len();
        for index in items {
            let item = self.store.nodes.item(index);
            let result = self.apply(&[(variable, item)], body, current)?;
            match (op, self.as_int(result)) {
                (Op::Foreach, _) => self.items.push(result),
                (_, Some(0)) => {}
                (_, Some(_)) => self.items.push(item),
                (_, None) => {
                    self.items.truncate(start);
                    return Ok(None);
                }
            }
        }
        self.gather_data(Op::List, ty, start).map(Some)
    }

    /// `!sort`, which keeps the order of elements with equal keys.
    pub fn fold_sort(&mut self, ty: Ty, variable: Sym, list: Val, key: Val, current: CurrentRecord) -> Folded {
        let Some(items) = self.items_of(list, Op::List) else { return Ok(None) };
        let mut keyed = Vec::with_capacity(items.len());
        for index in items {
            let item = self.store.nodes.item(index);
            let key = self.apply(&[(variable, item)], key, current)?;
            match (self.as_int(key), key.as_sym()) {
                (None, None) => return Ok(None),
                (number, text) => keyed.push((number, text, item)),
            }
        }
        keyed.sort_by_key(|&(number, text, _)| (number, text.map(|text| self.store.text(text))));
        let start = self.items.len();
        self.items.extend(keyed.into_iter().map(|(.., item)| item));
        self.gather_data(Op::List, ty, start).map(Some)
    }

    pub fn fold_foldl(
        &mut self,
        ty: Ty,
        initial: Val,
        list: Val,
        [total, element]: [Sym; 2],
        body: Val,
        current: CurrentRecord,
    ) -> Eval<Val> {
        let Some(items) = self.items_of(list, Op::List) else {
            let parts = [initial, list, Val::string(total), Val::string(element), body];
            return Ok(self.store.nodes.with_items(Op::Foldl, ty, &parts, 0));
        };
        let mut result = initial;
        for index in items {
            result = self.apply(&[(total, result), (element, self.store.nodes.item(index))], body, current)?;
        }
        Ok(result)
    }
}
