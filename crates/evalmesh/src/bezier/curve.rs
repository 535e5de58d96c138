use alloc::vec::Vec;

use super::grid::Axis;
use super::kernel::{self, Chain, Parameters};
use super::patch::{leading, zeros};
use super::{Error, Level, Output, Patch, Real};

/// A Bézier curve whose points have `N` components: 1 to 4, or 1 to 3 and a weight.
///
/// Its domain is 0 to 1 unless [`with_domain`](Self::with_domain) gives it another.
///
/// ```
/// # use evalmesh::bezier::Curve;
/// let arc = Curve::rational(&[[5., 0.], [5., 5.], [0., 5.]], &[1., 1., 2.])?;
/// assert_eq!(arc.point(0.5), [3., 4.]);
/// assert_eq!(arc.grid(2)?, [[5., 0.], [3., 4.], [0., 5.]]);
/// # Ok::<(), evalmesh::bezier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curve<T = f32, const N: usize = 3>(pub(crate) Patch<T, N>);

impl<T: Real, const N: usize> Curve<T, N> {
    /// A polynomial curve.
    pub fn new(points: &[[T; N]]) -> Result<Self, Error> {
        Patch::new([points.len(), 1], points).map(Self)
    }

    /// A rational curve, from plain points and their weights. The weights are multiplied in for you.
    pub fn rational(points: &[[T; N]], weights: &[T]) -> Result<Self, Error> {
        Patch::rational([points.len(), 1], points, weights).map(Self)
    }

    /// A polynomial curve whose point i is the `N` values from `values[i * stride]` on.
    pub fn strided(order: usize, stride: usize, values: &[T]) -> Result<Self, Error> {
        Patch::strided([order, 1], [stride, 0], values).map(Self)
    }

    /// A rational curve, from points of `N + 1` values such as (wx, wy, wz, w), laid out as for
    /// [`strided`](Self::strided).
    pub fn homogeneous(order: usize, stride: usize, values: &[T]) -> Result<Self, Error> {
        Patch::homogeneous([order, 1], [stride, 0], values).map(Self)
    }

    /// Sets the parameters at the two ends. They may descend.
    pub fn with_domain(self, domain: [T; 2]) -> Result<Self, Error> {
        self.0.with_domain(domain, [T::ZERO, T::ONE]).map(Self)
    }

    /// Evaluates on the given instruction set instead of the best.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self(self.0.with_level(level))
    }

    /// Replaces the control points in place, as [`Patch::set_points`] does.
    #[inline]
    pub fn set_points(&mut self, values: &[T]) -> Result<(), Error> {
        self.0.set_points(values)
    }

    /// The number of control points.
    pub fn order(&self) -> usize {
        self.0.orders()[0]
    }

    /// The parameters at the two ends.
    pub fn domain(&self) -> [T; 2] {
        self.0.domain()[0]
    }

    /// Whether the control points have weights.
    pub fn is_rational(&self) -> bool {
        self.0.is_rational()
    }

    /// Each control point as a plain point and its weight, as [`Patch::control_points`] gives them.
    pub fn control_points(&self) -> impl ExactSizeIterator<Item = ([T; N], T)> + DoubleEndedIterator + Clone {
        self.0.control_points()
    }

    /// Each control point in homogeneous form, as [`Patch::weighted_points`] gives them.
    pub fn weighted_points(
        &self,
    ) -> impl ExactSizeIterator<Item = ([T; N], T)> + DoubleEndedIterator + Clone {
        self.0.weighted_points()
    }

    /// The value at u.
    #[inline]
    pub fn point(&self, u: T) -> [T; N] {
        leading(T::on_chain(&Chain::of(&self.0.0), u, false))
    }

    /// The derivative at u.
    #[inline]
    pub fn derivative(&self, u: T) -> [T; N] {
        leading(T::on_chain(&Chain::of(&self.0.0), u, true))
    }

    /// The values at the `segments + 1` ends of equal segments across the domain, in a new vector.
    pub fn grid(&self, segments: usize) -> Result<Vec<[T; N]>, Error> {
        let mut points = zeros(Axis::<T>::uniform(segments)?.len())?;
        self.eval_grid(segments, Output::new().positions(&mut points))?;
        Ok(points)
    }

    /// Evaluates at the `segments + 1` ends of equal segments across the domain.
    #[inline]
    pub fn eval_grid(&self, segments: usize, mut output: Output<'_, T, N>) -> Result<(), Error> {
        self.evaluate(Parameters::Along(&Axis::uniform(segments)?), &mut output)
    }

    /// Evaluates at the given parameters.
    #[inline]
    pub fn eval_points(&self, parameters: &[T], mut output: Output<'_, T, N>) -> Result<(), Error> {
        self.evaluate(Parameters::Singles(parameters), &mut output)
    }

    /// Evaluates many curves at the same parameters, each after the last in `output`. For short curves this is several
    /// times faster than a loop.
    ///
    /// They have this curve's order and domain, and weights if it has. `values` holds their control points end to end,
    /// each curve's as [`set_points`](Self::set_points) takes them.
    ///
    /// ```
    /// # use evalmesh::bezier::{Curve, Output};
    /// let (line, mut points) = (Curve::new(&[[0.], [1.]])?, [[0.]; 4]);
    /// line.eval_many(&[0., 8., 10., 30.], &[0.25, 0.5], Output::new().positions(&mut points))?;
    /// assert_eq!(points, [[2.], [4.], [15.], [20.]]);
    /// # Ok::<(), evalmesh::bezier::Error>(())
    /// ```
    pub fn eval_many(
        &self,
        values: &[T],
        parameters: &[T],
        mut output: Output<'_, T, N>,
    ) -> Result<(), Error> {
        let (model, stores) = (Chain::of(&self.0.0), &mut output.0);
        let (stride, size) = (model.kind.components, model.order * model.kind.components);
        let curves = values.len().div_ceil(size);
        if values.len() != curves * size {
            return Err(Error::TooFewValues { needed: curves * size, found: values.len() });
        }
        stores.check_curve()?;
        stores.check(curves.checked_mul(parameters.len()).ok_or(Error::TooLarge)?)?;
        Chain { curves, values, stride, ..model }.scatter_each(Parameters::Singles(parameters), stores);
        Ok(())
    }

    #[inline]
    fn evaluate(
        &self,
        parameters: Parameters<'_, T>,
        Output(stores): &mut Output<'_, T, N>,
    ) -> Result<(), Error> {
        stores.check_curve()?;
        stores.check(parameters.len())?;
        kernel::scatter(&self.0.0, parameters, stores);
        Ok(())
    }
}
