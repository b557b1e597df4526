//! Views give what `operands()` gives, with types.

use std::collections::{BTreeMap, HashSet};

use amdgpu_isa::{
    Instruction, Keyword, Opcode, Operand, Qualifiers, Register, Value, View,
    operand::{DppCtrl, OutputScale, Scalar, SdwaPart, Source, Vector, WaitCount},
    reg,
    runtime::{Accessed, Argument},
};

use crate::random::{Random, sample};
use crate::{EFFORT, assemble, assert_no_failures, forms_of, target, targets};

/// What each accessor of the instruction gives, by the name of its operand, and how it prints.
fn accessed(instruction: &Instruction) -> BTreeMap<String, (Argument, String)> {
    let mut all = BTreeMap::new();
    let mut add = |name: String, value: &dyn Accessed| {
        assert!(all.insert(name, (value.argument(), format!("{value:?}"))).is_none())
    };
    instruction.controls().visit(&mut |name, value| add(name.to_owned(), value));
    instruction.view().visit(&mut |name, value| add(name.to_owned(), value));
    if let Some([first, second]) = instruction.split() {
        assert_eq!(first.opcode(), instruction.opcode());
        assert_eq!(Some(second.opcode().into()), instruction.operand("opy"));
        second.visit(&mut |name, value| add(format!("{name}y"), value));
    }
    all
}

fn check(instruction: &Instruction) -> Result<(), String> {
    let (mut accessed, desc) = (accessed(instruction), instruction.form().desc());
    assert_eq!(instruction.view().opcode(), instruction.opcode());
    // Each qualifier stops some accessor, unless the operation has no register.
    let is_shown = |name: &str| accessed.values().any(|(_, text)| text.split(' ').skip(1).any(|word| word == name));
    let has_data = instruction.operands().any(|operand| operand.reg().is_some());
    if let Some(name) = instruction.qualifiers().names().find(|name| has_data && !is_shown(name)) {
        return Err(format!("{instruction:?}: no operand is guarded by {name}"));
    }
    for (index, (info, operand)) in desc.operands().zip(instruction.operands()).enumerate() {
        let is_absent = operand.value() == Value::Absent || operand == Keyword::off.into();
        let (found, text) = accessed.remove(info.name()).unwrap_or((Argument::Operand(Operand::ABSENT), String::new()));
        let is_right = match found {
            Argument::Operand(found) if is_absent => found.value() == Value::Absent,
            Argument::Operand(found) if text.trim_start_matches("Some(").starts_with("0x") => {
                found == operand && text.contains(&format!("{:#x}", instruction.constant(index).unwrap()))
            }
            Argument::Operand(found)
                if (found.value(), found.modifiers()) == (operand.value(), operand.modifiers()) =>
            {
                true
            }
            Argument::Operand(found) => {
                found.int().map(|number| number as u64) == instruction.constant(index)
                    && matches!(operand.value(), Value::Literal(_))
            }
            Argument::Default => info.default() == Some(operand),
            _ => false,
        };
        if !is_right {
            return Err(format!("{instruction:?}: {} is {text}, or {found:?}", info.name()));
        }
    }
    let is_nothing = |argument| [Operand::ABSENT, 0.into()].map(Argument::Operand).contains(&argument);
    match accessed.into_iter().find(|(_, (argument, _))| !is_nothing(*argument)) {
        Some((name, (_, text))) => Err(format!("{instruction:?} has no {name}, yet it is {text}")),
        None => Ok(()),
    }
}

#[test]
fn views_and_operands_agree_on_every_form() {
    let (mut random, mut seen, mut failures) = (Random(15), HashSet::new(), Vec::new());
    for form in targets().flat_map(forms_of).filter(|&form| seen.insert(form)) {
        failures.extend((0..EFFORT).find_map(|_| check(&sample(form, &mut random).unwrap()).err()));
    }
    assert!(seen.len() > 20_000, "only {} forms were tried", seen.len());
    assert_no_failures(&failures);
}

