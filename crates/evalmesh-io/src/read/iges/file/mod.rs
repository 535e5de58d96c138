//! The file as a list of entities. Only the directory is read at once; parameters are parsed when they are wanted.

mod header;
mod parameters;
mod sections;

use std::collections::HashMap;
use std::ops::{Deref, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use self::header::Header;
pub use self::parameters::Parameters;
use self::sections::Sections;
pub use self::sections::first_section;
use super::fault::{Fault, Result};
use crate::error::quote;
use crate::{Error, ErrorKind};

/// How deep entities may refer to one another. A cycle is met as an endless descent.
pub const MAX_DEPTH: u8 = 64;

/// An entity is parsed again for each that uses it, so a small file could stand for any amount of work. The bytes
/// parsed may come to `REREADS` times the file's own plus `ALLOWANCE`, and an entity counts as at least `LEAST_COST`.
const REREADS: usize = 16;
const ALLOWANCE: usize = 1 << 28;
const LEAST_COST: usize = 512;

pub struct File<'a> {
    pub header: Header,
    sections: Sections<'a>,
    entries: Vec<Entry>,
    /// The numbers of each list of edges, which many loops look into.
    lists: HashMap<usize, OnceLock<Result<Vec<f64>>>>,
    parsed: AtomicUsize,
}

/// What the directory says of an entity.
#[derive(Debug)]
pub struct Entry {
    pub kind: u16,
    pub form: i16,
    /// A standard colour's number, or minus a pointer to a colour.
    pub color: i32,
    /// A pointer to its transform, or zero.
    pub transform: i32,
    pub is_blanked: bool,
    /// Whether it says that it exists only as a part of another.
    pub is_dependent: bool,
    /// Whether it says that it is annotation, or an aid to construction.
    pub is_auxiliary: bool,
    line: u32,
    /// Its lines in the parameter section, counted from 0.
    parameters: Range<u32>,
}

impl<'a> File<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let sections = Sections::split(bytes)?;
        let header = Header::parse(&sections.global);
        let (pairs, odd) = sections.directory.as_chunks();
        let mut entries =
            pairs.iter().map(|pair| Entry::parse(&sections, pair)).collect::<Result<Vec<_>, _>>()?;

        // Counts of lines are often wrong, so an entity's lines run up to the next one's.
        let total = sections.parameters.len() as u32;
        let mut starts = Vec::from_iter(entries.iter().map(|entry| entry.parameters.start));
        starts.sort_unstable();
        for Entry { parameters, .. } in &mut entries {
            let next = starts.get(starts.partition_point(|&start| start <= parameters.start));
            parameters.end = next.map_or(total, |&next| next.min(total));
        }

        let is_whole = starts.last().is_some_and(|&last| last < total)
            && sections.parameter_line(total - 1).contains(&header.delimiters[1]);
        if !sections.is_terminated && !is_whole {
            return Err(Error::invalid(sections.lines, "the file is cut off"));
        }
        if let [line] = odd {
            return Err(Error::invalid(line.number as usize, "the directory has an odd number of lines"));
        }
        let lists = (0..entries.len()).filter(|&index| entries[index].kind == 504);
        let lists = lists.map(|index| (index, OnceLock::new())).collect();
        Ok(Self { header, sections, entries, lists, parsed: AtomicUsize::new(0) })
    }

    pub fn entity(&self, index: usize) -> Entity<'_> {
        Entity { file: self, index, depth: 0 }
    }

    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        (0..self.entries.len()).map(|index| self.entity(index))
    }

    /// Counts work, in bytes parsed or their like, against the limit.
    pub fn spend(&self, cost: usize) -> Result<()> {
        let limit = self.sections.size().saturating_mul(REREADS).saturating_add(ALLOWANCE);
        if self.parsed.fetch_add(cost, Relaxed).saturating_add(cost) > limit {
            let cause = "the file's entities use one another too many times over";
            return Err(Fault::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    }
}

impl Entry {
    fn parse(sections: &Sections<'_>, lines: &[sections::Line; 2]) -> Result<Self, Error> {
        let field = |line: usize, place: usize| {
            let text = sections.directory_field(lines[line], place);
            whole(text).ok_or_else(|| {
                let cause =
                    format!("expected a whole number, found {}", quote(&String::from_utf8_lossy(text)));
                Error::invalid(lines[line].number as usize, cause)
            })
        };
        // The status is four numbers of two digits, in which blanks are zeros.
        let status = sections.directory_field(lines[0], 8);
        let [blank, subordinate, usage] = [1, 3, 5].map(|column| status.get(column).copied());
        let (kind, first) = (field(0, 0)?, field(0, 1)?);
        if ![0, kind].contains(&field(1, 0)?) && kind != 0 {
            let cause = format!(
                "the second line of entity {kind} is missing from the directory, or names another type"
            );
            return Err(Error::invalid(lines[0].number as usize, cause));
        }
        Ok(Self {
            kind: kind.try_into().unwrap_or(u16::MAX),
            form: field(1, 4)?.try_into().unwrap_or(i16::MAX),
            color: field(1, 2).unwrap_or(0),
            transform: field(0, 6)?,
            is_blanked: blank == Some(b'1'),
            is_dependent: matches!(subordinate, Some(b'1' | b'3')),
            is_auxiliary: matches!(usage, Some(b'1' | b'5' | b'6')),
            line: lines[0].number,
            parameters: (first.max(1) - 1) as u32..0,
        })
    }
}

/// A whole number among blanks, which alone are zero.
fn whole(text: &[u8]) -> Option<i32> {
    match text.trim_ascii() {
        [] => Some(0),
        text => str::from_utf8(text).ok()?.parse().ok(),
    }
}

/// An entity, as reached through `depth` pointers.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub file: &'a File<'a>,
    pub index: usize,
    depth: u8,
}

