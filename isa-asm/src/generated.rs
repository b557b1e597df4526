//! Adapters for the crates that `isagen` generates. Each such crate has types of its own, so they are macros.

/// Defines a type that makes a crate or a module from `isagen gen` an [`InstructionSet`](crate::InstructionSet).
///
/// `instruction_set!(pub struct Riscv for rv32imc)` gives `Riscv::new(target)`, and the public fields `target`,
/// `dialect` and `skips_whole`. The dialect is that of the description.
#[macro_export]
macro_rules! instruction_set {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident for $($module:ident)::+) => {
        $(#[$attribute])*
        $visibility struct $name {
            /// The processor and its features.
            pub target: $($module)::+::Target,
            /// The conventions of source files.
            pub dialect: $crate::Dialect,
            /// Set this for a listing to pass over all of an instruction that does not decode, and not just one word.
            pub skips_whole: bool,
        }

        const _: () = {
            use $($module)::+::{ParseError, ParseErrorKind, Symbol, Target};
            use $crate::{Align, ByteOrder, Dialect, InstructionSet, Lookup, Org, Rejection, Site, Value};
            use ::std::{option::Option, result::Result, vec::Vec};

            impl $name {
                /// The instruction set of `target`.
                pub fn new(target: Target) -> Self {
                    let (own, mut dialect) = (target.dialect(), Dialect::default());
                    let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
                    (dialect.comments, dialect.line_comments) = (owned(own.comments), owned(own.line_comments));
                    dialect.separators = owned(own.separators);
                    (dialect.name_signs, dialect.here) = (own.name_signs.into(), own.current_address.into());
                    dialect.hex = (own.hex.prefix.into(), own.hex.suffix.into());
                    dialect.byte_order = if target.is_big_endian() { ByteOrder::Big } else { ByteOrder::Little };
                    dialect.alignment = target.alignment();
                    dialect.nops.extend(own.nops.iter().filter_map(|nop| Some(target.assemble(nop).ok()?.bytes().to_vec())));
                    dialect.word_size = (own.word_size != 0).then_some(own.word_size.into());
                    dialect.align = if own.align_is_exponent { Align::Exponent } else { Align::Bytes };
                    dialect.org = if own.org_is_address { Org::Address } else { Org::Offset };
                    dialect.directives.extend(own.directives.iter().map(|&(name, usual)| (name.into(), usual.into())));
                    dialect.ignored_statements = owned(own.ignored_statements);
                    dialect.bare_labels = own.bare_labels;
                    Self { target, dialect, skips_whole: false }
                }

                pub(crate) fn symbol(value: Option<Value>) -> Option<Symbol> {
                    value.map(|value| match value {
                        Value::Constant(number) => Symbol::Constant(number),
                        Value::Label(address) => Symbol::Label(address),
                        Value::Distance(number) => Symbol::Distance(number),
                    })
                }

                pub(crate) fn rejection(error: ParseError) -> Rejection<ParseError> {
                    let is_undefined = error.kind() == ParseErrorKind::UndefinedSymbol;
                    Rejection { column: error.column(), is_undefined, error }
                }
            }

            impl InstructionSet for $name {
                type Error = ParseError;

                fn dialect(&self) -> &Dialect {
                    &self.dialect
                }

                fn evaluate(&self, text: &str, symbols: Lookup<'_>) -> Result<(Value, usize), Rejection<ParseError>> {
                    let evaluated = self.target.evaluate(text, &|name| Self::symbol(symbols(name)));
                    Ok(match evaluated.map_err(Self::rejection)? {
                        (Symbol::Constant(number), len) => (Value::Constant(number), len),
                        (Symbol::Label(address), len) => (Value::Label(address), len),
                        (Symbol::Distance(number), len) => (Value::Distance(number), len),
                    })
                }

                fn assemble(&self, text: &str, site: &Site<'_>, out: &mut Vec<u8>) -> Result<(), Rejection<ParseError>> {
                    let symbols = |name: &str| Self::symbol(site.symbol(name));
                    let expansion = self.target.expand_at(text, site.address(), &symbols).map_err(Self::rejection)?;
                    expansion.warning().into_iter().for_each(|warning| site.warn(warning.column(), warning));
                    expansion.for_each(|instruction| out.extend_from_slice(instruction.bytes()));
                    Ok(())
                }

                #[inline]
                fn assemble_plain(&self, text: &str, constants: Lookup<'_>, out: &mut Vec<u8>) -> bool {
                    let expansion = self.target.expand_anywhere(text, &|name| Self::symbol(constants(name)));
                    let Some(all) = expansion.filter(|it| it.warning().is_none()) else { return false };
                    all.for_each(|instruction| out.extend_from_slice(instruction.bytes()));
                    true
                }
            }
        };
    };
}

