//! The state, and the calls that set it.

use alloc::vec::Vec;

use super::grid_mesh::Scratch;
use super::maps::{Definition, Dimension, Flags, Maps, Stored};
use super::stream::Window;
use super::{Arrays, Enum, Error, Primitive, Saved, Sink, Vertex};
use crate::bezier::{Level, Real, Spacing};

/// The evaluator state of one GL context, and the sink that its vertices go to.
#[derive(Clone, Debug)]
pub struct Context<S: Sink = Arrays> {
    pub(super) sink: S,
    pub(super) maps: Maps,
    pub(super) settings: Settings<S::Real>,
    pub(super) stack: Vec<Saved<S::Real>>,
    pub(super) inside_begin: bool,
    pub(super) raw_normals: bool,
    pub(super) scratch: Scratch,
    pub(super) window: Window<S::Real>,
}

/// The state that the attribute stack can save.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings<T> {
    pub flags: Flags,
    pub curve_grid: Spacing,
    pub surface_grid: [Spacing; 2],
    pub current: Vertex<T>,
    pub texture_unit: u32,
}

impl Context {
    /// A context in OpenGL's initial state, which gathers [`Arrays`] of `f32`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Sink + Default> Default for Context<S> {
    fn default() -> Self {
        Self::with_sink(S::default())
    }
}

impl<S: Sink> Context<S> {
    /// A context in OpenGL's initial state, which sends its vertices to `sink`.
    pub fn with_sink(sink: S) -> Self {
        let grid = Spacing { segments: 1, start: 0., end: 1. };
        Self {
            sink,
            maps: Maps::new(),
            settings: Settings {
                flags: Flags::default(),
                curve_grid: grid,
                surface_grid: [grid; 2],
                current: Vertex::default(),
                texture_unit: 0,
            },
            stack: Vec::new(),
            inside_begin: false,
            raw_normals: false,
            scratch: Scratch::new(),
            window: Window::default(),
        }
    }

    /// Evaluates on the given instruction set instead of the best.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Self {
        self.maps.set_level(level);
        self
    }

    /// Keeps even large meshes on the calling thread, whichever features the crate was built with.
    ///
    /// A library inside someone else's process wants this: a thread pool would outlive `dlclose`, and leave the
    /// child of a `fork` waiting for ever.
    #[must_use]
    pub fn without_threads(mut self) -> Self {
        self.maps.forbid_threads();
        self
    }

    /// The sink.
    pub fn sink(&self) -> &S {
        &self.sink
    }

    /// The sink, for instance to [clear](Arrays::clear) it.
    pub fn sink_mut(&mut self) -> &mut S {
        &mut self.sink
    }

    /// Gives up the context and keeps its sink.
    pub fn into_sink(self) -> S {
        self.sink
    }

    #[inline]
    pub(super) fn outside_begin(&self) -> Result<(), Error> {
        if self.inside_begin { Err(Error::InsideBegin) } else { Ok(()) }
    }

    /// `glBegin`
    pub fn begin(&mut self, mode: Enum) -> Result<(), Error> {
        self.outside_begin()?;
        self.sink.begin(Primitive::try_from(mode)?)?;
        self.inside_begin = true;
        Ok(())
    }

    /// `glEnd`. The primitive is over even if the sink then refuses it.
    pub fn end(&mut self) -> Result<(), Error> {
        if core::mem::take(&mut self.inside_begin) { self.sink.end() } else { Err(Error::OutsideBegin) }
    }

    /// `glEnable`, for a map target or [`AUTO_NORMAL`](super::AUTO_NORMAL).
    pub fn enable(&mut self, capability: Enum) -> Result<(), Error> {
        self.outside_begin()?;
        self.settings.flags.set(capability, true)
    }

    /// `glDisable`
    pub fn disable(&mut self, capability: Enum) -> Result<(), Error> {
        self.outside_begin()?;
        self.settings.flags.set(capability, false)
    }

    /// `glColor4`: the colour of vertices that take none from a map.
    pub fn color(&mut self, color: [S::Real; 4]) {
        self.settings.current.color = color;
    }

    /// `glNormal3`
    pub fn normal(&mut self, normal: [S::Real; 3]) {
        self.settings.current.normal = normal;
    }

    /// `glTexCoord4`
    pub fn tex_coord(&mut self, coordinates: [S::Real; 4]) {
        self.settings.current.texture = coordinates;
    }

    /// `glIndex`
    pub fn index(&mut self, index: S::Real) {
        self.settings.current.index = index;
    }

    /// The current colour, normal, texture coordinates and index. Evaluation never changes them.
    pub fn current(&self) -> &Vertex<S::Real> {
        &self.settings.current
    }

    /// Says which texture unit is active, counting from 0. Under any other than 0, defining a map is an error.
    pub fn set_active_texture_unit(&mut self, unit: u32) {
        self.settings.texture_unit = unit;
    }

    /// Says whether a vertex shader is active. If so, the automatic normal is `du × dv` as it comes, with both
    /// domains taken as 0 to 1, and is not made unit length. It is off at first.
    pub fn set_vertex_shader_active(&mut self, active: bool) {
        self.raw_normals = active;
    }

    #[inline(always)]
    fn define<T: Stored>(&mut self, definition: &Definition<'_, T>) -> Result<(), Error> {
        self.outside_begin()?;
        self.maps.define(definition, self.settings.texture_unit)
    }

    fn spacing<T: Real>(&self, segments: i32, start: T, end: T) -> Result<Spacing, Error> {
        self.outside_begin()?;
        if segments < 1 {
            return Err(Error::Segments(segments));
        }
        Ok(Spacing { segments, start: start.wide(), end: end.wide() })
    }
}

