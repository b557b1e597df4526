//! One wave of 32 lanes.
//!
//! What qualifiers can change comes as a [`Guarded`]. [`Wave::source`] says that it handles DPP; for anything else, such
//! as `clamp`, the interpreter stops with an error in place of a wrong result.

use std::{array, ops::Range};

use amdgpu_isa::{
    Distance, Guarded, Instruction, Qualifiers, Reg, Target, View,
    operand::{DppCtrl, Scalar, ScalarSource, Source, Vector, Vgpr},
    reg, view,
};
use anyhow::{Context, Result, bail, ensure};

/// The lanes of a wave.
pub const LANES: usize = 32;
type Lanes = [u32; LANES];

/// The registers of a wave, and the memory that it works on.
pub struct Wave<'a> {
    target: Target,
    /// The scalar registers, by the hardware's numbers.
    pub s: [u32; 128],
    /// The vector registers.
    pub v: Vec<Lanes>,
    scc: bool,
    pc: u64,
    memory: &'a mut [u8],
}

impl<'a> Wave<'a> {
    /// A wave with every lane on, and each lane's number in `v0`. Global memory starts at address 0.
    pub fn new(target: Target, memory: &'a mut [u8]) -> Result<Self> {
        let mut wave = Self { target, s: [0; 128], v: vec![[0; LANES]; 512], scc: false, pc: 0, memory };
        wave.v[0] = array::from_fn(|lane| lane as u32);
        wave.set_scalar(Scalar::Named(reg::EXEC_LO), u32::MAX)?;
        Ok(wave)
    }

    /// Runs `code` from its start to `s_endpgm`.
    pub fn run(&mut self, code: &[u8]) -> Result<()> {
        loop {
            let (pc, rest) = (self.pc, usize::try_from(self.pc).ok().and_then(|pc| code.get(pc..)));
            let instruction = self.target.decode(rest.unwrap_or_default()).with_context(|| format!("at {pc:#x}"))?;
            self.pc += instruction.size() as u64;
            if !self.step(&instruction, pc).with_context(|| format!("at {pc:#x}: {instruction}"))? {
                return Ok(());
            }
        }
    }

    /// Runs one instruction, which lies at `pc`. False if it was the last.
    fn step(&mut self, instruction: &Instruction, pc: u64) -> Result<bool> {
        if let Some([first, second]) = instruction.split() {
            let results = [self.compute(first)?, self.compute(second)?];
            results.into_iter().try_for_each(|(vdst, lanes)| self.set_vector(vdst, lanes))?;
            return Ok(true);
        }
        let mut branch = |is_taken: bool, to: Distance| self.pc = if is_taken { to.target(pc) } else { self.pc };
        match instruction.view() {
            View::S_ENDPGM(_) => return Ok(false),
            View::S_WAITCNT(_) | View::S_DELAY_ALU(_) | View::S_NOP(_) => {}
            View::S_BRANCH(op) => branch(true, op.simm16()),
            View::S_CBRANCH_SCC0(op) => branch(!self.scc, op.simm16()),
            View::S_CBRANCH_SCC1(op) => branch(self.scc, op.simm16()),

            View::S_MOV_B32(op) => self.set_scalar(op.sdst(), self.scalar_source(op.src0())?)?,
            View::S_ADD_U32(op) => self.scalar_op(op, |a, b, _| a.overflowing_add(b))?,
            View::S_ADDC_U32(op) => self.scalar_op(op, |a, b, carry| {
                let sum = u64::from(a) + u64::from(b) + u64::from(carry);
                (sum as u32, sum >> 32 != 0)
            })?,
            View::S_ADD_I32(op) => {
                self.scalar_op(op, |a, b, _| (a.wrapping_add(b), (a as i32).checked_add(b as i32).is_none()))?;
            }
            View::S_CMP_LT_I32(op) => self.compare(op, |a, b| (a as i32) < b as i32)?,
            View::S_CMP_LG_U32(op) => self.compare(op, |a, b| a != b)?,

            View::S_LOAD_DWORD(op) | View::S_LOAD_DWORDX2(op) | View::S_LOAD_DWORDX4(op) => {
                let by_register = op.soffset().plain()?.map_or(Ok(0), |register| self.scalar(register))?;
                let offset = by_register.wrapping_add_signed(op.offset());
                let address = self.scalar(op.sbase())?.wrapping_add(offset);
                for (number, at) in self.numbers(op.sdata())?.zip((0..).step_by(4)) {
                    self.s[number] = u32::from_le_bytes(*self.word(address.wrapping_add(at))?);
                }
            }
            View::GLOBAL_STORE_DWORD(op) => {
                let Vector::Vgpr(data) = op.vdata() else { bail!("there are no accumulation registers") };
                let (base, vaddr) = (op.saddr().map_or(Ok(0), |base| self.scalar(base))?, op.vaddr().plain()?);
                for lane in self.active_lanes()? {
                    let own = vaddr.range().rfold(0, |high, number| high << 32 | u64::from(self.v[number][lane]));
                    let address = base.wrapping_add(own).wrapping_add_signed(op.offset().into());
                    *self.word(address)? = self.v[data.index()][lane].to_le_bytes();
                }
            }
            other => {
                let (vdst, lanes) = self.compute(other)?;
                self.set_vector(vdst, lanes)?;
            }
        }
        Ok(true)
    }

