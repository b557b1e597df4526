//! The 64 bytes that tell the hardware how to launch a kernel.

use std::fmt::Write;

use amdgpu_isa::Processor;

use super::{
    Registers,
    fields::{self, ACCUM_BLOCKS, Bits, Field, SGPR_BLOCKS, Usual, VGPR_BLOCKS},
};
use crate::{chip::Chip, object::WaveSize};

/// Where a descriptor holds the distance from itself to the code.
pub(crate) const ENTRY_OFFSET: u64 = 16;
/// The hardware drops the low eight bits of a kernel's address.
pub(crate) const ENTRY_ALIGNMENT: u64 = 256;

const SGPR_GRANULE: u32 = 8;
const ACCUM_GRANULE: u32 = 4;

/// Why a field cannot have a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`.amdhsa_{field}` {cause}")]
pub struct DescriptorError {
    /// The field.
    pub field: String,
    /// What is wrong with it.
    pub cause: String,
}

fn require(holds: bool, field: &str, cause: impl FnOnce() -> String) -> Result<(), DescriptorError> {
    if holds { Ok(()) } else { Err(DescriptorError { field: field.to_owned(), cause: cause() }) }
}

fn at_most(field: &str, value: i64, max: u32) -> Result<u32, DescriptorError> {
    require((0..=max.into()).contains(&value), field, || format!("must be from 0 to {max}, and is {value}"))?;
    Ok(value as u32)
}

/// All that a descriptor is made from.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) processor: Processor,
    /// Whether the code may run with XNACK on.
    pub(crate) xnack: bool,
    /// The values by field. The first for a field counts.
    pub(crate) values: Vec<(&'static str, i64)>,
}

impl Settings {
    pub(crate) fn get(&self, name: &str) -> Option<i64> {
        self.values.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    fn value(&self, field: &Field) -> Result<u32, DescriptorError> {
        let given = self.get(field.name);
        require(given.is_some() || !matches!(field.usual, Usual::Required), field.name, || "is missing".into())?;
        let usual = if let Usual::Is(usual) = field.usual { usual } else { 0 };
        at_most(field.name, given.unwrap_or(usual.into()), field.max)
    }

    /// The lines of `.amdhsa_kernel` for a kernel with this spelling.
    pub(crate) fn block(&self, name: &str) -> String {
        let mut text = format!("\t.amdhsa_kernel {name}\n");
        self.values.iter().for_each(|(field, value)| _ = writeln!(text, "\t\t.amdhsa_{field} {value}"));
        text + "\t.end_amdhsa_kernel\n"
    }

    pub(crate) fn encode(&self) -> Result<Descriptor, DescriptorError> {
        let (mut descriptor, chip) = (Descriptor::new(self.processor, [0; 64]), Chip::of(self.processor));
        let mut implied = 0;
        for field in fields::of(chip) {
            let value = self.value(field)?;
            field.bits.into_iter().for_each(|bits| descriptor.store(bits, value));
            implied += value * field.user_sgprs;
        }
        let value = |name| fields::find(chip, name).map_or(Ok(0), |field| self.value(field));
        let user_sgprs = self.get("user_sgpr_count").map_or(implied, |count| count as u32);
        require(user_sgprs >= implied, "user_sgpr_count", || format!("is less than the {implied} that are enabled"))?;
        descriptor.set("user_sgpr_count", user_sgprs)?;
        let preloaded = value("user_sgpr_kernarg_preload_length")?;
        at_most("user_sgpr_kernarg_preload_length", preloaded.into(), if chip.is_gfx125() { 32 } else { 16 })?;
        let (end, size) = (4 * (preloaded + value("user_sgpr_kernarg_preload_offset")?), value("kernarg_size")?);
        require(preloaded == 0 || size == 0 || end <= size, "user_sgpr_kernarg_preload_length", || {
            format!("reaches to byte {end}, and the arguments have {size}")
        })?;
        require(self.get("reserve_xnack_mask").is_none_or(|it| (it != 0) == self.xnack), "reserve_xnack_mask", || {
            format!(
                "must be {} for this target; choose another with `xnack` in --mcpu or --mattr",
                u8::from(self.xnack)
            )
        })?;
        let extra = chip.extra_sgprs(
            value("reserve_vcc")? != 0,
            chip.major < 7 || value("reserve_flat_scratch")? != 0,
            self.xnack,
        );
        descriptor.set_sgprs(value("next_free_sgpr")?.max(if preloaded == 0 { 0 } else { user_sgprs }), extra)?;
        descriptor.set_vgprs(value("next_free_vgpr")?, value("accum_offset")?)?;
        let shared = value("shared_vgpr_count")?;
        require(shared == 0 || self.get("wavefront_size32") != Some(1), "shared_vgpr_count", || "needs wave64".into())?;
        at_most("shared_vgpr_count", shared.into(), (63 - descriptor.load(VGPR_BLOCKS)) / 2)?;
        Ok(descriptor)
    }
}

/// A kernel descriptor. Its fields have the names of their directives, without `.amdhsa_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Descriptor {
    processor: Processor,
    chip: Chip,
    bytes: [u8; 64],
}

