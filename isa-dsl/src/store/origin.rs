//! Where records and their fields come from. Both are linked lists, so that copies of a record share them.

use super::{LayoutId, Store, Sym};
use crate::Location;

/// The places that made a record, latest first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Backtrace(u32);

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    earlier: Backtrace,
    pub at: Location,
    /// Whether `--dump-json` lists it: it leaves out a `defm` that reaches the def through a loop.
    pub listed: bool,
}

/// The assignments to a record's fields, latest first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Assignments(u32);

#[derive(Clone, Copy)]
enum Event {
    Set(Sym, Location),
    Inherit(LayoutId, Assignments),
}

#[derive(Default)]
pub(crate) struct Origins {
    frames: Vec<Frame>,
    events: Vec<(Assignments, Event)>,
}

impl Origins {
    pub fn push_frame(&mut self, earlier: Backtrace, at: Location, listed: bool) -> Backtrace {
        self.frames.push(Frame { earlier, at, listed });
        Backtrace(self.frames.len() as u32)
    }

    /// The place of the def itself.
    pub fn first(&self, mut backtrace: Backtrace) -> Location {
        let mut at = Location::default();
        while backtrace.0 != 0 {
            Frame { earlier: backtrace, at, .. } = self.frames[backtrace.0 as usize - 1];
        }
        at
    }

    /// The frames of a backtrace: the def, then each `defm` outwards.
    pub fn frames(&self, mut backtrace: Backtrace) -> Vec<Frame> {
        let mut frames = Vec::new();
        while backtrace.0 != 0 {
            let frame = self.frames[backtrace.0 as usize - 1];
            frames.push(frame);
            backtrace = frame.earlier;
        }
        frames.reverse();
        frames
    }

    pub fn set(&mut self, earlier: Assignments, field: Sym, at: Location) -> Assignments {
        self.events.push((earlier, Event::Set(field, at)));
        Assignments(self.events.len() as u32)
    }

    pub fn inherit(&mut self, earlier: Assignments, layout: LayoutId, parent: Assignments) -> Assignments {
        if earlier.0 == 0 {
            return parent;
        }
        self.events.push((earlier, Event::Inherit(layout, parent)));
        Assignments(self.events.len() as u32)
    }

    pub fn bytes(&self) -> usize {
        self.frames.len() * size_of::<Frame>() + self.events.len() * size_of::<(Assignments, Event)>()
    }
}

impl Store {
    /// Where `field` was last set.
    pub fn field_location(&self, mut assignments: Assignments, field: Sym) -> Option<Location> {
        while assignments.0 != 0 {
            assignments = match self.origins.events[assignments.0 as usize - 1] {
                (_, Event::Set(name, at)) if name == field => return Some(at),
                (_, Event::Inherit(layout, parent)) if self.layouts.get(layout).find(field).is_some() => parent,
                (earlier, _) => earlier,
            };
        }
        None
    }
}
