//! The exceptions, and the core's errors as exceptions.

use std::fmt::Display;
use std::io;

use evalmesh::{gl, nurbs};
use evalmesh_io::ErrorKind;
use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    evalmesh,
    FileError,
    PyValueError,
    "A file breaks its format's rules, or cannot hold a mesh."
);
create_exception!(evalmesh, MeshError, PyValueError, "A model cannot be meshed as asked.");
create_exception!(
    evalmesh.gl,
    Error,
    PyValueError,
    "OpenGL refuses a call. `code` is what `glGetError` would give."
);

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn of_shape(error: nurbs::Error) -> PyErr {
    match error {
        nurbs::Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// A fault of the system becomes the `OSError` of its kind. A `filename` would change its message, so it has none.
pub fn of_file(error: evalmesh_io::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => {
            // Python's `errno` is not the system's number on Windows.
            let errno = error.raw_os_error().filter(|_| cfg!(unix));
            with_attribute(io::Error::new(kind, error).into(), "errno", errno)
        }
        _ => FileError::new_err(error.to_string()),
    }
}

pub fn of_gl(error: gl::Error) -> PyErr {
    with_attribute(Error::new_err(error.to_string()), "code", error.code())
}

fn with_attribute(exception: PyErr, name: &str, value: impl for<'py> IntoPyObject<'py>) -> PyErr {
    Python::attach(|py| exception.value(py).setattr(name, value).err().unwrap_or(exception))
}

/// A shape as numpy prints it.
pub fn axes(shape: &[usize]) -> String {
    let sides = Vec::from_iter(shape.iter().map(usize::to_string));
    format!("({}{})", sides.join(", "), if shape.len() == 1 { "," } else { "" })
}
