//! OpenGL's evaluators without OpenGL: Bézier curves and patches to vertices and meshes.
//!
//! ```
//! use evalmesh::bezier::Patch;
//!
//! let points = [[0., 0., 0.], [0., 2., 0.], [2., 0., 0.], [2., 2., 1.]];
//! let patch: Patch = Patch::new([2, 2], &points)?;
//! let (positions, normals) = patch.grid(16, 16)?;
//! assert_eq!((positions.len(), normals[0]), (17 * 17, [0., 0., 1.]));
//! # Ok::<(), evalmesh::bezier::Error>(())
//! ```
//!
//! | Module | Use it to |
//! | --- | --- |
//! | [`bezier`] | evaluate curves and patches at a point, a batch of points or a grid |
//! | [`nurbs`] | do the same with B-splines |
//! | [`gl`] | port `glMap` and `glEvalMesh` code, or give a GL layer its evaluators |
//! | `glu` | port `gluNurbsSurface` code |
//! | `mesh` | turn a model of many patches into one mesh without cracks |
//!
//! # Features
//!
//! All are on by default. With none, the crate is `no_std` and needs only `alloc`.
//!
//! - `std` chooses the instruction set at run time, instead of using the target's baseline.
//! - `threads` spreads large jobs over [rayon](https://docs.rs/rayon)'s thread pool.
//! - `mesh` adds the module of that name, and `glu`.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

/// Runs the examples of the README as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/concepts.md")]
struct Concepts;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/opengl.md")]
struct OpenGl;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/nurbs.md")]
struct Nurbs;

/// Whether this is the npm package's evaluation module, which is built with `--cfg evalmesh_compact` to be small.
///
/// It specialises less, and leaves out what that module never asks for: GL maps of doubles, planar output, and
/// weights or derivatives in other than three dimensions.
const COMPACT: bool = cfg!(evalmesh_compact);

pub mod bezier;
pub mod gl;
#[cfg(feature = "mesh")]
pub mod glu;
#[cfg(feature = "mesh")]
pub mod mesh;
pub mod nurbs;
