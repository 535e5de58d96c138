//! One module for each command, with its `Arguments` and a `run` that returns the lines of its result.

pub mod eval;
pub mod help;
pub mod info;
pub mod mesh;
pub mod render;
