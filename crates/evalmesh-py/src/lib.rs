//! `evalmesh._native`, on which the Python package in `python/evalmesh` is built.
//!
//! The package has the public classes, their documentation and numpy's broadcasting. This side moves arrays in and
//! out of the core, and checks whatever a short call could not afford to check in Python.

mod arrays;
mod errors;
mod gl;
mod model;
mod shape;
mod threads;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        errors::{Error, FileError, MeshError},
        gl::Context,
        model::{Model, encode, render, write},
        shape::{Shape, periodic_knots},
        threads::after_fork,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `evalmesh` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| evalmesh_cli::run(arguments))
    }
}