/// Makes a type from [`instruction_set!`] a [`Decoder`](crate::disasm::Decoder) too: `decoder!(Riscv for rv32imc)`.
#[macro_export]
macro_rules! decoder {
    ($name:ident for $($module:ident)::+) => {
        const _: () = {
            use $($module)::+::{DecodeError, Direction, Extent, Flow, Instruction, Text, Value};
            use $crate::disasm::{self as shown, Decoder, Facts};
            use ::std::{ops::Range, option::Option, result::Result};

            impl Decoder for $name {
                type Instruction = Instruction;
                type DecodeError = DecodeError;
                type Text = Text;

                #[inline]
                fn decode(&self, bytes: &[u8]) -> Result<Instruction, DecodeError> {
                    self.target.decode(bytes)
                }

                #[inline]
                fn size(&self, instruction: &Instruction) -> usize {
                    instruction.size()
                }

                fn size_of_invalid(&self, cause: &DecodeError) -> usize {
                    if self.skips_whole { cause.size() } else { 0 }
                }

                fn mnemonic(&self, instruction: &Instruction) -> &str {
                    instruction.mnemonic()
                }

                #[inline]
                fn print<'t>(&self, instruction: &Instruction, address: u64, text: &'t mut Text) -> (&'t [u8], Option<Range<usize>>) {
                    instruction.print_at(address, text);
                    (text.as_bytes(), text.target_range())
                }

                #[inline]
                fn branch_target(&self, instruction: &Instruction, address: u64) -> Option<u64> {
                    instruction.branch_target(address)
                }

                #[allow(unreachable_patterns, reason = "the enums are open only to other crates")]
                fn describe(&self, instruction: &Instruction, facts: &mut Facts<'_>) {
                    facts.opcode(instruction.opcode().name());
                    let operands = instruction.form().desc().operands().zip(instruction.operands());
                    facts.operands(operands.filter_map(|(info, operand)| {
                        let value = match operand.value() {
                            Value::Absent => return None,
                            Value::Reg(register) => shown::Operand::Register(register),
                            Value::RegList(list) => shown::Operand::Registers(list.iter().collect()),
                            Value::Int(number) => shown::Operand::Integer(number),
                            Value::Float(number) => shown::Operand::Float(number),
                            Value::Literal(bits) => shown::Operand::Literal(bits),
                            Value::Raw(bits) => shown::Operand::Raw(bits),
                            Value::Keyword(keyword) => shown::Operand::Keyword(keyword.name()),
                            Value::Operation(opcode) => shown::Operand::Opcode(opcode.name()),
                            _ => shown::Operand::Unknown,
                        };
                        Some((info.name(), value, operand.modifiers().names()))
                    }));
                    let extent = |(register, extent)| match extent {
                        Extent::Exact => (register, shown::Extent::Exact),
                        Extent::AtLeast => (register, shown::Extent::AtLeast),
                        Extent::AtMost => (register, shown::Extent::AtMost),
                        Extent::Indexed => (register, shown::Extent::Indexed),
                        Extent::MaybeIndexed => (register, shown::Extent::MaybeIndexed),
                        _ => (register, shown::Extent::Unknown),
                    };
                    let lists = [instruction.reads(), instruction.writes()];
                    facts.registers(lists.map(|list| list.with_extents().map(extent)));
                    if !instruction.reads().is_complete() {
                        facts.unknown_registers();
                    }
                    facts.memory(instruction.memory_accesses().map(|access| {
                        let is_load = access.direction == Direction::Load;
                        let direction = if is_load { shown::Direction::Load } else { shown::Direction::Store };
                        (direction, access.space.map(|space| space.name()))
                    }));
                    facts.flow(match instruction.flow() {
                        Flow::Next => shown::Flow::Next,
                        Flow::Branch => shown::Flow::Branch,
                        Flow::ConditionalBranch => shown::Flow::ConditionalBranch,
                        Flow::Call => shown::Flow::Call,
                        Flow::Return => shown::Flow::Return,
                        Flow::End => shown::Flow::End,
                        #[allow(unreachable_patterns, reason = "most instruction sets have no other")]
                        _ => shown::Flow::Unknown,
                    });
                }
            }
        };
    };
}
