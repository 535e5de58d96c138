//! Cutting a job into one part for each thread.

use core::ops::Range;

use super::map::Map;
use super::output::Stores;

/// The least work, in multiply-adds, that repays waking a thread: about 25 µs of it.
#[cfg(feature = "threads")]
const WORK_PER_THREAD: usize = 1 << 21;

/// What decides how many threads a job deserves.
#[derive(Clone, Copy)]
pub struct Load {
    pub may_share: bool,
    /// About how many multiply-adds a point takes.
    pub cost: usize,
}

impl Load {
    /// That of a batch on a map with so many control points.
    #[inline]
    pub fn of_batch(control_points: usize) -> Self {
        Self { may_share: true, cost: 10 * control_points }
    }

    #[inline]
    fn threads(self, points: usize) -> usize {
        #[cfg(feature = "threads")]
        if let worthwhile @ 2.. = points.saturating_mul(self.cost) / WORK_PER_THREAD
            && self.may_share
        {
            return worthwhile.min(rayon::current_num_threads());
        }
        let _ = (self.may_share, self.cost, points);
        1
    }
}

impl<T> From<&Map<T>> for Load {
    #[inline]
    fn from(map: &Map<T>) -> Self {
        Self { may_share: map.threads, ..Self::of_batch(map.orders[0] * map.orders[1]) }
    }
}

/// How many threads to give so many `points` of a grid.
#[inline]
pub fn threads_for_grid<T>(map: &Map<T>, points: usize) -> usize {
    Load { may_share: map.threads, cost: 12 * map.orders[1] }.threads(points)
}

/// Shares a batch of so many `units`, each of `unit_len` points, among as many threads as it deserves.
#[inline(always)]
pub fn share_batch<T: Send>(
    load: Load,
    [units, unit_len]: [usize; 2],
    stores: &mut Stores<'_, T>,
    work: &(impl Fn(Range<usize>, &mut Stores<'_, T>) + Sync),
) {
    match load.threads(units * unit_len) {
        1 => work(0..units, stores),
        // A vector of nothing allocates nothing.
        threads => share(&mut alloc::vec![(); threads], 0..units, unit_len, stores, &|(), part, stores| {
            work(part, stores)
        }),
    }
}

/// Shares `units`, each of `unit_len` entries of `stores`, evenly among `workers`, and runs them side by side.
#[inline]
pub fn share<T: Send, W: Send>(
    workers: &mut [W],
    units: Range<usize>,
    unit_len: usize,
    stores: &mut Stores<'_, T>,
    work: &(impl Fn(&mut W, Range<usize>, &mut Stores<'_, T>) + Sync),
) {
    if let [worker] = workers {
        return work(worker, units, stores);
    }
    let front_len = units.len().div_ceil(workers.len()) * (workers.len() / 2);
    let middle = units.end.min(units.start + front_len);
    let (front_workers, back_workers) = workers.split_at_mut(workers.len() / 2);
    let mut front_stores = stores.take((middle - units.start) * unit_len);
    join(
        || share(front_workers, units.start..middle, unit_len, &mut front_stores, work),
        || share(back_workers, middle..units.end, unit_len, stores, work),
    );
}

#[cfg(feature = "threads")]
use rayon::join;

#[cfg(not(feature = "threads"))]
fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}
