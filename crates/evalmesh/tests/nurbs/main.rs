//! Splines against their definition, and against themselves across calls, layouts and threads.

mod accuracy;
mod interface;
#[path = "../common/number.rs"]
mod number;
mod reference;
mod same_bits;

use evalmesh::nurbs::{Knots, Surface};
use fastrand::Rng;
use number::Number;

/// Makes a test of each generic function in each precision.
macro_rules! in_both_precisions {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn f32() {
                super::$name::<f32>();
            }
            #[test]
            fn f64() {
                super::$name::<f64>();
            }
        }
    )*};
}
use in_both_precisions;

/// Clamped or not at each end, unevenly spaced, with knots repeated up to `order` times, over any domain.
fn random_knots<T: Number>(random: &mut Rng, order: usize) -> Knots<T> {
    let (mut knot, scale) = *random.choice(&[(0., 0.1), (-7.3, 1.), (1000., 3.), (0., 1e-5)]).unwrap();
    let (len, clamped) = (2 * order + random.usize(..12), [random.bool(), random.bool()]);
    let mut values = Vec::new();
    while values.len() < len {
        let repeats = if random.u8(..3) == 0 { random.usize(1..=order) } else { 1 };
        values.extend(vec![T::near(knot); if values.is_empty() && clamped[0] { order } else { repeats }]);
        knot += scale * (0.2 + random.f64());
    }
    values.extend(vec![T::near(knot); if clamped[1] { order } else { 0 }]);
    if values[order - 1] == values[values.len() - order] {
        return random_knots(random, order);
    }
    Knots::new(order, &values).unwrap()
}

/// A surface within the cube from -1 to 1, and what it was made from.
fn random_surface<T: Number>(random: &mut Rng) -> (Surface<T>, reference::Spline) {
    let orders = if random.u8(..4) == 0 { [4, 4] } else { [random.usize(1..=7), random.usize(1..=7)] };
    let knots = orders.map(|order| random_knots::<T>(random, order));
    let (len, rational) = (knots[0].count() * knots[1].count(), random.bool());
    let mut points = Vec::from_iter((0..len).map(|_| [(); 3].map(|()| T::near(2. * random.f64() - 1.))));
    if random.u8(..4) == 0 {
        points[..knots[1].count()].fill([T::near(0.3); 3]);
    }
    let weights = Vec::from_iter((0..len).map(|_| T::near(if rational { 0.5 + random.f64() } else { 1. })));
    let spline = reference::Spline::new(&knots, &points, &weights);
    let surface =
        if rational { Surface::rational(knots, &points, &weights) } else { Surface::new(knots, &points) };
    (surface.unwrap(), spline)
}

/// A parameter in the domain, and often on a knot.
fn random_parameter<T: Number>(random: &mut Rng, knots: &Knots<T>) -> T {
    let [start, end]: [f64; 2] = knots.domain().map(Into::into);
    match random.u8(..4) {
        0 => *random.choice(knots.breaks()).unwrap(),
        _ => T::near(start + (end - start) * random.f64()),
    }
}

fn distance<T: Number, const N: usize>(found: [T; N], expected: [f64; N]) -> f64 {
    found.iter().zip(expected).map(|(&a, b)| (a.into() - b).powi(2)).sum::<f64>().sqrt()
}
