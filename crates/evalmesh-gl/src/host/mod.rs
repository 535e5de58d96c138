//! The GL beneath us.

mod functions;
mod marker;
mod profile;
mod symbol;

pub use functions::*;
pub use marker::{Marker, Tag};
pub use profile::{Api, Profile};
pub use symbol::{Address, Symbol, find, ours, use_osmesa};
pub(crate) use symbol::{call, symbol};
