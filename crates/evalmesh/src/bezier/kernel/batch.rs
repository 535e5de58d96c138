//! Unrelated points, one in each lane. Curves come this way too, as they have no sums to reuse.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::emit::Emitter;
use super::sum::{Weights, normalize, spread};
use super::{MAX_LANES, Wide, for_kind, point};
use crate::bezier::grid::Axis;
use crate::bezier::level::dispatch;
use crate::bezier::map::Map;
use crate::bezier::output::Stores;
use crate::bezier::{MAX_ORDER, Real, parallel};

/// Where a batch is evaluated.
#[derive(Clone, Copy)]
pub enum Parameters<'a, T> {
    /// On a patch.
    Pairs(&'a [[T; 2]]),
    /// On a curve.
    Singles(&'a [T]),
    /// On a curve.
    Along(&'a Axis<T>),
}

impl<T: Real> Parameters<'_, T> {
    pub fn len(&self) -> usize {
        match self {
            Self::Pairs(pairs) => pairs.len(),
            Self::Singles(singles) => singles.len(),
            Self::Along(axis) => axis.len(),
        }
    }

    fn get(&self, map: &Map<T>, index: usize) -> [T; 2] {
        let mut pair = [T::ZERO; 2];
        match self {
            Self::Pairs(pairs) => pair = pairs[index],
            Self::Singles(singles) => pair[1] = singles[index],
            Self::Along(axis) => axis.read(map.domain[1], index, &mut pair[1..]),
        }
        pair
    }

    /// A vector of each parameter, from entry `index` on.
    #[inline(always)]
    fn load<S: Simd, V: SimdFloat<S, Element = T>>(&self, simd: S, map: &Map<T>, index: usize) -> (V, V) {
        let zero = V::splat(simd, T::ZERO);
        match self {
            Self::Pairs(pairs) => {
                let (low, high) = pairs[index..][..V::LEN].as_flattened().split_at(V::LEN);
                V::from_slice(simd, low).deinterleave(V::from_slice(simd, high))
            }
            Self::Singles(singles) => (zero, V::from_slice(simd, &singles[index..][..V::LEN])),
            Self::Along(axis) => {
                let mut singles = [T::ZERO; MAX_LANES];
                axis.read(map.domain[1], index, &mut singles[..V::LEN]);
                (zero, V::from_slice(simd, &singles[..V::LEN]))
            }
        }
    }
}

/// Evaluates a whole batch into stores of the right length, on as many threads as it deserves.
pub fn scatter<T: Real>(map: &Map<T>, parameters: Parameters<'_, T>, stores: &mut Stores<'_, T>) {
    let threads = parallel::threads_for(parameters.len(), 10 * map.orders[0] * map.orders[1]);
    // A vector of nothing allocates nothing.
    let workers = &mut alloc::vec![(); threads];
    parallel::share(workers, 0..parameters.len(), 1, stores, &|(), part, stores| {
        T::batch(map, parameters, part, stores);
    });
}

#[inline(always)]
pub fn evaluate<T: Real>(
    map: &Map<T>,
    parameters: Parameters<'_, T>,
    part: Range<usize>,
    stores: &mut Stores<'_, T>,
) {
    if part.len() < dispatch!(map.level, simd => super::lanes::<T, _>(simd)) {
        return part
            .enumerate()
            .for_each(|(at, index)| point::store(map, parameters.get(map, index), stores, at));
    }
    macro_rules! run {
        ($cap:expr, $orders:expr) => {
            dispatch!(map.level, simd => run::<T, _, C, RATIONAL, $cap>(simd, map, $orders, parameters, part, stores))
        };
    }
    for_kind!(map.kind => match map.orders {
        [4, 4] if C >= 3 => run!(4, [4, 4]),
        [1, 4] if C >= 2 => run!(4, [1, 4]),
        _ => run!(MAX_ORDER, map.orders),
    });
}

#[inline(always)]
fn run<T: Real, S: Simd, const C: usize, const RATIONAL: bool, const CAP: usize>(
    simd: S,
    map: &Map<T>,
    orders: [usize; 2],
    parameters: Parameters<'_, T>,
    part: Range<usize>,
    stores: &mut Stores<'_, T>,
) {
    let lanes = Wide::<T, S>::LEN;
    let (nets, slopes) = (map.nets(orders), stores.wants_slopes());
    let mut weights = Weights::<_, CAP>::new(Wide::<T, S>::splat(simd, T::ZERO));
    let mut emitter = Emitter::new(map, stores);
    for step in 0..part.len().div_ceil(lanes) {
        // The last vector steps back to end with the batch. Points done twice come out the same.
        let at = (step * lanes).min(part.len() - lanes);
        let (u, v) = parameters.load(simd, map, part.start + at);
        let t = [normalize(u, map.domain[0]), normalize(v, map.domain[1])];
        let sums = weights.sums(
            nets,
            orders,
            t,
            slopes,
            #[inline(always)]
            |point| spread(simd, point),
        );
        emitter.emit::<S, C, RATIONAL>(
            simd,
            at,
            sums,
            #[inline(always)]
            || t,
        );
    }
    emitter.finish(simd);
}
