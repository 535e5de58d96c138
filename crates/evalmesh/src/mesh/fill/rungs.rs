//! The points of a surface at which a triangle is probed.
//!
//! They lie on rungs across the triangle, from its apex to its base, and are as dense as the ticks need.

use fearless_simd::prelude::*;

use super::Sheet;
use super::judge::{Judge, Triangle};
use super::lanes::{self, LANES, load, planar};
use crate::mesh::panel::{FITS, inside};
use crate::mesh::vector::{Uv, between, bounds, each, smaller};

/// The places of the points that cut each edge into equal parts.
struct Pattern {
    places: [[f64; 8 * 9]; 2],
    count: usize,
}

/// For four parts and for eight: from an apex that is one (u, v), and from a pole.
static PATTERNS: [[Pattern; 2]; 2] =
    [[Pattern::new(4, false), Pattern::new(4, true)], [Pattern::new(8, false), Pattern::new(8, true)]];

impl Pattern {
    const fn new(parts: usize, is_from_pole: bool) -> Self {
        let (mut places, mut count, mut rung) = ([[0.; 8 * 9]; 2], 0, 1);
        while rung <= parts {
            let (across, mut k) = (if is_from_pole { parts } else { rung }, 0);
            while k <= across {
                (places[0][count], places[1][count]) = (rung as f64 / parts as f64, k as f64 / across as f64);
                (count, k) = (count + 1, k + 1);
            }
            rung += 1;
        }
        Self { places, count }
    }
}

/// The two sides that lead from a triangle's apex to its base. At a pole they start apart.
#[derive(Clone, Copy)]
struct Rails {
    starts: [Uv; 2],
    ends: [Uv; 2],
}

impl Rails {
    fn new(sheet: &Sheet, [apex, left, right]: Triangle) -> Self {
        let ends = [sheet.uv[left as usize], sheet.uv[right as usize]];
        Self { starts: each(|k| sheet.start_towards(apex, ends[k])), ends }
    }

    #[inline(always)]
    fn rung(self, s: f64) -> [Uv; 2] {
        each(|k| between(self.starts[k], self.ends[k], s))
    }
}

/// Scratch memory.
#[derive(Default)]
pub struct Rungs {
    /// For each point, the share of the way to the base, and along its rung. The last point fills the last vector.
    pub places: [Vec<f64>; 2],
    pub parameters: Vec<Uv>,
    /// The places of the points that were found to be near the limit.
    pub peaks: Vec<[f64; 2]>,
    /// The components of the positions and of the normals.
    samples: [Vec<f64>; 6],
    /// How many points have ever been evaluated.
    pub total: u64,
}

impl Rungs {
    /// Evaluates points that cut each edge into so many parts, and more at the knots or, if it is long, the ticks.
    ///
    /// Says whether any are at knots.
    pub fn place(
        &mut self,
        judge: &Judge<'_>,
        sheet: &Sheet,
        triangle: Triangle,
        parts: usize,
        is_long: bool,
    ) -> bool {
        let rails @ Rails { starts, ends: [left, right] } = Rails::new(sheet, triangle);
        let [ss, rs] = &mut self.places;
        ss.clear();
        rs.clear();
        if is_long && parts == 8 {
            let is_narrow = judge.ticks_apart(left, right) <= 1.;
            let sides = [[starts[0], left], [starts[1], right]];
            let longer =
                sides[usize::from(judge.ticks_apart(starts[1], right) > judge.ticks_apart(starts[0], left))];
            for s in (1..=8).map(|k| f64::from(k) / 8.).chain(crossings(judge, longer)) {
                let crossed = (!is_narrow).then(|| crossings(judge, rails.rung(s))).into_iter().flatten();
                rs.extend([0., 0.25, 0.5, 0.75, 1.]);
                crossed.for_each(|r| rs.push(r));
                ss.resize(rs.len(), s);
            }
        } else {
            let Pattern { places, count } = &PATTERNS[parts / 8][usize::from(starts[0] != starts[1])];
            ss.extend_from_slice(&places[0][..*count]);
            rs.extend_from_slice(&places[1][..*count]);
        }
        // Curvature can jump at a knot, and make a peak there that is too sharp for the margin.
        let regular = ss.len();
        for axis in 0..2 {
            let knots = judge.panel.joints(axis);
            if is_long || knots.len() == 2 {
                continue;
            }
            let [low, high] = bounds([starts[0], starts[1], left, right]);
            for &knot in inside(knots, low[axis], high[axis]) {
                let share = |from: Uv, to: Uv| {
                    let (a, b) = (from[axis], to[axis]);
                    ((a < knot) != (b < knot)).then(|| (knot - a) / (b - a))
                };
                // Where it meets each edge, as shares of the steps down the left side and along the base.
                let met = [
                    share(starts[0], left).map(|s| [s, 0.]),
                    share(starts[1], right).map(|s| [s, s]),
                    share(left, right).map(|r| [1., r]),
                ];
                let mut met = met.into_iter().flatten();
                let Some(from) = met.next() else { continue };
                // It may be a ridge, which is highest inside the triangle.
                let (to, steps) = met.next().map_or((from, 0), |to| (to, parts / 2));
                for [s, across] in (0..steps).map(|k| between(from, to, k as f64 / steps as f64)).chain([to])
                {
                    ss.push(s);
                    rs.push(smaller(1., across / s));
                }
            }
        }
        let has_knots = ss.len() > regular;
        self.evaluate(judge, rails);
        has_knots
    }

