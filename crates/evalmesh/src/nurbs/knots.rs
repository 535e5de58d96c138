//! One axis of a spline: where its pieces are, and which control points bear on each.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Error, MAX_BEZIER_POINTS, room};
use crate::bezier::{self, Real};

/// A range that ends within this share of its length from a knot takes no sliver of the piece beyond.
const SLIVER: f64 = 1e-9;

/// An order and a knot vector, which may be clamped or not.
///
/// There are `order` more knots than control points, and the domain leaves out `order - 1` of them at each end.
#[derive(Clone, Debug, PartialEq)]
pub struct Knots<T = f32> {
    order: usize,
    /// The knots, and then the ends of the pieces. A model may have many small splines, so they share one allocation.
    numbers: Vec<T>,
    /// For each piece, the first control point that bears on it.
    firsts: Cow<'static, [usize]>,
}

impl<T: Real> Knots<T> {
    /// The knots must be finite and never decrease, and none may be repeated more than `order` times.
    pub fn new(order: usize, values: &[T]) -> Result<Self, Error> {
        bezier::check_orders([order, 1])?;
        if values.len() < 2 * order {
            return Err(Error::TooFewKnots { order, found: values.len() });
        }
        check_ascending(values)?;
        let count = values.len() - order;
        if values[order - 1] == values[count] {
            return Err(Error::EmptyDomain);
        }
        if let Some(index) = values.windows(order + 1).position(|run| run[0] == run[order]) {
            return Err(Error::Multiplicity(index));
        }
        let (mut firsts, mut numbers) = (room(count + 1 - order)?, room(2 * count + 2)?);
        firsts.extend((0..=count - order).filter(|k| values[k + order - 1] < values[k + order]));
        numbers.extend_from_slice(values);
        numbers.extend(firsts.iter().map(|first| values[first + order - 1]));
        numbers.push(values[count]);
        Ok(Self { order, numbers, firsts: firsts.into() })
    }

    /// Evenly spaced knots for `count` control points, from 0 to 1. The spline starts and ends at its end points.
    pub fn clamped(order: usize, count: usize) -> Result<Self, Error> {
        bezier::check_orders([order, 1])?;
        if count > MAX_BEZIER_POINTS {
            return Err(Error::TooLarge);
        }
        let pieces = (count + 1).saturating_sub(order).max(1);
        let knot = |k: usize| T::of((k + 1).saturating_sub(order).min(pieces) as f64 / pieces as f64);
        let mut values = room(count + order)?;
        values.extend((0..count + order).map(knot));
        Self::new(order, &values)
    }

    /// Knots for a closed spline. `period` is those of the domain, which then repeat their spacing on both sides.
    ///
    /// The spline has `period.len() - 1` control points of its own. Go round them again until there are
    /// [`count`](Self::count), and it closes smoothly.
    pub fn periodic(order: usize, period: &[T]) -> Result<Self, Error> {
        bezier::check_orders([order, 1])?;
        check_ascending(period)?;
        let (degree, spans) = (order - 1, period.len().saturating_sub(1));
        if spans == 0 {
            return Err(Error::EmptyDomain);
        }
        let mut values = alloc::vec![T::ZERO; period.len() + 2 * degree];
        values[degree..][..period.len()].copy_from_slice(period);
        for (before, after) in (0..degree).rev().zip(degree + period.len()..) {
            values[before] = values[before + 1] - (values[before + spans + 1] - values[before + spans]);
            values[after] = values[after - 1] + (values[after - spans] - values[after - spans - 1]);
        }
        let in_period = |index: usize| index.saturating_sub(degree).min(spans);
        Self::new(order, &values).map_err(|error| match error {
            Error::KnotNotFinite(index) => Error::KnotNotFinite(in_period(index)),
            Error::Multiplicity(index) => Error::Multiplicity(in_period(index)),
            other => other,
        })
    }

    /// Those of one Bézier piece, whose domain may descend.
    pub(super) fn single(order: usize, ends: [T; 2]) -> Self {
        let numbers = (0..2 * order).map(|k| ends[usize::from(k >= order)]).chain(ends).collect();
        Self { order, numbers, firsts: Cow::Borrowed(&[0]) }
    }

