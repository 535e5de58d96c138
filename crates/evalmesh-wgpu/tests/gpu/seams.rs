//! Neighbours agree bit for bit.

use evalmesh::bezier::Patch;
use evalmesh::nurbs::{Knots, Surface};
use evalmesh_wgpu::{Batch, Budget, GridMesh, ViewMesh};
use fastrand::Rng;

use crate::shapes::{periodic_torus, ring, sphere};
use crate::support::{GPU, grids, on_grid, open_edges, run_grid, run_view, view_from};

#[test]
fn patches_meet_whatever_their_orders_weights_and_directions() {
    for seed in 0..20 {
        let patches = ring(&mut Rng::with_seed(seed));
        let segments = 1 + seed as u32;
        assert_eq!(open_edges(&on_grid(&patches, [segments; 2]).1), 0, "seed {seed}");
        assert_eq!(open_edges(&on_grid(&patches[1..], [segments; 2]).1), 4 * segments as usize);
    }
}

#[test]
fn the_pieces_of_a_spline_meet_and_close() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let orders = [random.usize(2..=5), random.usize(2..=5)];
        let torus = periodic_torus(&mut random, orders, seed % 2 == 1);
        assert_eq!(open_edges(&on_grid(&[torus], [7, 3]).1), 0, "seed {seed}");
    }
}

#[test]
fn a_sphere_is_closed_at_its_seam_and_its_poles() {
    for centre in [[0.; 3], [0., 0., 1.], [3., 5., 7.], [1., 0., 0.]] {
        assert_eq!(open_edges(&on_grid(&[sphere(centre, 1.)], [7, 7]).1), 0, "{centre:?}");
    }
}

#[test]
fn a_side_that_doubles_back_meets_itself() {
    let side = [[0.1, 0.2, 0.3], [0.7, 0.9, 0.4], [0.7, 0.9, 0.4], [0.1, 0.2, 0.3]];
    let patch: Patch =
        Patch::new([2, 4], &[side, [[0., 0., 2.], [1., 0., 2.], [1., 1., 2.], [0., 1., 2.]]].concat())
            .unwrap();
    let along = Vec::from_iter(grids(&[patch], [2, 11])[0][..12].iter().map(|vertex| vertex.position));
    assert!(along.iter().eq(along.iter().rev()) && along[0] == side[0] && along[1] != side[0]);
}

/// A closed tube of two splines, whose borders have the same control points and run opposite ways.
fn halves(random: &mut Rng, scale: f32, rational: bool) -> [Surface; 2] {
    let ring = Vec::from_iter((0..9).map(|k| {
        let angle = std::f32::consts::TAU * (k % 8) as f32 / 8.;
        let wobble = if k % 8 == 0 { 1. } else { 1. + 0.3 * random.f32() };
        ([angle.cos(), angle.sin(), 0.3].map(|x| scale * wobble * x), wobble)
    }));
    [1., -1.].map(|side: f32| {
        let row = |k: usize| ring[if side > 0. { k } else { 8 - k }];
        let (points, weights): (Vec<_>, Vec<_>) =
            (0..18).map(|k| if k % 2 == 0 { row(k / 2) } else { ([0., 0., 3. * side], 1.) }).unzip();
        let knots = [Knots::clamped(4, 9).unwrap(), Knots::clamped(2, 2).unwrap()];
        if rational { Surface::rational(knots, &points, &weights) } else { Surface::new(knots, &points) }
            .unwrap()
    })
}

#[test]
fn splines_with_one_border_meet_through_any_updates() {
    for seed in 0..20 {
        let (mut random, rational) = (Rng::with_seed(seed), seed % 2 == 1);
        let mut batch = Batch::new(&GPU, &halves(&mut random, 1., rational)).unwrap();
        let grid = GridMesh::new(&batch, [5, 2]).unwrap();
        let by_view = ViewMesh::new(&batch, Budget { vertices: 100_000, max_level: 64 }).unwrap();
        let open = || {
            let view = view_from(glam::vec3(4., 2., 3.), glam::Vec3::ZERO, 0.5);
            open_edges(&run_grid(&GPU, &grid)) + open_edges(&run_view(&GPU, &by_view, &view).0)
        };
        assert_eq!(open(), 0, "seed {seed}");
        for [first, second] in [[0, 1], [1, 0]] {
            let shapes = halves(&mut random, 1.5, rational);
            batch.update(first, &[&shapes[first]]).unwrap();
            assert!(open() > 0, "shapes that move apart are not held together");
            batch.update(second, &[&shapes[second]]).unwrap();
            assert_eq!(open(), 0, "seed {seed}");
        }
        batch.update(0, &halves(&mut random, 0.01, rational)).unwrap();
        assert_eq!(open(), 0, "seed {seed}");
    }
}

#[test]
fn a_side_of_even_weights_meets_a_polynomial_one() {
    let side = [[0.1, 0.2, 0.3], [0.7, 1.1, 0.9], [0.3, 2.3, 0.1]];
    let moved = |x: f32| side.map(|point| [point[0] + x, point[1], point[2]]);
    for w in (1..40).map(|k| k as f32 / 10.) {
        let left = Patch::new([2, 3], &[moved(-1.), side].concat()).unwrap();
        let right = Patch::rational([2, 3], &[side, moved(1.)].concat(), &[w, w, w, 1., 2., 1.]).unwrap();
        assert_eq!(open_edges(&on_grid(&[left, right], [7, 7]).1), 6 * 7, "weight {w}");
    }
}
