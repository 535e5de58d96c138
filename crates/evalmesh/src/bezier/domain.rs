use core::ops::{Div, Sub};

use super::Real;

/// The parameters at the two ends of an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Domain<T> {
    pub ends: [T; 2],
    /// The derivative of the normalised parameter.
    pub(super) rate: T,
    is_unit: bool,
}

impl<T: Real> Domain<T> {
    pub const UNIT: Self = Self { ends: [T::ZERO, T::ONE], rate: T::ONE, is_unit: true };

    #[inline]
    pub fn new(ends: [T; 2]) -> Self {
        Self { ends, rate: T::ONE / (ends[1] - ends[0]), is_unit: ends == Self::UNIT.ends }
    }

    /// Maps a parameter, or a vector of them, so that the ends become 0 and 1. A true division hits both exactly.
    #[inline(always)]
    pub(super) fn normalize<V: Sub<T, Output = V> + Div<T, Output = V>>(&self, u: V) -> V {
        let [start, end] = self.ends;
        if self.is_unit { u } else { (u - start) / (end - start) }
    }
}
