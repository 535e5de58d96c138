//! Checks a mesh before any of it is written. Its fields are public, so it may have been edited.

use std::ops::Range;

use evalmesh::mesh::{Mesh, Polyline};

use super::frame::{Bounds, Frame};
use super::parallel::map_blocks;
use crate::{Error, ErrorKind, OutputFormat};

const NOT_FINITE: &str = "the mesh holds a value that is NaN or infinite";

pub struct Survey {
    /// The number of vertices that the format holds, which come first.
    pub vertices: usize,
    /// Of those, in the mesh's coordinates.
    pub bounds: Bounds,
    /// The number of vertices that belong to faces, which come first.
    pub face_vertices: usize,
    /// The number of segments in all the polylines.
    pub segments: usize,
    /// Whether the texture coordinates are within the range of floats.
    pub texture_fits: bool,
}

impl Survey {
    pub fn new(mesh: &Mesh, format: OutputFormat, frame: &Frame) -> Result<Self, Error> {
        let invalid = |cause| Err(Error::new(ErrorKind::Invalid, cause));
        if !is_consistent(mesh) {
            return invalid("the mesh's arrays, ranges and indices do not agree");
        }
        let segments = mesh.polylines.iter().map(|polyline| segments(polyline).len()).sum();
        if mesh.triangles.is_empty() && segments == 0 {
            return invalid("there is nothing to write: the mesh has no triangles or curves");
        }
        if mesh.triangles.is_empty() && !format.holds_curves() {
            let cause =
                format!("{format} cannot hold curves, and there are no triangles; GLB, OBJ and PLY can");
            return Err(Error::new(ErrorKind::Unrepresentable, cause));
        }

        if !mesh.faces.iter().all(|face| within(face.tint.as_slice(), f64::MAX)) {
            return invalid(NOT_FINITE);
        }

        let face_vertices = mesh.faces.last().map_or(0, |face| face.vertices.end);
        let vertices = if format.holds_curves() { mesh.positions.len() } else { face_vertices };
        let (mut bounds, mut texture_fits) = (Bounds::EMPTY, true);
        for block in map_blocks(vertices, |range| survey_vertices(mesh, range)) {
            let Some(block) = block else { return invalid(NOT_FINITE) };
            bounds = bounds.union(block.0);
            texture_fits &= block.1;
        }
        let Bounds { min, max } = frame.bounds(bounds);
        if !within(&[min, max], f64::MAX) {
            return invalid("a coordinate is too large to convert to that unit");
        }
        Ok(Self { vertices, bounds, face_vertices, segments, texture_fits })
    }
}

/// The first vertex of each of a polyline's segments.
pub fn segments(polyline: &Polyline) -> Range<usize> {
    polyline.vertices.start..polyline.vertices.end.saturating_sub(1)
}

/// The bounds of some vertices and whether their texture coordinates fit floats, if all is finite.
fn survey_vertices(mesh: &Mesh, range: Range<usize>) -> Option<(Bounds, bool)> {
    let positions = &mesh.positions[range.clone()];
    let texture = &mesh.texture_coordinates[range.clone()];
    let texture_fits = within(texture, f32::MAX.into());
    let finite = within(positions, f64::MAX)
        && within(&mesh.normals[range.clone()], f32::MAX.into())
        && within(mesh.colors.get(range).unwrap_or_default(), f64::MAX)
        && (texture_fits || within(texture, f64::MAX));
    finite.then(|| (Bounds::of(positions), texture_fits))
}

// Here and below, a fold with no early exit is vectorised where `all` is not.
fn within<const N: usize>(points: &[[f64; N]], limit: f64) -> bool {
    points.as_flattened().iter().fold(true, |all, x| all & (x.abs() <= limit))
}

fn is_consistent(mesh: &Mesh) -> bool {
    let len = mesh.positions.len();
    let faces = || mesh.faces.iter();
    let curves = mesh.polylines.iter().map(|polyline| &polyline.vertices);
    u32::try_from(len).is_ok()
        && [mesh.normals.len(), mesh.texture_coordinates.len(), mesh.welded.len()] == [len; 3]
        && [0, len].contains(&mesh.colors.len())
        && tiles(faces().map(|face| &face.vertices).chain(curves), len)
        && tiles(faces().map(|face| &face.triangles), mesh.triangles.len())
        && mesh.welded.iter().zip(0..).fold(true, |all, (&first, vertex)| all & (first <= vertex))
        && faces().all(|face| {
            let (start, count) = (face.vertices.start as u32, face.vertices.len() as u32);
            let indices = mesh.triangles[face.triangles.clone()].as_flattened();
            indices.iter().fold(true, |all, index| all & (index.wrapping_sub(start) < count))
        })
}

/// Whether the ranges, end to end, are `0..len`.
fn tiles<'a>(mut ranges: impl Iterator<Item = &'a Range<usize>>, len: usize) -> bool {
    ranges.try_fold(0, |end, range| (range.start == end && range.end >= end).then_some(range.end))
        == Some(len)
}
