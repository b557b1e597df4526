//! The fields of a kernel descriptor, as `.amdhsa_kernel` names them.

use crate::chip::Chip;

/// The offsets of the descriptor's words.
const RSRC3: u32 = 44;
const RSRC1: u32 = 48;
const RSRC2: u32 = 52;
const PROPERTIES: u32 = 56;
const PRELOAD: u32 = 58;

/// A run of bits in the descriptor.
#[derive(Clone, Copy)]
pub(crate) struct Bits {
    pub(super) start: u32,
    pub(super) width: u32,
}

const fn bits(offset: u32, shift: u32, width: u32) -> Bits {
    Bits { start: 8 * offset + shift, width }
}

/// The numbers of registers, in granules, less one.
pub(super) const VGPR_BLOCKS: Bits = bits(RSRC1, 0, 6);
pub(super) const SGPR_BLOCKS: Bits = bits(RSRC1, 6, 4);
pub(super) const ACCUM_BLOCKS: Bits = bits(RSRC3, 0, 6);

/// What a field is when a source leaves it out.
#[derive(Clone, Copy)]
pub(super) enum Usual {
    Is(u32),
    Required,
    /// It follows from the options, or from other fields.
    Implied,
}

pub(crate) struct Field {
    /// The directive, without `.amdhsa_`.
    pub(crate) name: &'static str,
    /// Where it is stored as it is. The others go into the counts of registers.
    pub(super) bits: Option<Bits>,
    /// The largest value.
    pub(super) max: u32,
    pub(super) usual: Usual,
    /// How many user registers each unit of its value takes.
    pub(super) user_sgprs: u32,
    pub(super) is_on: fn(Chip) -> bool,
}

const fn stored(name: &'static str, offset: u32, shift: u32, width: u32) -> Field {
    Field { bits: Some(bits(offset, shift, width)), ..counted(name, u32::MAX >> (32 - width)) }
}

const fn counted(name: &'static str, max: u32) -> Field {
    Field { name, bits: None, max, usual: Usual::Is(0), user_sgprs: 0, is_on: |_| true }
}

impl Field {
    const fn on(self, is_on: fn(Chip) -> bool) -> Self {
        Self { is_on, ..self }
    }

    const fn usually(self, usual: Usual) -> Self {
        Self { usual, ..self }
    }

    const fn takes(self, user_sgprs: u32) -> Self {
        Self { user_sgprs, ..self }
    }
}

use Usual::{Implied, Is, Required};

