//! What a batch takes.

use evalmesh::bezier::{Patch, Real};
use evalmesh::mesh::Face;
use evalmesh::nurbs::Surface;

/// A [`Patch`] or a NURBS [`Surface`] in either precision, an untrimmed [`Face`] with its maps, or a reference to one.
pub trait Shape: Sealed {}

impl<S: Sealed> Shape for S {}

pub trait Sealed {
    type Real: Real + Into<f64>;

    /// The Bézier pieces, v fastest, and how many there are along v.
    fn pieces(&self) -> (&[Patch<Self::Real>], usize);

    fn face(&self) -> Option<&Face> {
        None
    }
}

impl<T: Real + Into<f64>> Sealed for Patch<T> {
    type Real = T;

    fn pieces(&self) -> (&[Self], usize) {
        (std::slice::from_ref(self), 1)
    }
}

impl<T: Real + Into<f64>> Sealed for Surface<T> {
    type Real = T;

    fn pieces(&self) -> (&[Patch<T>], usize) {
        (self.pieces(), self.knots()[1].pieces())
    }
}

impl Sealed for Face {
    type Real = f64;

    fn pieces(&self) -> (&[Patch<f64>], usize) {
        Sealed::pieces(&self.surface)
    }

    fn face(&self) -> Option<&Face> {
        Some(self)
    }
}

impl<S: Sealed> Sealed for &S {
    type Real = S::Real;

    fn pieces(&self) -> (&[Patch<S::Real>], usize) {
        S::pieces(self)
    }

    fn face(&self) -> Option<&Face> {
        S::face(self)
    }
}
