//! The file's coordinates.

use std::array::from_fn;

use crate::vector::{Point, bounds, minus};

/// Takes a mesh's coordinates to a file's: converts the unit, turns, then undoes what a GLB node will redo.
#[derive(Clone, Copy)]
pub struct Frame {
    unit_ratio: f64,
    z_to_y: bool,
    /// The node's translation.
    pub offset: Point,
    /// The inverse of the node's scale: a power of two.
    pub zoom: f64,
}

impl Frame {
    pub fn new(unit_ratio: f64, z_to_y: bool) -> Self {
        Self { unit_ratio, z_to_y, offset: [0.; 3], zoom: 1. }
    }

    /// The frame in which floats best hold a box, given in this one. Loaders keep a node in floats too, so its
    /// offset and scale are floats, and there is no such frame past their range.
    pub fn centred_on(self, bounds: Bounds) -> Option<Self> {
        /// Within this many powers of two from 1, lengths and areas are both well inside the range of floats.
        const MODERATE: f64 = 40.;
        let exponent = bounds.radius().log2().round();
        let extreme = exponent.is_finite() && exponent.abs() > MODERATE;
        let zoom = if extreme { 2f64.powi(-exponent.clamp(-1000., 1000.) as i32) } else { 1. };
        let offset = narrow(from_fn(|c| bounds.min[c] / 2. + bounds.max[c] / 2.));
        let fits = offset.iter().all(|x| x.is_finite()) && (zoom.recip() as f32).is_normal();
        fits.then_some(Self { offset, zoom, ..self })
    }

    #[inline]
    pub fn direction(&self, [x, y, z]: Point) -> Point {
        if self.z_to_y { [x, z, 0. - y] } else { [x, y, z] }
    }

    #[inline]
    pub fn point(&self, point: Point) -> Point {
        minus(self.direction(point).map(|x| x * self.unit_ratio), self.offset).map(|x| x * self.zoom)
    }

    /// A box in the file's coordinates. As [`point`](Self::point) is monotonic on each axis, this is exact.
    pub fn bounds(&self, bounds: Bounds) -> Bounds {
        Bounds::of(&[self.point(bounds.min), self.point(bounds.max)])
    }

    /// The length in the file of a length of 1 in the mesh.
    pub fn scale(&self) -> f64 {
        self.unit_ratio * self.zoom
    }
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    pub fn of(points: &[Point]) -> Self {
        let ranges = bounds(points.iter().copied());
        Self { min: ranges.map(|[low, _]| low), max: ranges.map(|[_, high]| high) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: from_fn(|c| self.min[c].min(other.min[c])),
            max: from_fn(|c| self.max[c].max(other.max[c])),
        }
    }

    /// Half of the diagonal.
    pub fn radius(self) -> f64 {
        (0..3).map(|c| self.max[c] / 2. - self.min[c] / 2.).fold(0., f64::hypot)
    }
}

/// The nearest point that floats can hold.
#[inline]
pub fn narrow(point: Point) -> Point {
    point.map(|x| f64::from(x as f32))
}

#[inline]
pub fn corners(positions: &[Point], [a, b, c]: [u32; 3]) -> [Point; 3] {
    [positions[a as usize], positions[b as usize], positions[c as usize]]
}
