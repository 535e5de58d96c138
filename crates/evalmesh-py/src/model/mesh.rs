//! A mesh becomes plain arrays that Python owns, and is put together again to be written or drawn.

use std::ops::Range;

use evalmesh::mesh::{FaceRange, Mesh, Polyline};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};

use crate::arrays::{copy, give, rows, take};

pub fn fields(py: Python<'_>, mesh: Mesh) -> PyResult<Bound<'_, PyDict>> {
    let slice = |range: Range<usize>| PySlice::new(py, range.start as isize, range.end as isize, 1);
    let face = |FaceRange { name, part, tint, vertices, triangles, closed, flipped, .. }| {
        (
            name,
            slice(vertices),
            slice(triangles),
            closed,
            flipped,
            part,
            tint.map(<(f64, f64, f64, f64)>::from),
        )
    };
    let polyline = |Polyline { name, vertices, has_normals, .. }| (name, slice(vertices), has_normals);

    let fields = PyDict::new(py);
    fields.set_item("positions", give(py, mesh.positions))?;
    fields.set_item("normals", give(py, mesh.normals))?;
    fields.set_item("texture_coordinates", give(py, mesh.texture_coordinates))?;
    fields.set_item("colors", (!mesh.colors.is_empty()).then(|| give(py, mesh.colors)))?;
    fields.set_item("welded", mesh.welded.into_pyarray(py))?;
    fields.set_item("triangles", give(py, mesh.triangles))?;
    fields.set_item("faces", Vec::from_iter(mesh.faces.into_iter().map(face)))?;
    fields.set_item("polylines", Vec::from_iter(mesh.polylines.into_iter().map(polyline)))?;
    fields.set_item("open_edges", mesh.open_edges)?;
    fields.set_item("tolerance", mesh.tolerance)?;
    fields.set_item("closing_tolerance", mesh.closing_tolerance)?;
    Ok(fields)
}

#[derive(FromPyObject)]
struct Slice {
    start: usize,
    stop: usize,
}

/// The writers and the renderer check that the arrays still agree with each other.
pub fn rebuild(source: &Bound<'_, PyAny>) -> PyResult<Mesh> {
    let range = |Slice { start, stop }| start..stop;
    let mut mesh = Mesh::default();
    mesh.positions = rows(source, "positions")?;
    mesh.normals = rows(source, "normals")?;
    mesh.texture_coordinates = rows(source, "texture_coordinates")?;
    if !source.getattr("colors")?.is_none() {
        mesh.colors = rows(source, "colors")?;
    }
    mesh.welded = copy(take(&source.getattr("welded")?, "welded")?.as_slice()?)?;
    mesh.triangles = rows(source, "triangles")?;
    mesh.open_edges = source.getattr("open_edges")?.extract()?;
    mesh.tolerance = source.getattr("tolerance")?.extract()?;
    for entry in source.getattr("faces")?.try_iter()? {
        let mut face = FaceRange::default();
        let (vertices, triangles);
        (face.name, vertices, triangles, face.closed, face.flipped, face.part, face.tint) =
            entry?.extract()?;
        (face.vertices, face.triangles) = (range(vertices), range(triangles));
        mesh.faces.push(face);
    }
    for entry in source.getattr("polylines")?.try_iter()? {
        let (name, vertices, has_normals) = entry?.extract()?;
        let mut polyline = Polyline::default();
        (polyline.name, polyline.vertices, polyline.has_normals) = (name, range(vertices), has_normals);
        mesh.polylines.push(polyline);
    }
    Ok(mesh)
}
