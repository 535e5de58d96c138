//! A side as a curve in space, and finding points on it.

use crate::mesh::nearby::Nearby;
use crate::mesh::panel::{Panel, Path, locate};
use crate::mesh::vector::{Vector, bounds, dot, foot, larger, lerp, peak, scale, stray_squared, sub};

/// The step of a finite difference, as a share of the interval between two stations.
const NUDGE: f64 = 1. / 4096.;

/// A side, with a polyline that follows it.
pub struct Track<'a> {
    panel: &'a Panel<'a>,
    path: &'a Path<'a>,
    pub ts: Vec<f64>,
    pub points: Vec<Vector>,
    /// The share of the polyline's length that lies before each point.
    shares: Vec<f64>,
}

impl<'a> Track<'a> {
    pub fn new(panel: &'a Panel<'a>, path: &'a Path<'a>) -> Self {
        let mut stations = Vec::new();
        panel.stations(path, &mut stations);
        let ts = Vec::from_iter(
            stations.windows(2).flat_map(|ends| [ends[0], ends[0].midpoint(ends[1])]).chain([1.]),
        );
        let mut track = Self { panel, path, points: Vec::new(), shares: vec![0.], ts };
        track.points = track.at(&track.ts);
        for pair in track.points.windows(2) {
            let step = track.scaled(pair[1], pair[0]);
            // The shares must ascend even where the side stands still.
            track.shares.push(track.shares[track.shares.len() - 1] + dot(step, step).sqrt() + 1e-14);
        }
        let total = track.shares[track.shares.len() - 1];
        track.shares.iter_mut().for_each(|share| *share /= total);
        track
    }

    /// `a - b`, at a scale at which its square is in range.
    fn scaled(&self, a: Vector, b: Vector) -> Vector {
        scale(sub(a, b), 1. / self.panel.size)
    }

    pub fn at(&self, ts: &[f64]) -> Vec<Vector> {
        let mut points = vec![[0.; 3]; ts.len()];
        self.panel.trace(self.path, ts, &mut points);
        points
    }

    /// The longest extent along an axis.
    pub fn size(&self) -> f64 {
        let [low, high] = bounds(self.points.iter().copied());
        peak(sub(high, low))
    }

    /// Those of some points that may be within `margin` of the side, in order.
    pub fn beside<T: Ord + Copy>(&self, points: &Nearby<T, 3>, margin: f64) -> Vec<T> {
        // The curve strays from a segment about a quarter as far as from the chord of two.
        let sags =
            Vec::from_iter(self.points.windows(3).map(|three| stray_squared(three[1], [three[0], three[2]])));
        let mut found = Vec::new();
        for (k, ends) in self.points.windows(2).enumerate() {
            let sag =
                sags[k.saturating_sub(2)..sags.len().min(k + 2)].iter().copied().fold(0., larger).sqrt();
            points.along([ends[0], ends[1]], margin + sag / 2., |_, &item| found.push(item));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Roughly the parameter that is as far along this side as `t` is along another.
    pub fn opposite(&self, other: &Self, t: f64, reversed: bool) -> f64 {
        let convert = |from: &[f64], to: &[f64], x| {
            let (k, share) = locate(from, x);
            lerp(to[k], to[k + 1], share)
        };
        let share = convert(&other.ts, &other.shares, t);
        convert(&self.shares, &self.ts, if reversed { 1. - share } else { share }).clamp(0., 1.)
    }

    /// The parameters at which this side is nearest to another's points at `ts`, and the widest gap.
    pub fn follow(&self, other: &Self, ts: &[f64], reversed: bool) -> (Vec<f64>, f64) {
        let mut found = Vec::from_iter(ts.iter().map(|&t| self.opposite(other, t, reversed)));
        let gap = self.approach(&other.at(ts), &mut found);
        (found, gap)
    }

    /// The parameter that is nearest to a point, and the distance.
    pub fn nearest(&self, point: Vector) -> (f64, f64) {
        let segment = |k: usize| [k, k + 1].map(|k| self.scaled(self.points[k], point));
        let stray = |&k: &usize| stray_squared([0.; 3], segment(k));
        let k = (0..self.ts.len() - 1).min_by(|a, b| stray(a).total_cmp(&stray(b))).unwrap_or(0);
        let mut t = [lerp(self.ts[k], self.ts[k + 1], foot([0.; 3], segment(k)))];
        let distance = self.approach(&[point], &mut t);
        (t[0], distance)
    }

    /// Moves each parameter towards its target by Newton's method, and returns the widest gap that is left.
    fn approach(&self, targets: &[Vector], ts: &mut [f64]) -> f64 {
        // The best parameter so far, its squared distance, and the step to try from it.
        let mut best = Vec::from_iter(ts.iter().map(|&t| (t, f64::INFINITY, 0.)));
        let mut pending = Vec::from_iter(0..ts.len());
        for _ in 0..24 {
            let trial = |&k: &usize| {
                let t = (best[k].0 + best[k].2).clamp(0., 1.);
                let (interval, share) = locate(&self.ts, t);
                let span = self.ts[interval + 1] - self.ts[interval];
                [t, t + span * NUDGE.copysign(0.5 - share)]
            };
            let trials = Vec::from_iter(pending.iter().flat_map(trial));
            let points = self.at(&trials);
            let mut results = trials.chunks(2).zip(points.chunks(2));
            pending.retain(|&k| {
                let Some((t, points)) = results.next() else { return false };
                let (miss, tangent) = (self.scaled(targets[k], points[0]), self.scaled(points[1], points[0]));
                let (squared, along) =
                    (dot(miss, miss), dot(miss, tangent) / larger(1e-300, dot(tangent, tangent)));
                if squared >= best[k].1 {
                    best[k].2 /= 2.;
                    return t[0] != best[k].0;
                }
                best[k] = (t[0], squared, along.clamp(-2. / NUDGE, 2. / NUDGE) * (t[1] - t[0]));
                // Go on while most of the miss lies along the side.
                along * along * dot(tangent, tangent) > larger(1e-28, squared / 1024.)
            });
            if pending.is_empty() {
                break;
            }
        }
        ts.iter_mut().zip(&best).for_each(|(t, best)| *t = best.0);
        best.iter().map(|best| best.1).fold(0., larger).sqrt() * self.panel.size
    }
}
