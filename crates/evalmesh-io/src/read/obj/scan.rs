//! Reads the statements, one to a line unless a `\` continues it.

use std::collections::{BTreeMap, HashMap};
use std::iter::from_fn;
use std::path::Path;

use evalmesh::mesh::Corner;

use super::indices::{corner, index};
use super::materials::Materials;
use super::reject;
use super::written::{Basis, Element, Kind, Label, Polygon, TrimLoop, Written};
use crate::error::{excerpt, quote};
use crate::read::Document;
use crate::read::limits::{NAME_LENGTH, check_elements};
use crate::read::words::{Separator, Words};
use crate::{Error, ErrorKind, MAX_ELEMENTS, Warning};

const READ: [&str; 14] =
    ["v", "vt", "vn", "vp", "f", "l", "g", "o", "s", "cstype", "deg", "curv", "curv2", "surf"];
/// Statements on materials, display and tessellation, which change no shape.
const SHAPELESS: [&str; 18] = [
    "mtllib",
    "usemtl",
    "maplib",
    "usemap",
    "mg",
    "lod",
    "bevel",
    "c_interp",
    "d_interp",
    "shadow_obj",
    "trace_obj",
    "ctech",
    "stech",
    "con",
    "sp",
    "scrv",
    "step",
    "bmat",
];
/// Text with more kinds of unknown statement than this is no OBJ file.
const KINDS: usize = 64;

/// Whether a file that opens with this word is an OBJ file.
pub fn is_keyword(word: &str) -> bool {
    READ.contains(&word) || SHAPELESS.contains(&word)
}

pub fn scan(text: &str, folder: Option<&Path>, document: &mut Document) -> Result<Written, Error> {
    let mut scanner = Scanner::default();
    scanner.materials.folder = folder;
    scanner.written.labels.push(Label::default());
    let mut words = Words::new(text, Separator::Backslash);
    while words.next_line() {
        scanner.line = words.line;
        let read = scanner.statement(&mut words, document);
        if !words.is_cut_off {
            read?;
        }
    }
    if words.is_cut_off {
        return Err(words.error("the file ends before the rest of a line that ends in `\\`"));
    }
    // Some writers never close an element. One that does has been cut off, perhaps before a `trim`.
    if let Some(element) = scanner.written.elements.last_mut().filter(|_| scanner.is_open && scanner.has_ends)
    {
        element.fault.get_or_insert(Error::invalid(scanner.line, "the file stops before its `end`"));
    }
    document.warnings.extend(scanner.materials.warnings());
    document.ignored.extend(scanner.ignored);
    Ok(scanner.written)
}

#[derive(Default)]
struct Scanner<'a> {
    materials: Materials<'a>,
    written: Written,
    line: usize,
    basis: Basis,
    object: String,
    group: String,
    parts: HashMap<String, usize>,
    smoothing: u32,
    trim_curves: usize,
    /// Whether the last element awaits its `end`, and whether any has had one.
    is_open: bool,
    has_ends: bool,
    ignored: BTreeMap<String, usize>,
}