    /// Evaluates points on either side of the peaks, between rungs that were `spacing` apart.
    pub fn close_in(&mut self, judge: &Judge<'_>, sheet: &Sheet, triangle: Triangle, spacing: f64) {
        let [ss, rs] = &mut self.places;
        ss.clear();
        rs.clear();
        for &[s, r] in &self.peaks {
            ss.extend([-0.5, -0.25, 0.25, 0.5].map(|share| (s + share * spacing).clamp(0., 1.)));
            rs.resize(ss.len(), r);
        }
        self.evaluate(judge, Rails::new(sheet, triangle));
    }

    #[inline(always)]
    fn evaluate(&mut self, judge: &Judge<'_>, rails: Rails) {
        self.peaks.clear();
        let [ss, rs] = &mut self.places;
        let count = ss.len().next_multiple_of(LANES);
        self.total += count as u64;
        ss.resize(count, 2. / 3.);
        rs.resize(count, 0.5);
        self.parameters.resize(count, [0.; 2]);
        for (at, (&s, &mut r)) in self.parameters.iter_mut().zip(ss.iter().zip(rs)) {
            let [from, to] = rails.rung(s);
            *at = between(from, to, r);
        }
        if self.samples[0].len() < count {
            self.samples.iter_mut().for_each(|values| values.resize(count, 0.));
        }
        let [x, y, z, l, m, n] = &mut self.samples;
        judge
            .panel
            .surface
            .get()
            .eval_points(&self.parameters, planar([x, y, z, l, m, n], count))
            .expect(FITS);
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> [lanes::Vectors<S>; 2] {
        let [x, y, z, l, m, n] = &self.samples;
        [
            [load(simd, x, first), load(simd, y, first), load(simd, z, first)],
            [load(simd, l, first), load(simd, m, first), load(simd, n, first)],
        ]
    }
}

/// The shares of a long line at which it crosses the ticks of the axis that it crosses most of.
///
/// A piece's few ticks can hide more than a spline's many, so they get middles too.
fn crossings<'a>(judge: &'a Judge<'_>, [a, b]: [Uv; 2]) -> impl Iterator<Item = f64> + 'a {
    let crossed: [&[f64]; 2] = each(|axis| inside(&judge.panel.ticks.0[axis], a[axis], b[axis]));
    let axis = usize::from(crossed[1].len() > crossed[0].len());
    let ticks = if crossed[axis].len() > 1 { crossed[axis] } else { &[] };
    let is_spline = judge.panel.surface.definition().knots()[axis].pieces() > 8;
    let middles = ticks.windows(2).filter(move |_| !is_spline).map(|pair| pair[0].midpoint(pair[1]));
    ticks.iter().copied().chain(middles).map(move |x| (x - a[axis]) / (b[axis] - a[axis]))
}
