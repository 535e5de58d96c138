//! GLU's NURBS interface.

#![cfg(feature = "mesh")]

mod errors;
mod output;
mod random;
mod sampling;
mod support;
mod trimming;
