//! Digests of expressions and of syntax. Stored snapshots hold them, so the text that each is made from never changes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Digest, Token};
use crate::model::{
    Access, Bank, Expr, FloatFormat, Formula, Id, Meaning, Piece, Place, Run, Shape, Slot, Syntax, Typing,
};

/// The digests of the pieces of syntax that have been visited.
pub(super) type Visited = FxHashMap<Id<Syntax>, Digest>;

/// Slots, each with whether the text gives its value.
pub(super) type Slots = Rc<[(Id<Slot>, bool)]>;

/// The digest of each of a bank's expressions.
pub(super) struct Logic<'a> {
    bank: &'a Bank,
    places: Vec<String>,
    exprs: Vec<Digest>,
}

fn joined(digests: impl ExactSizeIterator<Item = Digest>) -> String {
    let mut all = String::with_capacity(16 * digests.len());
    digests.for_each(|digest| digest.with_text(|text| all.push_str(text)));
    all
}

fn list<T>(items: &[T], text: impl FnMut(&T) -> String) -> String {
    format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", "))
}

impl<'a> Logic<'a> {
    pub fn new(bank: &'a Bank) -> Self {
        let run = |Run { position, offset, len }: &Run| {
            format!("Run {{ position: {position}, offset: {offset}, len: {len} }}")
        };
        let places = bank.places.iter().map(|Place { width, runs, constant }| {
            format!("Place {{ width: {width}, runs: {}, constant: {constant} }}", list(runs, run))
        });
        let mut this = Self { bank, places: places.collect(), exprs: Vec::new() };
        for expr in bank.exprs.iter() {
            this.exprs.push(Digest::of(this.expr_text(expr)));
        }
        this
    }

    pub fn expr(&self, expr: Id<Expr>) -> Digest {
        self.exprs[expr.index()]
    }

    pub fn selector(&self, typing: &Typing) -> Option<Digest> {
        match typing {
            Typing::Static(_) => None,
            Typing::Select(index, _) => Some(self.expr(*index)),
        }
    }

    pub fn condition(&self, access: Access) -> Option<Digest> {
        match access {
            Access::Never | Access::Always => None,
            Access::When(condition) => Some(self.expr(condition)),
        }
    }

    fn all(&self, exprs: &[Id<Expr>]) -> String {
        joined(exprs.iter().map(|&expr| self.expr(expr)))
    }

    fn expr_text(&self, expr: &Expr) -> String {
        let piece = |Piece { first, last, scale, bias }: &Piece| {
            format!("Piece {{ first: {first}, last: {last}, scale: {scale}, bias: {bias} }}")
        };
        match expr {
            Expr::Constant(value) => value.to_string(),
            Expr::Code(place) => self.places[place.index()].clone(),
            Expr::PopCount(inner) => format!("popcount {}", self.expr(*inner)),
            Expr::Binary(operator, left, right) => format!("{operator:?} {}", self.all(&[*left, *right])),
            Expr::If(test, yes, no) => format!("if {}", self.all(&[*test, *yes, *no])),
            Expr::Map(of, pieces, otherwise) => format!("map {} {} {otherwise}", self.expr(*of), list(pieces, piece)),
            Expr::Distinct(parts) => format!("distinct {}", self.all(parts)),
        }
    }

    /// Where a slot lies, and what chooses its type.
    pub fn slot(&self, slot: Id<Slot>) -> String {
        let Slot { name: _, place, typing, formula } = &self.bank.slots[slot];
        let digests = [self.selector(typing), self.formula(*formula)].into_iter().flatten();
        digests.fold(self.places[place.index()].clone(), |text, digest| text + &digest.to_string())
    }

    pub fn formula(&self, formula: Option<Formula>) -> Option<Digest> {
        let Formula { value, inverse, valid } = formula?;
        Some(Digest::of_data(&[Some(value), inverse, valid].map(|expr| expr.map(|expr| self.expr(expr)))))
    }

