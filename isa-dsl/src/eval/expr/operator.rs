//! The operands that each bang operator takes, and the type of its result.

use crate::eval::{Eval, Evaluator};
use crate::store::{Op, Sym, Ty, TyKind, Val};
use crate::syntax::ast::{Expr, ExprKind, Name, Type};

const NO_HINT: Ty = Ty::UNSET;
const NONE: Val = Val::UNSET;

impl Evaluator {
    /// An operand that must convert to `ty`.
    pub fn operand(&mut self, expr: &Expr, ty: Ty) -> Eval<Val> {
        let value = self.expr(expr, ty)?;
        if self.store.is_convertible(self.type_of(value), ty) {
            Ok(value)
        } else {
            Err(self.type_mismatch(expr, ty, value))
        }
    }

    /// An operand that must convert to `ty`, or be `?`.
    fn optional_operand(&mut self, expr: &Expr, ty: Ty) -> Eval<Val> {
        let value = self.expr(expr, ty)?;
        if value.is_unset() || self.store.is_convertible(self.type_of(value), ty) {
            Ok(value)
        } else {
            Err(self.type_mismatch(expr, ty, value))
        }
    }

    /// An operand whose type has one of the kinds that `accepts` does.
    fn operand_of_kind(&mut self, expr: &Expr, hint: Ty, wanted: &str, accepts: fn(TyKind) -> bool) -> Eval<(Val, Ty)> {
        let value = self.expr(expr, hint)?;
        let ty = self.type_of(value);
        if accepts(self.store.types.kind(ty)) { Ok((value, ty)) } else { Err(self.mismatch(expr, wanted, value)) }
    }

    /// A list, its type and its element type.
    fn list_operand(&mut self, expr: &Expr, hint: Ty) -> Eval<(Val, Ty, Ty)> {
        let (list, ty) = self.operand_of_kind(expr, hint, "a list", |kind| matches!(kind, TyKind::List(_)))?;
        Ok((list, ty, self.store.types.element(ty).unwrap_or(Ty::UNSET)))
    }

    fn typed_operand(&mut self, expr: &Expr, hint: Ty) -> Eval<(Val, Ty)> {
        self.operand_of_kind(expr, hint, "a value with a type", |kind| kind != TyKind::Unset)
    }

    /// Widens `ty` to hold `value` too.
    fn unify(&mut self, ty: Ty, value: Val, expr: &Expr) -> Eval<Ty> {
        self.store.common_type(ty, self.type_of(value)).ok_or_else(|| self.type_mismatch(expr, ty, value))
    }

