//! Reads back the model that `tests/emit.rs` builds.

mod toy;

mod twice {
    pub struct Flags;
    include!("toy.rs");
}

use toy::*;

fn main() {
    let _ = twice::Flags;
    assert_eq!(twice::Opcode::COUNT, 3);
    opcodes();
    registers();
    features();
}

fn opcodes() {
    assert_eq!(Opcode::ALL, [Opcode::NOP, Opcode::add_w, Opcode::COUNT_]);
    assert_eq!([0, 1, 2, 300].map(Opcode::from_number), [Some(Opcode::NOP), Some(Opcode::add_w), None, Some(Opcode::COUNT_)]);
    assert_eq!((Opcode::COUNT_.number(), Opcode::COUNT_.index(), Opcode::COUNT_.name()), (300, 2, "COUNT"));
    assert_eq!(["add.w", "add", "zzz", ""].map(Opcode::from_name), [Some(Opcode::add_w), None, None, None]);

    let add = Opcode::add_w.desc();
    assert_eq!((add.mnemonic(), add.summary(), add.family()), ("add", " Adds \"*/\n```\u{202e}", "ALU"));
    assert_eq!((add.size(), add.definitions(), add.target_flags()), (4, 1, u64::MAX));
    assert_eq!(add.flags(), Flags::MAY_LOAD | Flags::VARIADIC_OPS_ARE_DEFS);
    assert_eq!((add.flow(), add.memory_space(), add.is_atomic()), (Flow::Call, Some(MemorySpace::Global), true));
    assert_eq!((add.plain_form(), add.sched_class()), (Some(Opcode::NOP), SchedClass::NoInstrModel));
    assert!(add.implicit_uses().eq([Register::R1]) && add.implicit_defs().eq([]));
    assert_eq!(["dst", "addr", "addr.base", "x"].map(|name| add.operand_index(name)), [Some(0), Some(1), Some(1), None]);
    let [dst, base] = add.operands().collect::<Vec<_>>()[..] else { panic!("two operands") };
    assert_eq!((dst.register_class(), dst.is_early_clobber(), dst.tied_to()), (Some(RegisterClass::ALL_), true, None));
    assert_eq!((base.operand_type(), base.tied_to()), (OperandType::OPERAND_MEMORY, Some(0)));

    let nop = Opcode::NOP.desc();
    assert_eq!((nop.memory_space(), nop.plain_form(), nop.operands().len()), (None, None, 0));
}

fn registers() {
    assert_eq!((Register::R1.asm_name(), Register::R1.encoding()), ("r1", 0x1234));
    assert!(Register::R1.alt_names().eq(["sp"]) && Register::R1.sub_registers().eq([Register::R0]));
    assert!(RegisterClass::ALL_.members().eq([Register::R1, Register::R0]));
}

fn features() {
    let default = Processor::Toy1_1.features();
    assert_eq!(Processor::parse("kite"), Ok(Processor::Toy1_1));
    assert_eq!(Processor::Toy1_1.machine_id(), Some(0));
    assert!(default.iter().eq([Feature::Base, Feature::Narrow]));
    assert!(default.apply("+WIDE,").unwrap().iter().eq([Feature::Base, Feature::Wide]));
    assert_eq!(default.apply("-base"), Ok(FeatureSet::EMPTY));
    assert_eq!(FeatureSet::EMPTY.apply("narrow"), Ok(default));
    assert_eq!(default.apply("+nope").unwrap_err().to_string(), "unknown feature `nope`");
    assert!(matches!(default.apply("+"), Err(TargetError::Malformed(_))));
    let long = Processor::parse(&"€".repeat(99)).unwrap_err();
    assert_eq!(long.to_string(), format!("unknown processor `{}`", "€".repeat(15)));
}
