//! Fields, bits and elements that are selected from a value, and the ranges that name them.

use crate::eval::{Eval, Evaluator};
use crate::store::{Op, Ty, TyKind, Val};
use crate::syntax::ast::{Expr, ExprKind, Name, Range, Suffix};

impl Evaluator {
    pub fn suffixed(&mut self, base: &Expr, suffixes: &[Suffix], hint: Ty, as_text: bool) -> Eval<Val> {
        // The hint is for the whole, and a list that is sliced has another type.
        let is_list = matches!(base.kind, ExprKind::List(..));
        let mut value = self.term(base, if is_list { Ty::UNSET } else { hint }, as_text)?;
        for suffix in suffixes {
            value = match suffix {
                Suffix::Member(name) => self.member(value, *name).map_err(|failed| self.place(failed, name.at))?,
                Suffix::Bits(ranges) => self.select_bits(value, base, ranges)?,
                Suffix::Slice { ranges, trailing_comma } => self.slice(value, base, ranges, *trailing_comma)?,
            };
        }
        Ok(value)
    }

    fn member(&mut self, record: Val, name: Name) -> Eval<Val> {
        let (sym, own) = (self.intern(name.text), self.type_of(record));
        let store = &self.store;
        let classes = if record.as_def().is_some() { &[] } else { store.types.classes(own) };
        let layouts = record
            .as_def()
            .map(|def| store.def(def).layout)
            .into_iter()
            .chain(classes.iter().map(|&class| store.class(class).body.layout));
        let layouts = layouts.map(|layout| store.layouts.get(layout));
        if let Some(ty) = layouts.clone().find_map(|layout| layout.find(sym).map(|index| layout.fields[index].ty)) {
            return self.fold_here(Op::Field, ty, [record, Val::string(sym), Val::UNSET]);
        }
        let help = self.suggestion(sym, layouts.flat_map(|layout| &layout.fields).map(|field| field.name));
        let failed = self.fail(format!("{} has no field `{}`", self.describe(record), name.text));
        Err(self.help(failed, help))
    }

    /// Gathers the numbers that `ranges` list, which must all be known.
    pub fn push_ranges(&mut self, ranges: &[Range]) -> Eval<()> {
        let start = self.items.len();
        for range in ranges {
            let first = self.expr(&range.first, Ty::UNSET)?;
            self.push_range(first, range)?;
            self.check_size(self.items.len() - start)?;
        }
        Ok(())
    }

    /// Gathers the numbers of `range`, whose start is already evaluated as `first`.
    pub fn push_range(&mut self, first: Val, range: &Range) -> Eval<()> {
        let first = self.range_end(first, &range.first)?;
        let last = match &range.last {
            Some(last) => self.expr(last, Ty::UNSET).and_then(|value| self.range_end(value, last))?,
            None => first,
        };
        self.push_span(first, last).map_err(|failed| self.place(failed, range.first.at))
    }

    fn range_end(&mut self, value: Val, expr: &Expr) -> Eval<i64> {
        match self.as_int(value).filter(|_| self.type_of(value) == Ty::INT) {
            Some(n @ 0..) => Ok(n),
            Some(n) => Err(self.fail_at(expr.at, format_args!("a range cannot hold the negative number {n}"))),
            None => Err(self.mismatch(expr, "an `int` that is known here", value)),
        }
    }

    /// The bit numbers that `ranges` list, in the order of the bits that they make: the last written is the lowest.
    pub fn bit_numbers(&mut self, ranges: &[Range]) -> Eval<Vec<u64>> {
        let start = self.items.len();
        self.push_ranges(ranges)?;
        let numbers = self.items.drain(start..).rev();
        Ok(numbers.filter_map(|number| self.store.nodes.as_int(number)).map(i64::cast_unsigned).collect())
    }

    fn select_bits(&mut self, value: Val, base: &Expr, ranges: &[Range]) -> Eval<Val> {
        let width = match self.store.types.kind(self.type_of(value)) {
            TyKind::Bits(width) => width,
            TyKind::Int if !value.is_open() => 64,
            TyKind::Int => {
                let failed = self.fail_at(
                    base.at,
                    format!("cannot select bits of `{}`, an `int` that is not known yet", self.store.show(value)),
                );
                return Err(self.help(failed, Some("give it a width first, as in `!cast<bits<32>>(...)`".into())));
            }
            _ => return Err(self.mismatch(base, "`bits` to select from", value)),
        };
        let numbers = self.bit_numbers(ranges)?;
        let start = self.items.len();
        for number in numbers {
            if number >= u64::from(width) {
                return Err(self
                    .fail_at(ranges[0].first.at, format_args!("there is no bit {number} in a value of {width} bits")));
            }
            let bit = self.bit_of(value, number as u32);
            self.items.push(bit);
        }
        self.gather_bits(start)
    }

    fn slice(&mut self, list: Val, base: &Expr, ranges: &[Range], trailing_comma: bool) -> Eval<Val> {
        let ty = self.type_of(list);
        let element = self.store.types.element(ty).ok_or_else(|| self.mismatch(base, "a list to index", list))?;
        let indices_type = self.store.types.list(Ty::INT);
        let mut indices = None;
        for range in ranges {
            let first = self.expr(&range.first, Ty::UNSET)?;
            let more = if range.last.is_none() && self.store.is_convertible(self.type_of(first), indices_type) {
                first
            } else if !self.store.is_convertible(self.type_of(first), Ty::INT) {
                return Err(self.mismatch(&range.first, "an index or a list of indices", first));
            } else if let Some(last) = &range.last {
                let last = self.operand(last, Ty::INT)?;
                self.fold_here(Op::Span, indices_type, [first, last, Val::UNSET])?
            } else if ranges.len() == 1 && !trailing_comma {
                return self.fold_here(Op::Element, element, [list, first, Val::UNSET]);
            } else {
                self.store.nodes.with_items(Op::List, indices_type, &[first], 0)
            };
            indices = Some(match indices {
                Some(earlier) => self.fold_here(Op::ListConcat, indices_type, [earlier, more, Val::UNSET])?,
                None => more,
            });
        }
        self.fold_here(Op::Slice, ty, [list, indices.unwrap_or(Val::UNSET), Val::UNSET])
    }
}
