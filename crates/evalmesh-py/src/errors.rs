//! The exceptions, and the core's errors as exceptions.

use std::fmt::Display;
use std::io;

use evalmesh::gl;
use evalmesh_io::ErrorKind;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{create_exception, intern};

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

/// A fault of the system becomes the `OSError` of its kind.
pub fn of_file(error: evalmesh_io::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, error).into(),
        _ => FileError::new_err(error.to_string()),
    }
}

pub fn of_gl(error: gl::Error) -> PyErr {
    Python::attach(|py| {
        let exception = Error::new_err(error.to_string());
        exception.value(py).setattr(intern!(py, "code"), error.code()).err().unwrap_or(exception)
    })
}

/// A shape as numpy prints it.
pub fn axes(shape: &[usize]) -> String {
    let sides = Vec::from_iter(shape.iter().map(usize::to_string));
    format!("({}{})", sides.join(", "), if shape.len() == 1 { "," } else { "" })
}
