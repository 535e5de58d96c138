//! A smooth stretch of boundary in (u, v), with a parameter t from 0 to 1.

use super::FITS;
use crate::bezier::Output;
use crate::mesh::vector::{
    Uv, add, between, bounds, dot, each, foot, larger, lerp, peak, scale, smaller, square, stray_squared, sub,
};
use crate::nurbs::Curve;

/// A curve that strays from its chord by less than this share of it is a line.
const STRAIGHT: f64 = 1e-9;

/// The face lies on its left.
#[derive(Clone)]
pub struct Path<'a> {
    pub ends: [Uv; 2],
    /// A straight path has none.
    bend: Option<Box<Bend<'a>>>,
}

#[derive(Clone)]
struct Bend<'a> {
    curve: &'a Curve<f64, 2>,
    /// The curve's own parameters at the two ends.
    range: [f64; 2],
    /// The curve's points that count as (0, 0) and as (1, 1).
    frame: [Uv; 2],
    /// What is added to the curve at each end to make it meet its neighbour. It fades away from there.
    mend: [Uv; 2],
}

impl Bend<'_> {
    /// Kept apart, so that a straight path's points cost no call.
    #[inline(never)]
    fn at(&self, t: f64) -> Uv {
        self.mended(self.unmended(t), t)
    }

    #[inline]
    fn mended(&self, point: Uv, t: f64) -> Uv {
        let fade = |end: usize, nearness: f64| scale(self.mend[end], nearness.powi(4));
        add(point, add(fade(0, 1. - t), fade(1, t)))
    }

    #[inline]
    fn unmended(&self, t: f64) -> Uv {
        within(self.frame, self.curve.point(lerp(self.range[0], self.range[1], t)))
    }
}

/// A point's coordinates in the frame that has these two points as (0, 0) and (1, 1).
fn within([low, high]: [Uv; 2], point: Uv) -> Uv {
    each(|c| (point[c] - low[c]) / (high[c] - low[c]))
}

/// The nearest point of the unit square.
#[inline]
pub fn clamped([u, v]: Uv) -> Uv {
    [smaller(1., larger(0., u)), smaller(1., larger(0., v))]
}

impl<'a> Path<'a> {
    pub fn straight(ends: [Uv; 2]) -> Self {
        Self { ends, bend: None }
    }

    /// A whole curve, in its own coordinates.
    pub fn along(curve: &'a Curve<f64, 2>) -> Self {
        let bend = Bend { curve, range: curve.domain(), frame: [[0.; 2], [1.; 2]], mend: [[0.; 2]; 2] };
        Self { ends: curve.domain().map(|end| curve.point(end)), bend: Some(bend.into()) }
    }

    pub fn is_straight(&self) -> bool {
        self.bend.is_none()
    }

    /// The parameter that is constant along it, if either is.
    pub fn constant_axis(&self) -> Option<usize> {
        (0..2).find(|&axis| self.is_straight() && self.ends[0][axis] == self.ends[1][axis])
    }

    /// The same, if it lies on the border of the unit square.
    pub fn border(&self) -> Option<usize> {
        self.constant_axis().filter(|&axis| [0., 1.].contains(&self.ends[0][axis]))
    }

    #[inline]
    pub fn at(&self, t: f64) -> Uv {
        match &self.bend {
            _ if t == 1. => self.ends[1],
            Some(bend) if t != 0. => bend.at(t),
            _ => between(self.ends[0], self.ends[1], t),
        }
    }

    /// Replaces each pair with the point whose parameter is its first number. It is much faster than one at a time.
    #[inline]
    pub fn place(&self, points: &mut [Uv]) {
        let Some(bend) = &self.bend else {
            return points.iter_mut().for_each(|point| *point = self.at(point[0]));
        };
        let (mut parameters, mut found) = ([0.; 32], [[0.; 2]; 32]);
        for points in points.chunks_mut(found.len()) {
            let (parameters, found) = (&mut parameters[..points.len()], &mut found[..points.len()]);
            parameters
                .iter_mut()
                .zip(&*points)
                .for_each(|(x, t)| *x = lerp(bend.range[0], bend.range[1], t[0]));
            bend.curve.eval_points(parameters, Output::new().positions(&mut *found)).expect(FITS);
            for (point, &mut found) in points.iter_mut().zip(found) {
                *point = match point[0] {
                    0. => self.ends[0],
                    1. => self.ends[1],
                    t => bend.mended(within(bend.frame, found), t),
                };
            }
        }
    }

    pub fn points(&self, ts: impl IntoIterator<Item = f64>) -> Vec<Uv> {
        let mut points = Vec::with_capacity(32);
        ts.into_iter().for_each(|t| points.push([t, 0.]));
        self.place(&mut points);
        points
    }

