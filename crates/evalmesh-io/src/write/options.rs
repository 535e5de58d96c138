//! What the caller chooses: the format, the axes and the units.

use std::fmt;
use std::path::Path;

use evalmesh::mesh::{Unit, Up};

use crate::{Error, ErrorKind};

/// A format that can be written. It displays as its usual name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// Binary glTF 2.0, which holds all of a mesh.
    Glb,
    /// Wavefront OBJ, which has no alpha and no normals on curves.
    Obj,
    /// Binary PLY, which has no names.
    Ply,
    /// Binary STL, which has only triangles. Curves are left out, and a mesh of curves alone is refused.
    Stl,
}

impl OutputFormat {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Glb, Self::Obj, Self::Ply, Self::Stl];

    /// The format that a path's extension names, in either case.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension())).ok_or_else(
            || {
                let cause = "the output's name must end in .glb, .obj, .ply or .stl";
                Error::new(ErrorKind::Unsupported, cause).in_file(path)
            },
        )
    }

    /// Whether it holds a mesh's polylines. If not, the caller should report those that there are.
    pub fn holds_curves(self) -> bool {
        self != Self::Stl
    }

    /// Its extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Obj => "obj",
            Self::Ply => "ply",
            Self::Stl => "stl",
        }
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.extension().to_ascii_uppercase())
    }
}

/// How to write a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The mesh's up axis, z by default. GLB is turned from it to y-up; other formats are never turned.
    pub up: Up,
    /// The mesh's unit, which is [its model's](evalmesh::mesh::Model::unit).
    pub source_unit: Option<Unit>,
    /// The unit to convert OBJ, PLY and STL to. GLB is always in metres.
    pub unit: Option<Unit>,
}

impl WriteOptions {
    /// Sets [`up`](Self::up).
    #[must_use]
    pub fn with_up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Sets [`source_unit`](Self::source_unit).
    #[must_use]
    pub fn with_source_unit(self, unit: impl Into<Option<Unit>>) -> Self {
        Self { source_unit: unit.into(), ..self }
    }

    /// Sets [`unit`](Self::unit).
    #[must_use]
    pub fn with_unit(self, unit: impl Into<Option<Unit>>) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// The unit that a file of this format will be in, if any is known.
    ///
    /// It is an error to convert from an unknown unit; call this to find that out before meshing.
    pub fn output_unit(&self, format: OutputFormat) -> Result<Option<Unit>, Error> {
        match (self.source_unit, self.unit) {
            (None, Some(unit)) => {
                let cause = format!("cannot convert to {}, as the input states no unit", unit.symbol());
                Err(Error::new(ErrorKind::UnknownUnit, cause))
            }
            (Some(_), _) if format == OutputFormat::Glb => Ok(Some(Unit::Metre)),
            (source, unit) => Ok(unit.or(source)),
        }
    }
}
