//! Arithmetic on eight vectors at once.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::bezier::Output;

pub const LANES: usize = 8;

pub type Vectors<S> = [f64x8<S>; 3];

/// These give `other` if either is NaN, on every machine. WebAssembly's own `max` and `min` take slow care over that.
pub trait Extremes {
    fn larger(self, other: Self) -> Self;
    fn smaller(self, other: Self) -> Self;
}

impl<S: Simd> Extremes for f64x8<S> {
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        other.simd_lt(self).select(self, other)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.simd_lt(other).select(self, other)
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f64], first: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &values[first..][..LANES])
}

#[inline(always)]
pub fn add<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline(always)]
pub fn sub<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub fn scale<S: Simd>(a: Vectors<S>, factor: f64x8<S>) -> Vectors<S> {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

#[inline(always)]
pub fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f64x8<S> {
    a[2].mul_add(b[2], a[1].mul_add(b[1], a[0] * b[0]))
}

#[inline(always)]
pub fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, [x, y, z]: [f64; 3]) -> Vectors<S> {
    [f64x8::splat(simd, x), f64x8::splat(simd, y), f64x8::splat(simd, z)]
}

/// An output for so many positions and normals, with each component apart.
#[inline(always)]
pub fn planar([x, y, z, l, m, n]: [&mut [f64]; 6], count: usize) -> Output<'_, f64> {
    let positions = [&mut x[..count], &mut y[..count], &mut z[..count]];
    Output::new().positions(positions).normals([&mut l[..count], &mut m[..count], &mut n[..count]])
}
