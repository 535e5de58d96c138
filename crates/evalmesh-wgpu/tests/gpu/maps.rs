//! Texture, colour and normal maps.

use evalmesh::mesh::Face;
use evalmesh::nurbs::{Knots, Surface};
use evalmesh_wgpu::{Attributes, Batch, GridMesh};
use fastrand::Rng;
use glam::DVec3;

use crate::shapes::{signed, sphere};
use crate::support::{GPU, cpu_order, on_grid, run_grid};

/// A spline with knots of its own, whose domain is near the sphere's.
fn random_map<const N: usize>(random: &mut Rng) -> Surface<f64, N> {
    let knots = [4., 2.].map(|length| {
        let (order, pieces) = (random.usize(2..=4), random.usize(1..=9));
        let knot = |k: usize| {
            length * (k.saturating_sub(order - 1).min(pieces) as f64 / pieces as f64 * 1.01 - 0.005)
        };
        Knots::new(order, &Vec::from_iter((0..2 * order + pieces - 1).map(knot))).unwrap()
    });
    let points = Vec::from_iter(
        (0..knots[0].count() * knots[1].count())
            .map(|_| [0; N].map(|_| 0.5 + 0.4 * f64::from(signed(random)))),
    );
    let weights = Vec::from_iter(points.iter().map(|_| f64::from(signed(random)).exp2()));
    if N < 4 && random.bool() {
        Surface::rational(knots, &points, &weights)
    } else {
        Surface::new(knots, &points)
    }
    .unwrap()
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], expected: [f64; N]) {
    assert!((0..N).all(|c| (f64::from(found[c]) - expected[c]).abs() < 1e-5), "{found:?} for {expected:?}");
}

#[test]
fn each_map_takes_the_parameters_through_its_own_knots() {
    let mut random = Rng::with_seed(1);
    let faces = Vec::from_iter((0..32).map(|k| {
        let mut face = Face::new(sphere([0.; 3], 1.));
        if k & 16 != 0 {
            face.surface = face.surface.pieces()[0].clone().with_domain([4., 0.], [0.5, 2.]).unwrap().into();
        }
        face.normal = (k & 1 != 0).then(|| random_map(&mut random));
        face.texture = (k & 2 != 0).then(|| random_map(&mut random));
        face.color = (k & 4 != 0).then(|| random_map(&mut random));
        face.tint = (k & 8 != 0).then_some([0.1, 0.2, 0.3, 0.4]);
        face
    }));
    let (mesh, copy) = on_grid(&faces, [6, 5]);
    let order = cpu_order(&mesh, [6, 5]);
    let pieces = faces.iter().flat_map(|face| face.surface.pieces().iter().map(move |piece| (face, piece)));
    assert_eq!(copy.colors.len(), 42 * pieces.clone().count());
    for (number, (face, piece)) in pieces.enumerate() {
        for (k, vertex) in order.iter().map(|place| 42 * number + place).enumerate() {
            let lerp = |[start, end]: [f64; 2], t: f64| start + (end - start) * t;
            let [u, v] =
                [lerp(piece.domain()[0], (k / 6) as f64 / 6.), lerp(piece.domain()[1], (k % 6) as f64 / 5.)];
            let share = |[start, end]: [f64; 2], t: f64| (t - start) / (end - start);
            let shares = [share(face.surface.domain()[0], u), share(face.surface.domain()[1], v)];
            let normal = face.normal.as_ref().map_or(piece.sample(u, v).normal, |map| map.point(u, v));
            assert_near(copy.vertices[vertex].normal, DVec3::from(normal).normalize().into());
            assert_near(
                copy.texture_coordinates[vertex],
                face.texture.as_ref().map_or(shares, |map| map.point(u, v)),
            );
            let plain = face.tint.unwrap_or([1.; 4]);
            assert_near(copy.colors[vertex], face.color.as_ref().map_or(plain, |map| map.point(u, v)));
        }
    }
}

#[test]
fn a_mesh_has_the_attributes_that_were_asked_for() {
    let mut face = Face::new(sphere([0.; 3], 1.));
    let plain = on_grid(&[&face], [2, 2]).1;
    assert!(plain.texture_coordinates.is_empty() && plain.colors.is_empty());

    face.tint = Some([1., 0., 0., 1.]);
    for (texture_coordinates, colors) in [(true, false), (false, true)] {
        let batch =
            Batch::with_attributes(&GPU, &[&face], Attributes { texture_coordinates, colors }).unwrap();
        let mesh = GridMesh::new(&batch, [2, 2]).unwrap();
        let copy = run_grid(&GPU, &mesh);
        assert_eq!(copy.vertices, plain.vertices);
        assert_eq!(copy.texture_coordinates.last(), texture_coordinates.then_some(&[0.875, 0.75]));
        assert_eq!(copy.colors.last(), colors.then_some(&[1., 0., 0., 1.]));
        assert_eq!(mesh.geometry().vertex_layouts().len(), 2);
    }
}
