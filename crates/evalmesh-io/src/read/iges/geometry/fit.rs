//! Splines through functions that are not splines.
//!
//! A quintic interpolates the function at its Greville points, the means of each control point's knots. It is then
//! compared with the function between them, and each span where it strays is halved.

use evalmesh::nurbs::Error;

use super::spline::places;
use super::{Knots, Surface};
use crate::vector::{Point, between, distance, step};

const DEGREE: usize = 5;

/// A function that is not met by then has a jump or a cusp.
const MAX_ROUNDS: usize = 24;
const MAX_SURFACE_POINTS: usize = 1 << 18;

/// A curve may end with `GROWTH` times the spans that it starts with, counting `SPARE_SPANS` more.
const GROWTH: usize = 32;
const SPARE_SPANS: usize = 32;

/// Where in each span the fit is checked. These avoid the Greville points of even knots, single or repeated.
const CHECKS: [f64; 3] = [0.1, 0.5, 0.9];

/// The ends of a fit's spans, each with the number of derivatives that are continuous there.
pub struct Axis(Vec<(f64, usize)>);

impl Axis {
    pub fn new(domain: [f64; 2]) -> Self {
        Self(domain.map(|end| (end, 0)).into())
    }

    /// For a function that is as smooth as a spline over these knots, less `lost` derivatives.
    pub fn like(knots: &Knots, lost: usize) -> Self {
        let mut axis = Self::new(knots.domain());
        breaks(knots).for_each(|(t, smoothness)| axis.add_break(t, smoothness.saturating_sub(lost)));
        axis
    }

    /// A break that all but meets another is merged with it.
    pub fn add_break(&mut self, t: f64, smoothness: usize) {
        let near = 1e-9 * (self.0[self.0.len() - 1].0 - self.0[0].0);
        let place = self.0.partition_point(|other| other.0 < t - near);
        match self.0.get_mut(place) {
            Some(other) if other.0 <= t + near => other.1 = other.1.min(smoothness),
            Some(_) if place > 0 => self.0.insert(place, (t, smoothness.min(DEGREE - 1))),
            _ => {}
        }
    }

    fn knots(&self) -> Result<Knots, Error> {
        let inner = self.0.iter().flat_map(|&(t, smoothness)| std::iter::repeat_n(t, DEGREE - smoothness));
        let [first, last] = [0, self.0.len() - 1].map(|end| [self.0[end].0]);
        Knots::new(DEGREE + 1, &Vec::from_iter(first.into_iter().chain(inner).chain(last)))
    }

    /// Halves the spans in which a parameter fails, and says whether there were any.
    fn refine(&mut self, fails: impl Fn(f64) -> bool) -> bool {
        let count = self.0.len();
        for span in 0..count - 1 {
            let ends = [self.0[span].0, self.0[span + 1].0];
            if CHECKS.iter().any(|&at| fails(between(ends, at))) {
                self.0.push((between(ends, 0.5), DEGREE - 1));
            }
        }
        self.0.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.0.len() > count
    }
}

/// The inner breaks of a spline, each with the number of derivatives that are continuous there.
pub fn breaks(knots: &Knots) -> impl Iterator<Item = (f64, usize)> + '_ {
    let smoothness = |piece: usize| (knots.order() - 1).saturating_sub(knots.multiplicity(piece));
    (1..knots.pieces()).map(move |piece| (knots.breaks()[piece], smoothness(piece)))
}

/// By the Cox–de Boor recurrence.
fn basis(knots: &Knots, t: f64) -> Basis {
    let values = knots.values();
    let span = values.partition_point(|&knot| knot <= t).clamp(DEGREE + 1, knots.count()) - 1;
    let mut weights = [1.; DEGREE + 1];
    for degree in 1..=DEGREE {
        let mut carried = 0.;
        for k in 0..degree {
            let (low, high) = (values[span + 1 + k - degree], values[span + 1 + k]);
            let share = weights[k] / (high - low);
            (weights[k], carried) = (carried + (high - t) * share, (t - low) * share);
        }
        weights[degree] = carried;
    }
    (span - DEGREE, weights)
}

fn greville(knots: &Knots) -> Vec<f64> {
    let mean = |run: &[f64]| run[0] + run.iter().map(|knot| knot - run[0]).sum::<f64>() / DEGREE as f64;
    knots.values()[1..].windows(DEGREE).take(knots.count()).map(mean).collect()
}

/// The first control point that bears on a parameter, and the weights of it and the next.
type Basis = (usize, [f64; DEGREE + 1]);

