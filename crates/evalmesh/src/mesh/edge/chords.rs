//! The fewest chords that follow a curve within a gauge.
//!
//! A chord of length `l` strays from an arc of curvature `κ` by `κl² / 8`. That gives the number of chords that each
//! short stretch needs, and the cuts are spread to share their sum equally. Then each chord is checked against the curve.

use super::Allowance;
use crate::mesh::gauge::{Gauge, MAX_TURN};
use crate::mesh::plan::AIM;
use crate::mesh::vector::{
    Vector, angle, dot, each, larger, length, lerp, scale, smaller, stray_squared, sub,
};

/// The share of the tolerance that a chord may use. A triangle beside it needs the rest.
const ALLOWED: f64 = 0.93;
/// A count that a face wishes for is rounded down if it exceeds a whole number by less than this.
const WISH_SLACK: f64 = 0.3;
/// The most stretches that a curve is measured in, beyond those between its stations.
const STRETCHES: f64 = 64.;
/// A curve that starts from rest goes four times as far in half a chord as in a quarter. This is nearly that slow.
const SLOW: f64 = 3.5;

/// A curve in space, with a parameter from 0 to 1.
pub struct Course<'a> {
    /// Gives the points at some parameters.
    pub trace: &'a dyn Fn(&[f64], &mut [Vector]),
    /// Parameters from 0 to 1, between which it is nearly a cubic.
    pub stations: &'a [f64],
    /// Those of them at which a polyline turns.
    pub joints: &'a [f64],
    /// Raises the count of chords between each two parameters to what the faces beside it would like.
    pub wish: &'a dyn Fn(&[f64], &mut [f64]),
    /// Shorter steps have no direction.
    pub rounding: f64,
    pub is_closed: bool,
}

/// Scratch memory.
#[derive(Default)]
pub struct Chords {
    ts: Vec<f64>,
    points: Vec<Vector>,
    /// At each point, the angle through which the curve turns for a unit of length.
    curvatures: Vec<f64>,
    /// For each stretch: its length, the chords that the curve needs, and those that it or a face does.
    lengths: Vec<f64>,
    needs: Vec<f64>,
    counts: Vec<f64>,
    /// Parameters that must be cuts, and 1.
    stops: Vec<f64>,
    probes: Vec<f64>,
    probed: Vec<Vector>,
    /// Where the probes of each chord start.
    starts: Vec<usize>,
}

impl Chords {
    /// Roughly the number of chords. It costs little, however large that is.
    pub fn count(&mut self, course: &Course<'_>, gauge: &Gauge<'_>) -> f64 {
        self.stops.clear();
        self.measure(course, gauge, 2)
    }

    /// The parameters of the cuts between the ends, in order. They are too few if the allowance runs out.
    pub fn cuts(&mut self, course: &Course<'_>, gauge: &Gauge<'_>, allowance: &Allowance) -> Vec<f64> {
        let mut count = self.count(course, gauge);
        let parts = (smaller(STRETCHES, count / 2.) / (course.stations.len() - 1) as f64) as usize;
        if parts > 2 {
            count = self.measure(course, gauge, parts);
        }
        if !allowance.grants(count) {
            return Vec::new();
        }
        self.stops.push(1.);
        let mut cuts = Vec::with_capacity(count as usize + 3);
        for extra in [0., 1.] {
            self.spread(extra, if course.is_closed { 3. } else { 1. }, &mut cuts);
            // Where there are few, one more of equal length is neater than halving one.
            let is_last = extra > 0. || cuts.len() > 16 || self.stops.len() > 1;
            if !self.split(course, gauge, &mut cuts) {
                break;
            } else if is_last {
                (0..64).all(|_| {
                    let before = cuts.len();
                    self.split(course, gauge, &mut cuts) && allowance.grants((cuts.len() - before) as f64)
                });
                break;
            }
        }
        cuts.pop();
        cuts.remove(0);
        cuts
    }

