//! Chooses code objects in a file, and lists them.

use std::fmt::Write;

use amdgpu_mc::{
    disasm::Program,
    object::{self, CodeObject, FileKind, Member, Section, SymbolKind, TargetId},
};
use annotate_snippets::Level;
use anyhow::{Context, Result, bail, ensure};

use crate::{options::Disasm, report};

/// A code object, with its number among all in the file.
pub type Numbered<'a> = (usize, Member<'a>);

/// The code object with `number`, or else all that match `wanted`. There is at least one.
pub fn choose(file: &[u8], number: Option<usize>, wanted: Option<TargetId>) -> Result<Vec<Numbered<'_>>> {
    let (mut chosen, mut targets, mut count) = (Vec::new(), Vec::new(), 0);
    for member in object::members(file)? {
        let member = member?;
        targets.extend(Some(member.target).filter(|target| !targets.contains(target)));
        if number == Some(count) {
            return Ok(vec![(count, member)]);
        } else if number.is_none() && wanted.is_none_or(|wanted| wanted.matches(member.target)) {
            chosen.push((count, member));
        }
        count += 1;
    }
    ensure!(count != 0, "no code object for an AMD GPU");
    if let Some(number) = number {
        bail!("no code object {number}; the last is {}", count - 1);
    } else if let Some(wanted) = wanted.filter(|_| chosen.is_empty()) {
        let targets: Vec<_> = targets.iter().map(TargetId::to_string).collect();
        bail!("no code object for {wanted}, only for {}", targets.join(", "));
    }
    Ok(chosen)
}

/// The code objects that `disasm` is asked for. `--mcpu` chooses among several, and overrules the header of one.
pub fn choose_to_disassemble<'a>(file: &'a [u8], options: &Disasm) -> Result<Vec<Numbered<'a>>> {
    let is_single = FileKind::of(file) == Some(FileKind::CodeObject);
    choose(file, options.object, options.common.mcpu.filter(|_| !is_single))
}

/// Reads the code objects of the file called `name`. Returns each program with its own name.
pub fn programs<'a>(name: &str, members: &'a [Numbered<'_>], options: &Disasm) -> Result<Vec<(String, Program<'a>)>> {
    let mut programs = Vec::new();
    for (number, member) in members {
        let mut object = member.parse()?;
        if let Some(wanted) = &options.symbol {
            let part = |section: &Section<'a>| section.part(section.symbols().iter().find(|it| it.name == *wanted)?);
            object.sections = object.sections.iter().filter_map(part).collect();
            if object.sections.is_empty() {
                continue;
            }
        }
        let (found, target) = (member.target, options.common.mcpu.unwrap_or(member.target));
        let processor = target.processor().with_context(|| {
            let entry = member.entry.as_ref().map_or(String::new(), |entry| format!(" ({entry:?})"));
            format!("code object {number}{entry} is for unknown processor {:#04x}; give --mcpu", found.machine_id)
        })?;
        if found.processor().is_some_and(|own| own != processor) {
            report::message(Level::WARNING, format_args!("{name} is for {found}, and is decoded as {target}"));
        }
        let name = if member.entry.is_some() { format!("{name}({number}, {found})") } else { name.to_owned() };
        programs.push((name.clone(), Program::object(name, object, processor, &options.features.joined())?));
    }
    ensure!(!programs.is_empty(), "no symbol {:?} in its code", options.symbol.as_deref().unwrap_or_default());
    Ok(programs)
}

fn kernels<'a>(object: &'a CodeObject<'_>) -> impl Iterator<Item = &'a str> {
    let symbols = object.sections.iter().flat_map(Section::symbols);
    symbols.filter(|symbol| symbol.kind == SymbolKind::Kernel).map(|symbol| &*symbol.name)
}

/// A table of `members`, or a line of JSON for each.
pub fn list(members: &[Numbered<'_>], json: bool) -> Result<String> {
    let mut out = String::from(if json { "" } else { "object  target                   wave  kernels  code bytes\n" });
    for (number, member) in members {
        let (object, target) = (member.parse()?, member.target.to_string());
        let size: usize = object.sections.iter().map(|section| section.bytes().len()).sum();
        let wave_size = object.wave_size.map(|size| size as u8);
        if json {
            let record = serde_json::json!({
                "object": number, "entry": member.entry, "target": target, "wave_size": wave_size,
                "code_size": size, "kernels": kernels(&object).collect::<Vec<_>>(),
            });
            writeln!(out, "{record}")?;
        } else {
            let (wave_size, kernels) =
                (wave_size.map_or("-".into(), |size| size.to_string()), kernels(&object).count());
            writeln!(out, "{number:>6}  {target:<23}  {wave_size:>4}  {kernels:>7}  {size:>10}")?;
        }
    }
    Ok(out)
}
