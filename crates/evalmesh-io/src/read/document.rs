//! What reading gives.

use std::fmt;

use evalmesh::mesh::Model;

use crate::{Error, Warning};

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
    /// The shapes that were left out under [`ReadOptions::skip_bad_faces`](crate::ReadOptions::skip_bad_faces), each with its reason.
    pub unreadable: Vec<Error>,
    /// The kinds of thing in the file that have no shape, such as `entity 212`, and how many there are of each.
    pub ignored: Vec<(String, usize)>,
}

impl Document {
    pub(super) fn new(format: InputFormat) -> Self {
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
