//! Arithmetic on points and vectors in space.

use core::array::from_fn;

pub type Vector = [f64; 3];

#[inline]
pub fn add(a: Vector, b: Vector) -> Vector {
    from_fn(|c| a[c] + b[c])
}

#[inline]
pub fn sub(a: Vector, b: Vector) -> Vector {
    from_fn(|c| a[c] - b[c])
}

#[inline]
pub fn scale(a: Vector, factor: f64) -> Vector {
    from_fn(|c| a[c] * factor)
}

#[inline]
pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The largest magnitude of a component: a length that neither overflows nor underflows.
#[inline]
pub fn peak(a: Vector) -> f64 {
    larger(larger(a[0].abs(), a[1].abs()), a[2].abs())
}

#[inline]
pub fn near(a: Vector, b: Vector, tolerance: f64) -> bool {
    peak(sub(a, b)) <= tolerance
}

/// The direction of a vector of any finite length, unless it is zero.
#[inline]
pub fn unit(a: Vector) -> Option<Vector> {
    let peak = peak(a);
    let a = a.map(|x| x / peak);
    let length = dot(a, a).sqrt();
    (peak > 0.).then(|| a.map(|x| x / length))
}

/// The least and the greatest coordinates.
pub fn bounds(points: impl IntoIterator<Item = Vector>) -> [Vector; 2] {
    points.into_iter().fold([[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]], |[low, high], point| {
        [
            from_fn(|c| if point[c] < low[c] { point[c] } else { low[c] }),
            from_fn(|c| larger(high[c], point[c])),
        ]
    })
}

/// One instruction, unlike `f64::max`, which takes care over NaN.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