impl Descriptor {
    /// The size in bytes, which is also the alignment.
    pub const SIZE: usize = 64;

    /// The keys of a kernel's metadata that repeat fields, with those.
    pub(crate) const SIZES: [(&str, &str); 3] = [
        (".group_segment_fixed_size", "group_segment_fixed_size"),
        (".private_segment_fixed_size", "private_segment_fixed_size"),
        (".kernarg_segment_size", "kernarg_size"),
    ];

    /// The descriptor that `bytes` are on `processor`.
    pub fn new(processor: Processor, bytes: [u8; Self::SIZE]) -> Self {
        Self { processor, chip: Chip::of(processor), bytes }
    }

    /// The bytes. In a [`Module`](crate::module::Module), a relocation stands for the distance to the code.
    pub fn bytes(&self) -> &[u8; Self::SIZE] {
        &self.bytes
    }

    fn load(&self, bits: Bits) -> u32 {
        let bit = |at: u32| u32::from(self.bytes[at as usize / 8] >> (at % 8) & 1);
        (0..bits.width).map(|index| bit(bits.start + index) << index).sum()
    }

    fn store(&mut self, bits: Bits, value: u32) {
        for (index, at) in (bits.start..bits.start + bits.width).enumerate() {
            let byte = &mut self.bytes[at as usize / 8];
            *byte = *byte & !(1 << (at % 8)) | ((value >> index & 1) as u8) << (at % 8);
        }
    }

    /// The value of a field, if the processor has it. The counts of registers have methods of their own.
    pub fn get(&self, field: &str) -> Option<u32> {
        Some(self.load(fields::find(self.chip, field)?.bits?))
    }

    /// Changes a field that [`get`](Self::get) can read.
    ///
    /// # Errors
    /// If there is no such field, or the value does not fit.
    pub fn set(&mut self, field: &str, value: u32) -> Result<(), DescriptorError> {
        let stored = fields::find(self.chip, field).and_then(|field| Some((field.bits?, field.max)));
        let cause = || format!("is no stored field on {}", self.processor);
        let (bits, max) = stored.ok_or_else(|| DescriptorError { field: field.to_owned(), cause: cause() })?;
        self.store(bits, at_most(field, value.into(), max)?);
        Ok(())
    }

