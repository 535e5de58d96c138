//! Keeping count of the cuts that curves take, as a few samples can underrate them by any factor.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::mesh::Error;
use crate::mesh::job::check_size;

/// The cuts that some curves have asked for between them, on any threads.
pub struct Allowance {
    asked: AtomicU64,
    /// In triangles.
    limit: u64,
}

impl Allowance {
    pub fn new(limit: u64) -> Self {
        Self { asked: AtomicU64::new(0), limit }
    }

    /// Asks for so many more cuts, and says whether they may be made.
    pub fn grants(&self, cuts: f64) -> bool {
        _ = self.asked.fetch_update(Relaxed, Relaxed, |asked| Some(asked.saturating_add(cuts as u64)));
        self.check().is_ok()
    }

    /// Fails if any were refused. Counts are rough, so it leaves a job that is near its limit to the exact check.
    pub fn check(&self) -> Result<(), Error> {
        match self.asked.load(Relaxed) {
            asked if asked / 4 > self.limit.min(u32::MAX.into()) => check_size(asked as f64, self.limit),
            _ => Ok(()),
        }
    }
}
