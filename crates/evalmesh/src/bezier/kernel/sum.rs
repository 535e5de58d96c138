//! The arithmetic that defines a value: the Bernstein weights, and the order in which terms are added.

use core::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

use crate::bezier::Real;

/// The weights at `t`, a number or a vector, of a row of control points and of their differences.
///
/// These are the Bernstein polynomials `C(n,i) tⁱ (1-t)ⁿ⁻ⁱ` of one degree and of the degree below, so `room` has
/// `2 · order - 1` entries. The second come from the powers, and the first from them by one step of de Casteljau's
/// recurrence. Nothing cancels inside the domain, and at its ends the weights are exactly 0 and 1.
#[inline(always)]
pub fn basis<T: Real, V>(t: V, one: V, room: &mut [V]) -> (&[V], &[V])
where
    V: Copy + Add<Output = V> + Sub<Output = V> + Mul<Output = V> + Mul<T, Output = V>,
{
    let n = room.len() / 2;
    let (value, slope) = room.split_at_mut(n + 1);
    let (slope, binomials, s) = (&mut slope[..n], T::binomials(n), one - t);
    let mut power = one;
    for i in 0..n {
        slope[i] = power * binomials[i];
        power = power * t;
    }
    let (mut power, mut carried) = (one, one);
    for i in (0..n).rev() {
        slope[i] = slope[i] * power;
        power = power * s;
        value[i + 1] = if i + 1 == n { t * slope[i] } else { t * slope[i] + carried };
        carried = s * slope[i];
    }
    value[0] = carried;
    (value, slope)
}

/// `Σ weight(i) · term(i)` over `0..count`, for each of `C` components.
///
/// Starting from +0 means that a term of weight zero leaves no trace, even in the sign of a zero.
#[inline(always)]
pub fn combine<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    count: usize,
    weight: impl Fn(usize) -> V,
    term: impl Fn(usize) -> [V; C],
) -> [V; C] {
    let mut sum = [V::splat(simd, T::ZERO); C];
    for i in 0..count {
        let (weight, term) = (weight(i), term(i));
        for c in 0..C {
            sum[c] = weight.mul_add(term[c], sum[c]);
        }
    }
    sum
}

/// The inner sum of column `j` of a net with `columns` of them, for a vector of points with these `weights`.
#[inline(always)]
pub fn column_sum<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    (net, columns): (&[[T; 4]], usize),
    j: usize,
    weights: &[V],
) -> [V; C] {
    combine(
        simd,
        weights.len(),
        #[inline(always)]
        |i| weights[i],
        #[inline(always)]
        |i| spread(simd, &net[i * columns + j]),
    )
}

/// The leading components of a point, each in every lane of a vector.
#[inline(always)]
pub fn spread<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    point: &[T],
) -> [V; C] {
    let mut vectors = [V::splat(simd, T::ZERO); C];
    for c in 0..C {
        vectors[c] = V::splat(simd, point[c]);
    }
    vectors
}

/// Declares `$name`, a slice of `$len` copies of `$filler` on the stack. The length is at most `$most`, but
/// clearing that much would dwarf a small job.
macro_rules! room {
    ($name:ident = [$filler:expr; $len:expr], $most:expr) => {
        let (mut small, mut large);
        let $name: &mut [_] = if $len <= $most / 8 {
            small = [$filler; $most / 8];
            &mut small[..$len]
        } else {
            large = [$filler; $most];
            &mut large[..$len]
        };
    };
}
pub(super) use room;
