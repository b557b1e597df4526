//! Passes over what compilers write for linkers and debuggers, since raw code has no place for it.

use isa_asm::{Directive, Extension, Fault};

pub struct Notes;

impl<E> Extension<E> for Notes {
    fn directive<'a>(&mut self, directive: &mut Directive<'_, 'a, '_, E>) -> Result<(), Fault<'a, E>> {
        let name = directive.name().to_ascii_lowercase();
        let is_note =
            matches!(&*name, ".file" | ".loc" | ".addrsig" | ".addrsig_sym" | ".attribute" | ".gnu_attribute");
        if is_note || name.starts_with(".cfi_") { Ok(_ = directive.take_rest()) } else { Err(directive.unsupported()) }
    }
}
