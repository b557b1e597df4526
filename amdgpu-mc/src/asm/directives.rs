//! AMD's directives. They are noted as they are read, and take effect once the source is laid out.

use std::fmt::Write;

use amdgpu_isa::ParseError;
use isa_asm::{Binding, Extension, Finish, Mark, Object, Visibility};
use rustc_hash::FxHashMap;

use super::{ErrorKind, Settings};
use crate::{
    chip::Chip,
    kernel::{Descriptor, ENTRY_OFFSET, fields},
    metadata::{Metadata, note, schema, yaml},
    module::{Header, LinkError, Module, System, VERSIONS},
    object::TargetId,
};

type Directive<'r, 'a, 'h> = isa_asm::Directive<'r, 'a, 'h, ParseError>;
type Fault<'a> = isa_asm::Fault<'a, ParseError>;
type Outcome<'a, T = ()> = Result<T, Fault<'a>>;

/// The keys of a kernel's metadata that must agree with its descriptor.
const SHARED_KEYS: [&str; 4] =
    [".group_segment_fixed_size", ".private_segment_fixed_size", ".kernarg_segment_size", ".wavefront_size"];

/// An `.amdhsa_kernel` block.
pub(super) struct Block {
    pub(super) name: String,
    /// The name, and the address of the descriptor.
    pub(super) start: Mark,
    pub(super) fields: Vec<(&'static str, Mark)>,
    /// What `.amdhsa_reserved_bits` adds.
    pub(super) reserved: [u8; Descriptor::SIZE],
}

/// What metadata says about a kernel.
pub(super) struct Claim {
    pub(super) symbol: (String, Mark),
    pub(super) values: Vec<(&'static str, u64, Mark)>,
}

pub(super) struct Directives {
    pub(super) settings: Settings,
    pub(super) is_relocatable: bool,
    /// The block that has not ended yet.
    pub(super) open: Option<Block>,
    pub(super) blocks: Vec<Block>,
    pub(super) claims: Vec<Claim>,
    pub(super) notes: Vec<u8>,
    /// The size and the alignment of each `.amdgpu_lds`. As in LLVM, one that nothing else names is left out.
    pub(super) shared: FxHashMap<String, (u64, u64, Mark)>,
    pub(super) drops_debug_sections: bool,
    pub(super) link_error: Option<LinkError>,
    pub(super) module: Option<Module>,
}

fn refuse<T>(at: &str, message: impl ToString) -> Outcome<'_, T> {
    Err(Fault { at, kind: ErrorKind::Message(message.to_string()) })
}

/// Reads a number, which is for `what`, from 0 to `max`.
fn number<'a>(directive: &mut Directive<'_, 'a, '_>, what: &'static str, max: u32) -> Outcome<'a, u32> {
    let (at, value) = (directive.rest(), directive.number()?);
    let kind = ErrorKind::OutOfRange { what, value, min: 0, max: max.into() };
    u32::try_from(value).ok().filter(|&value| value <= max).ok_or(Fault { at, kind })
}

fn comma<'a>(directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
    if directive.comma() { Ok(()) } else { Err(Fault { at: directive.rest(), kind: ErrorKind::Expected("`,`") }) }
}

