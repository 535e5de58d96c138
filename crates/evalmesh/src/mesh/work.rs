//! Threads, progress and memory for large jobs.

use core::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::Error;

/// The number of vertices or cells that repays a hand-over to another thread.
pub const BATCH: usize = 1 << 13;

/// The result of each job, in order. A thread takes at least `least` jobs at a time, and makes `scratch` for them.
pub fn map<J: Send, S, R: Send>(
    jobs: impl Iterator<Item = J>,
    least: usize,
    scratch: impl Fn() -> S + Send + Sync,
    work: impl Fn(&mut S, J) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    return Vec::from_iter(jobs).into_par_iter().with_min_len(least).map_init(scratch, work).collect();
    #[cfg(not(feature = "threads"))]
    {
        let (mut scratch, _) = (scratch(), least);
        jobs.map(|job| work(&mut scratch, job)).collect()
    }
}

/// Works on each row of `width` values, given its number. Only a long array is shared among threads.
pub fn rows<T: Send>(values: &mut [T], width: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(feature = "threads")]
    if values.len() > 16 * BATCH {
        return values.par_chunks_mut(width).enumerate().for_each(|(i, row)| work(i, row));
    }
    values.chunks_mut(width).enumerate().for_each(|(i, row)| work(i, row));
}

/// Only identical items may tie, or the result would depend on the threads.
pub fn sort<T: Send>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering + Sync) {
    #[cfg(feature = "threads")]
    items.par_sort_unstable_by(order);
    #[cfg(not(feature = "threads"))]
    items.sort_unstable_by(order);
}

/// Zeros whose pages are left for the threads that fill them to touch first.
pub fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

/// Adds up the work that threads have done, and reports its share of the whole.
pub struct Progress<'a> {
    report: &'a (dyn Fn(f64) + Sync),
    total: f64,
    done: Mutex<f64>,
}

impl<'a> Progress<'a> {
    pub fn new(report: &'a (dyn Fn(f64) + Sync), total: f64) -> Self {
        Self { report, total, done: Mutex::new(0.) }
    }

    pub fn advance(&self, work: usize) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += work as f64;
        (self.report)(*done / self.total);
    }
}
