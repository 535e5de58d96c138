use alloc::boxed::Box;
use alloc::collections::TryReserveError;

use once_cell::race::OnceBox;

/// A value that is made when it is first needed, unless it has been given.
#[derive(Clone, Debug)]
pub enum Cached<V> {
    Given(V),
    Lazy(OnceBox<V>),
}

impl<V> Default for Cached<V> {
    fn default() -> Self {
        Self::Lazy(OnceBox::new())
    }
}

impl<V: Default> Cached<V> {
    /// The value. If there is none yet, `fill` gets an empty one.
    #[inline]
    pub fn get(&self, fill: impl FnOnce(&mut V) -> Result<(), TryReserveError>) -> &V {
        match self {
            Self::Given(value) => value,
            Self::Lazy(value) => value.get_or_init(|| {
                let mut value = Box::default();
                assert!(fill(&mut value).is_ok(), "there is no memory for the pieces of a spline");
                value
            }),
        }
    }

    /// Takes a value that was given, so that its memory can serve again, or else an empty one.
    pub fn take(&mut self) -> V {
        if let Self::Given(value) = core::mem::take(self) { value } else { V::default() }
    }
}
