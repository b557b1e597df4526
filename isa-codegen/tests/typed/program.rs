// Uses the typed API of four descriptions.

mod clash;
mod finch;
mod mos;
mod thumb;

fn clashing_names() {
    use clash::{Builder, Target, View, operand::*, reg::*};
    let target = Target::parse("p0", "").unwrap();
    let mut code = Builder::new(&target, Vec::new());
    code.finish_2(r(1), fn_(2)).check_2(5).check_3(true);
    code.view(Self_::Int_2, Some_2::high(301));
    code.view(9, Some_2::Other(7));
    let bytes: Vec<u8> = code.finish(0).unwrap().bytes().collect();
    let all: Vec<_> = target.instructions(&bytes).map(|(_, it)| it.unwrap()).collect();
    assert_eq!(Vec::from_iter(all.iter().map(|it| it.to_string())), ["finish r1, fn2, 5, 1", "view Int, 129", "view 9, 7"]);
    assert!(matches!(all[0].view(), View::FINISH(op) | View::MOVE(op) if op.type_() == r(1) && op.check() == 5));
    assert!(matches!(all[1].view(), View::View(op) if op.opcode() == Some_2::high(301) && op.self_() == Self_::Int_2));
    assert!(matches!(all[2].view(), View::View(op) if op.opcode() == Some_2::Other(7) && op.self_() == Self_::Int(9)));
}

/// The first jump fits only while the second is short.
fn jumps_grow() {
    use clash::{Builder, Target};
    let target = Target::parse("p0", "").unwrap();
    let mut code = Builder::new(&target, Vec::new());
    let next = code.new_label();
    code.skip(next);
    code.set_label(next);
    assert_eq!(Vec::from_iter(code.finish(0).unwrap().bytes()), [0, 0x60, 0, 0]);

    for (beyond, sizes) in [(0, [2, 2]), (3000, [4, 4])] {
        let mut code = Builder::new(&target, Vec::new());
        let labels = [code.new_label(), code.new_label()];
        labels.iter().for_each(|&label| _ = code.jump(label));
        code.add_bytes(&[0; 2044]);
        code.set_label(labels[0]);
        code.add_bytes(&vec![0; beyond]);
        code.set_label(labels[1]);
        let code = code.finish(0x100).unwrap();
        let bytes: Vec<u8> = code.bytes().collect();
        for ((offset, jump), (label, size)) in target.instructions(&bytes).zip(labels.into_iter().zip(sizes)) {
            let jump = jump.unwrap();
            assert_eq!((jump.size(), jump.branch_target(0x100 + offset as u64)), (size, code.address_of(label)));
        }
    }
}

fn addressing_modes() {
    use mos::{Builder, Target, View, operand::Format};
    let target = Target::parse("6502", "").unwrap();
    let mut code = Builder::new(&target, Vec::new());
    let top = code.label_here();
    code.lda(Format::IndirectY, 0x10);
    code.lda(Format::Immediate, 0x10);
    code.bne(top);
    let bytes: Vec<u8> = code.finish(0x600).unwrap().bytes().collect();
    assert_eq!(bytes, [0xb1, 0x10, 0xa9, 0x10, 0xd0, 0xfa]);
    let load = target.decode(&bytes).unwrap();
    assert!(matches!(load.view(), View::LDA(op) if (op.mode(), op.arg()) == (Format::IndirectY, 0x10)));
}

fn condition_codes() {
    use thumb::{Processor, Qualifiers, Target, View, operand::Condition};
    let branch = Target::of(Processor::ALL[0]).unwrap().decode(&[0xfe, 0xd1]).unwrap();
    let View::BCC(op) = branch.view() else { panic!("{branch}") };
    assert_eq!(op.target().plain().unwrap_err().to_string(), "BCC with condition is not handled");
    assert_eq!(op.target().handling(Qualifiers::CONDITION).unwrap().target(0x100), 0x100);
    assert_eq!(branch.controls().cond(), Some(Condition::ne));
}

fn llvm_back_end() {
    use finch::{Builder, Target, View, reg::*};
    let build = |processor, write: &dyn Fn(&mut Builder<Vec<_>>)| {
        let target = Target::parse(processor, "").unwrap();
        let mut code = Builder::new(&target, Vec::new());
        write(&mut code);
        let bytes: Vec<u8> = code.finish(0).map_err(|error| error.kind())?.bytes().collect();
        Ok::<_, finch::BuildErrorKind>(Vec::from_iter(target.instructions(&bytes).map(|(_, it)| format!("{:#}", it.unwrap()))))
    };
    let lines = build("wren1", &|code| {
        code.load(R1, -8, R2);
        code.set(R3, 4); // which the assembler would compress
        code.double(R4);
        code.clear(R5);
    });
    assert_eq!(lines.unwrap(), ["load %r1, -8(%r2)", "set %r3, 4", "add %r4, %r4", "set %r5, 0"]);
    assert_eq!(build("wren2", &|code| _ = code.overflow(R1)).unwrap(), ["in %r1, 3"]);
    assert!(build("wren1", &|code| _ = code.overflow(R1)).is_err());

    let roll = Target::parse("wren1", "").unwrap().decode(&[0x43, 0x3d]).unwrap();
    let View::ROLL(op) = roll.view() else { panic!("{roll}") };
    assert_eq!((op.rd(), op.n(), format!("{:?}", op.n_way())), (R3, 5, "right".to_owned()));
}

fn main() {
    llvm_back_end();
    clashing_names();
    jumps_grow();
    addressing_modes();
    condition_codes();
}
