//! GLU's calls, and the brackets that they must keep.

use std::collections::VecDeque;

use super::enums::*;
use super::net::{CURVE_KNOTS, Kind, Net, Role, read_polyline};
use super::object::Object;
use super::properties::Properties;
use super::{Camera, Error, Tessellation};
use crate::gl::Enum;
use crate::mesh::apart::Mesher;
use crate::nurbs::Curve;

/// A `GLUnurbs`.
///
/// A curve or surface gives nothing if any of its data is refused. A bracket that is left open is an error too, but it
/// is then closed, and gives what it would have given.
#[derive(Default)]
pub struct Nurbs {
    properties: Properties,
    camera: Option<Camera>,
    ask_gl: Option<fn() -> Option<Camera>>,
    curve: Option<Object>,
    surface: Option<Object>,
    /// The pieces so far of the surface's open loop.
    trim: Option<Vec<Curve<f64, 2>>>,
    mesher: Mesher,
    done: VecDeque<Tessellation>,
}

impl Nurbs {
    /// `gluNewNurbsRenderer`
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives [`AUTO_LOAD_MATRIX`] a GL to ask for its matrices. The answer is `None` if no context is current.
    #[must_use]
    pub fn with_gl(self, ask: fn() -> Option<Camera>) -> Self {
        Self { ask_gl: Some(ask), ..self }
    }

    /// The earliest curve or surface that has been completed and not yet taken. A culled one is not among them.
    pub fn take(&mut self) -> Option<Tessellation> {
        self.done.pop_front()
    }

    /// Whether the mode is [`NURBS_RENDERER`], in which output is for a GL to draw and not for the callbacks.
    pub fn renders(&self) -> bool {
        self.properties.mode == NURBS_RENDERER
    }

    /// `gluNurbsProperty`. Tolerances and steps must be positive.
    pub fn set_property(&mut self, property: Enum, value: f32) -> Result<(), Error> {
        self.properties.set(property, value)
    }

    /// `gluGetNurbsProperty`
    pub fn property(&self, property: Enum) -> Result<f32, Error> {
        self.properties.get(property)
    }

    /// `gluLoadSamplingMatrices`
    pub fn load_sampling_matrices(&mut self, camera: Camera) {
        self.camera = Some(camera);
    }

    /// `gluBeginCurve`
    pub fn begin_curve(&mut self) -> Result<(), Error> {
        let unended = self.end_curve() != Err(Error::NoCurve);
        self.curve = Some(Object::default());
        if unended { Err(Error::CurveLeftOpen) } else { Ok(()) }
    }

    /// `gluNurbsCurve`. Outside any bracket it is a whole curve.
    pub fn curve(
        &mut self,
        knots: &[f32],
        stride: i32,
        points: &[f32],
        order: i32,
        target: Enum,
    ) -> Result<(), Error> {
        let read = |kind| Ok((kind, Net::read(kind, [knots, CURVE_KNOTS], [stride, 0], points, [order, 1])?));
        let map = Kind::new(target).and_then(read);
        if self.trim.is_none() {
            return self.add_map(false, map);
        }
        self.add_piece(map.and_then(|(kind, net)| match kind.role {
            Role::Trim => Ok(Some(Curve(net.into_spline().map_err(|_| Error::BadTrimCurve)?))),
            _ => Err(Error::NotATrimType),
        }))
    }

    /// `gluEndCurve`
    pub fn end_curve(&mut self) -> Result<(), Error> {
        let curve = self.curve.take().ok_or(Error::NoCurve)?;
        // A piece of a trimming loop may have a bracket of its own, which changes nothing.
        if self.trim.is_some() { Ok(()) } else { self.finish(false, curve) }
    }

    /// `gluBeginSurface`
    pub fn begin_surface(&mut self) -> Result<(), Error> {
        let unended = self.end_surface() != Err(Error::NoSurface);
        self.surface = Some(Object::default());
        if unended { Err(Error::SurfaceLeftOpen) } else { Ok(()) }
    }

