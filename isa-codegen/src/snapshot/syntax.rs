//! Outlines of assembly syntax, and digests of all that an outline leaves out.

use std::fmt::Write;

use super::Digest;
use crate::model::{Access, Bank, Expr, Id, Meaning, Shape, Slot, Syntax, Typing};

/// Alternatives that are longer than this together are outlined by the first alone.
const LONGEST_CHOICE: usize = 72;
/// Shared pieces can make an outline exponentially long, so it is cut here.
const LONGEST_OUTLINE: usize = 1000;

/// An outline and a digest for each piece of a bank's syntax.
pub(super) struct Outlines<'a> {
    bank: &'a Bank,
    exprs: Vec<Digest>,
    pieces: Vec<(String, Digest)>,
}

impl<'a> Outlines<'a> {
    /// `values` gives the digest of what a slot's codes mean.
    pub fn new(bank: &'a Bank, mut values: impl FnMut(Id<Slot>) -> Digest) -> Self {
        let mut is_operand = vec![false; bank.slots.len()];
        for operand in bank.shapes.iter().flat_map(|shape| &shape.operands) {
            is_operand[operand.slot.index()] = true;
        }
        // The values of operands are compared one by one, which tells additions from changes.
        let mut view = |slot: Id<Slot>| if is_operand[slot.index()] { Digest::default() } else { values(slot) };
        let mut this = Self { bank, exprs: Vec::new(), pieces: Vec::new() };
        for expr in bank.exprs.iter() {
            this.exprs.push(Digest::of(this.expr_text(expr)));
        }
        for piece in bank.syntax.iter() {
            let mut outline = this.piece_outline(piece);
            if let Some((end, _)) = outline.char_indices().nth(LONGEST_OUTLINE) {
                outline.replace_range(end.., "...");
            }
            this.pieces.push((outline, Digest::of(this.piece_text(piece, &mut view))));
        }
        this
    }

    pub fn outline(&self, piece: Id<Syntax>) -> &str {
        &self.pieces[piece.index()].0
    }

    /// The digest of a shape's syntax, rules and other expressions.
    pub fn logic(&self, shape: &Shape) -> Digest {
        let mut text = format!("{:?} {}", shape.accepted_suffixes, self.all_pieces(shape.syntax.as_slice()));
        text.extend(shape.rules.iter().map(|rule| format!(" rule {}", self.expr(rule.holds))));
        for operand in &shape.operands {
            text += &self.slot_text(operand.slot);
            for access in [operand.read, operand.written] {
                if let Access::When(condition) = access {
                    text += &format!(" when {}", self.expr(condition));
                }
            }
        }
        Digest::of(text)
    }

    fn piece_outline(&self, piece: &Syntax) -> String {
        match piece {
            Syntax::Text(text) => text.clone(),
            Syntax::Slot(slot) => self.slot_outline(&self.bank.slots[*slot]),
            Syntax::Sequence(parts) => parts.iter().map(|&part| self.outline(part)).collect(),
            Syntax::First(choices) => self.choice_outline(choices),
            Syntax::Optional(_, inner) if self.outline(*inner).is_empty() => String::new(),
            Syntax::Optional(printed, _) if self.bank.exprs[*printed] == Expr::Constant(0) => String::new(),
            // Punctuation that is always printed is merely forgiven when it is missing.
            Syntax::Optional(printed, inner) if self.bank.constant(*printed).is_some() && self.is_text(*inner) => {
                self.outline(*inner).to_owned()
            }
            Syntax::Optional(_, inner) if self.is_choice(*inner) => {
                let choice = self.outline(*inner);
                format!("[{}]", choice.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(choice))
            }
            Syntax::Optional(_, inner) => format!("[{}]", self.outline(*inner)),
            Syntax::AnyOrder { separator, items } => {
                let items: Vec<&str> = items.iter().map(|&item| self.outline(item)).filter(|s| !s.is_empty()).collect();
                items.join(self.outline(*separator))
            }
            Syntax::Number(_, inner) => self.outline(*inner).to_owned(),
            Syntax::Fix(..) | Syntax::Require(..) | Syntax::Derive(..) => String::new(),
        }
    }

    fn is_text(&self, piece: Id<Syntax>) -> bool {
        matches!(self.bank.syntax[piece], Syntax::Text(_))
    }

    fn is_choice(&self, piece: Id<Syntax>) -> bool {
        matches!(self.bank.syntax[piece], Syntax::First(_))
    }

    fn slot_outline(&self, slot: &Slot) -> String {
        format!("<{}>", if slot.name.is_empty() { "value" } else { &slot.name })
    }

