//! From a file's bytes to a model: decode, recognise, then parse.

mod bez;
mod bpt;
mod iges;
mod json;
mod newell;
mod obj;
mod recognise;
mod records;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use evalmesh::bezier::Patch;
use evalmesh::mesh::{self, Face, Model, Part};

use crate::{Error, ErrorKind, Warning};

/// The size of the largest file that is read: 1 GiB.
pub const MAX_INPUT_BYTES: u64 = 1 << 30;

/// The most faces and curves that one file may hold. A short line can stand for kilobytes of memory, so the
/// limit on bytes is not enough.
pub const MAX_ELEMENTS: usize = 2_000_000;

/// The most control points that the Bézier pieces of a file's splines may have between them. At a high degree there
/// are thousands for each one that is written.
pub const MAX_SPLINE_POINTS: usize = 1 << 26;

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// Its faces, curves and polygons, of which there is at least one.
    pub model: Model,
    /// The format that it was recognised as.
    pub format: InputFormat,
    /// What the user should be told about it.
    pub warnings: Vec<Warning>,
    /// Where each face is in the file. It is empty in formats whose faces are known by their number.
    pub origins: Vec<Origin>,
    /// The shapes that were left out under [`ReadOptions::skip_bad_faces`], each with its reason.
    pub unreadable: Vec<Error>,
    /// The kinds of thing in the file that have no shape, such as `entity 212`, and how many there are of each.
    pub ignored: Vec<(String, usize)>,
}

impl Document {
    fn new(format: InputFormat) -> Self {
        let (warnings, origins, unreadable, ignored) = Default::default();
        Self { model: Model::default(), format, warnings, origins, unreadable, ignored }
    }
}

/// What a face is called in its file, and where it starts. It displays as `entity 144 at line 57`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The format's word for it.
    pub what: &'static str,
    /// The line, counted from 1.
    pub line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at line {}", self.what, self.line)
    }
}

/// A face or a curve, and where the file has it: `face 3 ("lid"), entity 144 at line 57`.
pub fn describe(origins: &[Origin], part: &Part) -> String {
    let origin = if let Part::Face { index, .. } = part { origins.get(*index) } else { None };
    origin.map_or_else(|| part.to_string(), |origin| format!("{part}, {origin}"))
}

/// A mesher's error, with the place in the file of the face that it names.
pub fn explain(origins: &[Origin], error: &mesh::Error) -> String {
    match error {
        mesh::Error::Invalid { part, fault } => format!("{}: {fault}", describe(origins, part)),
        _ => error.to_string(),
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whether a shape that cannot be read is listed in [`Document::unreadable`]. By default it is an error.
    pub skip_bad_faces: bool,
}

impl ReadOptions {
    /// Sets [`skip_bad_faces`](Self::skip_bad_faces).
    #[must_use]
    pub fn with_skip_bad_faces(mut self, skip: bool) -> Self {
        self.skip_bad_faces = skip;
        self
    }
}

/// A format that can be read. It displays as its usual name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Martin Newell's indexed bicubic patches, as of the Utah teapot.
    Newell,
    /// Patches of any degrees, a point to a line.
    Bpt,
    /// The bicubic patches of Berkeley's CS184.
    Bez,
    /// Wavefront's free-form curves and surfaces, and its polygons.
    Obj,
    /// This project's format, which holds any set of maps.
    Json,
    /// The Initial Graphics Exchange Specification, which most CAD programs write.
    Iges,
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Newell => "Newell",
            Self::Bpt => "BPT",
            Self::Bez => "CS184 .bez",
            Self::Obj => "Wavefront OBJ",
            Self::Json => "evalmesh JSON",
            Self::Iges => "IGES",
        })
    }
}

/// Reads a file, whose format is recognised by its content. Errors and warnings name the file.
pub fn read(path: impl AsRef<Path>) -> Result<Document, Error> {
    read_with(path, &ReadOptions::default())
}

/// As [`read()`], with options.
pub fn read_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Document, Error> {
    parse_named(&load(path.as_ref()).map_err(|error| error.in_file(&path))?, path, options)
}

/// As [`parse_with`], for bytes that errors and warnings should call by a file's name.
pub fn parse_named(bytes: &[u8], path: impl AsRef<Path>, options: &ReadOptions) -> Result<Document, Error> {
    let path = path.as_ref();
    let mut document = parse_with(bytes, options).map_err(|error| error.in_file(path))?;
    document.warnings.iter_mut().for_each(|warning| warning.set_path(path));
    document.unreadable = document.unreadable.into_iter().map(|error| error.in_file(path)).collect();
    Ok(document)
}

/// Reads the bytes of a file: UTF-8, or UTF-16 with a byte-order mark.
pub fn parse(bytes: &[u8]) -> Result<Document, Error> {
    parse_with(bytes, &ReadOptions::default())
}

/// As [`parse`], with options.
pub fn parse_with(bytes: &[u8], options: &ReadOptions) -> Result<Document, Error> {
    check_size(bytes.len() as u64)?;
    recognise::refuse_binary(bytes)?;
    // IGES counts its columns in bytes, and can be large, so it is read as it is unless it has a byte-order mark.
    let is_raw = encoding_rs::Encoding::for_bom(bytes).is_none() && iges::first_section(bytes).is_some();
    let (mut text, _, misencoded) = encoding_rs::UTF_8.decode(if is_raw { &[] } else { bytes });
    if text.contains('\r') {
        text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    let bytes = if is_raw { bytes } else { text.as_bytes() };

    let mut document = Document::new(recognise::iges(bytes).unwrap_or_else(|| recognise::format(&text))?);
    match document.format {
        InputFormat::Newell => document.model = newell::parse(&text)?,
        InputFormat::Bpt => document.model = bpt::parse(&text)?,
        InputFormat::Bez => document.model = bez::parse(&text, &mut document.warnings)?,
        InputFormat::Obj => obj::parse(&text, &mut document)?,
        InputFormat::Json => document.model = json::parse(&text, misencoded, &mut document.warnings)?,
        InputFormat::Iges => iges::parse(bytes, &mut document)?,
    }
    let Model { faces, curves, facets, .. } = &document.model;
    let is_empty = faces.is_empty() && curves.is_empty() && facets.is_empty();
    match document.unreadable.first() {
        Some(error) if is_empty || !options.skip_bad_faces => Err(error.clone()),
        None if is_empty => Err(Error::new(ErrorKind::Invalid, "the file holds no patches or curves")),
        _ => Ok(document),
    }
}

/// The file's bytes, or just too many of them if it is a stream that goes past the limit.
fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size)?;

    let mut bytes = Vec::new();
    file.by_ref().take(recognise::HEAD as u64).read_to_end(&mut bytes)?;
    recognise::refuse_binary(&bytes)?;
    bytes.try_reserve_exact(size as usize).map_err(std::io::Error::from)?;
    file.take(MAX_INPUT_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_INPUT_BYTES {
        let cause = format!("the input is larger than the limit of {} GiB", MAX_INPUT_BYTES >> 30);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

fn check_elements(count: usize) -> Result<(), Error> {
    if count > MAX_ELEMENTS {
        let cause = format!("{count} patches and curves are more than the limit of {MAX_ELEMENTS}");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// Adds a patch that starts on `line` and whose points have u fastest, as in all the classic formats.
fn add_patch(model: &mut Model, line: usize, orders: [usize; 2], values: &[f64]) -> Result<(), Error> {
    let patch = Patch::strided(orders, [3, 3 * orders[0]], values);
    model.faces.push(Face::new(patch.map_err(|error| Error::invalid(line, error.to_string()))?));
    Ok(())
}
