//! What the codes of an operand mean, in words that do not depend on the rest of the model.

use serde::{Deserialize, Serialize};

use super::{definitions::prefix, is_default};
use crate::model::{Codec, FloatFormat, Int, Isa, Literal, Meaning, Patterns, Relative, Segment, Source, Span, Type};

/// The text of codes whose meaning lies outside the description.
pub const RAW: &str = "raw bits";

/// The meaning of an operand's codes: one list, or several where other fields choose between them.
/// Within a list, the first entry that holds a code gives its meaning, and later ones are only accepted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values(pub Vec<Vec<Codes>>);

/// The codes `first`, `first + step` and so on up to `last`, with one kind of meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Codes {
    /// The lowest code, the highest, and the distance between two.
    pub codes: (u64, u64, u8),
    /// The meaning. With `count`, its last `#` stands for a number.
    pub text: String,
    /// The number at the first code, and what each further code adds to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<(i64, i64)>,
    /// What else decides the decoded value, such as a literal's shift. Since version 2, as is all that follows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: String,
    /// What else decides how it is printed and parsed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: String,
    /// The modifiers that the codes carry, which `text` ends with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: String,
    /// What it takes in assembly text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes: Takes,
}

/// The operands in assembly text that some [`Codes`] stand for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    /// Their own text: a register that lies in no file, raw bits, or nothing.
    #[default]
    Text,
    /// Their own text, which is a keyword.
    Keyword,
    /// Registers of the file with this name and prefix: where those of the first code start, and how many they are.
    Registers(String, String, u32, u8),
    /// Their own numbers, or the bit pattern that is given, compared in this many bits.
    Number(Option<u64>, u8),
    /// Other numbers too, if no other code stands for them.
    AnyNumber,
}

impl Codes {
    /// Whether `code` is one of these.
    pub fn holds(&self, code: u64) -> bool {
        let (first, last, step) = self.codes;
        (first..=last).contains(&code) && (code - first).is_multiple_of(step.into())
    }

    /// What `code` means, if it is one of these.
    pub fn meaning(&self, code: u64) -> Option<String> {
        self.holds(code).then(|| self.spell(self.number(code).map(|number| number.to_string())))
    }

    /// The number in the meaning of `code`.
    pub fn number(&self, code: u64) -> Option<i64> {
        let distance = code.wrapping_sub(self.codes.0) as i64;
        self.count.map(|(start, scale)| start.wrapping_add(distance.wrapping_mul(scale)))
    }

