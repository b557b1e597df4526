//! Reads the `Opcode` enum of generated Rust, which every release writes, and the fingerprints if there are any.

use syn::{Expr, ExprLit, ItemEnum, Lit};

use super::Damage;
use crate::snapshot::{Instruction, Snapshot};

/// Reads the files of a crate, or the one file of a module.
pub(super) fn read(files: &[String]) -> Result<Snapshot, Damage> {
    let declaration = files.iter().find_map(|text| declaration(text));
    let declaration = declaration.ok_or_else(|| Damage("the `Opcode` enum is missing or cut off".to_owned()))?;
    let item: ItemEnum = syn::parse_str(declaration)
        .map_err(|error| Damage(format!("the `Opcode` enum is cut off or damaged: {error}")))?;
    let (mut snapshot, mut next) = (Snapshot::default(), Some(0));
    for variant in item.variants {
        let name = variant.ident.to_string();
        let number: Option<u32> = match variant.discriminant {
            None => next,
            Some((_, Expr::Lit(ExprLit { lit: Lit::Int(number), .. }))) => number.base10_parse().ok(),
            Some(_) => None,
        };
        let number = number.ok_or_else(|| Damage(format!("the opcode {name} has no plain number")))?;
        next = number.checked_add(1);
        snapshot.instructions.push(Instruction { name, number, ..Instruction::default() });
    }
    let damaged = || Damage("its fingerprints are cut off, or are not those of its opcodes; regenerate it".to_owned());
    files.iter().try_for_each(|text| snapshot.read_fingerprints(text)).ok_or_else(damaged)?;
    Ok(snapshot)
}

/// The text of the enum alone, since the tables around it can be far longer. Generated comments start their lines.
fn declaration(text: &str) -> Option<&str> {
    let lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    let mut code = lines.filter(|(_, line)| !line.trim_start().starts_with("//"));
    let (start, first) = code.find(|(_, line)| line.trim_start().starts_with("pub enum Opcode {"))?;
    let end = [(start, first)].into_iter().chain(code).find_map(|(at, line)| Some(at + line.find('}')? + 1));
    Some(&text[start..end.unwrap_or(text.len())])
}
