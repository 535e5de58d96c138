//! Knots and control points as GLU takes them, made into splines.

use core::array::from_fn;

use super::Error;
use super::enums::{MAP1_TRIM_2, MAP1_TRIM_3};
use crate::gl::{self, Attribute, Enum};
use crate::nurbs::{Homogeneous, Knots, Surface};

/// The most control points in a map. With a stride of 0, a little memory could stand for any number.
const MOST_POINTS: usize = 1 << 24;

/// A curve is a surface with these knots along v, and order 1.
pub const CURVE_KNOTS: &[f32] = &[0., 1.];

/// What a map describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Position,
    Trim,
    Attribute(Attribute),
}

/// What a type means.
#[derive(Clone, Copy)]
pub struct Kind {
    pub role: Role,
    pub is_surface: bool,
    components: usize,
}

impl Kind {
    pub fn new(target: Enum) -> Result<Self, Error> {
        let is_surface = (gl::MAP2_COLOR_4..=gl::MAP2_VERTEX_4).contains(&target);
        let (role, components) =
            match target - if is_surface { gl::MAP2_COLOR_4 - gl::MAP1_COLOR_4 } else { 0 } {
                gl::MAP1_VERTEX_3 => (Role::Position, 3),
                gl::MAP1_VERTEX_4 => (Role::Position, 4),
                MAP1_TRIM_2 => (Role::Trim, 2),
                MAP1_TRIM_3 => (Role::Trim, 3),
                gl::MAP1_NORMAL => (Role::Attribute(Attribute::Normal), 3),
                gl::MAP1_COLOR_4 => (Role::Attribute(Attribute::Color), 4),
                gl::MAP1_INDEX => (Role::Attribute(Attribute::Index), 1),
                texture @ gl::MAP1_TEXTURE_COORD_1..=gl::MAP1_TEXTURE_COORD_4 => {
                    (Role::Attribute(Attribute::Texture), texture - gl::MAP1_TEXTURE_COORD_1 + 1)
                }
                _ => return Err(Error::UnknownType),
            };
        Ok(Self { role, is_surface, components: components as usize })
    }
}

/// Where the control points are among the caller's values.
struct Layout {
    counts: [usize; 2],
    strides: [usize; 2],
    components: usize,
}

impl Layout {
    fn new(kind: Kind, counts: [usize; 2], strides: [i32; 2]) -> Result<Self, Error> {
        if strides.iter().any(|&stride| stride < 0) {
            return Err(Error::NegativeStride);
        }
        if counts[0].saturating_mul(counts[1]) > MOST_POINTS {
            return Err(Error::OutOfMemory);
        }
        Ok(Self { counts, strides: strides.map(|stride| stride as usize), components: kind.components })
    }

    /// How many values it spans: none if there are no points, or if no slice could be so long.
    fn extent(&self) -> usize {
        let last = |axis: usize| self.counts[axis].checked_sub(1)?.checked_mul(self.strides[axis]);
        let extent = || last(0)?.checked_add(last(1)?)?.checked_add(self.components);
        extent().filter(|&extent| extent <= isize::MAX as usize / size_of::<f32>()).unwrap_or(0)
    }

    /// The points, v fastest, completed from (0, 0, 0, 1).
    fn read(&self, values: &[f32]) -> Result<Vec<[f64; 4]>, Error> {
        let ([m, n], [u_stride, v_stride]) = (self.counts, self.strides);
        if m * n > 0 && !(1..=values.len()).contains(&self.extent()) {
            return Err(Error::NoPoints);
        }
        let mut points = Vec::with_capacity(m * n);
        for i in 0..m {
            points
                .extend((0..n).map(|j| complete(&values[i * u_stride + j * v_stride..][..self.components])));
        }
        Ok(points)
    }
}

pub fn complete(point: &[f32]) -> [f64; 4] {
    from_fn(|c| point.get(c).map_or([0., 0., 0., 1.][c], |&x| x.into()))
}

/// How many values [`Nurbs::surface`](super::Nurbs::surface) reads, for callers that have only a pointer to them.
///
/// For [`Nurbs::curve`](super::Nurbs::curve), give 2 knots, order 1 and stride 0 along v. The answer is 0 if the call
/// is bound to be refused.
pub fn net_extent(knot_counts: [usize; 2], strides: [i32; 2], orders: [i32; 2], target: Enum) -> usize {
    let counts = from_fn(|axis| knot_counts[axis].saturating_sub(orders[axis] as usize));
    Kind::new(target).and_then(|kind| Layout::new(kind, counts, strides)).map_or(0, |layout| layout.extent())
}

/// Likewise for [`Nurbs::pwl_curve`](super::Nurbs::pwl_curve).
pub fn pwl_extent(count: i32, stride: i32, target: Enum) -> usize {
    net_extent([count.try_into().unwrap_or(0), 1], [stride, 0], [0, 0], target)
}

/// A map as it was given, but in double precision.
pub struct Net {
    knots: [Knots<f64>; 2],
    points: Vec<[f64; 4]>,
    components: usize,
}

impl Net {
    pub fn read(
        kind: Kind,
        knots: [&[f32]; 2],
        strides: [i32; 2],
        values: &[f32],
        orders: [i32; 2],
    ) -> Result<Self, Error> {
        let axis = |k: usize| {
            let knots = Vec::from_iter(knots[k].iter().map(|&knot| f64::from(knot)));
            Knots::new(orders[k] as usize, &knots).map_err(Error::of_spline)
        };
        let knots = [axis(0)?, axis(1)?];
        let points = Layout::new(kind, knots.each_ref().map(Knots::count), strides)?.read(values)?;
        Ok(Self { knots, points, components: kind.components })
    }

    pub fn is_finite(&self) -> bool {
        self.points.as_flattened().iter().all(|x| x.is_finite())
    }

    /// The spline of its first `N` components. A further one is the weight.
    pub fn into_spline<const N: usize>(self) -> Result<Surface<f64, N>, Error> {
        let plain = |point: &[f64; 4]| -> [f64; N] { from_fn(|c| point[c]) };
        let weighted = |point| Homogeneous { weighted: plain(point), weight: point[self.components - 1] };
        let spline = match self.components > N {
            true => Surface::homogeneous(self.knots, &Vec::from_iter(self.points.iter().map(weighted))),
            false => Surface::new(self.knots, &Vec::from_iter(self.points.iter().map(plain))),
        };
        spline.map_err(Error::of_spline)
    }
}

/// The points of a trimming polyline, divided by their weights, and without repeats.
pub fn read_polyline(kind: Kind, count: i32, values: &[f32], stride: i32) -> Result<Vec<[f64; 2]>, Error> {
    let count = usize::try_from(count).map_err(|_| Error::NegativeCount)?;
    let points = Layout::new(kind, [count, 1], [stride, 0])?.read(values)?;
    let divide = |[u, v, w, _]: [f64; 4]| if kind.components == 3 { [u / w, v / w] } else { [u, v] };
    let mut points = Vec::from_iter(points.into_iter().map(divide));
    points.dedup();
    Ok(points)
}
