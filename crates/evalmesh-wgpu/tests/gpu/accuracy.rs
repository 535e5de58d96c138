//! Positions and ordinary normals, against the CPU kernel.

use evalmesh::bezier::{MAX_ORDER, Patch};
use fastrand::Rng;

use crate::shapes::{bumpy, periodic_torus, signed, weigh};
use crate::support::{distance, grids, on_grid};

/// The error bound. For a rational patch, it holds above and below the division.
pub fn bound(patch: &Patch) -> f32 {
    let size = patch.weighted_points().flat_map(|(point, _)| point).fold(0., |size, x| x.abs().max(size));
    let weights = || patch.weighted_points().map(|(_, w)| w);
    let (light, heavy) = (weights().fold(f32::MAX, f32::min), weights().fold(0., f32::max));
    let quotient = if patch.is_rational() { (1. + heavy / light) / light } else { 1. };
    4. * patch.orders().iter().sum::<usize>() as f32 * f32::EPSILON * size * quotient
}

#[track_caller]
fn assert_positions(patches: &[Patch], segments: [u32; 2]) {
    let found = grids(patches, segments);
    assert_eq!(found.len(), patches.len());
    for (patch, found) in patches.iter().zip(found) {
        let (expected, bound) =
            (patch.grid(segments[0] as usize, segments[1] as usize).unwrap().0, bound(patch));
        for (k, (found, expected)) in found.iter().zip(expected).enumerate() {
            let close = (0..3).all(|c| (found.position[c] - expected[c]).abs() <= bound);
            assert!(close, "{:?} at {k}: {found:?} for {expected:?}", patch.orders());
        }
    }
}

fn scattered(random: &mut Rng, orders: [usize; 2], rational: bool) -> Patch {
    let (scale, offset) = (10_f32.powi(random.i32(-12..=12)), [0., 0., 3., 1e4][random.usize(..4)]);
    let points =
        Vec::from_iter((0..orders[0] * orders[1]).map(|_| [0; 3].map(|_| scale * (offset + signed(random)))));
    weigh(random, orders, &points, rational)
}

#[test]
fn a_mixed_batch_matches_the_cpu_on_any_grid() {
    let mut random = Rng::with_seed(1);
    let patches = Vec::from_iter((0..600).map(|k| {
        // Each order along u has shaders of its own, which a software adapter is slow to compile.
        let orders = [[1, 2, 3, 4, 5, 8, 9][random.usize(..7)], random.usize(1..=12)];
        scattered(&mut random, orders, k % 2 == 1)
    }));
    for segments in [[1, 1], [2, 2], [7, 7], [1, 6], [5, 1], [2, 9], [13, 3]] {
        assert_positions(&patches, segments);
    }
}

#[test]
fn the_highest_orders_match_the_cpu() {
    let mut random = Rng::with_seed(2);
    let orders = [[MAX_ORDER; 2], [MAX_ORDER, 2], [2, MAX_ORDER], [30, 31], [1, MAX_ORDER]];
    let patches = [false, true].map(|rational| orders.map(|orders| scattered(&mut random, orders, rational)));
    assert_positions(patches.as_flattened(), [11, 10]);
    let largest =
        Vec::from_iter((0..MAX_ORDER * 2).map(|k| [1e18, [1e18, -1e18][k / 2 % 2], [0., 1e18][k % 2]]));
    assert_positions(&[Patch::new([MAX_ORDER, 2], &largest).unwrap()], [50, 2]);
}

#[test]
fn fine_grids_and_large_batches_match_the_cpu() {
    let mut random = Rng::with_seed(3);
    assert_positions(&[scattered(&mut random, [4, 4], false)], [700, 601]);
    assert_positions(&[scattered(&mut random, [4, 4], false)], [1 << 15, 2]);
    assert_positions(&Vec::from_iter((0..8000).map(|_| scattered(&mut random, [4, 4], false))), [19, 19]);
}

