//! The choices that meshing offers.

/// How finely to mesh, and how large a mesh to allow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The number of segments along each side of a face, and along each curve. The default is 16.
    pub grid: usize,
    /// A larger job is refused before any work is done. Each cell of a grid counts as two triangles, and each
    /// segment of a curve as one. The default is 100 million.
    pub max_triangles: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { grid: 16, max_triangles: 100_000_000 }
    }
}

impl Options {
    /// Sets [`grid`](Self::grid).
    #[must_use]
    pub fn with_grid(self, grid: usize) -> Self {
        Self { grid, ..self }
    }

    /// Sets [`max_triangles`](Self::max_triangles).
    #[must_use]
    pub fn with_max_triangles(self, max_triangles: u64) -> Self {
        Self { max_triangles, ..self }
    }
}
