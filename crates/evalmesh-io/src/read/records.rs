//! Lines of numbers, which Newell, BPT and `.bez` files are all made of.

use std::fmt::Display;

use super::check_elements;
use crate::Error;
use crate::error::quote;

/// The lines of a text that hold more than space and `#` comments.
#[derive(Clone)]
pub struct Records<'a> {
    lines: std::str::Lines<'a>,
    commas: bool,
    line: usize,
    /// The line of the last record given, which is where a short file is said to end.
    last: usize,
}

impl<'a> Records<'a> {
    /// Records whose fields are parted by space. A comma may be a decimal one, so it stays in its field.
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines(), commas: false, line: 0, last: 1 }
    }

    /// Records whose fields are parted by commas or space.
    pub fn with_commas(text: &'a str) -> Self {
        Self { commas: true, ..Self::new(text) }
    }

    /// The next record, which should be `what`.
    pub fn expect(&mut self, what: impl Display) -> Result<Record<'a>, Error> {
        self.next().ok_or_else(|| Error::invalid(self.last, format!("the file ends before {what}")))
    }

    /// The next record as a count that stands alone.
    pub fn expect_count(&mut self, what: &str) -> Result<usize, Error> {
        self.expect(what)?.parse(what, whole).map(|[count]| count)
    }

    /// The count that opens a file, where it is binding. One past the limit is refused before any work.
    pub fn expect_patch_count(&mut self) -> Result<usize, Error> {
        let count = self.expect_count("the patch count")?;
        check_elements(count).map_err(|error| error.at(self.last))?;
        Ok(count)
    }

    /// Checks that nothing follows `what`.
    pub fn finish(mut self, what: impl Display) -> Result<(), Error> {
        self.next().map_or(Ok(()), |extra| Err(extra.error(format!("the file goes on after {what}"))))
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        loop {
            let line = self.lines.next()?;
            self.line += 1;
            let text = line.split_once('#').map_or(line, |(text, _comment)| text);
            let record = Record { line: self.line, text, commas: self.commas };
            if record.fields().next().is_some() {
                self.last = self.line;
                return Some(record);
            }
        }
    }
}

/// One line, without its comment.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub line: usize,
    pub text: &'a str,
    commas: bool,
}

impl<'a> Record<'a> {
    pub fn fields(self) -> impl Iterator<Item = &'a str> {
        let parts = move |c: char| c.is_whitespace() || (self.commas && c == ',');
        self.text.split(parts).filter(|field| !field.is_empty())
    }

    /// The number of fields.
    pub fn width(self) -> usize {
        self.fields().count()
    }

    /// Exactly `N` values, which together are `what`.
    pub fn parse<T: Copy + Default, const N: usize>(
        self,
        what: impl Display,
        value: impl Fn(&str) -> Result<T, String>,
    ) -> Result<[T; N], Error> {
        let mut values = [T::default(); N];
        let mut found = 0;
        for field in self.fields() {
            // A line of the wrong length is most likely not `what` at all, so its values go unjudged.
            match (values.get_mut(found), value(field)) {
                (Some(slot), Ok(value)) => *slot = value,
                (_, Err(cause)) if self.width() == N || field.contains([',', ';']) => {
                    return Err(self.error(format!("{cause}, in {what}")));
                }
                _ => {}
            }
            found += 1;
        }
        if found != N {
            let numbers = if N == 1 { "number" } else { "numbers" };
            return Err(self.error(format!("expected {N} {numbers} for {what}, found {found}")));
        }
        Ok(values)
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::invalid(self.line, cause)
    }
}

/// A finite number.
pub fn coordinate(field: &str) -> Result<f64, String> {
    match field.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => Err(format!("{} is not a finite number", quote(field))),
        Err(_) => Err(refusal(field, "a number")),
    }
}

/// A count, degree or index. Programs that print every number alike write them as `3.0` or `3.0E+00`.
pub fn whole(field: &str) -> Result<usize, String> {
    field.parse().or_else(|_| match field.parse::<f64>() {
        Ok(value) if value >= usize::MAX as f64 => Err(format!("{} is too large", quote(field))),
        Ok(value) if value >= 0. && value.fract() == 0. => Ok(value as usize),
        _ => Err(refusal(field, "a whole number of 0 or more")),
    })
}

fn refusal(field: &str, wanted: &str) -> String {
    let advice =
        if field.contains([',', ';']) { " (part numbers with spaces, and use a decimal point)" } else { "" };
    format!("{} is not {wanted}{advice}", quote(field))
}
