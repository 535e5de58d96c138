//! The IGES reader, on files that are generated here or by Open CASCADE.

mod curves;
mod damage;
mod faces;
mod layout;
mod solids;
mod structure;
mod surfaces;
mod writer;

use evalmesh::mesh::{Mesh, Model, Options};
use evalmesh_io::{Error, parse};

use self::writer::{Iges, Point};

#[track_caller]
fn model(file: &(impl ToString + ?Sized)) -> Model {
    let document = parse(file.to_string().as_bytes()).unwrap();
    assert_eq!(document.warnings, []);
    document.model
}

/// Checks that a file is refused with a message that holds `cause`.
#[track_caller]
fn refused(file: impl ToString, cause: &str) -> Error {
    let error =
        parse(file.to_string().as_bytes()).map(|document| document.model.faces.len()).expect_err(cause);
    assert!(error.to_string().contains(cause), "`{error}` lacks `{cause}`");
    error
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

#[track_caller]
fn assert_near(found: Point, expected: Point, tolerance: f64) {
    assert!(distance(found, expected) <= tolerance, "found {found:?}, expected {expected:?}");
}

/// Eleven parameters across a domain.
fn across([start, end]: [f64; 2]) -> impl Iterator<Item = f64> + Clone {
    (0..=10).map(move |k| start + (end - start) * f64::from(k) / 10.)
}

/// The area, and the volume that the triangles enclose.
fn measure(mesh: &Mesh) -> [f64; 2] {
    mesh.triangles.iter().fold([0.; 2], |[area, volume], triangle| {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        let normal = [(1, 2), (2, 0), (0, 1)]
            .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
        [area + distance(normal, [0.; 3]) / 2., volume + (0..3).map(|i| a[i] * normal[i]).sum::<f64>() / 6.]
    })
}

/// Meshes a file whose shapes are a few units across, and checks its area.
#[track_caller]
fn assert_area(file: &(impl ToString + ?Sized), expected: f64) -> Mesh {
    let mesh = model(file).mesh(&Options::default().with_tolerance(2e-4)).unwrap();
    let [area, _] = measure(&mesh);
    assert!((area / expected - 1.).abs() < 1e-3, "the area is {area}, and should be {expected}");
    mesh
}
