//! From the three sums at a point to its position, derivatives and normal.

use fearless_simd::prelude::*;

use super::Noise;
use crate::bezier::Real;

/// A map's value and tangents, a vector for each component. Components that the map lacks are (0, 0, 0, 1).
pub struct Jet<V> {
    /// The value, undivided.
    pub homogeneous: [V; 4],
    /// The value, divided by the weight if there is one.
    pub position: [V; 4],
    /// The derivatives of `position` along u and v, each up to a factor that the normal does not need.
    tangents: [[V; 4]; 2],
    weight: Option<V>,
}

impl<V: Copy> Jet<V> {
    #[inline(always)]
    pub fn new<T: Real, S: Simd, const C: usize>(simd: S, sums: [[V; C]; 3], rational: bool) -> Self
    where
        V: SimdFloat<S, Element = T>,
    {
        let (zero, one) = (V::splat(simd, T::ZERO), V::splat(simd, T::ONE));
        let rest = [zero, zero, zero, one];
        let mut jet = Self { homogeneous: rest, position: rest, tangents: [[zero; 4]; 2], weight: None };
        let [value, du, dv] = sums;
        for c in 0..C {
            jet.homogeneous[c] = value[c];
            if !rational {
                (jet.position[c], jet.tangents[0][c], jet.tangents[1][c]) = (value[c], du[c], dv[c]);
            } else if c == C - 1 {
                jet.weight = Some(value[c]);
            } else {
                // With q = P / w, the quotient rule gives w · q' = P' - q · w'.
                let q = value[c] / value[C - 1];
                jet.position[c] = q;
                jet.tangents[0][c] = (-q).mul_add(du[C - 1], du[c]);
                jet.tangents[1][c] = (-q).mul_add(dv[C - 1], dv[c]);
            }
        }
        jet
    }

    /// The derivative with respect to the parameter of `axis`, which has this `order`, and the `rate` of its domain.
    #[inline(always)]
    pub fn derivative<T: Real, S: Simd>(&self, axis: usize, order: usize, rate: V) -> [V; 4]
    where
        V: SimdFloat<S, Element = T>,
    {
        let [x, y, z, w] = self.tangents[axis];
        let mut factor = rate * T::from(order as u8 - 1);
        if let Some(weight) = self.weight {
            factor /= weight;
        }
        [x * factor, y * factor, z * factor, w * factor]
    }

    /// The unit normal, and a bit for each lane in which it is doubtful and needs its [limit](super::limit).
    #[inline(always)]
    pub fn normal<T: Real, S: Simd>(&self, noise: &Noise<T>) -> ([V; 4], u64)
    where
        V: SimdFloat<S, Element = T>,
    {
        let [[ax, ay, az, _], [bx, by, bz, _]] = self.tangents;
        let (a, b) = ([ax, ay, az], [bx, by, bz]);
        let [x, y, z] = cross(a, b);
        let square = squared([x, y, z]);
        let length = square.sqrt();
        let unit = [x / length, y / length, z / length, V::splat(x.token(), T::ZERO)];

        let in_range = square.simd_le(T::MAX);
        let certain = square.simd_gt(noise.anywhere);
        if (certain & in_range).all_true() {
            return (unit, 0);
        }
        super::cold();
        let [a_error, b_error] = noise.tangents;
        let error = squared(b) * a_error + squared(a) * b_error;
        let trusted = (certain | square.simd_gt(error + Noise::<T>::floor())) & in_range;
        (unit, (!trusted).to_bitmask())
    }
}

#[inline(always)]
fn squared<S: Simd, V: SimdFloat<S>>([x, y, z]: [V; 3]) -> V {
    x.mul_add(x, y.mul_add(y, z * z))
}

#[inline(always)]
pub fn cross<S: Simd, V: SimdFloat<S>>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[1].mul_sub(b[2], a[2] * b[1]), a[2].mul_sub(b[0], a[0] * b[2]), a[0].mul_sub(b[1], a[1] * b[0])]
}
