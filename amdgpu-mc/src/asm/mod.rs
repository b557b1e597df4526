//! Assembles source text to raw code, or to a [`Module`]. The language is that of [`isa_asm`]; this module adds what is
//! AMD's about it.
//!
//! ```
//! use amdgpu_isa::Target;
//! use amdgpu_mc::{asm, module};
//!
//! let source = b"
//!     .globl idle
//!     .p2align 8
//! idle: s_endpgm
//!     .rodata
//!     .p2align 6
//!     .amdhsa_kernel idle
//!         .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
//!         .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
//!     .end_amdhsa_kernel
//! ";
//! let settings = asm::Settings::new(Target::parse("gfx1100", "")?);
//! let object = asm::assemble_module(&settings, source, asm::Options::default()).result?;
//! assert_eq!(object.kernels()[0].descriptor.vgprs(), 8);
//! let loadable = module::link(&[object], module::Undefined::Refuse)?;
//! assert!(loadable.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checks;
mod directives;
mod finish;
mod functions;
mod language;
mod references;

use amdgpu_isa::{Feature, ParseError, Processor, Target};
use isa_asm::{Assembler, Object};
pub use isa_asm::{MAX_CODE_SIZE, MAX_ERRORS, MAX_PASSES, Options};

use crate::module::{LinkError, Module, System};
use directives::Directives;
use language::Language;

/// A fault in the source, with its place.
pub type Error = isa_asm::Error<ParseError>;
/// What is wrong with a statement.
pub type ErrorKind = isa_asm::ErrorKind<ParseError>;
/// One or more errors.
pub type Errors = isa_asm::Errors<ParseError>;
/// What a source gives or its errors, with its warnings.
pub type Assembly<T = Object> = isa_asm::Assembly<ParseError, T>;

/// What a source is assembled for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The processor and its features.
    pub target: Target,
    /// The system that loads the code.
    pub system: System,
    /// The version of the code object, from 4 to 6, unless the source gives one.
    pub version: u8,
    /// Whether the code needs XNACK on or off. With `None` it runs with either, unless `.amdgcn_target` says otherwise.
    pub xnack: Option<bool>,
    /// The same for error correction.
    pub sramecc: Option<bool>,
    /// The default of `.amdhsa_tg_split`.
    pub tg_split: bool,
}

impl Settings {
    /// Version 6 for HSA. XNACK and error correction are on if `target` has their features, and otherwise either.
    pub fn new(target: Target) -> Self {
        let [xnack, sramecc] =
            [Feature::Xnack, Feature::SramEcc].map(|it| target.features().contains(it).then_some(true));
        Self { target, system: System::Hsa, version: 6, xnack, sramecc, tg_split: false }
    }

    fn processor(&self) -> Processor {
        self.target.processor().unwrap_or(Processor::ALL[0])
    }
}

/// Assembles `source`, which may start with a byte-order mark, to code that lies at address 0. It reads no files.
///
/// # Errors
/// The first [`MAX_ERRORS`] faults, in the order of the source.
pub fn assemble(target: &Target, source: &str) -> Result<Vec<u8>, Errors> {
    assemble_bytes(target, source.as_bytes())
}

/// Like [`assemble`], for the bytes of a file.
///
/// # Errors
/// Also if they are not UTF-8.
pub fn assemble_bytes(target: &Target, source: &[u8]) -> Result<Vec<u8>, Errors> {
    assemble_with(&Settings::new(*target), source, Options::default()).result.map(Object::into_image)
}

/// Like [`assemble_bytes`], with includes and predefined symbols, and with all that the source gives. Raw code has no
/// loader, so descriptors and metadata are checked and left out.
pub fn assemble_with(settings: &Settings, source: &[u8], mut options: Options) -> Assembly {
    options.relocatable = false;
    run(&mut Directives::new(*settings, false), source, options)
}

/// Assembles `source` for a linker.
pub fn assemble_module(settings: &Settings, source: &[u8], options: Options) -> Assembly<Module> {
    run_for_linker(Directives::new(*settings, true), source, options)
}

/// Finds the place of `error` in `source`, which gave the [input](LinkError::input) that it is about. The result has that
/// error, or is a module if no statement is to blame.
pub fn locate(settings: &Settings, source: &[u8], options: Options, error: &LinkError) -> Assembly<Module> {
    let mut directives = Directives::new(*settings, true);
    directives.link_error = Some(error.clone());
    run_for_linker(directives, source, options)
}

fn run_for_linker(mut directives: Directives, source: &[u8], mut options: Options) -> Assembly<Module> {
    options.relocatable = true;
    run(&mut directives, source, options).map(|_| directives.module.expect("a source without errors is finished"))
}

fn run(directives: &mut Directives, source: &[u8], options: Options) -> Assembly {
    Assembler::new(&Language::new(&directives.settings)).options(options).extension(directives).assemble_bytes(source)
}
