//! What operators compute. An operator whose operands are not ready stays as an open value.

mod convert;
mod dag;
mod list;
mod string;

use std::cmp::Ordering;

pub(super) use self::convert::Conversions;
use crate::eval::{Eval, Evaluator};
use crate::natural_order;
use crate::store::{DefId, Op, Sym, Ty, Val, deps};

/// The record that a value is evaluated for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CurrentRecord {
    None,
    Unfinished,
    Def(DefId),
}

#[derive(Clone, Copy)]
pub struct FoldContext {
    pub current: CurrentRecord,
    /// No later pass will come, so a record that cannot be found now does not exist.
    pub last: bool,
}

/// The result of an operator, or none if it has to wait.
pub type Folded = Eval<Option<Val>>;

impl Evaluator {
    /// Applies `op`, whose result has type `ty`.
    pub fn fold(&mut self, op: Op, ty: Ty, operands: [Val; 3], context: FoldContext) -> Eval<Val> {
        let [a, b, c] = operands;
        let folded = match op {
            Op::Field => self.fold_field(a, b.sym(), context.current)?,
            Op::StrConcat => {
                self.items.extend_from_slice(&[a, b]);
                return self.join_strings(self.items.len() - 2);
            }
            Op::Cast => self.fold_cast(a, ty, context)?,
            Op::BitOf => Some(self.bit_of(a, b.number())),
            Op::If => self.as_int(a).map(|n| if n != 0 { b } else { c }),
            Op::Not => self.as_int(a).map(|n| Val::small((n == 0) as u32)),
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => self.compare(op, a, b).map(Val::bit),
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::And | Op::Or | Op::Xor | Op::Shl | Op::Sra | Op::Srl => {
                match (self.as_int(a), self.as_int(b)) {
                    (Some(a), Some(b)) => Some(self.arithmetic(op, a, b)?),
                    _ => None,
                }
            }
            _ => self.fold_rare(op, ty, operands, context)?,
        };
        Ok(match (folded, op) {
            (Some(value), _) => value,
            (_, Op::And | Op::Or) if self.short_circuit(op, a).is_some() => {
                self.store.nodes.intern(op, ty, operands, deps::ANY_PASS)
            }
            (_, Op::Cast) if self.store.types.is_record(ty) => self.store.nodes.open(op, ty, operands, deps::LAST_PASS),
            (_, Op::Exists | Op::Instances) => self.store.nodes.open(op, ty, operands, deps::LAST_PASS),
            _ => self.store.nodes.open(op, ty, operands, 0),
        })
    }

    fn fold_rare(&mut self, op: Op, ty: Ty, [a, b, c]: [Val; 3], context: FoldContext) -> Folded {
        match op {
            Op::LogTwo => match self.as_int(a) {
                Some(n @ ..=0) => Err(self.fail(format_args!("`!logtwo` needs a positive number, not {n}"))),
                n => Ok(n.map(|n| Val::small(n.ilog2()))),
            },
            Op::Initialized => Ok((!a.is_open()).then(|| Val::small(!a.is_unset() as u32))),
            Op::Isa => Ok(self.is_a(a, Ty(b.number())).map(|answer| Val::small(answer as u32))),
            Op::Exists => Ok(self.exists(a, Ty(b.number()), context).map(|answer| Val::small(answer as u32))),
            Op::Instances => self.fold_instances(a, Ty(b.number()), ty, context),
            Op::Size => Ok(self.size(a).map(|size| self.int(size as i64))),
            Op::Empty => Ok(self.size(a).map(|size| Val::small((size == 0) as u32))),
            Op::Subst => self.fold_subst(a, b, c),
            Op::Repr => self.fold_repr(a),
            Op::Interleave => self.fold_interleave(a, b),
            Op::ToLower | Op::ToUpper | Op::Match | Op::Substr | Op::Find => self.fold_string(op, a, b, c),
            Op::MakeDag => self.fold_make_dag(a, b, c),
            Op::Con | Op::GetDagOperator | Op::GetDagOpName | Op::SetDagOperator | Op::SetDagOpName => {
                self.fold_dag(op, ty, a, b)
            }
            Op::GetDagArg | Op::GetDagName | Op::SetDagArg | Op::SetDagName => self.fold_dag_argument(op, ty, a, b, c),
            Op::Foreach | Op::Filter => self.fold_each(op, ty, a.sym(), b, c, context.current),
            Op::Sort => self.fold_sort(ty, a.sym(), b, c, context.current),
            Op::Range | Op::Span | Op::ListSplat => self.fold_new_list(op, ty, a, b, c),
            _ => self.fold_list(op, a, b),
        }
    }

