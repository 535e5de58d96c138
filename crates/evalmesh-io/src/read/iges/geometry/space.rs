//! Vectors and affine maps.

use std::array::from_fn;

pub type Point = [f64; 3];

/// `a + t b`
pub fn step<const N: usize>(a: [f64; N], t: f64, b: [f64; N]) -> [f64; N] {
    from_fn(|c| a[c] + t * b[c])
}

pub fn minus<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    step(a, -1., b)
}

pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (0..N).map(|c| a[c] * b[c]).sum()
}

pub fn distance<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

pub fn cross(a: Point, b: Point) -> Point {
    from_fn(|c| a[(c + 1) % 3] * b[(c + 2) % 3] - a[(c + 2) % 3] * b[(c + 1) % 3])
}

/// The vector scaled to unit length, if it has a direction.
pub fn unit(a: Point) -> Option<Point> {
    let length = dot(a, a).sqrt();
    length.is_normal().then(|| a.map(|x| x / length))
}

/// The least and the greatest of each coordinate.
pub fn bounds<const N: usize>(points: impl IntoIterator<Item = [f64; N]>) -> [[f64; 2]; N] {
    let grow =
        |ranges: [[f64; 2]; N], p: [f64; N]| from_fn(|c| [ranges[c][0].min(p[c]), ranges[c][1].max(p[c])]);
    points.into_iter().fold([[f64::INFINITY, f64::NEG_INFINITY]; N], grow)
}

/// The length of the diagonal of the points' box.
pub fn diagonal<const N: usize>(points: impl IntoIterator<Item = [f64; N]>) -> f64 {
    distance(bounds(points).map(|[low, high]| high - low), [0.; N])
}

/// The number a fraction of the way through a range. It is exact at both ends.
pub fn between([start, end]: [f64; 2], fraction: f64) -> f64 {
    start * (1. - fraction) + end * fraction
}

/// An affine map, as where it takes the origin and the three axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub origin: Point,
    pub axes: [Point; 3],
}

impl Frame {
    pub const IDENTITY: Self = Self::scaled([0.; 3], 1.);

    pub const fn scaled(origin: Point, scale: f64) -> Self {
        Self { origin, axes: [[scale, 0., 0.], [0., scale, 0.], [0., 0., scale]] }
    }

    /// Right-handed unit axes with z along `axis`, and x towards `reference` if that points off the axis.
    pub fn about(origin: Point, axis: Point, reference: Option<Point>) -> Option<Self> {
        let z = unit(axis)?;
        let across = |x: Point| Some(cross(z, unit(x)?)).filter(|&y| dot(y, y) > 1e-12).and_then(unit);
        let fallback = if z[0].abs() < 0.9 { [1., 0., 0.] } else { [0., 1., 0.] };
        let y = reference.and_then(across).or_else(|| across(fallback))?;
        Some(Self { origin, axes: [cross(y, z), y, z] })
    }

    pub fn vector(&self, v: Point) -> Point {
        from_fn(|c| dot(self.axes.map(|axis| axis[c]), v))
    }

    pub fn point(&self, p: Point) -> Point {
        step(self.origin, 1., self.vector(p))
    }

    /// The point that [`point`](Self::point) takes to `p`, by Cramer's rule.
    pub fn local(&self, p: Point) -> Point {
        let (offset, volume) = (minus(p, self.origin), self.determinant());
        from_fn(|c| dot(offset, cross(self.axes[(c + 1) % 3], self.axes[(c + 2) % 3])) / volume)
    }

    pub fn determinant(&self) -> f64 {
        dot(self.axes[0], cross(self.axes[1], self.axes[2]))
    }

    /// The map that applies `inner`, and then this one.
    pub fn after(&self, inner: &Self) -> Self {
        Self { origin: self.point(inner.origin), axes: inner.axes.map(|axis| self.vector(axis)) }
    }
}
