//! The metadata of a code object: MessagePack in a note, and YAML in source.

pub(crate) mod note;
mod print;
pub(crate) mod schema;
pub(crate) mod yaml;

pub use rmpv::Value;

/// How deep metadata may nest.
pub const MAX_DEPTH: usize = 64;

/// One note of metadata. Its keys are those of LLVM's AMDGPU user guide, such as `amdhsa.kernels` and `.vgpr_count`.
/// It prints as YAML.
#[derive(Clone, Debug, PartialEq)]
pub struct Metadata(pub Value);

fn entry<'a>(map: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let Value::Map(pairs) = map else { return None };
    pairs.iter_mut().find(|(known, _)| known.as_str() == Some(key)).map(|(_, value)| value)
}

fn describes(kernel: &Value, name: &str) -> bool {
    kernel[".symbol"].as_str().and_then(|symbol| symbol.strip_suffix(".kd")) == Some(name)
}

impl Metadata {
    /// Reads MessagePack, if `bytes` are exactly one value.
    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        // The reader counts each level twice.
        let value = rmpv::decode::read_value_with_max_depth(&mut bytes, 2 * MAX_DEPTH).ok()?;
        bytes.is_empty().then_some(Self(value))
    }

    /// The MessagePack.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        rmpv::encode::write_value(&mut bytes, &self.0).expect("a vector takes any bytes");
        bytes
    }

    /// The map for each kernel.
    pub fn kernels(&self) -> &[Value] {
        self.0["amdhsa.kernels"].as_array().map_or(&[], Vec::as_slice)
    }

    /// The map for the kernel whose descriptor is `name` with `.kd`.
    pub fn kernel(&self, name: &str) -> Option<&Value> {
        self.kernels().iter().find(|kernel| describes(kernel, name))
    }

    /// The value of `key` for that kernel, to be changed.
    pub fn kernel_entry(&mut self, name: &str, key: &str) -> Option<&mut Value> {
        let Value::Array(kernels) = entry(&mut self.0, "amdhsa.kernels")? else { return None };
        entry(kernels.iter_mut().find(|kernel| describes(kernel, name))?, key)
    }
}
