//! An RV32IMC processor with flat memory, and Linux's `write` and `exit` as its environment calls.
//!
//! Each operation is an arm of one `match` on [`View`]. The compiler sees to it that none is missing.

use std::{io::Write, ops::Range};

use anyhow::{Context, Result, bail};
use rv32imc::{Target, View, operand::X, reg, view};

/// The bytes of memory, from address 0. The stack starts at its end.
pub const MEMORY_SIZE: usize = 1 << 20;
const WRITE: u32 = 64;
const EXIT: u32 = 93;

/// A processor and its memory.
pub struct Machine {
    target: Target,
    x: [u32; 32],
    pc: u32,
    memory: Vec<u8>,
}

impl Machine {
    /// A machine with empty memory, about to run the instruction at `entry`.
    pub fn new(entry: u32) -> Result<Self> {
        let target = Target::parse("rv32imc", "")?;
        let mut machine = Self { target, x: [0; 32], pc: entry, memory: vec![0; MEMORY_SIZE] };
        machine.set(reg::SP, MEMORY_SIZE as u32);
        Ok(machine)
    }

    /// Copies `bytes` to `address`.
    pub fn store(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.memory[span(address, bytes.len())?].copy_from_slice(bytes);
        Ok(())
    }

    /// Runs until the program exits, and returns its status.
    pub fn run(&mut self, out: &mut impl Write) -> Result<u8> {
        loop {
            let pc = self.pc;
            if let Some(status) = self.step(out).with_context(|| format!("at {pc:#x}"))? {
                return Ok(status);
            }
        }
    }

    fn get(&self, register: X) -> u32 {
        self.x[register.index()]
    }

    fn set(&mut self, register: X, value: u32) {
        if register != reg::ZERO {
            self.x[register.index()] = value;
        }
    }

    fn with_registers(&mut self, op: view::ADD, compute: impl Fn(u32, u32) -> u32) {
        self.set(op.rd(), compute(self.get(op.rs1()), self.get(op.rs2())));
    }

    fn with_immediate(&mut self, op: view::ADDI, compute: impl Fn(u32, u32) -> u32) {
        self.set(op.rd(), compute(self.get(op.rs1()), op.imm() as u32));
    }

    /// A compressed instruction whose destination is its first source too.
    fn update(&mut self, register: X, other: u32, compute: impl Fn(u32, u32) -> u32) {
        self.set(register, compute(self.get(register), other));
    }

    fn load<const N: usize>(&mut self, op: view::LW, extend: impl Fn([u8; N]) -> u32) -> Result<()> {
        let bytes = &self.memory[span(self.get(op.rs1()).wrapping_add(op.imm() as u32), N)?];
        self.set(op.rd(), extend(bytes.try_into()?));
        Ok(())
    }

    fn store_low(&mut self, op: view::SW, size: usize) -> Result<()> {
        self.store(self.get(op.rs1()).wrapping_add(op.imm() as u32), &self.get(op.rs2()).to_le_bytes()[..size])
    }

