//! Reads what an alias passes to an instruction, and what printing passes back.

use super::scope::Scope;
use crate::model::{Formula, Id, Int, Meaning, Place, Segment, Slot, Type, Typing};
use crate::read::Result;
use crate::read::vocabulary::dags::{Argument, operator, quoted};

impl<'a> Scope<'a, '_> {
    /// A slot with the value that `argument` gives to an operand, which is one of `takers`. `None` for `?`.
    pub fn argument(&mut self, argument: Argument<'a>, takers: &[Slot]) -> Result<Option<Id<Slot>>> {
        let (value, name) = (argument.0, &takers[0].name);
        let register =
            value.as_record().filter(|it| argument.1.is_none() && it.is_a("Register") && !it.is_a("RegistersIf"));
        let is_view = value.as_dag().is_some_and(|dag| matches!(operator(dag), "as" | "operand"));
        let slot = if value.is_unset() && argument.1.is_none() {
            return Ok(None);
        } else if let Some(register) = register {
            self.builder.constant_slot(name, Meaning::Register(self.cx.machine.register(register)?))
        } else if let Some(text) = value.as_str() {
            let (bank, meaning) = (&mut self.builder.bank, Meaning::Name(text.to_owned()));
            if !takers.iter().flat_map(|taker| bank.segments(taker)).any(|segment| segment.meaning == meaning) {
                return Err(self.error(format_args!("`{name}` has no keyword {text:?}")));
            }
            let kind = bank.types.intern(Type::uniform(text, 0, meaning));
            self.builder.slot(name, Place::default(), kind)
        } else if is_view || value.is_unset() || argument.1.is_some() && value.as_record().is_some() {
            self.value_slot(argument)?.ok_or_else(|| self.unexpected(argument, "an operand"))?
        } else {
            self.number_argument((value, None), takers)?
        };
        let bank = &self.builder.bank;
        let is_met = |given: &Segment| {
            takers.iter().flat_map(|it| bank.segments(it)).any(|it| is_akin(&given.meaning, &it.meaning))
        };
        if !bank.segments(&slot).any(is_met) {
            return Err(self.unexpected(argument, &format!("a kind of value that `{name}` takes")));
        }
        Ok(Some(self.builder.bank.slots.intern(slot)))
    }

    /// An expression: an integer if the operand takes numbers, and otherwise one of its codes.
    fn number_argument(&mut self, argument: Argument<'a>, takers: &[Slot]) -> Result<Slot> {
        let (value, Slot { name, typing, .. }) = (self.expr(argument)?, &takers[0]);
        let bank = &mut self.builder.bank;
        let is_integer = |segment: &Segment| matches!(segment.meaning, Meaning::Int(_) | Meaning::Literal(_));
        let (is_code, constant) =
            (!takers.iter().flat_map(|it| bank.segments(it)).any(is_integer), bank.constant(value));
        let (kind, place) = match (is_code, constant, typing) {
            (true, _, Typing::Select(..)) => {
                return Err(self.error(format_args!("other operands select the type of `{name}`, so it takes no code")));
            }
            (true, Some(code), &Typing::Static(kind)) if bank.types[kind].segment_of(code as u64).is_none() => {
                return Err(self.error(format_args!("{} is not a code of `{name}`", quoted(argument.0))));
            }
            (true, code, &Typing::Static(kind)) => {
                (kind, Place { constant: code.unwrap_or(0) as u64, ..Place::default() })
            }
            (false, bias, _) => {
                let int = Int { signed: bias.is_none(), bias: bias.unwrap_or(0), ..Int::PLAIN };
                let kind = Type::uniform("Number", if int.signed { 64 } else { 0 }, Meaning::Int(int));
                (bank.types.intern(kind), Place::default())
            }
        };
        let formula = constant.is_none().then_some(Formula { value, inverse: None, valid: None });
        Ok(Slot { formula, ..self.builder.slot(name, place, kind) })
    }
}

/// Whether some value of the one meaning can be stored as the other.
fn is_akin(given: &Meaning, taken: &Meaning) -> bool {
    let kind = |meaning: &Meaning| match meaning {
        Meaning::Int(_) | Meaning::Float { .. } | Meaning::Literal(_) | Meaning::Raw => 0,
        Meaning::Register(_) | Meaning::Registers { .. } => 1,
        Meaning::List { .. } => 2,
        Meaning::Name(_) => 3,
        Meaning::Operation(..) => 4,
        Meaning::Absent => 5,
    };
    kind(given) == kind(taken)
}
