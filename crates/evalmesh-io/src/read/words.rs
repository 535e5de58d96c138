//! Lines of words and numbers, which Newell, BPT, `.bez`, OBJ and MTL files are all made of.
//!
//! Reading is one pass: a number is parsed where it stands, and only a word that is no plain number is cut out first.

use std::fmt::Display;

use super::limits::check_elements;
use crate::Error;
use crate::error::quote;

/// What parts words, besides space.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// Nothing. A comma may be a decimal one, so it stays in its word.
    None,
    Comma,
    /// A `\` that ends a line, and so joins the next one on.
    Backslash,
}

/// A place in a text. As an iterator, it gives the words from there to the end of the line, or to a `#` comment.
#[derive(Clone)]
pub struct Words<'a> {
    text: &'a str,
    at: usize,
    separator: Separator,
    /// The line, counted from 1. It is 0 before the first, and stays at the last that has a word.
    pub line: usize,
    /// Whether the text has ended after a [`Separator::Backslash`].
    pub is_cut_off: bool,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self { text, at: 0, separator, line: 0, is_cut_off: false }
    }

    /// Moves to the next line that has a word, if there is one.
    #[inline]
    pub fn next_line(&mut self) -> bool {
        if self.separator == Separator::Backslash && self.line > 0 {
            self.for_each(drop);
        }
        self.seek_line();
        self.at < self.text.len()
    }

    #[inline]
    fn seek_line(&mut self) {
        let mut line = self.line;
        while self.at < self.text.len() {
            if line > 0 {
                self.at += match self.rest() {
                    [b'\n', ..] => 1,
                    rest => self.text[self.at..].find('\n').map_or(rest.len(), |end| end + 1),
                };
            }
            line += 1;
            self.skip_space();
            if !self.ends_line(self.at) {
                self.line = line;
                return;
            }
        }
    }

    /// The start of each of the following lines that has a word.
    pub fn lines(mut self) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || self.next_line().then(|| self.clone()))
    }

    /// The number of words left in the line.
    pub fn width(&self) -> usize {
        self.clone().count()
    }

    /// What is left of the line, as one name. That may be `Material #1`, so only a `#` that stands alone ends it.
    pub fn name(&self) -> &'a str {
        let rest = self.text[self.at..].lines().next().unwrap_or_default();
        let is_gap = |c: Option<char>| c.is_none_or(char::is_whitespace);
        let mut marks = rest.match_indices('#').map(|(at, _)| at);
        let comment =
            marks.find(|&at| is_gap(rest[..at].chars().last()) && is_gap(rest[at + 1..].chars().next()));
        rest[..comment.unwrap_or(rest.len())].trim()
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::invalid(self.line.max(1), cause)
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    fn ends_line(&self, at: usize) -> bool {
        matches!(self.text.as_bytes().get(at), None | Some(b'\n' | b'#'))
    }

    /// The length of the space or comma at a place, which is 0 if there is none.
    #[inline]
    fn space(&self, at: usize) -> usize {
        match self.text.as_bytes().get(at) {
            Some(b' ' | b'\t' | b'\x0b'..=b'\r') => 1,
            Some(b',') => usize::from(self.separator == Separator::Comma),
            Some(0xc0..) => self.wide_space(at),
            _ => 0,
        }
    }

    #[cold]
    fn wide_space(&self, at: usize) -> usize {
        self.text[at..].chars().next().filter(|c| c.is_whitespace()).map_or(0, char::len_utf8)
    }

    #[inline]
    fn skip_space(&mut self) {
        while let len @ 1.. = self.space(self.at) {
            self.at += len;
        }
    }

    /// Whether there is a `\` at a place that joins the next line on.
    #[inline]
    fn joins(&self, at: usize) -> bool {
        self.text.as_bytes().get(at) == Some(&b'\\') && self.separator == Separator::Backslash && {
            let mut after = Self { at: at + 1, ..*self };
            after.skip_space();
            after.ends_line(after.at)
        }
    }

    #[inline]
    fn ends_word(&self, at: usize) -> bool {
        self.space(at) > 0 || self.ends_line(at) || self.joins(at)
    }

    /// Whether the line has another word, which it then stands at.
    #[inline]
    pub fn has_word(&mut self) -> bool {
        self.skip_space();
        while self.joins(self.at) {
            self.join_line();
        }
        !self.ends_line(self.at)
    }

    #[cold]
    fn join_line(&mut self) {
        self.seek_line();
        self.is_cut_off = self.at == self.text.len();
    }

    /// The value of the next word. `plain` gives a value that some bytes start with, and its length. If that is not
    /// the whole word, `otherwise` judges the word.
    #[inline]
    pub fn value<T>(
        &mut self,
        plain: impl FnOnce(&[u8]) -> Option<(T, usize)>,
        otherwise: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<Result<T, String>> {
        if !self.has_word() {
            return None;
        }
        match plain(self.rest()) {
            Some((value, len)) if self.ends_word(self.at + len) => {
                self.at += len;
                Some(Ok(value))
            }
            _ => self.next().map(otherwise),
        }
    }

    /// The next word, as a finite number.
    #[inline]
    pub fn real(&mut self) -> Option<Result<f64, String>> {
        let plain = |bytes: &[u8]| fast_float2::parse_partial(bytes).ok().filter(|&(x, _)| f64::is_finite(x));
        self.value(plain, |word| match word.parse::<f64>() {
            Ok(_) => Err(format!("{} is not a finite number", quote(word))),
            Err(_) => Err(refusal(word, "a number")),
        })
    }

    /// The next word, as a count, degree or index.
    #[inline]
    pub fn whole(&mut self) -> Option<Result<usize, String>> {
        self.value(|bytes| digits(bytes).map(|(value, len)| (value as usize, len)), whole)
    }

    /// Moves to the next line, which should be `what`.
    #[inline]
    pub fn expect_line(&mut self, what: impl Display) -> Result<(), Error> {
        if self.next_line() { Ok(()) } else { Err(self.error(format!("the file ends before {what}"))) }
    }

    /// The next line, as exactly `N` values which together are `what`.
    #[inline]
    pub fn expect<T: Copy + Default, const N: usize>(
        &mut self,
        what: impl Display,
        value: impl Fn(&mut Self) -> Option<Result<T, String>>,
    ) -> Result<[T; N], Error> {
        self.expect_line(&what)?;
        let (start, mut values) = (self.at, [T::default(); N]);
        let is_sound =
            values.iter_mut().all(|slot| matches!(value(self).map(|x| x.map(|x| *slot = x)), Some(Ok(()))));
        if is_sound && !self.has_word() {
            return Ok(values);
        }
        self.at = start;
        Err(self.mismatch(N, &what, &|words| value(words)?.err()))
    }

    /// Why the line is not `count` values.
    #[cold]
    fn mismatch(
        &mut self,
        count: usize,
        what: &dyn Display,
        fault: &dyn Fn(&mut Self) -> Option<String>,
    ) -> Error {
        let found = self.width();
        for word in self.clone() {
            // A line of the wrong length is most likely not `what` at all, so its values go unjudged.
            if let Some(cause) = fault(self).filter(|_| found == count || word.contains([',', ';'])) {
                return self.error(format!("{cause}, in {what}"));
            }
        }
        let numbers = if count == 1 { "number" } else { "numbers" };
        self.error(format!("expected {count} {numbers} for {what}, found {found}"))
    }

    /// The count that opens a file, where it is binding. One past the limit is refused before any work.
    pub fn expect_patch_count(&mut self) -> Result<usize, Error> {
        let [count] = self.expect("the patch count", Self::whole)?;
        check_elements(count).map_err(|error| error.at(self.line))?;
        Ok(count)
    }

    /// Checks that nothing follows `what`.
    pub fn finish(mut self, what: impl Display) -> Result<(), Error> {
        if self.next_line() { Err(self.error(format!("the file goes on after {what}"))) } else { Ok(()) }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let start = self.has_word().then_some(self.at)?;
        self.at += 1;
        while !self.ends_word(self.at) {
            self.at += 1;
        }
        Some(&self.text[start..self.at])
    }
}

/// The number that some bytes start with, in at most nine digits, and their count.
#[inline]
pub fn digits(bytes: &[u8]) -> Option<(u32, usize)> {
    let digits = bytes.iter().take(9).map(|byte| byte.wrapping_sub(b'0')).take_while(|&digit| digit < 10);
    let (value, len) = digits.fold((0, 0), |(value, len), digit| (10 * value + u32::from(digit), len + 1));
    (len > 0).then_some((value, len))
}

/// A count, degree or index. Programs that print every number alike write them as `3.0` or `3.0E+00`.
pub fn whole(word: &str) -> Result<usize, String> {
    word.parse().or_else(|_| match word.parse::<f64>() {
        Ok(value) if value >= usize::MAX as f64 => Err(format!("{} is too large", quote(word))),
        Ok(value) if value >= 0. && value.fract() == 0. => Ok(value as usize),
        _ => Err(refusal(word, "a whole number of 0 or more")),
    })
}

fn refusal(word: &str, wanted: &str) -> String {
    let advice =
        if word.contains([',', ';']) { " (part numbers with spaces, and use a decimal point)" } else { "" };
    format!("{} is not {wanted}{advice}", quote(word))
}