impl Scanner<'_> {
    /// A fault in a shape spoils that shape. Any other is an error, as all that follows depends on it.
    fn statement(&mut self, words: &mut Words<'_>, document: &mut Document) -> Result<(), Error> {
        let (keyword, line) = (words.next().unwrap_or_default(), self.line);
        let fault = |cause: String| Error::invalid(line, cause).within(quote(keyword));
        match keyword {
            "v" | "vt" | "vn" | "vp" => self.vertex(keyword, words).map_err(fault)?,
            "f" => self.polygon(words).or_else(|cause| reject(document, fault(cause)))?,
            "l" => self.element(Kind::Line, words)?,
            "curv" => self.element(Kind::Curve, words)?,
            "curv2" => self.element(Kind::TrimCurve, words)?,
            "surf" => self.element(Kind::Surface, words)?,
            "parm" | "trim" | "hole" if !self.is_open => {
                return Err(fault("no `curv`, `curv2` or `surf` is open".into()));
            }
            "parm" | "trim" | "hole" => self.body(keyword, words),
            "end" => (self.is_open, self.has_ends) = (false, true),
            "cstype" => {
                self.basis.is_rational = words.clone().next() == Some("rat");
                self.basis.name = words.last().map(|name| excerpt(name, 40).into());
            }
            "deg" => {
                let mut degree = || words.whole().transpose().map_err(fault);
                self.basis.degrees = [degree()?, degree()?];
            }
            "g" | "o" => self.label(keyword, words)?,
            "mtllib" if self.materials.folder.is_some() => self.materials.load(words.name(), line),
            "usemtl" => {
                let tint = self.materials.tint(words.name(), line);
                self.relabel(Label { tint, ..self.current().clone() })?;
                if tint.is_none() {
                    self.ignore(keyword, document).map_err(fault)?;
                }
            }
            "s" => {
                let group = words.next().filter(|&word| word != "off");
                self.smoothing = group.map_or(0, |word| word.parse().unwrap_or(1));
            }
            "call" => reject(document, fault("other files are not read".into()))?,
            "bsp" | "bzp" | "cdc" | "cdp" => {
                reject(
                    document,
                    fault("this superseded statement is not read; use `surf` or `curv`".into()),
                )?;
            }
            _ => self.ignore(keyword, document).map_err(fault)?,
        }
        Ok(())
    }

    fn vertex(&mut self, keyword: &str, words: &mut Words<'_>) -> Result<(), String> {
        let (mut numbers, mut count) = ([0.; 7], 0);
        while let Some(number) = words.real() {
            numbers[count.min(6)] = number?;
            count += 1;
        }
        let Written { lists, weights, parameters, .. } = &mut self.written;
        let [x, y, z, w, ..] = numbers;
        match (keyword, count) {
            ("v", 3) => {}
            ("v", 4) => {
                weights.resize(lists.positions.len(), 1.);
                weights.push(w);
            }
            ("v", 6 | 7) => {
                lists.colors.resize(lists.positions.len(), [1.; 4]);
                lists.colors.push([w, numbers[4], numbers[5], if count == 7 { numbers[6] } else { 1. }]);
            }
            ("vt", 1..=3) => lists.texture_coordinates.push([x, y]),
            ("vn", 3) => lists.normals.push([x, y, z]),
            ("vp", 1..=3) => parameters.push(([x, y], if count == 3 { z } else { 1. })),
            ("v", _) => {
                return Err(format!(
                    "expected x y z, then a weight or a colour if any, found {count} numbers"
                ));
            }
            ("vn", _) => return Err(format!("expected 3 numbers, found {count}")),
            _ => return Err(format!("expected 1 to 3 numbers, found {count}")),
        }
        lists.positions.extend((keyword == "v").then_some([x, y, z]));
        Ok(())
    }

    fn polygon(&mut self, words: &mut Words<'_>) -> Result<(), String> {
        let (counts, label) = (self.counts(), self.written.labels.len() as u32 - 1);
        let Written { corners, polygons, .. } = &mut self.written;
        let start = corners.len();
        let read = read_corners(words, counts, corners);
        let count = corners.len() - start;
        if read.is_err() || count < 3 {
            corners.truncate(start);
            return read.and(Err(format!("expected at least 3 corners, found {count}")));
        }
        polygons.push(Polygon {
            line: self.line as u32,
            label,
            smoothing: self.smoothing,
            corners: count as u32,
        });
        Ok(())
    }

    /// The lengths of the lists of `v`, `vt` and `vn` so far.
    fn counts(&self) -> [usize; 3] {
        let lists = &self.written.lists;
        [lists.positions.len(), lists.texture_coordinates.len(), lists.normals.len()]
    }

    fn element(&mut self, kind: Kind, words: &mut Words<'_>) -> Result<(), Error> {
        let (counts, axes) = match kind {
            Kind::Line => (self.counts(), 0),
            Kind::Curve => (self.counts(), 1),
            Kind::Surface => (self.counts(), 2),
            Kind::TrimCurve => ([self.written.parameters.len(), 0, 0], 0),
        };
        let (mut ranges, label) = ([[0.; 2]; 2], self.written.labels.len() - 1);
        let mut points = Vec::new();
        let read = (ranges[..axes].iter_mut().try_for_each(|ends| range(words).map(|read| *ends = read)))
            .and_then(|()| read_corners(words, counts, &mut points));
        let fault = read.err().map(|cause| Error::invalid(self.line, cause));
        points.retain(|_| fault.is_none());
        self.trim_curves += usize::from(kind == Kind::TrimCurve);
        self.is_open = kind != Kind::Line;

        // A polyline is often written a segment at a time.
        let end = |corner: Option<&Corner>| corner.map(|corner| corner.position);
        if let Some(last) = self.written.elements.last_mut()
            && (last.kind, kind, last.label) == (Kind::Line, Kind::Line, label)
            && points.len() > 1
            && end(last.points.last()) == end(points.first())
            && points.iter().all(|point| (point.position as usize) < counts[0])
        {
            last.points.extend(&points[1..]);
            return Ok(());
        }
        let (line, basis, (parameters, loops)) = (self.line, self.basis.clone(), Default::default());
        self.written.elements.push(Element {
            kind,
            line,
            label,
            basis,
            ranges,
            points,
            parameters,
            loops,
            fault,
        });
        check_elements(self.written.elements.len()).map_err(|error| error.at(line))
    }

    /// A statement that belongs to the open element.
    fn body(&mut self, keyword: &str, words: &mut Words<'_>) {
        let Some(element) = self.written.elements.last_mut() else { return };
        let mut read = || {
            if keyword == "parm" {
                let axis = words.next().and_then(|word| ["u", "v"].iter().position(|&axis| axis == word));
                let values = &mut element.parameters[axis.ok_or("expected `u` or `v` first")?];
                return from_fn(|| words.real()).try_for_each(|value| value.map(|value| values.push(value)));
            }
            let mut stretches = Vec::new();
            while stretches.is_empty() || words.has_word() {
                let ends = range(words)?;
                let curve = index(words, self.trim_curves);
                stretches.push((ends, curve.ok_or("expected the number of a `curv2` after each range")??));
            }
            element.loops.push(TrimLoop { line: self.line, is_hole: keyword == "hole", stretches });
            Ok(())
        };
        if let Err(cause) = read() {
            element.fault.get_or_insert(Error::invalid(self.line, cause).within(quote(keyword)));
        }
    }

    fn label(&mut self, keyword: &str, words: &mut Words<'_>) -> Result<(), Error> {
        let name = excerpt(&Vec::from_iter(words.take(NAME_LENGTH)).join(" "), NAME_LENGTH);
        match keyword {
            "o" => self.object = name,
            _ if name == "default" => self.group.clear(),
            _ => self.group = name,
        }
        let mut names =
            Vec::from_iter([&*self.object, &self.group].into_iter().filter(|name| !name.is_empty()));
        names.dedup();
        let next = self.parts.len() + 1;
        let part = names.first().map_or(0, |&name| *self.parts.entry(name.into()).or_insert(next));
        let name = (!names.is_empty()).then(|| names.join("/"));
        self.relabel(Label { name, part, ..*self.current() })
    }

    fn current(&self) -> &Label {
        &self.written.labels[self.written.labels.len() - 1]
    }

    fn relabel(&mut self, label: Label) -> Result<(), Error> {
        if label != *self.current() {
            self.written.labels.push(label);
        }
        if self.written.labels.len() > MAX_ELEMENTS {
            let cause = format!("the name or material changes more than the limit of {MAX_ELEMENTS} times");
            return Err(Error::new(ErrorKind::TooLarge, cause).at(self.line));
        }
        Ok(())
    }

    fn ignore(&mut self, keyword: &str, document: &mut Document) -> Result<(), String> {
        // A damaged `v` must not pass for an extension, or every later index would be out by one.
        let is_word = keyword.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        let kinds = self.ignored.len();
        let count = self.ignored.entry(quote(keyword)).or_default();
        *count += 1;
        if *count == 1 && !SHAPELESS.contains(&keyword) {
            if !is_word || kinds >= KINDS {
                return Err("this is no OBJ statement".into());
            }
            let cause = if keyword == "p" { "a mesh holds no lone points" } else { "it is not understood" };
            document
                .warnings
                .push(Warning::new(self.line, format!("every {} is left out: {cause}", quote(keyword))));
        }
        Ok(())
    }
}

fn range(words: &mut Words<'_>) -> Result<[f64; 2], String> {
    let mut end = || words.real().ok_or("expected the two ends of a range")?;
    Ok([end()?, end()?])
}

/// Appends the rest of a line.
#[inline]
fn read_corners(words: &mut Words<'_>, counts: [usize; 3], corners: &mut Vec<Corner>) -> Result<(), String> {
    while let Some(corner) = corner(words, counts) {
        corners.push(corner?);
    }
    Ok(())
}
