//! Splines with known answers, and random ones.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use evalmesh::mesh::{Face, Loop, Mesh, Model, Options};
use evalmesh::nurbs::{Curve, Knots, Surface};
use fastrand::Rng;

use crate::distance::distances;
use crate::shapes::Point;

/// Meshes to a tolerance, and checks that it holds both ways.
#[track_caller]
pub fn within(model: &Model, tolerance: f64) -> Mesh {
    let mesh = model.mesh(&Options::default().with_tolerance(tolerance)).unwrap();
    let found = distances(model, &mesh, tolerance);
    assert!(found[0] <= 1. && found[1] <= 1., "the distances are {found:?} tolerances");
    mesh
}

/// The knots, points and weights of so many quarters of a circle.
fn quarters(
    count: usize,
    centre: [f64; 2],
    radius: f64,
    phase: f64,
) -> (Knots<f64>, Vec<[f64; 2]>, Vec<f64>) {
    let knots = Vec::from_iter((0..2 * count + 4).map(|k| (k.max(1) - 1) / 2).map(|k| k.min(count) as f64));
    let weights = Vec::from_iter((0..=2 * count).map(|k| if k % 2 == 0 { 1. } else { FRAC_1_SQRT_2 }));
    let point = |(k, weight): (usize, &f64)| {
        let (sin, cos) = (phase + (k % 8) as f64 * TAU / 8.).sin_cos();
        [centre[0] + radius * cos / weight, centre[1] + radius * sin / weight]
    };
    (Knots::new(3, &knots).unwrap(), weights.iter().enumerate().map(point).collect(), weights)
}

pub fn arc(count: usize, centre: [f64; 2], radius: f64, phase: f64) -> Curve<f64, 2> {
    let (knots, points, weights) = quarters(count, centre, radius, phase);
    Curve::rational(knots, &points, &weights).unwrap()
}

pub fn circle(centre: [f64; 2], radius: f64) -> Vec<Curve<f64, 2>> {
    vec![arc(4, centre, radius, 0.)]
}

pub fn polygon(corners: &[[f64; 2]]) -> Vec<Curve<f64, 2>> {
    vec![Curve::polyline(&[corners, &corners[..1]].concat()).unwrap()]
}

pub fn rectangle([a, b]: [f64; 2], [c, d]: [f64; 2]) -> Vec<Curve<f64, 2>> {
    polygon(&[[a, b], [c, b], [c, d], [a, d]])
}

/// A profile in (radius, z), turned about the z axis.
pub fn revolved(profile: &Curve<f64, 2>, phase: f64) -> Surface<f64> {
    let (knots, ring, ring_weights) = quarters(4, [0.; 2], 1., phase);
    let pairs = ring
        .iter()
        .zip(&ring_weights)
        .flat_map(|([x, y], a)| profile.control_points().map(move |([r, z], b)| ([x * r, y * r, z], a * b)));
    let (points, weights): (Vec<_>, Vec<_>) = pairs.unzip();
    Surface::rational([knots, profile.knots().clone()], &points, &weights).unwrap()
}

/// A curve in (x, y), drawn out along z.
pub fn extruded(curve: &Curve<f64, 2>, heights: [f64; 2]) -> Surface<f64> {
    let (points, weights): (Vec<_>, Vec<_>) =
        curve.control_points().flat_map(|([x, y], w)| heights.map(|z| ([x, y, z], w))).unzip();
    Surface::rational([curve.knots().clone(), Knots::clamped(2, 2).unwrap()], &points, &weights).unwrap()
}

/// The plane at height z, whose (u, v) are its x and y.
pub fn plane([low, high]: [f64; 2], z: f64) -> Surface<f64> {
    let knots = Knots::new(2, &[low, low, high, high]).unwrap();
    Surface::new([knots.clone(), knots], &[[low, low, z], [low, high, z], [high, low, z], [high, high, z]])
        .unwrap()
}

pub fn trimmed(surface: Surface<f64>, loops: impl IntoIterator<Item = Loop>) -> Face {
    let mut face = Face::new(surface);
    face.loops.extend(loops);
    face
}

/// Over the domain from 0 to 1: uneven, sometimes unclamped, and sometimes repeated up to a crease.
fn random_knots(order: usize, count: usize, rng: &mut Rng) -> Knots<f64> {
    let (is_clamped, mut values, mut repeats) = (rng.u8(..4) > 0, vec![0.], 0);
    for k in 1..count + order {
        let is_inner = order < k && k < count;
        let stays = if is_inner {
            repeats + 2 < order && rng.u8(..4) == 0
        } else {
            is_clamped && k != order && k != count
        };
        repeats = if stays { repeats + 1 } else { 0 };
        values.push(values[k - 1] + if stays { 0. } else { 0.02 + rng.f64().powi(2) });
    }
    let (start, end) = (values[order - 1], values[count]);
    Knots::new(order, &Vec::from_iter(values.iter().map(|x| (x - start) / (end - start)))).unwrap()
}

/// A surface about 1 across, of a kind that `seed` picks: smooth, wiggly, thin, pointed, tangled or strongly rational.
pub fn random_surface(seed: u64) -> Surface<f64> {
    let (mut rng, kind) = (Rng::with_seed(seed), seed % 7);
    let orders = [(); 2].map(|()| if kind == 1 { rng.usize(5..12) } else { rng.usize(2..6) });
    let counts = orders.map(|order| order + if rng.bool() { 0 } else { rng.usize(..5) });
    let knots = [0, 1].map(|axis| random_knots(orders[axis], counts[axis], &mut rng));
    let (height, jitter) = (rng.f64().powi(2), if kind == 4 { 2.5 } else { 0.4 });
    let mut points: Vec<Point> = Vec::new();
    for (i, j) in (0..counts[0]).flat_map(|i| (0..counts[1]).map(move |j| (i, j))) {
        let [x, y] = [(i, 0), (j, 1)]
            .map(|(k, axis)| (k as f64 + jitter * (rng.f64() - 0.5)) / (counts[axis] - 1) as f64);
        let z = height * (rng.f64() - 0.5);
        points.push(match kind {
            2 => [
                (1. + 0.003 * y) * (2. * i as f64 / counts[0] as f64).cos(),
                (1. + 0.003 * y) * (2. * i as f64 / counts[0] as f64).sin(),
                0.003 * z,
            ],
            3 if i == 0 => [0., 0.5, 0.],
            _ => [x, y, z],
        });
    }
    let spread: f64 = [1., 1., 1., 2., 1., 3., 300.][kind as usize];
    let weights = Vec::from_iter(points.iter().map(|_| spread.powf(rng.f64())));
    if spread == 1. { Surface::new(knots, &points) } else { Surface::rational(knots, &points, &weights) }
        .unwrap()
}
