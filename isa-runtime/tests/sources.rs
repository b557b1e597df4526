//! Generated code gets the whole run time.

use std::{fs, path::Path};

#[test]
fn every_file_is_listed() {
    for folder in isa_runtime::sources::ALL {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/runtime").join(folder.name);
        let mut found: Vec<String> =
            fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        let mut listed: Vec<String> = folder.files.iter().map(|(name, _)| format!("{name}.rs")).collect();
        listed.push("mod.rs".to_owned());
        found.sort();
        listed.sort();
        assert_eq!(found, listed);
    }
}