    /// The degree plus one.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The knots.
    pub fn values(&self) -> &[T] {
        &self.numbers[..self.numbers.len() - self.pieces() - 1]
    }

    /// The number of control points.
    pub fn count(&self) -> usize {
        self.values().len() - self.order
    }

    /// The first and the last parameter.
    pub fn domain(&self) -> [T; 2] {
        [self.breaks()[0], self.breaks()[self.pieces()]]
    }

    /// The ends of the pieces: the domain's ends, and the distinct knots between them.
    #[inline]
    pub fn breaks(&self) -> &[T] {
        &self.numbers[self.numbers.len() - self.pieces() - 1..]
    }

    /// The number of Bézier pieces.
    pub fn pieces(&self) -> usize {
        self.firsts.len()
    }

    /// The piece that a parameter belongs to.
    #[inline]
    pub fn piece_at(&self, u: T) -> usize {
        bezier::piece_at(self.breaks(), u)
    }

    /// How often the knot is repeated at which a piece, other than the first, starts.
    pub fn multiplicity(&self, piece: usize) -> usize {
        self.firsts[piece] - self.firsts[piece - 1]
    }

    /// The part of the domain within a range, and the control points that bear on it.
    pub(super) fn within(&self, range: [T; 2]) -> Result<(Self, Range<usize>), Error> {
        let [first, last] = self.domain();
        let (low, high) = (first.smaller(last), first.larger(last));
        let (start, end) = (low.larger(range[0]), high.smaller(range[1]));
        if !(start < end && range[0] < range[1]) {
            return Err(Error::EmptyDomain);
        }
        let sliver = |at: T| {
            if at == last || at == self.breaks()[self.piece_at(at)] {
                T::ZERO
            } else {
                (end - start) * T::of(SLIVER)
            }
        };
        let (from, limit) = (self.piece_at(start + sliver(start)), end - sliver(end));
        let to = from.max(self.breaks()[1..self.pieces()].partition_point(|&knot| knot < limit));
        let mut breaks = self.breaks()[from..=to + 1].to_vec();
        (breaks[0], breaks[to + 1 - from]) = if first < last { (start, end) } else { (end, start) };
        let points = self.firsts[from]..self.firsts[to] + self.order;
        let firsts = self.firsts[from..=to].iter().map(|first| first - points.start).collect();
        let numbers = [&self.values()[points.start..points.end + self.order], &breaks].concat();
        Ok((Self { order: self.order, numbers, firsts }, points))
    }

    /// Moves the domain to run from 0 to 1.
    pub(super) fn normalize(&mut self) {
        let [start, end] = self.domain();
        self.numbers.iter_mut().for_each(|knot| *knot = (*knot - start) / (end - start));
        // Knots that rounding has made equal no longer have a piece between them.
        if self.breaks().windows(2).any(|ends| ends[0] == ends[1]) {
            let mut breaks = self.numbers.split_off(self.values().len());
            let mut pieces = breaks.windows(2);
            self.firsts.to_mut().retain(|_| pieces.next().is_some_and(|ends| ends[0] < ends[1]));
            breaks.dedup();
            self.numbers.append(&mut breaks);
        }
    }

    /// The control points that bear on a piece.
    pub(super) fn support(&self, piece: usize) -> Range<usize> {
        self.firsts[piece]..self.firsts[piece] + self.order
    }

    /// The parameters at the two ends of a piece.
    pub(super) fn ends(&self, piece: usize) -> [T; 2] {
        [self.breaks()[piece], self.breaks()[piece + 1]]
    }
}

fn check_ascending<T: Real>(values: &[T]) -> Result<(), Error> {
    if let Some(index) = values.iter().position(|&knot| !(knot - values[0]).wide().is_finite()) {
        return Err(Error::KnotNotFinite(index));
    }
    let decrease = values.windows(2).position(|pair| pair[1] < pair[0]);
    decrease.map_or(Ok(()), |index| Err(Error::KnotsDecrease(index + 1)))
}
