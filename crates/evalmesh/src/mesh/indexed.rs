//! What meshing makes.

use core::ops::Range;
use std::collections::BTreeSet;

use super::vector::{self, Uv, Vector};
use super::{Error, Fault, Model, Part, work};

/// Triangles and polylines over one list of vertices.
///
/// Each face has its own vertices, as its normals and texture coordinates differ from its neighbour's along an
/// edge. Their positions there are the same bit for bit, and [`welded`](Self::welded) says which coincide.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each vertex: first those of the faces, then those of the curves.
    pub positions: Vec<[f64; 3]>,
    /// One unit vector for each vertex; zero on a curve that has no normal map.
    pub normals: Vec<[f64; 3]>,
    /// One for each vertex: the texture map's value, or else the parameters scaled to run from 0 to 1.
    pub texture_coordinates: Vec<[f64; 2]>,
    /// Empty if the model has no colour map. Otherwise one for each vertex, white where there is no map.
    pub colors: Vec<[f64; 4]>,
    /// For each vertex, the first vertex that is the same point of the model: itself, or an earlier one.
    /// Curves are welded to nothing.
    pub welded: Vec<u32>,
    /// Counter-clockwise, seen from the side that the normals point to.
    pub triangles: Vec<[u32; 3]>,
    /// One for each face of the model, in order, and then for each group of its facets.
    pub faces: Vec<FaceRange>,
    /// One for each curve of the model, in order.
    pub polylines: Vec<Polyline>,
    /// The number of triangle edges with nothing on their other side.
    pub open_edges: usize,
    /// The tolerance that it keeps, in the model's units, unless it was made on a grid.
    pub tolerance: Option<f64>,
    /// If gaps were left open because closing them would have broken that, a tolerance that would close them.
    pub closing_tolerance: Option<f64>,
    /// The faces that [`Options::skips_bad_faces`](super::Options::skips_bad_faces) left out, and why.
    pub skipped: Vec<(Part, Fault)>,
}

impl Mesh {
    /// The least and the greatest coordinates along each axis, unless there are no vertices.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        (!self.positions.is_empty()).then(|| vector::bounds(self.positions.iter().copied()))
    }

    /// The two [welded](Self::welded) vertices of each edge that [`open_edges`](Self::open_edges) counts.
    pub fn list_open_edges(&self) -> Vec<[u32; 2]> {
        if self.open_edges == 0 { Vec::new() } else { self.unpaired(self.edges()) }
    }

    /// The faces that gave no triangles, for the caller to report.
    ///
    /// Such a face is only a point or a curve, or else its samples are, as at the teapot's spout at grid 1.
    pub fn faces_without_area(&self) -> impl Iterator<Item = Part> {
        let empty = self.faces.iter().enumerate().filter(|(_, face)| face.triangles.is_empty());
        let skipped = BTreeSet::from_iter(self.skipped.iter().map(|(part, _)| part));
        empty
            .map(|(index, face)| Part::Face { index, name: face.name.clone() })
            .filter(move |part| !skipped.contains(part))
    }
}

impl Mesh {
    /// Zeroed arrays for each part's `[vertices, triangles]`, with the face that it belongs to, and `more` vertices.
    pub(super) fn with_room(
        model: &Model,
        parts: impl Iterator<Item = (usize, [usize; 2])>,
        more: usize,
    ) -> Result<Self, Error> {
        let (mut parts, mut totals) = (parts.peekable(), [0; 2]);
        let faces = Vec::from_iter(model.faces.iter().enumerate().map(|(index, face)| {
            let first = totals;
            while let Some((_, [vertices, triangles])) = parts.next_if(|part| part.0 == index) {
                totals = [totals[0] + vertices, totals[1] + triangles];
            }
            FaceRange {
                name: face.name.clone(),
                part: face.part,
                tint: face.tint,
                vertices: first[0]..totals[0],
                triangles: first[1]..totals[1],
                ..FaceRange::default()
            }
        }));
        let vertices = Some(totals[0] + more)
            .filter(|&count| u32::try_from(count).is_ok())
            .ok_or(Error::TooManyVertices)?;
        Ok(Self {
            positions: work::zeroed(vertices)?,
            normals: work::zeroed(vertices)?,
            texture_coordinates: work::zeroed(vertices)?,
            welded: work::zeroed(vertices)?,
            triangles: work::zeroed(totals[1])?,
            faces,
            ..Self::default()
        })
    }

    /// Counts the pairs of points that only one of some edges joins.
    pub(super) fn count_unpaired(&self, edges: impl Iterator<Item = [usize; 2]>) -> usize {
        self.unpaired(edges).len()
    }

    fn unpaired(&self, edges: impl Iterator<Item = [usize; 2]>) -> Vec<[u32; 2]> {
        let ends = edges.map(|ends| ends.map(|vertex| self.welded[vertex])).filter(|[a, b]| a != b);
        let mut edges = Vec::from_iter(ends.map(|[a, b]| u64::from(a.min(b)) << 32 | u64::from(a.max(b))));
        work::sort(&mut edges, Ord::cmp);
        let single = edges.chunk_by(|a, b| a == b).filter(|uses| uses.len() == 1);
        single.map(|uses| [(uses[0] >> 32) as u32, uses[0] as u32]).collect()
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.triangles
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
            .map(|ends| ends.map(|vertex| vertex as usize))
    }
}

/// A run of a mesh's vertices, from number `first` on.
pub(super) struct Vertices<'a> {
    pub first: usize,
    pub positions: &'a mut [Vector],
    pub normals: &'a mut [Vector],
    /// The texture coordinates.
    pub fractions: &'a mut [Uv],
    pub welded: &'a mut [u32],
}

impl<'a> Vertices<'a> {
    /// All of a mesh's vertices, and its triangles.
    pub fn of(mesh: &'a mut Mesh) -> (Self, &'a mut [[u32; 3]]) {
        let Mesh { positions, normals, texture_coordinates, welded, triangles, .. } = mesh;
        (Self { first: 0, positions, normals, fractions: texture_coordinates, welded }, triangles)
    }

    /// Splits off the first `len`.
    pub fn take(&mut self, len: usize) -> Self {
        self.first += len;
        Self {
            first: self.first - len,
            positions: self.positions.split_off_mut(..len).unwrap_or_default(),
            normals: self.normals.split_off_mut(..len).unwrap_or_default(),
            fractions: self.fractions.split_off_mut(..len).unwrap_or_default(),
            welded: self.welded.split_off_mut(..len).unwrap_or_default(),
        }
    }
}

/// The part of a [`Mesh`] that came from one face.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FaceRange {
    /// The face's name.
    pub name: Option<String>,
    /// The face's part.
    pub part: usize,
    /// The face's tint.
    pub tint: Option<[f64; 4]>,
    /// Its vertices.
    pub vertices: Range<usize>,
    /// Its triangles, which use only those vertices. See [`Mesh::faces_without_area`] if there are none.
    pub triangles: Range<usize>,
    /// Whether it belongs to a shell with no open edge. Facets never do, as nothing says that they face out.
    pub closed: bool,
    /// Whether it was turned over, so that its normals oppose `du × dv`.
    pub flipped: bool,
}

/// The part of a [`Mesh`] that came from one curve.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Polyline {
    /// The curve's name.
    pub name: Option<String>,
    /// Its vertices, in order along it.
    pub vertices: Range<usize>,
    /// Whether its vertices have normals.
    pub has_normals: bool,
}
