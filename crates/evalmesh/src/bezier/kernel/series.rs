//! Power series in τ, cut off after `K` terms, and a net's value along a ray as such a series.

use fearless_simd::prelude::*;

use crate::bezier::Real;

/// The coefficients of τ⁰, τ¹ and so on.
#[derive(Clone, Copy)]
pub struct Series<V, const K: usize>(pub [V; K]);

/// A parameter `t` and its complement `s = 1 - t`, each as a value and its rate of change with τ.
#[derive(Clone, Copy)]
pub struct Ray<V> {
    t: [V; 2],
    s: [V; 2],
}

impl<V: Copy> Ray<V> {
    #[inline(always)]
    pub fn new<T: Real, S: Simd>(t: V, rate: V) -> Self
    where
        V: SimdFloat<S, Element = T>,
    {
        Self { t: [t, rate], s: [-t + T::ONE, -rate] }
    }

    /// The ray along which nothing cancels. It turns errors in a net into bounds on the errors of its series.
    #[inline(always)]
    pub fn magnitude<S: Simd>(self) -> Self
    where
        V: SimdFloat<S>,
    {
        Self { t: [self.t[0].abs(), self.t[1].abs()], s: [self.s[0].abs(), self.s[1].abs()] }
    }
}

impl<S: Simd, T: Real, V: SimdFloat<S, Element = T> + ExtractToken<S = S>, const K: usize> Series<V, K> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([V::splat(simd, T::ZERO); K])
    }

    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        for k in 0..K {
            self.0[k] += other.0[k];
        }
        self
    }

    #[inline(always)]
    pub fn minus(mut self, other: &Self) -> Self {
        for k in 0..K {
            self.0[k] -= other.0[k];
        }
        self
    }

    #[inline(always)]
    pub fn times<const J: usize>(&self, other: &Series<V, J>) -> Self {
        Self::zero(self.0[0].token()).plus_product(self, other)
    }

    #[inline(always)]
    fn plus_product<const J: usize>(mut self, a: &Self, b: &Series<V, J>) -> Self {
        for k in 0..K {
            for j in 0..J.min(k + 1) {
                self.0[k] = a.0[k - j].mul_add(b.0[j], self.0[k]);
            }
        }
        self
    }

    /// The largest magnitude of each coefficient among the components.
    #[inline(always)]
    pub fn peak<const C: usize>(components: &[Self; C]) -> Self {
        let mut peak = Self::zero(components[0].0[0].token());
        for c in 0..C {
            for k in 0..K {
                peak.0[k] = peak.0[k].max(components[c].0[k].abs());
            }
        }
        peak
    }

    /// The patch over the net whose point (i, j) is `point(i, j)`, along the rays of u and v.
    #[inline(always)]
    pub fn of_net<const C: usize>(
        [u, v]: [Ray<V>; 2],
        orders: [usize; 2],
        point: impl Fn(usize, usize) -> [T; C],
    ) -> [Self; C] {
        Self::of_row(
            u,
            orders[0],
            #[inline(always)]
            |i| {
                Self::of_curve(
                    v,
                    orders[1],
                    #[inline(always)]
                    |j| point(i, j),
                )
            },
        )
    }

    /// The curve whose point i is `point(i)`, along a ray.
    #[inline(always)]
    pub fn of_curve<const C: usize>(ray: Ray<V>, order: usize, point: impl Fn(usize) -> [T; C]) -> [Self; C] {
        let simd = ray.t[0].token();
        Self::of_row(
            ray,
            order,
            #[inline(always)]
            |i| {
                let (point, mut constants) = (point(i), [Series::<V, 1>::zero(simd); C]);
                for c in 0..C {
                    constants[c].0[0] = V::splat(simd, point[c]);
                }
                constants
            },
        )
    }

    /// `Σ C(n,i) tⁱ sⁿ⁻ⁱ · term(i)` by Horner's rule in s, which needs no room for the weights.
    #[inline(always)]
    fn of_row<const C: usize, const J: usize>(
        ray: Ray<V>,
        order: usize,
        term: impl Fn(usize) -> [Series<V, J>; C],
    ) -> [Self; C] {
        let simd = ray.t[0].token();
        let (mut sum, mut power) = ([Self::zero(simd); C], Self::zero(simd));
        power.0[0] = V::splat(simd, T::ONE);
        for (i, &binomial) in T::binomials(order).iter().enumerate() {
            let (weight, term) = (power.times(&Series([V::splat(simd, binomial)])), term(i));
            for c in 0..C {
                sum[c] = sum[c].times(&Series(ray.s)).plus_product(&weight, &term[c]);
            }
            power = power.times(&Series(ray.t));
        }
        sum
    }
}
