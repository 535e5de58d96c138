//! Wavefront OBJ: free-form curves and surfaces, and ordinary polygons.
//!
//! An index may point further down the file, so `scan` first lists what is written. Then `freeform` makes the faces and
//! curves, and `polygons` the triangles.

mod freeform;
mod indices;
mod materials;
mod polygons;
mod scan;
mod triangulate;
mod written;

use std::path::Path;

pub use self::scan::is_keyword;
use super::Document;
use crate::Error;

pub fn parse(text: &str, folder: Option<&Path>, document: &mut Document) -> Result<(), Error> {
    let written = scan::scan(text, folder, document)?;
    freeform::build(&written, document)?;
    polygons::build(written, document)?;
    document.unreadable.sort_by_key(Error::line);
    Ok(())
}

/// Lists a shape that cannot be read. The list has the limit that shapes have.
fn reject(document: &mut Document, error: Error) -> Result<(), Error> {
    document.unreadable.push(error);
    match document.unreadable.len() {
        ..=super::MAX_ELEMENTS => Ok(()),
        _ => Err(document.unreadable.swap_remove(0)),
    }
}
