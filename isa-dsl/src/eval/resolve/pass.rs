//! Passes, and the values that each gives to variables.

use crate::eval::fold::{CurrentRecord, FoldContext};
use crate::eval::{Eval, Evaluator};
use crate::store::{DefId, Sym, Val, deps};

/// A variable's value during a pass.
#[derive(Clone, Copy)]
pub struct Binding {
    name: Sym,
    value: Val,
    state: BindingState,
}

/// A default can use other arguments, so values are themselves resolved, on first use.
#[derive(Clone, Copy)]
enum BindingState {
    Fresh,
    Resolving,
    Resolved,
}

/// In [`Evaluator::field_results`]: not asked for yet, and being worked out. Neither word is a value.
const UNASKED: Val = Val(1);

const ASKED: Val = Val(4);

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// The [`deps`] that this pass may meet.
    pub provides: u32,
    /// Tells its results from those of other passes.
    pub number: u32,
    pub context: FoldContext,
    lookup: Lookup<'a>,
}

#[derive(Clone, Copy)]
enum Lookup<'a> {
    /// A range of [`Evaluator::bindings`].
    Bindings {
        start: usize,
        end: usize,
    },
    /// The fields of a def, whose results start at `results` in [`Evaluator::field_results`].
    Fields {
        def: DefId,
        results: usize,
        old_name: Val,
        new_name: Val,
    },
    Within {
        outer: &'a Pass<'a>,
        hidden: [Sym; 2],
    },
}

impl Pass<'_> {
    /// Whether it gives the fields of a def their values.
    #[inline(always)]
    pub fn is_over_fields(&self) -> bool {
        matches!(self.lookup, Lookup::Fields { .. })
    }
}

impl Evaluator {
    #[inline(always)]
    pub fn next_pass_number(&mut self) -> u32 {
        if self.last_pass_number == u32::MAX {
            self.store.nodes.forget_passes();
            self.last_pass_number = 0;
        }
        self.last_pass_number += 1;
        self.last_pass_number
    }

    #[inline(always)]
    pub fn bind(&mut self, name: Sym, value: Val) {
        self.bindings.push(Binding { name, value, state: BindingState::Fresh });
    }

    /// A pass that puts in the bindings made since `start`.
    #[inline(always)]
    pub fn binding_pass(&mut self, start: usize, provides: u32, current: CurrentRecord) -> Pass<'static> {
        let lookup = Lookup::Bindings { start, end: self.bindings.len() };
        Pass {
            provides: provides | deps::ANY_PASS,
            number: self.next_pass_number(),
            context: FoldContext { current, last: false },
            lookup,
        }
    }

    /// The last pass over a def, in which fields stand for their values. It takes room in `field_results`.
    pub fn field_pass(&mut self, def: DefId, field_count: usize, new_name: Val) -> Pass<'static> {
        let results = self.field_results.len();
        self.field_results.resize(results + field_count, UNASKED);
        Pass {
            provides: deps::FIELD | deps::LAST_PASS | deps::ANY_PASS,
            number: self.next_pass_number(),
            context: FoldContext { current: CurrentRecord::Def(def), last: true },
            lookup: Lookup::Fields { def, results, old_name: self.store.def(def).name, new_name },
        }
    }

    /// Evaluates a value that is needed now, outside any def: a record that it looks up must exist already.
    pub fn resolve_now(&mut self, value: Val) -> Eval<Val> {
        let mut pass = self.binding_pass(self.bindings.len(), deps::LAST_PASS | deps::FIELD, CurrentRecord::None);
        pass.context.last = true;
        self.resolve(value, &pass)
    }

    /// The value of the variable `name`, or `variable` itself if this pass has none for it.
    #[inline]
    pub fn look_up(&mut self, name: Sym, variable: Val, mut pass: &Pass) -> Eval<Val> {
        loop {
            match pass.lookup {
                Lookup::Bindings { start, end } => {
                    let mut index = end;
                    while index > start {
                        index -= 1;
                        if self.bindings[index].name == name {
                            return self.binding_value(index, end - start > 1, variable, pass);
                        }
                    }
                    return Ok(variable);
                }
                Lookup::Fields { def, results, .. } => {
                    let def = self.store.def(def);
                    return match self.store.layouts.get(def.layout).find(name) {
                        Some(index) => self.field_value(def.start as usize + index, results + index, variable, pass),
                        None => Ok(variable),
                    };
                }
                Lookup::Within { hidden, .. } if hidden[0] == name || hidden[1] == name => return Ok(variable),
                Lookup::Within { outer, .. } => pass = outer,
            }
        }
    }

    #[inline]
    fn binding_value(&mut self, index: usize, has_others: bool, variable: Val, pass: &Pass) -> Eval<Val> {
        let Binding { value, state, .. } = self.bindings[index];
        match state {
            BindingState::Fresh if has_others && value.is_open() => {
                self.bindings[index].state = BindingState::Resolving;
                let result = self.resolve(value, pass);
                let binding = &mut self.bindings[index];
                (binding.value, binding.state) = match result {
                    Ok(resolved) => (resolved, BindingState::Resolved),
                    Err(_) => (value, BindingState::Fresh),
                };
                result
            }
            BindingState::Resolving => {
                self.provisional_results += 1;
                Ok(variable)
            }
            _ => Ok(value),
        }
    }

    #[inline]
    fn field_value(&mut self, field: usize, result: usize, variable: Val, pass: &Pass) -> Eval<Val> {
        let known = self.field_results[result];
        if known == ASKED {
            self.provisional_results += 1;
            return Ok(variable);
        } else if known != UNASKED {
            return Ok(known);
        }
        let value = self.store.values[field];
        if value.is_unset() {
            return Ok(variable);
        }
        self.field_results[result] = ASKED;
        let resolved = self.resolve_as(false, value, pass);
        self.field_results[result] = if let Ok(resolved) = resolved { resolved } else { UNASKED };
        resolved
    }

    pub fn resolve_anonymous_name(&mut self, name: Val, pass: &Pass) -> Val {
        let mut root = pass;
        while let Lookup::Within { outer, .. } = root.lookup {
            root = outer;
        }
        match root.lookup {
            Lookup::Fields { old_name, new_name, .. } if old_name == name && !new_name.is_unset() => new_name,
            _ if pass.context.last => self.store.nodes.get(name).a,
            _ => name,
        }
    }

    pub fn within<'a>(&mut self, outer: &'a Pass<'a>, hidden: [Sym; 2]) -> Pass<'a> {
        Pass { number: self.next_pass_number(), lookup: Lookup::Within { outer, hidden }, ..*outer }
    }

    /// `pass` without the variables `hidden`: itself, if it has none of them.
    #[inline]
    pub fn hiding<'a>(&mut self, pass: &'a Pass<'a>, hidden: [Sym; 2]) -> Pass<'a> {
        match pass.lookup {
            Lookup::Bindings { start, end }
                if !self.bindings[start..end].iter().any(|binding| hidden.contains(&binding.name)) =>
            {
                *pass
            }
            _ => self.within(pass, hidden),
        }
    }
}