impl Deref for Entity<'_> {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.file.entries[self.index]
    }
}

impl<'a> Entity<'a> {
    /// The first of its lines in the directory, counted from the top of the file.
    pub fn line(self) -> usize {
        self.line as usize
    }

    /// The entity that one of its pointers leads to. A pointer is the number of a first line in the directory.
    pub fn follow(self, pointer: i64) -> Result<Self> {
        let index = usize::try_from(pointer / 2).unwrap_or(usize::MAX);
        if pointer % 2 != 1 || index >= self.file.entries.len() {
            return Err(Fault::invalid(format!("pointer {pointer} leads to no entity")).of(self));
        }
        if self.depth == MAX_DEPTH {
            let cause = format!("its pointers form a cycle, or nest more than {MAX_DEPTH} deep");
            return Err(Fault::invalid(cause).of(self));
        }
        Ok(Self { file: self.file, index, depth: self.depth + 1 })
    }

    /// Parses its parameters with `parse`, and takes the blame for what goes wrong.
    pub fn read<T>(self, parse: impl FnOnce(&mut Parameters<'a>) -> Result<T>) -> Result<T> {
        let attempt = || {
            let lines = self.parameters.clone();
            self.file.spend((64 * lines.len()).max(LEAST_COST))?;
            let mut text = Vec::with_capacity(64 * lines.len());
            lines.for_each(|line| text.extend_from_slice(self.file.sections.parameter_line(line)));
            parse(&mut Parameters::new(self, text)?)
        };
        attempt().map_err(|fault| fault.of(self))
    }

    /// As [`read`](Self::read), where only one type of entity will do.
    pub fn read_as<T>(
        self,
        kind: u16,
        what: &str,
        parse: impl FnOnce(&mut Parameters<'a>) -> Result<T>,
    ) -> Result<T> {
        if self.kind == kind { self.read(parse) } else { Err(self.is_not(what)) }
    }

    /// The fault of an entity that stands where another kind is needed.
    pub fn is_not(self, what: &str) -> Fault {
        Fault::new(ErrorKind::Unsupported, format!("it is not {what} that can be read")).of(self)
    }

    /// The curve of an edge in this list of edges, counted from 1.
    pub fn edge(self, number: i64) -> Result<Self> {
        let list = self.file.lists.get(&self.index).ok_or_else(|| self.is_not("a list of edges"))?;
        let curves =
            list.get_or_init(|| self.read(|p| (0..p.count(5)?).map(|_| Ok(p.reals::<5>()?[0])).collect()));
        let curves = curves.as_ref().map_err(Fault::clone)?;
        let curve = usize::try_from(number - 1).ok().and_then(|index| curves.get(index));
        self.follow(*curve.ok_or_else(|| Fault::invalid(format!("it has no edge {number}")).of(self))? as i64)
    }
}
