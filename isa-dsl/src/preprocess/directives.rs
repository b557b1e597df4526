//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use super::Preprocessor;
use super::cursor::{Cursor, LexError};
use crate::source::is_word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

/// An `#ifdef` or `#ifndef` that is not closed yet.
pub(super) struct Conditional {
    pub offset: usize,
    taken: bool,
    in_else: bool,
}

pub(crate) fn is_macro_name(name: &str) -> bool {
    name.bytes().all(is_word) && name.bytes().next().is_some_and(|first| !first.is_ascii_digit())
}

impl Cursor<'_> {
    /// Takes the directive that starts here, if one does.
    pub fn directive(&mut self) -> Option<Directive> {
        let mut ahead = Cursor { offset: self.offset + 1, ..*self };
        if self.peek(0) != Some(b'#') {
            return None;
        }
        let directive = match ahead.word() {
            "define" => Directive::Define,
            "ifdef" => Directive::Ifdef,
            "ifndef" => Directive::Ifndef,
            "else" => Directive::Else,
            "endif" => Directive::Endif,
            _ => return None,
        };
        let ends = matches!(
            (ahead.peek(0), ahead.peek(1)),
            (None | Some(b' ' | b'\t' | b'\n'), _) | (Some(b'/'), Some(b'/' | b'*'))
        );
        ends.then(|| {
            self.offset = ahead.offset;
            directive
        })
    }

    /// Moves to the start of the next line that may hold a directive or a `/*`, or else to the end, and tells which.
    fn next_candidate_line(&mut self) -> bool {
        self.skip_line();
        let rest = self.rest();
        let line_break = memchr::memchr2(b'#', b'*', rest).and_then(|mark| memchr::memrchr(b'\n', &rest[..mark]));
        self.offset += line_break.map_or(rest.len(), |offset| offset + 1);
        line_break.is_some()
    }

    /// Passes spaces and `/* */` comments.
    fn skip_blanks(&mut self) -> Result<(), LexError> {
        loop {
            match (self.peek(0), self.peek(1)) {
                (Some(b' ' | b'\t'), _) => self.offset += 1,
                (Some(b'/'), Some(b'*')) => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn end_directive(&mut self) -> Result<(), LexError> {
        self.skip_blanks()?;
        match (self.peek(0), self.peek(1)) {
            (None | Some(b'\n'), _) | (Some(b'/'), Some(b'/')) => Ok(()),
            _ => Err(LexError::new(self.offset, "only a comment may follow a directive on its line")),
        }
    }

    fn macro_name(&mut self) -> Result<String, LexError> {
        while let Some(b' ' | b'\t') = self.peek(0) {
            self.offset += 1;
        }
        let start = self.offset;
        let name = self.word();
        if is_macro_name(name) { Ok(name.into()) } else { Err(LexError::new(start, "expected a macro name")) }
    }
}

impl Preprocessor<'_> {
    /// Obeys the directive just taken from `offset`, and passes over any text that it turns off.
    pub(super) fn obey(
        &mut self,
        mut directive: Directive,
        mut offset: usize,
        cursor: &mut Cursor,
        open: &mut Vec<Conditional>,
    ) -> Result<(), LexError> {
        // How many of the open conditionals are on a branch that is not taken.
        let mut off = 0;
        loop {
            match directive {
                Directive::Define => {
                    let name = cursor.macro_name()?;
                    self.macros.insert(name);
                }
                Directive::Ifdef | Directive::Ifndef => {
                    let taken = self.macros.contains(&cursor.macro_name()?) == (directive == Directive::Ifdef);
                    open.push(Conditional { offset, taken, in_else: false });
                    off += usize::from(!taken);
                }
                Directive::Else => match open.last_mut() {
                    None => return Err(LexError::new(offset, "this `#else` has no `#ifdef` or `#ifndef`")),
                    Some(Conditional { in_else: true, .. }) => {
                        return Err(LexError::new(offset, "this conditional already has an `#else`"));
                    }
                    Some(last) => {
                        (last.taken, last.in_else) = (!last.taken, true);
                        off = if last.taken { off - 1 } else { off + 1 };
                    }
                },
                Directive::Endif => match open.pop() {
                    None => return Err(LexError::new(offset, "this `#endif` has no `#ifdef` or `#ifndef`")),
                    Some(last) => off -= usize::from(!last.taken),
                },
            }
            cursor.end_directive()?;
            if off == 0 {
                return Ok(());
            }
            directive = loop {
                if !cursor.next_candidate_line() {
                    return Ok(());
                }
                cursor.skip_blanks()?;
                offset = cursor.offset;
                match cursor.directive() {
                    None | Some(Directive::Define) => {}
                    Some(directive) => break directive,
                }
            };
        }
    }
}
