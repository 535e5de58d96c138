//! A model, from Python's faces and wires.

use std::hint::black_box;

use evalmesh::mesh as core;
use evalmesh::nurbs::{Curve, Surface};
use pyo3::prelude::*;

use crate::arrays::room;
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
}

impl<const N: usize> Spline<N> for Curve<f64, N> {
    fn of(member: Member<f64, N>) -> Option<Self> {
        match member {
            Member::Curve(curve) => Some(curve.into()),
            Member::Spline(curve) => Some(curve),
            _ => None,
        }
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
}

impl Map {
    fn each<S: Spline<N>, const N: usize>(&self, mut each: impl FnMut(S)) -> PyResult<()>
    where
        Space: Has<N>,
    {
        let mismatch = || invalid("a curve and a surface cannot stand for each other");
        self.shape.get().members(|member| S::of(member).map(&mut each).ok_or_else(mismatch))
    }

    /// More than the bytes that its members take in a model, if each comes with a copy of the `others` and a name.
    fn footprint<'a>(&self, others: impl Iterator<Item = &'a Self>, name: &Option<String>) -> usize {
        /// A control point is held as itself, in the three nets of a patch, and among the knots.
        const POINT: usize = 5 * size_of::<[f64; 4]>();
        const SPLINE: usize = 1 << 10;
        let times = |map: &Self, extra: usize| {
            let [members, points] = map.shape.get().size();
            members.saturating_mul(extra.saturating_add(SPLINE + POINT * points))
        };
        let own = size_of::<core::Face>() + name.as_ref().map_or(0, String::len);
        times(self, others.map(|other| times(other, 0)).fold(own, usize::saturating_add))
    }
}

/// An attribute map, which serves every member of a batch.
fn attribute<S: Spline<N>, const N: usize>(map: &Option<Map>) -> PyResult<Option<S>>
where
    Space: Has<N>,
{
    let mut last = None;
    map.iter().try_for_each(|map| map.each(|spline| last = Some(spline)))?;
    Ok(last)
}

/// Puts a model together, or raises `MemoryError`.
pub fn assemble(faces: &[Face], wires: &[Wire]) -> PyResult<core::Model> {
    // A batch grows many times over, in small blocks whose refusal would end the process. So we ask for all at once.
    let footprints = faces.iter().map(Face::footprint).chain(wires.iter().map(Wire::footprint));
    black_box(room::<u8>(footprints.fold(0, usize::saturating_add))?);
    let mut model = core::Model::default();
    model.faces = room(faces.iter().map(|face| face.surface.shape.get().size()[0]).sum())?;
    model.curves = room(wires.iter().map(|wire| wire.curve.shape.get().size()[0]).sum())?;
    faces.iter().try_for_each(|face| face.add_to(&mut model.faces))?;
    wires.iter().try_for_each(|wire| wire.add_to(&mut model.curves))?;
    Ok(model)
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
    fn footprint(&self) -> usize {
        let trims = self.loops.iter().flat_map(|chain| &chain.curves);
        let maps = [&self.normal, &self.texture, &self.color].into_iter().flatten();
        self.surface.footprint(trims.chain(maps), &self.name)
    }

    /// Adds a face for each member of the surface's batch.
    fn add_to(&self, faces: &mut Vec<core::Face>) -> PyResult<()> {
        let chain = |chain: &Loop| {
            let mut curves = Vec::new();
            chain.curves.iter().try_for_each(|map| map.each(|curve| curves.push(curve)))?;
            Ok(if chain.is_hole { core::Loop::hole(curves) } else { core::Loop::outer(curves) })
        };
        let loops = self.loops.iter().map(chain).collect::<PyResult<Vec<_>>>()?;
        let maps = (attribute(&self.normal)?, attribute(&self.texture)?, attribute(&self.color)?);
        self.surface.each(|surface: Surface<f64, 3>| {
            let mut face = core::Face::new(surface);
            (face.name, face.part, face.tint, face.loops) =
                (self.name.clone(), self.part, self.tint, loops.clone());
            (face.normal, face.texture, face.color) = maps.clone();
            faces.push(face);
        })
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
    fn footprint(&self) -> usize {
        self.curve.footprint([&self.normal, &self.texture, &self.color].into_iter().flatten(), &self.name)
    }

    /// Adds a wire for each member of the curve's batch.
    fn add_to(&self, wires: &mut Vec<core::Wire>) -> PyResult<()> {
        let maps = (attribute(&self.normal)?, attribute(&self.texture)?, attribute(&self.color)?);
        self.curve.each(|curve: Curve<f64, 3>| {
            let mut wire = core::Wire::new(curve);
            wire.name.clone_from(&self.name);
            (wire.normal, wire.texture, wire.color) = maps.clone();
            wires.push(wire);
        })
    }
}
