//! GLU's NURBS interface.

#![cfg(feature = "mesh")]

mod errors;
mod output;
mod sampling;
mod support;
mod trimming;
