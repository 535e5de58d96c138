//! The shaders, run on whatever adapter there is. With none, every test fails.

mod accuracy;
mod errors;
mod limits;
mod maps;
mod normals;
mod seams;
mod shapes;
mod support;
mod updates;
mod view;
