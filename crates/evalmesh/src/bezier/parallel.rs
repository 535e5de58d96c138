//! Cutting a job into one part for each thread.

use core::ops::Range;

use super::map::Map;
use super::output::Stores;

/// The least work, in multiply-adds, that repays waking a thread: about 25 µs of it.
#[cfg(feature = "threads")]
const WORK_PER_THREAD: usize = 1 << 21;

/// How many threads to give `points` of a map that each take about `cost` multiply-adds.
#[inline]
fn threads_for<T>(map: &Map<T>, points: usize, cost: usize) -> usize {
    #[cfg(feature = "threads")]
    if let worthwhile @ 2.. = points.saturating_mul(cost) / WORK_PER_THREAD
        && map.threads
    {
        return worthwhile.min(rayon::current_num_threads());
    }
    let _ = (map.threads, points, cost);
    1
}

/// How many threads to give so many `points` of a grid.
#[inline]
pub fn threads_for_grid<T>(map: &Map<T>, points: usize) -> usize {
    threads_for(map, points, 12 * map.orders[1])
}

/// Shares a batch of `len` points among as many threads as it deserves.
#[inline]
pub fn share_batch<T: Send>(
    map: &Map<T>,
    len: usize,
    stores: &mut Stores<'_, T>,
    work: &(impl Fn(Range<usize>, &mut Stores<'_, T>) + Sync),
) {
    // A vector of nothing allocates nothing.
    let workers = &mut alloc::vec![(); threads_for(map, len, 10 * map.orders[0] * map.orders[1])];
    share(workers, 0..len, 1, stores, &|(), part, stores| work(part, stores));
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
