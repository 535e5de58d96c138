//! What is wrong with an entity, on its way up to the shape that it spoils.

use evalmesh::{mesh, nurbs};

use super::file::Entity;
use crate::{Error, ErrorKind};

pub type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Fault {
    kind: ErrorKind,
    cause: String,
    /// The type and the line of the innermost entity that was being read.
    culprit: Option<(u16, usize)>,
}

impl Fault {
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), culprit: None }
    }

    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Blames an entity, unless one that it refers to has been blamed.
    pub fn of(mut self, entity: Entity<'_>) -> Self {
        self.culprit.get_or_insert((entity.kind, entity.line()));
        self
    }

    /// The error for the shape that could not be read.
    pub fn spoiling(&self, shape: Entity<'_>) -> Error {
        let error = Error::new(self.kind, &self.cause).at(shape.line());
        match self.culprit {
            Some((kind, line)) if line != shape.line() => {
                error.within(format!("entity {kind} at line {line}"))
            }
            _ => error,
        }
        .within(format!("entity {}", shape.kind))
    }
}

impl From<nurbs::Error> for Fault {
    fn from(error: nurbs::Error) -> Self {
        Self::invalid(error.to_string())
    }
}

impl From<mesh::Fault> for Fault {
    fn from(fault: mesh::Fault) -> Self {
        Self::invalid(fault.to_string())
    }
}
