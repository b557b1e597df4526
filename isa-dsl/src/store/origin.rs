//! Where records and their fields come from. Both are linked lists, so that copies of a record share them.

use super::{LayoutId, Store, Sym};
use crate::Location;

/// The places that made a record, latest first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trail(u32);

#[derive(Clone, Copy)]
pub(crate) struct Step {
    earlier: Trail,
    pub at: Location,
    /// Whether `--dump-json` lists it: it leaves out a `defm` that reaches the def through a loop.
    pub listed: bool,
}

/// The assignments to a record's fields, latest first.
#[derive(Clone, Copy, Default)]
pub(crate) struct History(u32);

#[derive(Clone, Copy)]
enum Event {
    Set(Sym, Location),
    Inherit(LayoutId, History),
}

#[derive(Default)]
pub(crate) struct Origins {
    steps: Vec<Step>,
    events: Vec<(History, Event)>,
}

impl Origins {
    pub fn step(&mut self, earlier: Trail, at: Location, listed: bool) -> Trail {
        self.steps.push(Step { earlier, at, listed });
        Trail(self.steps.len() as u32)
    }

    /// The place of the def itself.
    pub fn first(&self, mut trail: Trail) -> Location {
        let mut at = Location::default();
        while trail.0 != 0 {
            Step { earlier: trail, at, .. } = self.steps[trail.0 as usize - 1];
        }
        at
    }

    /// The steps of a trail: the def, then each `defm` outwards.
    pub fn steps(&self, mut trail: Trail) -> Vec<Step> {
        let mut steps = Vec::new();
        while trail.0 != 0 {
            let step = self.steps[trail.0 as usize - 1];
            steps.push(step);
            trail = step.earlier;
        }
        steps.reverse();
        steps
    }

    pub fn set(&mut self, earlier: History, field: Sym, at: Location) -> History {
        self.events.push((earlier, Event::Set(field, at)));
        History(self.events.len() as u32)
    }

    pub fn inherit(&mut self, earlier: History, layout: LayoutId, parent: History) -> History {
        if earlier.0 == 0 {
            return parent;
        }
        self.events.push((earlier, Event::Inherit(layout, parent)));
        History(self.events.len() as u32)
    }

    pub fn bytes(&self) -> usize {
        self.steps.len() * size_of::<Step>() + self.events.len() * size_of::<(History, Event)>()
    }
}

impl Store {
    /// Where `field` was last set.
    pub fn field_location(&self, mut history: History, field: Sym) -> Option<Location> {
        while history.0 != 0 {
            history = match self.origins.events[history.0 as usize - 1] {
                (_, Event::Set(name, at)) if name == field => return Some(at),
                (_, Event::Inherit(layout, parent)) if self.layouts.get(layout).find(field).is_some() => parent,
                (earlier, _) => earlier,
            };
        }
        None
    }
}
