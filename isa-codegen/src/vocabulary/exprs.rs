//! Reads places and expressions from dags.

use isa_dsl::{Dag, Diagnostic, Value};

use super::{
    Result,
    layout::OPCODE_FIELD,
    shapes::{Argument, Scope},
};
use crate::model::{BinaryOp, Expr, Id, MAX_SIZE, Piece, Place, PlaceBit};

/// The name of a dag's operator.
pub(super) fn operator(dag: Dag<'_>) -> &str {
    dag.operator().as_record().map_or("", |record| record.name())
}

/// The arguments of a dag, with each list replaced by its elements.
pub(super) fn arguments(dag: Dag<'_>) -> Vec<Argument<'_>> {
    flattened(dag.args())
}

pub(super) fn flattened<'a>(given: impl Iterator<Item = Argument<'a>>) -> Vec<Argument<'a>> {
    fn push<'a>(flat: &mut Vec<Argument<'a>>, argument: Argument<'a>) {
        match argument.0.as_list() {
            Some(list) => list.iter().for_each(|element| push(flat, (element, None))),
            None => flat.push(argument),
        }
    }
    let mut flat = Vec::with_capacity(given.size_hint().0);
    given.for_each(|argument| push(&mut flat, argument));
    flat
}

/// The name in `$name` or `"name"`.
pub(super) fn name_of((value, name): Argument<'_>) -> Option<&str> {
    if value.is_unset() { name } else { value.as_str() }
}

fn show((value, name): Argument<'_>) -> String {
    match name {
        Some(name) if value.is_unset() => format!("${name}"),
        _ => value.to_string(),
    }
}

