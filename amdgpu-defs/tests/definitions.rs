//! The definitions compile, match the checked-in crate, and serve as a library of classes.

use std::{fs, path::Path};

use isa_codegen::{
    Input, Loaded, Selection,
    emit::{self, Layout},
    lint,
};

fn load(input: &Input) -> Loaded {
    input.load().unwrap_or_else(|errors| panic!("{errors}"))
}

#[test]
fn the_generated_crate_is_fresh() {
    let input = Input::new(amdgpu_defs::root());
    let loaded = load(&input);
    let warnings: Vec<String> = loaded.warnings.iter().map(ToString::to_string).collect();
    assert!(warnings.is_empty(), "{}", warnings.join("\n"));
    assert!(lint::shared_mnemonics(&loaded.isa).is_empty());

    let layout = Layout::Crate("amdgpu-isa".parse().unwrap());
    let output = emit::generate(&loaded.isa, &layout, &input.command(&layout, &Selection::default())).unwrap();
    let changes = output.compare(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../generated")).unwrap();
    let mut stale: Vec<String> = changes.iter().map(ToString::to_string).collect();
    stale.extend(loaded.lock_update.iter().map(ToString::to_string));
    assert!(
        stale.is_empty(),
        "{}\nrun: cargo run -p isa-codegen -- gen amdgpu-defs/td/AMDGPU.td --crate amdgpu-isa -o generated",
        stale.join("\n")
    );
}

const OWN_ROWS: &str = r#"include "Classes.td"
def DS_PLUS : DS_1A1D_NORET<0x00, "ds_plus", VReg_32>;
def DS_PLUS_RTN : DS_1A1D_RET<0x20, "ds_plus_rtn", VReg_32, "ds_plus">;
def DS_PICK : DS_1A2D_NORET<0x50, "ds_pick", VReg_64>;
def DS_PICK_RTN : DS_1A2D_RET<0x70, "ds_pick", VReg_64, "ds_missing">;
defm IMAGE_FETCH : MIMG_NoSampler<0x01, "image_fetch">;
defm IMAGE_FILTER : MIMG_Sampler<0x24, "image_filter_l">;
defm IMAGE_COLLECT : MIMG_Gather<0x44, "image_collect">;
"#;

/// The bytes are llvm-mc's for the instructions that have these opcodes on gfx600.
const OWN_PROGRAM: &str = r#"
#[allow(dead_code, unused_imports)]
mod isa { include!("own.rs"); }
use isa::{Opcode, Target};

fn main() {
    let target = Target::parse("gfx600", "").unwrap();
    for (text, word) in [
        ("ds_plus v1, v2 offset:16", 0x0000_0201_d800_0010_u64),
        ("ds_plus_rtn v3, v1, v2", 0x0300_0201_d880_0000),
        ("ds_pick v1, v[2:3], v[4:5]", 0x0004_0201_d940_0000),
        ("image_fetch v0, v1, s[8:15] dmask:0x1", 0x0002_0001_f004_0100),
        ("image_filter_l v0, v1, s[8:15], s[4:7] dmask:0x1", 0x0022_0001_f090_0100),
        ("image_collect v[0:3], v1, s[8:15], s[4:7] dmask:0x1", 0x0022_0001_f110_0100),
    ] {
        assert_eq!(target.assemble(text).unwrap().bytes(), word.to_le_bytes(), "{text}");
        assert_eq!(target.decode(&word.to_le_bytes()).unwrap().to_string(), text);
    }
    assert_eq!(Opcode::COUNT, 7);
    assert_eq!(Opcode::DS_PLUS_RTN.desc().plain_form(), Some(Opcode::DS_PLUS));
}
"#;

#[test]
fn the_classes_alone_compile_rows_of_ones_own() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    fs::write(path("Own.td"), OWN_ROWS).unwrap();
    let mut input = Input::new(path("Own.td"));
    input.options.include_dirs.push(amdgpu_defs::include_dir());
    let loaded = load(&input);
    assert!(matches!(&loaded.warnings[..], [only] if only.to_string().contains("`ds_missing`, is not defined")));
    assert_eq!(lint::shared_mnemonics(&loaded.isa).len(), 1);

    emit::generate(&loaded.isa, &Layout::Module, "test").unwrap().write(&path("own.rs")).unwrap();
    fs::write(path("main.rs"), OWN_PROGRAM).unwrap();
    let mut compile = std::process::Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    compile.current_dir(&directory).args(["--edition", "2024", "main.rs"]);
    for mut command in [compile, std::process::Command::new(path("main"))] {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn a_generation_inherits_from_named_opcodes_but_not_from_a_whole_table() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("Own.td");
    for (opcodes, expected) in [
        ("gfx9 = 1, gfx11 = 2", "gfx9=1 gfx10=1 gfx11=2 gfx12=2 gfx1250=2"),
        ("gfx6 = 1, gfx8 = _, gfx12 = 3, gfx1250 = _", "gfx6=1 gfx7=1 gfx12=3"),
        ("gfx1170 = 4, gfx1250 = 5", "gfx11=4 gfx1250=5"),
        ("_, 1, _, _, _, 2, 2", "gfx7=1 gfx11=2 gfx12=2"),
    ] {
        fs::write(&root, format!("include \"Classes.td\"\ndef ROW : SOP1<I32>, Ops<{opcodes}>;")).unwrap();
        let mut input = Input::new(&root);
        input.options.include_dirs.push(amdgpu_defs::include_dir());
        let codec = load(&input).isa.codec.unwrap();
        let banks = codec.banks.iter();
        let found = banks.filter_map(|bank| Some(format!("{}={}", bank.name, bank.forms.first()?.code?)));
        assert_eq!(found.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn a_column_before_its_family_is_an_error() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("Own.td");
    let (ds, valu) = (r#"DS_1A1D_NORET<0x1c, "ds_nand_b32", VReg_32>"#, "Vop1<F32, [F32]>, ValuOps<gfx6 = 1>");
    for (column, family) in [
        ("Needs<(expr GFX12)>", ds),
        ("Ops<gfx12 = 0x1c>", ds),
        (r#"Since12<"ds_nand">"#, ds),
        ("Commutes", valu),
        ("Modeless", valu),
        ("From<12, F16, [F16]>", valu),
    ] {
        fs::write(&root, format!("include \"Classes.td\"\ndef ROW : {column}, {family};")).unwrap();
        let mut input = Input::new(&root);
        input.options.include_dirs.push(amdgpu_defs::include_dir());
        let errors = input.load().err().unwrap_or_else(|| panic!("{column} is lost")).to_string();
        assert!(errors.contains("put it after the family"), "{errors}");
    }
}
