//! Files for [evalmesh]: Bézier patches and curves in, meshes out.
//!
//! ```
//! use evalmesh_io::{InputFormat, OutputFormat, WriteOptions};
//!
//! let document = evalmesh_io::parse(b"1\n1 1\n0 0 0\n2 0 0\n0 2 0\n2 2 0\n")?;
//! assert_eq!(document.format, InputFormat::Bpt);
//!
//! let mesh = document.model.mesh(&Default::default())?;
//! let options = WriteOptions::default().with_source_unit(document.model.unit);
//! let mut glb = Vec::new();
//! evalmesh_io::write_to(&mut glb, OutputFormat::Glb, &mesh, &options)?;
//! assert!(glb.starts_with(b"glTF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read()`] and [`write()`] do the same with paths. Input is recognised by its content, and output by its
//! extension. The project's `docs/formats.md` describes each format.
//!
//! # Features
//!
//! - `threads`, on by default, encodes large meshes on [rayon](https://docs.rs/rayon)'s current thread pool. The
//!   bytes written are the same without it.

mod error;
mod read;
pub mod report;
mod vector;
mod write;

pub use error::{Error, ErrorKind, Warning};
pub use evalmesh::mesh::Up;
pub use read::{
    Document, InputFormat, MAX_ELEMENTS, MAX_INPUT_BYTES, MAX_SPLINE_POINTS, Origin, ReadOptions, parse,
    parse_named, parse_with, read, read_with,
};
pub use write::{OutputFormat, WriteOptions, fits_floats, write, write_to, write_whole, write_with_progress};
