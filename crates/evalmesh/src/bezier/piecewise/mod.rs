//! Patches side by side, as a spline is made of them. This finds the kernel as much work as it can on each.

mod batch;
mod grid;
mod sorter;

pub use grid::Scratch;

use super::kernel::Place;
use super::output::Stores;
use super::patch::leading;
use super::{Patch, Real};

/// A rectangular array of patches, whose kinds and orders are the same.
#[derive(Clone, Copy)]
pub struct Piecewise<'a, T, const N: usize> {
    /// The ends of the pieces along each axis. They ascend, unless there is only one piece.
    pub breaks: [&'a [T]; 2],
    /// The pieces, v fastest.
    pub patches: &'a [Patch<T, N>],
}

impl<T: Real, const N: usize> Piecewise<'_, T, N> {
    #[inline]
    fn index(&self, [i, j]: [usize; 2]) -> usize {
        i * (self.breaks[1].len() - 1) + j
    }
}

/// The most points that go to [`assorted`] at once.
const ASSORTED: usize = 32;

/// Evaluates consecutive entries that each have their own piece. It may overwrite those that follow.
#[inline]
pub fn assorted<T: Real, const N: usize>(places: &[Place<'_, T>], stores: &mut Stores<'_, T>, at: usize) {
    if crate::COMPACT || places.len() == 1 {
        (at..).zip(places).for_each(|(entry, &place)| alone::<T, N>(place, stores, entry));
    } else {
        T::assorted(places, stores, at);
    }
}

/// Evaluates a point that has a piece to itself.
#[inline]
fn alone<T: Real, const N: usize>((map, [u, v]): Place<'_, T>, stores: &mut Stores<'_, T>, entry: usize) {
    let point = if stores.wants_slopes() { map.point(u, v) } else { map.value(u, v) };
    stores.position.set::<N>(entry, leading(point.position));
    stores.normal.set::<N>(entry, leading(point.normal));
    stores.du.set::<N>(entry, leading(point.du));
    stores.dv.set::<N>(entry, leading(point.dv));
}