    /// Counts the chords for each of so many `parts` between two stations, and returns their sum.
    fn measure(&mut self, course: &Course<'_>, gauge: &Gauge<'_>, parts: usize) -> f64 {
        self.ts.clear();
        for ends in course.stations.windows(2) {
            self.ts.extend((0..parts).map(|k| lerp(ends[0], ends[1], k as f64 / parts as f64)));
        }
        self.ts.push(1.);
        self.points.resize(self.ts.len(), [0.; 3]);
        (course.trace)(&self.ts, &mut self.points);

        self.lengths.clear();
        self.lengths.extend(self.points.windows(2).map(|ends| length(sub(ends[1], ends[0]))));
        self.curvatures.clear();
        self.curvatures.push(0.);
        self.stops.clear();
        for (k, three) in self.points.windows(3).enumerate() {
            let (before, after, t) = (self.lengths[k], self.lengths[k + 1], self.ts[k + 1]);
            let turn = angle(
                scale(sub(three[1], three[0]), 1. / before),
                scale(sub(three[2], three[1]), 1. / after),
            );
            let mut curvature = if smaller(before, after) > 16. * course.rounding {
                2. * turn / (before + after)
            } else {
                0.
            };
            // A polyline's corner is kept if cutting it off would cost much of the tolerance.
            let cost = curvature * before * after * (parts * parts) as f64
                / (gauge.distance * gauge.unit_at(three[1]));
            if (cost > 2. || turn > gauge.angle / 2.)
                && course.joints.binary_search_by(|joint| joint.total_cmp(&t)).is_ok()
            {
                self.stops.push(t);
                curvature = 0.;
            }
            self.curvatures.push(curvature);
        }
        // At the ends, the trend goes on.
        let inner = &self.curvatures[1..];
        let beyond =
            |last: f64, before: Option<&f64>| last * smaller(2., larger(0.5, last / before.unwrap_or(&last)));
        let ends = [beyond(inner[0], inner.get(1)), beyond(inner[inner.len() - 1], inner.iter().nth_back(1))];
        self.curvatures[0] = ends[0];
        self.curvatures.push(ends[1]);

        let per_turn = 1. / MAX_TURN.min(AIM * gauge.angle);
        self.needs.clear();
        for (k, length) in self.lengths.iter().enumerate() {
            let curvature = self.curvatures[k].midpoint(self.curvatures[k + 1]);
            let unit = gauge.unit_at(self.points[k]).midpoint(gauge.unit_at(self.points[k + 1]));
            let for_distance = (curvature / (8. * AIM * gauge.distance * unit)).sqrt();
            let for_length = 1. / (AIM * gauge.length * unit);
            self.needs.push(length * larger(larger(curvature * per_turn, for_distance), for_length));
        }
        self.counts.clone_from(&self.needs);
        (course.wish)(&self.ts, &mut self.counts);
        self.counts.iter().sum::<f64>() + self.stops.len() as f64
    }

    /// Lists cuts from 0 to 1 that share the counts equally, between one stop and the next.
    fn spread(&self, extra: f64, least: f64, cuts: &mut Vec<f64>) {
        cuts.clear();
        cuts.push(0.);
        let mut first = 0;
        for &stop in &self.stops {
            let last = first + self.ts[first..].partition_point(|&t| t < stop);
            // A little for each stretch spreads the cuts of a curve that needs none.
            let weight = |k: usize| self.counts[k] + 1e-6 * (self.ts[k + 1] - self.ts[k]);
            let (own, total) =
                (first..last).fold((0., 0.), |sum, k| (sum.0 + self.needs[k], sum.1 + weight(k)));
            let chords = larger(least / self.stops.len() as f64, larger(own - 0.02, total - WISH_SLACK))
                .ceil()
                + extra;
            let (step, mut placed, mut before) = (total / chords, 1., 0.);
            for k in first..last {
                while placed < chords && placed * step <= before + weight(k) {
                    cuts.push(lerp(self.ts[k], self.ts[k + 1], (placed * step - before) / weight(k)));
                    placed += 1.;
                }
                before += weight(k);
            }
            cuts.push(stop);
            first = last;
        }
        cuts.dedup();
    }