    /// Each field that [`get`](Self::get) can read, with its value.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, u32)> {
        fields::of(self.chip).filter_map(|field| Some((field.name, self.load(field.bits?))))
    }

    /// The size of the kernel's waves.
    pub fn wave_size(&self) -> WaveSize {
        if self.get("wavefront_size32") == Some(1) { WaveSize::Wave32 } else { WaveSize::Wave64 }
    }

    fn vgpr_granule(&self) -> u32 {
        self.chip.vgpr_granule(self.wave_size() == WaveSize::Wave32)
    }

    /// How many vector registers a wave gets. From gfx90a on, that includes the accumulation registers.
    pub fn vgprs(&self) -> u32 {
        (self.load(VGPR_BLOCKS) + 1) * self.vgpr_granule()
    }

    /// Which of those is the first accumulation register, on gfx90a and its successors.
    pub fn accum_offset(&self) -> Option<u32> {
        self.chip.has_unified_registers().then(|| (self.load(ACCUM_BLOCKS) + 1) * ACCUM_GRANULE)
    }

    /// How many scalar registers a wave gets, with VCC and the like. From GFX10 on, it gets all.
    pub fn sgprs(&self) -> Option<u32> {
        (self.chip.major < 10).then(|| (self.load(SGPR_BLOCKS) + 1) * SGPR_GRANULE)
    }

    fn set_vgprs(&mut self, count: u32, accum_offset: u32) -> Result<(), DescriptorError> {
        let count = at_most("next_free_vgpr", count.into(), 64 * self.vgpr_granule())?.max(1);
        self.store(VGPR_BLOCKS, count.div_ceil(self.vgpr_granule()) - 1);
        if self.chip.has_unified_registers() {
            let max = count.next_multiple_of(ACCUM_GRANULE).min(256);
            require(
                accum_offset.is_multiple_of(ACCUM_GRANULE) && (1..=max).contains(&accum_offset),
                "accum_offset",
                || format!("must be a multiple of 4 from 4 to {max}, and is {accum_offset}"),
            )?;
            self.store(ACCUM_BLOCKS, accum_offset / ACCUM_GRANULE - 1);
        }
        Ok(())
    }

    /// The most numbered scalar registers that a descriptor can ask for, beside `extra` others.
    fn most_sgprs(&self, extra: u32) -> u32 {
        self.chip.numbered_sgprs() - if self.chip.major < 8 || self.chip.fixed_sgprs().is_some() { extra } else { 0 }
    }

    fn set_sgprs(&mut self, count: u32, extra: u32) -> Result<(), DescriptorError> {
        if self.chip.major < 10 {
            let total = at_most("next_free_sgpr", count.into(), self.most_sgprs(extra))? + extra;
            self.store(SGPR_BLOCKS, self.chip.fixed_sgprs().unwrap_or(total).max(1).div_ceil(SGPR_GRANULE) - 1);
        }
        Ok(())
    }

    /// Raises the counts, where they are lower, so that code may use `registers` and all special ones.
    ///
    /// # Errors
    /// If the processor has too few. Nothing is changed then.
    pub fn reserve(&mut self, registers: Registers) -> Result<(), DescriptorError> {
        let (mut raised, extra) = (*self, self.chip.extra_sgprs(true, true, true));
        at_most(
            "next_free_vgpr",
            registers.vgprs.max(registers.agprs).into(),
            if self.chip.is_gfx125() { 1024 } else { 256 },
        )?;
        at_most("next_free_sgpr", registers.sgprs.into(), self.chip.numbered_sgprs())?;
        match self.accum_offset() {
            Some(old) => {
                let new = old.max(registers.vgprs.next_multiple_of(ACCUM_GRANULE));
                raised.set_vgprs(new + self.vgprs().saturating_sub(old).max(registers.agprs), new)?;
            }
            None => raised.set_vgprs(self.vgprs().max(registers.vgprs).max(registers.agprs), 0)?,
        }
        if self.sgprs().is_some_and(|total| total < registers.sgprs + extra) {
            raised.set_sgprs(registers.sgprs, extra)?;
        }
        *self = raised;
        Ok(())
    }

    /// The directives that come nearest to this descriptor, for code that uses `sgprs` numbered scalar registers. It keeps
    /// only their sum with the special ones, so those are taken to be there as far as they fit.
    pub(crate) fn settings(&self, xnack: bool, sgprs: u32) -> Settings {
        let extra = |&(vcc, scratch): &(bool, bool)| self.chip.extra_sgprs(vcc, scratch || self.chip.major < 7, xnack);
        let fits = |special: &_| self.sgprs().is_none_or(|total| sgprs + extra(special) <= total);
        let special = [(true, true), (true, false)].into_iter().find(fits).unwrap_or((false, false));
        let numbered = |total: u32| total.saturating_sub(extra(&special)).min(self.most_sgprs(extra(&special)));
        let value = |field: &Field| match field.name {
            "next_free_vgpr" => Some(self.vgprs()),
            "next_free_sgpr" => Some(self.sgprs().map_or(sgprs, numbered)),
            "accum_offset" => self.accum_offset(),
            "reserve_vcc" => Some(special.0.into()),
            "reserve_flat_scratch" => Some(special.1.into()),
            _ => field.bits.map(|bits| self.load(bits)),
        };
        let values = fields::of(self.chip).filter_map(|field| Some((field.name, value(field)?.into()))).collect();
        Settings { processor: self.processor, xnack, values }
    }
}
