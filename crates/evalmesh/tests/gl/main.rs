//! The promises of `evalmesh::gl`, one module to a topic.

mod arrays;
mod attrib;
mod coordinates;
mod errors;
mod extremes;
mod maps;
mod meshes;
mod normals;
mod queries;
mod random_calls;
mod same_bits;
mod support;
