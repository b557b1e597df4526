//! Conditions on subtarget features.

use super::{Feature, Id};

/// A Boolean formula over features.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// The feature is on.
    Has(Id<Feature>),
    /// The formula is false.
    Not(Box<Condition>),
    /// Every formula is true; so is an empty list.
    All(Vec<Condition>),
    /// Some formula is true.
    Any(Vec<Condition>),
}

impl Condition {
    /// The condition that always holds.
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// Evaluates the formula, given which features are on.
    pub fn holds(&self, has: &impl Fn(Id<Feature>) -> bool) -> bool {
        match self {
            Self::Has(feature) => has(*feature),
            Self::Not(inner) => !inner.holds(has),
            Self::All(parts) => parts.iter().all(|part| part.holds(has)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(has)),
        }
    }

    /// Whether it is plain from their parts that `conclusion` holds wherever this does.
    pub fn implies(&self, conclusion: &Self) -> bool {
        match (self, conclusion) {
            _ if self == conclusion => true,
            (_, Self::All(parts)) => parts.iter().all(|part| self.implies(part)),
            (Self::Any(parts), _) => parts.iter().all(|part| part.implies(conclusion)),
            (Self::All(parts), _) if parts.iter().any(|part| part.implies(conclusion)) => true,
            (_, Self::Any(parts)) => parts.iter().any(|part| self.implies(part)),
            _ => false,
        }
    }

    /// Evaluates the formula when only some features are known. `None` means that the others decide.
    pub fn decide(&self, has: &impl Fn(Id<Feature>) -> Option<bool>) -> Option<bool> {
        let (parts, decisive) = match self {
            Self::Has(feature) => return has(*feature),
            Self::Not(inner) => return inner.decide(has).map(|value| !value),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        let mut result = Some(!decisive);
        for part in parts {
            match part.decide(has) {
                Some(value) if value == decisive => return Some(decisive),
                Some(_) => {}
                None => result = None,
            }
        }
        result
    }
}
