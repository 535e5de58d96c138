//! The arithmetic that defines a value: the Bernstein weights, and the order in which terms are added.

use fearless_simd::prelude::*;

use crate::bezier::Real;

/// Maps a parameter so that the domain becomes 0 to 1. A true division hits both ends exactly.
#[inline(always)]
pub fn normalize<T: Real, S: Simd, V: SimdFloat<S, Element = T>>(u: V, [start, end]: [T; 2]) -> V {
    (u - start) / (end - start)
}

/// The weights at `t` of a row of control points, in `value`, and of their differences, in `slope`.
///
/// These are the Bernstein polynomials `C(n,i) tⁱ (1-t)ⁿ⁻ⁱ` of one degree and of the degree below, so `slope` is
/// one shorter. It comes from the powers, and `value` from it by one step of de Casteljau's recurrence. Nothing
/// cancels inside the domain, and at its ends the weights are exactly 0 and 1.
#[inline(always)]
pub fn basis<T: Real, S: Simd, V: SimdFloat<S, Element = T>>(t: V, value: &mut [V], slope: &mut [V]) {
    let n = slope.len();
    let (value, binomials) = (&mut value[..n + 1], T::binomials(n));
    let one = V::splat(t.token(), T::ONE);
    let s = one - t;
    let mut power = one;
    for i in 0..n {
        slope[i] = power * binomials[i];
        power *= t;
    }
    let (mut power, mut carried) = (one, one);
    for i in (0..n).rev() {
        slope[i] *= power;
        power *= s;
        value[i + 1] = if i + 1 == n { t * slope[i] } else { t.mul_add(slope[i], carried) };
        carried = s * slope[i];
    }
    value[0] = carried;
}

/// `Σ weight(i) · term(i)` over `0..count`, for each of `C` components.
///
/// Starting from +0 means that a sum is never -0, so a term of weight zero leaves no trace, even in the sign.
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

/// The sum over a whole net, along v and then along u. `load` turns a control point into vectors.
#[inline(always)]
pub fn tensor<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    net: &[[T; 4]],
    along_u: &[V],
    along_v: &[V],
    load: impl Fn(&[T; 4]) -> [V; C],
) -> [V; C] {
    combine(
        simd,
        along_u.len(),
        #[inline(always)]
        |i| along_u[i],
        #[inline(always)]
        |i| {
            let row = &net[i * along_v.len()..][..along_v.len()];
            combine(
                simd,
                row.len(),
                #[inline(always)]
                |j| along_v[j],
                #[inline(always)]
                |j| load(&row[j]),
            )
        },
    )
}

/// The leading components of a point, each in every lane of a vector.
#[inline(always)]
pub fn spread<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    point: &[T; 4],
) -> [V; C] {
    let mut vectors = [V::splat(simd, T::ZERO); C];
    for c in 0..C {
        vectors[c] = V::splat(simd, point[c]);
    }
    vectors
}

/// Room for the [`basis`] of both axes, up to order `CAP`.
pub struct Weights<V, const CAP: usize> {
    value: [[V; CAP]; 2],
    slope: [[V; CAP]; 2],
}

impl<V: Copy, const CAP: usize> Weights<V, CAP> {
    #[inline(always)]
    pub fn new(filler: V) -> Self {
        Self { value: [[filler; CAP]; 2], slope: [[filler; CAP]; 2] }
    }

    /// The sums over the three nets at the normalised parameters `t`; the last two are zero unless `slopes`.
    #[inline(always)]
    pub fn sums<T: Real, S: Simd, const C: usize>(
        &mut self,
        nets: [&[[T; 4]]; 3],
        [u, v]: [usize; 2],
        t: [V; 2],
        slopes: bool,
        load: impl Fn(&[T; 4]) -> [V; C] + Copy,
    ) -> [[V; C]; 3]
    where
        V: SimdFloat<S, Element = T>,
    {
        let simd = t[0].token();
        let ([value_u, value_v], [slope_u, slope_v]) = (&mut self.value, &mut self.slope);
        let (value_u, slope_u) = (&mut value_u[..u], &mut slope_u[..u - 1]);
        let (value_v, slope_v) = (&mut value_v[..v], &mut slope_v[..v - 1]);
        basis(t[0], value_u, slope_u);
        basis(t[1], value_v, slope_v);
        let mut sums = [[V::splat(simd, T::ZERO); C]; 3];
        sums[0] = tensor(simd, nets[0], value_u, value_v, load);
        if slopes {
            sums[1] = tensor(simd, nets[1], slope_u, value_v, load);
            sums[2] = tensor(simd, nets[2], value_u, slope_v, load);
        }
        sums
    }
}
