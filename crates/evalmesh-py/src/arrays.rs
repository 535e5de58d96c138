//! Between numpy's arrays and the core's vectors.

use std::borrow::Cow;

use evalmesh::bezier::Real;
use numpy::ndarray::Array2;
use numpy::prelude::*;
use numpy::{AllowTypeChange, Element, PyArray2, PyArrayDyn, PyArrayLikeDyn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors::{axes, invalid};

/// `f32` or `f64`.
pub trait Number: Real + Element + Into<f64> {}

impl Number for f32 {}
impl Number for f64 {}

/// Anything that numpy can make an array of `T` from.
pub type ArrayLike<'py, T> = PyArrayLikeDyn<'py, T, AllowTypeChange>;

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

/// The values in C order, however they lie in memory.
pub fn flat<'a, T: Element + Copy>(array: &'a ArrayLike<'_, T>) -> PyResult<Cow<'a, [T]>> {
    if array.is_c_contiguous() && array.is_aligned() {
        return Ok(array.as_slice()?.into());
    }
    Ok(array.cast_array::<T>(false)?.to_vec()?.into())
}

/// The rows of an attribute that is an array of `N` columns.
pub fn rows<T, const N: usize>(owner: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<[T; N]>>
where
    T: Element + bytemuck::Pod,
    [T; N]: bytemuck::Pod,
    for<'a, 'py> ArrayLike<'py, T>: FromPyObject<'a, 'py, Error = PyErr>,
{
    let array: ArrayLike<'_, T> = owner.getattr(name)?.extract()?;
    match array.shape() {
        &[_, columns] if columns == N => Ok(bytemuck::cast_slice(&flat(&array)?).into()),
        shape => Err(invalid(format!("{name} must have shape (n, {N}), not {}", axes(shape)))),
    }
}
