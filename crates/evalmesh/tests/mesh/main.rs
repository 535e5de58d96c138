//! Meshes, judged against mathematics.

#![cfg(all(feature = "mesh", feature = "threads"))]

mod attributes;
mod audit;
mod degenerate;
mod errors;
mod orientation;
mod sewing;
mod shapes;
mod solids;