    /// The result of an `!and` or `!or`, if its first operand settles it.
    #[inline(always)]
    pub fn short_circuit(&mut self, op: Op, first: Val) -> Option<Val> {
        match (op, self.as_int(first)) {
            (Op::And, Some(n @ 0)) | (Op::Or, Some(n @ -1)) => Some(self.int(n)),
            _ => None,
        }
    }

    fn arithmetic(&mut self, op: Op, a: i64, b: i64) -> Eval<Val> {
        let n = match op {
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::Div => match a.checked_div(b) {
                Some(quotient) => quotient,
                None if b == 0 => return Err(self.fail(format_args!("cannot divide {a} by zero"))),
                None => return Err(self.fail(format_args!("{a} divided by {b} does not fit in 64 bits"))),
            },
            _ if !(0..64).contains(&b) => {
                return Err(self.fail(format_args!("cannot shift by {b}: the count must be 0 to 63")));
            }
            Op::Shl => a << b,
            Op::Sra => a >> b,
            _ => (a.cast_unsigned() >> b).cast_signed(),
        };
        Ok(self.int(n))
    }

    pub fn compare(&self, op: Op, a: Val, b: Val) -> Option<bool> {
        let for_equality = matches!(op, Op::Eq | Op::Ne);
        let order = if let (Some(a), Some(b)) = (self.as_int(a), self.as_int(b)) {
            a.cmp(&b)
        } else if let (Some(a), Some(b)) = (a.as_sym(), b.as_sym()) {
            if for_equality { a.0.cmp(&b.0) } else { self.store.text(a).cmp(self.store.text(b)) }
        } else if for_equality {
            a.as_def()?.0.cmp(&b.as_def()?.0)
        } else {
            return None;
        };
        Some(match order {
            Ordering::Less => matches!(op, Op::Ne | Op::Lt | Op::Le),
            Ordering::Equal => matches!(op, Op::Eq | Op::Le | Op::Ge),
            Ordering::Greater => matches!(op, Op::Ne | Op::Gt | Op::Ge),
        })
    }

    #[inline(always)]
    fn fold_field(&mut self, record: Val, name: Sym, current: CurrentRecord) -> Folded {
        let Some(def) = record.as_def() else { return Ok(None) };
        if matches!(current, CurrentRecord::Def(own) if own.0 == def.0) {
            let (record, field) = (self.store.def_name(def), self.store.text(name));
            let (message, help) = (
                format!("`{record}` cannot read its own field `{field}` through its name"),
                format!("write just `{field}`"),
            );
            let failed = self.fail(message);
            return Err(self.help(failed, Some(help)));
        }
        Ok(match self.store.field(def, name) {
            Some(value) if !value.is_open() => Some(value),
            _ => None,
        })
    }

    /// The def called `name`. A def finds itself only in its last pass, when all its classes are known.
    #[inline]
    fn find_def_from(&self, name: Sym, context: FoldContext) -> Option<DefId> {
        match (self.store.find_def(name), context.current) {
            (None, CurrentRecord::Def(own)) if context.last && self.store.def(own).name.as_sym() == Some(name) => {
                Some(own)
            }
            (found, _) => found,
        }
    }

    fn fold_cast(&mut self, value: Val, ty: Ty, context: FoldContext) -> Folded {
        if ty == Ty::STRING {
            if let Some(def) = value.as_def() {
                return Ok(Some(Val::string(self.store.def(def).name.sym())));
            } else if let Some(n) = self.as_int(value) {
                return Ok(Some(Val::string(self.intern(itoa::Buffer::new().format(n)))));
            }
        } else if let Some(name) = value.as_sym()
            && self.store.types.is_record(ty)
        {
            return match self.find_def_from(name, context) {
                Some(def) if self.store.is_subtype(self.store.def(def).ty, ty) => Ok(Some(Val::def(def))),
                Some(def) => Err(self.wrong_class(def, ty)),
                None if context.last => Err(self.unknown_def(name)),
                None => Ok(None),
            };
        }
        Ok(self.convert(value, ty))
    }

