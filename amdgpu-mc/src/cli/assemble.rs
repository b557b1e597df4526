//! `amdgpu-mc asm`.

use std::path::{Path, PathBuf};

use amdgpu_mc::{
    asm::{self, Settings},
    module::{self, Binding, Module, Undefined},
    object::FileKind,
};
use annotate_snippets::Level;
use anyhow::{Context, Result, anyhow, ensure};
use isa_asm::cli::{
    self, Contents, Input,
    report::{self, Reported, Usage},
};
use isa_output::{Folders, Output};

use crate::options::{Asm, FileType};

fn settings(options: &Asm) -> Result<Settings> {
    let (mut settings, id) = (Settings::new(crate::target(&options.common, &options.features)?), options.common.mcpu);
    settings.xnack = options.features.setting("xnack").or(id.and_then(|id| id.xnack));
    settings.sramecc = options.features.setting("sramecc").or(id.and_then(|id| id.sramecc));
    settings.tg_split = options.features.setting("tgsplit") == Some(true);
    (settings.system, settings.version) = (options.triple, options.amdhsa_code_object_version);
    Ok(settings)
}

fn source_options(options: &Asm, input: &Input) -> asm::Options {
    let mut chosen = asm::Options::default();
    chosen.path = Some(input.name.clone().into());
    (chosen.include_dirs, chosen.symbols) = (Some(options.include_dirs.clone()), options.defsym.clone());
    chosen
}

fn file_type(options: &Asm) -> FileType {
    let by_name = match options.common.paths.output.as_deref().and_then(Path::extension).and_then(|it| it.to_str()) {
        Some("o") => FileType::Obj,
        Some("co" | "hsaco") => FileType::Hsaco,
        _ => FileType::Raw,
    };
    options.filetype.unwrap_or(by_name)
}

pub fn run(options: &Asm) -> Result<()> {
    let (settings, file_type) = (settings(options)?, file_type(options));
    let is_linked = file_type == FileType::Hsaco;
    ensure!(is_linked || options.more.is_empty(), Usage("several inputs must be linked; give --filetype=hsaco".into()));
    let (input, output) = options.common.paths.open(Folders::Existing)?;
    cli::refuse_terminal(&output)?;
    let bytes = match file_type {
        FileType::Raw => {
            cli::result_of(asm::assemble_with(&settings, &input.contents()?, source_options(options, &input)), &output)?
                .into_image()
        }
        FileType::Obj => cli::result_of(
            asm::assemble_module(&settings, &input.contents()?, source_options(options, &input)),
            &output,
        )?
        .to_object(),
        FileType::Hsaco => link(options, &settings, input, &output)?,
    };
    Ok(output.commit_with(&bytes)?)
}

fn link(options: &Asm, settings: &Settings, first: Input, output: &Output) -> Result<Vec<u8>> {
    output.refuse(&options.more.iter().collect())?;
    let others = options.more.iter().map(PathBuf::as_path).map(|path| Input::open(Some(path)));
    let inputs = [Ok(first)].into_iter().chain(others).collect::<Result<Vec<_>>>()?;
    let contents = inputs.iter().map(Input::contents).collect::<Result<Vec<_>>>()?;
    let is_object = |file: &[u8]| FileKind::of(file) == Some(FileKind::CodeObject);
    let read = |(input, file): (&Input, &Contents)| match is_object(file) {
        true => Module::read(file).with_context(|| input.name.clone()),
        false => cli::result_of(asm::assemble_module(settings, file, source_options(options, input)), output),
    };
    let modules = inputs.iter().zip(&contents).map(read).collect::<Result<Vec<_>>>()?;
    for (input, module) in inputs.iter().zip(&modules) {
        let local = module.symbols.iter().filter(|symbol| symbol.attributes.binding == Binding::Local);
        if let Some(kernel) = local.filter_map(|symbol| symbol.name.strip_suffix(".kd")).next() {
            let advice = "put `.globl` for it before `.amdhsa_kernel`";
            report::message(
                Level::WARNING,
                format_args!("{}: a loader cannot find kernel `{kernel}`; {advice}", input.name),
            );
        }
    }
    let undefined = if options.allow_undefined { Undefined::LeaveToLoader } else { Undefined::Refuse };
    module::link(&modules, undefined).map_err(|error| {
        let (input, file) = (&inputs[error.input], &contents[error.input]);
        let located = (!is_object(file)).then(|| asm::locate(settings, file, source_options(options, input), &error));
        let Some(mut assembly) = located.filter(|assembly| assembly.result.is_err()) else {
            return anyhow!(error).context(input.name.clone());
        };
        // Those have been shown.
        (assembly.warnings, assembly.printed) = Default::default();
        report::assembly(&assembly);
        Reported.into()
    })
}
