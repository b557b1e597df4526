//! Tells whether two instructions mean the same, though their bytes may differ.

use isa_runtime::{EncodeError, Instruction, Operand, Target, Value};

/// An operand, and the bits that it supplies if it is a constant.
type Supplied = (Operand, Option<u64>);

fn supplied(instruction: &Instruction, index: usize) -> Supplied {
    (instruction.operands().nth(index).unwrap_or(Operand::ABSENT), instruction.constant(index))
}

/// A number means the same in a literal as in a code of its own.
fn is_same((a, a_bits): Supplied, (b, b_bits): Supplied) -> bool {
    let is_equal = a.value() == b.value() && !matches!(a.value(), Value::Literal(_));
    a.modifiers() == b.modifiers() && (is_equal || a_bits.is_some() && a_bits == b_bits)
}

/// The first operand that differs between two instructions of one form.
pub(crate) fn first_difference(a: &Instruction, b: &Instruction) -> Option<usize> {
    (0..a.operands().len()).find(|&index| !is_same(supplied(a, index), supplied(b, index)))
}

/// The operands that are given in `a`, and whose values `b` has nowhere. Forms need not agree on names or on order.
pub(crate) fn unmatched(a: &Instruction, b: &Instruction) -> Vec<usize> {
    let others: Vec<_> = (0..b.operands().len()).map(|index| supplied(b, index)).collect();
    let is_matched = |index| others.iter().any(|&other| is_same(supplied(a, index), other));
    (0..a.operands().len()).filter(|&index| is_given(a, index) && !is_matched(index)).collect()
}

fn is_given(instruction: &Instruction, index: usize) -> bool {
    let operand = instruction.operands().nth(index);
    let default = instruction.form().desc().operands().nth(index).and_then(|info| info.default());
    operand != Some(Operand::ABSENT) && operand != default
}

/// Whether it keeps to the rules only by having a literal for a number that has a code of its own.
pub(crate) fn is_illegal_in_short(target: &Target, instruction: &Instruction) -> bool {
    let shortened = instruction.operands().map(|operand| match operand.value() {
        Value::Literal(bits) => Operand::from(bits as i64).with_modifiers(operand.modifiers()),
        _ => operand,
    });
    matches!(target.encode(instruction.form(), &shortened.collect::<Vec<_>>()), Err(EncodeError::Rule(_)))
}

/// Whether `parsed`, of another form than `original`, is another encoding of it.
pub(crate) fn is_other_encoding(
    original: &Instruction,
    parsed: &Instruction,
    print: fn(&Instruction) -> String,
) -> bool {
    let both = [original, parsed];
    // Two operations can be the short and the long form of one, but nothing else tells what they compute.
    let effects = |it: &Instruction| (it.flow(), it.memory_accesses().collect::<Vec<_>>());
    let is_one_operation = original.opcode() == parsed.opcode()
        || original.size() != parsed.size() && effects(original) == effects(parsed);
    // A distance that counts from the end is the same in forms of different sizes.
    let from_end = |it: &Instruction| it.branch_target(0).map(|target| target.wrapping_sub(it.size() as u64));
    let is_one_target = original.branch_target(0) == parsed.branch_target(0) || from_end(original) == from_end(parsed);
    if !is_one_operation || !is_one_target && both.iter().all(|it| it.branch_target(0).is_some()) {
        return false;
    }
    let [text, other_text] = both.map(print);
    if text == other_text {
        return true;
    }
    // Punctuation tells addressing modes apart, unless it goes with an operand that is left out or with another spelling.
    let is_whole = |it: &Instruction| (0..it.operands().len()).all(|index| is_given(it, index));
    let is_one_spelling = text.split(' ').next() == other_text.split(' ').next();
    let is_mark = |c: &char| c.is_ascii_punctuation() && !"_.+-$%".contains(*c);
    let is_other_mode = is_one_spelling && text.chars().filter(is_mark).ne(other_text.chars().filter(is_mark));
    unmatched(original, parsed).is_empty() && !(is_other_mode && both.into_iter().all(is_whole))
}