    /// The destination and the result of a vector operation, alone or in a pair.
    fn compute(&self, view: View) -> Result<(Vgpr, Lanes)> {
        let zip = |a: Lanes, b: Lanes, each: fn(u32, u32) -> u32| array::from_fn(|lane| each(a[lane], b[lane]));
        let plain = |op: view::V_ADD_U32, each| {
            let second = self.lanes(op.src1().plain()?)?;
            Ok((op.vdst().handling(Qualifiers::DPP)?, zip(self.source(op.src0())?, second, each)))
        };
        let dual = |op: view::V_DUAL_ADD_NC_U32, each| {
            Ok((op.vdst().plain()?, zip(self.source(op.src0())?, self.v[op.src1().plain()?.index()], each)))
        };
        match view {
            View::V_MOV_B32(op) | View::V_DUAL_MOV_B32(op) => {
                Ok((op.vdst().handling(Qualifiers::DPP)?, self.source(op.src0())?))
            }
            View::V_ADD_U32(op) => plain(op, u32::wrapping_add),
            View::V_AND_B32(op) => plain(op, |a, b| a & b),
            View::V_LSHLREV_B32(op) => plain(op, |count, value| value.wrapping_shl(count)),
            View::V_DUAL_ADD_NC_U32(op) => dual(op, u32::wrapping_add),
            View::V_DUAL_LSHLREV_B32(op) => dual(op, |count, value| value.wrapping_shl(count)),
            _ => bail!("{} is not interpreted", view.opcode()),
        }
    }

    /// A first source, whose lanes DPP may permute.
    fn source(&self, source: Guarded<Source>) -> Result<Lanes> {
        let (lanes, controls) = (self.lanes(source.handling(Qualifiers::DPP)?)?, source.controls());
        if !source.qualifiers().contains(Qualifiers::DPP) {
            return Ok(lanes);
        }
        let is_whole = [controls.row_mask(), controls.bank_mask()] == [Some(0xf); 2];
        ensure!(is_whole && self.active_lanes()?.count() == LANES, "DPP with lanes left out is not interpreted");
        Ok(match controls.dpp_ctrl() {
            Some(DppCtrl::QuadPerm(from)) => array::from_fn(|lane| lanes[lane & !3 | usize::from(from[lane & 3])]),
            Some(DppCtrl::RowXmask(mask)) => array::from_fn(|lane| lanes[lane ^ usize::from(mask)]),
            Some(DppCtrl::RowMirror) => array::from_fn(|lane| lanes[lane ^ 15]),
            _ => bail!("this pattern of lanes is not interpreted"),
        })
    }

    fn lanes(&self, source: Source) -> Result<Lanes> {
        let scalar = match source {
            Source::Vgpr(register) => return Ok(self.v[register.index()]),
            Source::Sgpr(register) => ScalarSource::Sgpr(register),
            Source::Ttmp(register) => ScalarSource::Ttmp(register),
            Source::Named(register) => ScalarSource::Named(register),
            Source::Constant(constant) => ScalarSource::Constant(constant),
        };
        Ok([self.scalar_source(scalar)?; LANES])
    }

    fn set_vector(&mut self, register: Vgpr, lanes: Lanes) -> Result<()> {
        self.active_lanes()?.for_each(|lane| self.v[register.index()][lane] = lanes[lane]);
        Ok(())
    }

    fn active_lanes(&self) -> Result<impl Iterator<Item = usize> + use<>> {
        let exec = self.scalar(Scalar::Named(reg::EXEC_LO))?;
        Ok((0..LANES).filter(move |lane| exec >> lane & 1 == 1))
    }

    /// Computes a result and `scc` from both sources and the old `scc`.
    fn scalar_op(&mut self, op: view::S_ADD_U32, compute: fn(u32, u32, bool) -> (u32, bool)) -> Result<()> {
        let result;
        (result, self.scc) = compute(self.scalar_source(op.src0())?, self.scalar_source(op.src1())?, self.scc);
        self.set_scalar(op.sdst(), result)
    }

    fn compare(&mut self, op: view::S_CMP_LG_U32, holds: fn(u32, u32) -> bool) -> Result<()> {
        self.scc = holds(self.scalar_source(op.src0())?, self.scalar_source(op.src1())?);
        Ok(())
    }

    fn scalar_source(&self, source: ScalarSource) -> Result<u32> {
        Ok(match source {
            ScalarSource::Sgpr(register) => self.scalar(Scalar::Sgpr(register))?,
            ScalarSource::Ttmp(register) => self.scalar(Scalar::Ttmp(register))?,
            ScalarSource::Named(register) => self.scalar(Scalar::Named(register))?,
            ScalarSource::Constant(constant) => constant.bits(),
        } as u32)
    }

    /// The value of one register or of a pair.
    fn scalar(&self, register: Scalar) -> Result<u64> {
        Ok(self.numbers(register)?.rfold(0, |high, number| high << 32 | u64::from(self.s[number])))
    }

    fn set_scalar(&mut self, register: Scalar, value: u32) -> Result<()> {
        self.numbers(register)?.for_each(|number| self.s[number] = value);
        Ok(())
    }

    /// Where the registers lie in `s`. The null register lies nowhere.
    fn numbers(&self, register: Scalar) -> Result<Range<usize>> {
        let all: Reg = match register {
            Scalar::Named(reg::NULL) => return Ok(0..0),
            Scalar::Named(register) => register.into(),
            Scalar::Sgpr(registers) => registers.into(),
            Scalar::Ttmp(registers) => registers.into(),
        };
        let first = self.target.register_number(all).map(|number| number as usize);
        let first =
            first.filter(|&number| number < self.s.len()).with_context(|| format!("{all} is not interpreted"))?;
        Ok(first..first + usize::from(all.count))
    }

    fn word(&mut self, address: u64) -> Result<&mut [u8; 4]> {
        let rest = usize::try_from(address).ok().and_then(|address| self.memory.get_mut(address..));
        rest.and_then(<[u8]>::first_chunk_mut).with_context(|| format!("{address:#x} lies outside memory"))
    }
}
