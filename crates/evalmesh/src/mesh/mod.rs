//! A model's patches and curves as one indexed mesh.

mod indexed;
mod model;

pub use indexed::{FaceRange, Mesh, Polyline};
pub use model::{Face, Model, Unit, Wire};
