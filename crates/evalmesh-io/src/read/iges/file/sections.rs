//! Lines and sections. A line has 72 columns of data, then its section's letter and its number.
//!
//! Text outside ASCII makes a line longer than 80 bytes, so the letter is found from the line's end. The numbers are
//! not used, as files written by hand get them wrong.

use crate::Error;

const WIDTH: usize = 80;
const DATA: usize = 72;

/// The columns at the end of a line of parameters that point back to the directory.
const BACK_POINTER: usize = 8;

/// Where a line's data is. No file is larger than 1 GiB.
#[derive(Clone, Copy)]
pub struct Span {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy)]
pub struct Line {
    span: Span,
    pub number: u32,
}

#[derive(Default)]
pub struct Sections<'a> {
    bytes: &'a [u8],
    /// The global section's lines, joined.
    pub global: Vec<u8>,
    pub directory: Vec<Line>,
    pub parameters: Vec<Span>,
    pub is_terminated: bool,
    pub lines: usize,
}

impl<'a> Sections<'a> {
    pub fn split(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut sections = Self { bytes, ..Self::default() };
        let (mut rest, is_unbroken) = (bytes, is_unbroken(bytes));
        while !rest.is_empty() && !sections.is_terminated {
            let start = (bytes.len() - rest.len()) as u32;
            let line = take_line(&mut rest, is_unbroken);
            sections.lines += 1;
            let span = |len: usize| Span { start, end: start + len as u32 };
            match label(line) {
                Some((b'P', data)) => sections.parameters.push(span(data.len().saturating_sub(BACK_POINTER))),
                Some((b'D', data)) => {
                    sections.directory.push(Line { span: span(data.len()), number: sections.lines as u32 });
                }
                Some((b'G', data)) => sections.global.extend_from_slice(data),
                Some((b'T', _)) => sections.is_terminated = true,
                // The start section is free text, and a last line that is cut short is found by what it lacks.
                _ if sections.global.is_empty() && sections.directory.is_empty() => {}
                _ if line.trim_ascii().is_empty() || rest.trim_ascii_start().is_empty() => {}
                _ => {
                    let cause = "expected a section's letter (G, D, P or T) in column 73";
                    return Err(Error::invalid(sections.lines, cause));
                }
            }
        }
        Ok(sections)
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    fn data(&self, span: Span) -> &'a [u8] {
        &self.bytes[span.start as usize..span.end as usize]
    }

    pub fn parameter_line(&self, index: u32) -> &'a [u8] {
        self.data(self.parameters[index as usize])
    }

    /// One of the fields of eight columns, counted from 0.
    pub fn directory_field(&self, line: Line, place: usize) -> &'a [u8] {
        self.data(line.span).chunks(8).nth(place).unwrap_or_default()
    }
}

/// The letter of the section that the bytes open with, if they open as IGES does.
pub fn first_section(bytes: &[u8]) -> Option<u8> {
    let (mut rest, is_unbroken) = (&bytes[..bytes.len().min(100 * WIDTH)], is_unbroken(bytes));
    let lines = std::iter::from_fn(|| (!rest.is_empty()).then(|| take_line(&mut rest, is_unbroken)));
    lines.filter(|line| line.len() >= DATA + 2).find_map(|line| {
        let (letter, data) =
            label(line).filter(|(letter, data)| b"SGCB".contains(letter) && data.len() >= DATA)?;
        let is_in_place = data.len() == DATA || !data.is_ascii();
        (is_in_place && super::whole(&line[data.len() + 1..]) == Some(1)).then_some(letter)
    })
}

fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether the lines follow one another with nothing between them, as they did on tape.
fn is_unbroken(bytes: &[u8]) -> bool {
    bytes.get(..3 * WIDTH).is_some_and(|head| !head.iter().any(is_break))
}

fn take_line<'a>(rest: &mut &'a [u8], is_unbroken: bool) -> &'a [u8] {
    let is_regular = rest.get(WIDTH).is_some_and(is_break) && matches!(rest[DATA], b'P' | b'D');
    let len = match is_regular || is_unbroken {
        true => WIDTH.min(rest.len()),
        false => rest.iter().position(is_break).unwrap_or(rest.len()),
    };
    let (line, after) = rest.split_at(len);
    *rest = match after {
        [b'\r', b'\n', next @ ..] | [b'\n' | b'\r', next @ ..] => next,
        next => next,
    };
    line
}

/// A line's letter, and the data before it.
fn label(line: &[u8]) -> Option<(u8, &[u8])> {
    let column = match line.len() {
        WIDTH if line[DATA].is_ascii_uppercase() => DATA,
        _ => line.iter().rposition(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace())?,
    };
    // A line that is cut short in the middle of a number such as `1.0D0` has no letter.
    (column >= DATA - BACK_POINTER || line[column] == b'G').then(|| (line[column], &line[..column]))
}
