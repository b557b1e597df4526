//! Whole code objects: assembled, linked, printed and edited. `program.o` and `program.hsaco` are LLVM's.

mod common;

use std::collections::BTreeMap;

use amdgpu_isa::{Opcode, Processor, Target};
use amdgpu_mc::{
    asm::{self, Assembly, Options, Settings},
    disasm::{Format, Program},
    kernel::Registers,
    module::{Code, EditError, Edits, LinkCause, Module, Place, Source, Undefined, link},
    object::CodeObject,
};
use common::{fixture, rounds, target};
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol};

fn run(cpu: &str, source: &str) -> Assembly<Module> {
    asm::assemble_module(&Settings::new(target(cpu)), source.as_bytes(), Options::default())
}

fn assemble(cpu: &str, source: &str) -> Module {
    run(cpu, source).result.unwrap_or_else(|errors| panic!("{errors}\n{source}"))
}

fn program() -> String {
    String::from_utf8(fixture("program.s")).unwrap()
}

fn linked(module: Module) -> Vec<u8> {
    link(&[module], Undefined::Refuse).unwrap()
}

fn source(file: &[u8], target: Target) -> String {
    let mut text = Vec::new();
    Source::of_file(file, target).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// What a relocatable file says, apart from the order of its tables.
fn facts(file: &[u8]) -> BTreeMap<String, String> {
    let module = Module::read(file).unwrap();
    let place = |place| match place {
        Place::Section { section, offset } => format!("{}+{offset}", module.sections[section].name),
        other => format!("{other:?}"),
    };
    let sections = module.sections.iter().map(|it| (it.name.clone(), format!("{it:?}")));
    let symbols = module.symbols.iter().filter(|it| !it.name.is_empty() && !it.name.starts_with(".L"));
    let symbols = symbols.map(|it| (it.name.clone(), format!("{} {} {:?}", place(it.place), it.size, it.attributes)));
    let relocations = module.relocations.iter().map(|it| {
        let field = place(Place::Section { section: it.section, offset: it.offset });
        (field, format!("{} {} {}", it.kind, place(module.symbols[it.symbol].place), it.addend))
    });
    sections
        .chain(symbols)
        .chain(relocations)
        .chain([("header".into(), format!("{:?}", &file[..20]) + &format!("{:?}", &file[48..52]))])
        .collect()
}

/// What a loader sees of a linked file.
fn image(file: &[u8]) -> Vec<String> {
    let file = object::File::parse(file).unwrap();
    let segments = file.segments().map(|it| format!("{:#x} {:#x} {:?}", it.address(), it.size(), it.flags()));
    let is_compared = |name| ![".dynsym", ".dynstr", ".hash", ".gnu.hash", ".rela.dyn"].contains(&name);
    let sections = file.sections().filter(|it| it.address() != 0).map(|it| {
        let name = it.name().unwrap();
        format!("{name} {:#x} {:#x} {:?}", it.address(), it.size(), it.data().ok().filter(|_| is_compared(name)))
    });
    let mut symbols: Vec<_> =
        file.dynamic_symbols().map(|it| format!("{:?} {:#x} {:?}", it.name(), it.address(), it.flags())).collect();
    symbols.sort();
    let relocations = file
        .dynamic_relocations()
        .into_iter()
        .flatten()
        .map(|(at, it)| format!("{at:#x} {:?} {}", it.flags(), it.addend()));
    segments.chain(sections).chain(symbols).chain(relocations).collect()
}

#[test]
fn an_object_is_that_of_llvm_mc() {
    for text in [program(), format!("\u{feff}{}", program().trim_end().replace('\n', "\r\n"))] {
        assert_eq!(facts(&assemble("gfx90a", &text).to_object()), facts(&fixture("program.o")));
    }
    assert_eq!(run("gfx90a", &program()).warnings, []);
}

#[test]
fn a_linked_object_is_that_of_lld() {
    assert_eq!(image(&linked(assemble("gfx90a", &program()))), image(&fixture("program.hsaco")));
    assert_eq!(image(&linked(Module::read(&fixture("program.o")).unwrap())), image(&fixture("program.hsaco")));
}

#[test]
fn source_gives_the_whole_file_back() {
    let [object, loadable] = ["program.o", "program.hsaco"].map(fixture);
    assert_eq!(facts(&assemble("gfx90a", &source(&object, target("gfx90a"))).to_object()), facts(&object));
    let text = source(&loadable, target("gfx90a"));
    for part in ["table@rel32@lo+(.-.Lpc", "counter@gotpcrel32@hi", ".amdhsa_kernel \"the second\"", ".name: !str 1"] {
        assert!(text.contains(part), "{part:?} in {text}");
    }
    assert_eq!(image(&linked(assemble("gfx90a", &text))), image(&loadable));
}

/// What `text` links to with an `s_nop 7` after each instruction.
fn padded(text: &str) -> Vec<String> {
    let is_instruction = |line: &str| line.contains("s_getpc") || line.starts_with("\ts_") || line.starts_with("\tv_");
    let lines = text
        .lines()
        .map(|line| if is_instruction(line) { format!("{line}\n\ts_nop 7\n") } else { format!("{line}\n") });
    image(&linked(assemble("gfx90a", &lines.collect::<String>())))
}

#[test]
fn edits_in_source_and_from_rust_agree_and_keep_every_address() {
    let (file, target) = (fixture("program.hsaco"), target("gfx90a"));
    let (mut module, mut edits) = (Module::read(&file).unwrap(), Edits::default());
    let section = module.kernels()[0].section;
    for symbol in module.symbols.iter().filter(|it| it.attributes.kind == amdgpu_mc::module::SymbolType::Function) {
        let Place::Section { offset, .. } = symbol.place else { continue };
        for (start, instruction) in
            target.instructions(&module.sections[section].bytes[offset as usize..][..symbol.size as usize])
        {
            let end = offset + (start + instruction.unwrap().size()) as u64;
            edits.insert_after(section, end, Code::assemble(&target, "s_nop 7").unwrap());
        }
    }
    module.apply(&edits).unwrap();
    let edited = linked(module);
    assert_eq!(image(&edited), padded(&source(&file, target)));

    // Each sum still leads to its own thing.
    let parsed = object::File::parse(&edited[..]).unwrap();
    let (text, address) =
        (parsed.section_by_name(".text").unwrap(), |name| parsed.symbol_by_name(name).unwrap().address());
    let (mut pc, mut reached) = (0, Vec::new());
    for (offset, instruction) in
        target.instructions(text.data().unwrap()).filter_map(|(at, it)| Some((at as u64, it.ok()?)))
    {
        match instruction.opcode() {
            Opcode::S_GETPC_B64 => pc = text.address() + offset + 4,
            Opcode::S_ADD_U32 => reached
                .push(pc.wrapping_add_signed(i32::from_le_bytes(*instruction.bytes().last_chunk().unwrap()).into())),
            _ => {}
        }
    }
    let first_end = address("first") + parsed.symbol_by_name("first").unwrap().size();
    let table = parsed.section_by_name(".got").unwrap().address();
    assert_eq!(reached, [address("table"), table, address("helper"), first_end - 8, address("table") + 16]);
    assert_eq!(address("the second") % 256, 0);
}

#[test]
fn code_that_cannot_be_mended_is_not_moved() {
    let nop = || Code::assemble(&target("gfx900"), "s_nop 0").unwrap();
    let cases = [
        (
            "s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, s2",
            4,
            "section .text: the address that is computed at offset 0x0 cannot be followed, so the code cannot move",
        ),
        (
            "s_mov_b32 s0, 1000",
            4,
            "section .text: the change at offset 0x4 lies inside an instruction, inside another change, or past the end",
        ),
        (
            "s_branch 1f\n.fill 32767, 4, 0xbf800000\n1: s_endpgm",
            4,
            "section .text: the branch at offset 0x0 no longer reaches its target",
        ),
    ];
    for (source, offset, message) in cases {
        let (mut module, mut edits) = (assemble("gfx900", source), Edits::default());
        edits.insert_before(0, offset, nop());
        assert_eq!(module.apply(&edits).unwrap_err().to_string(), message);
        assert_eq!(module, assemble("gfx900", source));
    }
}

#[test]
fn a_long_branch_through_a_register_follows_its_label() {
    let code = |gap| {
        format!(
            "1: {gap}\ns_getpc_b64 s[0:1]\ns_add_i32 s2, 1b, 4\ns_abs_i32 s2, s2\ns_sub_u32 s0, s0, s2\ns_subb_u32 s1, s1, 0\ns_setpc_b64 s[0:1]"
        )
    };
    let (mut module, mut edits) = (assemble("gfx900", &code("")), Edits::default());
    edits.insert_before(0, 0, Code::assemble(&target("gfx900"), "s_nop 1").unwrap());
    module.apply(&edits).unwrap();
    assert_eq!(module.sections, assemble("gfx900", &code("s_nop 1")).sections);
}

#[test]
fn reserving_registers_moves_the_accumulation_registers_up() {
    let mut module = assemble("gfx90a", &program());
    module.reserve("the second", Registers { sgprs: 60, vgprs: 30, agprs: 0 }).unwrap();
    let descriptor = module.kernels()[1].descriptor;
    assert_eq!((descriptor.accum_offset(), descriptor.vgprs(), descriptor.sgprs()), (Some(32), 40, Some(72)));
    module.reserve("first", Registers { sgprs: 40, vgprs: 20, agprs: 0 }).unwrap();
    module.change_descriptor("first", |it| it.set("group_segment_fixed_size", 2048)).unwrap();
    let counts = [".sgpr_count", ".vgpr_count", ".group_segment_fixed_size"]
        .map(|key| module.metadata()[0].kernel("first").unwrap()[key].as_u64());
    assert_eq!(counts, [46, 20, 2048].map(Some));
    assert!(matches!(
        module.reserve("first", Registers { sgprs: 103, ..Registers::default() }),
        Err(EditError::Descriptor(..))
    ));
}

fn kernel(code: &str, fields: &str) -> String {
    format!(
        ".globl k\n.p2align 8\nk: {code}\ns_endpgm\n.rodata\n.amdhsa_kernel k\n{}\n.end_amdhsa_kernel\n",
        fields.replace(", ", "\n").replace('@', ".amdhsa_")
    )
}

#[test]
fn every_processor_has_a_descriptor_that_comes_back_from_source() {
    for &processor in Processor::ALL {
        let attempt =
            |more| run(processor.name(), &kernel("", &format!("@next_free_vgpr 33, @next_free_sgpr 20{more}"))).result;
        let file = linked(attempt("").or_else(|_| attempt(", @accum_offset 8")).unwrap());
        let text = source(&file, Target::of(processor).unwrap());
        assert!(text.contains(".amdhsa_kernel k") && !text.contains("reserved_bits"), "{text}");
        assert_eq!(linked(assemble(processor.name(), &text)), file, "{processor}");
    }
}

#[test]
fn bits_that_no_field_names_come_back_too() {
    let file = linked(assemble(
        "gfx1030",
        &(kernel("", "@next_free_vgpr 1, @next_free_sgpr 0") + ".amdhsa_reserved_bits 48, 0xc0"),
    ));
    assert_eq!(Module::read(&file).unwrap().kernels()[0].descriptor.bytes()[48], 0xc0);
    assert_eq!(linked(assemble("gfx1030", &source(&file, target("gfx1030")))), file);
}

#[test]
fn mistakes_in_kernels_name_their_place() {
    let counts = "@next_free_vgpr 4, @next_free_sgpr 8";
    let changed = |from, to| program().replace(from, to);
    let cases = [
        (
            "gfx900",
            kernel("v_mov_b32 v4, 0", counts),
            "7:24: kernel `k` has `v_mov_b32_e32 v4, 0`, but `.amdhsa_next_free_vgpr` is 4, and must be at least 5",
        ),
        (
            "gfx900",
            kernel("s_mov_b32 s16, 0", counts),
            "8:24: kernel `k` has `s_mov_b32 s16, 0`, but `.amdhsa_next_free_sgpr` is 8",
        ),
        (
            "gfx90a",
            kernel("v_accvgpr_write_b32 a4, 0", &format!("{counts}, @accum_offset 4")),
            "is 4, and must be at least 9",
        ),
        ("gfx900", kernel("", "@next_free_vgpr 4"), "6:16: `.amdhsa_next_free_sgpr` is missing"),
        (
            "gfx900",
            kernel("", &format!("{counts}, @ieee_mode late")) + "late = 2",
            "9:19: `.amdhsa_ieee_mode` must be from 0 to 1, and is 2",
        ),
        ("gfx900", kernel("", &format!("{counts}, @tg_split 1")), "9:1: gfx900 has no `.amdhsa_tg_split`"),
        ("gfx900", kernel("", &format!("{counts}, @next_free_sgpr 1")), "9:1: `.amdhsa_next_free_sgpr` is given twice"),
        (
            "gfx900",
            kernel("", "@next_free_vgpr lost, @next_free_sgpr 1"),
            "7:24: `lost` is neither a register nor a defined symbol",
        ),
        ("gfx900", "s_branch lost".into(), "1:10: `lost` is neither a register nor a defined symbol"),
        ("gfx900", "s_movk_i32 s0, lost".into(), "1:16: `lost` is neither a register nor a defined symbol"),
        ("gfx900", "s_mov_b32 s0, far@got".into(), "1:15: unknown specifier `@got`"),
        ("gfx900", "a: .short a".into(), "1:11: only a linker knows this address"),
        (
            "gfx90a",
            changed("size: 0x400", "size: 0"),
            ".group_segment_fixed_size is 0, but the value in the descriptor of `first` is 1024",
        ),
        (
            "gfx90a",
            changed("size: 64", "size: 32"),
            ".wavefront_size is 32, but the wave size in the descriptor of `first` is 64",
        ),
        ("gfx90a", changed(".sgpr_count", ".sgprs"), "bad metadata: an item of amdhsa.kernels lacks .sgpr_count"),
        ("gfx90a", changed("global_buffer", "buffer"), "bad metadata: .value_kind must be one of by_value, "),
        ("gfx90a", changed("[ 1, 2 ]", &"[".repeat(100)), "bad metadata: "),
    ];
    for (cpu, source, message) in cases {
        let errors = run(cpu, &source).result.unwrap_err().to_string();
        assert!(errors.contains(message), "{errors:?} lacks {message:?}");
    }
}

#[test]
fn a_count_that_only_rounding_saves_is_a_warning_and_data_does_not_count() {
    let assembly = run(
        "gfx900",
        &kernel("v_mov_b32 v6, 0\ns_branch 1f\n.long 0x7efe0280\n1:", "@next_free_vgpr 5, @next_free_sgpr 0"),
    );
    assert!(assembly.result.is_ok());
    assert_eq!(assembly.warnings.len(), 1);
    assert!(assembly.warnings[0].to_string().ends_with("is 5, and must be at least 7"));
}

#[test]
fn a_descriptor_may_give_arguments_more_room_than_the_metadata_but_not_less() {
    let [less, more] =
        ["4", "12"].map(|size| run("gfx90a", &program().replace("kernarg_size 8", &format!("kernarg_size {size}"))));
    assert_eq!((less.result.is_ok(), more.result.is_ok(), more.warnings.len()), (false, true, 1));
}

#[test]
fn the_counters_follow_instructions_and_can_be_reset() {
    let source =
        "v_mov_b32 v9, late\n.long 0x7efe0280\na = .amdgcn.next_free_vgpr\n.amdgcn.next_free_vgpr = 0\nlate = 1\n"
            .to_owned()
            + &"s_mov_b64 s[6:7], 0\nv_mov_b32 v2, 0\n.long 0x7efe0280\n".repeat(50)
            + "b = .amdgcn.next_free_vgpr\nc = .amdgcn.next_free_sgpr";
    let module = assemble("gfx900", &source);
    let value = |name| module.symbols.iter().find(|it| it.name == name).unwrap().place;
    assert_eq!(["a", "b", "c"].map(value), [10, 3, 8].map(Place::Absolute));
}

#[test]
fn debug_information_is_left_out_with_one_warning() {
    let assembly =
        run("gfx900", ".file 1 \"a.c\"\n.cfi_startproc\n.loc 1 2 3\na: s_endpgm\n.section .debug_info\n.quad a");
    assert_eq!(assembly.warnings.len(), 1);
    assert_eq!(assembly.result.unwrap().sections.len(), 1);
}

#[test]
fn linking_joins_sources_and_says_which_does_not_fit() {
    let user = "s_mov_b32 s0, f@rel32@lo\n.data\n.quad f";
    let attempt = |sources: &[&str]| {
        link(&sources.iter().map(|it| assemble("gfx900", it)).collect::<Vec<_>>(), Undefined::Refuse)
    };
    let file = attempt(&[user, ".weak f\nf: s_nop 1", ".globl f\nf: s_nop 2"]).unwrap();
    assert_eq!(object::File::parse(&file[..]).unwrap().section_by_name(".text").unwrap().data().unwrap()[4], 8);
    let cases: [(&[&str], _, _); 5] = [
        (&["s_nop 0", user], 1, "1:15: `f` is not defined in any input"),
        (&[".globl f\nf:", "\n.globl f\nf:"], 1, "3:1: `f` is already defined in an earlier input"),
        (&["f: .rodata\n.quad f"], 0, "2:7: R_AMDGPU_ABS64 for `f` depends on where the object is loaded"),
        (
            &[
                "s_nop 0\nk: .rodata\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 0\n.amdhsa_next_free_sgpr 0\n.end_amdhsa_kernel",
            ],
            0,
            "2:1: `k` is misaligned",
        ),
        (&[".amdgpu_lds l, 4\ns_mov_b32 s0, l@abs32@lo"], 0, "2:15: `l` lies in the local data share"),
    ];
    for (sources, input, message) in cases {
        let error = attempt(sources).unwrap_err();
        assert_eq!(error.input, input);
        let located =
            asm::locate(&Settings::new(target("gfx900")), sources[input].as_bytes(), Options::default(), &error);
        let text = located.result.unwrap_err().to_string();
        assert!(text.starts_with(message), "{text}");
    }
    let mixed = link(&[assemble("gfx900", ""), assemble("gfx906", "")], Undefined::Refuse).unwrap_err();
    assert!(matches!(mixed.cause, LinkCause::OtherTarget(..)));
    assert!(link(&[assemble("gfx900", ".data\n.quad f")], Undefined::LeaveToLoader).is_ok());
}

#[test]
fn mangled_sources_and_files_never_panic() {
    let (text, mut random) = (program(), fastrand::Rng::with_seed(16));
    let words: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut made = 0;
    for _ in 0..rounds(300) {
        let mut words = words.clone();
        let (at, from) = (random.usize(..words.len()), random.usize(..words.len()));
        words[at] = if random.bool() { words[from] } else { "" };
        if let Ok(module) = run("gfx90a", &words.concat()).result {
            Module::read(&module.to_object()).ok();
            made += usize::from(link(&[module], Undefined::LeaveToLoader).is_ok());
        }
    }
    for round in 0..rounds(600) {
        let mut file = fixture(["program.o", "program.hsaco"][round % 2]);
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len() - 8);
            match random.u8(..3) {
                0 => file[at & !7..][..8].copy_from_slice(&(u64::MAX - random.u64(..200)).to_le_bytes()),
                _ => file[at] = random.u8(..) >> random.u8(..8),
            }
        }
        if let Ok(object) = CodeObject::parse(&file) {
            let mut program = Program::object(String::new(), object, Processor::parse("gfx90a").unwrap(), "").unwrap();
            program.add_details(&file, None).ok();
            common::print(program, Format::Listing);
        }
        let Ok(mut module) = Module::read(&file) else { continue };
        Source::of_file(&file, target("gfx90a")).map(|source| source.write(&mut std::io::sink())).ok();
        let mut edits = Edits::default();
        module.kernels().iter().for_each(|it| {
            edits.insert_before(it.section, it.code.start, Code::assemble(&it.target, "s_nop 0").unwrap())
        });
        module.apply(&edits).ok();
        module.to_object();
        made += usize::from(link(&[module], Undefined::LeaveToLoader).is_ok());
    }
    assert!(made > rounds(100), "{made}");
}
