//! Files for [evalmesh]: Bézier patches and curves in, meshes out.
//!
//! ```
//! let document = evalmesh_io::parse(b"1\n1 1\n0 0 0\n2 0 0\n0 2 0\n2 2 0\n")?;
//! assert_eq!(document.format, evalmesh_io::InputFormat::Bpt);
//! assert_eq!(document.model.faces[0].surface.point(0.25, 0.75), [0.5, 1.5, 0.]);
//! # Ok::<(), evalmesh_io::Error>(())
//! ```

mod error;
mod read;

pub use error::{Error, ErrorKind, Warning};
pub use read::{Document, InputFormat, MAX_ELEMENTS, MAX_INPUT_BYTES, parse, read};