    /// The grammar has checked the number of `operands`, and whether a type is `written`.
    pub fn operator(&mut self, op: Op, written: Option<&Type>, operands: &[Expr], hint: Ty) -> Eval<Val> {
        let written = match written {
            Some(ty) => self.operator_type(op, ty)?,
            None => Ty::RECORD,
        };
        let (ty, values) = match op {
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::And | Op::Or | Op::Xor | Op::Shl | Op::Sra | Op::Srl => {
                return self.chain(op, Ty::INT, operands);
            }
            Op::StrConcat => return self.chain(op, Ty::STRING, operands),
            Op::Con => return self.chain(op, Ty::DAG, operands),
            Op::ListConcat | Op::ListRemove => return self.list_chain(op, operands, hint),
            Op::Cond => return self.cond(operands, hint),
            Op::Switch => return self.switch(operands, hint),
            Op::Foreach | Op::Filter | Op::Sort => return self.each(op, operands, hint),
            Op::Foldl => return self.foldl(operands),
            Op::If => {
                let (condition, then) = (self.expr(&operands[0], NO_HINT)?, self.expr(&operands[1], hint)?);
                let otherwise = self.expr(&operands[2], hint)?;
                match self.unify(self.type_of(then), otherwise, &operands[2])? {
                    Ty::UNSET => return Err(self.fail("cannot tell the type of this `!if`: both results are `?`")),
                    ty => (ty, [condition, then, otherwise]),
                }
            }
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
                let left = self.comparable(op, &operands[0])?;
                (Ty::BIT, self.comparison(left, &operands[1])?)
            }
            Op::Cast => (written, [self.expr(&operands[0], NO_HINT)?, NONE, NONE]),
            Op::Not | Op::LogTwo | Op::Initialized => (Ty::INT, [self.expr(&operands[0], NO_HINT)?, NONE, NONE]),
            Op::Isa => (Ty::INT, [self.expr(&operands[0], NO_HINT)?, Val::small(written.0), NONE]),
            Op::Exists => (Ty::INT, [self.operand(&operands[0], Ty::STRING)?, Val::small(written.0), NONE]),
            Op::Instances => {
                let pattern = match operands {
                    [pattern] => self.operand(pattern, Ty::STRING)?,
                    _ => self.string(".*", false)?,
                };
                (self.store.types.list(written), [pattern, Val::small(written.0), NONE])
            }
            Op::Size | Op::Empty => {
                let has_size = |kind| matches!(kind, TyKind::List(_) | TyKind::String | TyKind::Dag);
                (
                    Ty::INT,
                    [self.operand_of_kind(&operands[0], NO_HINT, "a list, string or dag", has_size)?.0, NONE, NONE],
                )
            }
            Op::Head | Op::Tail | Op::ListFlatten | Op::ListSplat | Op::Range => {
                self.list_operator(op, operands, hint)?
            }
            Op::Repr | Op::ToLower | Op::ToUpper | Op::Match | Op::Substr | Op::Find | Op::Subst | Op::Interleave => {
                self.string_operator(op, operands, hint)?
            }
            _ => self.dag_operator(op, written, operands)?,
        };
        self.fold_here(op, ty, values)
    }

    fn operator_type(&mut self, op: Op, written: &Type) -> Eval<Ty> {
        let ty = self.ty(written)?;
        if matches!(op, Op::Exists | Op::Instances | Op::GetDagOperator) && !self.store.types.is_record(ty) {
            return Err(self.fail_at(
                written.at,
                format!("`!{}` needs a class, not `{}`", op.spelling().0, self.store.show_type(ty)),
            ));
        }
        Ok(ty)
    }

    /// An operator whose operands and result all have type `ty`.
    fn chain(&mut self, op: Op, ty: Ty, operands: &[Expr]) -> Eval<Val> {
        let start = self.items.len();
        for operand in operands {
            let value = self.operand(operand, ty)?;
            self.items.push(value);
        }
        if op == Op::StrConcat { self.join_strings(start) } else { self.fold_from_right(op, ty, start) }
    }

    fn list_chain(&mut self, op: Op, operands: &[Expr], hint: Ty) -> Eval<Val> {
        let start = self.items.len();
        let mut ty = if self.store.types.element(hint).is_some() { hint } else { NO_HINT };
        for operand in operands {
            let (list, ..) = self.list_operand(operand, ty)?;
            ty = self.unify(ty, list, operand)?;
            self.items.push(list);
        }
        self.fold_from_right(op, ty, start)
    }

    fn fold_from_right(&mut self, op: Op, ty: Ty, start: usize) -> Eval<Val> {
        let mut result = self.items[self.items.len() - 1];
        for index in (start..self.items.len() - 1).rev() {
            result = self.fold_here(op, ty, [self.items[index], result, NONE])?;
        }
        self.items.truncate(start);
        Ok(result)
    }

    /// An operand that `op` can compare. Records have no order.
    fn comparable(&mut self, op: Op, expr: &Expr) -> Eval<(Val, Ty)> {
        fn is_ordered(kind: TyKind) -> bool {
            matches!(kind, TyKind::Bit | TyKind::Bits(_) | TyKind::Int | TyKind::String)
        }
        match op {
            Op::Eq | Op::Ne => self.operand_of_kind(expr, NO_HINT, "a number, string or record", |kind| {
                is_ordered(kind) || kind == TyKind::Record
            }),
            _ => self.operand_of_kind(expr, NO_HINT, "a number or string", is_ordered),
        }
    }

    /// The operands for comparing `left`, which has been evaluated, with `right`.
    fn comparison(&mut self, (left, ty): (Val, Ty), right: &Expr) -> Eval<[Val; 3]> {
        let (value, _) = self.typed_operand(right, ty)?;
        self.unify(ty, value, right)?;
        Ok([left, value, NONE])
    }

    fn cond(&mut self, operands: &[Expr], hint: Ty) -> Eval<Val> {
        self.choice(Op::Cond, operands, hint, |this, test| this.expr(test, NO_HINT))
    }

    fn switch(&mut self, operands: &[Expr], hint: Ty) -> Eval<Val> {
        let key = self.comparable(Op::Eq, &operands[0])?;
        self.choice(Op::Switch, &operands[1..], hint, |this, case| {
            let operands = this.comparison(key, case)?;
            this.fold_here(Op::Eq, Ty::BIT, operands)
        })
    }

    /// A `!cond` of `arms`: pairs of what `test` takes and a value, and then perhaps a default.
    fn choice(&mut self, op: Op, arms: &[Expr], hint: Ty, test: impl Fn(&mut Self, &Expr) -> Eval<Val>) -> Eval<Val> {
        let (start, mut ty) = (self.items.len(), Ty::UNSET);
        for arm in arms.chunks(2) {
            let (test, result) = match arm {
                [case, result] => (test(self, case)?, result),
                _ => (Val::small(1), &arm[0]),
            };
            let value = self.expr(result, hint)?;
            ty = self.unify(ty, value, result)?;
            self.items.extend([test, value]);
        }
        if ty == Ty::UNSET {
            return Err(self.fail(format!("cannot tell the type of this `!{}`: every result is `?`", op.spelling().0)));
        }
        self.fold_cond(ty, start)
    }

    fn bound_name<'t>(&mut self, expr: &Expr<'t>) -> Eval<Name<'t>> {
        match expr.kind {
            ExprKind::Name(text) => Ok(Name { text, at: expr.at }),
            _ => Err(self.fail_at(expr.at, "expected a name for the iteration variable")),
        }
    }

    fn each(&mut self, op: Op, operands: &[Expr], hint: Ty) -> Eval<Val> {
        let name = self.bound_name(&operands[0])?;
        let (over, own) = match op {
            Op::Foreach => self.operand_of_kind(&operands[1], NO_HINT, "a list or dag", |kind| {
                matches!(kind, TyKind::List(_) | TyKind::Dag)
            })?,
            _ => self.list_operand(&operands[1], NO_HINT).map(|(list, ty, _)| (list, ty))?,
        };
        let (variable, body, ty) = self.in_block(|this| {
            let variable = this.declare_bound(name, this.store.types.element(own).unwrap_or(own))?;
            if op == Op::Sort {
                return Ok((variable, this.comparable(op, &operands[2])?.0, own));
            } else if op == Op::Filter || own == Ty::DAG {
                return Ok((variable, this.expr(&operands[2], NO_HINT)?, own));
            }
            let (body, element) =
                this.typed_operand(&operands[2], this.store.types.element(hint).unwrap_or(NO_HINT))?;
            Ok((variable, body, this.store.types.list(element)))
        })?;
        self.fold_here(op, ty, [Val::string(variable), over, body])
    }

    fn foldl(&mut self, operands: &[Expr]) -> Eval<Val> {
        let (initial, ty) = self.typed_operand(&operands[0], NO_HINT)?;
        let (list, _, element) = self.list_operand(&operands[1], NO_HINT)?;
        let names = [self.bound_name(&operands[2])?, self.bound_name(&operands[3])?];
        let (variables, body): ([Sym; 2], _) = self.in_block(|this| {
            let variables = [this.declare_bound(names[0], ty)?, this.declare_bound(names[1], element)?];
            Ok((variables, this.expr(&operands[4], NO_HINT)?))
        })?;
        if !self.store.is_subtype(self.type_of(body), ty) {
            return Err(self.mismatch(
                &operands[4],
                &format!("`{}`, like the start value", self.store.show_type(ty)),
                body,
            ));
        }
        self.fold_foldl(ty, initial, list, variables, body, self.current_record())
    }

    fn list_operator(&mut self, op: Op, operands: &[Expr], hint: Ty) -> Eval<(Ty, [Val; 3])> {
        match (op, operands) {
            (Op::ListSplat, [value, count]) => {
                let (value, element) = self.typed_operand(value, self.store.types.element(hint).unwrap_or(NO_HINT))?;
                Ok((self.store.types.list(element), [value, self.operand(count, Ty::INT)?, NONE]))
            }
            (Op::Range, [only]) => {
                let accepts = |kind| matches!(kind, TyKind::Int | TyKind::Bit | TyKind::Bits(_) | TyKind::List(_));
                let (mut end, ty) = self.operand_of_kind(only, NO_HINT, "a number or a list", accepts)?;
                if self.store.types.element(ty).is_some() {
                    end = self.fold_here(Op::Size, Ty::INT, [end, NONE, NONE])?;
                }
                Ok((self.store.types.list(Ty::INT), [Val::small(0), end, Val::small(1)]))
            }
            (Op::Range, _) => {
                let mut bounds = [Val::small(1); 3];
                for (bound, operand) in bounds.iter_mut().zip(operands) {
                    *bound = self.operand(operand, Ty::INT)?;
                }
                Ok((self.store.types.list(Ty::INT), bounds))
            }
            _ => {
                let (list, own, element) = self.list_operand(&operands[0], NO_HINT)?;
                if op != Op::ListFlatten && self.items_of(list, Op::List).is_some_and(|items| items.is_empty()) {
                    return Err(self.fail_at(
                        operands[0].at,
                        format_args!("`!{}` needs a list that is not empty", op.spelling().0),
                    ));
                }
                let gives_element =
                    op == Op::Head || (op == Op::ListFlatten && self.store.types.element(element).is_some());
                Ok((if gives_element { element } else { own }, [list, NONE, NONE]))
            }
        }
    }

    fn string_operator(&mut self, op: Op, operands: &[Expr], hint: Ty) -> Eval<(Ty, [Val; 3])> {
        let first = &operands[0];
        let third = |this: &mut Self, default: i64| match operands.get(2) {
            Some(third) => this.optional_operand(third, Ty::INT),
            None => Ok(this.int(default)),
        };
        Ok(match op {
            Op::Match => (Ty::BIT, [self.operand(first, Ty::STRING)?, self.operand(&operands[1], Ty::STRING)?, NONE]),
            Op::Substr => (
                Ty::STRING,
                [
                    self.optional_operand(first, Ty::STRING)?,
                    self.optional_operand(&operands[1], Ty::INT)?,
                    third(self, i64::MAX)?,
                ],
            ),
            Op::Find => (
                Ty::INT,
                [
                    self.optional_operand(first, Ty::STRING)?,
                    self.optional_operand(&operands[1], Ty::STRING)?,
                    third(self, 0)?,
                ],
            ),
            Op::Subst => {
                let (target, replacement) = (self.expr(first, NO_HINT)?, self.expr(&operands[1], hint)?);
                let (value, ty) = self.typed_operand(&operands[2], hint)?;
                (ty, [target, replacement, value])
            }
            Op::Interleave => {
                let (list, _, element) = self.list_operand(first, NO_HINT)?;
                if element != Ty::STRING && !self.store.is_convertible(element, Ty::INT) {
                    return Err(self.mismatch(first, "a list of strings or numbers", list));
                }
                (Ty::STRING, [list, self.operand(&operands[1], Ty::STRING)?, NONE])
            }
            _ => (Ty::STRING, [self.expr(first, NO_HINT)?, NONE, NONE]),
        })
    }

    fn dag_operator(&mut self, op: Op, written: Ty, operands: &[Expr]) -> Eval<(Ty, [Val; 3])> {
        if op == Op::MakeDag {
            let operator = self.expr(&operands[0], NO_HINT)?;
            let (values, _) = self.operand_of_kind(&operands[1], NO_HINT, "a list or `?`", |kind| {
                matches!(kind, TyKind::List(_) | TyKind::Unset)
            })?;
            let strings = self.store.types.list(Ty::STRING);
            let labels = self.optional_operand(&operands[2], strings)?;
            if values.is_unset() && labels.is_unset() {
                return Err(self.fail("`!dag` needs arguments or labels: both are `?`"));
            }
            return Ok((Ty::DAG, [operator, values, labels]));
        }
        let dag = self.operand(&operands[0], Ty::DAG)?;
        let key = |this: &mut Self| {
            let is_key = |kind| matches!(kind, TyKind::Int | TyKind::Bit | TyKind::Bits(_) | TyKind::String);
            this.operand_of_kind(&operands[1], NO_HINT, "a position or a label", is_key).map(|(key, _)| key)
        };
        Ok(match op {
            Op::GetDagOperator => (written, [dag, NONE, NONE]),
            Op::GetDagOpName => (Ty::STRING, [dag, NONE, NONE]),
            Op::GetDagArg => (written, [dag, key(self)?, NONE]),
            Op::GetDagName => (Ty::STRING, [dag, self.operand(&operands[1], Ty::INT)?, NONE]),
            Op::SetDagOperator => (Ty::DAG, [dag, self.operand(&operands[1], Ty::RECORD)?, NONE]),
            Op::SetDagOpName => (Ty::DAG, [dag, self.optional_operand(&operands[1], Ty::STRING)?, NONE]),
            Op::SetDagArg => (Ty::DAG, [dag, key(self)?, self.expr(&operands[2], NO_HINT)?]),
            _ => (Ty::DAG, [dag, key(self)?, self.optional_operand(&operands[2], Ty::STRING)?]),
        })
    }
}
