//! Basic blocks, the edges between them, and the registers that they use.

use std::collections::BTreeSet;

use amdgpu_isa::{Flow, Instruction, Reg, Register, Target};
use amdgpu_mc::object::Section;
use anyhow::{Context, Result};

/// Single registers.
pub type Registers = BTreeSet<Reg>;

/// Instructions that always run together.
#[derive(Default)]
pub struct Block {
    pub address: u64,
    pub instructions: Vec<Instruction>,
    /// The indices of the blocks that can run next. A jump through a register, or out of the code, adds none.
    pub successors: Vec<usize>,
    pub reads: Registers,
    pub writes: Registers,
    /// What some path from the block's start reads before it writes it.
    pub live: Registers,
}

/// Splits ranges, and drops `null`, which holds nothing.
fn singles(registers: impl Iterator<Item = Reg>) -> impl Iterator<Item = Reg> {
    registers.filter(|reg| reg.named() != Some(Register::NULL)).flat_map(Reg::parts)
}

impl Block {
    fn push(&mut self, instruction: Instruction) {
        for reg in singles(instruction.reads()) {
            self.reads.insert(reg);
            self.live.extend((!self.writes.contains(&reg)).then_some(reg));
        }
        self.writes.extend(singles(instruction.writes()));
        self.instructions.push(instruction);
    }
}

/// Where control can go after `instruction`. A call is taken to return.
fn successors(address: u64, instruction: &Instruction) -> impl Iterator<Item = u64> + use<> {
    let (next, target) = (Some(address + instruction.size() as u64), instruction.branch_target(address));
    let (first, second) = match instruction.flow() {
        Flow::Next | Flow::Call => (next, None),
        Flow::ConditionalBranch => (next, target),
        Flow::Branch => (target, None),
        Flow::Return | Flow::End => (None, None),
    };
    first.into_iter().chain(second)
}

fn ends_block(instruction: &Instruction) -> bool {
    !matches!(instruction.flow(), Flow::Next | Flow::Call)
}

/// The blocks of `code` after `header_size` bytes, by address. The first is the entry.
pub fn blocks(target: &Target, code: &Section<'_>, header_size: usize) -> Result<Vec<Block>> {
    let decoded = target.instructions(code.bytes().get(header_size..).unwrap_or_default()).map(|(offset, decoded)| {
        let address = code.address() + (header_size + offset) as u64;
        Ok((address, decoded.with_context(|| format!("at {address:#x}"))?))
    });
    let instructions = decoded.collect::<Result<Vec<_>>>()?;

    let branches = instructions.iter().filter(|(_, instruction)| ends_block(instruction));
    let leaders: BTreeSet<_> = branches.flat_map(|(address, branch)| successors(*address, branch)).collect();
    let runs: Vec<_> =
        instructions.chunk_by(|(_, before), (address, _)| !ends_block(before) && !leaders.contains(address)).collect();
    let block_at = |address| runs.binary_search_by_key(&address, |run| run[0].0).ok();
    let block = |run: &&[(u64, Instruction)]| {
        let (address, last) = &run[run.len() - 1];
        let successors = successors(*address, last).filter_map(block_at).collect();
        let mut block = Block { address: run[0].0, successors, ..Block::default() };
        run.iter().for_each(|&(_, instruction)| block.push(instruction));
        block
    };
    let mut blocks: Vec<_> = runs.iter().map(block).collect();
    spread_liveness(&mut blocks);
    Ok(blocks)
}

/// Adds to each block's live registers those of its successors that it does not write, until none is new.
fn spread_liveness(blocks: &mut [Block]) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for index in (0..blocks.len()).rev() {
            let block = &blocks[index];
            let later = block.successors.iter().flat_map(|&next| blocks[next].live.difference(&block.writes));
            for reg in later.copied().collect::<Vec<_>>() {
                changed |= blocks[index].live.insert(reg);
            }
        }
    }
}
