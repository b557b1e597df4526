//! Reads expressions from dags.

use isa_dsl::Dag;

use super::scope::Scope;
use crate::model::{BinaryOp, Expr, Id, Piece, Rule};
use crate::read::Result;
use crate::read::vocabulary::dags::{Argument, binary, name_of, operator, variadic};

impl<'a> Scope<'a, '_> {
    /// The rules that an instruction of the format can break.
    pub fn rules(&mut self) -> Result<Vec<Rule>> {
        self.site.field = "Rules";
        let mut rules = Vec::new();
        for rule in self.site.format.records("Rules")? {
            let holds = self.dag_expr(rule.dag("Holds")?);
            let holds = holds.map_err(|error| error.with_related(rule.error("in this rule")))?;
            if self.builder.bank.constant(holds).is_none_or(|known| known == 0) {
                rules.push(Rule { holds, message: rule.string("Message")?.to_owned() });
            }
        }
        Ok(rules)
    }

    pub fn expr(&mut self, argument: Argument<'a>) -> Result<Id<Expr>> {
        let value = argument.0;
        if let Some(slot) = name_of(argument).and_then(|name| self.bound(name)) {
            Ok(self.builder.number_in(&slot))
        } else if let Some(name) = name_of(argument) {
            self.named_place(name).map(|place| self.builder.bank.code(place))
        } else if let Some(dag) = value.as_dag() {
            self.dag_expr(dag)
        } else if let Some(number) = value.as_int() {
            Ok(self.builder.bank.number(number))
        } else if let Some(feature) = value.as_record().filter(|record| record.is_a("Feature")) {
            let on = self.cx.machine.find(feature).map_or(Ok(false), |feature| self.has_feature(feature))?;
            Ok(self.builder.bank.number(on.into()))
        } else {
            Err(self.unexpected(argument, "an expression"))
        }
    }

    pub fn dag_expr(&mut self, dag: Dag<'a>) -> Result<Id<Expr>> {
        self.memoized(
            |memo| &mut memo.exprs,
            dag,
            |scope, dag| scope.operation(dag).and_then(|expr| scope.check_size(expr)),
        )
    }

    fn operation(&mut self, dag: Dag<'a>) -> Result<Id<Expr>> {
        let name = operator(dag);
        let given = match name {
            "slice" | "cat" | "zeros" | "ones" | "trailer" => {
                return self.dag_place(dag).map(|place| self.builder.bank.code(place));
            }
            "lookup" | "distinct" => dag.args().collect(),
            _ => self.flattened(dag.args())?,
        };
        if let Some((operator, neutral)) = variadic(name) {
            return self.reduce(operator, neutral, &given);
        }
        if let (Some(operator), &[a, b]) = (binary(name), &given[..]) {
            return self.apply(operator, a, b);
        }
        match (name, &given[..]) {
            ("expr", &[only]) => self.expr(only),
            ("not", &[only]) => self.expr(only).map(|value| self.builder.bank.not(value)),
            ("popcount", &[only]) => self.expr(only).map(|value| self.builder.bank.pop_count(value)),
            ("gt", &[a, b]) => self.apply(BinaryOp::Lt, b, a),
            ("ge", &[a, b]) => self.apply(BinaryOp::Le, b, a),
            ("ceildiv", &[a, b]) => {
                let (a, b, bank) = (self.expr(a)?, self.expr(b)?, &mut self.builder.bank);
                let extra = bank.with_constant(BinaryOp::Sub, b, 1);
                let raised = bank.binary(BinaryOp::Add, a, extra);
                Ok(bank.binary(BinaryOp::Div, raised, b))
            }
            ("rotl" | "rotr", &[value, count, width]) => {
                let (value, count, width) = (self.expr(value)?, self.expr(count)?, self.expr(width)?);
                Ok(self.builder.bank.rotate(name == "rotl", value, count, width))
            }
            ("implies", &[premise, conclusion]) => {
                let exempt = self.expr(premise).map(|premise| self.builder.bank.not(premise))?;
                if self.builder.bank.constant(exempt) == Some(1) {
                    return Ok(exempt);
                }
                self.expr(conclusion).map(|conclusion| self.builder.bank.or(exempt, conclusion))
            }
            ("cond", arms) if arms.len() % 2 == 1 => self.first_true(arms),
            ("one_of", &[subject, ref codes @ ..]) => {
                let pieces = codes.iter().map(|&code| Ok(Piece::single(self.constant(code)?, 1)));
                self.mapped(subject, &pieces.collect::<Result<Vec<_>>>()?, 0)
            }
            ("lookup", &[subject, table, ref rest @ ..]) if rest.len() <= 1 => {
                let values = table.0.as_list().ok_or_else(|| self.misuse(dag))?.iter().zip(0..);
                let pieces = values.map(|(value, code)| Ok(Piece::single(code, self.constant((value, None))?)));
                let otherwise = rest.first().map_or(Ok(-1), |&otherwise| self.constant(otherwise))?;
                self.mapped(subject, &pieces.collect::<Result<Vec<_>>>()?, otherwise)
            }
            _ => self.query(dag, &given),
        }
    }

    fn constant(&self, argument: Argument<'a>) -> Result<i64> {
        argument.0.as_int().ok_or_else(|| self.unexpected(argument, "a constant"))
    }

    fn apply(&mut self, operator: BinaryOp, a: Argument<'a>, b: Argument<'a>) -> Result<Id<Expr>> {
        let (a, b) = (self.expr(a)?, self.expr(b)?);
        Ok(self.builder.bank.binary(operator, a, b))
    }

    /// Joins the arguments from the left. `and` and `or` do not look at those after one that settles them.
    fn reduce(&mut self, operator: BinaryOp, neutral: i64, given: &[Argument<'a>]) -> Result<Id<Expr>> {
        let mut result = self.builder.bank.number(neutral);
        for &argument in given {
            let value = self.expr(argument)?;
            result = self.builder.bank.binary(operator, result, value);
            if matches!(
                (operator, self.builder.bank.constant(result)),
                (BinaryOp::And, Some(0)) | (BinaryOp::Or, Some(1))
            ) {
                break;
            }
        }
        Ok(result)
    }

    fn mapped(&mut self, subject: Argument<'a>, pieces: &[Piece], otherwise: i64) -> Result<Id<Expr>> {
        self.expr(subject).map(|subject| self.builder.bank.map(subject, pieces, otherwise))
    }

    fn first_true(&mut self, arms: &[Argument<'a>]) -> Result<Id<Expr>> {
        let [condition, value, rest @ ..] = arms else { return self.expr(arms[0]) };
        let condition = self.expr(*condition)?;
        match self.builder.bank.constant(condition) {
            Some(0) => self.nested(|scope| scope.first_true(rest)),
            Some(_) => self.expr(*value),
            None => {
                let (yes, no) = (self.expr(*value)?, self.nested(|scope| scope.first_true(rest))?);
                Ok(self.builder.bank.choose(condition, yes, no))
            }
        }
    }
}
