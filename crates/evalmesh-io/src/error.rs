//! Errors and warnings, which print as `FILE:LINE: cause`.

use std::fmt::{self, Display, Write};
use std::io;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. It displays as the whole message, on one line.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    os_code: Option<i32>,
    message: Box<Message>,
}

/// The kinds of [`Error`] that a caller might treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read or write.
    Io(io::ErrorKind),
    /// The format, or its version, is not one that this crate reads or writes.
    Unsupported,
    /// The file breaks its format's rules, or the mesh breaks a mesh's.
    Invalid,
    /// The input or the output is past a limit on size.
    TooLarge,
    /// The output format cannot hold this mesh, though another may.
    Unrepresentable,
    /// Units were to be converted, but the mesh's own is not known.
    UnknownUnit,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self {
            kind,
            os_code: None,
            message: Box::new(Message { path: None, line: None, cause: cause.into() }),
        }
    }

    pub(crate) fn invalid(line: usize, cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause).at(line)
    }

    pub(crate) fn at(mut self, line: usize) -> Self {
        self.message.line = Some(line);
        self
    }

    /// Names the part of the file that holds the fault, outside any that is named already.
    pub(crate) fn within(mut self, part: impl Display) -> Self {
        self.message.cause.insert_str(0, &format!("{part}: "));
        self
    }

    /// Names the file in the message, for bytes that were parsed or written without a path.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.message.path = Some(path.as_ref().into());
        self
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The system's number for the fault, if it came from the system.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.os_code
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.message.line
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { os_code: error.raw_os_error(), ..Self::new(ErrorKind::Io(error.kind()), error.to_string()) }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

/// Something odd in a file that could still be read. It displays as an [`Error`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(Message);

impl Warning {
    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self(Message { path: None, line: Some(line), cause: cause.into() })
    }

    pub(crate) fn about_file(cause: impl Into<String>) -> Self {
        Self(Message { path: None, line: None, cause: cause.into() })
    }

    pub(crate) fn set_path(&mut self, path: &Path) {
        self.0.path = Some(path.into());
    }

    /// The line that it concerns, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Message {
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.path, self.line) {
            (Some(path), Some(line)) => format!("{}:{line}: ", path.display()),
            (Some(path), None) => format!("{}: ", path.display()),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        // Paths and causes hold users' text, which must neither steer a terminal nor hide in it.
        place.chars().chain(self.cause.chars()).try_for_each(|c| match c {
            '\\' | '"' | '\'' => f.write_char(c),
            _ => c.escape_debug().fmt(f),
        })
    }
}

/// The first `limit` characters of a file's text, for a message.
pub(crate) fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A word from a file, for a message.
pub(crate) fn quote(word: &str) -> String {
    format!("`{}`", excerpt(word, 40))
}
