//! Lists the side files, so that adding one takes no Rust.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=td");
    let mut paths = fs::read_dir("td")?.map(|entry| entry?.path().canonicalize()).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "td"));
    paths.sort();
    let entry = |path: &Path| format!("({:?}, include_str!({path:?})),", path.file_name().unwrap_or_default());
    let list: String = paths.iter().map(|path| entry(path)).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("files.rs"), format!("&[{list}]"))
}