    /// Leaves out the alternatives that only decorate the first, such as `-<src>` beside `<src>`.
    fn choice_outline(&self, choices: &[(Id<Expr>, Id<Syntax>)]) -> String {
        let mut shown: Vec<&str> = Vec::new();
        let mut is_optional = false;
        let printed = choices.iter().filter(|&&(guard, _)| self.bank.constant(guard) != Some(0));
        for outline in printed.map(|&(_, choice)| self.outline(choice)) {
            let decorates = |other: &&str| *other == outline || other.ends_with('>') && outline.contains(other.trim());
            if outline.is_empty() {
                is_optional = true;
            } else if !shown.iter().any(decorates) {
                shown.push(outline);
            }
        }
        if shown.len() > 1 && shown.iter().map(|outline| outline.len()).sum::<usize>() > LONGEST_CHOICE {
            shown.splice(1.., ["..."]);
        }
        match (shown.len(), is_optional) {
            (0 | 1, false) | (0, true) => shown.concat(),
            (_, true) => format!("[{}]", shown.join("|")),
            (_, false) => format!("{{{}}}", shown.join("|")),
        }
    }

    fn expr(&self, expr: Id<Expr>) -> Digest {
        self.exprs[expr.index()]
    }

    fn all_exprs(&self, exprs: &[Id<Expr>]) -> String {
        exprs.iter().map(|&expr| self.expr(expr).to_string()).collect()
    }

    fn all_pieces(&self, pieces: &[Id<Syntax>]) -> String {
        pieces.iter().map(|piece| self.pieces[piece.index()].1.to_string()).collect()
    }

    fn expr_text(&self, expr: &Expr) -> String {
        match expr {
            Expr::Constant(value) => value.to_string(),
            Expr::Code(place) => format!("{:?}", self.bank.places[*place]),
            Expr::PopCount(inner) => format!("popcount {}", self.expr(*inner)),
            Expr::Binary(operator, left, right) => format!("{operator:?} {}", self.all_exprs(&[*left, *right])),
            Expr::If(test, yes, no) => format!("if {}", self.all_exprs(&[*test, *yes, *no])),
            Expr::Map(argument, pieces, otherwise) => format!("map {} {pieces:?} {otherwise}", self.expr(*argument)),
            Expr::Distinct(parts) => format!("distinct {}", self.all_exprs(parts)),
        }
    }

    /// What a slot says apart from the meaning of its codes.
    fn slot_text(&self, slot: Id<Slot>) -> String {
        let slot = &self.bank.slots[slot];
        let mut text = format!("{:?}", self.bank.places[slot.place]);
        if let Typing::Select(index, _) = &slot.typing {
            text += &self.expr(*index).to_string();
        }
        for segment in slot.typing.types().iter().flat_map(|&id| &self.bank.types[id].segments) {
            let written = match &segment.meaning {
                Meaning::Int(int) if int.hex || int.either_sign => write!(text, " {} {}", int.hex, int.either_sign),
                Meaning::Literal(literal) => write!(text, " {literal:?}"),
                _ => Ok(()),
            };
            written.expect("writing to a string cannot fail");
        }
        text
    }

    fn piece_text(&self, piece: &Syntax, values: &mut impl FnMut(Id<Slot>) -> Digest) -> String {
        match piece {
            Syntax::Text(text) => format!("text {text}"),
            Syntax::Slot(slot) => format!("slot {} {}", self.slot_text(*slot), values(*slot)),
            Syntax::Sequence(parts) => format!("seq {}", self.all_pieces(parts)),
            Syntax::First(choices) => {
                let (guards, choices): (Vec<_>, Vec<_>) = choices.iter().copied().unzip();
                format!("first {} {}", self.all_exprs(&guards), self.all_pieces(&choices))
            }
            Syntax::Optional(printed, inner) => format!("opt {} {}", self.expr(*printed), self.all_pieces(&[*inner])),
            Syntax::AnyOrder { separator, items } => {
                format!("any {} {}", self.all_pieces(&[*separator]), self.all_pieces(items))
            }
            Syntax::Fix(place, code) => format!("fix {:?} {code}", self.bank.places[*place]),
            Syntax::Require(test, _) => format!("require {}", self.expr(*test)),
            Syntax::Derive(slot, value) => format!("derive {} {}", self.slot_text(*slot), self.expr(*value)),
            Syntax::Number(change, inner) => format!("{change:?} {}", self.all_pieces(&[*inner])),
        }
    }
}
