//! Reads `AsmString`, in which `{a|b}` chooses between syntax variants and `$name` stands for an operand.

use isa_dsl::Record;

use crate::read::llvm::fields::{optional_int, records_or_none};

/// The syntax variant that `target` prints.
pub(crate) fn printed_variant(target: Record) -> usize {
    let writer = records_or_none(target, "AssemblyWriters").next();
    writer.and_then(|writer| optional_int(writer, "Variant")).unwrap_or(0) as usize
}

/// The text of one syntax variant, on one line.
pub(crate) fn select_variant(template: &str, variant: usize) -> String {
    let mut text = String::with_capacity(template.len());
    // For each open brace: which alternative we are in, or `None` inside `${...}`.
    let mut open: Vec<Option<usize>> = Vec::new();
    let (mut previous, mut is_escaped) = (' ', false);
    for c in template.chars() {
        let is_markup = match (c, open.last_mut()) {
            _ if std::mem::take(&mut is_escaped) => false,
            ('\\', _) => {
                is_escaped = true;
                true
            }
            ('{', _) => {
                open.push((previous != '$').then_some(0));
                previous != '$'
            }
            ('|', Some(Some(alternative))) => {
                *alternative += 1;
                true
            }
            ('}', Some(_)) => open.pop().flatten().is_some(),
            _ => false,
        };
        if !is_markup && open.iter().flatten().all(|&alternative| alternative == variant) {
            if !c.is_whitespace() {
                text.push(c);
            } else if !text.is_empty() && !text.ends_with(' ') {
                text.push(' ');
            }
        }
        previous = c;
    }
    text.truncate(text.trim_end().len());
    text
}

/// The first word of `text`, up to any operand.
pub(crate) fn mnemonic(text: &str) -> &str {
    let word = text.split([' ', '$', '(', ',']).next().unwrap_or_default().trim_end_matches('.');
    if word.starts_with(|c: char| c.is_alphanumeric() || c == '_') { word } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_are_chosen_and_operands_kept() {
        let template = "\tadd{l}\t{$b, ${a:x}|$a, $b} \\{k\\} ";
        assert_eq!(select_variant(template, 0), "addl $b, ${a:x} {k}");
        assert_eq!(select_variant(template, 1), "add $a, $b {k}");
    }

    #[test]
    fn the_mnemonic_ends_at_an_operand() {
        let texts = ["mov$dst, $src", "b.$cond $to", "c.add $a", "$d = add($a)", "# note"];
        assert_eq!(texts.map(mnemonic), ["mov", "b", "c.add", "", ""]);
    }
}