impl Extension<ParseError> for Directives {
    fn directive<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
        let (at, name) = (directive.name(), directive.name().to_ascii_lowercase());
        match name.as_str() {
            ".amdhsa_kernel" | ".amdgpu_metadata" if self.settings.system != System::Hsa => {
                refuse(at, format_args!("`{at}` needs --triple={}", System::Hsa.triple()))
            }
            ".amdgcn_target" => self.target(directive),
            ".amd_amdgpu_isa" => self.target(directive).map(|()| {
                note::append(note::TARGET_NAME, self.header().to_string().as_bytes(), &mut self.notes);
            }),
            ".amdhsa_code_object_version" => {
                let (at, value) = (directive.rest(), directive.number()?);
                let (min, max) = (i64::from(*VERSIONS.start()), i64::from(*VERSIONS.end()));
                let fault = Fault { at, kind: ErrorKind::OutOfRange { what: "the version", value, min, max } };
                self.settings.version = u8::try_from(value).ok().filter(|it| VERSIONS.contains(it)).ok_or(fault)?;
                Ok(())
            }
            ".amdhsa_kernel" => self.start_kernel(directive),
            ".end_amdhsa_kernel" => self.end_kernel(directive),
            ".amdhsa_reserved_bits" => self.reserved_bits(directive),
            ".amdgpu_metadata" => self.metadata(directive, ".end_amdgpu_metadata"),
            ".amdgpu_pal_metadata" => self.metadata(directive, ".end_amdgpu_pal_metadata"),
            ".amdgpu_lds" => self.shared_variable(directive),
            ".amd_kernel_code_t" | ".amdgpu_hsa_kernel" | ".hsa_code_object_version" | ".hsa_code_object_isa" => {
                let fault = format!("`{at}` is for code object version 2; describe kernels with `.amdhsa_kernel`");
                (name == ".amd_kernel_code_t").then(|| directive.block(".end_amd_kernel_code_t")).transpose()?;
                refuse(at, fault)
            }
            // The name of the source, and hints for folding equal functions, which this linker does not do.
            ".file" if directive.rest().starts_with('"') => directive.string().map(drop),
            ".addrsig" | ".addrsig_sym" => Ok(_ = directive.take_rest()),
            _ if matches!(name.as_str(), ".file" | ".loc" | ".loc_label") || name.starts_with(".cfi_") => {
                if !std::mem::replace(&mut self.drops_debug_sections, true) {
                    directive.warn("debug information is left out: line tables and call frames are not written");
                }
                Ok(_ = directive.take_rest())
            }
            _ => match name.strip_prefix(".amdhsa_") {
                Some(field) if self.open.is_some() || fields::exists(field) => self.field(directive, field),
                _ => Err(directive.unsupported()),
            },
        }
    }

    fn finish(&mut self, object: &mut Object, finish: &mut Finish) {
        self.complete(object, finish);
    }
}

impl Directives {
    pub(super) fn new(settings: Settings, is_relocatable: bool) -> Self {
        let (blocks, claims, notes, shared) = Default::default();
        let (open, link_error, module) = Default::default();
        Self {
            settings,
            is_relocatable,
            open,
            blocks,
            claims,
            notes,
            shared,
            drops_debug_sections: false,
            link_error,
            module,
        }
    }

    pub(super) fn header(&self) -> Header {
        let Settings { system, version, xnack, sramecc, .. } = self.settings;
        let (processor, chip) = (self.settings.processor(), Chip::of(self.settings.processor()));
        let (xnack, sramecc) = (xnack.filter(|_| chip.has_xnack()), sramecc.filter(|_| chip.has_sramecc()));
        Header { system, version, processor, xnack, sramecc }
    }

