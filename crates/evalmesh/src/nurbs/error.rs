use super::MAX_BEZIER_POINTS;
use crate::bezier;

/// Why a spline could not be built or evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are fewer than twice the order.
    #[error("order {order} needs at least {} knots, found {found}", 2 * order)]
    #[allow(missing_docs)]
    TooFewKnots { order: usize, found: usize },
    /// The knot at this index is infinite or NaN, or is too far from the first.
    #[error("knot {0} is not a finite number, or is too large")]
    KnotNotFinite(usize),
    /// The knot at this index is less than the one before it.
    #[error("knot {0} is less than the one before it")]
    KnotsDecrease(usize),
    /// The knot at this index is repeated more often than the order.
    #[error("knot {0} is repeated more often than the order")]
    Multiplicity(usize),
    /// The knots, or a range within them, leave no parameters.
    #[error("the range of parameters is empty")]
    EmptyDomain,
    /// The weight at this index is not finite or, given with a plain point, is not positive.
    #[error("weight {0} is not a positive, finite number")]
    Weight(usize),
    /// A point has four components and a weight.
    #[error("a weighted point has at most three components")]
    TooManyComponents,
    /// The number of pieces, times the orders, is more than [`MAX_BEZIER_POINTS`].
    #[error("the spline's pieces would have more than {MAX_BEZIER_POINTS} control points")]
    TooLarge,
    /// The spline, or its pieces, could not be allocated.
    #[error("there is no memory for the spline")]
    OutOfMemory,
    /// A fault that a Bézier patch could have too, such as a wrong number of control points.
    #[error(transparent)]
    Bezier(#[from] bezier::Error),
}
