//! One of the [`Arrays`](super::Arrays).

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::Error;

/// A vector that keeps its old contents past its length, so that growing again need not clear them.
#[derive(Clone, Debug, Default)]
pub struct Column<V> {
    storage: Vec<V>,
    pub len: usize,
}

impl<V: Copy> Column<V> {
    pub fn as_slice(&self) -> &[V] {
        &self.storage[..self.len]
    }

    pub fn take(&mut self) -> Vec<V> {
        self.storage.truncate(mem::take(&mut self.len));
        mem::take(&mut self.storage)
    }

    #[inline(always)]
    pub fn reserve(&mut self, wanted: bool, len: usize) -> Result<(), Error> {
        if wanted && len > self.storage.len() {
            self.storage.try_reserve(len - self.storage.len()).map_err(|_| Error::OutOfMemory)?;
        }
        Ok(())
    }

    /// Whether [`push`](Self::push) can make entry `at`.
    #[inline(always)]
    pub fn is_ready(&self, wanted: bool, at: usize) -> bool {
        !wanted || self.len == at && at < self.storage.len()
    }

    #[inline(always)]
    pub fn push(&mut self, wanted: bool, value: V) {
        if wanted {
            (self.storage[self.len], self.len) = (value, self.len + 1);
        }
    }

    /// Grows to the end of `new`, if wanted, and returns those entries and up to `spare` more.
    /// A gap before them gets `initial`.
    #[inline(always)]
    pub fn extend(&mut self, wanted: bool, new: Range<usize>, spare: usize, initial: V) -> &mut [V] {
        if !wanted {
            return &mut [];
        }
        if new.end > self.storage.len() {
            // Going a little ahead lets the next single vertices go straight in.
            self.storage.resize(self.storage.capacity().min(new.end + 256), initial);
        }
        if self.len < new.start {
            self.storage[self.len..new.start].fill(initial);
        }
        self.len = new.end;
        let end = self.storage.len().min(new.end + spare);
        &mut self.storage[new.start..end]
    }
}
