//! Faces and wires, from Python's objects and back to their fields.

use evalmesh::mesh as core;
use evalmesh::nurbs::{Curve, Homogeneous, Knots, Surface};
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::invalid;
use crate::shape::{Has, Member, Shape, Space};

/// One of the package's curves or surfaces.
#[derive(FromPyObject)]
pub struct Map {
    #[pyo3(attribute("_native"))]
    shape: Py<Shape>,
}

/// A spline of the core, which is what a model holds.
trait Spline<const N: usize>: Sized {
    fn of(member: Member<f64, N>) -> Option<Self>;
    fn export<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>>;
}

impl<const N: usize> Spline<N> for Curve<f64, N> {
    fn of(member: Member<f64, N>) -> Option<Self> {
        match member {
            Member::Curve(curve) => Some(curve.into()),
            Member::Spline(curve) => Some(curve),
            _ => None,
        }
    }

    fn export<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>> {
        export(py, std::slice::from_ref(self.knots()), self.weighted_points(), self.is_rational())
    }
}

impl<const N: usize> Spline<N> for Surface<f64, N> {
    fn of(member: Member<f64, N>) -> Option<Self> {
        match member {
            Member::Patch(patch) => Some(patch.into()),
            Member::Surface(surface) => Some(surface),
            _ => None,
        }
    }

    fn export<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>> {
        export(py, self.knots(), self.weighted_points(), self.is_rational())
    }
}

impl Map {
    fn all<S: Spline<N>, const N: usize>(&self) -> PyResult<Vec<S>>
    where
        Space: Has<N>,
    {
        let members = self.shape.get().members()?.into_iter().map(S::of);
        members
            .collect::<Option<_>>()
            .ok_or_else(|| invalid("a curve and a surface cannot stand for each other"))
    }
}

/// An attribute map, which serves every member of a batch.
fn attribute<S: Spline<N>, const N: usize>(map: Option<Map>) -> PyResult<Option<S>>
where
    Space: Has<N>,
{
    Ok(map.map(|map| map.all()).transpose()?.and_then(|mut all| all.pop()))
}

#[derive(FromPyObject)]
struct Loop {
    curves: Vec<Map>,
    is_hole: bool,
}

#[derive(FromPyObject)]
pub struct Face {
    surface: Map,
    loops: Vec<Loop>,
    name: Option<String>,
    part: usize,
    tint: Option<[f64; 4]>,
    normal: Option<Map>,
    texture: Option<Map>,
    color: Option<Map>,
}

impl Face {
    /// Adds a face for each member of the surface's batch.
    pub fn add_to(self, faces: &mut Vec<core::Face>) -> PyResult<()> {
        let chain = |Loop { curves, is_hole }| {
            let curves = curves.iter().map(Map::all).collect::<PyResult<Vec<_>>>()?.concat();
            Ok(if is_hole { core::Loop::hole(curves) } else { core::Loop::outer(curves) })
        };
        let loops = self.loops.into_iter().map(chain).collect::<PyResult<Vec<_>>>()?;
        let maps = (attribute(self.normal)?, attribute(self.texture)?, attribute(self.color)?);
        for surface in self.surface.all::<Surface<f64, 3>, 3>()? {
            let mut face = core::Face::new(surface);
            (face.name, face.part, face.tint, face.loops) =
                (self.name.clone(), self.part, self.tint, loops.clone());
            (face.normal, face.texture, face.color) = maps.clone();
            faces.push(face);
        }
        Ok(())
    }
}

#[derive(FromPyObject)]
pub struct Wire {
    curve: Map,
    name: Option<String>,
    normal: Option<Map>,
    texture: Option<Map>,
    color: Option<Map>,
}

impl Wire {
    /// Adds a wire for each member of the curve's batch.
    pub fn add_to(self, wires: &mut Vec<core::Wire>) -> PyResult<()> {
        let maps = (attribute(self.normal)?, attribute(self.texture)?, attribute(self.color)?);
        for curve in self.curve.all::<Curve<f64, 3>, 3>()? {
            let mut wire = core::Wire::new(curve);
            wire.name.clone_from(&self.name);
            (wire.normal, wire.texture, wire.color) = maps.clone();
            wires.push(wire);
        }
        Ok(())
    }
}

/// The control points, whether they are homogeneous, and the knots and the domain of each axis.
type Exported<'py> = (Bound<'py, PyArrayDyn<f64>>, bool, Vec<Vec<f64>>, Vec<[f64; 2]>);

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
    (normal, texture, color): (&Option<impl Spline<3>>, &Option<impl Spline<2>>, &Option<impl Spline<4>>),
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
