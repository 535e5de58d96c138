//! A curve in space as curves in (u, v): one for each stretch between the seams and poles that it crosses.

use super::foot::Target;
use crate::mesh::vector::{
    Uv, Vector, add, bounds, each, larger, lerp, near, peak, scale, square, stray_squared, sub,
};
use crate::nurbs::{Curve, Knots};

/// A fitted curve follows the projection to this share of the surface's size.
const FIT: f64 = 2e-7;
/// A parameter that varies by less than this along a curve is constant.
const STILL: f64 = 2e-7;
/// A step in (u, v) that stays longer than this, however short it is in space, is a jump.
const JUMP: f64 = 0.1;
/// How often a stretch may be halved to fit it.
const DEPTH: u8 = 12;

/// Cubics end to end, or one line.
pub struct Stroke {
    pub points: Vec<Uv>,
    /// The parameters at the ends of the cubics.
    breaks: Vec<f64>,
}

impl Stroke {
    pub fn line(ends: [Uv; 2]) -> Self {
        Self { points: ends.to_vec(), breaks: vec![0., 1.] }
    }

    pub fn ends(&self) -> [Uv; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    pub fn reverse(&mut self) {
        self.points.reverse();
        self.breaks = self.breaks.iter().rev().map(|t| -t).collect();
    }

    /// As a curve over a surface's own domain.
    pub fn curve(&self, domain: [[f64; 2]; 2]) -> Option<Curve<f64, 2>> {
        let (degree, last) = ((self.points.len() - 1).min(3), self.breaks.len() - 1);
        let repeats =
            |(k, &t): (usize, &f64)| core::iter::repeat_n(t, degree + usize::from(k == 0 || k == last));
        let knots =
            Knots::new(degree + 1, &Vec::from_iter(self.breaks.iter().enumerate().flat_map(repeats))).ok()?;
        let points = self
            .points
            .iter()
            .map(|point| each(|c| domain[c][0] * (1. - point[c]) + domain[c][1] * point[c]));
        Curve::new(knots, &Vec::from_iter(points)).ok()
    }
}

/// The strokes of a curve, and the furthest that it is from the surface.
pub fn strokes(target: &Target, curve: &Curve<f64>) -> (Vec<Stroke>, f64) {
    let ([start, end], breaks) = (curve.domain(), curve.knots().breaks());
    let steps = 8usize.div_ceil(breaks.len() - 1).max(curve.order() - 1);
    // The ends may lie on a seam, and belong to the side that the rest is on. So only points just short of them count.
    let inner = breaks
        .windows(2)
        .flat_map(|ends| (0..steps).map(move |k| lerp(ends[0], ends[1], (k as f64 + 0.47) / steps as f64)));
    let margin = 1e-3 / (steps * breaks.len()) as f64;
    let mut pending = Vec::from_iter(inner.chain([margin, 1. - margin].map(|share| lerp(start, end, share))));
    pending.sort_by(|a, b| ((b - a) * (end - start)).total_cmp(&0.));

    // Each run is the points between two jumps.
    let (mut runs, mut last, mut furthest) = (vec![Vec::new()], None::<(f64, (Uv, f64))>, 0.);
    let mut is_on_seam = target.is_closed;
    while let Some(&t) = pending.last() {
        let found = target.nearest(curve.point(t), last.map(|last| last.1));
        // Beside a pole, the parameter that runs round it means nothing.
        if (last.is_none() && pending.len() > 4 || pending.len() == 1) && target.is_near_pole(found.0) {
            pending.pop();
            continue;
        }
        is_on_seam = each(|axis| is_on_seam[axis] && found.0[axis].min(1. - found.0[axis]) < 1e-5);
        match last {
            Some((before, (at, _))) if !near(at, found.0, JUMP) && is_on_seam == [false; 2] => {
                if (t - before).abs() > 1e-10 * (end - start).abs()
                    && before.midpoint(t) != before
                    && before.midpoint(t) != t
                {
                    pending.push(before.midpoint(t));
                    continue;
                }
                runs.push(Vec::new());
            }
            _ => {}
        }
        runs.last_mut().into_iter().for_each(|run| run.push((t, found.0)));
        (last, furthest) = (Some((t, found)), larger(furthest, found.1));
        pending.pop();
    }
    if let Some(axis) = is_on_seam.iter().position(|&is| is) {
        runs[0].iter_mut().for_each(|(_, at)| at[axis] = 0.);
    }
    let count = runs.len();
    let strokes = runs.iter().enumerate().filter(|(_, run)| run.len() > 1).map(|(k, run)| {
        fit(
            target,
            curve,
            run,
            [if k == 0 { start } else { run[0].0 }, if k + 1 == count { end } else { run[run.len() - 1].0 }],
        )
    });
    (strokes.collect(), furthest.sqrt())
}

/// Fits the stretch between two parameters, of which `run` has some points.
fn fit(target: &Target, curve: &Curve<f64>, run: &[(f64, Uv)], [start, end]: [f64; 2]) -> Stroke {
    let project = |t: f64| {
        let k = run[1..run.len() - 1].partition_point(|point| (point.0 < t) == (start < end));
        let seed = if (run[k].0 - t).abs() < (run[k + 1].0 - t).abs() { run[k].1 } else { run[k + 1].1 };
        target.descend(curve.point(t), seed).0
    };
    let (mut ends, [low, high]) = ([project(start), project(end)], bounds(run.iter().map(|point| point.1)));
    if let Some(axis) = (0..2).find(|&axis| high[axis] - low[axis] < STILL) {
        let at = [0., 1.]
            .into_iter()
            .find(|border| (low[axis] - border).abs() < STILL)
            .unwrap_or(run[run.len() / 2].1[axis]);
        ends.iter_mut().for_each(|end| end[axis] = at);
        return Stroke::line(ends);
    }

    let mut stroke = Stroke { points: vec![ends[0]], breaks: vec![0.] };
    let share = |t: f64| (t - start) / (end - start);
    let joints =
        curve.knots().breaks().iter().map(|&t| share(t)).filter(|share| (1e-6..1. - 1e-6).contains(share));
    let mut pending = Vec::from_iter(joints.chain([1.]).map(|share| (share, 0)));
    pending.sort_by(|a, b| b.0.total_cmp(&a.0));
    while let Some((to, depth)) = pending.pop() {
        let (from, a) = (stroke.breaks[stroke.breaks.len() - 1], stroke.points[stroke.points.len() - 1]);
        let at = |part: f64| project(lerp(start, end, lerp(from, to, part)));
        let (p, q, d) = (at(1. / 3.), at(2. / 3.), if to == 1. { ends[1] } else { at(1.) });
        // The Bézier points of the cubic through those four.
        let handle = |a, p, q, d| {
            scale(add(add(scale(a, -5.), scale(p, 18.)), add(scale(q, -9.), scale(d, 2.))), 1. / 6.)
        };
        let (b, c) = (handle(a, p, q, d), handle(d, q, p, a));
        let fitted = |t: f64| -> Vector {
            let weights = [(1. - t).powi(3), 3. * t * (1. - t).powi(2), 3. * t * t * (1. - t), t.powi(3)];
            target.point(each(|k| {
                weights[0] * a[k] + weights[1] * b[k] + weights[2] * c[k] + weights[3] * d[k]
            }))
        };
        // It may keep another pace than the curve, and so is compared a little either way.
        let fits = |t: f64| {
            let (wanted, here) = (target.point(at(t)), fitted(t));
            let slip = (square(sub(wanted, here))
                / larger(f64::MIN_POSITIVE, square(sub(fitted(t + 1e-3), here))))
            .sqrt()
                * 1e-3;
            let around = [fitted(t - slip), here, fitted(t + slip)];
            slip < 0.02
                && around
                    .windows(2)
                    .any(|ends| stray_squared(wanted, [ends[0], ends[1]]) <= (FIT * target.size).powi(2))
                || peak(sub(wanted, here)) <= FIT * target.size
        };
        if depth < DEPTH && ![0.13, 0.5, 0.87].into_iter().all(fits) {
            pending.extend([(to, depth + 1), (from.midpoint(to), depth + 1)]);
        } else {
            stroke.points.extend([b, c, d]);
            stroke.breaks.push(to);
        }
    }
    stroke
}
