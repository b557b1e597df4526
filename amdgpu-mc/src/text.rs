//! The lexical rules of AMD's source text.

use std::{borrow::Cow, sync::LazyLock};

use amdgpu_isa::Target;
use isa_asm::lexer::Lexer;
pub(crate) use isa_asm::lexer::{BYTE_ORDER_MARK, CHUNK_SIZE, chunks, lines, offset_in};

use crate::asm::Amdgpu;

static RULES: LazyLock<(Lexer, Amdgpu)> = LazyLock::new(|| {
    let isa = Amdgpu::new(Target::parse("gfx900", "").expect("all processors have the same rules"));
    (Lexer::new(isa_asm::InstructionSet::dialect(&isa)), isa)
});

#[inline]
pub(crate) fn code(line: &str) -> &str {
    RULES.0.code(line)
}

pub(crate) fn blank_comments(source: &str) -> Result<Cow<'_, str>, usize> {
    RULES.0.blank_comments(source)
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    RULES.0.is_name_byte(byte)
}

pub(crate) fn is_free_name(name: &str) -> bool {
    RULES.0.is_free_name(name, &RULES.1)
}
