//! The weights along one side of a grid, kept from one patch to the next.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::sum::{basis, room};
use super::{MAX_LANES, Wide};
use crate::bezier::grid::Axis;
use crate::bezier::level::vectorize;
use crate::bezier::map::Map;
use crate::bezier::{Domain, Float, MAX_ORDER, Real};

/// Room for one vector at any level, which never straddles two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Line<T: Float>(T::Line);

impl<T: Real> Line<T> {
    pub fn zero() -> Self {
        Self(bytemuck::Zeroable::zeroed())
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> T {
        self.0.as_ref()[lane]
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Wide<T, S> {
        Wide::<T, S>::from_slice(simd, &self.0.as_ref()[..Wide::<T, S>::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Wide<T, S>) {
        vector.store_slice(&mut self.0.as_mut()[..Wide::<T, S>::LEN]);
    }
}

/// All that a table depends on, apart from the axis.
#[derive(Clone, Debug, PartialEq)]
struct Key<T> {
    lanes: usize,
    order: usize,
    domain: Domain<T>,
    entries: Range<usize>,
}

/// For each vector of parameters, `2 · order` lines: the parameters normalised, and then their [`basis`].
#[derive(Clone, Debug, Default)]
pub struct Table<T: Float> {
    key: Option<Key<T>>,
    lines: Vec<Line<T>>,
}

impl<T: Real> Table<T> {
    pub fn forget(&mut self) {
        self.key = None;
    }

    /// The table for some `entries` of axis number `side`.
    #[inline(always)]
    pub fn get<S: Simd>(
        &mut self,
        simd: S,
        map: &Map<T>,
        axes: &[Axis<T>; 2],
        side: usize,
        entries: Range<usize>,
    ) -> &[Line<T>] {
        let key =
            Key { lanes: Wide::<T, S>::LEN, order: map.orders[side], domain: map.domain[side], entries };
        if self.key.as_ref() != Some(&key) {
            self.build(simd, &axes[side], key);
        }
        &self.lines
    }

    #[inline(never)]
    fn build<S: Simd>(&mut self, simd: S, axis: &Axis<T>, key: Key<T>) {
        let Key { lanes, order, domain, ref entries } = key;
        self.lines.resize(2 * order * entries.len().div_ceil(lanes), Line::zero());
        vectorize!(simd => {
            let one = Wide::<T, S>::splat(simd, T::ONE);
            room!(weights = [one; 2 * order - 1], 2 * MAX_ORDER);
            for (lines, first) in self.lines.chunks_exact_mut(2 * order).zip(entries.clone().step_by(lanes)) {
                let mut parameters = [T::ZERO; MAX_LANES];
                axis.read(domain.ends, first, &mut parameters[..Wide::<T, S>::LEN]);
                let t = domain.normalize(Wide::<T, S>::from_slice(simd, &parameters[..Wide::<T, S>::LEN]));
                basis::<T, _>(t, one, weights);
                lines[0].store::<S>(t);
                for k in 0..weights.len() {
                    lines[1 + k].store::<S>(weights[k]);
                }
            }
        });
        self.key = Some(key);
    }
}

/// The most points that [`Pairs`] holds.
pub const FEW: usize = 2 * MAX_LANES;

/// The parameters of each point of a small grid.
#[derive(Clone, Debug, Default)]
pub struct Pairs<T> {
    key: Option<([[T; 2]; 2], Range<usize>)>,
    pairs: [[T; 2]; FEW],
}

impl<T: Real> Pairs<T> {
    pub fn forget(&mut self) {
        self.key = None;
    }

    /// Those of some `rows`, followed by padding.
    #[inline(always)]
    pub fn get(&mut self, map: &Map<T>, axes: &[Axis<T>; 2], rows: Range<usize>) -> &[[T; 2]] {
        let (ends, width) = (map.domain.map(|domain| domain.ends), axes[1].len());
        if self.key != Some((ends, rows.clone())) {
            let [mut us, mut vs] = [[T::ZERO; FEW]; 2];
            axes[0].read(ends[0], rows.start, &mut us[..rows.len()]);
            axes[1].read(ends[1], 0, &mut vs[..width]);
            let pairs = us[..rows.len()].iter().flat_map(|&u| vs[..width].iter().map(move |&v| [u, v]));
            self.pairs.iter_mut().zip(pairs).for_each(|(slot, pair)| *slot = pair);
            self.key = Some((ends, rows));
        }
        &self.pairs
    }
}
