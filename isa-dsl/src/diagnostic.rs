//! Errors and warnings, and how they are shown.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The input cannot be used.
    Error,
    /// The input is suspect.
    Warning,
    /// Information, such as the output of a `dump` statement.
    Note,
}

/// A place in a source file, as people count: lines and columns start at 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The path that the file was read from, or the name that it was embedded under.
    pub file: PathBuf,
    /// The line number.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

/// A line of source with a part to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub position: Position,
    pub line: String,
    pub span: Range<usize>,
}

/// One message with its place, and the remarks under it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Part {
    severity: Severity,
    message: String,
    excerpt: Option<Excerpt>,
    remarks: Vec<(Remark, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Remark {
    Note,
    Help,
}

/// An error, warning or note that carries its own source excerpts.
///
/// `Display` gives the message, `file:line:column`, the line itself and the chain that led there.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// The main message, then related places. Never empty.
    parts: Box<[Part]>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl fmt::Display, excerpt: Option<Excerpt>) -> Self {
        Self { parts: Box::new([Part { severity, message: message.to_string(), excerpt, remarks: Vec::new() }]) }
    }

    /// An error that belongs to no place in the source.
    pub fn error(message: impl fmt::Display) -> Self {
        Self::new(Severity::Error, message, None)
    }

    /// A warning that belongs to no place in the source.
    pub fn warning(message: impl fmt::Display) -> Self {
        Self::new(Severity::Warning, message, None)
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.parts[0].severity
    }

    /// The main message alone.
    pub fn message(&self) -> &str {
        &self.parts[0].message
    }

    /// The place of the main message.
    pub fn position(&self) -> Option<&Position> {
        self.parts[0].excerpt.as_ref().map(|excerpt| &excerpt.position)
    }

    /// Adds a line of explanation.
    #[must_use]
    pub fn with_note(mut self, text: impl fmt::Display) -> Self {
        self.parts[0].remarks.push((Remark::Note, text.to_string()));
        self
    }

    /// Adds a line that says what to do.
    #[must_use]
    pub fn with_help(mut self, text: impl fmt::Display) -> Self {
        self.parts[0].remarks.push((Remark::Help, text.to_string()));
        self
    }

    /// Adds `other` as a note, to show a second place.
    #[must_use]
    pub fn with_related(self, other: Diagnostic) -> Self {
        let related = other.parts.into_iter().map(|part| Part { severity: Severity::Note, ..part });
        Self { parts: self.parts.into_iter().chain(related).collect() }
    }

    /// The text of `Display`, with terminal colours.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let groups: Vec<_> = self.parts.iter().enumerate().map(|(index, part)| part.group(index == 0)).collect();
        renderer.render(&groups)
    }
}

impl Part {
    fn group(&self, primary: bool) -> Group<'_> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let message = printable(&self.message);
        // The renderer keeps a primary title to one line, which a `dump` of a record is not.
        let as_title = primary && !message.contains('\n');
        let mut group =
            Group::with_title(if as_title { level.primary_title(message) } else { level.secondary_title(message) });
        if let Some(Excerpt { position, line, span }) = &self.excerpt {
            let path = printable(&position.file.to_string_lossy());
            let snippet = Snippet::source(line).line_start(position.line).path(path);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
        }
        group.elements(self.remarks.iter().map(|(remark, text)| match remark {
            Remark::Note => Level::NOTE.message(printable(text)),
            Remark::Help => Level::HELP.message(printable(text)),
        }))
    }
}

/// `text` without characters that would steer a terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

// `unwrap` and `fn main() -> Result` show `Debug`, and people should get the excerpt there too.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// The diagnostics of one run, in the order that they were found.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds one at the end.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// The text of `Display`, with terminal colours.
    pub fn colored(&self) -> String {
        self.iter().map(Diagnostic::colored).collect::<Vec<_>>().join("\n\n")
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}

/// The candidate that `name` is most likely a misspelling of, for "did you mean".
pub fn closest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > 200 {
        return None;
    }
    let (lower, most) = (name.to_lowercase(), (name.len() + 1) / 3);
    let near =
        candidates.into_iter().filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= most);
    let scored = near.map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate));
    scored.filter(|&(distance, _)| distance <= most && distance * 2 < name.len()).min().map(|(_, candidate)| candidate)
}
