//! The keys that a run time reads in metadata, and their types. Other keys may have any value.

use rmpv::Value;

use super::yaml::{Contents, Fault, Node};

enum Type {
    Integer,
    Boolean,
    /// Compilers have written these as numbers and as booleans.
    Flag,
    Text,
    /// One of these words. One that ends with `_` stands for all that start with it.
    Word(&'static [&'static str]),
    /// A list, of a fixed length or of any.
    List(&'static Type, Option<usize>),
    /// The keys that a map must have, and those that it may.
    Map(&'static [(&'static str, Type)], &'static [(&'static str, Type)]),
}

use Type::{Boolean, Flag, Integer, List, Map, Text, Word};

const ACCESS: Type = Word(&["read_only", "write_only", "read_write"]);
const VALUE_KIND: Type =
    Word(&["by_value", "global_buffer", "dynamic_shared_pointer", "sampler", "image", "pipe", "queue", "hidden_"]);

const ARGUMENT: Type = Map(
    &[(".size", Integer), (".offset", Integer), (".value_kind", VALUE_KIND)],
    &[
        (".name", Text),
        (".type_name", Text),
        (".pointee_align", Integer),
        (".address_space", Word(&["private", "global", "constant", "local", "generic", "region"])),
        (".access", ACCESS),
        (".actual_access", ACCESS),
        (".is_const", Boolean),
        (".is_restrict", Boolean),
        (".is_volatile", Boolean),
        (".is_pipe", Boolean),
    ],
);

const KERNEL: Type = Map(
    &[
        (".name", Text),
        (".symbol", Text),
        (".kernarg_segment_size", Integer),
        (".kernarg_segment_align", Integer),
        (".group_segment_fixed_size", Integer),
        (".private_segment_fixed_size", Integer),
        (".wavefront_size", Integer),
        (".sgpr_count", Integer),
        (".vgpr_count", Integer),
        (".max_flat_workgroup_size", Integer),
    ],
    &[
        (".args", List(&ARGUMENT, None)),
        (".language", Text),
        (".language_version", List(&Integer, Some(2))),
        (".reqd_workgroup_size", List(&Integer, Some(3))),
        (".workgroup_size_hint", List(&Integer, Some(3))),
        (".vec_type_hint", Text),
        (".device_enqueue_symbol", Text),
        (".uses_dynamic_stack", Flag),
        (".workgroup_processor_mode", Flag),
        (".uniform_work_group_size", Flag),
        (".sgpr_spill_count", Integer),
        (".vgpr_spill_count", Integer),
    ],
);

const ROOT: Type = Map(
    &[("amdhsa.version", List(&Integer, Some(2))), ("amdhsa.kernels", List(&KERNEL, None))],
    &[("amdhsa.printf", List(&Text, None))],
);

/// Checks the metadata of an HSA code object. A scalar that must be text becomes text, whatever it looks like.
pub(crate) fn check(root: &mut Node) -> Result<(), Fault> {
    check_node(root, "the document", &ROOT)
}

fn check_node(node: &mut Node, name: &str, wanted: &Type) -> Result<(), Fault> {
    let is_word =
        |words: &[&str], text: &str| words.iter().any(|&it| text == it || it.ends_with('_') && text.starts_with(it));
    match (wanted, &mut node.contents) {
        (Integer | Flag, Contents::Scalar(Value::Integer(_), _))
        | (Boolean | Flag, Contents::Scalar(Value::Boolean(_), _)) => {}
        (Text, Contents::Scalar(value, text)) => *value = text.as_str().into(),
        (Word(words), Contents::Scalar(_, text)) if is_word(words, text) => {}
        (List(item, length), Contents::List(items)) if length.is_none_or(|length| length == items.len()) => {
            let name = format!("an item of {name}");
            items.iter_mut().try_for_each(|node| check_node(node, &name, item))?;
        }
        (Map(required, optional), Contents::Map(pairs)) => {
            for (index, (key, wanted)) in required.iter().chain(*optional).enumerate() {
                match pairs.iter_mut().find(|(known, _)| known.as_str() == Some(key)) {
                    Some((_, node)) => check_node(node, key, wanted)?,
                    None if index < required.len() => return Err((node.line, format!("{name} lacks {key}"))),
                    None => {}
                }
            }
        }
        _ => return Err((node.line, format!("{name} must be {}", describe(wanted)))),
    }
    Ok(())
}

fn describe(wanted: &Type) -> String {
    match wanted {
        Integer => "an integer".into(),
        Boolean | Flag => "true or false".into(),
        Text => "text".into(),
        Word(words) => format!("one of {}", words.join(", ")) + if words.contains(&"hidden_") { "..." } else { "" },
        List(_, Some(length)) => format!("a list of {length}"),
        List(_, None) => "a list".into(),
        Map(..) => "a map".into(),
    }
}
