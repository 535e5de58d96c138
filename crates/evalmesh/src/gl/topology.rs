//! Turning legacy primitives and grids into lists of points, lines or triangles.
//!
//! Winding is kept, and each element ends with the vertex that colours it under flat shading.

use alloc::vec::Vec;

use super::{Mode, Primitive};
use crate::bezier::Level;

/// The primitives that every graphics API has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// One index each.
    Points = 0,
    /// Two indices each.
    Lines = 1,
    /// Three indices each.
    Triangles = 4,
}

/// The vertices between one `begin` and its `end`. Those left over from the last whole element are not used.
pub(super) struct Immediate {
    pub primitive: Primitive,
    pub vertices: u32,
}

impl Immediate {
    /// What the indices mean, and how many there are.
    pub fn measure(&self) -> (Topology, u64) {
        use Primitive::*;
        let n = u64::from(self.vertices);
        match self.primitive {
            Points => (Topology::Points, n),
            Lines => (Topology::Lines, n / 2 * 2),
            LineStrip => (Topology::Lines, n.saturating_sub(1) * 2),
            LineLoop => (Topology::Lines, if n < 2 { 0 } else { n * 2 }),
            Triangles => (Topology::Triangles, n / 3 * 3),
            TriangleStrip | TriangleFan | Polygon => (Topology::Triangles, n.saturating_sub(2) * 3),
            Quads => (Topology::Triangles, n / 4 * 6),
            QuadStrip => (Topology::Triangles, (n / 2).saturating_sub(1) * 6),
        }
    }

    /// Fills `indices`, which is as long as measured, for vertices numbered from `first`.
    pub fn write(&self, first: u32, indices: &mut [u32]) {
        use Primitive::*;
        match self.primitive {
            Points | Lines | Triangles => elements(first, indices, |k| [k]),
            LineStrip | LineLoop => {
                elements(first, indices, |k| [k, if k + 1 == self.vertices { 0 } else { k + 1 }])
            }
            TriangleStrip => elements(first, indices, |k| [k + k % 2, k + 1 - k % 2, k + 2]),
            TriangleFan => elements(first, indices, |k| [0, k + 1, k + 2]),
            Polygon => elements(first, indices, |k| [k + 1, k + 2, 0]),
            Quads => elements(first, indices, |k| [0, 1, 3, 1, 2, 3].map(|corner| 4 * k + corner)),
            QuadStrip => elements(first, indices, |k| strip_quad(2 * k, 2)),
        }
    }
}

/// The indices of a mesh whose vertices are laid out as [`GridMesh::fill`](super::GridMesh::fill) does.
///
/// Elements come in the order in which OpenGL draws them. Each quad is two triangles, with its winding, that both
/// end with the vertex that colours it under flat shading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    /// How the vertices are joined.
    pub mode: Mode,
    /// The number of vertices along i and along j. Neither is zero, and their product fits in a `u32`.
    pub shape: [u32; 2],
}

impl Lattice {
    /// What the indices mean, and how many there are.
    #[inline]
    pub fn measure(&self) -> (Topology, u64) {
        let [m, n] = self.shape.map(u64::from);
        match self.mode {
            Mode::Point => (Topology::Points, m * n),
            Mode::Line => (Topology::Lines, 2 * ((m - 1) * n + m * (n - 1))),
            Mode::Fill => (Topology::Triangles, 6 * (m - 1) * (n - 1)),
        }
    }

    /// Writes the indices, for vertices numbered from `first`.
    ///
    /// # Panics
    ///
    /// If `indices` is not as long as [measured](Self::measure).
    #[inline]
    pub fn write(&self, first: u32, indices: &mut [u32]) {
        assert_eq!(indices.len() as u64, self.measure().1, "the number of indices");
        let [m, n] = self.shape;
        match self.mode {
            Mode::Point => strips(first, indices, m, 1, |i| [i * n]),
            Mode::Line => {
                let (along_i, along_j) = indices.split_at_mut(2 * (m as usize - 1) * n as usize);
                strips(first, along_i, m - 1, 1, |i| [i * n, (i + 1) * n]);
                strips(first, along_j, n - 1, n, |j| [j, j + 1]);
            }
            Mode::Fill => strips(first, indices, m - 1, 1, |i| strip_quad(i * n, n)),
        }
    }
}

/// The two triangles between the pair of vertices at `pair` and the pair `step` further on.
#[inline(always)]
fn strip_quad(pair: u32, step: u32) -> [u32; 6] {
    let last = pair + step + 1;
    [pair, pair + 1, last, pair + step, pair, last]
}

#[inline(always)]
fn elements<const N: usize>(first: u32, indices: &mut [u32], element: impl Fn(u32) -> [u32; N]) {
    for (slot, k) in indices.as_chunks_mut::<N>().0.iter_mut().zip(0..) {
        *slot = element(k).map(|vertex| first + vertex);
    }
}

/// Writes a strip of `len` elements, and fills the rest with copies, each `shift` vertices on from the last.
#[inline(always)]
fn strips<const N: usize>(
    first: u32,
    indices: &mut [u32],
    len: u32,
    shift: u32,
    element: impl Fn(u32) -> [u32; N],
) {
    if indices.is_empty() {
        return;
    }
    let (strip, rest) = indices.split_at_mut(len as usize * N);
    elements(first, strip, element);
    repeat(strip, shift, rest);
}

/// Fills `copies` with copies of `model`, each `shift` vertices on from the last. Wide stores are quicker even to memory.
fn repeat(model: &[u32], shift: u32, mut copies: &mut [u32]) {
    Level::best().run(
        #[inline(always)]
        || {
            let mut offset = 0;
            while let Some(copy) = copies.split_off_mut(..model.len()) {
                offset += shift;
                copy.iter_mut().zip(model).for_each(|(index, model)| *index = model + offset);
            }
        },
    );
}

/// The indices of the last small [`Lattice`], as programs draw one after another of the same shape.
#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    lattice: Option<Lattice>,
    indices: Vec<u32>,
}

impl Stencil {
    /// Beyond this many indices, a lattice's own strips are long enough to copy quickly.
    const MOST: usize = 4096;

    /// Does what [`Lattice::write`] does, for a lattice that has indices.
    #[inline]
    pub fn write(&mut self, lattice: Lattice, first: u32, indices: &mut [u32]) {
        if indices.len() > Self::MOST {
            return lattice.write(first, indices);
        }
        if self.lattice.replace(lattice) != Some(lattice) {
            self.indices.resize(indices.len(), 0);
            lattice.write(0, &mut self.indices);
        }
        repeat(&self.indices, first, indices);
    }
}