    /// The meaning, with `number` in place of its `#`.
    pub(crate) fn spell(&self, number: Option<String>) -> String {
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
}

impl Values {
    /// Whether the description leaves the meaning of every code open.
    pub fn is_raw(&self) -> bool {
        self.0.iter().flatten().all(|entry| entry.text == RAW)
    }
}

/// The entries for the segments of a type.
pub(crate) fn describe(isa: &Isa, codec: &Codec, kind: &Type) -> Vec<Codes> {
    let Type { name: _, segments, value_type, patterns } = kind;
    let format = |floats: &Option<FloatFormat>| {
        floats.map_or(String::new(), |FloatFormat { exponent, fraction }| format!(" and floats e{exponent}m{fraction}"))
    };
    let (compared, numbers) = match patterns {
        Some(Patterns { width, floats }) => (*width, format!("{width}-bit patterns{}", format(floats))),
        None => (64, String::new()),
    };
    let registers = |Span { file, index, count }| {
        let file = &codec.register_files[file];
        Takes::Registers(file.name.clone(), prefix(file).to_owned(), index, count)
    };
    let mut list = Vec::new();
    for &Segment { first, last, step, modifiers, ref meaning } in segments {
        let marks = codec.modifiers.iter().enumerate().filter(|(bit, _)| modifiers >> bit & 1 == 1);
        let marks: String = marks.map(|(_, modifier)| format!(" with {}", modifier.name)).collect();
        let entry = |text: &str, count, takes| Codes {
            codes: (first, last, step),
            text: format!("{text}{marks}"),
            count,
            marks: marks.clone(),
            takes,
            ..Codes::default()
        };
        match meaning {
            Meaning::Absent => list.push(entry("absent", None, Takes::Text)),
            Meaning::Raw => list.push(entry(RAW, None, Takes::Text)),
            &Meaning::Int(Int { signed, either_sign, saturates, scale, bias, hex, relative }) => {
                let text = relative.map_or(
                    "#".to_owned(),
                    |Relative { unit, from_end, offset, cleared_bits, by_pages, address_width: _ }| {
                        let unit = if unit == 1 { "bytes".to_owned() } else { format!("times {unit} bytes") };
                        let offset = if offset == 0 { String::new() } else { format!(" {offset:+}") };
                        let base = format!("the {}{offset}", if from_end { "end" } else { "start" });
                        match cleared_bits {
                            0 => format!("# {unit} from {base}"),
                            64 => format!("# {unit} from address 0"),
                            bits if by_pages => format!("# {unit} from the {}-byte page of {base}", 1_u64 << bits),
                            bits => format!("# {unit} from {base}, rounded down to a multiple of {}", 1_u64 << bits),
                        }
                    },
                );
                let width = (u64::BITS - (last - first).leading_zeros()) as u8;
                let takes = match either_sign {
                    _ if saturates || relative.is_some() => Takes::AnyNumber,
                    false => Takes::Number(None, compared),
                    true if (scale, bias) == (1, 0) && patterns.is_none() => Takes::Number(None, width),
                    true => Takes::AnyNumber,
                };
                let signs = format!("either sign in {width} bits");
                let address = relative.and_then(|it| it.address_width).map(|bits| format!("as a {bits}-bit address"));
                let style = [
                    (hex, "hex"),
                    (true, address.as_deref().unwrap_or_default()),
                    (either_sign, &*signs),
                    (saturates, "saturating"),
                    (true, &numbers),
                ];
                let (scale, half) = (i64::from(scale), (last - first).div_ceil(2));
                let mut push = |first, last, start| {
                    let codes = (first, last, step);
                    list.push(Codes {
                        codes,
                        style: words(style),
                        ..entry(&text, Some((start, scale)), takes.clone())
                    });
                };
                if signed && half > 0 {
                    push(first + half, last, bias.wrapping_sub(scale.wrapping_mul(half as i64)));
                    push(first, first + half - 1, bias);
                } else {
                    push(first, last, bias);
                }
            }
            Meaning::Register(base) => {
                for (code, register) in (first..=last).zip(&isa.registers[base.index()..]).step_by(step.into()) {
                    let name = if isa.source == Source::Llvm { &register.name } else { &register.asm_name };
                    let takes = register.span.map_or(Takes::Text, registers);
                    list.push(Codes { codes: (code, code, step), ..entry(name, None, takes) });
                }
            }
            Meaning::Registers { file, index, count, at_least } => {
                let prefix = prefix(&codec.register_files[*file]);
                let text = match (count, at_least) {
                    (1, false) => format!("{prefix}#"),
                    (_, false) => format!("{count} from {prefix}#"),
                    (_, true) => format!("{count} or more from {prefix}#"),
                };
                let (takes, value) =
                    (registers(Span { file: *file, index: *index, count: *count }), words([(*at_least, "or more")]));
                list.push(Codes { value, ..entry(&text, Some((i64::from(*index), 1)), takes) });
            }
            &Meaning::List { file, may_be_empty, separator, ranges } => {
                let text = format!("the set # of {}", prefix(&codec.register_files[file]));
                let style = words([(true, &format!("`{}` between", char::from(separator))), (ranges, "ranges")]);
                list.push(Codes { style, ..entry(&text, Some(((!may_be_empty).into(), 1)), Takes::Text) });
            }
            Meaning::Name(text) => list.push(entry(text, None, Takes::Keyword)),
            Meaning::Operation(opcode, text) => {
                list.push(Codes { value: isa.opcodes[*opcode].name.clone(), ..entry(text, None, Takes::Keyword) });
            }
            Meaning::Float { text, value, pattern } => list.push(Codes {
                value: format!("{value:#x} as {pattern:#x}"),
                style: numbers.clone(),
                ..entry(text, None, Takes::Number(Some(*pattern), compared))
            }),
            Meaning::Literal(Literal { size, width, stored, shift, signed, relative, floats }) => {
                let (bits, own) =
                    (value_type.map_or(64, |id| codec.value_types[id].bits), u32::from(*stored) + u32::from(*shift));
                let fitted = if bits < own {
                    format!("cut to {bits} bits")
                } else {
                    format!("signed from {width} to {bits} bits")
                };
                list.push(Codes {
                    value: words([
                        (true, &format!("{stored} bits << {shift}")),
                        (bits < own || bits > own.min((*width).into()) && *signed, &fitted),
                    ]),
                    style: words([
                        (true, &format!("{width} bits{}", format(floats))),
                        (*relative, "relative labels"),
                        (true, &numbers),
                    ]),
                    ..entry(&format!("{size}-byte literal"), None, Takes::AnyNumber)
                });
            }
        }
    }
    list
}

/// The words that apply, with commas between them.
pub(super) fn words<const N: usize>(words: [(bool, &str); N]) -> String {
    let kept = words.into_iter().filter(|(applies, word)| *applies && !word.is_empty());
    kept.map(|(_, word)| word).collect::<Vec<_>>().join(", ")
}
