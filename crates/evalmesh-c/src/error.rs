//! Why a call failed, as a code and as words.

use alloc::boxed::Box;
use alloc::ffi::CString;
use alloc::format;
use alloc::string::ToString;
use core::cell::{Cell, RefCell};
use core::ffi::c_char;
use core::fmt::Display;

#[cfg(feature = "std")]
use evalmesh::mesh;
use evalmesh::{bezier, gl, nurbs};

use crate::context::Handle;

/// `EVALMESH_NO_ERROR`, which is 0, or the code that `glGetError` would give.
pub type Code = u32;

/// The call succeeded.
pub const EVALMESH_NO_ERROR: Code = 0;

/// A bug in evalmesh stopped the call half-way. Free the context, and please report it.
pub const EVALMESH_INTERNAL_ERROR: Code = 0x10000;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Gl(#[from] gl::Error),
    #[error(transparent)]
    Nurbs(#[from] nurbs::Error),
    #[error("{0}")]
    Misuse(&'static str),
    /// One that names a part of a model, or that the mesher gave.
    #[error("{1}")]
    Worded(Code, Box<str>),
    #[error("a pointer is null")]
    Null,
    #[error("a callback cannot use the context that called it")]
    Busy,
    #[error("a callback returned {0:#06X}")]
    Stopped(Code),
    #[error("there is no draw number {0}")]
    NoSuchDraw(usize),
    #[error("16-bit indices cannot number {0} vertices")]
    TooManyVertices(usize),
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "there is no mesher"))]
    #[error("floats cannot keep the mesh's tolerance at coordinates of this size")]
    TooFineForFloats,
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "a panic aborts"))]
    #[error("evalmesh has a bug")]
    Panic,
}

impl Error {
    pub fn code(&self) -> Code {
        match *self {
            Self::Gl(error) => error.code(),
            Self::Nurbs(nurbs::Error::OutOfMemory) => gl::OUT_OF_MEMORY,
            Self::Null | Self::NoSuchDraw(_) | Self::Nurbs(_) | Self::Misuse(_) => gl::INVALID_VALUE,
            Self::Busy | Self::TooManyVertices(_) | Self::TooFineForFloats => gl::INVALID_OPERATION,
            Self::Stopped(code) | Self::Worded(code, _) => code,
            Self::Panic => EVALMESH_INTERNAL_ERROR,
        }
    }

    /// Names the part that holds the fault, outside any that is named already.
    pub fn within(self, part: impl Display) -> Self {
        Self::Worded(self.code(), format!("{part}: {self}").into())
    }
}

impl From<bezier::Error> for Error {
    fn from(error: bezier::Error) -> Self {
        Self::Nurbs(error.into())
    }
}

#[cfg(feature = "std")]
impl From<mesh::Error> for Error {
    fn from(error: mesh::Error) -> Self {
        use mesh::Error::{OutOfMemory, TooManyTriangles, TooManyVertices};
        let is_too_large = matches!(error, TooManyTriangles { .. } | TooManyVertices | OutOfMemory);
        Self::Worded(
            if is_too_large { gl::OUT_OF_MEMORY } else { gl::INVALID_VALUE },
            error.to_string().into(),
        )
    }
}

/// What a context remembers of its failures.
#[derive(Default)]
pub struct Log {
    /// The first since `evalmesh_get_error`.
    unread: Cell<Option<Error>>,
    /// The one that `evalmesh_get_error` last took.
    read: RefCell<Option<Error>>,
    /// The words last handed out.
    message: Cell<Option<CString>>,
}

impl Log {
    /// Allocates nothing, as the error may be a lack of memory.
    pub fn record(&self, error: Error) {
        self.unread.set(self.unread.take().or(Some(error)));
    }
}

/// `glGetError`: the first error since this was last called. Use it instead of checking every call.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_get_error(context: Handle) -> Code {
    let Some(context) = context else { return Error::Null.code() };
    context.log.read.replace(context.log.unread.take());
    context.log.read.borrow().as_ref().map_or(EVALMESH_NO_ERROR, Error::code)
}

/// The cause of what `evalmesh_get_error` last returned, such as "order 65 is outside 1 to 64". Never null.
/// The text lasts until this is called again or the context is freed.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_error_message(context: Handle) -> *const c_char {
    let Some(context) = context else { return c"the context is null".as_ptr() };
    let Some(error) = &*context.log.read.borrow() else { return c"no error".as_ptr() };
    let text = CString::new(error.to_string()).unwrap_or_default().into_raw();
    // SAFETY: `text` has just come from `into_raw`.
    context.log.message.set(Some(unsafe { CString::from_raw(text) }));
    text
}