    /// The stretch from one parameter to another, which may descend.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let mut part = self.clone();
        if let Some(bend) = &mut part.bend {
            bend.range = [from, to].map(|t| lerp(bend.range[0], bend.range[1], t));
        }
        part.move_ends([self.at(from), self.at(to)]);
        part
    }

    pub fn move_ends(&mut self, ends: [Uv; 2]) {
        self.ends = ends;
        if let Some(bend) = &mut self.bend {
            bend.mend = [0, 1].map(|end| sub(ends[end], bend.unmended(end as f64)));
        }
    }

    /// Changes coordinates, so that these two points become (0, 0) and (1, 1).
    pub fn reframe(&mut self, frame: [Uv; 2]) {
        if let Some(bend) = &mut self.bend {
            let [low, high] = bend.frame;
            bend.frame = frame.map(|point| each(|c| lerp(low[c], high[c], point[c])));
        }
        self.move_ends(self.ends.map(|end| within(frame, end)));
    }

    /// Forgets a curve that only runs along its chord.
    pub fn straighten(&mut self) {
        let (chord, ends) = (sub(self.ends[1], self.ends[0]), self.ends);
        let is_on_chord = |t| stray_squared(self.at(t), ends) < STRAIGHT * STRAIGHT * dot(chord, chord);
        if !self.is_straight() && is_on_chord(0.4) && self.marks().all(is_on_chord) {
            self.bend = None;
        }
    }

    /// The degree plus one.
    pub fn order(&self) -> usize {
        self.bend.as_ref().map_or(2, |bend| bend.curve.order())
    }

    /// Where one piece of the curve gives way to the next, in order, and whether it may have a corner there.
    pub fn joints(&self) -> Vec<(f64, bool)> {
        let Some(bend) = &self.bend else { return Vec::new() };
        let (knots, [from, to]) = (bend.curve.knots(), bend.range);
        let joint = |piece: usize| {
            ((knots.breaks()[piece] - from) / (to - from), knots.multiplicity(piece) + 1 >= knots.order())
        };
        let pieces = knots.piece_at(from.min(to)) + 1..=knots.piece_at(from.max(to));
        let mut joints = Vec::from_iter(pieces.map(joint));
        joints.retain(|(t, _)| (1e-12..1. - 1e-12).contains(t));
        if to < from {
            joints.reverse();
        }
        joints
    }

    /// Parameters from 0 to 1 that give each piece this many equal segments.
    pub fn divided(&self, segments: usize) -> impl Iterator<Item = f64> + use<> {
        let ends = self.joints().into_iter().map(|(t, _)| t).chain([1.]);
        let pieces = ends.scan(0., |from, to| Some((core::mem::replace(from, to), to)));
        let parts = move |(from, to)| (0..segments).map(move |k| lerp(from, to, k as f64 / segments as f64));
        pieces.flat_map(parts).chain([1.])
    }

    /// Its marks, with their points.
    pub fn polygon(&self) -> Vec<(f64, Uv)> {
        self.polygon_of(self.marks_per_piece())
    }

    /// The same, with so many segments on each piece.
    pub fn polygon_of(&self, segments: usize) -> Vec<(f64, Uv)> {
        let mut ts = Vec::with_capacity(32);
        self.divided(segments).for_each(|t| ts.push(t));
        ts.iter().copied().zip(self.points(ts.iter().copied())).collect()
    }

    /// The parameter that is nearest to a point, unless that is plainly off the path, which has this polygon.
    pub fn nearest(&self, point: Uv, polygon: &[(f64, Uv)]) -> Option<f64> {
        let stray = |pair: &[(f64, Uv)]| stray_squared(point, [pair[0].1, pair[1].1]);
        let pair = polygon.windows(2).min_by(|a, b| stray(a).total_cmp(&stray(b)))?;
        (16. * stray(pair) <= square(sub(pair[1].1, pair[0].1))).then_some(())?;
        let (mut t, mut reach) =
            (lerp(pair[0].0, pair[1].0, foot(point, [pair[0].1, pair[1].1])), pair[1].0 - pair[0].0);
        for _ in 0..if self.is_straight() { 0 } else { 12 } {
            reach /= 4.;
            // Past the segment's ends, the path may turn or change its pace.
            let (from, to) = (larger(pair[0].0, t - reach), smaller(pair[1].0, t + reach));
            t = lerp(from, to, foot(point, [self.at(from), self.at(to)]));
        }
        Some(t)
    }

    /// A box that holds it.
    pub fn hull(&self) -> [Uv; 2] {
        let Some(bend) = &self.bend else { return bounds(self.ends) };
        let [low, high] = bounds(self.points(self.marks()));
        // A curve can bulge between its marks.
        let margin = if bend.curve.order() > 2 { peak(sub(high, low)) / 16. } else { 0. };
        [sub(low, [margin; 2]), add(high, [margin; 2])]
    }

    /// Enough parameters to show its shape in (u, v).
    pub fn marks(&self) -> impl Iterator<Item = f64> + use<> {
        self.divided(self.marks_per_piece())
    }

    fn marks_per_piece(&self) -> usize {
        let is_long = self.bend.as_ref().is_some_and(|bend| bend.curve.knots().pieces() > 3);
        if self.order() <= 2 { 1 } else { self.order() << u8::from(!is_long) }
    }
}
