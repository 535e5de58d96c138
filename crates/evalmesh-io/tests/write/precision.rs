//! Meshes that floats cannot hold.

use evalmesh::mesh::{Mesh, Unit};
use evalmesh_io::OutputFormat::{self, Glb, Obj, Ply, Stl};
use evalmesh_io::{ErrorKind, WriteOptions};

use crate::load::load;
use crate::{assert_triangles, cube, mesh, refusal, try_write, write};

/// A cube's mesh, moved after meshing.
fn moved(grid: usize, size: f64, offset: f64) -> Mesh {
    let mut mesh = mesh(&cube(|corner| corner), grid);
    mesh.positions.as_flattened_mut().iter_mut().for_each(|x| *x = *x * size + offset);
    mesh
}

fn assert_doubles(mesh: &Mesh) {
    for format in [Obj, Ply] {
        assert_triangles(format, &write(format, mesh), mesh, 1., 0.);
    }
}

#[test]
fn floats_are_used_where_they_will_do() {
    for (size, offset) in [(1., 0.), (1e-9, 0.), (1e9, -1e9), (1., 100.)] {
        let mesh = moved(3, size, offset);
        for format in OutputFormat::ALL {
            assert_triangles(format, &write(format, &mesh), &mesh, 1., 1e-5 * size);
        }
        let says = |format, word: &str| String::from_utf8_lossy(&write(format, &mesh)).contains(word);
        assert!(says(Ply, "float x") && !says(Glb, "translation"));
    }
}

#[test]
fn a_distant_huge_or_tiny_mesh_is_right_or_refused() {
    for (size, offset) in [(1., 1e4), (1., -1e9), (1., 1e9 + 20.), (1e-9, 1.), (1e20, 1e25)] {
        let mesh = moved(3, size, offset);
        assert_doubles(&mesh);
        assert_triangles(Glb, &write(Glb, &mesh), &mesh, 1., 1e-6 * size);
        assert_eq!(refusal(Stl, &mesh).kind(), ErrorKind::Unrepresentable);
    }
    for (size, offset) in [(1., 1e13), (1e60, 0.), (1e-60, 0.), (1e300, 1e301), (1e-300, 0.)] {
        let mesh = moved(3, size, offset);
        assert_doubles(&mesh);
        assert_eq!([Glb, Stl].map(|format| refusal(format, &mesh).kind()), [ErrorKind::Unrepresentable; 2]);
    }
}

#[test]
fn a_sliver_that_would_collapse_is_left_out_and_leaves_no_hole() {
    let mut mesh = moved(4, 1., 1.);
    let inside = mesh.faces[2].vertices.start + 12;
    mesh.positions[inside] = std::array::from_fn(|c| {
        let neighbour = mesh.positions[inside + 1][c];
        neighbour + 1e-9 * (mesh.positions[inside][c] - neighbour)
    });
    assert_doubles(&mesh);
    for format in [Glb, Stl] {
        let triangles = load(format, &write(format, &mesh));
        assert_eq!(triangles.len(), mesh.triangles.len() - 2);
        let edges =
            triangles.iter().flat_map(|t| [0, 1, 2].map(|k| (t[k].position, t[(k + 1) % 3].position)));
        let edges: Vec<_> = edges.collect();
        assert!(edges.iter().all(|&(a, b)| a != b && edges.contains(&(b, a))));
    }
}

#[test]
fn a_face_that_would_collapse_is_never_dropped() {
    let mut mesh = moved(2, 1., 0.);
    let speck = mesh.faces[4].vertices.clone();
    mesh.positions[speck].as_flattened_mut().iter_mut().for_each(|x| *x = 0.9 + 1e-10 * *x);
    assert_doubles(&mesh);
    for format in [Glb, Stl] {
        assert!(refusal(format, &mesh).to_string().contains("face 4"));
    }
}

#[test]
fn nor_is_one_whose_area_underflows() {
    let text = b"v 0 0 0\nv 1 0 0\nv 1 1e-200 0\nf 1 2 3\n";
    let mesh = evalmesh_io::parse(text).unwrap().model.mesh(&Default::default()).unwrap();
    for format in [Glb, Stl] {
        assert!(refusal(format, &mesh).to_string().contains("face 0"));
    }
}

#[test]
fn huge_texture_coordinates_are_right_or_refused() {
    let mut mesh = moved(1, 1., 0.);
    mesh.texture_coordinates.fill([1e100, 0.]);
    for format in [Obj, Ply] {
        assert_eq!(load(format, &write(format, &mesh))[0][0].texture, Some([1e100, 0.]));
    }
    assert_eq!(refusal(Glb, &mesh).kind(), ErrorKind::Unrepresentable);
}

#[test]
fn a_conversion_that_overflows_is_an_error() {
    let options = WriteOptions::default().with_source_unit(Unit::Metre).with_unit(Unit::Millimetre);
    assert!(try_write(Ply, &moved(1, 1e307, 0.), &options).unwrap_err().to_string().contains("too large"));
}

#[test]
fn rounding_takes_at_most_a_hundredth_of_the_tolerance() {
    let within = |tolerance: f64| {
        let mut mesh = moved(3, 1., 100.);
        mesh.tolerance = Some(tolerance);
        mesh
    };
    let coarse = within(1e-2);
    assert!(String::from_utf8_lossy(&write(Ply, &coarse)).contains("float x"));
    for format in OutputFormat::ALL {
        assert_triangles(format, &write(format, &coarse), &coarse, 1., 1e-4);
    }

    let fine = within(1e-5);
    assert_doubles(&fine);
    assert_triangles(Glb, &write(Glb, &fine), &fine, 1., 1e-7);
    assert!(refusal(Stl, &fine).to_string().contains("the tolerance is too fine"));

    let finest = within(1e-8);
    assert_doubles(&finest);
    assert_eq!(refusal(Glb, &finest).kind(), ErrorKind::Unrepresentable);
}
