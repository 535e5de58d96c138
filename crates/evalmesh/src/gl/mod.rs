//! OpenGL's evaluator state machine, with no GL behind it.
//!
//! Each call `glFooBar(args)` is [`Context`]`::foo_bar(args)`, takes GL's own enum values, and returns its
//! [`Error`] instead of recording it. A call that fails changes nothing. Vertices go to a [`Sink`]; the default
//! one gathers [`Arrays`] for a modern API.
//!
//! ```
//! use evalmesh::gl::{self, Context};
//!
//! let points = [0., 0., 0., 2., 0., 0., 0., 2., 0., 2., 2., 1.];
//! let mut gl = Context::new();
//! gl.map2f(gl::MAP2_VERTEX_3, 0., 1., 3, 2, 0., 1., 6, 2, &points)?;
//! gl.enable(gl::MAP2_VERTEX_3)?;
//! gl.enable(gl::AUTO_NORMAL)?;
//! gl.map_grid2f(16, 0., 1., 16, 0., 1.)?;
//! gl.eval_mesh2(gl::FILL, 0, 16, 0, 16)?;
//!
//! let arrays = gl.sink();
//! assert_eq!((arrays.positions().len(), arrays.indices().len()), (17 * 17, 16 * 16 * 6));
//! assert_eq!(arrays.normals()[0], [0., 0., 1.]);
//! # Ok::<(), gl::Error>(())
//! ```
//!
//! The rules are those of OpenGL 2.1, section 5.1. Where they leave a choice:
//!
//! - Orders go up to 64.
//! - A map given as doubles is kept and evaluated as doubles. Parameters are rounded to the map's type.
//! - The automatic normal on a collapsed edge is its limit, not zero.
//! - The automatic normal ignores the direction of a map's domain. `FILL` quads run clockwise in (u, v), so it
//!   points out of their *back* face.

mod arrays;
mod attrib;
mod column;
mod context;
mod enums;
mod error;
mod eval;
mod grid_mesh;
mod maps;
mod query;
mod sink;
mod stream;
mod topology;

pub use arrays::{Arrays, Draw, Taken};
pub use attrib::Saved;
pub use context::Context;
pub use enums::*;
pub use error::Error;
pub use grid_mesh::{Buffers, GridMesh};
pub use maps::{is_capability, map_extent, map_points};
pub use query::Value;
pub use sink::{Attribute, Attributes, Mode, Primitive, Sink, Vertex};
pub use topology::{Lattice, Topology};
