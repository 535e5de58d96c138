//! From a file's bytes to a model: decode, recognise, then parse.

mod bez;
mod bpt;
mod document;
mod iges;
mod json;
mod limits;
mod newell;
mod obj;
mod recognise;
mod words;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use evalmesh::bezier::Patch;
use evalmesh::mesh::{Face, Model};

pub use self::document::{Document, InputFormat, Origin};
use self::limits::check_size;
pub use self::limits::{MAX_ELEMENTS, MAX_INPUT_BYTES, MAX_SPLINE_POINTS};
use crate::{Error, ErrorKind};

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

/// Reads a file, whose format is recognised by its content. Errors and warnings name the file.
///
/// The colours of an OBJ file are read from the `.mtl` files that it names, in its folder or below.
pub fn read(path: impl AsRef<Path>) -> Result<Document, Error> {
    read_with(path, &ReadOptions::default())
}

/// As [`read()`], with options.
pub fn read_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Document, Error> {
    let path = path.as_ref();
    named(load(path).and_then(|bytes| parse_in(&bytes, path.parent(), options)), path)
}

/// As [`parse_with`], for bytes that errors and warnings should call by a file's name.
pub fn parse_named(bytes: &[u8], path: impl AsRef<Path>, options: &ReadOptions) -> Result<Document, Error> {
    named(parse_with(bytes, options), path.as_ref())
}

fn named(read: Result<Document, Error>, path: &Path) -> Result<Document, Error> {
    let mut document = read.map_err(|error| error.in_file(path))?;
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
    parse_in(bytes, None, options)
}

/// `folder` holds the files that this one names. Without it, none is opened.
fn parse_in(bytes: &[u8], folder: Option<&Path>, options: &ReadOptions) -> Result<Document, Error> {
    check_size(bytes.len() as u64)?;
    recognise::refuse_binary(bytes)?;
    // IGES counts its columns in bytes, and can be large, so it is read as it is unless it has a byte-order mark.
    let is_raw = encoding_rs::Encoding::for_bom(bytes).is_none() && iges::first_section(bytes).is_some();
    let (text, misencoded) = decode(if is_raw { &[] } else { bytes });
    let bytes = if is_raw { bytes } else { text.as_bytes() };

    let mut document = Document::new(recognise::iges(bytes).unwrap_or_else(|| recognise::format(&text))?);
    match document.format {
        InputFormat::Newell => document.model = newell::parse(&text)?,
        InputFormat::Bpt => document.model = bpt::parse(&text)?,
        InputFormat::Bez => document.model = bez::parse(&text, &mut document.warnings)?,
        InputFormat::Obj => obj::parse(&text, folder, &mut document)?,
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

/// The text, in which each line ends in `\n` or `\r\n`, and whether any bytes had to be replaced.
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, misencoded) = encoding_rs::UTF_8.decode(bytes);
    // A fold with no early exit is vectorised where `any` is not.
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    if pairs.fold(false, |found, (&byte, &next)| found | ((byte == b'\r') & (next != b'\n'))) {
        return (Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n")), misencoded);
    }
    (text, misencoded)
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

/// Adds a patch that starts on `line` and whose points have u fastest, as in all the classic formats.
fn add_patch(model: &mut Model, line: usize, orders: [usize; 2], values: &[f64]) -> Result<(), Error> {
    let patch = Patch::strided(orders, [3, 3 * orders[0]], values);
    model.faces.push(Face::new(patch.map_err(|error| Error::invalid(line, error.to_string()))?));
    Ok(())
}
