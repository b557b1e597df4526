//! Mistakes that assemble, and then hang a GPU or corrupt its results.

use amdgpu_isa::Target;
use isa_asm::{Finish, Object, SymbolType};
use rustc_hash::FxHashMap;

use super::directives::{Block, Claim};
use crate::kernel::{Descriptor, ENTRY_ALIGNMENT, Settings, Usage};

/// A kernel's descriptor, and what it was made from.
pub(super) struct Described<'a> {
    pub(super) block: &'a Block,
    pub(super) settings: Settings,
    pub(super) descriptor: Descriptor,
}

pub(super) fn check(
    target: &Target,
    kernels: &[Described<'_>],
    claims: &[Claim],
    object: &Object,
    finish: &mut Finish,
) {
    if kernels.is_empty() {
        return;
    }
    let (mut places, mut functions) = (FxHashMap::default(), vec![Vec::new(); object.sections.len()]);
    for symbol in &object.symbols {
        let Some((section, value)) = symbol.section.zip(symbol.value) else { continue };
        let offset = (value.number() as u64).wrapping_sub(object.sections[section].address);
        places.insert(symbol.name.as_str(), (section, offset));
        functions[section].extend((symbol.attributes.kind == SymbolType::Function).then_some(offset));
    }
    let placed = kernels.iter().filter_map(|kernel| Some((kernel, *places.get(kernel.block.name.as_str())?)));
    placed.clone().for_each(|(_, (section, offset))| functions[section].push(offset));
    functions.iter_mut().for_each(|offsets| offsets.sort_unstable());
    for (kernel, (section, offset)) in placed {
        if !offset.is_multiple_of(ENTRY_ALIGNMENT) {
            finish.warn(
                kernel.block.start,
                "a kernel must start at a multiple of 256; put `.p2align 8` before its label",
            );
        }
        let target = kernel.descriptor.wave_size().apply_to(target);
        kernel
            .check_registers(&Usage::of(&target, &object.sections[section].bytes, offset, &functions[section]), finish);
    }
    let by_name: FxHashMap<_, _> = kernels.iter().map(|kernel| (kernel.block.name.as_str(), kernel)).collect();
    for claim @ Claim { symbol: (symbol, mark), .. } in claims {
        match symbol.strip_suffix(".kd").and_then(|name| by_name.get(name)) {
            Some(kernel) => kernel.check_claim(claim, finish),
            None if places.contains_key(symbol.as_str()) && symbol.ends_with(".kd") => {}
            None => finish.warn(*mark, format_args!("this source has no descriptor `{symbol}`")),
        }
    }
}

impl Described<'_> {
    /// It is an error if the code uses a register that the wave does not get. If it only gets one because counts are
    /// rounded up, which real kernels rely on, that is a warning.
    fn check_registers(&self, usage: &Usage, finish: &mut Finish) {
        let (used, descriptor) = (usage.registers, &self.descriptor);
        let mut compare = |field: &str, file: usize, needed: u32, is_fatal: bool| {
            let declared = self.settings.get(field).unwrap_or(0);
            let Some(instruction) = usage.highest[file].filter(|_| is_fatal || declared < needed.into()) else {
                return;
            };
            let advice = match declared < needed.into() {
                true => format!("`.amdhsa_{field}` is {declared}, and must be at least {needed}"),
                false => "VCC takes the place of its last registers; set `.amdhsa_reserve_vcc`".into(),
            };
            let message = format!("kernel `{}` has `{instruction}`, but {advice}", self.block.name);
            if is_fatal {
                finish.error(self.block.mark(field), message)
            } else {
                finish.warn(self.block.mark(field), message)
            }
        };
        let special = 2 * u32::from(usage.has_vcc);
        // Where every wave gets all scalar registers, sources write 0 for that.
        if descriptor.sgprs().is_some() || self.settings.get("next_free_sgpr") != Some(0) {
            compare(
                "next_free_sgpr",
                0,
                used.sgprs,
                descriptor.sgprs().is_some_and(|total| used.sgprs + special > total),
            );
        }
        let (file, needed) = match descriptor.accum_offset() {
            Some(offset) if used.agprs != 0 => (2, offset + used.agprs),
            None if used.agprs > used.vgprs => (2, used.agprs),
            _ => (1, used.vgprs),
        };
        let shared = 8 * descriptor.get("shared_vgpr_count").unwrap_or(0);
        if !usage.allocates && needed > shared {
            compare("next_free_vgpr", file, needed - shared, needed > descriptor.vgprs() + shared);
        }
        // Kernels that name no accumulation register use those past the offset as vector registers on purpose.
        if let Some(offset) = descriptor.accum_offset().filter(|_| used.agprs != 0) {
            compare("accum_offset", 1, used.vgprs.next_multiple_of(4), used.vgprs > offset);
        }
    }

    fn check_claim(&self, claim: &Claim, finish: &mut Finish) {
        for &(key, claimed, mark) in &claim.values {
            let (field, actual) = match key {
                ".wavefront_size" => ("wave size", Some(self.descriptor.wave_size() as u32)),
                // A size of 0 leaves it open.
                ".kernarg_segment_size" => {
                    ("`.amdhsa_kernarg_size`", self.descriptor.get("kernarg_size").filter(|&it| it != 0))
                }
                _ => ("value", self.descriptor.get(&key[1..])),
            };
            if let Some(actual) = actual.filter(|&actual| u64::from(actual) != claimed) {
                let name = &self.block.name;
                let message = format!("{key} is {claimed}, but the {field} in the descriptor of `{name}` is {actual}");
                // Room for more arguments than there are does no harm, and shipped kernels have it.
                let is_harmless = key == ".kernarg_segment_size" && claimed < actual.into();
                if is_harmless { finish.warn(mark, message) } else { finish.error(mark, message) }
            }
        }
    }
}
