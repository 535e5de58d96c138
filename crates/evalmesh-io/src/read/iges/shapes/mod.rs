//! Entities that have a shape, read as faces and curves.

mod analytic;
mod boundary;
mod conics;
mod curves;
mod faces;
mod loops;
mod mend;
mod splines;
mod surfaces;

use evalmesh::mesh::Face;

use super::fault::Result;
use super::file::Entity;
use super::geometry::frame::Frame;
use super::geometry::{Curve, spline};
use super::structure::Role;

#[derive(Clone)]
pub enum Shape {
    Face(Box<Face>),
    Curves(Vec<Curve>),
}

impl Shape {
    pub fn read(entity: Entity<'_>) -> Result<Self> {
        match Role::of(entity) {
            Role::Face => Ok(Self::Face(Box::new(faces::face(entity)?))),
            Role::Curve => {
                Ok(Self::Curves(curves::paths(entity)?.into_iter().map(|path| path.curve).collect()))
            }
            _ => Err(entity.is_not("a kind of shape")),
        }
    }

    /// Moves it into place, and turns a face over if asked.
    pub fn placed(mut self, frame: &Frame, is_reversed: bool) -> Result<Self> {
        match &mut self {
            Self::Face(face) => {
                if *frame != Frame::IDENTITY {
                    face.surface = spline::moved(face.surface.clone(), frame)?;
                }
                // A mirror turns a face over by itself.
                if is_reversed != (frame.determinant() < 0.) {
                    face.surface = spline::transposed(&face.surface)?;
                    for curve in face.loops.iter_mut().flat_map(|boundary| &mut boundary.curves) {
                        *curve = spline::mapped(curve, |[u, v]| [v, u])?;
                    }
                }
            }
            Self::Curves(curves) => {
                for curve in curves {
                    *curve = spline::mapped(curve, |point| frame.point(point))?;
                }
            }
        }
        Ok(self)
    }
}

/// The map from an entity's own coordinates to those of what refers to it. A transform (124) may have one too.
pub fn frame(entity: Entity<'_>) -> Result<Frame> {
    if entity.transform == 0 {
        return Ok(Frame::IDENTITY);
    }
    transform(entity.follow(entity.transform.into())?)
}

pub fn transform(entity: Entity<'_>) -> Result<Frame> {
    let rows = entity.read_as(124, "a transform", |p| Ok([p.reals::<4>()?, p.reals()?, p.reals()?]))?;
    let column = |c: usize| rows.map(|row| row[c]);
    Ok(frame(entity)?.after(&Frame { origin: column(3), axes: [0, 1, 2].map(column) }))
}
