//! Makes every kernel of a code object count its global stores, lane by lane, in a new variable `store_count`.
//!
//! `count-stores IN.hsaco OUT.hsaco`. The host reads the count as it reads any global variable of a module.

use std::{env, fs};

use amdgpu_isa::{Direction, Instruction};
use amdgpu_mc::{
    asm::{Options, Settings, assemble_module},
    kernel::Registers,
    module::{Code, Edits, Kernel, Module, Undefined, link},
};
use anyhow::{Context, Result, bail};

const COUNTER: &str = "
    .bss
    .globl store_count
    .protected store_count
    .type store_count, @object
    .size store_count, 4
    .p2align 2
store_count: .zero 4
";

/// It uses three scalar registers from `S`, which is even, and two vector registers from `V`, and keeps SCC.
const PROBE: &str = "
    s_cselect_b32 s[S+2], 1, 0
.Lpc: s_getpc_b64 s[S:S+1]
    s_add_u32 s[S], s[S], store_count@rel32@lo+(.-.Lpc)
    s_addc_u32 s[S+1], s[S+1], store_count@rel32@hi+(.-.Lpc)
    s_cmp_lg_u32 s[S+2], 0
    v_mov_b32 v[V], 0
    v_mov_b32 v[V+1], 1
    global_atomic_add v[V], v[V+1], s[S:S+1]
";

fn is_global_store(instruction: &Instruction) -> bool {
    instruction.mnemonic().starts_with("global_store")
        && instruction.memory_accesses().any(|it| it.direction == Direction::Store)
}

/// Puts a probe before each store of `kernel`, and returns how many there are.
fn instrument(module: &mut Module, kernel: &Kernel, edits: &mut Edits) -> Result<usize> {
    let stores = module.instructions(kernel).filter(|(_, instruction)| is_global_store(instruction));
    let offsets: Vec<_> = stores.map(|(offset, _)| offset).collect();
    if offsets.is_empty() {
        return Ok(0);
    }
    let used = module.registers(kernel);
    let (scalar, vector) = (used.sgprs.next_multiple_of(2), used.vgprs);
    module.reserve(&kernel.name, Registers { sgprs: scalar + 3, vgprs: vector + 2, ..used })?;
    let probe = Code::assemble(&kernel.target, &format!("S = {scalar}\nV = {vector}\n{PROBE}"))?;
    offsets.iter().for_each(|&offset| edits.insert_before(kernel.section, offset, probe.clone()));
    // A clause may hold only memory instructions. It is a hint, so it can go.
    for (offset, _) in module.instructions(kernel).filter(|(_, instruction)| instruction.mnemonic() == "s_clause") {
        edits.replace(kernel.section, offset..offset + 4, Code::default());
    }
    Ok(offsets.len())
}

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [input, output] = &arguments[..] else { bail!("usage: count-stores IN.hsaco OUT.hsaco") };
    let file = fs::read(input).with_context(|| format!("cannot read {input}"))?;
    let (mut module, mut edits) = (Module::read(&file).context(input.clone())?, Edits::default());
    let kernels = module.kernels();
    let Some(first) = kernels.first() else { bail!("{input} has no kernel") };
    // GFX12 needs waits after scalar writes, which this probe lacks. Before GFX9 there are no global stores.
    if first.descriptor.get("round_robin_scheduling").is_some() {
        bail!("{input} is for {}, and the probe is for GFX9 to GFX11", module.header.processor);
    }
    for kernel in &kernels {
        match instrument(&mut module, kernel, &mut edits) {
            Ok(count) => println!("{}: {count} stores", kernel.name),
            Err(cause) => println!("{}: left as it is: {cause}", kernel.name),
        }
    }
    module.apply(&edits)?;

    let mut settings = Settings::new(first.target);
    settings.version = module.header.version;
    let counter = assemble_module(&settings, COUNTER.as_bytes(), Options::default()).result?;
    fs::write(output, link(&[module, counter], Undefined::Refuse)?).with_context(|| format!("cannot write {output}"))
}
