//! What meshing makes.

use core::ops::Range;

use super::{Part, vector};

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
    /// One for each face of the model, in order.
    pub faces: Vec<FaceRange>,
    /// One for each curve of the model, in order.
    pub polylines: Vec<Polyline>,
    /// The number of triangle edges with nothing on their other side.
    pub open_edges: usize,
}

impl Mesh {
    /// The least and the greatest coordinates along each axis, unless there are no vertices.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        (!self.positions.is_empty()).then(|| vector::bounds(self.positions.iter().copied()))
    }

    /// The faces that gave no triangles, for the caller to report.
    ///
    /// Such a face is only a point or a curve, or else its samples are, as at the teapot's spout at grid 1.
    pub fn faces_without_area(&self) -> impl Iterator<Item = Part> {
        let empty = self.faces.iter().enumerate().filter(|(_, face)| face.triangles.is_empty());
        empty.map(|(index, face)| Part::Face { index, name: face.name.clone() })
    }
}

/// The part of a [`Mesh`] that came from one face.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FaceRange {
    /// The face's name.
    pub name: Option<String>,
    /// Its vertices.
    pub vertices: Range<usize>,
    /// Its triangles, which use only those vertices. See [`Mesh::faces_without_area`] if there are none.
    pub triangles: Range<usize>,
    /// Whether it belongs to a shell with no open edge.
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
