use core::fmt::Debug;

use fearless_simd::{Simd, SimdFloat, SimdFloatElement, f32x4, f32x16, f64x4, f64x8};

use super::MAX_ORDER;
use super::kernel::Kernel;

/// The precision of a map: `f32` or `f64`.
pub trait Real: Float + Kernel {}

impl Real for f32 {}
impl Real for f64 {}

/// What the kernel needs of a number. Not reachable from outside, which seals [`Real`].
pub trait Float: SimdFloatElement + bytemuck::Pod + Send + Sync {
    /// The four components of one control point, as a vector.
    type Quad<S: Simd>: SimdFloat<S, Element = Self, Array = [Self; 4]>;

    /// Several control points, as a vector the size of a cache line.
    type Quads<S: Simd>: SimdFloat<S, Element = Self>;
    /// An array of that size.
    type Line: bytemuck::Pod + Debug + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;

    const ZERO: Self;
    const ONE: Self;
    const EPSILON: Self;
    const MIN_POSITIVE: Self;
    const MAX: Self;

    /// Rounds to the nearest.
    fn of(value: f64) -> Self;
    fn wide(self) -> f64;
    fn magnitude(self) -> Self;
    /// The largest normal power of two that does not exceed the magnitude, or else the least.
    fn binade(self) -> Self;
    /// Row `order - 1` of Pascal's triangle, which has `order` entries.
    fn binomials(order: usize) -> &'static [Self];

    /// The greater of the two; `self` if either is NaN.
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// The lesser of the two; `self` if either is NaN.
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// Where the row with `order` entries starts in Pascal's triangle.
const fn row_start(order: usize) -> usize {
    order * order.saturating_sub(1) / 2
}

macro_rules! float {
    ($float:ident, $quad:ident, $quads:ident) => {
        impl Float for $float {
            type Quad<S: Simd> = $quad<S>;
            type Quads<S: Simd> = $quads<S>;
            type Line = [Self; 64 / size_of::<Self>()];

            const ZERO: Self = 0.;
            const ONE: Self = 1.;
            const EPSILON: Self = $float::EPSILON;
            const MIN_POSITIVE: Self = $float::MIN_POSITIVE;
            const MAX: Self = $float::MAX;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn wide(self) -> f64 {
                self.into()
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn binade(self) -> Self {
                Self::from_bits(self.to_bits() & Self::INFINITY.to_bits()).max(Self::MIN_POSITIVE)
            }

            #[inline(always)]
            fn binomials(order: usize) -> &'static [Self] {
                const TRIANGLE: &[$float; row_start(MAX_ORDER + 1)] = &{
                    let mut triangle = [0.; row_start(MAX_ORDER + 1)];
                    let (mut at, mut n, mut k, mut binomial) = (0, 0, 0, 1u128);
                    while at < triangle.len() {
                        triangle[at] = binomial as $float;
                        (n, k, binomial) =
                            if k == n { (n + 1, 0, 1) } else { (n, k + 1, binomial * (n - k) / (k + 1)) };
                        at += 1;
                    }
                    triangle
                };
                &TRIANGLE[row_start(order)..][..order]
            }
        }
    };
}

float!(f32, f32x4, f32x16);
float!(f64, f64x4, f64x8);
