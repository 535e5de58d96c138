//! Coming back for the normals that need a [limit].

use fearless_simd::prelude::*;

use super::{MAX_LANES, Wide, limit};
use crate::bezier::Real;
use crate::bezier::level::vectorize;
use crate::bezier::map::Map;
use crate::bezier::output::Store;

/// The entries whose normals are still to be found, and their normalised parameters.
///
/// A pole can put one in every vector of a grid, so they wait here until they fill a vector of their own.
#[derive(Clone, Debug, Default)]
pub struct Doubts<T> {
    len: usize,
    entries: [usize; MAX_LANES],
    t: [[T; MAX_LANES]; 2],
}

impl<T: Real> Doubts<T> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Takes the given `lanes` of a vector whose entries are `at`, `at + stride` and so on.
    #[cold]
    #[inline(never)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        (map, normals): (&Map<T>, &mut Store<'_, T>),
        [at, stride]: [usize; 2],
        mut lanes: u64,
        t: [Wide<T, S>; 2],
    ) {
        while lanes != 0 {
            let (lane, next) = (lanes.trailing_zeros() as usize, self.len);
            lanes &= lanes - 1;
            self.entries[next] = at + lane * stride;
            (self.t[0][next], self.t[1][next], self.len) = (t[0][lane], t[1][lane], next + 1);
            if self.len == Wide::<T, S>::LEN {
                self.settle(simd, map, normals);
            }
        }
    }

    /// Finds and stores the normals of all that are waiting.
    #[inline(never)]
    pub fn settle<S: Simd>(&mut self, simd: S, map: &Map<T>, normals: &mut Store<'_, T>) {
        let (len, lanes) = (core::mem::take(&mut self.len), Wide::<T, S>::LEN);
        // Spare lanes repeat a point, so that they cannot prolong the search.
        for t in &mut self.t {
            let first = t[0];
            t[len..].fill(first);
        }
        let [x, y, z] = vectorize!(simd => {
            let [u, v] = [&self.t[0][..lanes], &self.t[1][..lanes]];
            limit::normals(simd, map, [Wide::<T, S>::from_slice(simd, u), Wide::<T, S>::from_slice(simd, v)])
        });
        for lane in 0..len {
            normals.set(self.entries[lane], [x[lane], y[lane], z[lane]]);
        }
    }
}
