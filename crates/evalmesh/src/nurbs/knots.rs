//! One axis of a spline: where its pieces are, and how to find their Bézier points.

use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

use super::Error;
use crate::bezier::{self, MAX_ORDER, Real};

/// A range that ends within this share of its length from a knot takes no sliver of the piece beyond.
const SLIVER: f64 = 1e-9;

/// An order and a knot vector, which may be clamped or not.
///
/// There are `order` more knots than control points, and the domain leaves out `order - 1` of them at each end.
#[derive(Clone, Debug, PartialEq)]
pub struct Knots<T = f32> {
    order: usize,
    values: Vec<T>,
    /// The ends of the pieces.
    breaks: Vec<T>,
    /// For each piece, the first control point that bears on it.
    firsts: Vec<usize>,
}

impl<T: Real> Knots<T> {
    /// The knots must be finite and never decrease, and none may be repeated more than `order` times.
    pub fn new(order: usize, values: &[T]) -> Result<Self, Error> {
        if !(1..=MAX_ORDER).contains(&order) {
            return Err(bezier::Error::Order(order).into());
        }
        if values.len() < 2 * order {
            return Err(Error::TooFewKnots { order, found: values.len() });
        }
        if let Some(index) = values.iter().position(|&knot| !(knot - values[0]).wide().is_finite()) {
            return Err(Error::KnotNotFinite(index));
        }
        if let Some(index) = values.windows(2).position(|pair| pair[1] < pair[0]) {
            return Err(Error::KnotsDecrease(index + 1));
        }
        let count = values.len() - order;
        if values[order - 1] == values[count] {
            return Err(Error::EmptyDomain);
        }
        if let Some(index) = values.windows(order + 1).position(|run| run[0] == run[order]) {
            return Err(Error::Multiplicity(index));
        }
        let firsts =
            Vec::from_iter((0..=count - order).filter(|k| values[k + order - 1] < values[k + order]));
        let breaks = firsts.iter().map(|first| values[first + order - 1]).chain([values[count]]).collect();
        Ok(Self { order, values: values.to_vec(), breaks, firsts })
    }

    /// Evenly spaced knots for `count` control points, from 0 to 1. The spline starts and ends at its end points.
    pub fn clamped(order: usize, count: usize) -> Result<Self, Error> {
        bezier::check_orders([order, 1])?;
        let pieces = (count + 1).saturating_sub(order).max(1);
        let knot = |k: usize| T::of((k + 1).saturating_sub(order).min(pieces) as f64 / pieces as f64);
        Self::new(order, &Vec::from_iter((0..count + order).map(knot)))
    }

    /// Those of one Bézier piece, whose domain may descend.
    pub(super) fn single(order: usize, ends: [T; 2]) -> Self {
        let values = (0..2 * order).map(|k| ends[k / order]).collect();
        Self { order, values, breaks: ends.to_vec(), firsts: alloc::vec![0] }
    }

    /// The degree plus one.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The knots.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The number of control points.
    pub fn count(&self) -> usize {
        self.values.len() - self.order
    }

    /// The first and the last parameter.
    pub fn domain(&self) -> [T; 2] {
        [self.breaks[0], self.breaks[self.pieces()]]
    }

    /// The ends of the pieces: the domain's ends, and the distinct knots between them.
    pub fn breaks(&self) -> &[T] {
        &self.breaks
    }

    /// The number of Bézier pieces.
    pub fn pieces(&self) -> usize {
        self.firsts.len()
    }

    /// The piece that a parameter belongs to.
    #[inline]
    pub fn piece_at(&self, u: T) -> usize {
        self.breaks[1..self.pieces()].partition_point(|&start| start <= u)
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
        let sliver = (end - start) * T::of(SLIVER);
        let from = self.piece_at(start + sliver);
        let to = from.max(self.breaks[1..self.pieces()].partition_point(|&knot| knot < end - sliver));
        let mut breaks = self.breaks[from..=to + 1].to_vec();
        (breaks[0], breaks[to + 1 - from]) = if first < last { (start, end) } else { (end, start) };
        let points = self.firsts[from]..self.firsts[to] + self.order;
        let firsts = self.firsts[from..=to].iter().map(|first| first - points.start).collect();
        let values = self.values[points.start..points.end + self.order].to_vec();
        Ok((Self { order: self.order, values, breaks, firsts }, points))
    }

    /// Moves the domain to run from 0 to 1.
    pub(super) fn normalize(&mut self) {
        let [start, end] = self.domain();
        self.values
            .iter_mut()
            .chain(&mut self.breaks)
            .for_each(|knot| *knot = (*knot - start) / (end - start));
        // Knots that rounding has made equal no longer have a piece between them.
        let mut starts = self.breaks.windows(2);
        self.firsts.retain(|_| starts.next().is_some_and(|ends| ends[0] < ends[1]));
        self.breaks.dedup();
    }

    /// The control points that bear on a piece.
    pub(super) fn support(&self, piece: usize) -> Range<usize> {
        self.firsts[piece]..self.firsts[piece] + self.order
    }

    /// Turns the [support](Self::support) of a piece, `stride` apart in `points`, into its Bézier points.
    ///
    /// Control point k is the spline's blossom at `degree` consecutive knots, and Bézier point k its blossom at the
    /// piece's start and, k times, its end. A blossom is affine in each argument, so interpolating two neighbours swaps
    /// one knot for another: first the earlier ones for the start, then the later ones for the end.
    pub(super) fn to_bezier(&self, piece: usize, points: &mut [[f64; 4]], stride: usize) {
        let (degree, knots) = (self.order - 1, &self.values[self.firsts[piece] + 1..]);
        let [start, end] = [piece, piece + 1].map(|k| self.breaks[k].wide());
        let mut blend = |into: usize, k: usize, [low, high]: [f64; 2], at: f64| {
            let (a, b) = (points[k * stride], points[(k + 1) * stride]);
            let weights = [high - at, at - low].map(|part| part / (high - low));
            // Equal neighbours, as at a pole, stay exactly equal.
            points[into * stride] =
                from_fn(|c| if a[c] == b[c] { a[c] } else { weights[0] * a[c] + weights[1] * b[c] });
        };
        for round in
            (0..degree).take_while(|&round| knots[round].wide() != start || knots[degree - 1].wide() != start)
        {
            for k in 0..degree - round {
                blend(k, k, [knots[k + round].wide(), knots[k + degree].wide()], start);
            }
        }
        let is_pending =
            |round: usize| [2 * degree - 1 - round, degree].iter().any(|&k| knots[k].wide() != end);
        for round in (0..degree).take_while(|&round| is_pending(round)) {
            for k in (round..degree).rev() {
                blend(k + 1, k, [start, knots[k + degree - round].wide()], end);
            }
        }
    }
}