#[test]
fn ordinary_normals_match_the_cpu() {
    let mut random = Rng::with_seed(4);
    let orders = [[2, 2], [3, 4], [4, 4], [8, 7], [4, 9], [20, 20], [MAX_ORDER; 2]];
    let patches = [false, true].map(|rational| {
        orders.map(|orders| {
            let points = bumpy(&mut random, orders);
            weigh(&mut random, orders, &points, rational)
        })
    });
    for (patch, found) in patches.as_flattened().iter().zip(grids(patches.as_flattened(), [9, 12])) {
        let orders = patch.orders().iter().sum::<usize>() as f32;
        for (found, expected) in found.iter().zip(patch.grid(9, 12).unwrap().1) {
            assert!(
                distance(found.normal, expected) < 16. * orders * f32::EPSILON,
                "{found:?} for {expected:?}"
            );
        }
    }
}

#[test]
fn a_spline_is_its_pieces_in_order() {
    let torus = periodic_torus(&mut Rng::with_seed(5), [4, 3], true);
    let found = grids(&[&torus], [5, 5]);
    assert_eq!(found.len(), 35);
    for (piece, found) in torus.pieces().iter().zip(found) {
        let (positions, normals) = piece.grid(5, 5).unwrap();
        for (found, (position, normal)) in found.iter().zip(positions.into_iter().zip(normals)) {
            assert!(distance(found.position, position) < 4e-6 && distance(found.normal, normal) < 1e-4);
        }
    }
}

#[test]
fn weights_may_be_zero_or_negative_or_of_any_size() {
    // Half a cylinder of radius 1, whose middle control points lie at infinity.
    let half =
        [1., 0., 0., 1., 1., 0., 1., 1., 0., 1., 0., 0., 0., 1., 0., 0., -1., 0., 0., 1., -1., 0., 1., 1.];
    // Two thirds of one: the arc of weight 1/2 is the other third.
    let s = 0.75_f32.sqrt();
    let most = [
        0.5, s, 0., 1., 0.5, s, 1., 1., -1., 0., 0., -0.5, -1., 0., -0.5, -0.5, 0.5, -s, 0., 1., 0.5, -s, 1.,
        1.,
    ];
    let scaled = [half, most].map(|net| [1., -1., 1e-20, 1e25].map(|scale| net.map(|x: f32| x * scale)));
    let patches = Vec::from_iter(
        scaled.as_flattened().iter().map(|net| Patch::homogeneous([3, 2], [8, 4], net).unwrap()),
    );
    for vertex in grids(&patches, [12, 2]).concat() {
        let [x, y, _] = vertex.position;
        assert!(distance(vertex.normal, [x, y, 0.]) < 1e-5 && (x.hypot(y) - 1.).abs() < 2e-6, "{vertex:?}");
    }
}

#[test]
fn the_triangles_tile_the_grid_counter_clockwise() {
    for [m, n] in [[1, 1], [1, 4], [3, 1], [2, 2], [2, 5], [6, 2], [3, 3], [7, 5]] {
        let [x, y] = [m as f32, n as f32];
        let square = Patch::new([2, 2], &[[0., 0., 0.], [0., y, 0.], [x, 0., 0.], [x, y, 0.]]).unwrap();
        let (_, mesh) = on_grid(&[&square, &square], [m, n]);
        assert_eq!(mesh.triangles.len() as u32, 4 * m * n);
        for (k, triangle) in mesh.triangles.iter().enumerate() {
            let [a, b, c] = triangle.map(|k| glam::Vec3::from(mesh.vertices[k as usize].position).round());
            assert_eq!((b - a).cross(c - a).z, 1., "triangle {k} of {m} by {n}");
            assert_eq!((a.max(b).max(c) - a.min(b).min(c)).max_element(), 1.);
            assert!(triangle.iter().all(|corner| corner / ((m + 1) * (n + 1)) == k as u32 / (2 * m * n)));
        }
        assert_eq!(crate::support::open_edges(&mesh) as u32, 4 * (m + n));
    }
}
