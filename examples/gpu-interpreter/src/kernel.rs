//! The kernel of `examples/kernel-cfg/sum.cl`: every lane stores the sum of an array.

use amdgpu_isa::{
    BuildError, Builder, Opcode, Target,
    operand::{DelayCause, WaitCount::AtMost},
    reg::{s, v},
};
use anyhow::Result;

use crate::{LANES, Wave};

/// The instructions that clang gives for the kernel on `gfx1100`.
pub fn build_sum(target: &Target) -> Result<Vec<u8>, BuildError> {
    let (arguments, input, total, count, element) = (s(0..=1), s(2..=3), s(4), s(5), s(6));
    let mut code = Builder::new(target, Vec::new());
    let (empty, store) = (code.new_label(), code.new_label());

    code.s_load_b32(count, arguments).offset(16);
    code.s_waitcnt().lgkmcnt(AtMost(0));
    code.s_cmp_lt_i32(count, 1);
    code.s_cbranch_scc1(empty);
    code.s_load_b64(input, arguments).offset(8);
    code.s_mov_b32(total, 0);

    let next = code.label_here();
    code.s_waitcnt().lgkmcnt(AtMost(0));
    code.s_load_b32(element, input);
    code.s_waitcnt().lgkmcnt(AtMost(0));
    code.s_add_i32(total, element, total);
    code.s_add_u32(s(2), s(2), 4);
    code.s_addc_u32(s(3), s(3), 0);
    code.s_add_i32(count, count, -1);
    code.s_delay_alu().instid0(DelayCause::SALU_CYCLE_1);
    code.s_cmp_lg_u32(count, 0);
    code.s_cbranch_scc1(next);
    code.s_branch(store);

    code.set_label(empty);
    code.s_mov_b32(total, 0);

    code.set_label(store);
    let output = arguments;
    code.s_load_b64(output, arguments);
    code.v_dual_mov_b32(v(1), total, Opcode::V_DUAL_LSHLREV_B32, v(0), 2).src1y(v(0));
    code.s_waitcnt().lgkmcnt(AtMost(0));
    code.global_store_b32(v(0), v(1), output);
    code.s_endpgm();
    Ok(code.finish(0)?.bytes().collect())
}

/// Runs `code` as that kernel on `numbers`, and returns what each lane stored.
pub fn run_sum(target: Target, code: &[u8], numbers: &[i32]) -> Result<Vec<i32>> {
    // Memory has the arguments, then the output, then the input. The wave starts with their address, 0, in s[0:1].
    let (output, input) = (32, 32 + 4 * LANES);
    let mut memory = [output as u64, input as u64, numbers.len() as u64].map(u64::to_le_bytes).concat();
    memory.resize(input, 0xff);
    memory.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    Wave::new(target, &mut memory)?.run(code)?;
    Ok(memory[output..input].as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect())
}
