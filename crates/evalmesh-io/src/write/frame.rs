//! The file's coordinates, and the little geometry that writers need.

use std::array::from_fn;

pub type Vector = [f64; 3];

/// Takes a mesh's coordinates to a file's: converts the unit, turns, then undoes what a GLB node will redo.
#[derive(Clone, Copy)]
pub struct Frame {
    unit_ratio: f64,
    z_to_y: bool,
    /// The node's translation.
    pub offset: Vector,
    /// The inverse of the node's scale: a power of two.
    pub zoom: f64,
}

impl Frame {
    pub fn new(unit_ratio: f64, z_to_y: bool) -> Self {
        Self { unit_ratio, z_to_y, offset: [0.; 3], zoom: 1. }
    }

    /// The frame in which floats best hold a box, given in this one.
    pub fn centred_on(self, bounds: Bounds) -> Self {
        /// Within this many powers of two from 1, lengths and areas are both well inside the range of floats.
        const MODERATE: f64 = 40.;
        let exponent = bounds.radius().log2().round();
        let extreme = exponent.is_finite() && exponent.abs() > MODERATE;
        let zoom = if extreme { 2f64.powi(-exponent.clamp(-1000., 1000.) as i32) } else { 1. };
        Self { offset: from_fn(|c| bounds.min[c] / 2. + bounds.max[c] / 2.), zoom, ..self }
    }

    #[inline]
    pub fn direction(&self, [x, y, z]: Vector) -> Vector {
        if self.z_to_y { [x, z, 0. - y] } else { [x, y, z] }
    }

    #[inline]
    pub fn point(&self, point: Vector) -> Vector {
        sub(self.direction(point).map(|x| x * self.unit_ratio), self.offset).map(|x| x * self.zoom)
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
    pub min: Vector,
    pub max: Vector,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    pub fn of(points: &[Vector]) -> Self {
        points.iter().fold(Self::EMPTY, |bounds, &point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: from_fn(|c| if other.min[c] < self.min[c] { other.min[c] } else { self.min[c] }),
            max: from_fn(|c| if other.max[c] > self.max[c] { other.max[c] } else { self.max[c] }),
        }
    }

    /// Half of the diagonal.
    pub fn radius(self) -> f64 {
        (0..3).map(|c| self.max[c] / 2. - self.min[c] / 2.).fold(0., f64::hypot)
    }
}

/// The nearest point that floats can hold.
#[inline]
pub fn narrow(point: Vector) -> Vector {
    point.map(|x| f64::from(x as f32))
}

#[inline]
pub fn sub(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A triangle's normal, at twice the length of its area.
#[inline]
pub fn area_vector([a, b, c]: [Vector; 3]) -> Vector {
    let (u, v) = (sub(b, a), sub(c, a));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

#[inline]
pub fn corners(positions: &[Vector], [a, b, c]: [u32; 3]) -> [Vector; 3] {
    [positions[a as usize], positions[b as usize], positions[c as usize]]
}
