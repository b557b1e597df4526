//! Converts one instruction a line, between text and hexadecimal bytes.
//!
//! Each line of input gets exactly one line of output: the result, or `error: ` and the cause. A blank line stays blank.

use std::{io, mem, str};

use amdgpu_isa::{MAX_SIZE, ParseWarning, Target, Text};

use crate::{buffer::Buffer, parallel, text};

/// How many lines were converted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All lines.
    pub lines: usize,
    /// Those that were answered with an error.
    pub errors: usize,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.errors += other.errors;
    }
}

/// A line whose bytes are not quite what its text asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The line of the input, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What was changed.
    pub cause: ParseWarning,
}

/// Answers each instruction with its bytes, such as `910389be`.
///
/// # Errors
/// If `out` fails.
pub fn assemble(target: &Target, input: &[u8], out: &mut (dyn io::Write + Send)) -> io::Result<Tally> {
    assemble_with_warnings(target, input, out, &mut drop)
}

/// Like [`assemble`], and passes each warning to `warn`, in the order of the lines.
///
/// # Errors
/// If `out` fails.
pub fn assemble_with_warnings(
    target: &Target,
    input: &[u8],
    out: &mut (dyn io::Write + Send),
    warn: &mut (dyn FnMut(Warning) + Send),
) -> io::Result<Tally> {
    convert(input, out, warn, |line, code, _, out| {
        let column = |offset| line.get(..text::offset_in(line, code) + offset).unwrap_or(line).chars().count() + 1;
        let assembled = target.assemble_with_warning(code, 0, &|_| None);
        let (instruction, warning) =
            assembled.map_err(|error| format!("{error} (column {})", column(error.column())))?;
        out.hex_bytes(instruction.bytes());
        Ok(warning.map(|cause| (column(cause.column()), cause)))
    })
}

/// Answers the bytes of each instruction, written as `910389be` or `[0x91,0x03,0x89,0xbe]`, with its text.
///
/// # Errors
/// If `out` fails.
pub fn disassemble(target: &Target, input: &[u8], out: &mut (dyn io::Write + Send)) -> io::Result<Tally> {
    convert(input, out, &mut drop, |_, code, text, out| {
        let mut bytes = [0; MAX_SIZE];
        let count = read_hex(code, &mut bytes).ok_or("expected bytes in hexadecimal, such as 910389be")?;
        let instruction = target.decode(&bytes[..count.min(MAX_SIZE)]).map_err(|error| error.to_string())?;
        if instruction.size() != count {
            return Err(format!(
                "{} takes {} bytes, and the line has {count}",
                instruction.mnemonic(),
                instruction.size()
            ));
        }
        instruction.print(text);
        out.put(text.as_bytes());
        Ok(None)
    })
}

/// Counts the bytes that `code` spells, and stores as many as fit.
fn read_hex(code: &str, bytes: &mut [u8]) -> Option<usize> {
    let mut count = 0;
    for word in code.as_bytes().split(|byte| b" \t,[]".contains(byte)) {
        let digits = match word {
            [b'0', b'x' | b'X', digits @ ..] => (1..=2).contains(&digits.len()).then_some(digits)?,
            _ => (word.len() % 2 == 0).then_some(word)?,
        };
        for pair in digits.chunks(2) {
            let value = pair.iter().try_fold(0, |high, &digit| Some(high << 4 | char::from(digit).to_digit(16)?))?;
            if let Some(byte) = bytes.get_mut(count) {
                *byte = value as u8;
            }
            count += 1;
        }
    }
    Some(count)
}

/// Calls `answer` with each line that is not blank, and with its text outside comments. It may warn about a column.
fn convert(
    input: &[u8],
    out: &mut (dyn io::Write + Send),
    warn: &mut (dyn FnMut(Warning) + Send),
    answer: impl Fn(&str, &str, &mut Text, &mut Vec<u8>) -> Result<Option<(usize, ParseWarning)>, String> + Sync,
) -> io::Result<Tally> {
    let answer_line = |line: &[u8], scratch: &mut Text, out: &mut Vec<u8>| {
        let line = str::from_utf8(line).map_err(|_| "the line is not UTF-8 text")?;
        let line = line.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(line);
        let line = if line.contains('*') { text::blank_comments(line) } else { Ok(line.into()) };
        let line = line.map_err(|_| "the comment does not end on its line")?;
        match text::code(&line) {
            "" => Ok(None),
            code => answer(&line, code, scratch, out),
        }
    };
    let work = |chunk: &[u8], (out, tally, warnings): &mut (Vec<u8>, Tally, Vec<Warning>)| {
        let mut scratch = Text::new();
        for line in text::lines(chunk) {
            tally.lines += 1;
            match answer_line(&chunk[line], &mut scratch, out) {
                Ok(None) => {}
                Ok(Some((column, cause))) => warnings.push(Warning { line: tally.lines, column, cause }),
                Err(cause) => {
                    out.put("error: ").put(cause);
                    tally.errors += 1;
                }
            }
            out.push(b'\n');
        }
    };
    let mut total = Tally::default();
    let chunks = text::chunks(input).map(|chunk| &input[chunk]);
    parallel::in_order(
        chunks,
        input.len() / text::CHUNK_SIZE,
        || &work,
        |(answers, tally, warnings)| {
            warnings.drain(..).for_each(|warning| warn(Warning { line: total.lines + warning.line, ..warning }));
            total += mem::take(tally);
            out.write_all(answers).map(|()| answers.clear())
        },
    )?;
    Ok(total)
}
