//! What generated Rust carries for `diff`: comments with the definitions, and a few digests of each instruction.
//!
//! They tell that an instruction is as it was, and otherwise only which class of change to assume.

use std::{collections::BTreeSet, fmt::Write};

use rustc_hash::FxHashMap;

use super::{Contest, Digest, Encoding, Field, Form, Instruction, Layout, Snapshot, json::SCHEMA};
use crate::model::Isa;

const HEADING: &str = "// Fingerprints for `isagen diff`, version ";

/// Digests of an instruction's encodings, mnemonics, syntax, operands and flags, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub [u32; 5]);

/// The comment lines that let `isagen diff` compare more of generated Rust than its names and numbers.
/// They can stand at the end of any generated file.
pub fn fingerprints(isa: &Isa) -> String {
    let snapshot = Snapshot::of(isa);
    let header =
        serde_json::to_string(&(&snapshot.processors, &snapshot.definitions)).expect("plain data is always JSON");
    // Rustc refuses some characters even in a comment.
    let header = header.encode_utf16().fold(String::new(), |mut text, unit| {
        _ = if unit < 0x7f { text.write_char(char::from(unit as u8)) } else { write!(text, "\\u{unit:04x}") };
        text
    });
    let mut text = format!("{HEADING}{SCHEMA}\n// {header}\n");
    for (instruction, Fingerprint(digests)) in
        snapshot.instructions.iter().zip(snapshot.fingerprints().unwrap_or_default())
    {
        _ = write!(text, "// {}", instruction.public_name().escape_default());
        digests.iter().for_each(|digest| _ = write!(text, " {digest:08x}"));
        text.push('\n');
    }
    text
}

impl Snapshot {
    /// Whether it has fingerprints in place of forms and descriptors.
    pub(crate) fn has_fingerprints(&self) -> bool {
        self.instructions.first().is_some_and(|instruction| instruction.fingerprint.is_some())
    }

    /// The fingerprint of each instruction, if it is stored or can be made.
    pub(crate) fn fingerprints(&self) -> Option<Vec<Fingerprint>> {
        if let Some(stored) = self.instructions.iter().map(|instruction| instruction.fingerprint).collect() {
            return Some(stored);
        }
        self.definitions.as_ref()?;
        let own: FxHashMap<_, _> = self.encodings().map(|encoding| (encoding.key(), digests(encoding))).collect();
        // What a form decodes and parses also depends on those that are tried before it.
        let mut ahead: FxHashMap<_, BTreeSet<Digest>> = FxHashMap::default();
        self.rivals(|contest, first, second| {
            let part = if matches!(contest, Contest::Bytes) { 0 } else { 2 };
            ahead.entry((second.key(), part)).or_default().insert(own[&first.key()].1[part]);
        });
        let fingerprints = self.instructions.iter().map(|instruction| {
            let Instruction {
                number: _,
                name: _,
                derived_name: _,
                fingerprint: _,
                forms: _,
                mnemonic,
                asm_string,
                family,
                defs,
                size,
                sched,
                flags,
                ts_flags,
                effects,
                implicit_uses,
                implicit_defs,
                operands,
            } = instruction;
            let is_written = !instruction.is_pseudo();
            let descriptor = [
                Digest::of_data(&size.filter(|_| is_written)),
                Digest::of_data(&mnemonic.as_ref().filter(|_| is_written).map(|it| it.to_ascii_lowercase())),
                Digest::of_data(&asm_string.as_ref().filter(|_| is_written)),
                Digest::of_data(&(defs, operands)),
                Digest::of_data(&(family, sched, flags, ts_flags, effects, implicit_uses, implicit_defs)),
            ];
            // Forms of different profiles come in the order of the processors' definitions.
            let mut forms: Vec<*const Form> = instruction.known_forms().iter().map(std::ptr::from_ref).collect();
            forms.sort_by_key(|form| own[form].0);
            Fingerprint(std::array::from_fn(|part| {
                let mut all = vec![descriptor[part]];
                for form in &forms {
                    all.push(own[form].1[part]);
                    all.extend(ahead.get(&(*form, part)).into_iter().flatten());
                }
                all.dedup();
                Digest::of(all.iter().flat_map(|it| it.0.to_le_bytes()).collect::<Vec<_>>()).0 as u32
            }))
        });
        Some(fingerprints.collect())
    }

