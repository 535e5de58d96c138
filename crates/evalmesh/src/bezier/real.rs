use alloc::boxed::Box;
use core::fmt::Debug;

use fearless_simd::{Simd, SimdFloat, SimdFloatElement, f32x4, f32x16, f64x4, f64x8};
use once_cell::race::OnceBox;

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

/// How many rows of Pascal's triangle are in the program. The rest compress badly, and are worked out when needed.
const STORED_ROWS: usize = if crate::COMPACT { 8 } else { MAX_ORDER };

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
                /// The first `LEN` entries, row after row.
                const fn triangle<const LEN: usize>() -> [$float; LEN] {
                    let (mut triangle, mut row) = ([0.; LEN], [1u64; MAX_ORDER]);
                    let (mut at, mut n, mut k, mut above_left) = (0, 0, 0, 0);
                    while at < LEN {
                        (row[k], above_left) = (if k < n { row[k] + above_left } else { 1 }, row[k]);
                        triangle[at] = row[k] as $float;
                        (at, k) = (at + 1, k + 1);
                        if k > n {
                            (n, k, above_left) = (n + 1, 0, 0);
                        }
                    }
                    triangle
                }
                const TRIANGLE: &[$float; row_start(STORED_ROWS + 1)] = &triangle();
                if crate::COMPACT && order > STORED_ROWS {
                    static WHOLE: OnceBox<[$float; row_start(MAX_ORDER + 1)]> = OnceBox::new();
                    return &WHOLE.get_or_init(|| Box::new(triangle()))[row_start(order)..][..order];
                }
                &TRIANGLE[row_start(order)..][..order]
            }
        }
    };
}

float!(f32, f32x4, f32x16);
float!(f64, f64x4, f64x8);
