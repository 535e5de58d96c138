//! What a mesh is measured against.

use super::vector::{Vector, add, between, cross, dot, each, foot, larger, length, scale, smaller, sub};
use crate::nurbs::Knots;

/// However loose the limits are, a segment turns through no more than this, so that a tube stays a tube.
pub const MAX_TURN: f64 = 1.6;

/// The limits on a triangle or a segment. Those that do not apply are infinite.
#[derive(Clone, Copy)]
pub struct Gauge<'a> {
    /// From the surface.
    pub distance: f64,
    /// Of an edge.
    pub length: f64,
    /// Through which the normal turns, in radians.
    pub angle: f64,
    /// With a view, the distance and the length are in pixels.
    pub view: Option<&'a View>,
    /// Lines that the mesh follows, whatever the shape.
    pub lattice: Option<Lattice>,
}

impl Gauge<'_> {
    pub const NONE: Self = Self {
        distance: f64::INFINITY,
        length: f64::INFINITY,
        angle: f64::INFINITY,
        view: None,
        lattice: None,
    };

    /// The same, for points that may be moved by up to `used`.
    pub fn less(&self, used: f64) -> Self {
        let distance = (self.distance - used).max(self.distance / 8.);
        Self { distance, length: self.length - 2. * used, ..*self }
    }

    /// The length in the model that the limits count as 1, near a point.
    #[inline]
    pub fn unit_at(&self, point: Vector) -> f64 {
        self.view.map_or(1., |view| view.pixel_at(point))
    }

    /// Roughly the least [unit](Self::unit_at) on a segment or a triangle.
    #[inline]
    pub fn unit_over(&self, corners: &[Vector]) -> f64 {
        self.view.map_or(1., |view| view.pixel_over(corners))
    }
}

/// Equal segments on each Bézier piece.
#[derive(Clone, Copy)]
pub enum Lattice {
    PerPiece(usize),
    /// At least so many to a unit of u, and of v.
    PerUnit([f64; 2]),
}

impl Lattice {
    /// The number of segments on a piece that is `span` long. It is a float, as it may be absurd.
    pub fn segments(self, axis: usize, span: f64) -> f64 {
        match self {
            Self::PerPiece(segments) => segments as f64,
            // Single-precision knots make a whole number come out a little over.
            Self::PerUnit(steps) => larger(1., (steps[axis] * span.abs() * (1. - 1e-6)).ceil()),
        }
    }

    pub fn count(self, axis: usize, knots: &Knots<f64>) -> f64 {
        knots.breaks().windows(2).map(|ends| self.segments(axis, ends[1] - ends[0])).sum()
    }

    /// The lines after the first, with the domain scaled to run from 0 to 1.
    pub fn lines(self, axis: usize, knots: &Knots<f64>) -> impl Iterator<Item = f64> {
        let [start, end] = knots.domain();
        knots.breaks().windows(2).flat_map(move |ends| {
            let [from, to] = [ends[0], ends[1]].map(|knot| (knot - start) / (end - start));
            let n = self.segments(axis, ends[1] - ends[0]) as usize;
            (1..n).map(move |k| from + k as f64 * (to - from) / n as f64).chain([to])
        })
    }
}

/// A camera, as far as it decides how large things look.
#[derive(Clone, Debug)]
pub struct View {
    /// The rows of the matrix that gives clip coordinates.
    rows: [[f64; 4]; 4],
    half_size: [f64; 2],
    /// The w of the near plane, or 0.
    near: f64,
    /// Not finite in a parallel projection.
    eye: Vector,
}

impl View {
    /// From a matrix in column-major order, and the viewport's width and height.
    pub fn new(clip_from_object: [f64; 16], viewport_size: [f64; 2]) -> Self {
        let rows = [0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|column| clip_from_object[4 * column + row]));
        // In perspective z = a·w + b, and the near plane has z = -w.
        let [z, w] = [rows[2], rows[3]].map(gradient);
        let a = dot(z, w) / dot(w, w);
        let near = larger(0., (a * rows[3][3] - rows[2][3]) / (1. + a));
        // The eye is where x, y and w are all zero.
        let [x, y] = [rows[0], rows[1]].map(gradient);
        let sum = [(cross(y, w), 0), (cross(w, x), 1), (cross(x, y), 3)]
            .map(|(dual, row)| scale(dual, rows[row][3]));
        let eye = scale(add(add(sum[0], sum[1]), sum[2]), -1. / dot(x, cross(y, w)));
        Self { eye, rows, half_size: viewport_size.map(|size| size.abs() / 2.), near }
    }

    /// The least [`pixel_at`](Self::pixel_at) among some corners, and the points between them that are nearest the eye.
    fn pixel_over(&self, corners: &[Vector]) -> f64 {
        let (mut least, distance) = (f64::INFINITY, length(sub(corners[0], self.eye)));
        for (k, &corner) in corners.iter().enumerate() {
            least = smaller(least, self.pixel_at(corner));
            let next = corners[(k + 1) % corners.len()];
            if 8. * length(sub(next, corner)) > distance {
                let nearest = between(corner, next, foot(self.eye, [corner, next]));
                let opposite = corners[(k + 2) % corners.len()];
                let inner = between(nearest, opposite, foot(self.eye, [nearest, opposite]));
                least = smaller(least, smaller(self.pixel_at(nearest), self.pixel_at(inner)));
            }
        }
        least
    }

    /// The shortest step from a point that can move its image by a pixel. Out of view, it is as at the view's edge.
    fn pixel_at(&self, [x, y, z]: Vector) -> f64 {
        let clip = each::<_, 4>(|row| dot(self.rows[row], [x, y, z, 1.]));
        let w = [clip[0], clip[1], clip[3]].into_iter().fold(self.near, |w, x| larger(w, x.abs()));
        let [p, q] = each(|axis| {
            let row: Vector = each(|c| self.rows[axis][c] - clip[axis] / w * self.rows[3][c]);
            scale(row, self.half_size[axis] / w)
        });
        // The largest singular value of the projection's Jacobian, whose rows those are.
        let (pp, qq) = (dot(p, p), dot(q, q));
        1. / larger(0., ((pp + qq) / 2. + length([(pp - qq) / 2., dot(p, q)])).sqrt())
    }
}

fn gradient([x, y, z, _]: [f64; 4]) -> Vector {
    [x, y, z]
}
