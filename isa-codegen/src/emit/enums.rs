//! Emits the enums of an instruction set.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    EmitError, Module,
    enumeration::{Enumeration, Variant},
    names,
};
use crate::{lower::Lowered, model::Isa, parallel};

/// The enums. Those of parts that are left out are empty.
pub(super) struct Enums<'a> {
    pub opcodes: Enumeration<'a>,
    pub operand_types: Enumeration<'a>,
    pub sched_classes: Enumeration<'a>,
    pub memory_spaces: Enumeration<'a>,
    pub registers: Enumeration<'a>,
    pub classes: Enumeration<'a>,
    pub features: Enumeration<'a>,
    pub processors: Enumeration<'a>,
    pub files: Enumeration<'a>,
    pub keywords: Enumeration<'a>,
    pub value_types: Enumeration<'a>,
    /// How many of them, in this order, the output has.
    count: usize,
}

impl<'a> Enums<'a> {
    pub fn new(isa: &'a Isa, lowered: Option<&'a Lowered>) -> Self {
        let encodings = lowered.and_then(|lowered| lowered.encodings.as_ref());
        let codec = || encodings.into_iter().map(|encodings| encodings.codec);
        let described = |name: &'a str, text: &str| Variant { doc: names::markdown(text), ..Variant::named(name) };
        let opcodes = isa.opcodes.iter().map(|opcode| {
            let mut doc = names::code_span(&opcode.mnemonic);
            if !opcode.summary.is_empty() {
                doc += if doc.is_empty() { "" } else { ": " };
                doc += &names::markdown(&opcode.summary);
            }
            let (number, other_names) = (Some(opcode.number), &*opcode.other_names);
            Variant { doc, number, other_names, ..Variant::named(opcode.public_name()) }
        });
        let operand_types =
            lowered.into_iter().flat_map(|it| &it.descriptors.operand_types).map(|name| Variant::named(name));
        let processors = isa.processors.iter().map(|processor| Variant {
            spelling: Some(names::pascal_case(&processor.name)),
            doc: names::code_span(&processor.name),
            ..Variant::named(&processor.name)
        });
        let named_file = described("Named", "The registers that have a name and lie in no other file.");
        let files = codec().flat_map(|codec| &codec.register_files).map(|file| Variant::named(&file.name));
        let keywords = encodings
            .into_iter()
            .flat_map(|it| &it.keywords)
            .map(|text| Variant { doc: names::code_span(text), ..Variant::named(text) });
        let value_types = codec().flat_map(|codec| &codec.value_types).map(|it| Variant::named(&it.name));
        Self {
            opcodes: Enumeration::new("Opcode", "An operation.", opcodes),
            operand_types: Enumeration::new("OperandType", "What kind of value an operand holds.", operand_types),
            sched_classes: Enumeration::new(
                "SchedClass",
                "Operations that are scheduled alike.",
                isa.sched_classes.iter().map(|it| Variant::named(&it.name)),
            ),
            memory_spaces: Enumeration::new(
                "MemorySpace",
                "An address space.",
                isa.memory_spaces.iter().map(|it| described(&it.name, &it.description)),
            ),
            registers: Enumeration::new(
                "Register",
                "A register with a name of its own.",
                isa.registers.iter().map(|it| Variant::named(&it.name)),
            ),
            classes: Enumeration::new(
                "RegisterClass",
                "A set of registers that an operand may name.",
                isa.register_classes.iter().map(|it| Variant::named(&it.name)),
            ),
            features: Enumeration::new(
                "Feature",
                "Something that a processor may have or lack.",
                isa.features.iter().map(|it| described(&it.name, &it.description)),
            ),
            processors: Enumeration::new("Processor", "A processor, as `-mcpu` names it.", processors),
            files: Enumeration::new("RegFile", "A file of numbered registers.", [named_file].into_iter().chain(files)),
            keywords: Enumeration::new(
                "Keyword",
                "A word that is the value of an operand. Its name is its spelling in assembly text.",
                keywords,
            ),
            value_types: Enumeration::new("ValueType", "A kind of data that operands supply or receive.", value_types),
            count: if encodings.is_some() {
                11
            } else if lowered.is_some() {
                8
            } else {
                1
            },
        }
    }

    /// Those that the output has.
    pub fn all(&self) -> Vec<&Enumeration<'a>> {
        let Self {
            opcodes, operand_types, sched_classes, memory_spaces, registers, classes, features, processors, ..
        } = self;
        let described =
            [opcodes, operand_types, sched_classes, memory_spaces, registers, classes, features, processors];
        described.into_iter().chain([&self.files, &self.keywords, &self.value_types]).take(self.count).collect()
    }

    pub fn module(&self) -> Result<Module, EmitError> {
        let modules = parallel::map(&self.all(), |it| match it.name {
            "Opcode" => it.module(numbering(it), TokenStream::new()),
            "Feature" => it.module(feature_methods(), TokenStream::new()),
            "Processor" => it.module(processor_methods(), quote!(.or_else(|| Self::parse(name).ok()))),
            _ => it.module(TokenStream::new(), TokenStream::new()),
        });
        let modules = modules.into_iter().collect::<Result<Vec<_>, _>>()?;
        let exports: String = modules.iter().map(|module| format!("pub use self::{}::*;\n", module.name)).collect();
        let private = modules.into_iter().map(|module| Module { is_public: false, ..module });
        Ok(Module::new("enums", "An enum for each kind of thing that the description names.")
            .with_text(&exports)
            .with_children(private))
    }
}

fn numbering(opcodes: &Enumeration) -> TokenStream {
    let number = if opcodes.identifiers.is_empty() { quote!(match self {}) } else { quote!(self as u32) };
    quote! {
        impl Opcode {
            /// The number, which is also the discriminant.
            #[inline]
            pub const fn number(self) -> u32 {
                #number
            }
            /// The operation with this number.
            #[inline]
            pub fn from_number(number: u32) -> Option<Self> {
                let in_place = VARIANTS.get(number as usize).filter(|opcode| opcode.number() == number).copied();
                in_place.or_else(|| {
                    let index = VARIANTS.binary_search_by_key(&number, |opcode| opcode.number());
                    index.ok().map(|index| VARIANTS[index])
                })
            }
        }
    }
}

fn feature_methods() -> TokenStream {
    quote! {
        impl Feature {
            /// The feature that `-mattr` spells `flag`, in upper or lower case.
            pub fn from_flag(flag: &str) -> Option<Self> {
                Isa.feature_with_flag(flag)
            }
        }
    }
}

fn processor_methods() -> TokenStream {
    quote! {
        impl Processor {
            /// The processor that `-mcpu` spells `name`.
            ///
            /// # Errors
            /// [`TargetError::UnknownProcessor`] if that is neither a name nor an alias.
            pub fn parse(name: &str) -> Result<Self, TargetError> {
                Isa.processor_named(name)
            }
        }
    }
}
