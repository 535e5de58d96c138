//! Why meshing fails.

use core::fmt;

use super::Model;

/// Why a model could not be meshed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The grid is 0.
    #[error("a grid needs at least one segment")]
    NoSegments,
    /// The tolerance is not a positive, finite number.
    #[error("the tolerance must be a positive number")]
    Tolerance,
    /// The angle is not a positive number.
    #[error("the angle must be a positive number")]
    Angle,
    /// The gap to sew is negative or not finite.
    #[error("the gap to sew must be zero or a positive number")]
    SewGap,
    /// The job is larger than [`Options::max_triangles`](super::Options::max_triangles).
    #[error("the mesh would have about {needed} triangles, and the limit is {limit}")]
    #[allow(missing_docs)]
    TooManyTriangles { needed: u128, limit: u64 },
    /// The vertices could not all be numbered with a `u32`.
    #[error("the mesh would have more vertices than 32-bit indices can number")]
    TooManyVertices,
    /// The memory for the mesh was refused.
    #[error("there is not enough memory for the mesh")]
    OutOfMemory,
    /// One face or curve is at fault.
    #[error("{part}: {fault}")]
    #[allow(missing_docs)]
    Invalid { part: Part, fault: Fault },
}

/// What is wrong with a face or a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A control point or a weight is infinite or NaN, in the positions or in an attribute map.
    #[error("a control point or weight is not a finite number")]
    ControlPoint,
    /// The weight is zero somewhere in the domain, or too near zero to tell.
    #[error("its weights take it through infinity")]
    Weights,
    /// Within one Bézier piece, a weight is over 10¹² times that of a corner. Too few floats lie where the shape is.
    #[error("its weights differ by a factor of more than 1e12")]
    UnevenWeights,
    /// A position or an attribute overflows or is NaN.
    #[error("it has values that are too large or not finite")]
    NotFinite,
    /// The face is only a point or a curve, and the model has nothing else to mesh.
    #[error("it has no area, and the model has nothing else to mesh")]
    NoArea,
    /// The face's samples span no area, and leaving it out would leave a crack, or nothing at all.
    #[error("the grid is too coarse to give it any triangle")]
    TooCoarse,
    /// The tolerance is lost in the rounding error of the coordinates.
    #[error("the tolerance is finer than its coordinates can hold")]
    TooFine,
    /// The trim loop at this index has a gap that is too wide to close.
    #[error("its trim loop {0} is not closed")]
    OpenLoop(usize),
    /// The trim loop at this index is only a point or a line.
    #[error("its trim loop {0} encloses nothing")]
    EmptyLoop(usize),
    /// The loop in space at this index does not lie on the surface.
    #[error("its trim loop {0} does not lie on its surface")]
    LoopOffSurface(usize),
    /// The trim loops do not divide the surface into an inside and an outside.
    #[error("its trim loops cross, or do not nest as outer loops and holes in turn")]
    LoopsCross,
    /// The trim loops lie outside the domain, or remove all of it.
    #[error("its trim loops leave nothing of the surface")]
    TrimmedAway,
    /// A corner of a ready-made triangle refers past the end of a list.
    #[error("a corner refers to a position, normal or texture coordinate that is not there")]
    Index,
    /// No refinement brought the face within the tolerance.
    #[error("it could not be meshed within the tolerance")]
    Unresolved,
}

impl Fault {
    pub(super) fn of_face(self, model: &Model, index: usize) -> Error {
        Error::Invalid { part: Part::Face { index, name: model.faces[index].name.clone() }, fault: self }
    }

    pub(super) fn of_curve(self, model: &Model, index: usize) -> Error {
        Error::Invalid { part: Part::Curve { index, name: model.curves[index].name.clone() }, fault: self }
    }
}

/// A face or a curve of a model. It displays as `face 3 ("lid")`, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Part {
    /// An entry of [`Model::faces`].
    Face { index: usize, name: Option<String> },
    /// An entry of [`Model::curves`].
    Curve { index: usize, name: Option<String> },
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, index, name) = match self {
            Self::Face { index, name } => ("face", index, name),
            Self::Curve { index, name } => ("curve", index, name),
        };
        write!(f, "{kind} {index}")?;
        name.iter().try_for_each(|name| write!(f, " ({name:?})"))
    }
}
