use super::enums::*;
use crate::bezier::MAX_ORDER;

/// Why a call failed. [`code`](Self::code) gives what `glGetError` would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `INVALID_ENUM`: the value is not one that the call takes.
    #[error("this call does not take the enum {0:#06X}")]
    Enum(Enum),
    /// `INVALID_VALUE`: the two ends of a map's domain are equal.
    #[error("the two ends of the map's domain are equal")]
    EmptyDomain,
    /// `INVALID_VALUE`: an order is below 1 or above `MAX_EVAL_ORDER`.
    #[error("order {0} is outside 1 to {MAX_ORDER}")]
    Order(i32),
    /// `INVALID_VALUE`: a stride is less than the target's number of components.
    #[error("stride {0} is shorter than a control point")]
    Stride(i32),
    /// `INVALID_VALUE`: there are no control points, or the strides reach past their end.
    #[error("the control points are missing, or the orders and strides reach past their end")]
    TooFewPoints,
    /// `INVALID_VALUE`: a grid has fewer than one segment.
    #[error("a grid cannot have {0} segments")]
    Segments(i32),
    /// `INVALID_VALUE`: a buffer's size is negative.
    #[error("a buffer cannot have {0} bytes")]
    NegativeSize(i32),
    /// `INVALID_OPERATION`: the buffer cannot hold the answer, which has this many bytes.
    #[error("the answer needs a buffer of {0} bytes")]
    BufferTooSmall(usize),
    /// `INVALID_OPERATION`: the call is not allowed between `begin` and `end`.
    #[error("this call is not allowed between begin and end")]
    InsideBegin,
    /// `INVALID_OPERATION`: `end` has no `begin`.
    #[error("end has no begin")]
    OutsideBegin,
    /// `INVALID_OPERATION`: a map was defined while this texture unit, not 0, was active.
    #[error("maps can be defined only while texture unit 0 is active, not unit {0}")]
    TextureUnit(u32),
    /// `STACK_OVERFLOW`: the attribute stack is full.
    #[error("the attribute stack is full")]
    StackOverflow,
    /// `STACK_UNDERFLOW`: the attribute stack is empty.
    #[error("the attribute stack is empty")]
    StackUnderflow,
    /// `OUT_OF_MEMORY`: the sink has no room for the output, or there is no memory for a map.
    #[error("there is no room for so many vertices or control points")]
    OutOfMemory,
}

impl Error {
    /// OpenGL's code for the error.
    pub fn code(self) -> Enum {
        match self {
            Self::Enum(_) => INVALID_ENUM,
            Self::EmptyDomain
            | Self::Order(_)
            | Self::Stride(_)
            | Self::TooFewPoints
            | Self::Segments(_)
            | Self::NegativeSize(_) => INVALID_VALUE,
            Self::BufferTooSmall(_) | Self::InsideBegin | Self::OutsideBegin | Self::TextureUnit(_) => {
                INVALID_OPERATION
            }
            Self::StackOverflow => STACK_OVERFLOW,
            Self::StackUnderflow => STACK_UNDERFLOW,
            Self::OutOfMemory => OUT_OF_MEMORY,
        }
    }
}
