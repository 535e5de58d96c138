use alloc::boxed::Box;
use alloc::collections::TryReserveError;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use once_cell::race::OnceBox;

/// A value that is made when it is first needed, unless it has been given.
#[derive(Clone, Debug)]
pub enum Cached<V> {
    Given(V),
    Lazy(OnceBox<V>, Spent),
}

/// The work that has gone into doing without a value.
#[derive(Debug, Default)]
pub struct Spent(AtomicUsize);

impl Clone for Spent {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl<V> Default for Cached<V> {
    fn default() -> Self {
        Self::Lazy(OnceBox::new(), Spent::default())
    }
}

impl<V: Default> Cached<V> {
    /// The value. If there is none yet, `fill` gets an empty one.
    #[inline]
    pub fn get(&self, fill: impl FnOnce(&mut V) -> Result<(), TryReserveError>) -> &V {
        match self {
            Self::Given(value) => value,
            Self::Lazy(value, _) => value.get_or_init(|| {
                let mut value = Box::default();
                assert!(fill(&mut value).is_ok(), "there is no memory for the pieces of a spline");
                value
            }),
        }
    }

    /// Whether the value is yet to be made.
    #[inline]
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Lazy(value, _) if value.get().is_none())
    }

    /// Adds to the work of doing without the value, unless that would pass the `budget`.
    pub fn spend(&self, work: usize, budget: usize) -> bool {
        let more = |spent: usize| spent.checked_add(work).filter(|&total| total <= budget);
        matches!(self, Self::Lazy(_, spent) if spent.0.fetch_update(Relaxed, Relaxed, more).is_ok())
    }

    /// Takes a value that was given, so that its memory can serve again, or else an empty one.
    pub fn take(&mut self) -> V {
        if let Self::Given(value) = core::mem::take(self) { value } else { V::default() }
    }
}
