//! The arrays that an evaluation fills: new ones, or the caller's `out`.

use std::ops::Range;

use numpy::prelude::*;
use numpy::{BorrowError, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::member::Layout;
use super::sink::Sink;
use crate::arrays::{Number, empty};
use crate::errors::{axes, invalid};

/// In the order of a [`Sink`].
const QUANTITIES: [&str; 4] = ["position", "normal", "du", "dv"];

/// The quantities that `what` names, as places in a [`Sink`]. One name gives an array, and a sequence a tuple.
pub struct Wanted {
    places: Vec<usize>,
    bare: bool,
}

impl Wanted {
    pub fn new<T>(what: &Bound<'_, PyAny>, layout: &Layout<T>) -> PyResult<Self> {
        let mut wanted = Self { places: Vec::with_capacity(4), bare: what.is_instance_of::<PyString>() };
        if wanted.bare {
            wanted.add(what, layout)?;
        } else {
            let names =
                items(what).ok_or_else(|| PyTypeError::new_err("what must be a name or a tuple of names"))?;
            names.iter().try_for_each(|name| wanted.add(&name, layout))?;
        }
        Ok(wanted)
    }

    fn add<T>(&mut self, name: &Bound<'_, PyAny>, layout: &Layout<T>) -> PyResult<()> {
        let (name, is_curve) = (name.extract::<&str>()?, layout.counts.len() == 1);
        let cause = match QUANTITIES.iter().position(|&known| known == name) {
            None | Some(1 | 3) if is_curve => format!("a curve has 'position' and 'du', not '{name}'"),
            None => format!("a surface has 'position', 'normal', 'du' and 'dv', not '{name}'"),
            Some(1) if layout.dimension != 3 => {
                format!("normals need 3 dimensions, not {}; ask for what='position'", layout.dimension)
            }
            Some(place) if self.places.contains(&place) => format!("what names '{name}' twice"),
            Some(place) => {
                self.places.push(place);
                return Ok(());
            }
        };
        Err(invalid(cause))
    }

    /// Picks out the wanted ones from a slice for each quantity.
    pub fn sink<'a, T>(&self, memory: impl IntoIterator<Item = &'a mut [T]>) -> Sink<'a, T> {
        let mut sink = Sink::default();
        self.places.iter().zip(memory).for_each(|(&place, values)| sink[place] = values);
        sink
    }

    /// What the call returns, given the array for each of the names in turn.
    pub fn answer<'py, A>(
        &self,
        py: Python<'py>,
        mut array: impl FnMut(usize) -> Bound<'py, A>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if self.bare {
            return Ok(array(0).into_any());
        }
        Ok(PyTuple::new(py, (0..self.places.len()).map(|k| array(k).into_any()))?.into_any())
    }

    /// An array of this shape for each quantity.
    pub fn arrays<'py, T: Number>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyArrayDyn<T>>>> {
        let count = self.places.len();
        match out {
            None => (0..count).map(|_| empty(py, shape)).collect(),
            Some(out) if self.bare => Ok(vec![checked(out, shape)?]),
            Some(out) => match items(out) {
                Some(arrays) if arrays.len() == count => {
                    arrays.iter().map(|out| checked(&out, shape)).collect()
                }
                _ => Err(PyTypeError::new_err(format!(
                    "out must be a tuple with an array for each of {count} results"
                ))),
            },
        }
    }
}

/// Has `work` write all of each array, in C order. One that lies otherwise in memory gets a copy afterwards.
pub fn fill<T: Number>(
    wanted: &Wanted,
    arrays: &[Bound<'_, PyArrayDyn<T>>],
    inputs: [&[T]; 2],
    work: impl FnOnce(Sink<'_, T>) -> PyResult<()>,
) -> PyResult<()> {
    let mut memory = Vec::with_capacity(arrays.len());
    for (k, array) in arrays.iter().enumerate() {
        let is_direct = array.is_c_contiguous() && array.is_aligned();
        for other in &arrays[..k] {
            if shares_memory(array, other)? {
                return Err(invalid("the arrays of out overlap"));
            }
        }
        if is_direct && inputs.iter().any(|input| overlap(span(array), input.as_ptr_range())) {
            return Err(invalid("out overlaps the parameters"));
        }
        let direct = if is_direct { array.clone() } else { empty(array.py(), array.shape())? };
        memory.push(direct.try_into_readwrite().map_err(|error| match error {
            BorrowError::NotWriteable => invalid("out is read-only"),
            _ => invalid("out is in use by another thread"),
        })?);
    }
    work(wanted.sink(memory.iter_mut().map(|array| array.as_slice_mut().unwrap_or_default())))?;
    let mut copies = memory.iter().zip(arrays).filter(|(direct, array)| !direct.is(array));
    copies.try_for_each(|(direct, array)| direct.copy_to(array))
}

fn items<'py>(sequence: &Bound<'py, PyAny>) -> Option<Bound<'py, PyTuple>> {
    sequence.cast().ok().cloned().or_else(|| sequence.cast::<PyList>().ok().map(|list| list.to_tuple()))
}

fn checked<'py, T: Number>(out: &Bound<'py, PyAny>, shape: &[usize]) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let Ok(array) = out.cast::<PyArrayDyn<T>>() else {
        let found = match out.cast::<PyUntypedArray>() {
            Ok(array) => array.dtype().to_string(),
            Err(_) => out.get_type().name()?.to_string(),
        };
        let expected = numpy::dtype::<T>(out.py());
        return Err(PyTypeError::new_err(format!("out must be an array of {expected}, not {found}")));
    };
    if array.shape() != shape {
        return Err(invalid(format!("out must have shape {}, not {}", axes(shape), axes(array.shape()))));
    }
    Ok(array.clone())
}

fn shares_memory<T: Number>(a: &Bound<'_, PyArrayDyn<T>>, b: &Bound<'_, PyArrayDyn<T>>) -> PyResult<bool> {
    /// Views of one vertex buffer take a few steps to tell apart, but contrived ones could take for ever.
    const MAX_WORK: u32 = 1 << 20;
    if a.is_contiguous() && b.is_contiguous() {
        return Ok(overlap(span(a), span(b)));
    }
    let py = a.py();
    py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "shares_memory"), (a, b, MAX_WORK))?.extract()
}

/// The memory of a contiguous array. The `numpy` crate's own check misses two arrays on one foreign buffer.
fn span<T: Number>(array: &Bound<'_, PyArrayDyn<T>>) -> Range<*const T> {
    array.data().cast_const()..array.data().wrapping_add(array.len())
}

fn overlap<T>(a: Range<*const T>, b: Range<*const T>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}
