//! Reads the opcode enum of a `*GenInstrInfo.inc` file, as llvm-tblgen 8 to 22 write it.

use super::Damage;
use crate::snapshot::{Instruction, Snapshot};

/// The guard around the enum, by which the file is recognised.
pub(super) const GUARD: &str = "GET_INSTRINFO_ENUM";
/// The last enumerator, whose value is the number of opcodes.
const END: &str = "INSTRUCTION_LIST_END";

pub(super) fn read(text: &str) -> Result<Snapshot, Damage> {
    let code = text.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let mut lines = code.zip(1..).filter(|(line, _)| !line.is_empty()).skip_while(|(line, _)| !line.contains(GUARD));
    let (opening, number) =
        lines.find(|(line, _)| line.split([' ', '{']).any(|word| word == "enum")).unwrap_or_default();
    if number > 0 && !opening.starts_with("enum") {
        return Err(Damage(format!("line {number}: expected `enum {{`, found `{opening}`; remove any line numbers")));
    }
    let mut instructions = Vec::new();
    let mut lines = lines.peekable();
    while let Some((line, number)) = lines.next() {
        let entry = line
            .split_once('=')
            .and_then(|(name, value)| Some((name.trim(), value.trim().trim_end_matches(',').parse::<u32>().ok()?)));
        match entry {
            Some((END, count)) if count as usize == instructions.len() => {
                return Ok(Snapshot { instructions, ..Snapshot::default() });
            }
            _ if lines.peek().is_none() => break,
            Some((END, count)) => {
                let found = instructions.len();
                return Err(Damage(format!("line {number}: {END} is {count}, but the enum has {found} opcodes")));
            }
            Some((name, number)) if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
                instructions.push(Instruction { number, name: name.to_owned(), ..Instruction::default() });
            }
            _ => {
                let cause = format!("expected `NAME = NUMBER,` or {END}, found `{line}`");
                return Err(Damage(format!("line {number}: the opcode enum is cut off or damaged: {cause}")));
            }
        }
    }
    Err(Damage(format!("the opcode enum is cut off after {} opcodes, before {END}", instructions.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD_STYLE: &str = "#ifdef GET_INSTRINFO_ENUM\n#undef GET_INSTRINFO_ENUM\nnamespace llvm {\n\nnamespace Toy {\n  \
        enum {\n    PHI\t= 0,\n    ADD\t= 1,\n    INSTRUCTION_LIST_END = 2\n  };\n} // end Toy namespace\n";
    const NEW_STYLE: &str = "#ifdef GET_INSTRINFO_ENUM\r\nnamespace llvm::Toy {\r\n  enum : uint32_t {\r\n    \
        PHI  = 0, // Target.td:1\r\n    ADD  = 1, // Toy.td:7\r\n    INSTRUCTION_LIST_END = 2\r\n  };\r\n";

    #[test]
    fn both_styles_give_names_and_numbers() {
        for text in [OLD_STYLE, NEW_STYLE] {
            let found: Vec<_> = read(text).unwrap().instructions.into_iter().map(|it| (it.name, it.number)).collect();
            assert_eq!(found, [("PHI".to_owned(), 0), ("ADD".to_owned(), 1)]);
        }
    }

    #[test]
    fn every_cut_inside_the_enum_is_an_error() {
        for end in 0..=OLD_STYLE.find("2\n  }").unwrap() {
            let Damage(cause) = read(&OLD_STYLE[..end]).unwrap_err();
            assert!(cause.contains("cut off"), "{cause}");
        }
    }

    #[test]
    fn a_missing_line_is_an_error() {
        let Damage(cause) = read(&OLD_STYLE.replace("    PHI\t= 0,\n", "")).unwrap_err();
        assert_eq!(cause, "line 8: INSTRUCTION_LIST_END is 2, but the enum has 1 opcodes");
    }
}
