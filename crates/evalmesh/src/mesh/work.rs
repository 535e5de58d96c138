//! Threads, progress and memory for large jobs.

use core::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::Error;

/// The number of vertices or cells that repays a hand-over to another thread.
pub const BATCH: usize = 1 << 13;

/// The result of each job, in order. A thread takes at least `least` jobs at a time.
///
/// Each thread has scratch memory of its own, and `scratch` is that of the caller's.
pub fn map<J: Send, S: Default, R: Send>(
    jobs: impl IntoIterator<Item = J>,
    least: usize,
    scratch: &mut S,
    work: impl Fn(&mut S, J) -> R + Send + Sync,
) -> Vec<R> {
    let jobs = jobs.into_iter();
    #[cfg(feature = "threads")]
    if jobs.size_hint().1.is_none_or(|count| count / 2 >= least) && rayon::current_num_threads() > 1 {
        return Vec::from_iter(jobs).into_par_iter().with_min_len(least).map_init(S::default, work).collect();
    }
    let _ = least;
    jobs.map(|job| work(scratch, job)).collect()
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
    if items.len() > BATCH {
        return items.par_sort_unstable_by(order);
    }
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
        (self.report)((*done / self.total).min(1.));
    }
}

/// Disjoint sets of numbers, each known by its least.
#[derive(Clone, Default)]
pub struct Sets(pub Vec<u32>);

impl Sets {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The next number, in a set of its own.
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len() as u32);
        self.0.len() - 1
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Halves the path on the way.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }
}

/// How many of so many jobs repay a hand-over to another thread, if they come to so many triangles in all.
pub fn least(jobs: usize, triangles: f64) -> usize {
    (jobs as f64 * BATCH as f64 / triangles.max(1.)).ceil().max(1.) as usize
}

/// Numbers, sorted into groups.
pub struct Groups {
    members: Vec<u32>,
    starts: Vec<u32>,
}

impl Groups {
    /// From the group of each number, out of `count` groups.
    pub fn new(
        count: usize,
        groups: impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone,
    ) -> Self {
        let (mut members, mut starts) = (vec![0; groups.len()], vec![0u32; count + 1]);
        groups.clone().for_each(|group| starts[group] += 1);
        (1..=count).for_each(|group| starts[group] += starts[group - 1]);
        for (member, group) in groups.enumerate().rev() {
            starts[group] -= 1;
            members[starts[group] as usize] = member as u32;
        }
        Self { members, starts }
    }

    /// The members of a group, in order.
    pub fn of(&self, group: usize) -> &[u32] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
