//! Every text that has been read, so that any slice of one leads back to its file, its line and its chain of calls.

use std::iter;

use super::{
    lexer::{count_line_ends, line_len, offset_in},
    quoted,
};
use crate::{Call, CallKind, Error, ErrorKind, Excerpt, error::Fault};

/// How many of the innermost calls an error keeps, and how many of the outermost.
const KEPT_CALLS: (usize, usize) = (8, 4);

/// How many bytes of a line an error keeps after its place.
const KEPT_TEXT: usize = 256;

/// A slice of the text with this index.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) source: usize,
    pub(crate) text: &'a str,
}

pub(crate) enum Origin<'a> {
    /// `original` has the comments that the text lacks, and starts after `skipped` bytes of the file.
    File { name: Option<&'a str>, original: &'a str, skipped: usize },
    /// Copies of `body`, with arguments put in. A repetition has no name.
    Expansion { name: Option<&'a str>, body: Span<'a> },
    /// The statement that brought it in, with plain spellings for its quoted names.
    Respelled,
}

pub(crate) struct Source<'a> {
    pub(crate) text: &'a str,
    pub(crate) origin: Origin<'a>,
    /// The statement that brought the text in.
    pub(crate) call: Option<Span<'a>>,
}

#[derive(Default)]
pub(crate) struct SourceMap<'a>(Vec<Source<'a>>);

impl<'a> SourceMap<'a> {
    pub(crate) fn add(&mut self, source: Source<'a>) -> usize {
        self.0.push(source);
        self.0.len() - 1
    }

    /// A fault that lies in no text belongs to the source as a whole, and is shown at its start.
    pub(crate) fn locate<E>(&self, fault: Fault<'_, E>) -> Error<E> {
        let address = fault.at.as_ptr();
        let holds = |source: &Source<'_>| {
            let range = source.text.as_bytes().as_ptr_range();
            (range.start..=range.end).contains(&address)
        };
        let span = match self.0.iter().rposition(holds) {
            Some(source) => Span { source, text: fault.at },
            None => Span { source: 0, text: self.0[0].text },
        };
        let is_written = |span: &Span<'_>| !matches!(self.0[span.source].origin, Origin::Respelled);
        let chain: Vec<_> = iter::successors(Some(span), |span| self.0[span.source].call).filter(is_written).collect();
        let span = chain[0];
        let kept = |(index, _): &(usize, _)| *index < KEPT_CALLS.0 || index + 1 + KEPT_CALLS.1 >= chain.len();
        let call = |(depth, pair): (usize, &[Span<'_>])| {
            let kind = match self.0[pair[0].source].origin {
                Origin::File { .. } => CallKind::Include,
                Origin::Expansion { name: Some(name), .. } => CallKind::Macro(name.to_owned()),
                Origin::Expansion { name: None, .. } | Origin::Respelled => CallKind::Repetition,
            };
            let ((file, _, line), excerpt) = (self.line(pair[1]), self.excerpt(pair[1]));
            Call { kind, depth, file, line, column: excerpt.column(), excerpt }
        };
        let calls = chain.windows(2).enumerate().filter(kept).map(call).collect();
        let ((file, offset, line), excerpt) = (self.line(span), self.excerpt(span));
        let mut kind = fault.kind;
        if let ErrorKind::Undefined(name) | ErrorKind::Redefined(name) | ErrorKind::NoValue(name) = &mut kind {
            *name = quoted::name(name);
        }
        Error { file, offset, line, column: excerpt.column(), kind, excerpt, calls }
    }

    /// The file in which `span` was written, the offset of it or of the body that holds it, and its line.
    fn line(&self, span: Span<'_>) -> (Option<String>, usize, usize) {
        let (mut span, mut line) = (span, 1);
        loop {
            let source = &self.0[span.source];
            let offset = offset_in(source.text, span.text);
            let before = count_line_ends(&source.text[..offset]);
            match source.origin {
                Origin::File { name, skipped, .. } => return (name.map(String::from), skipped + offset, line + before),
                Origin::Respelled => span = source.call.unwrap_or(Span { source: 0, text: self.0[0].text }),
                Origin::Expansion { body, .. } => {
                    // Each copy ends with a line end of its own, and no argument holds one.
                    line += before % (count_line_ends(body.text) + usize::from(!body.text.ends_with('\r')));
                    span = body;
                }
            }
        }
    }

    fn excerpt(&self, span: Span<'_>) -> Excerpt {
        let source = &self.0[span.source];
        let shown = if let Origin::File { original, .. } = source.origin { original } else { source.text };
        let (before, after) = shown.as_bytes().split_at(offset_in(source.text, span.text));
        let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        let after = &after[..after.len().min(KEPT_TEXT)];
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Excerpt { before: text(&before[start..]), after: text(&after[..line_len(after)]) }
    }
}
