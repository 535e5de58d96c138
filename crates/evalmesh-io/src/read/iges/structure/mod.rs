//! Which entities are shapes to be shown, and where.

mod links;
mod scene;

pub use self::scene::{Placement, Scene};
use super::file::Entity;

/// What an entity is to the model, if nothing else uses it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Face,
    Curve,
    /// It holds or places other entities.
    Container,
    /// A shape of a kind that cannot be read.
    Unsupported,
    /// It only serves others.
    Support,
    /// Annotation, and whatever else has no shape to mesh.
    Shapeless,
}

impl Role {
    pub fn of(entity: Entity<'_>) -> Self {
        match (entity.kind, entity.form) {
            (114 | 118 | 120 | 122 | 128 | 140 | 143 | 144 | 196 | 198 | 510, _) | (108, 1) | (402, 9) => {
                Self::Face
            }
            (100 | 102 | 104 | 112 | 126 | 142, _) | (106, 11..=13 | 63) | (110, 0) => Self::Curve,
            (184 | 186 | 408 | 430 | 514, _) | (402, 1 | 7 | 14 | 15) => Self::Container,
            // Offset curves, constructive solids, arrays, and shapes that are in other files.
            (130 | 150..=168 | 180 | 182 | 412 | 414 | 416 | 420, _) => Self::Unsupported,
            (0 | 123 | 124 | 308 | 314 | 502, _) | (406, 15) => Self::Support,
            _ => Self::Shapeless,
        }
    }
}
