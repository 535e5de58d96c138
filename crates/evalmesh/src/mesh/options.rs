//! The choices that meshing offers.

/// A distance in a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// In the model's own units.
    Absolute(f64),
    /// As a share of the diagonal of the model's bounding box.
    Relative(f64),
}

impl Length {
    pub(super) fn given(self, diagonal: f64) -> f64 {
        match self {
            Self::Absolute(length) => length,
            Self::Relative(share) => share * diagonal,
        }
    }
}

impl From<f64> for Length {
    fn from(length: f64) -> Self {
        Self::Absolute(length)
    }
}

/// How finely to mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Density {
    /// No point of the mesh is further than this from the model, nor any point of the model from the mesh.
    Tolerance(Length),
    /// This many segments each way on every Bézier piece.
    Grid(usize),
}

/// How finely to mesh, and how large a mesh to allow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The default is a tolerance of 0.1% of the model's diagonal.
    pub density: Density,
    /// The most that the normal may turn across a triangle, or the tangent along a segment, in radians.
    pub angle: Option<f64>,
    /// Sides of faces that are no further apart are sewn together, as far as the tolerance allows. The default is
    /// 0.01% of the diagonal, and 0 sews only those that differ by rounding.
    pub sew_gap: Length,
    /// A larger job is refused before its memory is spent. Each segment of a curve counts as a triangle. The default is
    /// 100 million.
    pub max_triangles: u64,
    /// Whether a face that cannot be meshed is left out and listed, instead of being an error. The default is not.
    pub skips_bad_faces: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            density: Density::Tolerance(Length::Relative(0.001)),
            angle: None,
            sew_gap: Length::Relative(1e-4),
            max_triangles: 100_000_000,
            skips_bad_faces: false,
        }
    }
}

impl Options {
    /// Sets [`density`](Self::density) to a tolerance. A plain number is in the model's units.
    #[must_use]
    pub fn with_tolerance(self, tolerance: impl Into<Length>) -> Self {
        Self { density: Density::Tolerance(tolerance.into()), ..self }
    }

    /// Sets [`density`](Self::density) to a grid.
    #[must_use]
    pub fn with_grid(self, segments: usize) -> Self {
        Self { density: Density::Grid(segments), ..self }
    }

    /// Sets [`angle`](Self::angle).
    #[must_use]
    pub fn with_angle(self, radians: f64) -> Self {
        Self { angle: Some(radians), ..self }
    }

    /// Sets [`sew_gap`](Self::sew_gap).
    #[must_use]
    pub fn with_sew_gap(self, gap: impl Into<Length>) -> Self {
        Self { sew_gap: gap.into(), ..self }
    }

    /// Sets [`skips_bad_faces`](Self::skips_bad_faces).
    #[must_use]
    pub fn skipping_bad_faces(self, skips_bad_faces: bool) -> Self {
        Self { skips_bad_faces, ..self }
    }

    /// Sets [`max_triangles`](Self::max_triangles).
    #[must_use]
    pub fn with_max_triangles(self, max_triangles: u64) -> Self {
        Self { max_triangles, ..self }
    }
}
