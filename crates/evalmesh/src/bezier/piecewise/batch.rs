//! Scattered parameters. Each run of them in one piece is a batch, and those that make short runs are sorted first.

use alloc::vec::Vec;
use core::array::from_fn;

use super::sorter::Sorter;
use super::{Bounds, Piecewise, alone, piece_at};
use crate::bezier::grid::Axis;
use crate::bezier::kernel::{Parameters, scatter};
use crate::bezier::output::Stores;
use crate::bezier::{Real, parallel};

/// Sorting pays where runs are shorter than this, and can be made longer.
const SHORT_RUN: usize = 3;
/// So many short runs are not worth sorting.
const FEW_RUNS: usize = 16;
/// The fewest points to sort at once, and the most. The cache should hold their results.
const BLOCK: [usize; 2] = [1 << 11, 1 << 18];
/// How many points of a block each piece should get.
const SHARE: usize = 32;

impl<T: Real, const N: usize> Piecewise<'_, T, N> {
    /// Evaluates at points that each have `K` parameters: two on a surface, or one on a curve.
    pub fn scatter<const K: usize>(&self, points: &[[T; K]], stores: &mut Stores<'_, T>) {
        let map = &self.patches[0].0;
        if self.patches.len() == 1 {
            return scatter(map, parameters(points), stores);
        }
        parallel::share_batch(map, points.len(), stores, &|part, stores| {
            self.any_order(&points[part], stores)
        });
    }

    /// Evaluates a curve at equal steps.
    pub fn along(&self, axis: &Axis<T>, stores: &mut Stores<'_, T>) {
        let (map, breaks) = (&self.patches[0].0, self.breaks[0]);
        if self.patches.len() == 1 {
            return scatter(map, Parameters::Along(axis), stores);
        }
        parallel::share_batch(map, axis.len(), stores, &|part, stores| {
            let mut block = [[T::ZERO]; 256];
            for from in part.clone().step_by(block.len()) {
                let len = block.len().min(part.end - from);
                axis.read([breaks[0], breaks[breaks.len() - 1]], from, block[..len].as_flattened_mut());
                self.runs(&block[..len], stores, from - part.start, false);
            }
        });
    }

    fn any_order<const K: usize>(&self, points: &[[T; K]], stores: &mut Stores<'_, T>) {
        let (pieces, mut done) = (self.patches.len(), 0);
        let (mut sorter, mut sorted, mut spare) = (Sorter::default(), Vec::new(), Vec::new());
        loop {
            done += self.runs(&points[done..], stores, done, true);
            let block = &points[done..points.len().min(done + (SHARE * pieces).clamp(BLOCK[0], BLOCK[1]))];
            if block.is_empty() {
                return;
            }
            sorter.sort(block, pieces, |point| self.index(self.place(point)), &mut sorted);
            self.runs(&sorted, stores, done, false);
            sorter.restore(stores, done, 1, &mut spare);
            done += block.len();
        }
    }

    /// Evaluates points in their order from entry `at` on, and says how many: all, unless it `may_stop` for a sort.
    fn runs<const K: usize>(
        &self,
        points: &[[T; K]],
        stores: &mut Stores<'_, T>,
        at: usize,
        may_stop: bool,
    ) -> usize {
        // Short runs use up patience, and long ones restore it.
        let (mut done, mut patience, mut last) = (0, SHORT_RUN * FEW_RUNS, 0);
        while let Some(&first) = points.get(done) {
            if may_stop && patience < SHORT_RUN && points.len() - done > FEW_RUNS {
                break;
            }
            let place = self.place(first);
            let bounds: [_; K] = from_fn(|axis| Bounds::of(self.breaks[axis], place[axis]));
            let is_inside =
                |point: &&[T; K]| (0..K).fold(true, |all, axis| all & bounds[axis].hold(point[axis]));
            let len = 1 + points[done + 1..].iter().take_while(is_inside).count();
            let piece = self.index(place);
            let map = &self.patches[piece].0;
            match len {
                1 => alone::<T, N>(
                    map,
                    from_fn(|axis| *first.get(axis).unwrap_or(&T::ZERO)),
                    stores,
                    at + done,
                ),
                _ => T::batch(map, parameters(points), done..done + len, stores, at + done),
            }
            // A curve that is followed in order has nothing to gain.
            let cost = if K == 1 && piece > last { 0 } else { SHORT_RUN };
            patience = (patience + len).saturating_sub(cost).min(SHORT_RUN * FEW_RUNS);
            (done, last) = (done + len, piece);
        }
        done
    }

    #[inline]
    fn place<const K: usize>(&self, point: [T; K]) -> [usize; 2] {
        from_fn(|axis| point.get(axis).map_or(0, |&u| piece_at(self.breaks[axis], u)))
    }
}

fn parameters<T, const K: usize>(points: &[[T; K]]) -> Parameters<'_, T> {
    let values = points.as_flattened();
    if K == 1 { Parameters::Singles(values) } else { Parameters::Pairs(values.as_chunks().0) }
}
