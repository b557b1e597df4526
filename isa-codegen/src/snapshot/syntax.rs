//! Outlines of assembly syntax, for people.

use crate::model::{Bank, Expr, Id, Slot, Syntax};

/// Alternatives that are longer than this together are outlined by the first alone.
const LONGEST_CHOICE: usize = 72;
/// Shared pieces can make an outline exponentially long, so it is cut here.
const LONGEST_OUTLINE: usize = 1000;

/// An outline for each piece of a bank's syntax.
pub(crate) struct Outlines<'a> {
    bank: &'a Bank,
    pieces: Vec<String>,
    longest_choice: usize,
}

impl<'a> Outlines<'a> {
    pub fn new(bank: &'a Bank) -> Self {
        Self::within(bank, LONGEST_CHOICE, LONGEST_OUTLINE)
    }

    /// With every alternative, for a reference.
    pub fn in_full(bank: &'a Bank) -> Self {
        Self::within(bank, usize::MAX, 8 * LONGEST_OUTLINE)
    }

    fn within(bank: &'a Bank, longest_choice: usize, longest: usize) -> Self {
        let mut this = Self { bank, pieces: Vec::new(), longest_choice };
        for piece in bank.syntax.iter() {
            let mut outline = this.piece_outline(piece);
            if let Some((end, _)) = outline.char_indices().nth(longest) {
                outline.replace_range(end.., "...");
            }
            this.pieces.push(outline);
        }
        this
    }

    pub fn outline(&self, piece: Id<Syntax>) -> &str {
        &self.pieces[piece.index()]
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
        if shown.len() > 1 && shown.iter().map(|outline| outline.len()).sum::<usize>() > self.longest_choice {
            shown.splice(1.., ["..."]);
        }
        match (shown.len(), is_optional) {
            (0 | 1, false) | (0, true) => shown.concat(),
            (_, true) => format!("[{}]", shown.join("|")),
            (_, false) => format!("{{{}}}", shown.join("|")),
        }
    }
}
