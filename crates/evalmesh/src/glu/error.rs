//! What GLU tells its error callback.

use crate::gl::Enum;
use crate::mesh::{self, Fault};
use crate::nurbs;

/// `GLU_NURBS_ERRORn` is this plus n.
const NURBS: Enum = 100_250;

/// Why a call failed. Its [`code`](Self::code) is the one that `gluErrorString` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Error {
    #[error("the order is outside 1 to {}", crate::bezier::MAX_ORDER)]
    Order = NURBS + 1,
    #[error("there are fewer knots than twice the order")]
    TooFewKnots = NURBS + 2,
    #[error("the knots leave no range of parameters that all the maps share")]
    EmptyDomain = NURBS + 3,
    #[error("a knot is less than the one before it")]
    KnotsDecrease = NURBS + 4,
    #[error("a knot is repeated more often than the order")]
    Multiplicity = NURBS + 5,
    #[error("the last curve was not ended")]
    CurveLeftOpen = NURBS + 6,
    #[error("no curve has begun")]
    NoCurve = NURBS + 7,
    #[error("a curve or surface needs exactly one map of positions")]
    Positions = NURBS + 8,
    #[error("an attribute has two maps")]
    RepeatedAttribute = NURBS + 10,
    #[error("the surface ends inside a trimming loop")]
    SurfaceEndsInTrim = NURBS + 12,
    #[error("no surface has begun")]
    NoSurface = NURBS + 13,
    #[error("a trimming curve must have a trimming type")]
    NotATrimType = NURBS + 14,
    #[error("a trimming loop must be inside a surface")]
    TrimOutsideSurface = NURBS + 15,
    #[error("the last trimming loop was not ended")]
    TrimLeftOpen = NURBS + 16,
    #[error("no trimming loop has begun")]
    NoTrim = NURBS + 17,
    #[error("a trimming loop is empty, is not finite, or leaves nothing of the surface")]
    BadTrimCurve = NURBS + 18,
    #[error("a polyline must be inside a trimming loop")]
    PwlOutsideTrim = NURBS + 19,
    #[error("trimming types are for trimming loops, and polylines have no other")]
    MisusedTrimType = NURBS + 22,
    #[error("the last surface was not ended")]
    SurfaceLeftOpen = NURBS + 27,
    #[error("trimming loops cross, or do not alternate in direction from a counter-clockwise outermost one")]
    BadLoops = NURBS + 28,
    #[error("a trimming loop has a gap")]
    Gap = NURBS + 31,
    #[error("a knot is not a finite number")]
    KnotNotFinite = NURBS + 32,
    #[error("the number of points is negative")]
    NegativeCount = NURBS + 33,
    #[error("a stride is negative")]
    NegativeStride = NURBS + 34,
    #[error("the type is not one that this call takes")]
    UnknownType = NURBS + 35,
    #[error("control points are missing")]
    NoPoints = NURBS + 36,
    #[error("there is no such property, mode or callback")]
    InvalidEnum = 100_900,
    #[error(
        "a property's value is out of range or finer than f32 can hold here, or the control points reach infinity"
    )]
    InvalidValue = 100_901,
    #[error("the curve or surface, or its mesh, is too large")]
    OutOfMemory = 100_902,
    #[error("sampling in pixels needs matrices, and there is no GL to load them from")]
    NoMatrices = 100_904,
}

impl Error {
    /// GLU's number for it.
    pub fn code(self) -> Enum {
        self as Enum
    }

    pub(super) fn of_spline(error: nurbs::Error) -> Self {
        match error {
            nurbs::Error::Bezier(crate::bezier::Error::Order(_)) => Self::Order,
            nurbs::Error::TooFewKnots { .. } => Self::TooFewKnots,
            nurbs::Error::EmptyDomain => Self::EmptyDomain,
            nurbs::Error::KnotsDecrease(_) => Self::KnotsDecrease,
            nurbs::Error::Multiplicity(_) => Self::Multiplicity,
            nurbs::Error::KnotNotFinite(_) => Self::KnotNotFinite,
            nurbs::Error::OutOfMemory => Self::OutOfMemory,
            _ => Self::InvalidValue,
        }
    }

    pub(super) fn of_mesh(error: mesh::Error) -> Self {
        match error {
            mesh::Error::Invalid { fault, .. } => match fault {
                Fault::LoopsCross | Fault::EmptyLoop(_) => Self::BadLoops,
                Fault::OpenLoop(_) => Self::Gap,
                Fault::TrimmedAway => Self::BadTrimCurve,
                _ => Self::InvalidValue,
            },
            mesh::Error::TooManyTriangles { .. }
            | mesh::Error::TooManyVertices
            | mesh::Error::OutOfMemory => Self::OutOfMemory,
            _ => Self::InvalidValue,
        }
    }
}
