//! Arithmetic on points and vectors, for readers and writers alike.

use std::array::from_fn;

pub type Point = [f64; 3];

/// `a + t b`
#[inline]
pub fn step<const N: usize>(a: [f64; N], t: f64, b: [f64; N]) -> [f64; N] {
    from_fn(|c| a[c] + t * b[c])
}

#[inline]
pub fn plus<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    from_fn(|c| a[c] + b[c])
}

#[inline]
pub fn minus<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    from_fn(|c| a[c] - b[c])
}

#[inline]
pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (1..N).fold(a[0] * b[0], |sum, c| sum + a[c] * b[c])
}

#[inline]
pub fn length<const N: usize>(a: [f64; N]) -> f64 {
    dot(a, a).sqrt()
}

pub fn distance<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    length(minus(a, b))
}

#[inline]
pub fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// A triangle's normal, at twice the length of its area.
#[inline]
pub fn area([a, b, c]: [Point; 3]) -> Point {
    cross(minus(b, a), minus(c, a))
}

/// The vector scaled to unit length, if it has a direction.
#[inline]
pub fn unit(a: Point) -> Option<Point> {
    let length = length(a);
    length.is_normal().then(|| a.map(|x| x / length))
}

/// The least and the greatest of each coordinate. NaN is passed over.
#[inline]
pub fn bounds<const N: usize>(points: impl IntoIterator<Item = [f64; N]>) -> [[f64; 2]; N] {
    // Each comparison is one instruction, which `f64::min` is not.
    let grow =
        |[low, high]: [f64; 2], x: f64| [if x < low { x } else { low }, if x > high { x } else { high }];
    let empty = [[f64::INFINITY, f64::NEG_INFINITY]; N];
    points.into_iter().fold(empty, |ranges, point| from_fn(|c| grow(ranges[c], point[c])))
}

/// The length of the diagonal of the points' box.
pub fn diagonal<const N: usize>(points: impl IntoIterator<Item = [f64; N]>) -> f64 {
    length(bounds(points).map(|[low, high]| high - low))
}

/// The number a fraction of the way through a range. It is exact at both ends.
pub fn between([start, end]: [f64; 2], fraction: f64) -> f64 {
    start * (1. - fraction) + end * fraction
}
