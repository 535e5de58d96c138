//! Neighbours on a fixed grid agree bit for bit.

use evalmesh::bezier::Patch;
use fastrand::Rng;

use crate::shapes::{periodic_torus, ring, sphere};
use crate::support::{grids, on_grid, open_edges};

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