#[test]
fn one_arm_serves_every_generation() {
    for (processor, text) in [("tahiti", "ds_add_rtn_u32"), ("gfx90a", "ds_sub_rtn_u32"), ("gfx1250", "ds_add_rtn_u32")]
    {
        let atomic = assemble(processor, &format!("{text} v0, v1, v2 offset:65535"));
        let (View::DS_ADD_RTN_U32(op) | View::DS_SUB_RTN_U32(op)) = atomic.view() else { panic!("{atomic}") };
        assert_eq!((op.offset(), op.vdst(), op.addr().plain()), (65535_u16, Vector::Vgpr(reg::v(0)), Ok(reg::v(1))));
    }
}

#[test]
fn a_qualifier_stops_the_operands_that_it_changes() {
    let sources = |text| {
        let add = assemble("gfx900", text);
        let View::V_ADD_F32(op) = add.view() else { panic!("{add}") };
        [op.vdst().qualifiers(), op.src0().qualifiers(), op.src1().qualifiers()]
    };
    let none = Qualifiers::NONE;
    assert_eq!(sources("v_add_f32 v0, v1, v2"), [none; 3]);
    assert_eq!(sources("v_add_f32_e64 v0, v1, v2"), [none; 3]);
    assert_eq!(sources("v_add_f32_sdwa v0, v1, v2"), [none; 3]);
    assert_eq!(sources("v_add_f32 v0, v1, -|v2|"), [none, none, Qualifiers::NEG | Qualifiers::ABS]);
    assert_eq!(sources("v_add_f32 v0, v1, v2 clamp div:2"), [Qualifiers::CLAMP | Qualifiers::OMOD, none, none]);
    assert_eq!(sources("v_add_f32 v0, v1, v2 quad_perm:[0,0,0,0]"), [Qualifiers::DPP, Qualifiers::DPP, none]);
    assert_eq!(sources("v_add_f32 v0, v1, v2 src1_sel:WORD_1"), [none, none, Qualifiers::SDWA]);

    let shifted = assemble("gfx900", "v_mov_b32_dpp v0, v1 row_shr:2 bank_mask:3");
    let View::V_MOV_B32(op) = shifted.view() else { panic!("{shifted}") };
    assert_eq!(op.src0().plain().unwrap_err().to_string(), "V_MOV_B32 with dpp is not handled");
    assert_eq!(op.src0().handling(Qualifiers::DPP), Ok(Source::Vgpr(reg::v(1))));
    assert_eq!(format!("{op:?}"), "V_MOV_B32 { vdst: v0 dpp, src0: v1 dpp }");
}

#[test]
fn controls_and_counts_are_structured() {
    let lanes = |text: &str| assemble("gfx1030", &format!("v_mov_b32 v0, v1 {text}")).controls().dpp_ctrl();
    assert_eq!(lanes("quad_perm:[3,2,0,1]"), Some(DppCtrl::QuadPerm([3, 2, 0, 1])));
    assert_eq!(
        ["row_shl:15", "row_share:0", ""].map(lanes),
        [Some(DppCtrl::RowShl(15)), Some(DppCtrl::RowShare(0)), None]
    );
    let part = assemble("gfx900", "v_add_f32 v0, v1, v2 mul:4 src0_sel:BYTE_2");
    assert_eq!((part.controls().omod(), part.controls().src0_sel()), (OutputScale::Four, Some(SdwaPart::BYTE_2)));

    // 15 is the largest count on GFX6, and so no wait.
    for (processor, expected) in [("tahiti", WaitCount::NoWait), ("gfx1100", WaitCount::AtMost(15))] {
        let wait = assemble(processor, "s_waitcnt vmcnt(15) lgkmcnt(0)");
        let View::S_WAITCNT(op) = wait.view() else { panic!("{wait}") };
        assert_eq!((op.vmcnt(), op.expcnt(), op.lgkmcnt()), (expected, WaitCount::NoWait, WaitCount::AtMost(0)));
    }
}

#[test]
fn a_register_says_when_its_width_is_unknown() {
    for (processor, rest, is_unknown) in [("gfx900", "", true), ("gfx1030", "dim:1D", false)] {
        let load = assemble(processor, &format!("image_load v0, v1, s[0:7] dmask:1 {rest}"));
        assert!(matches!(load.view(), View::IMAGE_LOAD(op) if op.vaddr().is_minimum_width() == is_unknown), "{load}");
    }
}

