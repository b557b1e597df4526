//! Collects instructions, data and labels, and lays them out.

use core::{iter, panic::Location};

use super::{Argument, BuildError, BuildErrorKind, Call, Callee, EncodeError, Instruction, NamedArguments, Target};

/// After so many passes an instruction may no longer shrink, which makes the layout end.
const FREE_PASSES: usize = 4;
/// The most bytes of data in one item.
const CHUNK: usize = 64;

/// Where a [`Builder`] keeps what it is given. A `Vec` is one; so is an array with a length, where there is no allocator.
pub trait Storage: Extend<Item> + AsMut<[Item]> {}

impl<S: Extend<Item> + AsMut<[Item]>> Storage for S {}

/// Something in a [`Storage`]. An instruction takes one, and one more for each operand.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    content: Content,
    /// Its bytes in the code, as far as they are known.
    size: usize,
}

#[derive(Clone, Copy, Debug)]
enum Content {
    /// With its instruction or alias, once that is encoded.
    Call(Call, Option<Instruction>),
    Argument(&'static str, Argument),
    Bytes([u8; CHUNK]),
    /// A boundary, and what to fill up to it with.
    Padding(usize, Instruction),
    /// What a label is. It has an address once it is set.
    Label(Option<u64>),
    /// Where the label at this position is set.
    SetLabel(usize),
    Nothing,
}

/// A place in the code of one [`Builder`], which instructions can name before it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(usize);

impl From<Label> for Argument {
    fn from(Label(position): Label) -> Self {
        Self::Label(position)
    }
}

/// Writes machine code, with a method for each mnemonic.
///
/// A method takes the operands in the order of assembly text, and its result has a method for each one that may be left
/// out. [`finish`](Self::finish) chooses the forms, works out the distances to labels, and reports an error with
/// its place in your program.
#[derive(Clone, Debug)]
pub struct Builder<S> {
    target: Target,
    items: S,
    /// The first label that was set twice.
    fault: Option<BuildError>,
}

impl<S: Storage> Builder<S> {
    /// Starts code for `target`, as in `Builder::new(&target, Vec::new())`.
    pub fn new(target: &Target, storage: S) -> Self {
        Self { target: *target, items: storage, fault: None }
    }

    fn push_item(&mut self, content: Content, size: usize) -> usize {
        let position = self.items.as_mut().len();
        self.items.extend([Item { content, size }]);
        position
    }

    /// A label that is not set yet.
    pub fn new_label(&mut self) -> Label {
        Label(self.push_item(Content::Label(None), 0))
    }

    /// Makes `label` stand for what is added next.
    #[track_caller]
    pub fn set_label(&mut self, Label(position): Label) {
        if let Some(Item { content: Content::Label(address @ None), .. }) = self.items.as_mut().get_mut(position) {
            *address = Some(0);
            self.push_item(Content::SetLabel(position), 0);
        } else {
            let kind = BuildErrorKind::LabelSetTwice;
            self.fault.get_or_insert(BuildError { location: Location::caller(), method: "set_label", kind });
        }
    }

    /// A new label that stands for what is added next.
    pub fn label_here(&mut self) -> Label {
        let label = self.new_label();
        self.set_label(label);
        label
    }

    /// Adds bytes as they are: data, or those of an [`Instruction`].
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(CHUNK) {
            let mut padded = [0; CHUNK];
            padded[..chunk.len()].copy_from_slice(chunk);
            self.push_item(Content::Bytes(padded), chunk.len());
        }
    }

    /// Repeats `filler` up to the next address that is a multiple of `boundary`. Zeros come first where it does not fit.
    pub fn align_with(&mut self, boundary: usize, filler: &Instruction) {
        self.push_item(Content::Padding(boundary.max(1), *filler), 0);
    }

    /// What each generated method does.
    #[doc(hidden)]
    #[track_caller]
    pub fn add_call(
        &mut self,
        method: &'static str,
        callee: Callee,
        arguments: &[(&'static str, Argument)],
    ) -> Added<'_, S> {
        let position = self.push_item(Content::Call(Call { method, callee, location: Location::caller() }, None), 0);
        arguments.iter().fold(Added { builder: self, position }, |added, &(name, argument)| added.with(name, argument))
    }

    /// Lays the code out from `address`. Each instruction takes its first form that fits. The builder can go on afterwards.
    ///
    /// # Errors
    /// For a call whose instruction cannot be encoded, or that misuses a label.
    pub fn finish(&mut self, address: u64) -> Result<Code<'_>, BuildError> {
        self.fault.map_or(Ok(()), Err)?;
        lay_out(&self.target, self.items.as_mut(), address)?;
        Ok(Code { target: &self.target, items: self.items.as_mut() })
    }
}

/// The instruction that was last added to a [`Builder`].
#[derive(Debug)]
pub struct Added<'a, S> {
    builder: &'a mut Builder<S>,
    position: usize,
}

