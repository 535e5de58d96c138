//! The kernel against mathematics, and against itself across calls, layouts and threads.

mod accuracy;
mod interface;
mod normals;
#[path = "../common/number.rs"]
mod number;
mod reference;
mod same_bits;

use evalmesh::bezier::{Level, Patch};
use fastrand::Rng;
use number::Number;

/// Makes a test of each generic function, which runs it in both precisions at every level of this machine.
macro_rules! everywhere {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn f32() {
                evalmesh::bezier::Level::available().for_each(super::$name::<f32>);
            }
            #[test]
            fn f64() {
                evalmesh::bezier::Level::available().for_each(super::$name::<f64>);
            }
        }
    )*};
}
use everywhere;

fn between<T: Number>(random: &mut Rng, low: f64, high: f64) -> T {
    T::near(low + (high - low) * random.f64())
}

/// Mostly small orders, the specialised ones often, and now and then the largest.
fn random_orders(random: &mut Rng) -> [usize; 2] {
    match random.u8(..20) {
        0..6 => *random.choice(&[[4, 4], [4, 4], [3, 3], [2, 2], [4, 1]]).unwrap(),
        6..16 => [random.usize(1..=9), random.usize(1..=9)],
        16..19 => [random.usize(1..=20), random.usize(1..=20)],
        _ => *random.choice(&[[64, 64], [64, 2], [3, 64], [33, 47]]).unwrap(),
    }
}

fn random_domain<T: Number>(random: &mut Rng) -> [T; 2] {
    let ends = *random.choice(&[[0., 1.], [0., 1.], [0., 41.], [3.3, -1.7], [1000., 1000.7]]).unwrap();
    ends.map(T::near)
}

/// A patch, and the values that it was made from.
struct Case<T, const N: usize> {
    patch: Patch<T, N>,
    net: reference::Net,
}

impl<T: Number, const N: usize> Case<T, N> {
    /// `build` is `Patch::strided` or `Patch::homogeneous`, and `size` the number of values that it takes a point.
    fn random(random: &mut Rng, level: Level, (build, size): Builder<T, N>) -> Self {
        let (orders, domain) = (random_orders(random), [random_domain(random), random_domain(random)]);
        let value =
            |k: usize| if k % size == N { between(random, 0.5, 2.) } else { between(random, -1., 1.) };
        let mut values: Vec<T> = (0..orders[0] * orders[1] * size).map(value).collect();
        match random.u8(..6) {
            0 => (1..orders[1]).for_each(|j| values.copy_within(..size, j * size)),
            1 => (1..orders[0]).for_each(|i| values.copy_within(..size, i * orders[1] * size)),
            _ => {}
        }
        let patch = build(orders, [orders[1] * size, size], &values).unwrap();
        let patch = patch.with_domain(domain[0], domain[1]).unwrap().with_level(level);
        let (values, domain) =
            (values.into_iter().map(Into::into).collect(), domain.map(|ends| ends.map(Into::into)));
        Self { patch, net: reference::Net { orders, domain, size, values } }
    }

    /// A parameter of `axis`: often an end, and with `outside`, sometimes beyond one.
    fn parameter(&self, random: &mut Rng, axis: usize, outside: bool) -> T {
        let [start, end] = self.net.domain[axis];
        match random.u8(..8) {
            0 => T::near(start),
            1 => T::near(end),
            2 if outside => between(random, start - 0.25 * (end - start), end + 0.25 * (end - start)),
            _ => between(random, start, end),
        }
    }
}

type Builder<T, const N: usize> =
    (fn([usize; 2], [usize; 2], &[T]) -> Result<Patch<T, N>, evalmesh::bezier::Error>, usize);

fn polynomial<T: Number, const N: usize>() -> Builder<T, N> {
    (Patch::strided, N)
}

fn rational<T: Number, const N: usize>() -> Builder<T, N> {
    (Patch::homogeneous, N + 1)
}

fn distance<T: Number>(found: [T; 3], expected: [f64; 3]) -> f64 {
    found.iter().zip(expected).map(|(&a, b)| (a.into() - b).powi(2)).sum::<f64>().sqrt()
}

fn unit(vector: [f64; 3]) -> [f64; 3] {
    vector.map(|x| x / distance(vector, [0.; 3]))
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
