//! One shape's Bézier nets in `f32`, with the sides that its pieces share made the same bit for bit.
//!
//! A net holds plain points and their weights, not their products, so that a corner's numbers do not depend on its weight.

use evalmesh::bezier::{Patch, Real};
use glam::{DVec3, Vec4};

use super::Shape;
use super::header::{ALWAYS_REAL, Layout, SAME_POINT, unit_scale};

#[derive(Debug, Default)]
pub struct Nets {
    /// The nets end to end.
    pub points: Vec<Vec4>,
    pub layout: Layout,
    axes: [Axis; 2],
}

/// Each pair is a count, and a stride among the points.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    pieces: (usize, usize),
    points: (usize, usize),
}

impl Axis {
    /// Each point of a line along the axis, by its offset from the first.
    fn line(self) -> impl Iterator<Item = usize> + Clone {
        let Self { pieces, points } = self;
        (0..pieces.0).flat_map(move |piece| (0..points.0).map(move |k| piece * pieces.1 + k * points.1))
    }

    /// The offset of the last point of a piece.
    fn end_of(self, piece: usize) -> usize {
        piece * self.pieces.1 + (self.points.0 - 1) * self.points.1
    }

    /// The offsets of the two ends of a line.
    fn ends(self) -> [usize; 2] {
        [0, self.end_of(self.pieces.0 - 1)]
    }
}

impl Nets {
    pub fn load(&mut self, shape: &impl Shape) {
        let (pieces, columns) = shape.pieces();
        // A net with one row is the same as one with that row twice, which has tangents to look at.
        let [m, n] = pieces[0].orders().map(|order| order.max(2));
        self.layout = Layout { orders: [m, n], rational: pieces[0].is_rational() };
        self.axes = [
            Axis { pieces: (pieces.len() / columns, columns * m * n), points: (m, n) },
            Axis { pieces: (columns, m * n), points: (n, 1) },
        ];
        self.points.clear();
        let scale = self.layout.rational.then(|| weight_scale(pieces));
        pieces.iter().for_each(|piece| narrow(piece, scale, &mut self.points));
        if pieces.len() > 1 {
            self.weld();
        }
    }

    /// The places of the points on the shape's four sides.
    pub fn border(&self) -> impl Iterator<Item = usize> + use<> {
        let [u, v] = self.axes;
        let sides = |along: Axis, across: Axis| {
            across.ends().into_iter().flat_map(move |start| along.line().map(move |offset| start + offset))
        };
        sides(u, v).chain(sides(v, u))
    }

    /// The largest magnitude of each component, weighted.
    fn sizes(&self) -> Vec4 {
        self.points.iter().fold(Vec4::ZERO, |size, point| size.max((*point * point.w).abs()))
    }

    /// How far apart two of its points may be and still be meant as one.
    pub fn rounding(&self) -> f32 {
        SAME_POINT * f32::EPSILON * self.sizes().truncate().max_element()
    }

    /// However coarse the floats are where the shape lies, a distance of this much is meant.
    pub fn least_real_step(&self) -> f32 {
        let reach = |Axis { points: (count, stride), .. }: Axis| {
            let starts = (0..self.points.len()).filter(|k| k / stride % count + 1 < count);
            let steps =
                starts.map(|k| (self.points[k + stride] - self.points[k]).truncate().abs().max_element());
            steps.fold(0., f32::max)
        };
        ALWAYS_REAL * reach(self.axes[0]).min(reach(self.axes[1]))
    }

    /// Cutting a spline leaves the sides of its pieces a rounding apart.
    fn weld(&mut self) {
        let tolerances = SAME_POINT * f32::EPSILON * self.sizes();
        let is_near = |a: Vec4, b: Vec4| ((a - b) * b.w).abs().cmple(tolerances).all();
        let ([u, v], nets) = (self.axes, &mut self.points);
        for (axis, other) in [(u, v), (v, u)].into_iter().filter(|(axis, _)| axis.pieces.0 > 1) {
            let mut closed = true;
            // The first piece is tried against the last.
            for piece in 0..axis.pieces.0 {
                let before = axis.end_of((piece + axis.pieces.0 - 1) % axis.pieces.0);
                for offset in other.line() {
                    let (theirs, ours) = (nets[before + offset], &mut nets[piece * axis.pieces.1 + offset]);
                    let near = is_near(theirs, *ours);
                    closed &= near;
                    *ours = if near { theirs } else { *ours };
                }
            }
            // A closed border that is one point has no neighbour to disagree with.
            for border in other.ends().into_iter().filter(|_| closed) {
                let (pole, points) = (nets[border], axis.line().map(|offset| border + offset));
                if points.clone().all(|k| is_near(pole.with_w(nets[k].w), nets[k])) {
                    points.for_each(|k| nets[k] = pole.with_w(nets[k].w));
                }
            }
        }
    }
}

/// The power of two that makes a surface's first weight positive, and its largest near 1.
fn weight_scale<T: Real + Into<f64>>(pieces: &[Patch<T>]) -> f64 {
    let mut weights = pieces.iter().flat_map(Patch::weighted_points).map(|(_, w)| w.into()).peekable();
    let sign = weights.peek().map_or(1., |w: &f64| w.signum());
    sign * unit_scale(weights.fold(0., |heaviest, w| w.abs().max(heaviest)))
}

/// Appends a piece's net in `f32`. A rational one has a `scale` for its weights.
fn narrow<T: Real + Into<f64>>(piece: &Patch<T>, scale: Option<f64>, nets: &mut Vec<Vec4>) {
    let start = nets.len();
    let points = piece.weighted_points().map(|(point, w)| (DVec3::from(point.map(Into::into)), w.into()));
    // Adding zero leaves only one kind of zero, as neighbours are matched by their bits.
    let row = |point: DVec3, weight: f64| point.as_vec3().extend(weight as f32) + 0.;
    match scale {
        None => nets.extend(points.map(|(point, _)| row(point, 1.))),
        Some(scale) => nets.extend(points.map(|(point, w)| {
            // A point at infinity is one so far off, and so light, that rounding hides the difference.
            let w = if w == 0. { f64::from(f32::EPSILON / 256.) / scale } else { w };
            row(point / w, w * scale)
        })),
    }

    let [m, n] = piece.orders();
    if n == 1 {
        nets.extend_from_within(start..);
        (0..2 * m).rev().for_each(|k| nets[start + k] = nets[start + k / 2]);
    }
    if m == 1 {
        nets.extend_from_within(start..);
    }
}