fn blend<const N: usize>((first, weights): Basis, point: impl Fn(usize) -> [f64; N]) -> [f64; N] {
    (0..=DEGREE).fold([0.; N], |sum, k| step(sum, weights[k], point(first + k)))
}

/// Turns rows of values at the Greville points into rows of control points. The matrix is banded and totally
/// positive, so elimination needs no pivots.
fn interpolate<const N: usize>(knots: &Knots, rows: &mut [[f64; N]]) {
    let (count, len) = (knots.count(), rows.len() / knots.count());
    let mut band = Vec::from_iter(greville(knots).into_iter().map(|t| basis(knots, t)));
    let mut subtract = |row: usize, factor: f64, other: usize| {
        (0..len)
            .for_each(|k| rows[row * len + k] = step(rows[row * len + k], -factor, rows[other * len + k]));
    };
    // Each row is reduced by those above it, and scaled to have 1 on the diagonal.
    for row in 0..count {
        let (first, mut weights) = band[row];
        for above in first..row {
            let (factor, (start, reduced)) = (weights[above - first], band[above]);
            (above..=start + DEGREE).for_each(|k| weights[k - first] -= factor * reduced[k - start]);
            subtract(row, factor, above);
        }
        let pivot = weights[(row - first).min(DEGREE)];
        band[row].1 = weights.map(|weight| weight / pivot);
        subtract(row, 1. - 1. / pivot, row);
    }
    for (row, &(first, weights)) in band.iter().enumerate().rev() {
        (row + 1..=first + DEGREE).for_each(|below| subtract(row, weights[below - first], below));
    }
}

/// The knots and control points of a curve that is everywhere close to `f`, if one is found.
#[expect(clippy::type_complexity, reason = "a curve of more than four components has no type")]
pub fn curve<const N: usize>(
    mut axis: Axis,
    f: impl Fn(f64) -> [f64; N],
    is_close: impl Fn([f64; N], [f64; N]) -> bool,
) -> Result<Option<(Knots, Vec<[f64; N]>)>, Error> {
    let most = GROWTH * (axis.0.len() + SPARE_SPANS);
    for _ in 0..MAX_ROUNDS {
        let knots = axis.knots()?;
        if knots.pieces() > most {
            break;
        }
        let mut points = Vec::from_iter(greville(&knots).into_iter().map(&f));
        interpolate(&knots, &mut points);
        if !axis.refine(|t| !is_close(blend(basis(&knots, t), |k| points[k]), f(t))) {
            return Ok(Some((knots, points)));
        }
    }
    Ok(None)
}

/// The columns of a table whose rows have `width` points.
fn transposed(table: &[Point], width: usize) -> Vec<Point> {
    places(width, table.len() / width).map(|(column, row)| table[row * width + column]).collect()
}

/// A surface within `tolerance` of `f`, if one is found.
pub fn surface(
    mut axes: [Axis; 2],
    f: impl Fn(f64, f64) -> Point,
    tolerance: f64,
) -> Result<Option<Surface>, Error> {
    for _ in 0..MAX_ROUNDS {
        let knots = [axes[0].knots()?, axes[1].knots()?];
        let [us, vs] = knots.each_ref().map(greville);
        let (m, n) = (us.len(), vs.len());
        if m.saturating_mul(n) > MAX_SURFACE_POINTS {
            break;
        }
        let mut net = Vec::from_iter(places(m, n).map(|(i, j)| f(us[i], vs[j])));

        // Along a line of Greville points, the fit is that of the line's own values, and all of the error is theirs.
        let strays = |fitted: Point, u: f64, v: f64| {
            let error = distance(fitted, f(u, v));
            error > tolerance / 2. || error.is_nan()
        };
        let mut across = transposed(&net, n);
        interpolate(&knots[1], &mut across);
        interpolate(&knots[0], &mut net);
        let in_u = axes[0].refine(|u| {
            let basis = basis(&knots[0], u);
            (0..n).any(|j| strays(blend(basis, |i| net[i * n + j]), u, vs[j]))
        });
        let in_v = axes[1].refine(|v| {
            let basis = basis(&knots[1], v);
            (0..m).any(|i| strays(blend(basis, |j| across[j * m + i]), us[i], v))
        });
        if !in_u && !in_v {
            net = transposed(&across, m);
            interpolate(&knots[0], &mut net);
            return Surface::new(knots, &net).map(Some);
        }
    }
    Ok(None)
}
