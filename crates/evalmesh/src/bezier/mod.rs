//! Bézier curves and tensor-product patches: a point, a batch of points, or a grid.
//!
//! [`Patch`] and [`Curve`] are generic over the precision (`f32` or `f64`) and the number of components.
//! For speed, keep a [`Grid`] and evaluate into your own memory; nothing is allocated after the first call.
//!
//! ```
//! use evalmesh::bezier::{Grid, Output, Patch};
//!
//! let points = [[0., 0., 0.], [0., 2., 0.], [2., 0., 0.], [2., 2., 0.]];
//! let patch: Patch = Patch::new([2, 2], &points)?;
//!
//! let mut grid = Grid::uniform(64, 64)?;
//! let mut positions = vec![[0.; 3]; grid.len()];
//! let mut normals = vec![[0.; 3]; grid.len()];
//! patch.eval_grid(&mut grid, Output::new().positions(&mut positions).normals(&mut normals))?;
//!
//! assert_eq!(positions[16 * 65 + 48], [0.5, 1.5, 0.]);
//! assert_eq!(positions[16 * 65 + 48], patch.point(0.25, 0.75));
//! # Ok::<(), evalmesh::bezier::Error>(())
//! ```
//!
//! # Conventions
//!
//! - The *order* of an axis is its number of control points: the degree plus one.
//! - Pairs are `[u, v]`. In control points and in grids alike, **v varies fastest**, as in `array[u][v]`.
//! - The normal is `du × dv` scaled to unit length, taken as though both domains ascended.
//! - Parameters are never clamped: outside the domain, the polynomial is extrapolated.
//!
//! # Guarantees
//!
//! - **Same bits.** At one [`Level`], a result depends on the map and the parameters alone, not on which call
//!   made it, the layout or the number of threads.
//! - **Accuracy.** A polynomial value is within `4 · (uorder + vorder) · ε` times the largest control value,
//!   and that times `Σ|basis|` outside the domain.
//! - **Exact ends.** Corners are hit exactly, and a boundary depends only on its own row of control points.
//! - **Normals exist.** Where `du × dv` vanishes to within its rounding error, as at a pole, the normal is its
//!   limit from inside the patch. An edge shorter than 10⁻⁷ of the net's longest step along it counts as a pole, as
//!   files round a pole's points apart. A normal is zero only on a patch with no area, and never NaN
//!   for finite input.

mod breaks;
mod curve;
mod domain;
mod error;
mod grid;
mod kernel;
pub(crate) mod level;
mod map;
mod output;
mod parallel;
mod patch;
mod piecewise;
mod real;

pub use curve::Curve;
pub use error::Error;
pub use grid::{Grid, Spacing};
pub use level::Level;
pub use output::{Output, Target};
pub use patch::{Patch, Sample};
pub use real::Real;

pub(crate) use {
    breaks::piece_at,
    domain::Domain,
    grid::Axis,
    kernel::{Chain, MAX_LANES, Parameters, scatter},
    map::{Kind, Map, Source, check_orders},
    output::{Store, Stores},
    patch::{leading, vertices, zeros},
    piecewise::{Piecewise, assorted},
    real::Float,
};

/// The most control points along one axis.
pub const MAX_ORDER: usize = 64;