    /// The digest of a piece of syntax. `slot` describes a slot, and is told whether the text gives its value.
    pub fn syntax(&self, id: Id<Syntax>, seen: &mut Visited, slot: &mut dyn FnMut(Id<Slot>, bool) -> String) -> Digest {
        if let Some(&known) = seen.get(&id) {
            return known;
        }
        let mut all = |parts: &[Id<Syntax>]| joined(parts.iter().map(|&part| self.syntax(part, seen, slot)));
        let digest = Digest::of(match &self.bank.syntax[id] {
            Syntax::Text(text) => format!("text {text}"),
            Syntax::Slot(id) => format!("slot {}", slot(*id, true)),
            Syntax::Sequence(parts) => format!("seq {}", all(parts)),
            Syntax::First(choices) => {
                let (guards, choices): (Vec<_>, Vec<_>) = choices.iter().copied().unzip();
                format!("first {} {}", self.all(&guards), all(&choices))
            }
            Syntax::Optional(printed, inner) => format!("opt {} {}", self.expr(*printed), all(&[*inner])),
            Syntax::AnyOrder { separator, items } => format!("any {} {}", all(&[*separator]), all(items)),
            Syntax::Fix(place, code) => format!("fix {} {code}", self.places[place.index()]),
            Syntax::Require(test, _message) => format!("require {}", self.expr(*test)),
            Syntax::Derive(id, value) => format!("derive {} {}", slot(*id, false), self.expr(*value)),
            Syntax::Number(change, inner) => format!("{change:?} {}", all(&[*inner])),
        });
        seen.insert(id, digest);
        digest
    }

    /// The slots that a piece of syntax names, in order, each with whether the text gives its value.
    pub fn slots(&self, id: Id<Syntax>, known: &mut FxHashMap<Id<Syntax>, Slots>) -> Slots {
        if let Some(slots) = known.get(&id) {
            return slots.clone();
        }
        let mut all = Vec::new();
        match self.bank.syntax[id] {
            Syntax::Slot(slot) => all.push((slot, true)),
            Syntax::Derive(slot, _) => all.push((slot, false)),
            ref other => other.for_each_part(|part| {
                self.slots(part, known).iter().for_each(|slot| all.extend((!all.contains(slot)).then_some(*slot)));
            }),
        }
        known.entry(id).or_insert(all.into()).clone()
    }

    /// Appends what every text of the piece `id` starts with.
    pub fn opening(&self, id: Id<Syntax>, shape: &Shape, tokens: &mut Vec<Token>) {
        match &self.bank.syntax[id] {
            _ if tokens.last() == Some(&Token::Varies) => {}
            Syntax::Text(text) => {
                tokens.extend(text.chars().filter(|&c| !c.is_whitespace() && c != ',').map(Token::Text))
            }
            Syntax::Slot(slot) => {
                let position = shape.operands.iter().position(|operand| operand.slot == *slot);
                tokens.push(position.map_or(Token::Varies, Token::Operand));
            }
            Syntax::Sequence(parts) => parts.iter().for_each(|&part| self.opening(part, shape, tokens)),
            Syntax::Fix(..) | Syntax::Require(..) | Syntax::Derive(..) => {}
            Syntax::First(_) | Syntax::Optional(..) | Syntax::AnyOrder { .. } | Syntax::Number(..) => {
                tokens.push(Token::Varies);
            }
        }
    }

    /// What version 1's digests have for a slot, apart from its values.
    pub fn slot_in_version_1(&self, id: Id<Slot>) -> String {
        let segments = self.bank.slots[id].typing.types().iter().flat_map(|&id| &self.bank.types[id].segments);
        let styles = segments.filter_map(|segment| match &segment.meaning {
            Meaning::Int(int) if int.hex || int.either_sign => Some(format!(" {} {}", int.hex, int.either_sign)),
            Meaning::Literal(it) => Some(format!(
                " Literal {{ size: {}, width: {}, stored: {}, shift: {}, signed: {}, floats: {} }}",
                it.size,
                it.width,
                it.stored,
                it.shift,
                it.signed,
                it.floats.map_or("None".to_owned(), |FloatFormat { exponent, fraction }| {
                    format!("Some(FloatFormat {{ exponent: {exponent}, fraction: {fraction} }})")
                })
            )),
            _ => None,
        });
        [self.slot(id)].into_iter().chain(styles).collect()
    }

    /// [`Layout::logic`](super::Layout::logic). `slot` is as for [`syntax`](Self::syntax).
    pub fn version_1(
        &self,
        shape: &Shape,
        seen: &mut Visited,
        mut slot: impl FnMut(Id<Slot>, bool) -> String,
    ) -> Digest {
        let syntax = shape.syntax.map_or(String::new(), |syntax| self.syntax(syntax, seen, &mut slot).to_string());
        let mut text = format!("{:?} {syntax}", shape.accepted_suffixes);
        text.extend(shape.rules.iter().map(|rule| format!(" rule {}", self.expr(rule.holds))));
        for operand in &shape.operands {
            text += &slot(operand.slot, false);
            let conditions = [operand.read, operand.written].into_iter().filter_map(|it| self.condition(it));
            text.extend(conditions.map(|condition| format!(" when {condition}")));
        }
        Digest::of(text)
    }
}