    /// Splits each chord that breaks a limit where the curve is furthest from it, and says whether any did.
    ///
    /// None is exempt for being short: the counts spread a corner's turn over a whole stretch, and so underrate it.
    fn split(&mut self, course: &Course<'_>, gauge: &Gauge<'_>, cuts: &mut Vec<f64>) -> bool {
        // A chord is probed at its quarters, and at the points that were measured, which include a border's knots.
        self.probes.clear();
        self.starts.clear();
        let mut later = &self.ts[1..];
        for ends in cuts.windows(2) {
            let spanned =
                later.split_off(..later.iter().take_while(|&&t| t < ends[1]).count()).unwrap_or_default();
            self.starts.push(self.probes.len());
            self.probes.extend(each::<_, 4>(|k| lerp(ends[0], ends[1], k as f64 / 4.)));
            self.probes.extend(spanned);
        }
        self.starts.push(self.probes.len());
        self.probes.push(1.);
        self.probed.resize(self.probes.len(), [0.; 3]);
        (course.trace)(&self.probes, &mut self.probed);

        let count = cuts.len();
        for (k, ends) in (1..).zip(self.starts.windows(2)) {
            let (first, last) = (ends[0], ends[1]);
            let (chord, mut worst) = ([self.probed[first], self.probed[last]], (0., f64::NAN));
            let (unit, mut quarters) = (gauge.unit_over(&chord), [0.; 4]);
            for probe in first + 1..last {
                let stray = stray_squared(self.probed[probe], chord);
                quarters.get_mut(probe - first).into_iter().for_each(|quarter| *quarter = stray);
                worst = if stray > worst.0 { (stray, self.probes[probe]) } else { worst };
            }
            for [end, quarter] in [[first, first + 1], [last, first + 3]] {
                // A curve that leaves an end this slowly may first run the other way, and turn back beyond the chord.
                let step = |probe: usize| {
                    dot(
                        sub(self.probed[probe], self.probed[end]),
                        sub(self.probed[first + 2], self.probed[end]),
                    )
                };
                if SLOW * step(quarter) < step(first + 2) {
                    let found = near_end(course, [self.probes[end], self.probes[quarter]], chord);
                    worst = if found.0 > worst.0 { found } else { worst };
                }
            }
            // Between the quarters, a lopsided arc strays a little further.
            let ((stray, worst), p, q) = (worst, quarters[1].sqrt(), quarters[3].sqrt());
            let t = if stray.sqrt() + smaller((p - q).abs() / 4., stray.sqrt() / 10.)
                > ALLOWED * gauge.distance * unit
            {
                worst
            } else if length(sub(chord[1], chord[0])) > gauge.length * unit {
                self.probes[first + 2]
            } else {
                f64::NAN
            };
            cuts.extend((cuts[k - 1] < t && t < cuts[k]).then_some(t));
        }
        if cuts.len() > count {
            cuts.sort_by(f64::total_cmp);
        }
        cuts.len() > count
    }
}

/// The largest squared distance of a curve from a chord, and its parameter, among points that crowd towards `end`.
fn near_end(course: &Course<'_>, [end, from]: [f64; 2], chord: [Vector; 2]) -> (f64, f64) {
    let (ts, mut points) = (each::<_, 16>(|k| lerp(end, from, 0.7f64.powi(k as i32 + 1))), [[0.; 3]; 16]);
    (course.trace)(&ts, &mut points);
    let strays = points.into_iter().map(|point| stray_squared(point, chord)).zip(ts);
    strays.fold((0., f64::NAN), |worst, next| if next.0 > worst.0 { next } else { worst })
}
