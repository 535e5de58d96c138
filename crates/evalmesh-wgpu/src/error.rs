//! Why a batch or a mesh could not be made, updated or read.

use evalmesh::mesh::Part;

use crate::{MAX_COORDINATE, MAX_LEVEL, MAX_SEGMENTS, MAX_VERTICES};

/// Why a batch or a mesh could not be made, updated or read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    /// There is no GPU, nor a software adapter.
    #[error("no graphics adapter was found: {0}")]
    NoAdapter(String),
    /// The adapter would not give a device.
    #[error("the graphics adapter gave no device: {0}")]
    NoDevice(String),
    /// The device falls short of WebGPU's default limits, as WebGL 2 does.
    #[error("the device's {limit} is {found}, and evaluators need {needed}")]
    Unsupported { limit: &'static str, found: u64, needed: u64 },
    /// The device was lost or destroyed. Everything made from it must be made again.
    #[error("the graphics device was lost")]
    DeviceLost,
    /// The device refused the memory for a buffer.
    #[error("there is not enough memory on the graphics device")]
    OutOfMemory,
    /// A face has trim loops.
    #[error(
        "{0} is trimmed, and the GPU evaluates only whole surfaces; mesh it on the CPU with `Model::mesh`"
    )]
    Trimmed(Part),
    /// A control point is NaN, infinite or beyond [`MAX_COORDINATE`].
    #[error(
        "{0} has a control point or weight that is not finite, or a coordinate beyond {MAX_COORDINATE:e}"
    )]
    ControlPoint(Part),
    /// One patch, with its maps, is larger than a buffer may be.
    #[error("{0} has a patch whose maps do not fit in one of the device's buffers")]
    PatchTooLarge(Part),
    /// An update would change more than control points.
    #[error("{0} has other orders, pieces, weighting or maps than the shape that it would replace")]
    Changed(Part),
    /// An update reaches past the end of the batch.
    #[error("the update reaches shape {last}, and the batch has {count}")]
    NoSuchShape { last: usize, count: usize },
    /// A grid has no segments along an axis, or more than [`MAX_SEGMENTS`].
    #[error("a grid has 1 to {MAX_SEGMENTS} segments along each axis, not {0}")]
    Segments(u32),
    /// The vertices of one patch do not fit in a buffer.
    #[error("one patch would have {needed} vertices, and the device's buffers allow {limit}")]
    GridTooLarge { needed: u64, limit: u64 },
    /// The mesh would have more than [`MAX_VERTICES`].
    #[error("the mesh would have {0} vertices, and the limit is {MAX_VERTICES}")]
    TooManyVertices(u64),
    /// The budget does not cover the four corners of each patch.
    #[error("a budget of {budget} vertices is less than the {needed} corners of the patches")]
    BudgetTooSmall { budget: u32, needed: u64 },
    /// The maximum level is zero, or above [`MAX_LEVEL`].
    #[error("the maximum level must be from 1 to {MAX_LEVEL}, not {0}")]
    MaxLevel(u32),
    /// The tolerance is not a positive number.
    #[error("the tolerance must be a positive number of pixels, not {0}")]
    Tolerance(f32),
    /// The view's matrix is not finite or has no inverse.
    #[error("the view's matrix must be finite and have an inverse")]
    Camera,
}
