//! What is meshed: faces and curves, each with the maps that go with it.

use super::Facets;
use crate::nurbs::{Curve, Surface};

/// Faces and free curves in one coordinate system.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// The surfaces.
    pub faces: Vec<Face>,
    /// The curves that bound no face.
    pub curves: Vec<Wire>,
    /// Triangles that need no meshing.
    pub facets: Facets,
    /// The unit of length, if one is known.
    pub unit: Option<Unit>,
}

impl Model {
    /// Takes the free curves out, if there are surfaces too. Beside those they are mostly a CAD program's scaffolding.
    pub fn take_stray_curves(&mut self) -> Vec<Wire> {
        let has_only_curves = self.faces.is_empty() && self.facets.is_empty();
        if has_only_curves { Vec::new() } else { core::mem::take(&mut self.curves) }
    }
}

/// A surface and its attribute maps. As in OpenGL, each map takes the surface's (u, v) through its own domain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Face {
    /// Any text.
    pub name: Option<String>,
    /// The part of an assembly that it belongs to. Faces are sewn to those of their own part first.
    pub part: usize,
    /// One colour for all of it, as a colour map would give it. A writer makes it a material.
    pub tint: Option<[f64; 4]>,
    /// The positions.
    pub surface: Surface<f64, 3>,
    /// The loops that trim it, in any order. With none, the face is the whole surface.
    ///
    /// Outer loops and holes alternate as they nest. If the largest is a hole, the domain's border is the outer loop.
    pub loops: Vec<Loop>,
    /// Normals to use instead of the surface's own. They need not have unit length.
    pub normal: Option<Surface<f64, 3>>,
    /// Texture coordinates to use instead of (u, v).
    pub texture: Option<Surface<f64, 2>>,
    /// Red, green and blue in sRGB, and alpha, each from 0 to 1.
    pub color: Option<Surface<f64, 4>>,
}

impl Face {
    /// A whole surface or Bézier patch, with no name and no attribute maps.
    pub fn new(surface: impl Into<Surface<f64, 3>>) -> Self {
        Self {
            name: None,
            part: 0,
            tint: None,
            surface: surface.into(),
            loops: Vec::new(),
            normal: None,
            texture: None,
            color: None,
        }
    }
}

/// A closed chain of curves in a surface's (u, v). It may run either way round, and touch but not cross another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loop {
    /// In order. Small gaps between them are closed, and a curve that runs backwards is turned round.
    pub curves: Vec<Curve<f64, 2>>,
    /// Whether the face lies outside it.
    pub is_hole: bool,
}

impl Loop {
    /// A loop that the face lies inside.
    pub fn outer(curves: Vec<Curve<f64, 2>>) -> Self {
        Self { curves, is_hole: false }
    }

    /// A loop that the face lies outside.
    pub fn hole(curves: Vec<Curve<f64, 2>>) -> Self {
        Self { curves, is_hole: true }
    }

    /// Roughly the area that it encloses in (u, v), which is negative if it runs clockwise.
    pub fn signed_area(&self) -> f64 {
        super::panel::signed_area(self)
    }
}

/// A free curve and its attribute maps, which mean what they do on a [`Face`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wire {
    /// Any text.
    pub name: Option<String>,
    /// The positions.
    pub curve: Curve<f64, 3>,
    /// Normals. A curve has none of its own.
    pub normal: Option<Curve<f64, 3>>,
    /// Texture coordinates to use instead of (u, 0).
    pub texture: Option<Curve<f64, 2>>,
    /// Red, green and blue in sRGB, and alpha, each from 0 to 1.
    pub color: Option<Curve<f64, 4>>,
}

impl Wire {
    /// A curve with no name and no attribute maps.
    pub fn new(curve: impl Into<Curve<f64, 3>>) -> Self {
        Self { name: None, curve: curve.into(), normal: None, texture: None, color: None }
    }
}

/// The axis of a model that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As in glTF. The front is seen from +z.
    Y,
    /// As in most CAD programs, and Newell's teapot. The front is seen from −y.
    #[default]
    Z,
}

/// A unit of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// `mm`
    Millimetre,
    /// `m`
    Metre,
    /// `in`
    Inch,
    /// `cm`
    Centimetre,
    /// `km`
    Kilometre,
    /// `um`
    Micrometre,
    /// `ft`
    Foot,
    /// `mi`
    Mile,
    /// `mil`, a thousandth of an inch
    Mil,
    /// `uin`
    Microinch,
}

impl Unit {
    /// Every unit.
    pub const ALL: [Self; 10] = [
        Self::Millimetre,
        Self::Metre,
        Self::Inch,
        Self::Centimetre,
        Self::Kilometre,
        Self::Micrometre,
        Self::Foot,
        Self::Mile,
        Self::Mil,
        Self::Microinch,
    ];

    /// Its length in metres.
    pub fn metres(self) -> f64 {
        match self {
            Self::Millimetre => 0.001,
            Self::Metre => 1.,
            Self::Inch => 0.0254,
            Self::Centimetre => 0.01,
            Self::Kilometre => 1000.,
            Self::Micrometre => 1e-6,
            Self::Foot => 0.3048,
            Self::Mile => 1609.344,
            Self::Mil => 2.54e-5,
            Self::Microinch => 2.54e-8,
        }
    }

    /// Its usual abbreviation.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Millimetre => "mm",
            Self::Metre => "m",
            Self::Inch => "in",
            Self::Centimetre => "cm",
            Self::Kilometre => "km",
            Self::Micrometre => "um",
            Self::Foot => "ft",
            Self::Mile => "mi",
            Self::Mil => "mil",
            Self::Microinch => "uin",
        }
    }
}
