//! Non-uniform rational B-spline curves and surfaces.
//!
//! Between its knots a spline is a Bézier curve or patch, and that *piece* is what gets evaluated. So the calls, the
//! conventions and the guarantees are those of [`bezier`](crate::bezier).
//!
//! ```
//! use evalmesh::nurbs::{Curve, Knots};
//!
//! let knots = Knots::new(3, &[0., 0., 0., 2., 7., 7., 7.])?;
//! let curve = Curve::new(knots, &[[1., 1.], [2., 4.], [5., 4.], [6., 2.]])?;
//! assert_eq!(curve.point(7.), [6., 2.]);
//! # Ok::<(), evalmesh::nurbs::Error>(())
//! ```
//!
//! A parameter on a knot belongs to the piece that starts there, and the last knot to the last piece. Outside the
//! domain, the nearest piece is extrapolated.

mod cached;
mod curve;
mod cut;
mod error;
mod knots;
mod sparse;
mod surface;

use alloc::vec::Vec;

pub use curve::Curve;
pub use error::Error;
pub use knots::Knots;
pub use surface::Surface;

/// The most control points that the pieces of a spline may have between them, which bounds their memory.
///
/// A bicubic surface reaches it at 1,027 × 1,027 control points.
pub const MAX_BEZIER_POINTS: usize = 1 << 24;

/// A control point that has been multiplied by its weight, as OpenGL takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homogeneous<T, const N: usize> {
    /// Such as (wx, wy, wz).
    pub weighted: [T; N],
    /// A point of weight zero is a direction.
    pub weight: T,
}

/// An empty vector with room for `len` items.
fn room<V>(len: usize) -> Result<Vec<V>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}
