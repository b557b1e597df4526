//! Cuts segments into stretches, in which a number is a linear function of the code that the run time reads.

use crate::{
    model::{Meaning, Place, Segment},
    support::rows::SegmentRow,
};

/// How the code that the run time reads relates to a type's: the type's is `constant + (read << offset)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Projection {
    constant: u64,
    offset: u8,
    /// The codes that can be read: their bounds, and the low bits that they all share.
    lowest: u64,
    pub highest: u64,
    shared_bits: u8,
}

impl Projection {
    /// The run time gathers the whole code.
    pub fn whole(place: &Place) -> Self {
        let shared_bits = if place.runs.is_empty() { 0 } else { place.stored().trailing_zeros().min(7) as u8 };
        Self { constant: 0, offset: 0, lowest: place.constant, highest: place.constant | place.stored(), shared_bits }
    }

    /// The run time reads the place's only run, if it has no more, and that lies in the first sixteen bytes.
    pub fn direct(place: &Place) -> Option<Self> {
        let offset = place.runs.first().map_or(0, |run| run.offset);
        let projection =
            Self { constant: place.constant, offset, lowest: 0, highest: place.stored() >> offset, shared_bits: 0 };
        (place.runs.len() <= 1 && place.runs.iter().all(|run| run.position < 128)).then_some(projection)
    }

    /// How many low bits of the type's code lie below bit `bit` of what is read.
    pub fn code_bits(&self, bit: u8) -> u32 {
        u32::from(bit) + u32::from(self.offset)
    }

    /// What the run time reads for a code of the place.
    pub fn read(&self, code: u64) -> u64 {
        (code - self.constant) >> self.offset
    }
}

/// Evenly spaced codes that stand for `code * scale + bias`.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub first: u64,
    pub last: u64,
    pub step: u64,
    pub scale: i64,
    pub bias: i64,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Meaning,
    /// Its numbers are accepted, but its codes mean something else.
    Accepted,
    /// It takes every number.
    Saturating,
}

/// The stretches of `segment`, whose first code stands for `start` and each next one for `scale` more.
pub(super) fn stretches(segment: &Segment, start: i64, scale: i64, projection: Projection) -> Vec<Stretch> {
    let bias = start.wrapping_sub((segment.first as i64).wrapping_mul(scale));
    let whole = Stretch {
        first: segment.first,
        last: segment.last,
        step: segment.step.into(),
        scale,
        bias,
        role: Role::Meaning,
    };
    let mut parts = vec![whole];
    if let Meaning::Int(int) = segment.meaning {
        let count = (segment.last - segment.first).wrapping_add(1);
        let upper = Stretch { first: segment.first + count / 2, ..whole };
        let negative = Stretch { bias: bias.wrapping_sub((count as i64).wrapping_mul(scale)), ..upper };
        if int.signed {
            parts = vec![Stretch { last: upper.first - 1, ..whole }, negative];
        }
        if int.either_sign {
            parts.push(Stretch { role: Role::Accepted, ..if int.signed { upper } else { negative } });
        }
    }
    let mut projected: Vec<Stretch> = parts.into_iter().filter_map(|part| part.project(projection)).collect();
    if matches!(segment.meaning, Meaning::Int(int) if int.saturates) {
        let last = projected.first().map(|stretch| stretch.last);
        projected.extend(last.map(|last| Stretch { first: last, last, role: Role::Saturating, ..whole }));
    }
    projected
}

impl Stretch {
    fn project(self, projection: Projection) -> Option<Self> {
        let Projection { constant, offset, lowest, highest, shared_bits } = projection;
        let from = self.first.saturating_sub(constant).div_ceil(1 << offset).max(lowest);
        let last = (self.last.checked_sub(constant)? >> offset).min(highest);
        let step = (self.step >> offset).max(1 << shared_bits);
        let fits = |read: &u64| {
            (constant + (read << offset) - self.first).is_multiple_of(self.step)
                && (read ^ lowest).is_multiple_of(1 << shared_bits)
        };
        let first = (from..=last).take(step as usize).find(fits)?;
        let bias = self.bias.wrapping_add((constant as i64).wrapping_mul(self.scale));
        Some(Self {
            first,
            last: last - (last - first) % step,
            step,
            scale: self.scale.wrapping_shl(offset.into()),
            bias,
            ..self
        })
    }

    /// The row that encodes the stretch, without its tag, meaning and detail.
    pub fn row(&self) -> SegmentRow {
        let number = |code: u64| (code as i64).wrapping_mul(self.scale).wrapping_add(self.bias);
        let size = self.scale.unsigned_abs();
        let mut row = SegmentRow {
            lowest: number(if self.scale < 0 { self.last } else { self.first }),
            span: (self.last - self.first).saturating_mul(size),
            divisor: 1,
            first: self.first,
            last: self.last,
            code_step_mask: (self.step - 1) as u8,
            ..SegmentRow::default()
        };
        match (self.role, u32::try_from(size.saturating_mul(self.step))) {
            (Role::Saturating, _) => (row.lowest, row.span, row.divisor) = (i64::MIN, u64::MAX, 0),
            _ if row.span == 0 => {}
            (_, Ok(step)) if self.scale > 0 && step.is_power_of_two() => {
                (row.step_mask, row.lift) = (step - 1, size.ilog2() as u8)
            }
            _ => row.divisor = self.scale.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        }
        row
    }
}
