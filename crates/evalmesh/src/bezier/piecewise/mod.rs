//! Patches side by side, as a spline is made of them. This finds the kernel as much work as it can on each.

mod batch;
mod grid;
mod sorter;

pub use grid::Scratch;

use super::map::Map;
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

/// The piece between `breaks` that a parameter belongs to.
#[inline]
pub fn piece_at<T: Real>(breaks: &[T], u: T) -> usize {
    breaks[1..breaks.len() - 1].partition_point(|&start| start <= u)
}

/// The parameters that belong to a piece. Asking is cheaper than a search for each.
#[derive(Clone, Copy)]
struct Bounds<T>([T; 2]);

impl<T: Real> Bounds<T> {
    #[inline]
    fn of(breaks: &[T], piece: usize) -> Self {
        let start = if piece == 0 { T::ZERO - T::MAX } else { breaks[piece] };
        Self([start, if piece + 2 == breaks.len() { T::MAX } else { breaks[piece + 1] }])
    }

    #[inline]
    fn hold(self, u: T) -> bool {
        (self.0[0] <= u) & (u < self.0[1])
    }
}

impl<T: Real, const N: usize> Piecewise<'_, T, N> {
    #[inline]
    fn index(&self, [i, j]: [usize; 2]) -> usize {
        i * (self.breaks[1].len() - 1) + j
    }
}

/// Evaluates a point that has a piece to itself.
#[inline]
fn alone<T: Real, const N: usize>(map: &Map<T>, [u, v]: [T; 2], stores: &mut Stores<'_, T>, entry: usize) {
    let point = if stores.wants_slopes() { map.point(u, v) } else { map.value(u, v) };
    stores.position.set::<N>(entry, leading(point.position));
    stores.normal.set::<N>(entry, leading(point.normal));
    stores.du.set::<N>(entry, leading(point.du));
    stores.dv.set::<N>(entry, leading(point.dv));
}
