//! The fewest rows, and points in each, that should keep a panel within its limits.
//!
//! Rows are `h` apart, and their points `k` apart. With `a = bend·h²` across the rows, `b = bend·k²` along them and
//! `m = twist·h·k`, the triangles between two rows stray by at most about
//!
//! ```text
//! max(|a|, |b|, 2m, |a + b|, |a + b/4| + m)
//! ```
//!
//! tolerances, however their points line up. So each row can have its own spacing, and lose points towards a pole.

use super::Rows;
use super::survey::{Node, Survey};
use crate::mesh::panel::locate;
use crate::mesh::vector::{Uv, larger, length, lerp, smaller};

/// How much denser than they must be the rows are tried, to leave more of the tolerance for their points.
const CROWDING: [f64; 3] = [1.02, 1.2, 1.42];
/// A count that exceeds a whole number by less than this is rounded down.
const SLACK: f64 = 0.04;

/// Densities: segments to a unit of parameter.
pub struct Graded {
    /// The parameter that is constant along a row.
    axis: usize,
    /// The number of nodes across the rows and along them.
    shape: [usize; 2],
    /// End to end: the nodes across and along, the density of rows at each node across, and that of points at each pair.
    values: Vec<f64>,
    strips: f64,
    /// The segments in an average row.
    width: f64,
    /// Roughly the panel's length across the rows and along them.
    lengths: Uv,
}

impl Graded {
    /// Plans rows each way, and takes the way that needs fewer triangles.
    pub fn new(survey: &Survey) -> Self {
        let [a, b] = [0, 1].map(|axis| Self::with_rows(survey, axis));
        if b.cost() < a.cost() * (1. - 1e-9) { b } else { a }
    }

    fn with_rows(survey: &Survey, axis: usize) -> Self {
        let (across, along) = (&survey.axes[axis], &survey.axes[1 - axis]);
        let strides = if axis == 0 { [along.len(), 1] } else { [1, across.len()] };
        let row = |i: usize| (0..along.len()).map(move |j| &survey.nodes[i * strides[0] + j * strides[1]]);
        let speeds = |axis: usize| survey.nodes.iter().map(|node| node.speed[axis]).sum::<f64>();
        let lengths = [speeds(axis), speeds(1 - axis)];

        let mut values = Vec::with_capacity((across.len() + 2) * (along.len() + 2));
        values.extend(across.iter().chain(along));
        values.resize(values.len() + across.len() * (along.len() + 1), 0.);
        let (rows, points) = values[across.len() + along.len()..].split_at_mut(across.len());
        let space = |i: usize, density: f64, points: &mut [f64]| {
            let h = 1. / larger(1., density);
            points.iter_mut().zip(row(i)).for_each(|(point, node)| *point = density_along(node, axis, h));
            smooth(points);
            larger(1., integral(along, points))
        };

        // Twist could be paid for in either direction. Square cells share it fairly.
        let aspect = 2. * lengths[0] / lengths[1];
        for (i, density) in rows.iter_mut().enumerate() {
            let needs = row(i).map(|node| larger(node.bend[axis].abs(), node.twist * aspect));
            *density = needs.fold(0., larger).sqrt();
        }
        smooth(rows);
        let least = integral(across, rows);
        for (i, density) in rows.iter_mut().enumerate() {
            let floor = row(i).map(|node| node.floor[axis]).fold(0., larger);
            let trials = CROWDING.map(|crowding| larger(floor, *density * crowding));
            let costs = trials.map(|trial| larger(1., trial) * space(i, trial, &mut points[..along.len()]));
            *density = trials[(1..3).fold(0, |best, k| if costs[k] < costs[best] { k } else { best })];
        }

        let wanted = integral(across, rows);
        let strips =
            larger(1., larger(least - SLACK, wanted - smaller(0.3, SLACK + (wanted - least) / 2.)).ceil());
        // Rounding up leaves room, which is spread evenly.
        rows.iter_mut().for_each(|density| {
            *density = if wanted > strips {
                *density * strips / wanted
            } else {
                *density + (strips - wanted) * lerp(1., *density / larger(1e-9, wanted), smaller(1., wanted))
            }
        });
        let mut width = 0.;
        for (i, points) in points.chunks_mut(along.len()).enumerate() {
            let span = across[(i + 1).min(across.len() - 1)] - across[i.saturating_sub(1)];
            width += space(i, rows[i], points) * rows[i] * span / (2. * strips);
        }
        Self { axis, shape: [across.len(), along.len()], values, strips, width, lengths }
    }

