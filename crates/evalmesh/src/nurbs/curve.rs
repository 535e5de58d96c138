use alloc::vec::Vec;

use super::{Error, Homogeneous, Knots, Surface};
use crate::bezier::{self, Axis, Level, Output, Parameters, Real, leading, zeros};

/// A NURBS curve whose points have `N` components: 1 to 4, or 1 to 3 and a weight.
#[derive(Clone, Debug)]
pub struct Curve<T = f32, const N: usize = 3>(pub(crate) Surface<T, N>);

/// A curve is a surface of order 1 along v.
fn along<T: Real>(knots: Knots<T>) -> [Knots<T>; 2] {
    [knots, Knots::single(1, [T::ZERO, T::ONE])]
}

impl<T: Real, const N: usize> Curve<T, N> {
    /// A polynomial curve.
    pub fn new(knots: Knots<T>, points: &[[T; N]]) -> Result<Self, Error> {
        Surface::new(along(knots), points).map(Self)
    }

    /// A rational curve, from plain points and their positive weights. The weights are multiplied in for you.
    pub fn rational(knots: Knots<T>, points: &[[T; N]], weights: &[T]) -> Result<Self, Error> {
        Surface::rational(along(knots), points, weights).map(Self)
    }

    /// A rational curve, from points that have been multiplied by their weights. Those may have any sign.
    pub fn homogeneous(knots: Knots<T>, points: &[Homogeneous<T, N>]) -> Result<Self, Error> {
        Surface::homogeneous(along(knots), points).map(Self)
    }

    /// A closed polynomial curve over the domain from 0 to 1, as smooth where it closes as at any other knot.
    pub fn periodic(order: usize, points: &[[T; N]]) -> Result<Self, Error> {
        let knots = Knots::periodic(order, Knots::clamped(1, points.len())?.breaks())?;
        let wrapped = Vec::from_iter(points.iter().copied().cycle().take(knots.count()));
        Self::new(knots, &wrapped)
    }

    /// Straight lines from each point to the next, over the domain from 0 to 1.
    pub fn polyline(points: &[[T; N]]) -> Result<Self, Error> {
        Self::new(Knots::clamped(2, points.len())?, points)
    }

    /// The part of the curve whose parameters lie within an ascending range, which may reach past the domain.
    pub fn within(&self, range: [T; 2]) -> Result<Self, Error> {
        self.0.within(range, [T::ZERO, T::ONE]).map(Self)
    }

    /// Evaluates on the given instruction set instead of the best.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self(self.0.with_level(level))
    }

    /// Replaces the control points, as [`Surface::set_points`] does.
    pub fn set_points(&mut self, values: &[T]) -> Result<(), Error> {
        self.0.replace_values(values)?;
        self.prepare()
    }

    /// Makes the pieces now, as [`Surface::prepare`] does.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.0.prepare_chain()
    }

    /// The knots.
    pub fn knots(&self) -> &Knots<T> {
        &self.0.knots()[0]
    }

    /// The degree plus one.
    pub fn order(&self) -> usize {
        self.knots().order()
    }

    /// The parameters at the two ends.
    pub fn domain(&self) -> [T; 2] {
        self.knots().domain()
    }

    /// Whether the control points have weights.
    pub fn is_rational(&self) -> bool {
        self.0.is_rational()
    }

    /// Each control point as a plain point and its weight, which is 1 in a polynomial curve.
    pub fn control_points(&self) -> impl ExactSizeIterator<Item = ([T; N], T)> + DoubleEndedIterator + Clone {
        self.0.control_points()
    }

    /// Each control point in homogeneous form.
    pub fn weighted_points(
        &self,
    ) -> impl ExactSizeIterator<Item = Homogeneous<T, N>> + DoubleEndedIterator + Clone {
        self.0.weighted_points()
    }

    /// The value at u.
    #[inline]
    pub fn point(&self, u: T) -> [T; N] {
        leading(self.0.on_curve(u, false))
    }

    /// The derivative at u.
    #[inline]
    pub fn derivative(&self, u: T) -> [T; N] {
        leading(self.0.on_curve(u, true))
    }

    /// The values at the `segments + 1` ends of equal segments across the domain, in a new vector.
    pub fn grid(&self, segments: usize) -> Result<Vec<[T; N]>, Error> {
        let mut points = zeros(Axis::<T>::uniform(segments)?.len())?;
        self.eval_grid(segments, Output::new().positions(&mut points))?;
        Ok(points)
    }

    /// Evaluates at the `segments + 1` ends of equal segments across the domain.
    pub fn eval_grid(&self, segments: usize, Output(mut stores): Output<'_, T, N>) -> Result<(), Error> {
        let axis = Axis::uniform(segments)?;
        stores.check_curve().and(stores.check(axis.len()))?;
        self.0.chain().scatter(Parameters::Along(&axis), &mut stores);
        Ok(())
    }

    /// Evaluates at the given parameters, in any order.
    pub fn eval_points(&self, parameters: &[T], Output(mut stores): Output<'_, T, N>) -> Result<(), Error> {
        stores.check_curve().and(stores.check(parameters.len()))?;
        self.0.scatter_curve(parameters, &mut stores)
    }
}

/// A curve of one piece.
impl<T: Real, const N: usize> From<bezier::Curve<T, N>> for Curve<T, N> {
    fn from(curve: bezier::Curve<T, N>) -> Self {
        Self(curve.0.into())
    }
}
