//! From written expressions and types to values.

mod operator;
mod scope;
mod suffix;

pub(super) use self::scope::Scopes;
use crate::eval::error::Failed;
use crate::eval::fold::{CurrentRecord, FoldContext};
use crate::eval::{Building, Eval, Evaluator};
use crate::resources::with_stack;
use crate::store::{ClassId, Op, Ty, TyKind, Val};
use crate::syntax::ast::{Expr, ExprKind, Name, Type, TypeKind};

impl Evaluator {
    /// Evaluates `expr` as far as it can be. `hint` is the type that it should have, if known; it types empty lists.
    #[inline(always)]
    pub fn expr(&mut self, expr: &Expr, hint: Ty) -> Eval<Val> {
        self.term(expr, hint, false)
    }

    /// With `as_text`, a leading global name stands for its own spelling.
    pub fn term(&mut self, expr: &Expr, hint: Ty, as_text: bool) -> Eval<Val> {
        let result = match &expr.kind {
            ExprKind::Name(name) => self.name_value(name, as_text),
            ExprKind::Unset => Ok(Val::UNSET),
            ExprKind::Int(n) => Ok(self.int(*n)),
            ExprKind::String(text) => self.string(text, false),
            ExprKind::Code(text) => self.string(text, true),
            ExprKind::Binary(digits) => {
                let start = self.items.len();
                self.items.extend(digits.bytes().rev().map(|digit| Val::bit(digit == b'1')));
                self.gather_bits(start)
            }
            ExprKind::Instance(class) => with_stack(|| self.instance(class)),
            ExprKind::Bits(parts) => with_stack(|| self.bits(parts)),
            ExprKind::List(elements, ty) => with_stack(|| self.list(elements, *ty, hint)),
            ExprKind::Dag(items) => with_stack(|| self.dag(items)),
            ExprKind::Operator(op, ty, operands) => with_stack(|| self.operator(*op, *ty, operands, hint)),
            ExprKind::Suffixed(base, suffixes) => with_stack(|| self.suffixed(base, suffixes, hint, as_text)),
            ExprKind::Paste { terms, trailing } => self.paste(terms, *trailing, hint, as_text),
        };
        match result {
            Err(failed) => Err(self.place(failed, expr.at)),
            value => value,
        }
    }

    /// Applies an operator at the place being read.
    #[inline]
    pub fn fold_here(&mut self, op: Op, ty: Ty, operands: [Val; 3]) -> Eval<Val> {
        self.fold(op, ty, operands, FoldContext { current: self.current_record(), last: false })
    }

    pub fn current_record(&self) -> CurrentRecord {
        if matches!(self.building, Building::Nothing) && !self.scopes.in_binder() {
            CurrentRecord::None
        } else {
            CurrentRecord::Unfinished
        }
    }

    #[cold]
    pub fn mismatch(&mut self, expr: &Expr, wanted: &str, found: Val) -> Failed {
        self.fail_at(expr.at, format!("expected {wanted}, found {}", self.describe(found)))
    }

    #[cold]
    pub fn type_mismatch(&mut self, expr: &Expr, wanted: Ty, found: Val) -> Failed {
        self.mismatch(expr, &format!("`{}`", self.store.show_type(wanted)), found)
    }

    pub fn ty(&mut self, ty: &Type) -> Eval<Ty> {
        Ok(match &ty.kind {
            TypeKind::Bit => Ty::BIT,
            TypeKind::Int => Ty::INT,
            TypeKind::String => Ty::STRING,
            TypeKind::Dag => Ty::DAG,
            TypeKind::Bits(width) => {
                let width = usize::try_from(*width).unwrap_or(usize::MAX);
                self.check_size(width).map_err(|failed| self.place(failed, ty.at))?;
                self.store.types.bits(width as u32)
            }
            TypeKind::List(element) => {
                let element = with_stack(|| self.ty(element))?;
                self.store.types.list(element)
            }
            TypeKind::Named(text) => match self.type_aliases.get(&self.store.strings.find(text)) {
                Some(&alias) => alias,
                None => {
                    let class = self.class_named(Name { text, at: ty.at }, "the type")?;
                    self.store.class(class).ty
                }
            },
        })
    }

    pub fn class_named(&mut self, name: Name, what: &str) -> Eval<ClassId> {
        let sym = self.intern(name.text);
        if let Some(&class) = self.store.class_names.get(&sym) {
            return Ok(class);
        }
        let help = if self.multiclass_names.contains_key(&sym) {
            Some("this is a multiclass, which only a `defm` or another multiclass can use".into())
        } else if self.store.find_def(sym).is_some() {
            Some("this is a def, and nothing can derive from a def".into())
        } else {
            let built_in = ["bit", "bits", "int", "string", "code", "dag", "list"].map(|ty| self.intern(ty));
            let types = built_in.into_iter().chain(self.type_aliases.keys().copied()).filter(|_| what == "the type");
            self.suggestion(sym, self.store.class_names.keys().copied().chain(types))
        };
        let failed = self.not_found(what, sym, help);
        Err(self.place(failed, name.at))
    }

