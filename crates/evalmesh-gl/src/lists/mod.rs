//! Display lists.
//!
//! A list holds commands, not vertices, and the host cannot call us from one. So the host's list is ended at each
//! of our commands, and a hidden one begun after it. The list as a whole is then a *recipe* of ours:
//!
//! ```text
//! glNewList(7)  glColor  glMap2f  glRotatef  glEvalMesh2  glEndList
//!
//! 7 = [ Host(7),  Map,  Host(hidden),  Mesh2,  Host(hidden) ]
//!       glColor         glRotatef              nothing
//! ```
//!
//! A call to another list is one of our commands, as that list may be redefined. A list with none of them is *plain*:
//! it has no recipe, and is the host's alone.

mod group;
mod record;
mod replay;

pub use group::{Group, any_recipes};
pub use record::Recording;

use crate::draw::Setting;

/// One of the host's lists, and what calling it does that we need to know.
pub struct Piece {
    list: u32,
    /// Whether its last Begin or End, if it has either, is a Begin.
    leaves_open: Option<bool>,
    /// The last value that it gives each attribute, if it gives any.
    settings: Option<Box<[Option<Setting>; 4]>>,
}

impl Piece {
    fn plain(list: u32) -> Self {
        Self { list, leaves_open: None, settings: None }
    }
}
