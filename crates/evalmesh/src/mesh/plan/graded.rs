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
use crate::mesh::panel::{Path, locate};
use crate::mesh::vector::{Uv, larger, length, lerp, smaller};

/// How much denser than they must be the rows are, if the surface bends only across them, and if it is like a ball.
const CROWDING: [f64; 2] = [1.02, 1.42];
/// The share of the way to the next row for which a row has enough points.
const REACH: f64 = 0.3;
/// Rows are best not run along cells that are more than this many times as long as they are wide. Under an angle, cells
/// can be much narrower than the tolerance, and the second number applies.
const SLENDER: [f64; 2] = [12., 5.];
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
    slender: f64,
}

impl Graded {
    /// Plans rows each way, and takes the way that needs fewer triangles.
    pub fn new(survey: &Survey, has_angle: bool) -> Self {
        let slender = SLENDER[usize::from(has_angle)];
        let (a, b) = (Self::with_rows(survey, 0, slender), Self::with_rows(survey, 1, slender));
        if b.cost() < a.cost() * (1. - 1e-9) { b } else { a }
    }

    fn with_rows(survey: &Survey, axis: usize, slender: f64) -> Self {
        let (across, along) = (&survey.axes[axis], &survey.axes[1 - axis]);
        let strides = if axis == 0 { [along.len(), 1] } else { [1, across.len()] };
        let row = |i: usize| (0..along.len()).map(move |j| &survey.nodes[i * strides[0] + j * strides[1]]);
        let lengths = [survey.length(axis), survey.length(1 - axis)];

        let mut values = Vec::with_capacity((across.len() + 2) * (along.len() + 2));
        values.extend(across.iter().chain(along));
        values.resize(values.len() + across.len() * (along.len() + 1), 0.);
        let (rows, points) = values[across.len() + along.len()..].split_at_mut(across.len());
        let space = |i: usize, density: f64, points: &mut [f64]| {
            let h = 1. / larger(1., density);
            points.iter_mut().zip(row(i)).for_each(|(point, node)| *point = density_along(node, axis, h));
            smooth(points);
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
            // Where bends add up, the rows leave some of the tolerance for the points: as much as one segment would
            // take, up to a half.
            let (mut floor, mut all, mut adding) = (0., f64::MIN_POSITIVE, 0.);
            for node in row(i) {
                let [a, b] = [node.bend[axis], node.bend[1 - axis]];
                (floor, all) = (larger(floor, node.floor[axis]), all + b.abs());
                adding += larger(0., a * b);
            }
            let share = smaller(1., adding / (all * larger(f64::MIN_POSITIVE, *density * *density)))
                * smaller(1., 2. * all / along.len() as f64);
            *density = larger(floor, *density * lerp(CROWDING[0], CROWDING[1], share));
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
        let (n, mut width) = (along.len(), 0.);
        points
            .chunks_mut(n)
            .zip(&*rows)
            .enumerate()
            .for_each(|(i, (points, &density))| space(i, density, points));
        // A row also serves the strips beside it, and the wider they are the more that matters.
        for i in 1..across.len() {
            let share = |i: usize, span: f64| smaller(0.9, REACH / (rows[i] * span));
            let (span, (before, after)) =
                (across[i] - across[i - 1], points[(i - 1) * n..][..2 * n].split_at_mut(n));
            let shares = [share(i - 1, span), share(i, span)];
            for (a, b) in before.iter_mut().zip(after.iter_mut()) {
                (*a, *b) = (larger(*a, lerp(*a, *b, shares[0])), larger(*b, lerp(*b, *a, shares[1])));
            }
            let mass = |i: usize, points: &[f64]| larger(1., integral(along, points)) * rows[i];
            width += (mass(i - 1, before) + mass(i, after)) * span / (2. * strips);
        }
        Self { axis, shape: [across.len(), along.len()], values, strips, width, lengths, slender }
    }

    /// Each row's count is rounded up, by half a segment on average.
    fn cost(&self) -> f64 {
        let cost = self.strips * if self.width > 1. + SLACK { self.width + 0.5 } else { 1. };
        // Long chords on rows that lie close together would weave through each other, as their ends do not line up.
        let is_woven = self.lengths[1] / self.width > self.slender * self.lengths[0] / self.strips;
        if is_woven && self.width > 1. + SLACK { 2. * cost } else { cost }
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

    /// Raises each count to the number of segments that a path should have between two of its parameters.
    pub fn wish(&self, path: &Path<'_>, ts: impl Iterator<Item = f64>, counts: &mut [f64]) {
        let ([across, along, rows, points], mut places) =
            (self.parts(), ts.map(|t| self.by_axis(path.at(t))));
        let Some(mut from) = places.next() else { return };
        let border = path.border().map(|axis| axis == self.axis);
        let (i, mut j) = (if from[0] == 0. { 0 } else { across.len() - 1 }, 0);
        // Along a border it is one row of densities, and the nodes come in order.
        let mut follow = |nodes: &[f64], densities: &[f64], from: f64, to: f64| {
            let middle = (from + to) / 2.;
            while j + 2 < nodes.len() && nodes[j + 1] < middle {
                j += 1;
            }
            while j > 0 && nodes[j] > middle {
                j -= 1;
            }
            lerp(densities[j], densities[j + 1], (middle - nodes[j]) / (nodes[j + 1] - nodes[j]))
                * (to - from).abs()
        };
        for (count, to) in counts.iter_mut().zip(places) {
            let wish = match border {
                Some(true) => follow(along, &points[i * along.len()..], from[1], to[1]),
                Some(false) => follow(across, rows, from[0], to[0]),
                None => {
                    let ((i, s), (j, t)) =
                        (locate(across, (from[0] + to[0]) / 2.), locate(along, (from[1] + to[1]) / 2.));
                    let at =
                        |j: usize| blend(points[i * along.len() + j], points[(i + 1) * along.len() + j], s);
                    length([
                        lerp(rows[i], rows[i + 1], s) * (to[0] - from[0]),
                        lerp(at(j), at(j + 1), t) * (to[1] - from[1]),
                    ])
                }
            };
            (*count, from) = (larger(*count, wish), to);
        }
    }

    /// The parameter that is constant along a row, if the cells are so slender that rows must start at the boundary's cuts.
    pub fn tied_axis(&self) -> Option<usize> {
        (self.lengths[0] / self.strips > self.slender * self.lengths[1] / self.width).then_some(self.axis)
    }

    /// Makes the rows, at the `tied` places if there are enough.
    pub fn rows(&self, tied: &[f64], out: &mut Rows) {
        let [across, along, rows, points] = self.parts();
        out.start(self.axis);
        match tied.len() as f64 + 2. >= self.strips && !tied.is_empty() && self.width > 1. + SLACK {
            true => out.places.extend(tied),
            false => spread(across, rows, self.strips, &mut out.places),
        }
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
    let mut before = densities[0];
    for k in 1..densities.len() {
        let here = densities[k];
        (densities[k - 1], densities[k]) = (larger(densities[k - 1], here / 3.), larger(here, before / 3.));
        before = here;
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
