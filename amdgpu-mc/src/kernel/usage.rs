//! The registers that a kernel's code uses.

use amdgpu_isa::{Flow, Instruction, Opcode, Reg, RegFile, Target};

/// Numbers of registers: for each file, one more than the highest that is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// Scalar registers with numbers.
    pub sgprs: u32,
    /// Vector registers.
    pub vgprs: u32,
    /// Accumulation registers.
    pub agprs: u32,
}

impl Registers {
    /// Raises the count for `register`'s file. Returns which of the three that was, if it was lower.
    #[inline]
    pub(crate) fn add(&mut self, register: Reg) -> Option<usize> {
        let (index, count) = match register.file {
            RegFile::SGPR => (0, &mut self.sgprs),
            RegFile::VGPR => (1, &mut self.vgprs),
            RegFile::AGPR => (2, &mut self.agprs),
            _ => return None,
        };
        let end = register.index + u32::from(register.count);
        (std::mem::replace(count, end.max(*count)) < end).then_some(index)
    }
}

/// What the code that can be reached from a kernel's entry uses.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) registers: Registers,
    /// An instruction that uses the highest scalar, vector and accumulation register.
    pub(crate) highest: [Option<Instruction>; 3],
    pub(crate) has_vcc: bool,
    /// Whether it goes on at an address in a register, where it may use more.
    pub(crate) is_incomplete: bool,
    /// Whether it asks for more vector registers as it runs.
    pub(crate) allocates: bool,
}

impl Usage {
    /// Follows the branches and direct calls from `entry`, so that data amid the code does not count. It does not run on
    /// into one of the sorted `functions`.
    pub(crate) fn of(target: &Target, code: &[u8], entry: u64, functions: &[u64]) -> Self {
        let (mut usage, mut waiting, mut seen) = (Self::default(), vec![entry], vec![0_u64; code.len() / 256 + 1]);
        let mut is_new = |offset: u64| {
            let (word, bit) = (&mut seen[offset as usize / 256], 1 << (offset / 4 % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        while let Some(mut offset) = waiting.pop() {
            let next = functions.get(functions.partition_point(|&start| start <= offset));
            let end = next.map_or(code.len(), |&next| code.len().min(next as usize));
            while let Some(Ok(instruction)) = code.get(offset as usize..end).map(|rest| target.decode(rest))
                && is_new(offset)
            {
                usage.add(&instruction);
                let next = instruction.branch_target(offset);
                usage.is_incomplete |= next.is_none() && matches!(instruction.flow(), Flow::Branch | Flow::Call);
                waiting.extend(next);
                if matches!(instruction.flow(), Flow::Branch | Flow::Return | Flow::End) {
                    break;
                }
                offset += instruction.size() as u64;
            }
        }
        usage
    }

    fn add(&mut self, instruction: &Instruction) {
        self.allocates |= instruction.opcode() == Opcode::S_ALLOC_VGPR;
        for register in instruction.reads().chain(instruction.writes()) {
            self.has_vcc |= register.file == RegFile::VCC_PAIR;
            if let Some(file) = self.registers.add(register) {
                self.highest[file] = Some(*instruction);
            }
        }
    }
}
