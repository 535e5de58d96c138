//! The module that evaluates.

mod context;
mod net;
mod patches;
mod scratch;
mod surface;
