//! Borders of a face that is meshed without its neighbours.
//!
//! Each Bézier piece of a border is cut by its own curve alone, and always from the same end. So a neighbour that has
//! that curve, running either way, gets the same points bit for bit.

use super::Course;
use crate::bezier::{Curve, Output};
use crate::mesh::gauge::Gauge;
use crate::mesh::panel::{FITS, Panel, Path};
use crate::mesh::vector::{Vector, lerp, peak};

/// The share of the distance that a chord may take, as its faces may bend across it as much again.
const SHARE: f64 = 0.55;

/// A side that lies along one piece of its panel's border.
pub struct Border {
    curve: Curve<f64>,
    /// The curve's parameters at the two ends, ascending.
    range: [f64; 2],
    /// Whether the side runs against the curve.
    reversed: bool,
}

/// A result that can be told from the other end of its curve.
pub trait Mirrored {
    fn mirrored(self) -> Self;
}

impl Mirrored for f64 {
    fn mirrored(self) -> Self {
        self
    }
}

impl Mirrored for Vec<f64> {
    fn mirrored(self) -> Self {
        self.into_iter().rev().map(|t| 1. - t).collect()
    }
}

impl Border {
    pub fn new(panel: &Panel<'_>, path: &Path<'_>) -> Option<Self> {
        let axis = path.border()?;
        let [u, v] = path.at(0.5);
        let surface = panel.surface.get();
        let piece = &surface.pieces()[surface.piece_at(u, v)];
        let ([m, n], is_last) = (piece.orders(), path.ends[0][axis] == 1.);
        let (first, stride, order) = if axis == 0 { ((m - 1) * n, 1, n) } else { (n - 1, n, m) };
        let row = piece.weighted_points().skip(if is_last { first } else { 0 }).step_by(stride).take(order);
        let mut row = Vec::from_iter(row.map(|([x, y, z], w)| [x, y, z, w]));

        let [start, end] = piece.domain()[1 - axis];
        let mut range = path.ends.map(|point| (point[1 - axis] - start) / (end - start));
        let place = |&[x, y, z, w]: &[f64; 4]| settled([x / w, y / w, z / w]);
        if row.iter().map(place).gt(row.iter().rev().map(place)) {
            row.reverse();
            range = range.map(|t| 1. - t);
        }
        let build = if row.iter().all(|point| point[3] == 1.) { Curve::strided } else { Curve::homogeneous };
        let curve = build(order, 4, row.as_flattened()).ok()?;
        Some(Self {
            curve,
            range: [range[0].min(range[1]), range[0].max(range[1])],
            reversed: range[1] < range[0],
        })
    }

    fn trace(&self, ts: &[f64], points: &mut [Vector]) {
        let [start, end] = self.range;
        let moved = (self.range != [0., 1.]).then(|| Vec::from_iter(ts.iter().map(|&t| lerp(start, end, t))));
        self.curve.eval_points(moved.as_deref().unwrap_or(ts), Output::new().positions(points)).expect(FITS);
    }

    /// Gives `work` the curve and its gauge, and tells the result from the side's start.
    pub fn with_course<R: Mirrored>(
        &self,
        gauge: &Gauge<'_>,
        work: impl FnOnce(&Course<'_>, &Gauge<'_>) -> R,
    ) -> R {
        // As many for every usual order, so that raising a curve's degree changes nothing.
        let count = self.curve.order().max(6);
        let mut ends = [[0.; 3]; 2];
        self.trace(&[0., 1.], &mut ends);
        let course = Course {
            trace: &|ts: &[f64], points: &mut [Vector]| self.trace(ts, points),
            stations: &Vec::from_iter((0..=count).map(|k| k as f64 / count as f64)),
            joints: &[],
            wish: &|_, _| {},
            rounding: 32. * f64::EPSILON * peak(ends[0]).max(peak(ends[1])),
            is_closed: settled(ends[0]) == settled(ends[1]),
        };
        let result = work(
            &course,
            &Gauge { distance: SHARE * gauge.distance, length: SHARE.sqrt() * gauge.length, ..*gauge },
        );
        if self.reversed { result.mirrored() } else { result }
    }

    /// The points at some of the side's parameters.
    pub fn points(&self, ts: impl Iterator<Item = f64>) -> Vec<Vector> {
        // A parameter that has been mirrored twice has lost its last bits.
        let ts =
            Vec::from_iter(ts.map(|t| if self.reversed { 1. - t } else { t }).map(|t| (t + 1024.) - 1024.));
        let mut points = vec![[0.; 3]; ts.len()];
        self.trace(&ts, &mut points);
        points.into_iter().map(settled).collect()
    }
}

/// Rounds away the last twelve bits, in which two ways of stating one curve differ.
pub fn settled(point: Vector) -> Vector {
    let large = 6144. * crate::bezier::Float::binade(peak(point));
    point.map(|x| (x + large) - large)
}
