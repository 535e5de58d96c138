//! Which piece of a spline a parameter belongs to. The *breaks* are the ends of the pieces.

use super::Real;

/// With fewer pieces than this, a search is as quick as a guess.
const MANY: usize = 16;

/// The piece between `breaks` that a parameter belongs to.
#[inline(always)]
pub fn piece_at<T: Real>(breaks: &[T], u: T) -> usize {
    let pieces = breaks.len() - 1;
    if pieces >= MANY {
        // Most long knot vectors are evenly spaced, and then this is right.
        let share = (u - breaks[0]) / (breaks[pieces] - breaks[0]);
        let guess = ((share.wide() * f64::from(pieces as u32)) as u32 as usize).min(pieces - 1);
        if Bounds::of(breaks, guess).hold(u) {
            return guess;
        }
    }
    breaks[1..pieces].partition_point(|&start| start <= u)
}

/// The parameters that belong to a piece. Asking is cheaper than a search for each.
#[derive(Clone, Copy)]
pub struct Bounds<T>(pub [T; 2]);

impl<T: Real> Bounds<T> {
    #[inline(always)]
    pub fn of(breaks: &[T], piece: usize) -> Self {
        let start = if piece == 0 { T::ZERO - T::MAX } else { breaks[piece] };
        Self([start, if piece + 2 == breaks.len() { T::MAX } else { breaks[piece + 1] }])
    }

    #[inline(always)]
    pub fn hold(self, u: T) -> bool {
        (self.0[0] <= u) & (u < self.0[1])
    }
}