#[test]
fn a_pair_splits_into_its_operations() {
    let pair = assemble("gfx1100", "v_dual_mov_b32 v1, s4 :: v_dual_fmaak_f32 v0, 2.0, v0, 0x1234");
    let View::V_DUAL_MOV_B32(whole) = pair.view() else { panic!("{pair}") };
    assert_eq!(whole.src0().plain().unwrap_err().qualifiers, Qualifiers::PAIR);
    let Some([View::V_DUAL_MOV_B32(x), View::V_DUAL_FMAAK_F32(y)]) = pair.split() else { panic!("{pair}") };
    assert_eq!((x.vdst().plain(), x.src0().plain()), (Ok(reg::v(1)), Ok(Source::Sgpr(reg::s(4)))));
    let Ok(Source::Constant(factor)) = y.src0().plain() else { panic!("{y:?}") };
    assert_eq!((y.vdst().plain(), factor.bits(), y.k().plain().unwrap().bits()), (Ok(reg::v(0)), 0x4000_0000, 0x1234));
    assert!(assemble("gfx1100", "v_mov_b32 v1, s4").split().is_none());
}

#[test]
fn a_register_has_the_number_that_its_operands_hold() {
    for target in targets() {
        for (register, text) in Register::ALL.iter().map(|register| (register, register.asm_name())) {
            let code = ["b32 v0,", "b64 s[0:1],"].into_iter().zip(["v_mov_", "s_mov_"]).find_map(|(rest, start)| {
                Some(u64::from(target.assemble(&format!("{start}{rest} {text}")).ok()?.bytes()[0]))
            });
            assert_eq!(target.register_number(*register), code, "{register} on {target:?}");
        }
    }
    assert_eq!(["gfx803", "gfx900"].map(|name| target(name).register_number(reg::ttmp(2))), [Some(114), Some(110)]);
    assert_eq!(target("gfx900").register_number(reg::v(4..=7)), Some(4));
    let copy = assemble("gfx1100", "s_mov_b32 m0, 0");
    assert!(matches!(copy.view(), View::S_MOV_B32(op) if op.sdst() == Scalar::Named(reg::M0)));
}

#[test]
fn an_access_has_the_width_of_its_data() {
    let widths = |setting, text| Vec::from_iter(assemble(setting, text).memory_accesses().map(|access| access.width));
    assert_eq!(widths("gfx900", "global_load_sbyte_d16_hi v0, v[2:3], off"), [Some(8)]);
    assert_eq!(widths("gfx900", "ds_read2st64_b32 v[0:1], v2"), [Some(64)]);
    assert_eq!(widths("gfx900", "flat_atomic_cmpswap_x2 v[0:1], v[2:5]"), [Some(64); 2]);
    assert_eq!(widths("gfx900", "buffer_load_ushort off, s[0:3], 0 lds"), [Some(16), None]);
    assert_eq!(widths("gfx900", "buffer_load_format_x v0, off, s[0:3], 0"), [None]);

    // A plain load fills as many registers as it needs.
    let mut seen = HashSet::new();
    for form in targets().flat_map(forms_of).filter(|form| seen.insert(form.opcode())) {
        let (desc, result) = (form.opcode().desc(), form.desc().operands().find(|it| it.is_result()));
        if let (Some(width), Some(data), false) =
            (desc.access_width(), result.and_then(|it| it.value_type()), desc.may_store())
            && !desc.mnemonic().contains("async")
        {
            assert_eq!(width.div_ceil(32), data.width().div_ceil(32), "{form:?}");
        }
    }
}

#[test]
fn a_descriptor_has_the_operands_of_all_forms() {
    let desc = Opcode::DS_ADD_RTN_U32.desc();
    assert_eq!(Vec::from_iter(desc.operands().map(|it| it.name())), ["vdst", "addr", "data0", "offset", "gds"]);
    assert_eq!(desc.definitions(), 1);
    for form in forms_of(target("gfx1250")) {
        let desc = form.opcode().desc();
        for operand in form.desc().operands() {
            let index = desc.operand_index(operand.name()).unwrap();
            assert!(!operand.is_result() || index < desc.definitions(), "{form:?} {operand:?}");
        }
    }
}
