//! Shapes to test with.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4, TAU};

use evalmesh::bezier::Patch;
use evalmesh::nurbs::{Knots, Surface};
use fastrand::Rng;

pub fn signed(random: &mut Rng) -> f32 {
    2. * random.f32() - 1.
}

/// A gently bumpy net over the unit square or a little less, whose point (0, 0) is the origin.
pub fn bumpy(random: &mut Rng, [m, n]: [usize; 2]) -> Vec<[f32; 3]> {
    let step = 1. / m.max(n).next_power_of_two() as f32;
    let mut point =
        |k: usize| [k / n, k % n, 0].map(|x| step * (x as f32 + f32::from(random.i8(-16..=16)) / 64.));
    (0..m * n).map(|k| if k == 0 { [0.; 3] } else { point(k) }).collect()
}

pub fn weigh(random: &mut Rng, orders: [usize; 2], points: &[[f32; 3]], rational: bool) -> Patch {
    let weights = Vec::from_iter(points.iter().map(|_| signed(random).exp2()));
    if rational { Patch::rational(orders, points, &weights) } else { Patch::new(orders, points) }.unwrap()
}

/// Bumpy patches of mixed orders, side by side.
pub fn field(random: &mut Rng, count: usize) -> Vec<Patch> {
    let patch = |k: usize| {
        let orders = [random.usize(3..=4), random.usize(2..=5)];
        let place = |[x, y, z]: [f32; 3]| [x + (k / count.isqrt()) as f32, y + (k % count.isqrt()) as f32, z];
        let points = Vec::from_iter(bumpy(random, orders).into_iter().map(place));
        weigh(random, orders, &points, k.is_multiple_of(3))
    };
    (0..count).map(patch).collect()
}

/// A closed, lumpy ring of patches. Their orders differ, some have weights, and their axes run any way.
pub fn ring(random: &mut Rng) -> Vec<Patch> {
    let degrees = [6, 4].map(|count| Vec::from_iter((0..count).map(|_| random.usize(1..=4))));
    let [rows, columns] = degrees.each_ref().map(|degrees| degrees.iter().sum::<usize>());
    let point = |k: usize| {
        let [a, b] = [(k / columns) as f32 / rows as f32, (k % columns) as f32 / columns as f32]
            .map(|t| t * TAU as f32);
        let point = [(2. + b.cos()) * a.cos(), (2. + b.cos()) * a.sin(), b.sin()];
        let weight = if random.u8(..12) == 0 { signed(random).exp2() } else { 1. };
        // With few digits, a point's product with its weight is exact.
        (point.map(|x| ((x + 0.2 * signed(random)) * 1024.).round() / 1024.), (weight * 64.).round() / 64.)
    };
    let net = Vec::from_iter((0..rows * columns).map(point));

    let spans = |degrees: &[usize]| {
        Vec::from_iter((0..degrees.len()).map(|k| (degrees[..k].iter().sum::<usize>(), degrees[k] + 1)))
    };
    let mut patches = Vec::new();
    for (row, m) in spans(&degrees[0]) {
        for (column, n) in spans(&degrees[1]) {
            let turns = random.usize(..4);
            let orders = if turns.is_multiple_of(2) { [m, n] } else { [n, m] };
            let (points, weights): (Vec<_>, Vec<_>) = (0..m * n)
                .map(|k| (k / orders[1], k % orders[1]))
                .map(|(i, j)| match turns {
                    0 => (i, j),
                    1 => (m - 1 - j, i),
                    2 => (m - 1 - i, n - 1 - j),
                    _ => (j, n - 1 - i),
                })
                .map(|(i, j)| net[(row + i) % rows * columns + (column + j) % columns])
                .unzip();
            let patch = match weights.iter().all(|&w| w == 1.) {
                true => Patch::new(orders, &points),
                false => Patch::rational(orders, &points, &weights),
            };
            patches.push(patch.unwrap());
        }
    }
    patches
}

/// A sphere as programs make it, with sines and cosines that leave its seam and its poles apart by rounding.
pub fn sphere(centre: [f64; 3], radius: f64) -> Surface<f64> {
    let arc = |k: usize, start: f64| {
        let (weight, angle) = ([1., FRAC_1_SQRT_2][k % 2], start + FRAC_PI_4 * k as f64);
        ([angle.cos() / weight, angle.sin() / weight], weight)
    };
    let point = |k: usize| {
        let (([x, y], around), ([r, z], up)) = (arc(k / 5, 0.), arc(k % 5, -2. * FRAC_PI_4));
        ([0, 1, 2].map(|c| centre[c] + radius * [r * x, r * y, z][c]), around * up)
    };
    let (points, weights): (Vec<_>, Vec<_>) = (0..45).map(point).unzip();
    let knots = [&[0., 0., 0., 1., 1., 2., 2., 3., 3., 4., 4., 4.][..], &[0., 0., 0., 1., 1., 2., 2., 2.]];
    Surface::rational(knots.map(|values| Knots::new(3, values).unwrap()), &points, &weights).unwrap()
}

/// A closed, periodic spline with uneven knots.
pub fn periodic_torus(random: &mut Rng, orders: [usize; 2], rational: bool) -> Surface {
    let counts = [7, 5];
    let knots = [0, 1].map(|axis| {
        let period = Vec::from_iter((0..=counts[axis]).map(|k| k as f32 + 0.25 * signed(random).round()));
        Knots::periodic(orders[axis], &period).unwrap()
    });
    let weights = Vec::from_iter((0..counts[0] * counts[1]).map(|_| (3. * signed(random)).exp2()));
    let n = knots[1].count();
    let point = |k: usize| {
        let [i, j] = [k / n % counts[0], k % n % counts[1]];
        let [a, b] = [i as f32 / counts[0] as f32, j as f32 / counts[1] as f32].map(|t| t * TAU as f32);
        ([(2. + b.cos()) * a.cos(), (2. + b.cos()) * a.sin(), b.sin()], weights[i * counts[1] + j])
    };
    let (points, weights): (Vec<_>, Vec<_>) = (0..knots[0].count() * n).map(point).unzip();
    if rational { Surface::rational(knots, &points, &weights) } else { Surface::new(knots, &points) }.unwrap()
}
