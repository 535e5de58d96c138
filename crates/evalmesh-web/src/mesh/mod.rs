//! The module that reads, meshes and writes files.

mod model;
mod options;
mod result;
