//! From a file's bytes to a model: decode, recognise, then parse.

mod bez;
mod bpt;
mod json;
mod newell;
mod recognise;
mod records;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use evalmesh::bezier::Patch;
use evalmesh::mesh::{Face, Model};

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
    /// Its faces and curves, of which there is at least one.
    pub model: Model,
    /// The format that it was recognised as.
    pub format: InputFormat,
    /// What the user should be told about it.
    pub warnings: Vec<Warning>,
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
    /// This project's format, which holds any set of maps.
    Json,
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Newell => "Newell",
            Self::Bpt => "BPT",
            Self::Bez => "CS184 .bez",
            Self::Json => "evalmesh JSON",
        })
    }
}

/// Reads a file, whose format is recognised by its content. Errors and warnings name the file.
pub fn read(path: impl AsRef<Path>) -> Result<Document, Error> {
    let path = path.as_ref();
    let mut document = load(path).and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(path))?;
    document.warnings.iter_mut().for_each(|warning| warning.set_path(path));
    Ok(document)
}

/// Reads the bytes of a file: UTF-8, or UTF-16 with a byte-order mark.
pub fn parse(bytes: &[u8]) -> Result<Document, Error> {
    check_size(bytes.len() as u64)?;
    recognise::refuse_binary(bytes)?;
    let (mut text, _, misencoded) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    let format = recognise::format(&text)?;
    let mut warnings = Vec::new();
    let model = match format {
        InputFormat::Newell => newell::parse(&text)?,
        InputFormat::Bpt => bpt::parse(&text)?,
        InputFormat::Bez => bez::parse(&text, &mut warnings)?,
        InputFormat::Json => json::parse(&text, misencoded, &mut warnings)?,
    };
    if model.faces.is_empty() && model.curves.is_empty() {
        return Err(Error::new(ErrorKind::Invalid, "the file holds no patches or curves"));
    }
    Ok(Document { model, format, warnings })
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
