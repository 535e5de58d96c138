//! An entity's parameters, read one after another.

use super::{Entity, whole};
use crate::error::{excerpt, quote};
use crate::read::iges::fault::{Fault, Result};
use crate::read::limits::NAME_LENGTH;

pub struct Parameters<'a> {
    entity: Entity<'a>,
    text: Vec<u8>,
    /// Where the next one starts. After the last, it is past the end.
    at: usize,
    delimiters: [u8; 2],
}

impl<'a> Parameters<'a> {
    pub(super) fn new(entity: Entity<'a>, text: Vec<u8>) -> Result<Self> {
        let mut parameters = Self { entity, text, at: 0, delimiters: entity.file.header.delimiters };
        match parameters.real() {
            Ok(kind) if kind == f64::from(entity.kind) => Ok(parameters),
            _ => Err(Fault::invalid("its parameters are not where the directory says")),
        }
    }

    /// Steps over the delimiter at `end`, if there is one.
    #[inline]
    fn close(&mut self, end: usize) -> bool {
        match self.text.get(end) {
            Some(&byte) if byte == self.delimiters[0] => self.at = end + 1,
            Some(&byte) if byte == self.delimiters[1] => self.at = usize::MAX,
            _ => return false,
        }
        true
    }

    fn rest(&self) -> &[u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// A number, or `default` for an empty field.
    #[inline]
    fn real_or(&mut self, default: f64) -> Result<f64> {
        while self.text.get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        match fast_float2::parse_partial::<f64, _>(self.rest()) {
            Ok((value, len)) if value.is_finite() && self.close(self.at + len) => Ok(value),
            _ => self.unusual_real(default),
        }
    }

    /// One that is empty, has blanks in it or has a `D` for its exponent.
    fn unusual_real(&mut self, default: f64) -> Result<f64> {
        let Some(len) = self.rest().iter().position(|byte| self.delimiters.contains(byte)) else {
            return Err(Fault::invalid("its parameters end too soon"));
        };
        let (start, mut kept) = (self.at, 0);
        self.close(start + len);
        let field = &mut self.text[start..start + len];
        for index in 0..len {
            field[kept] = if matches!(field[index], b'D' | b'd') { b'E' } else { field[index] };
            kept += usize::from(field[kept] != b' ');
        }
        match fast_float2::parse::<f64, _>(&field[..kept]) {
            Ok(value) if value.is_finite() => Ok(value),
            _ if kept == 0 => Ok(default),
            _ => {
                let found = quote(&String::from_utf8_lossy(&field[..kept]));
                Err(Fault::invalid(format!("expected a finite number, found {found}")))
            }
        }
    }

    #[inline]
    pub fn real(&mut self) -> Result<f64> {
        self.real_or(0.)
    }

    /// A number that may be empty, or left off the end.
    pub fn optional(&mut self, default: f64) -> Result<f64> {
        if self.rest().trim_ascii_start().is_empty() { Ok(default) } else { self.real_or(default) }
    }

    #[inline]
    pub fn reals<const N: usize>(&mut self) -> Result<[f64; N]> {
        let mut values = [0.; N];
        for value in &mut values {
            *value = self.real()?;
        }
        Ok(values)
    }

    /// `count` groups of numbers.
    pub fn groups<const N: usize>(&mut self, count: usize) -> Result<Vec<[f64; N]>> {
        let mut groups = Vec::with_capacity(self.check(count, N)?);
        for _ in 0..count {
            groups.push(self.reals()?);
        }
        Ok(groups)
    }

    pub fn list(&mut self, count: usize) -> Result<Vec<f64>> {
        Ok(self.groups::<1>(count)?.into_flattened())
    }

    pub fn whole(&mut self) -> Result<i64> {
        match self.real()? {
            value if value.fract() == 0. && value.abs() < 1e15 => Ok(value as i64),
            value => Err(Fault::invalid(format!("expected a whole number, found {value:?}"))),
        }
    }

    /// The number of some things that follow, each of at least `width` parameters.
    pub fn count(&mut self, width: usize) -> Result<usize> {
        let count = self.whole()?;
        self.check(count.try_into().map_err(|_| Fault::invalid(format!("a count is {count}")))?, width)
    }

    /// Refuses a count that the rest of the text could not hold, before any memory is set aside for it.
    fn check(&self, count: usize, width: usize) -> Result<usize> {
        if count.saturating_mul(width) > self.rest().len() {
            return Err(Fault::invalid(format!("its parameters are too few for a count of {count}")));
        }
        Ok(count)
    }

    /// Frees the text, once all that is wanted has been read.
    pub fn release(&mut self) {
        self.text = Vec::new();
    }

    pub fn entity(&mut self) -> Result<Entity<'a>> {
        self.entity.follow(self.whole()?)
    }

    /// A pointer that may be zero, or left off the end.
    pub fn optional_entity(&mut self) -> Result<Option<Entity<'a>>> {
        let pointer = self.optional(0.)? as i64;
        (pointer != 0).then(|| self.entity.follow(pointer)).transpose()
    }

    /// A count, and as many pointers.
    pub fn entities(&mut self) -> Result<Vec<Entity<'a>>> {
        (0..self.count(1)?).map(|_| self.entity()).collect()
    }

    /// A name, or nothing for an empty one.
    pub fn text(&mut self) -> Result<Option<String>> {
        let Some((bytes, rest)) = string(self.rest(), self.delimiters) else {
            return self.real().map(|_| None);
        };
        let (text, end) =
            (excerpt(String::from_utf8_lossy(bytes).trim(), NAME_LENGTH), self.text.len() - rest.len());
        self.close(end);
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// Its properties, whose count and pointers end the parameters. They are found from the end, because writers
    /// differ in how many of an entity's own parameters they leave out.
    pub fn properties(&self) -> Vec<Entity<'a>> {
        let [comma, semicolon] = self.delimiters;
        let end = self.text.iter().rposition(|&byte| byte == semicolon).unwrap_or(0);
        let mut properties = Vec::new();
        for number in self.text[..end].rsplit(|&byte| byte == comma).map_while(whole) {
            if usize::try_from(number) == Ok(properties.len()) {
                return properties;
            }
            match self.entity.follow(number.into()) {
                Ok(property) if matches!(property.kind, 212 | 312 | 316 | 406 | 422) => {
                    properties.push(property)
                }
                _ => break,
            }
        }
        Vec::new()
    }
}

/// Splits off a string such as `4Htext`, up to its delimiter. Lengths can be wrong, or count characters and not
/// bytes, so the string ends at the delimiter nearest to where it should.
pub(super) fn string(text: &[u8], delimiters: [u8; 2]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start();
    let digits = text.iter().position(|byte| !byte.is_ascii_digit()).filter(|&digits| digits > 0)?;
    let body = text[digits..].strip_prefix(b"H")?;
    let (stated, after) = body.split_at(body.len().min(whole(&text[..digits])? as usize));
    let blanks = after.len() - after.trim_ascii_start().len();
    let is_delimiter = |byte: &u8| delimiters.contains(byte);
    let end = match (stated.iter().rev().position(is_delimiter), after.iter().position(is_delimiter)) {
        (Some(back), Some(on)) if on - blanks <= back + 1 || !stated.is_ascii() => stated.len() + on,
        (Some(back), _) => stated.len() - 1 - back,
        (None, on) => stated.len() + on.unwrap_or(after.len()),
    };
    Some(body.split_at(end))
}
