// All that a target says about some bytes and lines. It is included beside each binding of the run time.

fn facts(it: &Instruction) -> String {
    let constants: Vec<_> = (0..it.operands().len()).map(|index| (it.constant(index), it.value_type(index))).collect();
    let registers = [it.reads(), it.writes()].map(|all| all.with_extents().collect::<Vec<_>>());
    let memory: Vec<_> = it.memory_accesses().collect();
    let (form, bytes, legal, address) = (it.form(), it.bytes(), it.validate(), (it.flow(), it.branch_target(0x1000)));
    let mut text = Text::new();
    it.print_at(0x1000, &mut text);
    let placed = (text.as_str(), text.target_range());
    format!("`{it}` `{it:#}` {placed:?} {form:?} {bytes:02x?} {it:?} {constants:?} {registers:?} {memory:?} {legal:?} {address:?}")
}

/// A line for each word, which is decoded and encoded again, and for each line, which is assembled.
pub fn observe(target: &Target, words: &[Vec<u8>], lines: &[String]) -> Vec<String> {
    let mut seen: Vec<Operand> = vec![0.into(), (-1).into(), 300.into(), 0.5.into(), i64::MIN.into(), Operand::ABSENT];
    let mut answers = Vec::new();
    for (turn, word) in words.iter().enumerate() {
        let decoded = target.decode(word).map(|it| {
            let mut operands: Vec<_> = it.operands().collect();
            let same = target.encode(it.form(), &operands).map(|again| again.bytes().to_vec());
            // One operand takes the value that some other had.
            seen.extend(&operands);
            let index = turn % operands.len().max(1);
            operands.iter_mut().skip(index).take(1).for_each(|operand| *operand = seen[turn * 7919 % seen.len()]);
            let other = target.encode(it.form(), &operands).map(|again| again.bytes().to_vec());
            format!("{} encodes to {same:02x?}, and with {operands:?} to {other:02x?}", facts(&it))
        });
        answers.push(format!("{word:02x?}: {}", decoded.unwrap_or_else(|error| format!("{error:?}"))));
    }
    for line in lines {
        let symbols = |name: &str| (name == "there").then_some(Symbol::Label(0x1010));
        let parsed = target.assemble_with_warning(line, 0x1000, &symbols);
        answers.push(format!("{line:?}: {:02x?}", parsed.map(|(it, warning)| (it.form(), it.bytes().to_vec(), warning))));
    }
    answers
}
