//! Unrelated points, one in each lane.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::doubts::Doubts;
use super::emit::Emitter;
use super::sum::{basis, column_sum, combine, room};
use super::{Chain, MAX_LANES, Wide, for_kind, for_layout, has_normals, has_slopes, specialises};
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
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Pairs(pairs) => pairs.len(),
            Self::Singles(singles) => singles.len(),
            Self::Along(axis) => axis.len(),
        }
    }

    /// A vector of each parameter, from entry `index` on. `ends` are those of the domain of u.
    #[inline(always)]
    pub(super) fn load<S: Simd, V: SimdFloat<S, Element = T>>(
        &self,
        simd: S,
        ends: [T; 2],
        index: usize,
    ) -> (V, V) {
        let zero = V::splat(simd, T::ZERO);
        match self {
            Self::Pairs(pairs) => {
                let values = pairs[index..].as_flattened();
                padded::<T, S, V>(simd, values)
                    .deinterleave(padded::<T, S, V>(simd, values.get(V::LEN..).unwrap_or(&[])))
            }
            Self::Singles(singles) => (padded(simd, &singles[index..]), zero),
            Self::Along(axis) => {
                let mut singles = [T::ZERO; MAX_LANES];
                axis.read(ends, index, &mut singles[..V::LEN]);
                (V::from_slice(simd, &singles[..V::LEN]), zero)
            }
        }
    }
}

/// The first of `values`, and zeros if they are too few.
#[inline(always)]
fn padded<T: Real, S: Simd, V: SimdFloat<S, Element = T>>(simd: S, values: &[T]) -> V {
    if let Some(enough) = values.get(..V::LEN) {
        return V::from_slice(simd, enough);
    }
    let mut vector = V::splat(simd, T::ZERO);
    vector.as_mut_slice()[..values.len()].copy_from_slice(values);
    vector
}

/// Evaluates a whole batch into stores of the right length, on as many threads as it deserves.
#[inline]
pub fn scatter<T: Real>(map: &Map<T>, parameters: Parameters<'_, T>, stores: &mut Stores<'_, T>) {
    // A compact build takes a curve as a patch of one column.
    let is_curve = !crate::COMPACT && !matches!(parameters, Parameters::Pairs(_));
    parallel::share_batch(map.into(), [parameters.len(), 1], stores, &|part, stores| match is_curve {
        true => T::chain(&Chain::of(map), parameters, part, stores),
        false => T::batch(map, parameters, part, stores, 0),
    });
}

#[inline(always)]
pub fn evaluate<T: Real>(
    map: &Map<T>,
    parameters: Parameters<'_, T>,
    part: Range<usize>,
    stores: &mut Stores<'_, T>,
    at: usize,
) {
    macro_rules! run {
        ($orders:expr, $specialised:expr) => {
            for_layout!(stores, $specialised => dispatch!(map.level, simd => {
                run::<T, _, C, RATIONAL>(simd, map, $orders, parameters, part, stores.known::<LAYOUT>(), at)
            }))
        };
    }
    for_kind!(map.kind => match map.orders {
        [4, 4] if const { has_normals(C, RATIONAL) } && specialises(stores.layout()) => {
            run!([4, 4], has_normals(C, RATIONAL))
        }
        _ => run!(map.orders, false),
    });
}

#[inline(always)]
fn run<T: Real, S: Simd, const C: usize, const RATIONAL: bool>(
    simd: S,
    map: &Map<T>,
    [u, v]: [usize; 2],
    parameters: Parameters<'_, T>,
    part: Range<usize>,
    stores: Stores<'_, T>,
    at: usize,
) {
    let (lanes, one) = (Wide::<T, S>::LEN, Wide::<T, S>::splat(simd, T::ONE));
    let (nets, slopes) = (map.nets([u, v]), has_slopes(C, RATIONAL) && stores.wants_slopes());
    room!(weights = [one; 2 * (u + v - 1)], 4 * MAX_ORDER);
    let (along_u, along_v) = weights.split_at_mut(2 * u - 1);
    let mut doubts = Doubts::default();
    let mut emitter = Emitter::new(map, stores, &mut doubts);
    for step in 0..part.len().div_ceil(lanes) {
        let done = step * lanes;
        let pair: (Wide<T, S>, _) = parameters.load(simd, map.domain[0].ends, part.start + done);
        let t = [map.domain[0].normalize(pair.0), map.domain[1].normalize(pair.1)];
        let ((value_u, slope_u), (value_v, slope_v)) =
            (basis::<T, _>(t[0], one, along_u), basis::<T, _>(t[1], one, along_v));
        let mut sums = [[Wide::<T, S>::splat(simd, T::ZERO); C]; 3];
        sums[0] = tensor(simd, nets[0], value_u, value_v);
        if slopes {
            sums[1] = tensor(simd, nets[1], slope_u, value_v);
            sums[2] = tensor(simd, nets[2], value_u, slope_v);
        }
        emitter.emit::<S, C, RATIONAL>(
            simd,
            at + done,
            sums,
            #[inline(always)]
            || (lanes.min(part.len() - done), t),
        );
    }
    emitter.finish(simd);
}

/// The sum over a whole net.
#[inline(always)]
fn tensor<T: Real, S: Simd, V: SimdFloat<S, Element = T>, const C: usize>(
    simd: S,
    net: &[[T; 4]],
    along_u: &[V],
    along_v: &[V],
) -> [V; C] {
    combine(
        simd,
        along_v.len(),
        #[inline(always)]
        |j| along_v[j],
        #[inline(always)]
        |j| column_sum(simd, (net, along_v.len()), j, along_u),
    )
}
