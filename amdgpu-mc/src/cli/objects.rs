//! Chooses code objects in a file, and lists them.

use std::fmt::Write;

use amdgpu_mc::{
    disasm::Program,
    object::{self, CodeObject, FileKind, Foreign, Member, Section, Skipped, SymbolKind, TargetId, WaveSize},
};
use annotate_snippets::Level;
use anyhow::{Result, bail, ensure};
use isa_asm::cli::{Input, report};
use isa_output::Output;
use rustc_hash::FxHashSet;

use crate::options::Disasm;

/// A code object, with its number among all in the file.
pub type Numbered<'a> = (usize, Member<'a>);

/// Where a program comes from.
pub struct Origin<'a> {
    pub name: String,
    /// The code object, unless it is raw code.
    pub file: Option<&'a [u8]>,
}

/// The code object with `number`, or else all that `wanted` runs. There is at least one.
pub fn choose<'a>(
    input: &'a Input,
    output: &Output,
    file: &'a [u8],
    number: Option<usize>,
    wanted: Option<TargetId>,
) -> Result<Vec<Numbered<'a>>> {
    let mut members = input.folder.as_ref().map_or_else(|| object::members(file), |it| object::members_in(file, it))?;
    output.refuse(&members.files().collect())?;
    let (mut chosen, mut targets, mut count) = (Vec::new(), Vec::new(), 0);
    for member in &mut members {
        let member = member?;
        targets.extend(Some(member.target_name()).filter(|target| !targets.contains(target)));
        if number == Some(count) {
            return Ok(vec![(count, member)]);
        } else if number.is_none() && wanted.is_none_or(|wanted| wanted.runs(member.target)) {
            chosen.push((count, member));
        }
        count += 1;
    }
    ensure!(count != 0, "no code object for an AMD GPU");
    if let Some(number) = number {
        bail!("no code object {number}; the last is {}", count - 1);
    }
    let is_wanted = |skipped: &&Skipped| wanted.zip(skipped.target).is_none_or(|(wanted, built)| wanted.runs(built));
    warn_of_skipped(&input.name, members.skipped().iter().filter(is_wanted).map(|it| it.error().to_string()).collect());
    if let Some(wanted) = wanted {
        ensure!(!chosen.is_empty(), "no code object for {wanted}, only for {}", targets.join(", "));
        // Like the run time, take a program's generic code only where it has none for this very processor.
        let exact = chosen.iter().filter(|(_, member)| wanted.matches(member.target));
        let served: FxHashSet<usize> = exact.map(|(_, member)| member.group).collect();
        chosen.retain(|(_, member)| wanted.matches(member.target) || !served.contains(&member.group));
    }
    Ok(chosen)
}

/// A library can have hundreds of such parts, so only the first few get a line.
fn warn_of_skipped(name: &str, causes: Vec<String>) {
    const MOST: usize = 5;
    causes.iter().take(MOST).for_each(|cause| report::message(Level::WARNING, format_args!("{name}: skipped {cause}")));
    if causes.len() > MOST {
        report::message(Level::WARNING, format_args!("{name}: skipped {} more", causes.len() - MOST));
    }
}

/// The code objects that `disasm` is asked for. `--mcpu` chooses among several, and overrules the header of one.
pub fn choose_to_disassemble<'a>(
    input: &'a Input,
    output: &Output,
    file: &'a [u8],
    options: &Disasm,
) -> Result<Vec<Numbered<'a>>> {
    let kind = FileKind::of(file);
    if let Some(FileKind::Foreign(format)) = kind {
        let advice = match format {
            Foreign::Bitcode | Foreign::SpirV => "compile it first, or ",
            Foreign::Text => "`amdgpu-mc asm` takes assembly source; ",
            Foreign::Hexadecimal => "give --lines to read one instruction a line, or ",
            Foreign::Packed(_) => "unpack it first, or ",
            _ => "",
        };
        bail!("{}; {advice}give --raw to decode it as it is", object::Error::Foreign(format));
    }
    choose(input, output, file, options.object, options.common.mcpu.filter(|_| kind != Some(FileKind::CodeObject)))
}

