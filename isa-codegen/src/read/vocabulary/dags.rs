//! Takes dags apart.

use isa_dsl::{Dag, Value};

use crate::model::BinaryOp;

/// The most arguments of one dag, with its lists and their elements.
pub(crate) const MOST_ARGUMENTS: usize = 100_000;

/// An argument of a dag: a value, a `$name`, or both.
pub(crate) type Argument<'a> = (Value<'a>, Option<&'a str>);

/// The name of a dag's operator.
pub(crate) fn operator(dag: Dag<'_>) -> &str {
    dag.operator_name().unwrap_or("")
}

/// `given` with each list replaced by its elements; `None` past [`MOST_ARGUMENTS`].
pub(crate) fn flattened<'a>(given: impl DoubleEndedIterator<Item = Argument<'a>>) -> Option<Vec<Argument<'a>>> {
    let mut pending: Vec<_> = given.rev().collect();
    let (mut flat, mut count) = (Vec::with_capacity(pending.len()), pending.len());
    while let Some(argument) = pending.pop() {
        match argument.0.as_list() {
            Some(list) => {
                pending.extend(list.iter().rev().map(|element| (element, None)));
                count += list.len();
            }
            None => flat.push(argument),
        }
        if count > MOST_ARGUMENTS {
            return None;
        }
    }
    Some(flat)
}

/// The name in `$name` or `"name"`.
pub(crate) fn name_of((value, name): Argument<'_>) -> Option<&str> {
    if value.is_unset() { name } else { value.as_str() }
}

/// A value as messages quote it.
pub(crate) fn quoted<'a>(value: impl Into<Value<'a>>) -> String {
    format!("`{}`", value.into().abridged())
}

/// The operator of any number of arguments called `name`, and its value for none.
pub(crate) fn variadic(name: &str) -> Option<(BinaryOp, i64)> {
    Some(match name {
        "and" => (BinaryOp::And, 1),
        "or" => (BinaryOp::Or, 0),
        "add" => (BinaryOp::Add, 0),
        "mul" => (BinaryOp::Mul, 1),
        "min" => (BinaryOp::Min, i64::MAX),
        "max" => (BinaryOp::Max, i64::MIN),
        "band" => (BinaryOp::BitAnd, -1),
        "bor" => (BinaryOp::BitOr, 0),
        "bxor" => (BinaryOp::BitXor, 0),
        _ => return None,
    })
}

/// The operator of two arguments called `name`.
pub(crate) fn binary(name: &str) -> Option<BinaryOp> {
    Some(match name {
        "sub" => BinaryOp::Sub,
        "div" => BinaryOp::Div,
        "rem" => BinaryOp::Rem,
        "shl" => BinaryOp::Shl,
        "shr" => BinaryOp::Shr,
        "sar" => BinaryOp::Sar,
        "clz" => BinaryOp::LeadingZeros,
        "ctz" => BinaryOp::TrailingZeros,
        "sign_extend" => BinaryOp::SignExtend,
        "eq" => BinaryOp::Eq,
        "ne" => BinaryOp::Ne,
        "lt" => BinaryOp::Lt,
        "le" => BinaryOp::Le,
        _ => return None,
    })
}
