//! A curve or a surface, between its Begin and its End.

use super::Error;
use super::net::{Net, Role};
use super::trim::Loops;
use crate::gl::Attribute;
use crate::mesh::apart::{Mesher, Sampling};
use crate::mesh::{self, Face, Fault, Loop, Mesh, Model, Wire};
use crate::nurbs::{Curve, Surface};

/// The map of each [`Attribute`] that has one.
pub type Maps = [Option<Surface<f64, 4>>; 4];

#[derive(Default)]
pub struct Object {
    positions: Option<Surface<f64, 3>>,
    maps: Maps,
    pub loops: Loops,
    /// Whether some of its data was refused. The rest would have the wrong shape or colour, so it gives nothing.
    pub spoilt: bool,
}

/// An object that has passed GLU's checks.
pub struct Shape {
    /// Cut down to the parameters that every map has.
    pub positions: Surface<f64, 3>,
    pub maps: Maps,
    pub loops: Vec<Loop>,
}

impl Object {
    /// Makes a change, whose failure spoils the object.
    pub fn accept(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        change(self).inspect_err(|_| self.spoilt = true)
    }

    pub fn add(&mut self, role: Role, net: Net) -> Result<(), Error> {
        let (is_refused, error) = match role {
            Role::Position => (self.positions.replace(net.into_spline()?).is_some(), Error::Positions),
            Role::Attribute(_) if !net.is_finite() => (true, Error::InvalidValue),
            Role::Attribute(attribute) => (
                self.maps[attribute as usize].replace(net.into_spline()?).is_some(),
                Error::RepeatedAttribute,
            ),
            Role::Trim => (true, Error::MisusedTrimType),
        };
        if is_refused { Err(error) } else { Ok(()) }
    }

    pub fn into_shape(self) -> Result<Shape, Error> {
        let mut positions = self.positions.ok_or(Error::Positions)?;
        for [u, v] in self.maps.iter().flatten().map(Surface::domain) {
            if positions.domain().iter().zip([u, v]).any(|(own, map)| own[0] < map[0] || map[1] < own[1]) {
                positions = positions.within(u, v).map_err(Error::of_spline)?;
            }
        }
        Ok(Shape { positions, maps: self.maps, loops: self.loops.finish()? })
    }
}

impl Shape {
    /// The mesh, which is empty for a surface with no area, and the maps that go with it.
    pub fn mesh(
        self,
        is_surface: bool,
        mesher: &mut Mesher,
        sampling: &Sampling,
    ) -> Result<(Mesh, Maps), Error> {
        let mut model = Model::default();
        if is_surface {
            let color = self.maps[Attribute::Color as usize].clone();
            model.faces.push(Face { loops: self.loops, color, ..Face::new(self.positions) });
        } else {
            model.curves.push(Wire::new(Curve(self.positions)));
        }
        match mesher.mesh(&model, sampling) {
            Ok(mesh) if mesh.positions.as_flattened().iter().any(|&x| (x as f32).is_infinite()) => {
                Err(Error::InvalidValue)
            }
            Ok(mesh) => Ok((mesh, self.maps)),
            Err(mesh::Error::Invalid { fault: Fault::NoArea, .. }) => Ok(Default::default()),
            Err(error) => Err(Error::of_mesh(error)),
        }
    }
}