    pub fn gather_bits(&mut self, start: usize) -> Eval<Val> {
        self.check_size(self.items.len() - start)?;
        let ty = self.store.types.bits((self.items.len() - start) as u32);
        Ok(self.gather(Op::Bits, ty, start, 0))
    }

    fn bits(&mut self, parts: &[Expr]) -> Eval<Val> {
        let start = self.items.len();
        for part in parts {
            let value = self.expr(part, Ty::UNSET)?;
            if let TyKind::Bits(width) = self.store.types.kind(self.type_of(value)) {
                self.check_size(self.items.len() - start + width as usize)?;
                for index in (0..width).rev() {
                    let bit = self.bit_of(value, index);
                    self.items.push(bit);
                }
            } else {
                let bit = self.coerce(value, Ty::BIT).ok_or_else(|| self.mismatch(part, "`bit` or `bits`", value))?;
                self.items.push(bit);
            }
        }
        self.items[start..].reverse();
        self.gather_bits(start)
    }

    fn list(&mut self, elements: &[Expr], written: Option<&Type>, hint: Ty) -> Eval<Val> {
        let hinted = self.store.types.element(hint).unwrap_or(Ty::UNSET);
        let (start, mut common) = (self.items.len(), Ty::UNSET);
        for element in elements {
            let value = self.expr(element, hinted)?;
            let own = self.type_of(value);
            common = match self.store.common_type(common, own) {
                Some(common) => common,
                None => {
                    return Err(self.mismatch(
                        element,
                        &format!("`{}`, like the elements before", self.store.show_type(common)),
                        value,
                    ));
                }
            };
            self.items.push(value);
        }
        let written = written.map_or(Ok(Ty::UNSET), |ty| self.ty(ty))?;
        let wanted = if written == Ty::UNSET { hinted } else { written };
        if wanted != Ty::UNSET && common != Ty::UNSET && !self.store.is_convertible(common, wanted) {
            let fits = |&value: &Val| value.is_unset() || self.store.is_convertible(self.type_of(value), wanted);
            if let Some(index) = self.items[start..].iter().position(|value| !fits(value)) {
                return Err(self.type_mismatch(&elements[index], wanted, self.items[start + index]));
            }
        }
        let Some(element) = [written, common, hinted].into_iter().find(|&ty| ty != Ty::UNSET) else {
            let failed = self.fail("cannot tell the element type of this list");
            return Err(self.help(failed, Some("give it after the list, as in `[]<int>`".into())));
        };
        let ty = self.store.types.list(element);
        self.gather_data(Op::List, ty, start)
    }

    fn dag(&mut self, items: &[(Expr, Option<&str>)]) -> Eval<Val> {
        use ExprKind::{Binary, Bits, Code, Dag, Int, String};
        let operator = &items[0].0;
        if let Int(_) | Binary(_) | String(_) | Code(_) | Bits(_) | Dag(_) = operator.kind {
            return Err(self.fail_at(operator.at, "the operator of a dag must be a record, a list or `?`"));
        }
        let start = self.items.len();
        for (item, label) in items {
            let value = self.expr(item, Ty::UNSET)?;
            let label = label.map_or(Val::UNSET, |label| Val::string(self.intern(label)));
            self.items.extend_from_slice(&[value, label]);
        }
        self.gather_data(Op::Dag, Ty::DAG, start)
    }

    /// `a # b` joins lists if `a` is one, and otherwise strings. It groups to the right.
    fn paste(&mut self, terms: &[Expr], trailing: bool, mut hint: Ty, mut as_text: bool) -> Eval<Val> {
        let start = self.items.len();
        for term in terms {
            let value = self.term(term, hint, as_text)?;
            if value.is_unset() {
                return Err(self.fail_at(term.at, "cannot paste `?`"));
            }
            as_text = self.store.types.element(self.type_of(value)).is_none();
            hint = if as_text { Ty::UNSET } else { hint };
            self.items.push(value);
        }
        if trailing && as_text {
            self.items.push(Val::string(crate::store::Sym::EMPTY));
        }
        let mut result = self.items[self.items.len() - 1];
        for index in (start..self.items.len() - 1).rev() {
            let (left, ty) = (self.items[index], self.type_of(self.items[index]));
            result = if self.store.types.element(ty).is_none() {
                let operands = [self.as_string(left)?, self.as_string(result)?, Val::UNSET];
                self.fold_here(Op::StrConcat, Ty::STRING, operands)?
            } else if self.store.types.element(self.type_of(result)).is_some() {
                self.fold_here(Op::ListConcat, ty, [left, result, Val::UNSET])?
            } else {
                return Err(self.mismatch(&terms[index - start + 1], "a list to paste to a list", result));
            };
        }
        self.items.truncate(start);
        Ok(result)
    }

    fn as_string(&mut self, value: Val) -> Eval<Val> {
        if self.type_of(value) == Ty::STRING {
            Ok(value)
        } else {
            self.fold_here(Op::Cast, Ty::STRING, [value, Val::UNSET, Val::UNSET])
        }
    }
}
