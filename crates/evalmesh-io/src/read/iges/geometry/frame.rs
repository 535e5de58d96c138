//! Affine maps.

use std::array::from_fn;

use crate::vector::{Point, cross, dot, minus, plus, unit};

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
        plus(self.origin, self.vector(p))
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
