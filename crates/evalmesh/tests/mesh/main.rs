//! Meshes, judged against mathematics.

#![cfg(all(feature = "mesh", feature = "threads"))]

mod attributes;
mod audit;
mod degenerate;
mod distance;
mod errors;
mod extremes;
mod knots;
mod orientation;
mod projection;
mod scales;
mod sewing;
mod shapes;
mod solids;
mod splines;
mod tangles;
mod tolerance;
mod touching;
mod trims;