    #[cold]
    pub fn wrong_class(&mut self, def: DefId, ty: Ty) -> crate::eval::error::Failed {
        let failed =
            self.fail(format!("the def `{}` is not of type `{}`", self.store.def_name(def), self.store.show_type(ty)));
        let at = self.store.origins.first(self.store.def(def).backtrace);
        self.note(failed, at, "it is defined here")
    }

    #[cold]
    fn unknown_def(&mut self, name: Sym) -> crate::eval::error::Failed {
        if self.lost_defs {
            return self.fail_quietly();
        }
        let help = self.suggestion(name, self.store.published().map(|def| self.store.def(def).name.sym()));
        self.not_found("the def", name, help)
    }

    fn is_a(&self, value: Val, ty: Ty) -> Option<bool> {
        let own = self.type_of(value);
        if self.store.is_convertible(own, ty) {
            return Some(true);
        }
        // An open value of a class may yet turn out to be a def of any other.
        let may_change = value.is_unset() || (value.is_open() && self.store.types.is_record(ty));
        (!may_change).then_some(false)
    }

    fn exists(&self, name: Val, ty: Ty, context: FoldContext) -> Option<bool> {
        match self.find_def_from(name.as_sym()?, context) {
            Some(def) => Some(self.store.is_subtype(self.store.def(def).ty, ty)),
            None => context.last.then_some(false),
        }
    }

    fn fold_instances(&mut self, pattern: Val, class: Ty, ty: Ty, context: FoldContext) -> Folded {
        let Some(pattern) = pattern.as_sym().filter(|_| context.last || context.current == CurrentRecord::None) else {
            return Ok(None);
        };
        self.compile_regex(pattern)?;
        let (store, regex) = (&self.store, &self.regexes[&pattern]);
        let prefix = required_prefix(store.text(pattern));
        let is_named = |name: &str| name.starts_with(prefix) && regex.is_match(name);
        let mut defs: Vec<_> = store.defs_of_type(class).filter(|&def| is_named(store.def_name(def))).collect();
        defs.sort_by(|&a, &b| natural_order(store.def_name(a), store.def_name(b)));
        let start = self.items.len();
        self.items.extend(defs.into_iter().map(Val::def));
        self.gather_data(Op::List, ty, start).map(Some)
    }

    fn size(&self, value: Val) -> Option<usize> {
        match self.store.nodes.op(value) {
            Op::List => Some(self.store.nodes.get(value).len()),
            Op::Dag => Some(self.store.nodes.get(value).len() / 2 - 1),
            Op::String => Some(self.store.strings.len_of(value.sym())),
            _ => None,
        }
    }

    /// Applies `!cond` to the tests and values gathered since `start`.
    pub fn fold_cond(&mut self, ty: Ty, start: usize) -> Eval<Val> {
        for index in (start..self.items.len()).step_by(2) {
            match self.as_int(self.items[index]) {
                None => return Ok(self.gather(Op::Cond, ty, start, 0)),
                Some(0) => {}
                Some(_) => {
                    let value = self.items[index + 1];
                    self.items.truncate(start);
                    return Ok(self.convert_arm(value, ty));
                }
            }
        }
        if self.speculative {
            let cond = self.gather(Op::Cond, ty, start, 0);
            return Ok(self.defer(cond));
        }
        let failed = self.fail("no test of this `!cond` is true");
        Err(self.help(failed, Some("end it with `true : ...` to give a default".into())))
    }
}

/// What every match of `pattern` starts with, as far as that is plain to see. It spares most names the slow matcher.
fn required_prefix(pattern: &str) -> &str {
    let Some(rest) = pattern.strip_prefix('^').filter(|rest| !rest.contains('|')) else { return "" };
    let literal = rest.bytes().take_while(|&byte| crate::source::is_word(byte)).count();
    // A quantifier may follow, and make the last character optional.
    &rest[..literal.saturating_sub(1)]
}
