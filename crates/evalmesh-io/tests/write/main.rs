//! The writers, judged by other projects' readers.

mod content;
mod files;
mod load;
mod precision;

use evalmesh::bezier::Patch;
use evalmesh::mesh::{Face, Mesh, Model, Options};
use evalmesh_io::{Error, OutputFormat, WriteOptions};

/// The six faces of the unit cube, with each corner moved by `place`.
fn cube(place: impl Fn([f64; 3]) -> [f64; 3]) -> Model {
    let mut model = Model::default();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 0.), (axis, 1.)]) {
        let corners = [[0., 0.], [0., 1.], [1., 0.], [1., 1.]].map(|[u, v]| {
            let mut corner = [side, u, v];
            corner.rotate_right(axis);
            place(corner)
        });
        model.faces.push(Face::new(Patch::new([2, 2], &corners).unwrap()));
    }
    model
}

fn mesh(model: &Model, grid: usize) -> Mesh {
    model.mesh(&Options::default().with_grid(grid)).unwrap()
}

fn try_write(format: OutputFormat, mesh: &Mesh, options: &WriteOptions) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let result = evalmesh_io::write_to(&mut bytes, format, mesh, options);
    assert_eq!(result.is_err(), bytes.is_empty(), "a refusal comes before any output");
    result.map(|()| bytes)
}

#[track_caller]
fn write(format: OutputFormat, mesh: &Mesh) -> Vec<u8> {
    try_write(format, mesh, &WriteOptions::default()).unwrap()
}

#[track_caller]
fn refusal(format: OutputFormat, mesh: &Mesh) -> Error {
    try_write(format, mesh, &WriteOptions::default()).map(|bytes| bytes.len()).unwrap_err()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

/// Checks that a file holds a mesh's triangles, in order, with their positions times `scale`.
#[track_caller]
fn assert_triangles(format: OutputFormat, bytes: &[u8], mesh: &Mesh, scale: f64, tolerance: f64) {
    let loaded = load::load(format, bytes);
    assert_eq!(loaded.len(), mesh.triangles.len());
    for (corner, &vertex) in loaded.iter().flatten().zip(mesh.triangles.as_flattened()) {
        assert_near(&corner.position, &mesh.positions[vertex as usize].map(|x| x * scale), tolerance);
    }
}