impl<'a> Scope<'a, '_> {
    pub(super) fn misuse(&self, dag: Dag<'a>) -> Diagnostic {
        self.error(format_args!("`{}` does not take these arguments, or cannot stand here: `{dag}`", operator(dag)))
    }

    pub(super) fn unexpected(&self, argument: Argument<'a>, wanted: &str) -> Diagnostic {
        self.error(format_args!("`{}` is not {wanted}", show(argument)))
    }

    /// The field or local `name`, with the bits that do not vary here as constants.
    fn named_place(&mut self, name: &'a str) -> Result<Id<Place>> {
        if let Some(&place) = self.places.get(name) {
            return Ok(place);
        }
        let declared =
            self.declared.iter().find(|declared| declared.name == name).map(|declared| declared.place.clone());
        let whole = match declared {
            Some(place) => place,
            None if name == OPCODE_FIELD => {
                return Err(self.error("instructions share a format, so it cannot depend on `op`"));
            }
            None => (self.wiring.place(self.format, name)?)
                .ok_or_else(|| self.error(format_args!("there is no field, operand or local called `{name}`")))?,
        };
        let mut place = Place { width: whole.width, constant: whole.constant, runs: Vec::new() };
        for (offset, position) in whole.stored_bits() {
            if self.variable.get(position) {
                place.store(offset, position);
            } else {
                place.constant |= u64::from(self.template.get(position)) << offset;
            }
        }
        let place = self.reader.bank.places.intern(place);
        self.places.insert(name, place);
        Ok(place)
    }

    pub(super) fn place(&mut self, argument: Argument<'a>) -> Result<Id<Place>> {
        match (name_of(argument), argument.0.as_dag()) {
            (Some(name), _) => self.named_place(name),
            (_, Some(dag)) => self.nested(|scope| scope.dag_place(dag)),
            _ => Err(self.unexpected(argument, "a place")),
        }
    }

    fn dag_place(&mut self, dag: Dag<'a>) -> Result<Id<Place>> {
        let given = arguments(dag);
        let small = |index: usize| {
            given.get(index).and_then(|(value, _)| u8::try_from(value.as_int()?).ok()).filter(|&n| n < 64)
        };
        let place = match (operator(dag), given.len()) {
            ("slice", 2 | 3) => {
                let whole = self.place(given[0])?;
                let whole = &self.reader.bank.places[whole];
                match (small(1), small(given.len() - 1)) {
                    (Some(high), Some(low)) if low <= high && high < whole.width => whole.slice(low, high - low + 1),
                    _ => {
                        return Err(
                            self.error(format_args!("`{dag}` is not within the {} bits of its place", whole.width))
                        );
                    }
                }
            }
            ("cat", _) => {
                let mut joined = Place::default();
                for &part in given.iter().rev() {
                    let part = match part.0.as_int() {
                        Some(bit @ (0 | 1)) => Place::new(&[PlaceBit::Constant(bit == 1)]),
                        _ => self.place(part).map(|part| self.reader.bank.places[part].clone())?,
                    };
                    if joined.width + part.width > 63 {
                        return Err(self.error(format_args!("`{dag}` has more than 63 bits")));
                    }
                    joined.extend(&part);
                }
                joined
            }
            (name @ ("zeros" | "ones"), 1) => {
                Place::new(&vec![PlaceBit::Constant(name == "ones"); small(0).ok_or_else(|| self.misuse(dag))?.into()])
            }
            ("trailer", 0) => self.trailer(4),
            ("trailer", 1) if matches!(small(0), Some(4 | 8)) => self.trailer(small(0).unwrap_or(4)),
            _ => return Err(self.misuse(dag)),
        };
        Ok(self.reader.bank.places.intern(place))
    }

    /// The `size` bytes after the instruction's fixed part, as far as an instruction can reach.
    pub(super) fn trailer(&self, size: u8) -> Place {
        let bytes = self.wiring.size..(self.wiring.size + size).min(MAX_SIZE as u8);
        Place::new(&(bytes.start * 8..bytes.end * 8).map(PlaceBit::At).collect::<Vec<_>>())
    }

    pub(super) fn expr(&mut self, argument: Argument<'a>) -> Result<Id<Expr>> {
        let value = argument.0;
        if let Some(name) = name_of(argument) {
            self.named_place(name).map(|place| self.reader.bank.code(place))
        } else if let Some(dag) = value.as_dag() {
            self.dag_expr(dag)
        } else if let Some(number) = value.as_int() {
            Ok(self.reader.bank.number(number))
        } else if let Some(feature) = value.as_record().filter(|record| record.is_a("Feature")) {
            let on = self.reader.has(self.reader.machine.id(feature));
            Ok(self.reader.bank.number(on.into()))
        } else {
            Err(self.unexpected(argument, "an expression"))
        }
    }

    pub(super) fn dag_expr(&mut self, dag: Dag<'a>) -> Result<Id<Expr>> {
        self.nested(|scope| scope.operation(dag))
    }

    fn operation(&mut self, dag: Dag<'a>) -> Result<Id<Expr>> {
        use BinaryOp::*;
        let name = operator(dag);
        let (operator, neutral) = match name {
            "and" => (And, Some(1)),
            "or" => (Or, Some(0)),
            "add" => (Add, Some(0)),
            "mul" => (Mul, Some(1)),
            "min" => (Min, Some(i64::MAX)),
            "max" => (Max, Some(i64::MIN)),
            "band" => (BitAnd, Some(-1)),
            "bor" => (BitOr, Some(0)),
            "bxor" => (BitXor, Some(0)),
            "sub" => (Sub, None),
            "div" | "ceildiv" => (Div, None),
            "rem" => (Rem, None),
            "shl" => (Shl, None),
            "shr" => (Shr, None),
            "eq" => (Eq, None),
            "ne" => (Ne, None),
            "lt" | "gt" => (Lt, None),
            "le" | "ge" => (Le, None),
            "slice" | "cat" | "zeros" | "ones" | "trailer" => {
                return self.dag_place(dag).map(|place| self.reader.bank.code(place));
            }
            _ => return self.special(name, dag),
        };
        let given = arguments(dag);
        if let Some(neutral) = neutral {
            let mut result = self.reader.bank.number(neutral);
            for (index, argument) in given.into_iter().enumerate() {
                let value = self.expr(argument)?;
                result = if index == 0 && matches!(operator, Min | Max | BitAnd) {
                    value
                } else {
                    self.reader.bank.binary(operator, result, value)
                };
                if matches!((operator, self.reader.bank.constant(result)), (And, Some(0)) | (Or, Some(1))) {
                    break;
                }
            }
            return Ok(result);
        }
        let [a, b] = given[..] else { return Err(self.misuse(dag)) };
        let (a, b, bank) = (self.expr(a)?, self.expr(b)?, &mut self.reader.bank);
        Ok(match name {
            "gt" | "ge" => bank.binary(operator, b, a),
            "ceildiv" => {
                let extra = bank.compare(Sub, b, 1);
                let raised = bank.binary(Add, a, extra);
                bank.binary(Div, raised, b)
            }
            _ => bank.binary(operator, a, b),
        })
    }

    fn special(&mut self, name: &str, dag: Dag<'a>) -> Result<Id<Expr>> {
        let given: Vec<Argument> = if name == "lookup" { dag.args().collect() } else { arguments(dag) };
        let constant = |value: Value<'a>| value.as_int().ok_or_else(|| self.unexpected((value, None), "a constant"));
        let piece = |code, value| Piece { first: code, last: code, scale: 0, bias: value };
        match (name, &given[..]) {
            ("expr", &[only]) => self.expr(only),
            ("not", &[only]) => self.expr(only).map(|value| self.reader.bank.not(value)),
            ("popcount", &[only]) => self.expr(only).map(|value| self.reader.bank.pop_count(value)),
            ("implies", &[premise, conclusion]) => {
                let exempt = self.expr(premise).map(|premise| self.reader.bank.not(premise))?;
                if self.reader.bank.constant(exempt) == Some(1) {
                    return Ok(exempt);
                }
                self.expr(conclusion).map(|conclusion| self.reader.bank.or(exempt, conclusion))
            }
            ("cond", arms) if arms.len() % 2 == 1 => self.first_true(arms),
            ("one_of", [subject, codes @ ..]) => {
                let pieces = codes.iter().map(|code| Ok(piece(constant(code.0)?, 1))).collect::<Result<Vec<_>>>()?;
                self.expr(*subject).map(|subject| self.reader.bank.map(subject, &pieces, 0))
            }
            ("lookup", [subject, table, rest @ ..]) if rest.len() <= 1 => {
                let values = table.0.as_list().ok_or_else(|| self.misuse(dag))?.iter().zip(0..);
                let pieces =
                    values.map(|(value, code)| Ok(piece(code, constant(value)?))).collect::<Result<Vec<_>>>()?;
                let otherwise = rest.first().map_or(Ok(-1), |otherwise| constant(otherwise.0))?;
                self.expr(*subject).map(|subject| self.reader.bank.map(subject, &pieces, otherwise))
            }
            _ => self.question(name, dag, &given),
        }
    }

    fn first_true(&mut self, arms: &[Argument<'a>]) -> Result<Id<Expr>> {
        let [condition, value, rest @ ..] = arms else { return self.expr(arms[0]) };
        let condition = self.expr(*condition)?;
        match self.reader.bank.constant(condition) {
            Some(0) => self.nested(|scope| scope.first_true(rest)),
            Some(_) => self.expr(*value),
            None => {
                let (yes, no) = (self.expr(*value)?, self.nested(|scope| scope.first_true(rest))?);
                Ok(self.reader.bank.choose(condition, yes, no))
            }
        }
    }
}