impl<S: Storage> Added<'_, S> {
    /// Gives it an operand, in place of any of the same name.
    #[doc(hidden)]
    pub fn with(self, name: &'static str, argument: Argument) -> Self {
        let is_same = |item: &&mut Item| matches!(item.content, Content::Argument(own, _) if own == name);
        match self.builder.items.as_mut().iter_mut().skip(self.position).find(is_same) {
            Some(item) => item.content = Content::Argument(name, argument),
            None => _ = self.builder.push_item(Content::Argument(name, argument), 0),
        }
        self
    }

    /// Encodes it now, so that a program can choose other code if it does not fit. One that names a label or an address
    /// has to wait for [`finish`](Builder::finish), and passes.
    ///
    /// # Errors
    /// If it cannot be encoded. It is then taken out again.
    pub fn check(self) -> Result<(), BuildError> {
        let items = self.builder.items.as_mut();
        if names_a_place(items, self.position) {
            return Ok(());
        }
        encode(&self.builder.target, items, self.position, 0, 0)
            .inspect_err(|_| items[self.position..].fill(Item { content: Content::Nothing, size: 0 }))
    }
}

/// The arguments of the call at `position`.
fn arguments(items: &[Item], position: usize) -> impl NamedArguments + '_ {
    let rest = items.iter().skip(position + 1);
    rest.map_while(
        |item| if let Content::Argument(name, argument) = item.content { Some((name, argument)) } else { None },
    )
}

fn names_a_place(items: &[Item], position: usize) -> bool {
    arguments(items, position).any(|(_, argument)| matches!(argument, Argument::Label(_) | Argument::Address(_)))
}

fn address_of(items: &[Item], label: usize) -> Option<u64> {
    if let Content::Label(address) = items.get(label)?.content { address } else { None }
}

/// Encodes the call at `position` in at least `least` bytes.
fn encode(target: &Target, items: &mut [Item], position: usize, address: u64, least: usize) -> Result<(), BuildError> {
    let Content::Call(call, _) = items[position].content else { return Ok(()) };
    let placed = arguments(items, position).map(|(name, argument)| match argument {
        Argument::Label(label) => (name, address_of(items, label).map_or(argument, Argument::Address)),
        _ => (name, argument),
    });
    if placed.clone().any(|(_, argument)| matches!(argument, Argument::Label(_))) {
        return Err(call.error(BuildErrorKind::LabelNotSet));
    }
    let line = call.encode(target, placed, address, least).map_err(|error| match error {
        EncodeError::NotOnTarget(_) if least != 0 => call.error(BuildErrorKind::Unsettled),
        _ => call.error(error),
    })?;
    let size = target.size_of_line(&line).map_err(|error| call.error(error))?;
    items[position] = Item { content: Content::Call(call, Some(line)), size };
    Ok(())
}

/// Gives labels their addresses, and padding its size.
fn place_labels(items: &mut [Item], mut address: u64) {
    for position in 0..items.len() {
        match items[position].content {
            Content::SetLabel(label) => items[label].content = Content::Label(Some(address)),
            Content::Padding(boundary, _) => {
                items[position].size = (boundary - (address % boundary as u64) as usize) % boundary;
            }
            _ => {}
        }
        address = address.wrapping_add(items[position].size as u64);
    }
}

fn lay_out(target: &Target, items: &mut [Item], start: u64) -> Result<(), BuildError> {
    // Sizes start small, so that no branch is longer than it must be.
    for position in 0..items.len() {
        match items[position].content {
            Content::Call(call, _) if names_a_place(items, position) => items[position].size = call.least_size(target),
            Content::Call(_, None) => encode(target, items, position, 0, 0)?,
            _ => {}
        }
    }
    let mut pass = 0;
    loop {
        place_labels(items, start);
        let (mut address, mut outcome, mut is_settled) = (start, Ok(()), true);
        for position in 0..items.len() {
            let size = items[position].size;
            if matches!(items[position].content, Content::Call(..)) && names_a_place(items, position) {
                outcome =
                    outcome.and(encode(target, items, position, address, if pass < FREE_PASSES { 0 } else { size }));
                is_settled &= items[position].size == size;
            }
            address = address.wrapping_add(size as u64);
        }
        // Until then, a distance that does not fit may be one that the code will not have.
        if is_settled {
            return outcome;
        }
        pass += 1;
    }
}

/// The code of a [`Builder`], laid out.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    target: &'a Target,
    items: &'a [Item],
}

impl<'a> Code<'a> {
    /// The number of bytes.
    pub fn size(&self) -> usize {
        self.items.iter().map(|item| item.size).sum()
    }

    /// The address of `label`, if it is set.
    pub fn address_of(&self, Label(position): Label) -> Option<u64> {
        address_of(self.items, position)
    }

    /// The bytes.
    pub fn bytes(&self) -> impl Iterator<Item = u8> + use<'a> {
        let target = self.target;
        self.items.iter().filter(|item| item.size != 0).flat_map(move |Item { content, size }| {
            let (line, zeros, pattern) = match content {
                Content::Call(_, line) => (*line, 0, &[][..]),
                Content::Bytes(bytes) => (None, 0, &bytes[..]),
                Content::Padding(_, filler) => (None, size % filler.size(), filler.bytes()),
                _ => (None, 0, &[][..]),
            };
            let instructions =
                line.and_then(|line| target.isa.instructions_of(target, line).ok()).into_iter().flatten();
            let code = instructions.flat_map(|it| it.bits().0.into_iter().take(it.size()));
            code.chain(iter::repeat_n(0, zeros)).chain(pattern.iter().copied().cycle()).take(*size)
        })
    }
}
