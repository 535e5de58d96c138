//! Between numpy's arrays and the core's vectors.

use evalmesh::bezier::Real;
use numpy::ndarray::Array2;
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArrayDyn, PyReadonlyArrayDyn};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors::{axes, invalid};

/// `f32` or `f64`.
pub trait Number: Real + Element + Into<f64> {}

impl Number for f32 {}
impl Number for f64 {}

/// Unlike the constructors of the `numpy` crate, this raises `MemoryError` instead of panicking.
pub fn empty<'py, T: Number>(py: Python<'py>, shape: &[usize]) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array =
        EMPTY.import(py, "numpy", "empty")?.call1((PyTuple::new(py, shape)?, numpy::dtype::<T>(py)))?;
    Ok(array.cast_into()?)
}

/// Gives a vector's memory to an array of `N` columns.
pub fn give<T: Element, const N: usize>(py: Python<'_>, rows: Vec<[T; N]>) -> Bound<'_, PyArray2<T>> {
    let table = Array2::from_shape_vec((rows.len(), N), rows.into_flattened());
    table.expect("the shape is the vector's own").into_pyarray(py)
}

/// An aligned, C-contiguous array. The package converts anything else, so that one rule says what a number is.
pub fn take<'py, T: Element>(given: &Bound<'py, PyAny>, name: &str) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let array = match given.cast::<PyArrayDyn<T>>() {
        Ok(array) if array.is_c_contiguous() && array.is_aligned() => array.clone(),
        _ => {
            let (package, dtype) = (given.py().import("evalmesh._arrays")?, numpy::dtype::<T>(given.py()));
            let convert = if dtype.kind() == b'f' { "real" } else { "indices" };
            package.call_method1(convert, (given, name, dtype))?.cast_into()?
        }
    };
    array.try_into_readonly().map_err(|_| invalid(format!("another thread is writing to {name}")))
}

/// An empty vector with room for `len` values, or `MemoryError`.
pub fn room<T>(len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values
        .try_reserve_exact(len)
        .map_err(|_| PyMemoryError::new_err("unable to allocate a copy of the array"))?;
    Ok(values)
}

/// As `to_vec`, but it raises `MemoryError` instead of ending the process.
pub fn copy<T: Copy>(values: &[T]) -> PyResult<Vec<T>> {
    let mut copy = room(values.len())?;
    copy.extend_from_slice(values);
    Ok(copy)
}

/// The rows of an attribute that is an array of `N` columns.
pub fn rows<T: Element + Copy, const N: usize>(
    owner: &Bound<'_, PyAny>,
    name: &str,
) -> PyResult<Vec<[T; N]>> {
    let array = take::<T>(&owner.getattr(name)?, name)?;
    match array.shape() {
        &[_, columns] if columns == N => copy(array.as_slice()?.as_chunks().0),
        shape => Err(invalid(format!("{name} must have shape (n, {N}), not {}", axes(shape)))),
    }
}
