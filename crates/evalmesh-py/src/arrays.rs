//! Between numpy's arrays and the core's vectors.

use evalmesh::bezier::Real;
use numpy::ndarray::Array2;
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors::{axes, invalid};

/// The most that every version of numpy allows.
const MAX_AXES: usize = 32;

/// `f32` or `f64`.
pub trait Number: Real + Element + Into<f64> {}

impl Number for f32 {}
impl Number for f64 {}

/// Unlike the constructors of the `numpy` crate, this raises `MemoryError` instead of panicking.
pub fn empty<'py, T: Number>(py: Python<'py>, shape: &[usize]) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    /// So few values are quicker to clear than a call through Python is to make.
    const FEW: usize = 1 << 10;
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let len = shape.iter().fold(1_usize, |len, &side| len.saturating_mul(side));
    if (1..=FEW).contains(&len) && shape.len() <= MAX_AXES {
        return Ok(PyArrayDyn::zeros(py, shape, false));
    }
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
    // A subclass may have a mask.
    let is_plain = given.is_exact_instance_of::<PyUntypedArray>();
    let array = match given.cast::<PyArrayDyn<T>>() {
        Ok(array) if is_plain && array.is_c_contiguous() && array.is_aligned() => array.clone(),
        Ok(array) if is_plain => array.cast_array(false)?,
        _ => {
            let dtype = numpy::dtype::<T>(given.py());
            let convert = if dtype.kind() == b'f' { "real" } else { "indices" };
            helper(given.py(), convert)?.call1((given, name, dtype))?.cast_into()?
        }
    };
    array.try_into_readonly().map_err(|_| invalid(format!("another thread is writing to {name}")))
}

/// Ascending knots, or the ends of a domain, in a shape's precision, if that keeps them in their places.
pub fn narrow<T: Number>(values: &[f64], name: &str) -> Result<Vec<T>, String> {
    /// How far rounding may move one, as a share of the distance from the first to the last.
    const DRIFT: f64 = 1e-3;
    let most = DRIFT * values.first().zip(values.last()).map_or(0., |(first, last)| (last - first).abs());
    if most > 0. && values.iter().any(|&value| (T::of(value).wide() - value).abs() > most) {
        return Err(format!("float32 cannot hold {name}; move them nearer to 0, or give float64 points"));
    }
    Ok(values.iter().map(|&value| T::of(value)).collect())
}

/// A function of the package's `_arrays`.
pub fn helper<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    MODULE.get_or_try_init(py, || py.import("evalmesh._arrays").map(Bound::unbind))?.bind(py).getattr(name)
}

/// An empty vector with room for `len` values, or `MemoryError`.
pub fn room<T>(len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    let bytes = len.saturating_mul(size_of::<T>());
    let refusal = |_| PyMemoryError::new_err(format!("unable to allocate {bytes} bytes"));
    values.try_reserve_exact(len).map_err(refusal)?;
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
