//! The module that evaluates.

mod context;
mod patches;
mod scratch;
mod surface;
