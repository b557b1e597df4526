//! Writes a `match` that calls every accessor of every view of `amdgpu-isa`, as an emulator's would.

use std::{collections::BTreeMap, env, fmt::Write, fs, io, path::Path};

fn main() -> io::Result<()> {
    let typed = Path::new("../../generated/src/isa/typed");
    println!("cargo::rerun-if-changed={}", typed.display());
    let [variants, signatures] = ["variants.rs", "signature.rs"].map(|name| fs::read_to_string(typed.join(name)));
    let (variants, signatures) = (variants?, signatures?);

    // Its rows are `OPCODE: Signature,`.
    let mut patterns = BTreeMap::<_, Vec<_>>::new();
    for (opcode, signature) in variants.lines().filter_map(|line| line.trim().strip_suffix(',')?.split_once(": ")) {
        patterns.entry(signature).or_default().push(format!("View::{opcode}(view)"));
    }

    // Its blocks are `Signature {`, and rows of `accessor: Type = how(name);`.
    let (mut arms, mut lines) = (String::new(), signatures.lines().map(str::trim));
    while let Some(line) = lines.next() {
        let Some(patterns) = line.strip_suffix(" {").and_then(|name| patterns.get(name)) else { continue };
        let calls = lines.by_ref().map_while(|row| row.split_once(": ")).map(|(accessor, rest)| {
            let unguard = if rest.contains("= guard(") { ".plain().ok()" } else { "" };
            format!("black_box(view.{accessor}(){unguard});")
        });
        let _ = writeln!(arms, "{} => {{ let _ = view; {} }}", patterns.join(" | "), String::from_iter(calls));
    }
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out).join("every_accessor.rs"), format!("match view {{\n{arms}}}\n"))
}
