use super::MAX_ORDER;

/// Why a curve, patch or grid could not be built or evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An order is zero or above [`MAX_ORDER`].
    #[error("order {0} is outside 1 to {MAX_ORDER}")]
    Order(usize),
    /// The number of control points is not the product of the orders.
    #[error("expected {expected} control points, found {found}")]
    #[allow(missing_docs)]
    PointCount { expected: usize, found: usize },
    /// The number of weights is not that of the control points.
    #[error("expected {expected} weights, found {found}")]
    #[allow(missing_docs)]
    WeightCount { expected: usize, found: usize },
    /// The strides reach past the end of the values.
    #[error("the strides need {needed} values, found {found}")]
    #[allow(missing_docs)]
    TooFewValues { needed: usize, found: usize },
    /// A domain has equal ends, or no finite length.
    #[error("a domain needs two different, finite ends")]
    Domain,
    /// A uniform grid has no segments along an axis.
    #[error("a grid needs at least one segment along each axis")]
    NoSegments,
    /// A grid has more points than memory can hold.
    #[error("the grid has more points than memory can hold")]
    TooLarge,
    /// An output does not hold exactly one entry for each point evaluated.
    #[error("an output needs room for exactly {expected} points, but has room for {found}")]
    #[allow(missing_docs)]
    OutputLength { expected: usize, found: usize },
    /// Normals or derivatives along v were asked of a curve.
    #[error("a curve has neither normals nor derivatives along v")]
    NotASurface,
}
