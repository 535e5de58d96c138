//! One curve or surface of a batch, as the core holds it.

use evalmesh::bezier::{self, Grid, Output, Real};
use evalmesh::nurbs::{self, Error, Homogeneous, Knots};

use super::{Has, Space};

/// All that the members of a batch have in common. Each list has an entry for u and, on a surface, one for v.
pub struct Layout<T> {
    pub counts: Vec<usize>,
    /// Not counting a weight.
    pub dimension: usize,
    pub rational: bool,
    /// A Bézier shape has none.
    pub knots: Vec<Knots<T>>,
    pub domain: Option<Vec<[f64; 2]>>,
}

impl<T: Real> Layout<T> {
    /// The number of values in a control point.
    pub fn components(&self) -> usize {
        self.dimension + usize::from(self.rational)
    }

    /// The number of control points in a member.
    pub fn points(&self) -> usize {
        self.counts.iter().product()
    }

    /// The number of values in a member.
    pub fn values(&self) -> usize {
        self.points() * self.components()
    }

    /// The same in `f64`.
    pub fn widened(&self) -> Result<Layout<f64>, Error> {
        let wide = |knots: &Knots<T>| {
            Knots::new(knots.order(), &Vec::from_iter(knots.values().iter().map(|x| x.wide())))
        };
        let knots = self.knots.iter().map(wide).collect::<Result<_, _>>()?;
        let Self { dimension, rational, .. } = *self;
        Ok(Layout { counts: self.counts.clone(), dimension, rational, knots, domain: self.domain.clone() })
    }
}

#[derive(Clone)]
pub enum Member<T, const N: usize> {
    Curve(bezier::Curve<T, N>),
    Patch(bezier::Patch<T, N>),
    Spline(nurbs::Curve<T, N>),
    Surface(nurbs::Surface<T, N>),
}

impl<T: Real, const N: usize> Member<T, N> {
    pub fn new(layout: &Layout<T>, values: &[T]) -> Result<Self, Error>
    where
        Space: Has<N>,
    {
        let counts = &layout.counts[..];
        let member = match *counts {
            _ if !layout.knots.is_empty() => Self::spline(layout, values)?,
            _ if layout.rational => Space::rational(counts, values)?,
            [m, n] => Self::Patch(bezier::Patch::strided([m, n], [n * N, N], values)?),
            _ => Self::Curve(bezier::Curve::strided(counts[0], N, values)?),
        };
        let Some(domain) = &layout.domain else { return Ok(member) };
        let ends = |axis: usize| domain[axis].map(T::of);
        Ok(match member {
            Self::Curve(curve) => Self::Curve(curve.with_domain(ends(0))?),
            Self::Patch(patch) => Self::Patch(patch.with_domain(ends(0), ends(1))?),
            Self::Spline(curve) => Self::Spline(curve.within(ends(0))?),
            Self::Surface(surface) => Self::Surface(surface.within(ends(0), ends(1))?),
        })
    }

    fn spline(layout: &Layout<T>, values: &[T]) -> Result<Self, Error> {
        let axis = |axis: usize| layout.knots[axis].clone();
        let plain = values.as_chunks().0;
        let point =
            |point: &[T]| Homogeneous { weighted: std::array::from_fn(|c| point[c]), weight: point[N] };
        let weighted = || Vec::from_iter(values.chunks_exact(N + 1).map(point));
        Ok(match (layout.knots.len(), layout.rational) {
            (1, false) => Self::Spline(nurbs::Curve::new(axis(0), plain)?),
            (1, true) => Self::Spline(nurbs::Curve::homogeneous(axis(0), &weighted())?),
            (_, false) => Self::Surface(nurbs::Surface::new([axis(0), axis(1)], plain)?),
            (_, true) => Self::Surface(nurbs::Surface::homogeneous([axis(0), axis(1)], &weighted())?),
        })
    }

    /// Becomes another member of the same batch, in the memory that it has.
    #[inline]
    pub fn set_points(&mut self, values: &[T]) -> Result<(), Error> {
        match self {
            Self::Curve(curve) => Ok(curve.set_points(values)?),
            Self::Patch(patch) => Ok(patch.set_points(values)?),
            Self::Spline(curve) => curve.set_points(values),
            Self::Surface(surface) => surface.set_points(values),
        }
    }

    pub fn domain(&self) -> Vec<[f64; 2]> {
        let domain = match self {
            Self::Curve(curve) => vec![curve.domain()],
            Self::Patch(patch) => patch.domain().into(),
            Self::Spline(curve) => vec![curve.domain()],
            Self::Surface(surface) => surface.domain().into(),
        };
        Vec::from_iter(domain.into_iter().map(|ends| ends.map(T::wide)))
    }

    /// `parameters` holds u for each point of a curve, or u and v for each of a surface.
    pub fn eval_points(&self, parameters: &[T], output: Output<'_, T, N>) -> Result<(), Error> {
        match self {
            Self::Curve(curve) => Ok(curve.eval_points(parameters, output)?),
            Self::Patch(patch) => Ok(patch.eval_points(parameters.as_chunks().0, output)?),
            Self::Spline(curve) => curve.eval_points(parameters, output),
            Self::Surface(surface) => surface.eval_points(parameters.as_chunks().0, output),
        }
    }

    /// A curve takes only the number of segments along u from the grid.
    #[inline]
    pub fn eval_grid(&self, grid: &mut Grid<T>, output: Output<'_, T, N>) -> Result<(), Error> {
        match self {
            Self::Curve(curve) => Ok(curve.eval_grid(grid.shape()[0] - 1, output)?),
            Self::Patch(patch) => Ok(patch.eval_grid(grid, output)?),
            Self::Spline(curve) => curve.eval_grid(grid.shape()[0] - 1, output),
            Self::Surface(surface) => surface.eval_grid(grid, output),
        }
    }
}
