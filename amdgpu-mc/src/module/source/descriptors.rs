//! Descriptors as `.amdhsa_kernel` blocks.

use std::fmt::Write;

use super::{Source, binding, visibility};
use crate::{
    isa::OWN_SYMBOL,
    kernel::{Descriptor, ENTRY_OFFSET, Usage},
    module::{Symbol, System},
};

/// The lines that give `descriptor`, if any do.
fn block(descriptor: &Descriptor, xnack: bool, sgprs: u32, kernel: &str) -> Option<String> {
    let settings = descriptor.settings(xnack, sgprs);
    let (mut text, again) = (settings.block(kernel), settings.encode().ok()?);
    let [wanted, given] =
        [descriptor, &again].map(|it| it.bytes().as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    for ((wanted, given), offset) in
        wanted.zip(given).zip((0..).step_by(4)).filter(|((wanted, given), _)| wanted != given)
    {
        if given & !wanted != 0 || (ENTRY_OFFSET..ENTRY_OFFSET + 8).contains(&offset) {
            return None;
        }
        _ = writeln!(text, "\t.ifdef {OWN_SYMBOL}\n\t.amdhsa_reserved_bits {offset}, {:#x}\n\t.endif", wanted ^ given);
    }
    Some(text)
}

impl Source {
    /// Prints descriptors as blocks where those give the same bytes. Returns their symbols, and those of their kernels.
    pub(super) fn add_descriptors(&mut self) -> Vec<(usize, usize)> {
        let (module, functions, mut described) = (&self.module, self.module.functions(), Vec::new());
        let mut taken: Vec<_> =
            module.symbols.iter().filter(|it| !it.name.is_empty()).filter_map(Symbol::location).collect();
        taken.extend(module.relocations.iter().map(|it| (it.section, it.offset)));
        taken.sort_unstable();
        for (symbol, kernel) in module.descriptors().into_iter().filter_map(|(symbol, entry)| Some((symbol, entry?))) {
            let ((section, offset), descriptor) =
                (module.symbols[symbol].location().unwrap_or_default(), module.descriptor(symbol));
            let count_before = |offset| taken.partition_point(|&place| place < (section, offset));
            let is_alone = count_before(offset + Descriptor::SIZE as u64) - count_before(offset + 1) == 1;
            let is_pair = self.names.plain(symbol).strip_suffix(".kd") == Some(self.names.plain(kernel));
            let usage = |(home, entry): (usize, u64)| {
                Usage::of(
                    &descriptor.wave_size().apply_to(&self.target),
                    &module.sections[home].bytes,
                    entry,
                    &functions[home],
                )
            };
            let sgprs = module.symbols[kernel].location().map_or(0, |entry| usage(entry).registers.sgprs);
            let block = block(&descriptor, module.header.may_use_xnack(), sgprs, &self.names.get(kernel));
            let spot = self.spots[section].entry(offset).or_default();
            if let Some(mut text) =
                block.filter(|_| is_alone && is_pair && spot.contents.is_none() && module.header.system == System::Hsa)
            {
                // The block copies the kernel's attributes, so those that differ come after it.
                let [own, other] = [symbol, kernel].map(|index| (&module.symbols[index], self.names.get(index)));
                if own.0.attributes.binding != other.0.attributes.binding {
                    text += &if own.0.is_local() { format!("\t.local {}\n", own.1) } else { binding(own.0, &own.1) };
                }
                text.extend([visibility(own.0, &own.1), visibility(other.0, &other.1)]);
                spot.contents = Some((Descriptor::SIZE as u64, text.trim_end().to_owned()));
                spot.alignment.extend(offset.is_multiple_of(Descriptor::SIZE as u64).then_some("\t.p2align 6\n"));
                described.push((symbol, kernel));
            }
        }
        described.sort_unstable();
        described
    }
}
