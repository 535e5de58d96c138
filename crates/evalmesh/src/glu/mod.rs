//! GLU's NURBS interface, with no GL behind it.
//!
//! Each call `gluFooBar(nurbs, args)` is a method of [`Nurbs`] that takes GLU's own enum values and returns its
//! [`Error`]. Each curve or surface that is completed becomes a [`Tessellation`].
//!
//! ```
//! use evalmesh::{gl, glu};
//!
//! let mut nurbs = glu::Nurbs::new();
//! nurbs.set_property(glu::SAMPLING_METHOD, glu::OBJECT_PARAMETRIC_ERROR as f32)?;
//! nurbs.set_property(glu::PARAMETRIC_TOLERANCE, 0.01)?;
//!
//! let (knots, points) = ([0., 0., 1., 1.], [0., 0., 0., 0., 2., 0., 2., 0., 0., 2., 2., 0.]);
//! nurbs.begin_surface()?;
//! nurbs.surface([&knots, &knots], [6, 3], &points, [2, 2], gl::MAP2_VERTEX_3)?;
//! nurbs.end_surface()?;
//!
//! let square = nurbs.take().unwrap();
//! assert_eq!(square.triangles().len(), 2);
//! assert_eq!(square.attributes().normals[0], [0., 0., 1.]);
//! # Ok::<(), glu::Error>(())
//! ```
//!
//! The rules are those of GLU 1.3, chapter 7. This module checks them, and [`mesh`](crate::mesh) does the sampling.

mod attributes;
mod calls;
mod camera;
mod enums;
mod error;
mod net;
mod object;
mod outline;
mod properties;
mod strips;
mod tessellation;
mod trim;

pub use attributes::Attributes;
pub use calls::Nurbs;
pub use camera::Camera;
pub use enums::*;
pub use error::Error;
pub use net::{net_extent, pwl_extent};
pub use tessellation::{Callback, Callbacks, Tessellation};

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/glu.md")]
struct Manual;
