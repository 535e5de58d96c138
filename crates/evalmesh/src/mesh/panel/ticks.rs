//! The parameters at which a surface must be looked at, for nothing to hide between them.

use crate::mesh::vector::{Uv, lerp};
use crate::nurbs::Surface;

/// Ticks that differ by no more than this share are one, as there are too few floats between them to show a slope.
const SAME_TICK: f64 = 256. * f64::EPSILON;

/// Along u and along v, from 0 to 1. Between two of them the surface is nearly a cubic.
pub struct Ticks(pub [Vec<f64>; 2]);

impl Ticks {
    pub fn new(surface: &Surface<f64>) -> Self {
        let spreads = weight_spreads(surface);
        Self([0, 1].map(|axis| {
            let knots = &surface.knots()[axis];
            // A smooth spline has one new control point to a piece, and so less room to wiggle.
            let steps = (knots.order() - usize::from(knots.pieces() > 2)).max(2);
            let mut ticks = Vec::with_capacity(knots.pieces() * steps + 1);
            for (piece, ends) in knots.breaks().windows(2).enumerate() {
                let spread = spreads[axis].get(piece).copied().unwrap_or(1.);
                let steps = if spread < 0. { 4 * steps } else { steps };
                // Unequal weights crowd the shape into a share 1 / spread of the piece, at either end.
                let halvings = if spread > 3. { (spread.log2() as i32).min(36) } else { 0 };
                // A polynomial of high degree can wiggle fastest near its ends.
                let halvings = halvings.max(knots.order().ilog2() as i32 - 2);
                let crowded = (1..=halvings).map(|k| 0.5f64.powi(k) / steps as f64);
                let even = (1..steps).map(|k| k as f64 / steps as f64);
                let shares =
                    [0.].into_iter().chain(crowded.clone().rev()).chain(even).chain(crowded.map(|t| 1. - t));
                ticks.extend(shares.map(|t| lerp(ends[0], ends[1], t)));
            }
            ticks.dedup_by(|next, tick| *next - *tick <= SAME_TICK * *tick);
            ticks.retain(|&tick| tick < 1. - SAME_TICK);
            ticks.push(1.);
            fenced(ticks)
        }))
    }

    /// A parameter as a number of ticks.
    pub fn place(&self, axis: usize, x: f64) -> f64 {
        let (k, share) = locate(&self.0[axis], x);
        k as f64 + share
    }

    /// The most ticks that lie between two points, along either axis.
    pub fn apart(&self, a: Uv, b: Uv) -> f64 {
        let along = |axis: usize| (self.place(axis, a[axis]) - self.place(axis, b[axis])).abs();
        along(0).max(along(1))
    }
}

/// Adds three short intervals wherever a much longer one adjoins a short one, so that what is found in the short one is
/// not taken to hold across the long one.
pub fn fenced(mut ticks: Vec<f64>) -> Vec<f64> {
    let count = ticks.len();
    for k in 1..count - 1 {
        let (before, after) = (ticks[k - 1] - ticks[k], ticks[k + 1] - ticks[k]);
        let (short, long) = if -before < after { (before, after) } else { (after, before) };
        let (at, posts) =
            (ticks[k], [1., 2., 4.].into_iter().filter(|posts| (4. * posts * short).abs() < long.abs()));
        ticks.extend(posts.filter(|_| (8. * short).abs() < long.abs()).map(|posts| at - posts * short));
    }
    if ticks.len() > count {
        ticks.sort_by(f64::total_cmp);
        ticks.dedup();
    }
    ticks
}

/// The interval of ascending `nodes` that holds x, or is nearest, and the share of it that lies before x.
#[inline]
pub fn locate(nodes: &[f64], x: f64) -> (usize, f64) {
    let k = nodes[1..nodes.len() - 1].partition_point(|&node| node <= x);
    (k, (x - nodes[k]) / (nodes[k + 1] - nodes[k]))
}

/// Those of ascending `nodes` that lie strictly between two values, in either order.
pub fn inside(nodes: &[f64], a: f64, b: f64) -> &[f64] {
    let nodes = &nodes[..nodes.partition_point(|&node| node < a.max(b))];
    &nodes[nodes.partition_point(|&node| node <= a.min(b))..]
}

/// For each piece along each axis, the largest ratio of two weights in a row; negative if they differ in sign.
fn weight_spreads(surface: &Surface<f64>) -> [Vec<f64>; 2] {
    if !surface.is_rational() {
        return Default::default();
    }
    let mut spreads = surface.knots().each_ref().map(|knots| vec![1.; knots.pieces()]);
    let ([m, n], columns, mut weights) = (surface.orders(), spreads[1].len(), Vec::new());
    for (k, piece) in surface.pieces().iter().enumerate() {
        weights.clear();
        weights.extend(piece.weighted_points().map(|(_, w)| w));
        let mut widen = |axis: usize, piece: usize, row: &mut dyn Iterator<Item = &f64>| {
            let (low, high) =
                row.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &w| (low.min(w), high.max(w)));
            let spread: &mut f64 = &mut spreads[axis][piece];
            *spread =
                if low * high <= 0. || *spread < 0. { -1. } else { spread.max(high / low).max(low / high) };
        };
        (0..n).for_each(|j| widen(0, k / columns, &mut weights[j..].iter().step_by(n)));
        (0..m).for_each(|i| widen(1, k % columns, &mut weights[i * n..][..n].iter()));
    }
    spreads
}
