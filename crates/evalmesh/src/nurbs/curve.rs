use super::{Error, Homogeneous, Knots, Surface};
use crate::bezier::{self, Output, Parameters, Real};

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

    /// Straight lines from each point to the next, over the domain from 0 to 1.
    pub fn polyline(points: &[[T; N]]) -> Result<Self, Error> {
        Self::new(Knots::clamped(2, points.len())?, points)
    }

    /// The part of the curve whose parameters lie within an ascending range, which may reach past the domain.
    pub fn within(&self, range: [T; 2]) -> Result<Self, Error> {
        self.0.within(range, [T::ZERO, T::ONE]).map(Self)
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
        self.0.point(u, T::ZERO)
    }

    /// The derivative at u.
    #[inline]
    pub fn derivative(&self, u: T) -> [T; N] {
        self.0.derivatives(u, T::ZERO)[0]
    }

    /// Evaluates at the given parameters.
    pub fn eval_points(&self, parameters: &[T], Output(stores): Output<'_, T, N>) -> Result<(), Error> {
        stores.check_curve()?;
        self.0.eval_runs(parameters, |&u| [u, T::ZERO], Parameters::Singles, stores)
    }
}

/// A curve of one piece.
impl<T: Real, const N: usize> From<bezier::Curve<T, N>> for Curve<T, N> {
    fn from(curve: bezier::Curve<T, N>) -> Self {
        Self(curve.0.into())
    }
}
