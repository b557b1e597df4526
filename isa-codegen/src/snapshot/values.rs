//! What the codes of an operand mean, in words that do not depend on the rest of the model.

use serde::{Deserialize, Serialize};

use super::Digest;
use crate::model::{Codec, Int, Isa, Meaning, Segment};

/// The text of codes whose meaning lies outside the description.
pub const RAW: &str = "raw bits";

/// The meaning of an operand's codes: one list, or several where other fields choose between them.
/// Within a list, the first entry that holds a code gives its meaning, and later ones are only accepted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values(pub Vec<Vec<Codes>>);

/// The codes `first`, `first + step` and so on up to `last`, with one kind of meaning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Codes {
    /// The lowest code, the highest, and the distance between two.
    pub codes: (u64, u64, u8),
    /// The meaning. With `count`, its last `#` stands for a number.
    pub text: String,
    /// The number at the first code, and what each further code adds to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<(i64, i64)>,
}

impl Codes {
    /// What `code` means, if it is one of these.
    pub fn meaning(&self, code: u64) -> Option<String> {
        let (first, last, step) = self.codes;
        let holds = (first..=last).contains(&code) && (code - first).is_multiple_of(step.into());
        holds.then(|| self.spell(self.number(code).map(|number| number.to_string())))
    }

    fn number(&self, code: u64) -> Option<i64> {
        let distance = code.wrapping_sub(self.codes.0) as i64;
        self.count.map(|(start, scale)| start.wrapping_add(distance.wrapping_mul(scale)))
    }

    fn spell(&self, number: Option<String>) -> String {
        match number.zip(self.text.rsplit_once('#')) {
            Some((number, (before, after))) => format!("{before}{number}{after}"),
            None => self.text.clone(),
        }
    }

    /// The highest code that is one of these.
    pub fn highest(&self) -> u64 {
        let (first, last, step) = self.codes;
        last - last.saturating_sub(first) % u64::from(step.max(1))
    }

    /// The numbers at the first and the last code, and the distance between two.
    fn numbers(&self) -> Option<[i64; 3]> {
        let stride = self.count?.1.saturating_mul(self.codes.2.into());
        Some([self.number(self.codes.0)?, self.number(self.highest())?, stride])
    }
}

/// The meanings of entries that continue each other, in a few words: `v0..255`.
fn run_summary(run: &[Codes]) -> String {
    let ends = run[0].numbers().zip(run[run.len() - 1].numbers());
    run[0].spell(ends.map(|([low, _, stride], [_, high, _])| match stride.unsigned_abs() {
        _ if low == high => low.to_string(),
        1 => format!("{low}..{high}"),
        stride => format!("{low}..{high} step {stride}"),
    }))
}

fn continues(first: &Codes, second: &Codes) -> bool {
    let follows = |([_, end, stride], [start, ..]): ([i64; 3], [i64; 3])| end.checked_add(stride) == Some(start);
    first.text == second.text && first.numbers().zip(second.numbers()).is_some_and(follows)
}

impl Values {
    pub(super) fn digest(&self) -> Digest {
        Digest::of(serde_json::to_vec(self).expect("plain data is always JSON"))
    }

    /// The meanings in a few words, with at most `limit` of them spelled out.
    pub fn summary(&self, limit: usize) -> String {
        let meanings: indexmap::IndexSet<String> =
            self.0.iter().flat_map(|list| list.chunk_by(continues)).map(run_summary).collect();
        let mut meanings: Vec<String> = meanings.into_iter().collect();
        if meanings.len() > limit.max(2) {
            meanings.splice(limit.max(2) - 1..meanings.len() - 1, ["...".to_owned()]);
        }
        let text = meanings.join(", ");
        if self.0.len() > 1 { format!("by other fields: {text}") } else { text }
    }
}

/// Appends the entries for `segment` to `list`.
pub(super) fn describe(isa: &Isa, codec: &Codec, segment: &Segment, list: &mut Vec<Codes>) {
    let Segment { first, last, step, .. } = *segment;
    let marks = codec.modifiers.iter().enumerate().filter(|(bit, _)| segment.modifiers >> bit & 1 == 1);
    let marks: String = marks.map(|(_, modifier)| format!(" with {}", modifier.name)).collect();
    let mut push = |first, last, text: &str, count| {
        list.push(Codes { codes: (first, last, step), text: format!("{text}{marks}"), count });
    };
    match &segment.meaning {
        Meaning::Absent => push(first, last, "absent", None),
        Meaning::Raw => push(first, last, RAW, None),
        Meaning::Int(int) => {
            let (text, scale) = (int_text(int), i64::from(int.scale));
            let half = (last - first).div_ceil(2);
            if int.signed && half > 0 {
                push(first + half, last, &text, Some((int.bias.wrapping_sub(scale.wrapping_mul(half as i64)), scale)));
                push(first, first + half - 1, &text, Some((int.bias, scale)));
            } else {
                push(first, last, &text, Some((int.bias, scale)));
            }
        }
        Meaning::Register(base) => {
            for (code, register) in (first..=last).zip(&isa.registers[base.index()..]).step_by(step.into()) {
                push(code, code, if codec.has_text { &register.asm_name } else { &register.name }, None);
            }
        }
        Meaning::Registers { file, index, count, at_least } => {
            let file = &codec.register_files[*file];
            let prefix = file.prefixes.first().unwrap_or(&file.name);
            let text = match (count, at_least) {
                (1, false) => format!("{prefix}#"),
                (_, false) => format!("{count} from {prefix}#"),
                (_, true) => format!("{count} or more from {prefix}#"),
            };
            push(first, last, &text, Some((i64::from(*index), 1)));
        }
        Meaning::Name(text) | Meaning::Operation(_, text) | Meaning::Float { text, .. } => {
            push(first, last, text, None)
        }
        Meaning::Literal(literal) => push(first, last, &format!("{}-byte literal", literal.size), None),
    }
}

fn int_text(int: &Int) -> String {
    let Some(relative) = int.relative else { return "#".to_owned() };
    let unit = if relative.unit == 1 { "bytes".to_owned() } else { format!("times {} bytes", relative.unit) };
    format!("# {unit} from the {}", if relative.from_end { "end" } else { "start" })
}