    /// Adds what [`fingerprints`] wrote in `text`, if it did, to a snapshot of the same instructions.
    /// `None` if those lines are damaged.
    pub(crate) fn read_fingerprints(&mut self, text: &str) -> Option<()> {
        let mut lines = text.lines().skip_while(|line| line.strip_prefix(HEADING) != Some(&SCHEMA.to_string()));
        let Some(header) = lines.nth(1) else { return Some(()) };
        (self.processors, self.definitions) = serde_json::from_str(header.strip_prefix("// ")?).ok()?;
        for instruction in &mut self.instructions {
            let mut words = lines.next()?.strip_prefix("// ")?.rsplitn(6, ' ');
            let mut digests = [0; 5];
            for digest in digests.iter_mut().rev() {
                *digest = u32::from_str_radix(words.next().filter(|word| word.len() == 8)?, 16).ok()?;
            }
            // The line has the exact name, where the enum may have had to spell it otherwise.
            let name = words.next()?;
            let spelled = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
            (name.contains('\\') || spelled(&instruction.name).starts_with(&spelled(name))).then_some(())?;
            if !name.contains('\\') {
                name.clone_into(&mut instruction.name);
            }
            instruction.fingerprint = Some(Fingerprint(digests));
        }
        Some(())
    }
}

/// A digest of where a form exists, and its share in each part of a [`Fingerprint`].
fn digests(Encoding { side, form, .. }: Encoding) -> (Digest, [Digest; 5]) {
    // Processors are compared through the definitions, and ranks through rivals. The rest left out is for people.
    let Form {
        opcode: _,
        processors: _,
        modes: _,
        requires: _,
        origins: _,
        generation,
        mnemonic,
        aliases,
        preferred,
        pattern,
        condition,
        profiles,
        rank,
        layout,
    } = form;
    let Layout {
        format: _,
        syntax: _,
        rules: _,
        logic: _,
        opening: _,
        views: _,
        fields,
        uses,
        defs,
        suffix,
        suffixes,
        grammar,
        checks,
        effects,
        flows,
    } = &**layout;
    let all = side.definitions.iter().filter_map(|it| it.profiles.get(generation)).flatten().zip(0..u64::BITS);
    let profiles = all.filter(|(_, bit)| profiles >> bit & 1 == 1).map(|(profile, _)| &profile.features);
    let place = Digest::of_data(&(generation, profiles.collect::<BTreeSet<_>>(), condition));
    let (mut decoded, mut written, mut used) = (Vec::new(), Vec::new(), Vec::new());
    for field in fields {
        let Field {
            name,
            bits,
            constant,
            modifiers,
            read,
            written: is_written,
            default,
            data,
            values,
            selector,
            formula,
            preset,
            access,
        } = field;
        let selector = formula.map(|formula| Digest::of_data(&(selector, formula))).or(*selector);
        let codes = (field.stored(), constant, modifiers, values, selector);
        decoded.push((bits, codes));
        written.push((default, preset, codes));
        used.push((name, read, is_written, default, data, access));
    }
    let checks: BTreeSet<_> = checks.iter().collect();
    let (mnemonic, size) = (mnemonic.to_ascii_lowercase(), (pattern.len(), pattern.matches('.').count()));
    let effects = if flows.is_empty() { *effects } else { Some(Digest::of_data(&(effects, flows))) };
    let grammar = preferred.map(|preferred| Digest::of_data(&(grammar, preferred))).or(*grammar);
    let parts = [
        Digest::of_data(&(place, pattern, rank.is_some(), decoded)),
        Digest::of(&mnemonic),
        Digest::of_data(&(place, &mnemonic, aliases, suffix, suffixes, grammar, checks, size, written)),
        Digest::of_data(&used),
        Digest::of_data(&(uses, defs, effects)),
    ];
    (place, parts)
}