    /// Runs one instruction. Returns the exit status if that was the last.
    fn step(&mut self, out: &mut impl Write) -> Result<Option<u8>> {
        let (pc, code) = (self.pc, self.memory.get(self.pc as usize..).unwrap_or_default());
        let instruction = self.target.decode(code)?;
        let next = pc.wrapping_add(instruction.size() as u32);
        let target = |offset: rv32imc::Distance| offset.target(pc.into()) as u32;
        let branch = |op: view::BEQ, holds: fn(u32, u32) -> bool| {
            if holds(self.get(op.rs1()), self.get(op.rs2())) { target(op.offset()) } else { next }
        };
        let less = |a: u32, b: u32| u32::from((a as i32) < b as i32);
        let shift_signed = |a: u32, b: u32| (a as i32).wrapping_shr(b) as u32;
        let signed = |a: u32| i64::from(a as i32);

        self.pc = match instruction.view() {
            View::BEQ(op) => branch(op, |a, b| a == b),
            View::BNE(op) => branch(op, |a, b| a != b),
            View::BLT(op) => branch(op, |a, b| (a as i32) < b as i32),
            View::BGE(op) => branch(op, |a, b| a as i32 >= b as i32),
            View::BLTU(op) => branch(op, |a, b| a < b),
            View::BGEU(op) => branch(op, |a, b| a >= b),
            View::C_BEQZ(op) if self.get(op.rs1()) == 0 => target(op.offset()),
            View::C_BNEZ(op) if self.get(op.rs1()) != 0 => target(op.offset()),
            View::C_J(op) | View::C_JAL(op) => target(op.offset()),
            View::JAL(op) => target(op.offset()),
            View::C_JR(op) | View::C_JALR(op) => self.get(op.rs1()) & !1,
            View::JALR(op) => self.get(op.rs1()).wrapping_add(op.imm() as u32) & !1,
            _ => next,
        };
        match instruction.view() {
            View::JAL(op) => self.set(op.rd(), next),
            View::JALR(op) => self.set(op.rd(), next),
            View::C_JAL(_) | View::C_JALR(_) => self.set(reg::RA, next),
            View::BEQ(_) | View::BNE(_) | View::BLT(_) | View::BGE(_) | View::BLTU(_) | View::BGEU(_) => {}
            View::C_BEQZ(_) | View::C_BNEZ(_) | View::C_J(_) | View::C_JR(_) => {}

            View::LUI(op) | View::C_LUI(op) => self.set(op.rd(), (op.imm() as u32) << 12),
            View::AUIPC(op) => self.set(op.rd(), pc.wrapping_add((op.imm() as u32) << 12)),
            View::C_LI(op) => self.set(op.rd(), op.imm() as u32),
            View::C_MV(op) => self.set(op.rd(), self.get(op.rs2())),

            View::ADD(op) => self.with_registers(op, u32::wrapping_add),
            View::SUB(op) => self.with_registers(op, u32::wrapping_sub),
            View::SLL(op) => self.with_registers(op, u32::wrapping_shl),
            View::SRL(op) => self.with_registers(op, u32::wrapping_shr),
            View::SRA(op) => self.with_registers(op, shift_signed),
            View::SLT(op) => self.with_registers(op, less),
            View::SLTU(op) => self.with_registers(op, |a, b| (a < b).into()),
            View::AND(op) => self.with_registers(op, |a, b| a & b),
            View::OR(op) => self.with_registers(op, |a, b| a | b),
            View::XOR(op) => self.with_registers(op, |a, b| a ^ b),

            View::MUL(op) => self.with_registers(op, u32::wrapping_mul),
            View::MULH(op) => self.with_registers(op, |a, b| ((signed(a) * signed(b)) >> 32) as u32),
            View::MULHSU(op) => self.with_registers(op, |a, b| ((signed(a) * i64::from(b)) >> 32) as u32),
            View::MULHU(op) => self.with_registers(op, |a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32),
            View::DIV(op) => self.with_registers(op, |a, b| signed(a).checked_div(signed(b)).unwrap_or(-1) as u32),
            View::DIVU(op) => self.with_registers(op, |a, b| a.checked_div(b).unwrap_or(u32::MAX)),
            View::REM(op) => self.with_registers(op, |a, b| signed(a).checked_rem(signed(b)).map_or(a, |it| it as u32)),
            View::REMU(op) => self.with_registers(op, |a, b| a.checked_rem(b).unwrap_or(a)),

            View::ADDI(op) | View::C_ADDI4SPN(op) => self.with_immediate(op, u32::wrapping_add),
            View::SLTI(op) => self.with_immediate(op, less),
            View::SLTIU(op) => self.with_immediate(op, |a, b| (a < b).into()),
            View::ANDI(op) => self.with_immediate(op, |a, b| a & b),
            View::ORI(op) => self.with_immediate(op, |a, b| a | b),
            View::XORI(op) => self.with_immediate(op, |a, b| a ^ b),
            View::SLLI(op) => self.set(op.rd(), self.get(op.rs1()) << op.shamt()),
            View::SRLI(op) => self.set(op.rd(), self.get(op.rs1()) >> op.shamt()),
            View::SRAI(op) => self.set(op.rd(), shift_signed(self.get(op.rs1()), op.shamt().into())),

            View::C_ADD(op) => self.update(op.rd(), self.get(op.rs2()), u32::wrapping_add),
            View::C_SUB(op) => self.update(op.rd(), self.get(op.rs2()), u32::wrapping_sub),
            View::C_AND(op) => self.update(op.rd(), self.get(op.rs2()), |a, b| a & b),
            View::C_OR(op) => self.update(op.rd(), self.get(op.rs2()), |a, b| a | b),
            View::C_XOR(op) => self.update(op.rd(), self.get(op.rs2()), |a, b| a ^ b),
            View::C_ADDI(op) | View::C_ADDI16SP(op) => self.update(op.rd(), op.imm() as u32, u32::wrapping_add),
            View::C_ANDI(op) => self.update(op.rd(), op.imm() as u32, |a, b| a & b),
            View::C_SLLI(op) => self.update(op.rd(), op.imm() as u32, u32::wrapping_shl),
            View::C_SRLI(op) => self.update(op.rd(), op.imm() as u32, u32::wrapping_shr),
            View::C_SRAI(op) => self.update(op.rd(), op.imm() as u32, shift_signed),

            View::LB(op) => self.load(op, |bytes| i8::from_le_bytes(bytes) as u32)?,
            View::LBU(op) => self.load(op, |bytes| u8::from_le_bytes(bytes).into())?,
            View::LH(op) => self.load(op, |bytes| i16::from_le_bytes(bytes) as u32)?,
            View::LHU(op) => self.load(op, |bytes| u16::from_le_bytes(bytes).into())?,
            View::LW(op) | View::C_LW(op) | View::C_LWSP(op) => self.load(op, u32::from_le_bytes)?,
            View::SB(op) => self.store_low(op, 1)?,
            View::SH(op) => self.store_low(op, 2)?,
            View::SW(op) | View::C_SW(op) | View::C_SWSP(op) => self.store_low(op, 4)?,

            View::C_NOP(_) | View::FENCE(_) | View::FENCE_TSO(_) => {}
            View::ECALL(_) => return self.environment_call(out),
            View::EBREAK(_) | View::C_EBREAK(_) | View::C_UNIMP(_) => bail!("the program stopped with `{instruction}`"),
        }
        Ok(None)
    }

    fn environment_call(&mut self, out: &mut impl Write) -> Result<Option<u8>> {
        match self.get(reg::A7) {
            EXIT => return Ok(Some(self.get(reg::A0) as u8)),
            WRITE => out.write_all(&self.memory[span(self.get(reg::A1), self.get(reg::A2) as usize)?])?,
            other => bail!("there is no environment call {other}"),
        }
        self.set(reg::A0, self.get(reg::A2));
        Ok(None)
    }
}

fn span(address: u32, size: usize) -> Result<Range<usize>> {
    let end = (address as usize).checked_add(size).filter(|&end| end <= MEMORY_SIZE);
    Ok(address as usize..end.with_context(|| format!("{size} bytes at {address:#x} lie outside memory"))?)
}
