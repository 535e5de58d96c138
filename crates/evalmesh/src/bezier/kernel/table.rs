//! The weights along one side of a grid, laid out so that any run of consecutive points can load them.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::sum::{basis, normalize};
use super::{MAX_LANES, Wide};
use crate::bezier::grid::Axis;
use crate::bezier::level::vectorize;
use crate::bezier::map::Map;
use crate::bezier::{Level, MAX_ORDER, Real};

/// All that a table depends on, apart from the axis.
#[derive(Clone, Debug, PartialEq)]
struct Key<T> {
    level: Level,
    order: usize,
    domain: [T; 2],
    entries: Range<usize>,
    repeat: usize,
}

/// Rows of equal length: the normalised parameter, then each weight of the points, then each of the differences.
#[derive(Clone, Debug, Default)]
pub struct Table<T> {
    key: Option<Key<T>>,
    values: Vec<T>,
    stride: usize,
}

impl<T: Real> Table<T> {
    pub fn forget(&mut self) {
        self.key = None;
    }

    /// Makes the rows hold `entries` of `axis`, each `repeat` times over. Entries past the end wrap around.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        map: &Map<T>,
        (side, axis): (usize, &Axis<T>),
        entries: Range<usize>,
        repeat: usize,
    ) {
        let key =
            Key { level: map.level, order: map.orders[side], domain: map.domain[side], entries, repeat };
        if self.key.as_ref() != Some(&key) {
            self.build(simd, axis, &key);
            self.key = Some(key);
        }
    }

    #[inline(never)]
    fn build<S: Simd>(&mut self, simd: S, axis: &Axis<T>, key: &Key<T>) {
        let Key { order, domain, repeat, .. } = *key;
        let (lanes, count) = (Wide::<T, S>::LEN, key.entries.len());
        self.stride = count * repeat + MAX_LANES;
        self.values.resize(2 * order * self.stride, T::ZERO);
        vectorize!(simd => {
            let mut rows = [Wide::<T, S>::splat(simd, T::ZERO); 2 * MAX_ORDER];
            let (rows, mut next) = (&mut rows[..2 * order], key.entries.start);
            for first in (0..count).step_by(lanes) {
                let (mut parameters, mut filled) = ([T::ZERO; MAX_LANES], 0);
                while filled < lanes {
                    let len = (lanes - filled).min(axis.len() - next);
                    axis.read(domain, next, &mut parameters[filled..][..len]);
                    (filled, next) = (filled + len, if next + len == axis.len() { 0 } else { next + len });
                }
                rows[0] = normalize(Wide::<T, S>::from_slice(simd, &parameters[..lanes]), domain);
                let t = rows[0];
                let (value, slope) = rows[1..].split_at_mut(order);
                basis(t, value, slope);
                for (k, vector) in rows.iter().enumerate() {
                    let row = &mut self.values[k * self.stride + first * repeat..];
                    if repeat == 1 {
                        vector.store_slice(&mut row[..lanes]);
                        continue;
                    }
                    // What each store writes past `repeat` entries, the next one overwrites.
                    for lane in 0..lanes.min(count - first) {
                        Wide::<T, S>::splat(simd, vector[lane]).store_slice(&mut row[lane * repeat..][..lanes]);
                    }
                }
            }
        });
    }

    /// A vector of `row` from `offset` on.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, row: usize, offset: usize) -> Wide<T, S> {
        let start = row * self.stride + offset;
        Wide::<T, S>::from_slice(simd, &self.values[start..start + Wide::<T, S>::LEN])
    }
}