#[rustfmt::skip]
const FIELDS: &[Field] = &[
    stored("group_segment_fixed_size",                     0,           0, 32),
    stored("private_segment_fixed_size",                   4,           0, 32),
    stored("kernarg_size",                                 8,           0, 32),
    stored("user_sgpr_count",                              RSRC2,       1, 5).usually(Implied).on(|it| !it.is_gfx125()),
    stored("user_sgpr_count",                              RSRC2,       1, 6).usually(Implied).on(Chip::is_gfx125),
    stored("user_sgpr_private_segment_buffer",             PROPERTIES,  0, 1).takes(4).on(|it| !it.has_architected_scratch()),
    stored("user_sgpr_dispatch_ptr",                       PROPERTIES,  1, 1).takes(2),
    stored("user_sgpr_queue_ptr",                          PROPERTIES,  2, 1).takes(2),
    stored("user_sgpr_kernarg_segment_ptr",                PROPERTIES,  3, 1).takes(2),
    stored("user_sgpr_dispatch_id",                        PROPERTIES,  4, 1).takes(2),
    stored("user_sgpr_flat_scratch_init",                  PROPERTIES,  5, 1).takes(2).on(|it| !it.has_architected_scratch()),
    stored("user_sgpr_kernarg_preload_length",             PRELOAD,     0, 7).takes(1).on(Chip::has_kernarg_preload),
    stored("user_sgpr_kernarg_preload_offset",             PRELOAD,     7, 9).on(Chip::has_kernarg_preload),
    stored("user_sgpr_private_segment_size",               PROPERTIES,  6, 1).takes(1),
    stored("wavefront_size32",                             PROPERTIES, 10, 1).usually(Implied).on(|it| it.major >= 10),
    stored("uses_dynamic_stack",                           PROPERTIES, 11, 1),
    stored("system_sgpr_private_segment_wavefront_offset", RSRC2,       0, 1).on(|it| !it.has_architected_scratch()),
    stored("enable_private_segment",                       RSRC2,       0, 1).on(Chip::has_architected_scratch),
    stored("system_sgpr_workgroup_id_x",                   RSRC2,       7, 1).usually(Is(1)),
    stored("system_sgpr_workgroup_id_y",                   RSRC2,       8, 1),
    stored("system_sgpr_workgroup_id_z",                   RSRC2,       9, 1),
    stored("system_sgpr_workgroup_info",                   RSRC2,      10, 1),
    stored("system_vgpr_workitem_id",                      RSRC2,      11, 2),
    counted("next_free_vgpr", 1024).usually(Required),
    counted("next_free_sgpr", u32::MAX >> 1).usually(Required),
    counted("accum_offset", 256).usually(Required).on(Chip::has_unified_registers),
    stored("named_barrier_count",                          RSRC3,      14, 3).on(Chip::is_gfx125),
    counted("reserve_vcc", 1).usually(Is(1)),
    counted("reserve_flat_scratch", 1).usually(Is(1)).on(|it| it.major >= 7 && !it.has_architected_scratch()),
    counted("reserve_xnack_mask", 1).usually(Implied).on(|it| it.major >= 8),
    stored("float_round_mode_32",                          RSRC1,      12, 2),
    stored("float_round_mode_16_64",                       RSRC1,      14, 2),
    stored("float_denorm_mode_32",                         RSRC1,      16, 2),
    stored("float_denorm_mode_16_64",                      RSRC1,      18, 2).usually(Is(3)),
    stored("dx10_clamp",                                   RSRC1,      21, 1).usually(Is(1)).on(Chip::has_ieee_mode),
    stored("ieee_mode",                                    RSRC1,      23, 1).usually(Is(1)).on(Chip::has_ieee_mode),
    stored("fp16_overflow",                                RSRC1,      26, 1).on(|it| it.major >= 9),
    stored("tg_split",                                     RSRC3,      16, 1).usually(Implied).on(Chip::has_unified_registers),
    stored("workgroup_processor_mode",                     RSRC1,      29, 1).usually(Implied).on(|it| it.major >= 10 && !it.is_gfx125()),
    stored("memory_ordered",                               RSRC1,      30, 1).usually(Is(1)).on(|it| it.major >= 10),
    stored("forward_progress",                             RSRC1,      31, 1).usually(Is(1)).on(|it| it.major >= 10),
    stored("shared_vgpr_count",                            RSRC3,       0, 4).on(|it| matches!(it.major, 10 | 11)),
    stored("inst_pref_size",                               RSRC3,       4, 6).on(|it| it.major == 11),
    stored("inst_pref_size",                               RSRC3,       4, 8).on(|it| it.major >= 12),
    stored("round_robin_scheduling",                       RSRC1,      21, 1).on(|it| it.major >= 12),
    stored("exception_fp_ieee_invalid_op",                 RSRC2,      24, 1),
    stored("exception_fp_denorm_src",                      RSRC2,      25, 1),
    stored("exception_fp_ieee_div_zero",                   RSRC2,      26, 1),
    stored("exception_fp_ieee_overflow",                   RSRC2,      27, 1),
    stored("exception_fp_ieee_underflow",                  RSRC2,      28, 1),
    stored("exception_fp_ieee_inexact",                    RSRC2,      29, 1),
    stored("exception_int_div_zero",                       RSRC2,      30, 1),
];

/// The fields that `chip` has.
pub(super) fn of(chip: Chip) -> impl Iterator<Item = &'static Field> {
    FIELDS.iter().filter(move |field| (field.is_on)(chip))
}

pub(crate) fn find(chip: Chip, name: &str) -> Option<&'static Field> {
    FIELDS.iter().find(|field| field.name == name && (field.is_on)(chip))
}

/// Whether any processor has a field called `name`.
pub(crate) fn exists(name: &str) -> bool {
    FIELDS.iter().any(|field| field.name == name)
}