    /// `gluNurbsSurface`, with each pair given as u and then v. Outside a bracket it is a whole surface.
    pub fn surface(
        &mut self,
        knots: [&[f32]; 2],
        strides: [i32; 2],
        points: &[f32],
        orders: [i32; 2],
        target: Enum,
    ) -> Result<(), Error> {
        let read = |kind| Ok((kind, Net::read(kind, knots, strides, points, orders)?));
        self.add_map(true, Kind::new(target).and_then(read))
    }

    /// `gluEndSurface`
    pub fn end_surface(&mut self) -> Result<(), Error> {
        let unended = self.end_trim() != Err(Error::NoTrim);
        let surface = self.surface.take().ok_or(Error::NoSurface)?;
        let finished = self.finish(true, surface);
        if unended { Err(Error::SurfaceEndsInTrim) } else { finished }
    }

    /// `gluBeginTrim`
    pub fn begin_trim(&mut self) -> Result<(), Error> {
        if self.surface.is_none() {
            return Err(Error::TrimOutsideSurface);
        }
        let unended = self.end_trim() != Err(Error::NoTrim);
        self.trim = Some(Vec::new());
        if unended { Err(Error::TrimLeftOpen) } else { Ok(()) }
    }

    /// `gluPwlCurve`
    pub fn pwl_curve(&mut self, count: i32, points: &[f32], stride: i32, target: Enum) -> Result<(), Error> {
        let piece = Kind::new(target).and_then(|kind| match kind.role {
            Role::Trim => read_polyline(kind, count, points, stride),
            _ => Err(Error::MisusedTrimType),
        });
        self.add_piece(piece.and_then(|points| match points.len() {
            _ if self.trim.is_none() => Err(Error::PwlOutsideTrim),
            0 | 1 => Ok(None),
            _ => Curve::polyline(&points).map(Some).map_err(Error::of_spline),
        }))
    }

    /// `gluEndTrim`
    pub fn end_trim(&mut self) -> Result<(), Error> {
        let pieces = self.trim.take().ok_or(Error::NoTrim)?;
        match self.surface.as_mut().filter(|surface| !surface.spoilt) {
            Some(surface) => surface.accept(|surface| surface.loops.add(pieces)),
            None => Ok(()),
        }
    }

    fn add_piece(&mut self, piece: Result<Option<Curve<f64, 2>>, Error>) -> Result<(), Error> {
        match (&mut self.surface, &mut self.trim) {
            (Some(surface), Some(pieces)) => surface.accept(|_| piece.map(|piece| pieces.extend(piece))),
            _ => piece.map(drop),
        }
    }

    fn add_map(&mut self, is_surface: bool, map: Result<(Kind, Net), Error>) -> Result<(), Error> {
        let add = |object: &mut Object| match map? {
            (kind, net) if kind.is_surface == is_surface => object.add(kind.role, net),
            _ => Err(Error::UnknownType),
        };
        if let Some(object) = if is_surface { &mut self.surface } else { &mut self.curve } {
            return object.accept(add);
        }
        let mut object = Object::default();
        add(&mut object)?;
        self.finish(is_surface, object)
    }

    fn finish(&mut self, is_surface: bool, object: Object) -> Result<(), Error> {
        if object.spoilt {
            return Ok(());
        }
        let (shape, properties) = (object.into_shape()?, &self.properties);
        let in_pixels = properties.is_in_pixels();
        if properties.auto_load && (in_pixels || properties.culling) {
            self.camera = self.ask_gl.and_then(|ask| ask()).or(self.camera);
            if in_pixels && self.camera.is_none() {
                return Err(Error::NoMatrices);
            }
        }
        if properties.culling && self.camera.as_ref().is_some_and(|camera| camera.culls(&shape.positions)) {
            return Ok(());
        }
        let sampling = properties.sampling(self.camera.as_ref().filter(|_| in_pixels).map(Camera::view));
        let domain = shape.positions.domain();
        let (mesh, maps) = shape.mesh(is_surface, &mut self.mesher, &sampling)?;
        self.done.extend(Tessellation::new(mesh, domain, maps, is_surface.then_some(properties.display)));
        Ok(())
    }
}
