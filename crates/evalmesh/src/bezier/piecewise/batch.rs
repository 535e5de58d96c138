//! Scattered parameters. A long run of them in one piece is a batch, and the rest are taken as they come.

use super::{ASSORTED, Piecewise, assorted};
use crate::bezier::breaks::{Bounds, piece_at};
use crate::bezier::kernel::{Parameters, scatter};
use crate::bezier::output::Stores;
use crate::bezier::{Real, parallel};

/// The shortest run that is quicker as a batch.
const LONG_RUN: usize = if crate::COMPACT { 2 } else { 8 };

impl<T: Real, const N: usize> Piecewise<'_, T, N> {
    /// Evaluates at points in any order, into stores that are as long.
    pub fn scatter(&self, points: &[[T; 2]], stores: &mut Stores<'_, T>) {
        let map = &self.patches[0].0;
        if self.patches.len() == 1 {
            return scatter(map, Parameters::Pairs(points), stores);
        }
        parallel::share_batch(map.into(), [points.len(), 1], stores, &|part, stores| {
            self.runs(&points[part], stores)
        });
    }

    fn runs(&self, points: &[[T; 2]], stores: &mut Stores<'_, T>) {
        let pieces = |[u, v]: [T; 2]| [piece_at(self.breaks[0], u), piece_at(self.breaks[1], v)];
        let (mut done, mut places) = (0, [(&self.patches[0].0, [T::ZERO; 2]); ASSORTED]);
        while let Some((&first, rest)) = points[done..].split_first() {
            let [i, j] = pieces(first);
            let bounds = [Bounds::of(self.breaks[0], i), Bounds::of(self.breaks[1], j)];
            let mut len =
                1 + rest.iter().take_while(|&&[u, v]| bounds[0].hold(u) & bounds[1].hold(v)).count();
            if len >= LONG_RUN || len > 1 && len == 1 + rest.len() {
                let map = &self.patches[self.index([i, j])].0;
                T::batch(map, Parameters::Pairs(points), done..done + len, stores, done);
            } else {
                len = ASSORTED.min(1 + rest.len());
                for (place, &point) in places.iter_mut().zip(&points[done..]) {
                    *place = (&self.patches[self.index(pieces(point))].0, point);
                }
                assorted::<T, N>(&places[..len], stores, done);
            }
            done += len;
        }
    }
}
