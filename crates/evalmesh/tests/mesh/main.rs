//! Meshes, judged against mathematics.

#![cfg(all(feature = "mesh", feature = "threads"))]

mod attributes;
mod audit;
mod degenerate;
mod distance;
mod errors;
mod orientation;
mod projection;
mod sewing;
mod shapes;
mod solids;
mod splines;
mod tolerance;
mod trims;
