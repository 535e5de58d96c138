//! Splines with far more knots than shape, in which small details must still be found.

use evalmesh::mesh::{Loop, Model};
use evalmesh::nurbs::{Knots, Surface};
use fastrand::Rng;

use crate::shapes::model_of;
use crate::splines::{circle, random_surface, trimmed, within};

/// A fine net on a random surface. Some of its points or rows are lifted, by amounts either side of the tolerance.
fn fine_net(seed: u64, tolerance: f64) -> Model {
    let (mut rng, shape) = (Rng::with_seed(seed), random_surface(7 * seed + [0, 3, 5][seed as usize % 3]));
    let [m, n] = [rng.usize(8..80), rng.usize(5..30)];
    let point = |k: usize| shape.point((k / n) as f64 / (m - 1) as f64, (k % n) as f64 / (n - 1) as f64);
    let mut points = Vec::from_iter((0..m * n).map(point));
    for _ in 0..rng.usize(..6) {
        let (first, len, height) =
            (rng.usize(n..m * n), [1, n][rng.usize(..2)], tolerance * 30f64.powf(2. * rng.f64() - 1.3));
        points[first..].iter_mut().take(len).for_each(|point| point[2] += height);
    }
    let knots = [m, n].map(|count| Knots::clamped(rng.usize(3..6), count).unwrap());
    let hole = rng.bool().then(|| Loop::hole(circle([0.5; 2], 0.3)));
    model_of([trimmed(Surface::new(knots, &points).unwrap().over_unit_square(), hole)])
}

pub fn run(seed: u64) {
    let tolerance = [0.03, 0.01, 0.003, 0.001][seed as usize % 4];
    within(&fine_net(seed, tolerance), tolerance);
}

#[test]
fn a_bump_among_many_knots_is_kept() {
    let short_arch = 3887; // The error along a long edge peaks sharply, near its end.
    for seed in (0..16).chain([short_arch]) {
        println!("seed {seed}");
        run(seed);
    }
}
