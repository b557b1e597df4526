//! ELF notes.

/// The owner and the type of a note.
pub(crate) type Kind<'a> = (&'a [u8], u32);

pub(crate) const METADATA: Kind<'_> = (b"AMDGPU\0", 32);
pub(crate) const TARGET_NAME: Kind<'_> = (b"AMD\0", 11);

pub(crate) fn append((owner, number): Kind<'_>, contents: &[u8], out: &mut Vec<u8>) {
    out.extend([owner.len() as u32, contents.len() as u32, number].map(u32::to_le_bytes).as_flattened());
    for part in [owner, contents] {
        out.extend_from_slice(part);
        out.resize(out.len().next_multiple_of(4), 0);
    }
}

/// The notes that a section consists of, if [`append`] would give it back from them.
pub(crate) fn split(section: &[u8]) -> Option<Vec<(Kind<'_>, &[u8])>> {
    let (mut notes, mut rest) = (Vec::new(), section);
    while !rest.is_empty() {
        let mut word = || rest.split_off(..4)?.try_into().ok().map(u32::from_le_bytes);
        let (owner, contents, number) = (word()? as usize, word()? as usize, word()?);
        let mut part = |size: usize| {
            let (part, padding) = rest.split_off(..size.checked_next_multiple_of(4)?)?.split_at(size);
            padding.iter().all(|&byte| byte == 0).then_some(part)
        };
        notes.push(((part(owner)?, number), part(contents)?));
    }
    Some(notes)
}
