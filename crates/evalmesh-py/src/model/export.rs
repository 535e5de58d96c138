//! A model's faces and wires, as the fields of Python's.

use evalmesh::mesh as core;
use evalmesh::nurbs::{Curve, Homogeneous, Knots, Surface};
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

/// The control points, whether they are homogeneous, and the knots and the domain of each axis.
type Exported<'py> = (Bound<'py, PyArrayDyn<f64>>, bool, Vec<Vec<f64>>, Vec<[f64; 2]>);

trait Export {
    fn export<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>>;
}

impl<const N: usize> Export for Curve<f64, N> {
    fn export<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>> {
        export(py, std::slice::from_ref(self.knots()), self.weighted_points(), self.is_rational())
    }
}

impl<const N: usize> Export for Surface<f64, N> {
    fn export<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>> {
        export(py, self.knots(), self.weighted_points(), self.is_rational())
    }
}

fn export<'py, const N: usize>(
    py: Python<'py>,
    axes: &[Knots<f64>],
    points: impl Iterator<Item = Homogeneous<f64, N>>,
    rational: bool,
) -> PyResult<Exported<'py>> {
    let values = points.flat_map(|point| point.weighted.into_iter().chain(rational.then_some(point.weight)));
    let shape = Vec::from_iter(axes.iter().map(Knots::count).chain([N + usize::from(rational)]));
    let (knots, domain) = axes.iter().map(|axis| (axis.values().to_vec(), axis.domain())).unzip();
    Ok((PyArray1::from_iter(py, values).reshape(shape)?, rational, knots, domain))
}

/// The fields that faces and wires share.
fn shared_fields<'py>(
    py: Python<'py>,
    name: &Option<String>,
    (normal, texture, color): (&Option<impl Export>, &Option<impl Export>, &Option<impl Export>),
) -> PyResult<Bound<'py, PyDict>> {
    let fields = [
        ("normal", normal.as_ref().map(|map| map.export(py)).transpose()?),
        ("texture", texture.as_ref().map(|map| map.export(py)).transpose()?),
        ("color", color.as_ref().map(|map| map.export(py)).transpose()?),
    ]
    .into_py_dict(py)?;
    fields.set_item("name", name).map(|()| fields)
}

pub fn face_fields<'py>(py: Python<'py>, face: &core::Face) -> PyResult<Bound<'py, PyDict>> {
    let chain = |chain: &core::Loop| {
        Ok((chain.curves.iter().map(|curve| curve.export(py)).collect::<PyResult<Vec<_>>>()?, chain.is_hole))
    };
    let fields = shared_fields(py, &face.name, (&face.normal, &face.texture, &face.color))?;
    fields.set_item("surface", face.surface.export(py)?)?;
    fields.set_item("loops", face.loops.iter().map(chain).collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("part", face.part)?;
    fields.set_item("tint", face.tint.map(<(f64, f64, f64, f64)>::from))?;
    Ok(fields)
}

pub fn wire_fields<'py>(py: Python<'py>, wire: &core::Wire) -> PyResult<Bound<'py, PyDict>> {
    let fields = shared_fields(py, &wire.name, (&wire.normal, &wire.texture, &wire.color))?;
    fields.set_item("curve", wire.curve.export(py)?).map(|()| fields)
}
