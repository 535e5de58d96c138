//! A few points of a face, which tell where it is and how exactly.

use std::borrow::Cow;

use super::along_side;
use crate::bezier::{Grid, Output, Patch};
use crate::mesh::vector::{Vector, bounds, cross, peak, scale, sub};
use crate::mesh::{Face, Fault, check};

/// Where a side is sampled between its ends. They mirror each other exactly, and no usual symmetry falls on them.
const MARKS: [f64; 2] = [309. / 1024., 715. / 1024.];
/// The rounding error of a point, as a share of its coordinates: that of the control points and of evaluating.
const COORDINATE_ERROR: f64 = 32. * f64::EPSILON;
/// Near the origin, a face still carries the error of the larger numbers that it was computed from.
const SIZE_ERROR: f64 = 1e-12;
/// However coarse the floats are where a face lies, this share of its size is a real distance.
const ALWAYS_REAL: f64 = 1. / 1024.;

/// A face that is finite and has area.
pub struct Outline<'a> {
    pub face: &'a Face,
    /// Its place in the model.
    pub index: usize,
    /// For each side, its start and its two marks.
    pub sides: [[Vector; 3]; 4],
    /// The surface's degrees, kept here so that sewing seldom has to visit it.
    pub degrees: [u8; 2],
    pub is_rational: bool,
    /// Roughly its longest extent along an axis.
    pub size: f64,
    /// Roughly the spacing of the floats where it lies.
    pub resolution: f64,
    /// Points that are no further apart than this differ by rounding alone.
    pub tolerance: f64,
}

impl<'a> Outline<'a> {
    pub fn grid() -> Grid<f64> {
        let parameters = [0., MARKS[0], MARKS[1], 1.];
        Grid::new(&parameters, &parameters).expect("16 points are not too many")
    }

    /// Checks a face, and outlines it if it has area. `grid` is from [`Self::grid`].
    pub fn new(face: &'a Face, index: usize, grid: &mut Grid<f64>) -> Result<Option<Self>, Fault> {
        check::face(face)?;
        let (surface, mut points) = (over_unit_square(&face.surface), [[0.; 3]; 16]);
        surface.eval_grid(grid, Output::new().positions(&mut points)).expect("the grid has 16 points");
        check::results(&points)?;

        // Weighted control points can lie arbitrarily far from their surface.
        let [low, high] = if surface.is_rational() { bounds(points) } else { control_bounds(&surface) };
        let (size, magnitude) = (peak(sub(high, low)), peak(low).max(peak(high)));
        // With this much room, no sum or derivative overflows.
        check::results(&[[magnitude * 1024.]])?;
        let outline = Self {
            face,
            index,
            sides: [0, 1, 2, 3]
                .map(|side| [0, 1, 2].map(|t| along_side(side, t, 3)).map(|[i, j]| points[4 * i + j])),
            degrees: surface.orders().map(|order| order as u8 - 1),
            is_rational: surface.is_rational(),
            size,
            resolution: magnitude * f64::EPSILON,
            tolerance: (magnitude * COORDINATE_ERROR + size * SIZE_ERROR).min(size * ALWAYS_REAL),
        };
        Ok(outline.has_area(&surface).then_some(outline))
    }

    /// Whether the tangents anywhere span a parallelogram that is wider than the tolerance.
    fn has_area(&self, surface: &Patch<f64>) -> bool {
        let is_wide = |tangents: [Vector; 2]| {
            let [du, dv] = tangents.map(|tangent| scale(tangent, 1. / self.size));
            peak(cross(du, dv)) > self.tolerance / self.size * (peak(du) + peak(dv))
        };
        // A polynomial of the degree of du × dv cannot vanish at this many nodes without vanishing everywhere.
        let is_wide_at_a_node = || {
            let [us, vs] = surface.orders().map(|order| Vec::from_iter(nodes(3 * order)));
            let mut grid = Grid::new(&us, &vs).expect("orders are limited");
            let (mut du, mut dv) = (vec![[0.; 3]; grid.len()], vec![[0.; 3]; grid.len()]);
            surface
                .eval_grid(&mut grid, Output::new().du(&mut du).dv(&mut dv))
                .expect("the tangents fit the grid");
            du.into_iter().zip(dv).any(|tangents| is_wide(tangents.into()))
        };
        self.size > 4. * self.resolution
            && (is_wide(surface.derivatives(MARKS[0], MARKS[1])) || is_wide_at_a_node())
    }

    pub fn surface(&self) -> Cow<'a, Patch<f64>> {
        over_unit_square(&self.face.surface)
    }

    /// A box that holds the points of a uniform grid. Unless the weights differ in sign, it holds the whole surface.
    pub fn hull(&self, segments: usize) -> [Vector; 2] {
        let weights = self.face.surface.control_points().map(|(_, w)| w);
        let is_convex = weights.clone().all(|w| w > 0.) || weights.clone().all(|w| w < 0.);
        if is_convex {
            control_bounds(&self.face.surface)
        } else {
            bounds(self.surface().grid(segments, segments).expect("the grid is small").0)
        }
    }
}

/// Chebyshev's nodes between 0 and 1. A polynomial that is small at enough of them is small throughout.
pub fn nodes(count: usize) -> impl Iterator<Item = f64> + Clone {
    (1..=count).map(move |k| (k as f64 / (count + 1) as f64 * core::f64::consts::FRAC_PI_2).sin().powi(2))
}

fn control_bounds(surface: &Patch<f64>) -> [Vector; 2] {
    bounds(surface.control_points().map(|(point, _)| point))
}

/// In any other domain, parameters are rounded, and differently from one face to the next.
pub fn over_unit_square<const N: usize>(surface: &Patch<f64, N>) -> Cow<'_, Patch<f64, N>> {
    if surface.domain() == [[0., 1.]; 2] {
        return Cow::Borrowed(surface);
    }
    Cow::Owned(surface.clone().with_domain([0., 1.], [0., 1.]).expect("the unit square is a domain"))
}
