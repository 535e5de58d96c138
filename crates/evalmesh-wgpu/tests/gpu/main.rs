//! The shaders, run on whatever adapter there is. With none, every test fails.

mod accuracy;
mod errors;
mod limits;
mod maps;
mod normals;
#[path = "../../examples/window/painter.rs"]
mod painter;
mod picture;
mod seams;
mod shapes;
mod support;
mod updates;
mod view;
