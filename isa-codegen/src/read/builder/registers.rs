//! Makes the types of registers that lie in no file.

use std::collections::BTreeMap;

use crate::model::{Id, Meaning, Register, Segment};

/// The segments for registers with these codes, in ascending order.
pub(crate) fn runs(registers: impl Iterator<Item = (u64, Id<Register>)>) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for (code, register) in registers {
        match segments.last_mut() {
            Some(Segment { first, last, meaning: Meaning::Register(start), .. })
                if *last + 1 == code && start.index() + (code - *first) as usize == register.index() =>
            {
                *last = code;
            }
            _ => segments.push(Segment::new(code, code, Meaning::Register(register))),
        }
    }
    segments
}

/// What the codes of a field mean that holds the `stored` bits of the encodings of `members`. If it `is_packed`, a code
/// leaves out the other bits.
///
/// Members that share an encoding show that something else numbers some of them, so the codes that no member has are
/// then raw. Otherwise those codes are invalid.
pub(crate) fn by_encoding(members: &[Id<Register>], all: &[Register], stored: u64, is_packed: bool) -> Vec<Segment> {
    let code = |encoding: u64| match is_packed {
        true => {
            (0..u64::BITS).rev().filter(|bit| stored >> bit & 1 == 1).fold(0, |all, bit| all << 1 | encoding >> bit & 1)
        }
        false => encoding & stored,
    };
    let mut by_code: BTreeMap<u64, Vec<Id<Register>>> = BTreeMap::new();
    for &member in members {
        by_code.entry(code(all[member.index()].encoding)).or_default().push(member);
    }
    let raw = Segment::new(0, code(u64::MAX), Meaning::Raw);
    if by_code.len() == 1 && members.len() > 1 {
        return vec![raw];
    }
    let mut segments = runs(by_code.iter().filter_map(|(&code, sharing)| Some((code, owner(sharing, all, stored)?))));
    segments.extend((by_code.len() < members.len() || members.is_empty()).then_some(raw));
    segments
}

/// Which of the registers that have one code it stands for, unless bits that are not stored tell them apart.
fn owner(sharing: &[Id<Register>], registers: &[Register], stored: u64) -> Option<Id<Register>> {
    let of = |id: &Id<Register>| &registers[id.index()];
    let is_exact = |id: &&Id<Register>| of(id).encoding & !stored == 0;
    let has_exact = sharing.iter().any(|id| is_exact(&id));
    let rivals = sharing.iter().filter(|id| is_exact(id) || !has_exact);
    // A name with a space cannot be written in assembly text: it belongs to a placeholder of the compiler.
    let first = rivals.clone().min_by_key(|id| of(id).asm_name.contains(' '))?;
    rivals.clone().all(|id| of(id).encoding == of(first).encoding).then_some(*first)
}

impl Segment {
    /// The code that stands for the integer `number`.
    pub(crate) fn code_of(&self, number: i64) -> Option<u64> {
        let Meaning::Int(int) = self.meaning else { return None };
        let (distance, count) = (i128::from(number) - i128::from(int.bias), i128::from(self.last - self.first) + 1);
        let (steps, lowest) = (distance / i128::from(int.scale), if int.signed { -count / 2 } else { 0 });
        let fits = distance % i128::from(int.scale) == 0 && (lowest..lowest + count).contains(&steps);
        fits.then(|| self.first + steps.rem_euclid(count) as u64)
    }

    /// Each code that names a register, with that register.
    pub(crate) fn named_registers(&self) -> impl Iterator<Item = (u64, Id<Register>)> {
        let start = if let Meaning::Register(start) = self.meaning { Some(start.index()) } else { None };
        let codes = move |start| (self.first..=self.last).zip((start..).map(Id::new)).step_by(self.step.into());
        start.into_iter().flat_map(codes)
    }
}
