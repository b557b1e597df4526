//! Emits the copy of the run time. Its files go out as they are, and only the declarations of modules are made here.

use isa_runtime::sources::Folder;

use super::Module;

/// The module `runtime`, with each of `folders` and the Cargo feature that it needs.
pub(super) fn module(folders: &[(&Folder, Option<&str>)]) -> Module {
    let doc = "The run time, which is the same for every instruction set. It is a copy of the crate `isa-runtime`.";
    let children = folders.iter().map(|&(folder, feature)| {
        let file = |&(name, source): &(&str, &str)| Module {
            name: name.to_owned(),
            source: source.replace("\r\n", "\n"),
            ..Module::default()
        };
        (parent(folder.name, "", folder.files.iter().map(|it| (file(it), None)), "super::*"), feature)
    });
    parent("runtime", doc, children, "super::isa::binding::*")
}

/// A module that passes on the items of its children, and gives them what `outside` has.
fn parent<'a>(
    name: &str,
    doc: &str,
    children: impl Iterator<Item = (Module, Option<&'a str>)>,
    outside: &str,
) -> Module {
    let mut module = Module { source: String::new(), ..Module::new(name, doc) };
    // Which of them have items to pass on is the run time's own business.
    module.attributes.push("#[allow(unused_imports)]".to_owned());
    for (child, feature) in children {
        let gate = Module::default().gated(feature).attributes;
        gate.iter().for_each(|attribute| module.source.extend([attribute, "\n"]));
        module.source += &format!("pub use self::{}::*;\n", child.name);
        module.children.push(Module { is_public: false, ..child.gated(feature) });
    }
    module.with_text(&format!("use {outside};\n"))
}
