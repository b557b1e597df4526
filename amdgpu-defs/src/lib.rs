//! Finds the TableGen definitions of AMD's GPU instruction sets, for build scripts.
//!
//! ```
//! assert!(amdgpu_defs::root().is_file());
//! ```

use std::path::{Path, PathBuf};

/// The folder that holds the definitions. Put it on the include path of a file that includes `AMDGPU.td`.
pub fn include_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("td")
}

/// `AMDGPU.td`: every instruction of every generation.
pub fn root() -> PathBuf {
    include_dir().join("AMDGPU.td")
}
