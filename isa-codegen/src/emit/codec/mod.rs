//! Emits the encoder and the decoder.

use super::{EmitError, Module};
use crate::model::{Codec, Isa};

/// The modules that encode and decode.
pub(crate) fn modules(_isa: &Isa, _codec: &Codec) -> Result<Vec<Module>, EmitError> {
    Ok(Vec::new())
}
