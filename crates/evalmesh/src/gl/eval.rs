//! The calls that make vertices.

use super::grid_mesh::Steps;
use super::maps::{Active, AnyMap, Dimension, with_map};
use super::{Context, Enum, Error, GridMesh, Mode, Sink, Vertex};
use crate::bezier::{Float, Map, Real};

impl<S: Sink> Context<S> {
    /// `glVertex4`: a plain vertex with the current values, which may stand among evaluated ones.
    pub fn vertex(&mut self, homogeneous: [S::Real; 4]) -> Result<(), Error> {
        if !self.inside_begin {
            return Ok(());
        }
        let [x, y, z, w] = homogeneous;
        self.sink.vertex(&Vertex { position: [x / w, y / w, z / w], homogeneous, ..self.settings.current })
    }

    /// `glEvalCoord1f`. Like every single vertex, it has no effect outside [`begin`](Self::begin) and `end`.
    #[inline]
    pub fn eval_coord1f(&mut self, u: f32) -> Result<(), Error> {
        self.eval_coord1d(u.into())
    }

    /// `glEvalCoord1d`
    #[inline]
    pub fn eval_coord1d(&mut self, u: f64) -> Result<(), Error> {
        self.eval_coord(Dimension::Curve, u, 0.)
    }

    /// `glEvalCoord1fv`
    #[inline]
    pub fn eval_coord1fv(&mut self, &[u]: &[f32; 1]) -> Result<(), Error> {
        self.eval_coord1f(u)
    }

    /// `glEvalCoord1dv`
    #[inline]
    pub fn eval_coord1dv(&mut self, &[u]: &[f64; 1]) -> Result<(), Error> {
        self.eval_coord1d(u)
    }

    /// `glEvalCoord2f`
    #[inline]
    pub fn eval_coord2f(&mut self, u: f32, v: f32) -> Result<(), Error> {
        self.eval_coord2d(u.into(), v.into())
    }

    /// `glEvalCoord2d`
    #[inline]
    pub fn eval_coord2d(&mut self, u: f64, v: f64) -> Result<(), Error> {
        self.eval_coord(Dimension::Surface, u, v)
    }

    /// `glEvalCoord2fv`
    #[inline]
    pub fn eval_coord2fv(&mut self, &[u, v]: &[f32; 2]) -> Result<(), Error> {
        self.eval_coord2f(u, v)
    }

    /// `glEvalCoord2dv`
    #[inline]
    pub fn eval_coord2dv(&mut self, &[u, v]: &[f64; 2]) -> Result<(), Error> {
        self.eval_coord2d(u, v)
    }

    /// `glEvalPoint1`
    #[inline]
    pub fn eval_point1(&mut self, i: i32) -> Result<(), Error> {
        self.eval_coord1d(self.settings.curve_grid.at(i))
    }

    /// `glEvalPoint2`
    #[inline]
    pub fn eval_point2(&mut self, i: i32, j: i32) -> Result<(), Error> {
        let [u, v] = &self.settings.surface_grid;
        self.eval_coord2d(u.at(i), v.at(j))
    }

    /// `glEvalMesh1`, in mode [`POINT`](super::POINT) or [`LINE`](super::LINE). The range includes both ends.
    pub fn eval_mesh1(&mut self, mode: Enum, i1: i32, i2: i32) -> Result<(), Error> {
        self.outside_begin()?;
        let grid = self.settings.curve_grid;
        match Mode::try_from(mode)? {
            Mode::Fill => Err(Error::Enum(mode)),
            mode => {
                self.eval_mesh(Dimension::Curve, mode, [Steps::new(grid, i1, i2), Steps::new(grid, 0, 0)])
            }
        }
    }

    /// `glEvalMesh2`, in mode [`POINT`](super::POINT), [`LINE`](super::LINE) or [`FILL`](super::FILL).
    pub fn eval_mesh2(&mut self, mode: Enum, i1: i32, i2: i32, j1: i32, j2: i32) -> Result<(), Error> {
        self.outside_begin()?;
        let [u, v] = self.settings.surface_grid;
        self.eval_mesh(Dimension::Surface, mode.try_into()?, [Steps::new(u, i1, i2), Steps::new(v, j1, j2)])
    }

    #[inline(always)]
    fn eval_mesh(&mut self, dimension: Dimension, mode: Mode, steps: [Steps; 2]) -> Result<(), Error> {
        match self.maps.active(self.settings.flags, dimension) {
            Some(maps) if steps.iter().all(|steps| steps.len > 0) => self.sink.mesh(&mut GridMesh {
                dimension,
                mode,
                steps,
                maps,
                raw_normals: self.raw_normals,
                current: &self.settings.current,
                scratch: &mut self.scratch,
                window: &mut self.window,
            }),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn eval_coord(&mut self, dimension: Dimension, u: f64, v: f64) -> Result<(), Error> {
        match self.maps.active(self.settings.flags, dimension).filter(|_| self.inside_begin) {
            // With no choices left to make, the vertex stays in registers.
            Some(
                maps @ Active {
                    vertex: AnyMap::Single(_),
                    normal: None,
                    color: None,
                    texture: None,
                    index: None,
                    ..
                },
            ) if !crate::COMPACT && !self.raw_normals => {
                self.sink.vertex(&maps.vertex_at(u, v, &self.settings.current, false))
            }
            Some(_) => self.eval_any_coord(dimension, u, v),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn eval_any_coord(&mut self, dimension: Dimension, u: f64, v: f64) -> Result<(), Error> {
        let Some(maps) = self.maps.active(self.settings.flags, dimension) else { return Ok(()) };
        self.sink.vertex(&maps.vertex_at(u, v, &self.settings.current, self.raw_normals))
    }
}

impl Active<'_> {
    #[inline(always)]
    fn vertex_at<T: Real>(self, u: f64, v: f64, current: &Vertex<T>, raw_normals: bool) -> Vertex<T> {
        let mut vertex = Vertex { evaluated: self.attributes(), ..*current };
        with_map!(self.vertex, map => {
            let (u, v) = (Float::of(u), Float::of(v));
            let point = if self.auto_normal { map.point(u, v) } else { map.value(u, v) };
            (vertex.position, vertex.homogeneous) = (convert(&point.position), convert(&point.homogeneous));
            if self.auto_normal {
                vertex.normal = match raw_normals {
                    true => convert(&raw_normal(map, &point.du, &point.dv)),
                    false => convert(&point.normal),
                };
            }
        });
        let value = |any: &AnyMap| -> [T; 4] {
            with_map!(any, map => convert(&map.value(Float::of(u), Float::of(v)).homogeneous))
        };
        vertex.normal = self.normal.map_or(vertex.normal, |map| convert(&value(map)));
        vertex.color = self.color.map_or(vertex.color, value);
        vertex.texture = self.texture.map_or(vertex.texture, value);
        vertex.index = self.index.map_or(vertex.index, |map| value(map)[0]);
        vertex
    }
}

/// The first `N` values, in another precision.
#[inline(always)]
fn convert<T: Real, U: Real, const N: usize>(values: &[T]) -> [U; N] {
    core::array::from_fn(|c| U::of(values[c].wide()))
}

/// The cross product of the derivatives with respect to the normalised parameters.
pub(super) fn raw_normal<T: Real>(map: &Map<T>, du: &[T], dv: &[T]) -> [T; 3] {
    let [u_length, v_length] = map.domain.map(|domain| domain.ends[1] - domain.ends[0]);
    let product = |i: usize, j: usize| (du[i] * u_length) * (dv[j] * v_length);
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| product(i, j) - product(j, i))
}
