//! Bringing together the parameters of each piece, and putting their results back in the caller's order.

use alloc::vec::Vec;

use crate::bezier::Real;
use crate::bezier::output::Stores;

/// A counting sort.
#[derive(Clone, Debug, Default)]
pub struct Sorter {
    /// For each item, its place once sorted.
    places: Vec<usize>,
    counts: Vec<usize>,
}

impl Sorter {
    /// Copies `items` to `sorted`, grouped by their `piece`, which is one of so many `pieces`.
    ///
    /// The time taken depends on the items alone. Pieces that outnumber them share a group, and may stay mixed.
    pub fn sort<I: Copy>(
        &mut self,
        items: &[I],
        pieces: usize,
        piece: impl Fn(I) -> usize,
        sorted: &mut Vec<I>,
    ) {
        let Self { places, counts } = self;
        let groups = pieces.min(2 * items.len()).next_power_of_two();
        places.clear();
        places.extend(items.iter().map(|&item| piece(item) & (groups - 1)));
        counts.clear();
        counts.resize(groups, 0);
        places.iter().for_each(|&group| counts[group] += 1);
        let mut start = 0;
        counts.iter_mut().for_each(|count| (*count, start) = (start, start + *count));
        sorted.clear();
        sorted.extend_from_slice(items);
        for (place, &item) in places.iter_mut().zip(items) {
            let next = &mut counts[*place];
            (*place, *next) = (*next, *next + 1);
            sorted[*place] = item;
        }
    }

    /// Undoes the sort among the results from entry `at` on, of which each item has `len`.
    pub fn restore<T: Real>(&self, stores: &mut Stores<'_, T>, at: usize, len: usize, spare: &mut Vec<T>) {
        stores.slices().for_each(|(values, size)| self.gather(&mut values[at * size..], len * size, spare));
    }

    fn gather<T: Real>(&self, values: &mut [T], size: usize, spare: &mut Vec<T>) {
        spare.clear();
        spare.extend_from_slice(&values[..self.places.len() * size]);
        // A copy of a known size needs no call.
        macro_rules! copy {
            ($size:expr) => {
                for (item, &place) in values.chunks_exact_mut($size).zip(&self.places) {
                    item.copy_from_slice(&spare[place * $size..][..$size]);
                }
            };
        }
        match size {
            1 => copy!(1),
            2 => copy!(2),
            3 => copy!(3),
            _ => copy!(size),
        }
    }
}
