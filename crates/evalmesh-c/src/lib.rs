//! `libevalmesh`: [`evalmesh::gl`], NURBS and meshing for C. It converts arguments, and holds no rule of OpenGL's.
//!
//! The reference is `include/evalmesh.h`, which is generated from the comments here.
//!
//! # Safety
//!
//! Every function relies on the promises at the top of that header. A pointer is null, or else aligned and good
//! for as many values as the GL call of the same name would touch, or as the counts beside it say.
//! A context is used by one thread at a time.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(clippy::missing_safety_doc, reason = "one contract, above, covers every function")]

extern crate alloc;

// The header declares functions in this order, which the blank lines keep.
mod context;

mod maps;

mod evaluate;
mod immediate;

mod arrays;
mod query;
mod sink;

mod spline;

mod nurbs;

#[cfg(feature = "std")]
mod mesh;

mod error;

/// cbindgen:ignore
#[cfg(not(feature = "std"))]
mod bare;
