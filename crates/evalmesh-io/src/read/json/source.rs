//! JSON text that knows the line of each of its values.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Error;
use crate::error::{excerpt, quote};

/// The whole text. A value's own text is a slice of it, so lines need be counted only when there is a fault.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// The line on which a slice of the text starts.
    pub fn line(self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.0.as_ptr().addr();
        1 + self.0[..offset].matches('\n').count()
    }

    pub fn error(self, part: &str, cause: impl Into<String>) -> Error {
        Error::invalid(self.line(part), cause)
    }

    /// Parses a slice of the text.
    pub fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, Error> {
        serde_json::from_str(part).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = match cause {
                _ if error.is_eof() => "the file ends before its brackets and quotes are closed".into(),
                "number out of range" => "a number is too large to be finite".into(),
                "expected value" | "expected ident" | "invalid number" => {
                    let line = part.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
                    let word = quote(word_at(line, error.column().saturating_sub(1)));
                    format!("{word} is not a JSON value: numbers are finite and written like 0.5, and text is in \"\"")
                }
                _ => excerpt(&cause.replace("expected f64", "expected a number"), 200),
            };
            Error::invalid(self.line(part) + error.line().saturating_sub(1), cause)
        })
    }
}

/// The text with spaces for its comments and trailing commas, and every line where it was.
pub fn strip_comments(text: &str) -> Result<String, Error> {
    let mut stripped = text.as_bytes().to_vec();
    if json_strip_comments::strip_slice(&mut stripped).is_err() {
        // The slash at fault is the last byte that was blanked.
        let slash = text.bytes().zip(stripped).rposition(|(old, new)| old != new).unwrap_or_default();
        return Err(Source(text).error(text.get(slash..).unwrap_or(text), "this `/` starts no comment"));
    }
    // Block comments were blanked with their line ends.
    for (new, old) in stripped.iter_mut().zip(text.bytes()) {
        *new = if old == b'\n' { old } else { *new };
    }
    Ok(String::from_utf8(stripped).expect("comments are blanked whole, so no character is split"))
}

/// The text of `object[key][indices[0]][indices[1]]…`, or of as much of that path as there is.
pub fn locate<'a>(object: &'a str, key: &str, indices: &[usize]) -> &'a str {
    let mut members = items(object);
    let member = std::iter::from_fn(|| members.next().zip(members.next()))
        .find(|(name, _)| serde_json::from_str::<String>(name).is_ok_and(|name| name == key));
    let value = member.filter(|_| object.trim_start().starts_with('{')).map_or(object, |(_, value)| value);
    indices
        .iter()
        .fold(value, |list, &index| items(list).nth(index).filter(|_| list.starts_with('[')).unwrap_or(list))
}

/// The text of each value in a list, or of each key and value in an object, as far as they are sound.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim_start().strip_prefix(['[', '{']).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        let item = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?.get();
        rest = &rest[item.len()..];
        Some(item)
    })
}

/// The run of characters between JSON's punctuation that holds, or ends at, a byte of a line.
fn word_at(line: &str, byte: usize) -> &str {
    let punctuation = |c: char| c.is_whitespace() || ",:[]{}".contains(c);
    let (before, after) = line.split_at_checked(byte).unwrap_or((line, ""));
    let start = before.trim_end_matches(|c| !punctuation(c)).len();
    let end = before.len() + after.find(punctuation).unwrap_or(after.len());
    if start == end { after.get(..1).unwrap_or(after) } else { &line[start..end] }
}