    /// Reads a target ID. What the options leave open, it decides.
    fn target<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
        let (at, text) = (directive.rest(), directive.string()?);
        // Four parts of a triple come first.
        let named = text.splitn(5, '-').nth(4).and_then(|id| id.parse::<TargetId>().ok());
        let Some(id) = named.filter(|id| id.matches(self.header().target_id())) else {
            return Err(Fault { at, kind: ErrorKind::OtherTarget(text) });
        };
        let system = System::of_triple(&text).filter(|&system| self.is_relocatable && system != self.settings.system);
        if let Some(system) = system {
            return refuse(at, format_args!("the source is for another system; give --triple={}", system.triple()));
        }
        (self.settings.xnack, self.settings.sramecc) =
            (self.settings.xnack.or(id.xnack), self.settings.sramecc.or(id.sramecc));
        Ok(())
    }

    fn start_kernel<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
        let (start, name) = (directive.mark(directive.rest()), directive.symbol()?);
        match self.open.replace(Block { name, start, fields: Vec::new(), reserved: [0; Descriptor::SIZE] }) {
            Some(open) => refuse(directive.name(), format_args!("the block for `{}` has not ended", open.name)),
            None => Ok(()),
        }
    }

    fn field<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>, name: &str) -> Outcome<'a> {
        let (at, processor) = (directive.name(), self.settings.processor());
        let block = self.open.as_mut().ok_or_else(|| unopened(at))?;
        match fields::find(Chip::of(processor), name) {
            None if fields::exists(name) => refuse(at, format_args!("{processor} has no `{at}`")),
            None => refuse(at, format_args!("a descriptor has no field `{at}`")),
            Some(_) if block.fields.iter().any(|(known, _)| *known == name) => {
                refuse(at, format_args!("`{at}` is given twice"))
            }
            Some(field) => directive.defer().map(|value| block.fields.push((field.name, value))),
        }
    }

    /// Makes room for the descriptor, and gives it the kernel's binding and visibility.
    fn end_kernel<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
        let mut block = self.open.take().ok_or_else(|| unopened(directive.name()))?;
        block.start = directive.again(block.start);
        let (kernel, symbol) = (directive.spell(&block.name), directive.spell(&format!("{}.kd", block.name)));
        let attributes = directive.attributes(&block.name);
        let mut text = format!(".type {symbol}, @object\n.size {symbol}, {}\n{symbol}:\n", Descriptor::SIZE);
        _ = match attributes.binding {
            Binding::Local => Ok(()),
            Binding::Global => writeln!(text, ".globl {symbol}"),
            Binding::Weak => writeln!(text, ".weak {symbol}"),
        };
        _ = match attributes.visibility {
            // No other file may take the place of the code that the descriptor points to.
            Visibility::Default => writeln!(text, ".protected {kernel}"),
            Visibility::Protected => writeln!(text, ".protected {symbol}"),
            Visibility::Hidden => writeln!(text, ".hidden {symbol}"),
            Visibility::Internal => writeln!(text, ".internal {symbol}"),
        };
        if self.is_relocatable {
            let rest = Descriptor::SIZE as u64 - ENTRY_OFFSET - 8;
            _ = writeln!(text, ".zero {ENTRY_OFFSET}\n.quad {kernel}@rel64 - {symbol}\n.zero {rest}");
        }
        directive.insert(&text);
        self.blocks.push(block);
        Ok(())
    }

    /// Reads `OFFSET, BITS`.
    fn reserved_bits<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
        let block = self.blocks.last_mut().ok_or_else(|| unopened(directive.name()))?;
        let (offset, ()) = (number(directive, "the offset", Descriptor::SIZE as u32 - 4)?, comma(directive)?);
        let bits = number(directive, "the bits", u32::MAX)?.to_le_bytes();
        block.reserved[offset as usize..].iter_mut().zip(bits).for_each(|(byte, bits)| *byte |= bits);
        Ok(())
    }

    fn metadata<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>, closer: &str) -> Outcome<'a> {
        let text = directive.block(closer)?;
        let lines: Vec<_> = yaml::lines(text).map(str::trim_ascii_start).collect();
        let line = |index: usize| lines.get(index).or(lines.last()).copied().unwrap_or(text);
        let is_checked = self.settings.system == System::Hsa && !closer.contains("pal");
        let parsed = yaml::parse(text)
            .and_then(|mut root| is_checked.then(|| schema::check(&mut root)).transpose().map(|_| root));
        let root = parsed.or_else(|(index, cause)| refuse(line(index), format_args!("bad metadata: {cause}")))?;
        for kernel in root.get("amdhsa.kernels").map_or(&[][..], yaml::Node::items) {
            let mut entry =
                |key| kernel.get(key).and_then(|node| Some((node.scalar()?, directive.mark(line(node.line)))));
            let symbol = entry(".symbol").and_then(|(name, mark)| Some((name.as_str()?.to_owned(), mark)));
            let values =
                SHARED_KEYS.into_iter().filter_map(|key| entry(key).and_then(|(it, at)| Some((key, it.as_u64()?, at))));
            let values = values.collect();
            self.claims.extend(symbol.map(|symbol| Claim { symbol, values }));
        }
        note::append(note::METADATA, &Metadata(root.into_value()).encode(), &mut self.notes);
        Ok(())
    }

    /// Reads `NAME, SIZE [, ALIGNMENT]`.
    fn shared_variable<'a>(&mut self, directive: &mut Directive<'_, 'a, '_>) -> Outcome<'a> {
        let (mark, name, ()) = (directive.mark(directive.rest()), directive.symbol()?, comma(directive)?);
        let size = number(directive, "the size", 1 << 20)?;
        let (has_alignment, at) = (directive.comma(), directive.rest());
        let alignment = if has_alignment { number(directive, "the alignment", 1 << 30)? } else { 4 };
        if !alignment.is_power_of_two() {
            return Err(Fault { at, kind: ErrorKind::Expected("a power of two") });
        }
        self.shared.insert(name, (size.into(), alignment.into(), mark));
        Ok(())
    }
}

fn unopened(at: &str) -> Fault<'_> {
    Fault { at, kind: ErrorKind::Unopened { directive: at.to_owned(), opener: "`.amdhsa_kernel`" } }
}
