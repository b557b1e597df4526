//! Converts one instruction a line, between text and hexadecimal bytes.
//!
//! Each line of input gets exactly one line of output: the result, or `error: ` and the cause. A blank line stays blank.

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, Read},
    mem, str,
};

use crate::{
    InstructionSet, Site, Value,
    buffer::Buffer,
    disasm::Decoder,
    parallel,
    source::lexer::{self, Lexer},
};

/// The most that [`Blocks`] reads before it hands lines on.
const BLOCK_SIZE: usize = 4 << 20;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The line of the input, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What was changed.
    pub cause: String,
}

/// Whole lines of a stream as they arrive, so that another program can hold a dialogue with this one.
pub struct Blocks<R> {
    reader: BufReader<R>,
    block: Vec<u8>,
}

impl<R: Read> Blocks<R> {
    /// Reads from `reader`, which needs no buffer.
    pub fn new(reader: R) -> Self {
        Self { reader: BufReader::with_capacity(BLOCK_SIZE, reader), block: Vec::new() }
    }

    /// Waits for one line, and returns it with all others that are there already. `None` is the end.
    ///
    /// # Errors
    /// If the reader fails.
    pub fn read(&mut self) -> io::Result<Option<&[u8]>> {
        self.block.clear();
        self.reader.read_until(b'\n', &mut self.block)?;
        let whole_lines = memchr::memrchr(b'\n', self.reader.buffer()).map_or(0, |end| end + 1);
        self.block.extend_from_slice(&self.reader.buffer()[..whole_lines]);
        self.reader.consume(whole_lines);
        Ok(Some(&self.block[..]).filter(|block| !block.is_empty()))
    }
}

/// Answers each instruction with its bytes at address 0, such as `910389be`, and passes each warning to `warn`, in the
/// order of the lines.
///
/// # Errors
/// If `out` fails.
pub fn assemble(
    isa: &impl InstructionSet<Error: Display>,
    input: &[u8],
    out: &mut (dyn io::Write + Send),
    warn: &mut (dyn FnMut(Warning) + Send),
) -> io::Result<Tally> {
    convert(&Lexer::new(isa.dialect()), input, out, warn, |line, code, bytes: &mut Vec<u8>, out| {
        let column = |offset| line.get(..lexer::offset_in(line, code) + offset).unwrap_or(line).chars().count() + 1;
        let here = |name: &str| (name == isa.dialect().here).then_some(Value::Label(0));
        let site = Site::new(0, &here);
        bytes.clear();
        isa.assemble(code, &site, bytes).map_err(|it| format!("{} (column {})", it.error, column(it.column)))?;
        out.hex_bytes(bytes);
        Ok(site.warnings.into_inner().into_iter().next().map(|(offset, cause)| (column(offset), cause)))
    })
}

/// Answers the bytes of each instruction, written as `910389be` or `[0x91,0x03,0x89,0xbe]`, with its text.
///
/// # Errors
/// If `out` fails.
pub fn disassemble<D: Decoder>(isa: &D, input: &[u8], out: &mut (dyn io::Write + Send)) -> io::Result<Tally> {
    convert(
        &Lexer::new(isa.dialect()),
        input,
        out,
        &mut drop,
        |_, code, (bytes, text): &mut (Vec<u8>, D::Text), out| {
            read_hex(code, bytes).ok_or("expected bytes in hexadecimal, such as 910389be")?;
            let instruction = isa.decode(bytes).map_err(|error| error.to_string())?;
            let (size, count) = (isa.size(&instruction), bytes.len());
            if size != count {
                return Err(format!("{} takes {size} bytes, and the line has {count}", isa.mnemonic(&instruction)));
            }
            out.put(isa.print(&instruction, 0, text).0);
            Ok(None)
        },
    )
}

/// Replaces `bytes` with those that `code` spells.
fn read_hex(code: &str, bytes: &mut Vec<u8>) -> Option<()> {
    bytes.clear();
    for word in code.as_bytes().split(|byte| b" \t,[]".contains(byte)) {
        let digits = match word {
            [b'0', b'x' | b'X', digits @ ..] => (1..=2).contains(&digits.len()).then_some(digits)?,
            _ => (word.len() % 2 == 0).then_some(word)?,
        };
        for pair in digits.chunks(2) {
            let value = pair.iter().try_fold(0, |high, &digit| Some(high << 4 | char::from(digit).to_digit(16)?))?;
            bytes.push(value as u8);
        }
    }
    Some(())
}

/// Calls `answer` with each line that is not blank, and with its text outside comments. It may warn about a column.
fn convert<Scratch: Default>(
    lexer: &Lexer,
    input: &[u8],
    out: &mut (dyn io::Write + Send),
    warn: &mut (dyn FnMut(Warning) + Send),
    answer: impl Fn(&str, &str, &mut Scratch, &mut Vec<u8>) -> Result<Option<(usize, String)>, String> + Sync,
) -> io::Result<Tally> {
    let answer_line = |line: &[u8], scratch: &mut Scratch, out: &mut Vec<u8>| {
        let line = str::from_utf8(line).map_err(|_| "the line is not UTF-8 text")?;
        let line = line.strip_prefix(lexer::BYTE_ORDER_MARK).unwrap_or(line);
        let line = if line.contains('*') { lexer.blank_comments(line) } else { Ok(line.into()) };
        let line = line.map_err(|_| "the comment does not end on its line")?;
        match lexer.code(&line) {
            "" => Ok(None),
            code => answer(&line, code, scratch, out),
        }
    };
    let work = |chunk: &[u8], (out, tally, warnings): &mut (Vec<u8>, Tally, Vec<Warning>)| {
        let mut scratch = Scratch::default();
        for line in lexer::lines(chunk) {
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
    let chunks = lexer::chunks(input).map(|chunk| &input[chunk]);
    parallel::in_order(
        chunks,
        input.len() / lexer::CHUNK_SIZE,
        || &work,
        |(answers, tally, warnings)| {
            warnings.drain(..).for_each(|warning| warn(Warning { line: total.lines + warning.line, ..warning }));
            total += mem::take(tally);
            out.write_all(answers).map(|()| answers.clear())
        },
    )?;
    Ok(total)
}