/// Reads the code objects of the file called `name`.
pub fn programs<'a>(
    name: &str,
    members: &'a [Numbered<'_>],
    options: &Disasm,
) -> Result<Vec<(Origin<'a>, Program<'a>)>> {
    let (mut programs, mut unknown) = (Vec::new(), Vec::new());
    for (number, member) in members {
        let mut object = member.parse()?;
        if let Some(wanted) = &options.symbol {
            let part = |section: &Section<'a>| section.part(section.symbols().iter().find(|it| it.name == *wanted)?);
            object.sections = object.sections.iter().filter_map(part).collect();
            if object.sections.is_empty() {
                continue;
            }
        }
        let (found, is_alone) = (member.target, member.entry.is_none() && member.archive_member.is_none());
        let target = options.common.mcpu.filter(|_| is_alone || options.object.is_some()).unwrap_or(found);
        let Some(processor) = target.processor() else {
            let options = if is_alone { "--mcpu".to_owned() } else { format!("--object={number} and --mcpu") };
            unknown
                .push(format!("code object {number}, which is for {}; {options} can overrule that", built_for(member)));
            continue;
        };
        let mut name = name.to_owned();
        name.extend(member.archive_member.as_ref().map(|member| format!("({member})")));
        name.extend(member.entry.as_ref().map(|_| format!("({number}, {found})")));
        // The settings change no encoding.
        if !(TargetId { sramecc: None, xnack: None, ..target }).runs(found) {
            let warning =
                format!("{name} is for {}, and is decoded as {target}; the text may be wrong", built_for(member));
            report::message(Level::WARNING, warning);
        }
        let features = options.features.joined();
        let size = |size| WaveSize::target(Some(size), processor, &features).map(|target| target.features());
        if let Some(symbol) = without_wave_size(&object)
            && size(WaveSize::Wave32)? != size(WaveSize::Wave64)?
        {
            let advice = "if it has 64 lanes, give --mattr=+wavefrontsize64";
            report::message(Level::WARNING, format_args!("{name} does not give the wave size of {symbol:?}; {advice}"));
        }
        let mut program = Program::object(name.clone(), object, processor, &features)?;
        if !options.code_only
            && !options.formats.source
            && let Err(cause) = program.add_details(&member.bytes, options.symbol.as_deref())
        {
            report::message(Level::WARNING, format_args!("{name}: only the code is shown: {cause}"));
        }
        programs.push((Origin { name, file: Some(&member.bytes) }, program));
    }
    match unknown.first() {
        Some(first) if programs.is_empty() => bail!("cannot decode {first}"),
        _ => warn_of_skipped(name, unknown),
    }
    ensure!(!programs.is_empty(), "no symbol {:?} in its code", options.symbol.as_deref().unwrap_or_default());
    Ok(programs)
}

/// The first function whose wave size is in real doubt. In a file without kernels, the processor's default is the rule.
fn without_wave_size<'a>(object: &'a CodeObject<'_>) -> Option<&'a str> {
    let is_in_doubt = |kind| kind == SymbolKind::Kernel || kind == SymbolKind::Function && object.has_both_wave_sizes;
    let mut symbols = object.sections.iter().flat_map(Section::symbols);
    symbols.find(|symbol| symbol.wave_size.is_none() && is_in_doubt(symbol.kind)).map(|symbol| &*symbol.name)
}

/// What `member` was built for, as a part of a message.
fn built_for(member: &Member<'_>) -> String {
    let (name, id) = (member.target_name(), member.target.machine_id);
    match member.target.processor() {
        Some(_) => name,
        None if name == member.target.to_string() => format!("unknown processor {id:#04x}"),
        None => format!("unknown processor {id:#04x} ({name})"),
    }
}

fn kernels<'a>(object: &'a CodeObject<'_>) -> impl Iterator<Item = &'a str> {
    let symbols = object.sections.iter().flat_map(Section::symbols);
    symbols.filter(|symbol| symbol.kind == SymbolKind::Kernel).map(|symbol| &*symbol.name)
}

/// A table of `members`, or a line of JSON for each.
pub fn list(members: &[Numbered<'_>], json: bool) -> Result<String> {
    let mut out = String::new();
    if !json {
        let is_archive = members.iter().any(|(_, member)| member.archive_member.is_some());
        let last = if is_archive { "  member" } else { "" };
        writeln!(out, "object  target                   wave  kernels  code bytes{last}")?;
    }
    for (number, member) in members {
        let (object, target) = (member.parse()?, member.target_name());
        let size: usize = object.sections.iter().map(|section| section.bytes().len()).sum();
        let wave_size = object.wave_size.map(|size| size as u8);
        if json {
            let record = serde_json::json!({
                "object": number, "member": member.archive_member, "entry": member.entry, "target": target,
                "wave_size": wave_size, "code_size": size, "kernels": kernels(&object).collect::<Vec<_>>(),
            });
            writeln!(out, "{record}")?;
        } else {
            let (wave_size, kernels) =
                (wave_size.map_or("-".into(), |size| size.to_string()), kernels(&object).count());
            let last = member.archive_member.as_ref().map_or(String::new(), |it| format!("  {}", it.escape_debug()));
            writeln!(out, "{number:>6}  {target:<23}  {wave_size:>4}  {kernels:>7}  {size:>10}{last}")?;
        }
    }
    Ok(out)
}