    /// Each row's count is rounded up, by half a segment on average.
    fn cost(&self) -> f64 {
        self.strips * if self.width > 1. + SLACK { self.width + 0.5 } else { 1. }
    }

    fn parts(&self) -> [&[f64]; 4] {
        let (across, rest) = self.values.split_at(self.shape[0]);
        let (along, rest) = rest.split_at(self.shape[1]);
        let (rows, points) = rest.split_at(self.shape[0]);
        [across, along, rows, points]
    }

    fn by_axis(&self, [across, along]: Uv) -> Uv {
        if self.axis == 0 { [across, along] } else { [along, across] }
    }

    /// Roughly the number of cells along u and along v.
    pub fn cells(&self) -> Uv {
        self.by_axis([self.strips, self.width])
    }

    /// The lengths of the unit square's sides at which well-shaped triangles are the best.
    pub fn proportions(&self) -> Uv {
        let (longest, cells) = (larger(self.lengths[0], self.lengths[1]), [self.strips, self.width]);
        self.by_axis([0, 1].map(|k| cells[k] - 1. + self.lengths[k] / longest / 16.))
    }

    /// The number of segments that a short step should be cut into.
    pub fn wish(&self, from: Uv, to: Uv) -> f64 {
        let ([across, along, rows, points], [from, to]) =
            (self.parts(), [from, to].map(|point| self.by_axis(point)));
        let ((i, s), (j, t)) =
            (locate(across, from[0].midpoint(to[0])), locate(along, from[1].midpoint(to[1])));
        let at = |j: usize| blend(points[i * along.len() + j], points[(i + 1) * along.len() + j], s);
        length([
            lerp(rows[i], rows[i + 1], s) * (to[0] - from[0]),
            lerp(at(j), at(j + 1), t) * (to[1] - from[1]),
        ])
    }

    pub fn rows(&self, out: &mut Rows) {
        let [across, along, rows, points] = self.parts();
        out.start(self.axis);
        spread(across, rows, self.strips, &mut out.places);
        for &place in &out.places {
            let (i, share) = locate(across, place);
            let (before, after) = points[i * along.len()..][..2 * along.len()].split_at(along.len());
            out.densities.clear();
            out.densities.extend(before.iter().zip(after).map(|(&a, &b)| blend(a, b, share)));
            spread(along, &out.densities, (integral(along, &out.densities) - SLACK).ceil(), &mut out.points);
            out.ends.push(out.points.len());
        }
    }
}

/// The density of points that rows `h` apart need at a node.
#[inline]
fn density_along(node: &Node, axis: usize, h: f64) -> f64 {
    let (a, b, m) = (node.bend[axis] * h * h, node.bend[1 - axis], node.twist * h);
    let left = larger(0.02, 1. - a.abs());
    // Bends of opposite sign do not add up.
    let (shared, room) = if a * b > 0. { (b.abs(), left) } else { (0., 1.) };
    let slanted = (m + (m * m + shared * left).sqrt()) / (2. * left);
    larger(larger(node.floor[1 - axis], (b.abs() / room).sqrt()), larger(2. * m, slanted))
}

/// A density goes as the root of a curvature, and it is the curvature that varies smoothly.
#[inline]
fn blend(a: f64, b: f64, share: f64) -> f64 {
    larger(0., lerp(a * a, b * b, share)).sqrt()
}

/// For the same reason, a density that falls to zero at a node rises steeply beside it.
fn smooth(densities: &mut [f64]) {
    for k in 1..densities.len() {
        let (a, b) = (densities[k - 1], densities[k]);
        (densities[k - 1], densities[k]) = (larger(a, b / 3.), larger(b, a / 3.));
    }
}

#[inline]
fn integral(nodes: &[f64], values: &[f64]) -> f64 {
    nodes.windows(2).zip(values.windows(2)).map(|(x, y)| (x[1] - x[0]) * (y[0] + y[1])).sum::<f64>() / 2.
}

/// Adds the parameters that cut the integral of a density into so many equal parts.
fn spread(nodes: &[f64], densities: &[f64], parts: f64, out: &mut Vec<f64>) {
    let (step, mut placed, mut before) = (integral(nodes, densities) / parts, 1., 0.);
    for (x, y) in nodes.windows(2).zip(densities.windows(2)) {
        let (after, slope) = (before + (x[1] - x[0]) * (y[0] + y[1]) / 2., (y[1] - y[0]) / (x[1] - x[0]));
        while placed < parts && placed * step <= after {
            let mass = placed * step - before;
            out.push(x[0] + 2. * mass / (y[0] + larger(0., y[0] * y[0] + 2. * slope * mass).sqrt()));
            placed += 1.;
        }
        before = after;
    }
}