macro_rules! definitions {
    ($float:ty, $suffix:literal: $map1:ident $map2:ident $map_grid1:ident $map_grid2:ident) => {
        impl<S: Sink> Context<S> {
            #[doc = concat!("`glMap1", $suffix, "`. Point i starts at `points[i * stride]`, and is copied.")]
            pub fn $map1(
                &mut self,
                target: Enum,
                u1: $float,
                u2: $float,
                stride: i32,
                order: i32,
                points: &[$float],
            ) -> Result<(), Error> {
                let (domain, strides, orders) = ([[u1, u2], [0., 1.]], [stride; 2], [order, 1]);
                self.define(&Definition { dimension: Dimension::Curve, target, domain, strides, orders, points })
            }

            #[doc = concat!("`glMap2", $suffix, "`. Point (i, j) starts at `points[i * ustride + j * vstride]`.")]
            #[expect(clippy::too_many_arguments, reason = "they are OpenGL's")]
            pub fn $map2(
                &mut self,
                target: Enum,
                u1: $float,
                u2: $float,
                ustride: i32,
                uorder: i32,
                v1: $float,
                v2: $float,
                vstride: i32,
                vorder: i32,
                points: &[$float],
            ) -> Result<(), Error> {
                let (domain, strides, orders) = ([[u1, u2], [v1, v2]], [ustride, vstride], [uorder, vorder]);
                self.define(&Definition { dimension: Dimension::Surface, target, domain, strides, orders, points })
            }

            #[doc = concat!("`glMapGrid1", $suffix, "`")]
            pub fn $map_grid1(&mut self, un: i32, u1: $float, u2: $float) -> Result<(), Error> {
                self.settings.curve_grid = self.spacing(un, u1, u2)?;
                Ok(())
            }

            #[doc = concat!("`glMapGrid2", $suffix, "`")]
            pub fn $map_grid2(
                &mut self,
                un: i32,
                u1: $float,
                u2: $float,
                vn: i32,
                v1: $float,
                v2: $float,
            ) -> Result<(), Error> {
                self.settings.surface_grid = [self.spacing(un, u1, u2)?, self.spacing(vn, v1, v2)?];
                Ok(())
            }
        }
    };
}

definitions!(f32, "f": map1f map2f map_grid1f map_grid2f);
definitions!(f64, "d": map1d map2d map_grid1d map_grid2d);
