//! Which faces meet, and which way they face.
//!
//! All of it is found from the surfaces and none from a mesh, so a coarse grid cannot mislead it.
//!
//! A *side* is one of a face's four boundary curves, an *edge* is a curve that one or more sides run along, and a
//! *shell* is a set of faces joined by edges. Side k of face f has the number `4 * f + k`, as does the corner that
//! it starts from. Sides run counter-clockwise:
//!
//! ```text
//!  v   3 <-2-- 2
//!  ^   |3     1^
//!  |   v       |
//!  |   0 --0-> 1
//!  +------> u
//! ```

mod measure;
mod nest;
mod orient;
mod outline;
mod sew;
mod shell;

use core::ops::Sub;

pub use orient::Facing;
pub use outline::{Outline, over_unit_square};
pub use sew::{Seams, Shape};

use super::{Error, Model, work};

/// The number of faces that repays a hand-over to another thread.
const FACE_BATCH: usize = 256;

/// The faces that have area, and how they fit together. Faces are numbered by their place in `outlines`.
pub struct Topology<'a> {
    pub outlines: Vec<Outline<'a>>,
    pub seams: Seams,
    pub facings: Vec<Facing>,
}

impl<'a> Topology<'a> {
    pub fn new(model: &'a Model) -> Result<Self, Error> {
        let outlines = work::map(0..model.faces.len(), FACE_BATCH, Outline::grid, |grid, index| {
            Outline::new(&model.faces[index], index, grid).map_err(|fault| fault.of_face(model, index))
        });
        let outlines = outlines.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?;
        let seams = Seams::new(&outlines);
        let facings = orient::facings(&outlines, &shell::shells(&seams));
        Ok(Self { outlines, seams, facings })
    }
}

/// The `[u, v]` that is `t` along a side of the square from 0 to `end`.
#[inline]
pub fn along_side<T: Copy + Default + Sub<Output = T>>(side: usize, t: T, end: T) -> [T; 2] {
    match side % 4 {
        0 => [t, T::default()],
        1 => [end, t],
        2 => [end - t, end],
        _ => [T::default(), end - t],
    }
}
