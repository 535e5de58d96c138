//! What a curve or a surface becomes.

use super::enums::*;
use super::object::Maps;
use super::{Attributes, Error, outline, strips};
use crate::gl::{Enum, Primitive};
use crate::mesh::Mesh;

/// The vertices of one curve or surface, and its triangles or lines.
#[derive(Clone, Debug)]
pub struct Tessellation {
    positions: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    lines: Vec<Vec<u32>>,
    /// A curve has no display mode.
    pub(super) display: Option<Enum>,
    /// Those of the surface itself.
    pub(super) normals: Vec<[f32; 3]>,
    /// The parameters of each vertex, from 0 to 1 over the domain.
    pub(super) places: Vec<[f64; 2]>,
    pub(super) domain: [[f64; 2]; 2],
    pub(super) maps: Maps,
}

impl Tessellation {
    /// There is none if there is nothing to draw.
    pub(super) fn new(
        mut mesh: Mesh,
        domain: [[f64; 2]; 2],
        maps: Maps,
        display: Option<Enum>,
    ) -> Option<Self> {
        let (lines, triangles) = match display {
            None => {
                let runs =
                    mesh.polylines.iter().map(|line| line.vertices.clone().map(|k| k as u32).collect());
                (runs.collect(), Vec::new())
            }
            Some(OUTLINE_PATCH) => (outline::lines(&mesh), Vec::new()),
            Some(_) => (Vec::new(), core::mem::take(&mut mesh.triangles)),
        };
        (!lines.is_empty() || !triangles.is_empty()).then(|| Self {
            positions: narrow(&mesh.positions),
            triangles,
            lines,
            display,
            normals: if display.is_some() { narrow(&mesh.normals) } else { Vec::new() },
            places: mesh.texture_coordinates,
            domain,
            maps,
        })
    }

    /// One for each vertex, divided by w.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// Counter-clockwise about `du × dv`. A curve has none, and nor has an [`OUTLINE_PATCH`].
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The line strips of a curve or an [`OUTLINE_PATCH`].
    pub fn lines(&self) -> &[Vec<u32>] {
        &self.lines
    }

    /// The `glPolygonMode` that the triangles are to be drawn in, whichever the program has chosen.
    pub fn polygon_mode(&self) -> Option<Enum> {
        match self.display? {
            FILL => Some(crate::gl::FILL),
            OUTLINE_POLYGON => Some(crate::gl::LINE),
            _ => None,
        }
    }

    /// Reports it as line strips, or as triangle strips and then the triangles that are left over.
    #[inline]
    pub fn report(&self, attributes: &Attributes<'_>, callbacks: &mut impl Callbacks) {
        let (normals, colors) = (&*attributes.normals, &*attributes.colors);
        let (textures, indices) = (&*attributes.texture_coordinates, &*attributes.color_indices);
        let mut primitive = |primitive, vertices: &[u32]| {
            callbacks.begin(primitive);
            for k in vertices.iter().map(|&k| k as usize) {
                textures.get(k).inspect(|&&coordinates| callbacks.texture_coord(coordinates));
                colors.get(k).inspect(|&&color| callbacks.color(color));
                indices.get(k).inspect(|&&[index]| callbacks.index(index));
                normals.get(k).inspect(|&&normal| callbacks.normal(normal));
                callbacks.vertex(self.positions[k]);
            }
            callbacks.end();
        };
        self.lines.iter().for_each(|line| primitive(Primitive::LineStrip, line));
        strips::each(&self.triangles, primitive);
    }
}

/// The first `N` components of each, in single precision.
pub(super) fn narrow<const M: usize, const N: usize>(values: &[[f64; M]]) -> Vec<[f32; N]> {
    values.iter().map(|value| core::array::from_fn(|c| value[c] as f32)).collect()
}

/// Receives a [`Tessellation`] as primitives. A vertex's attributes come before its position.
#[allow(missing_docs, unused_variables)]
pub trait Callbacks {
    fn begin(&mut self, primitive: Primitive) {}
    /// They are completed from (0, 0, 0, 1).
    fn texture_coord(&mut self, coordinates: [f32; 4]) {}
    fn color(&mut self, color: [f32; 4]) {}
    /// GLU has no callback for a colour index, but a GL draws with it.
    fn index(&mut self, index: f32) {}
    fn normal(&mut self, normal: [f32; 3]) {}
    fn vertex(&mut self, position: [f32; 3]) {}
    fn end(&mut self) {}
}

/// One of the functions that `gluNurbsCallback` sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Callback {
    Begin,
    Vertex,
    Normal,
    Color,
    TextureCoord,
    End,
    Error,
}

impl Callback {
    /// How many there are.
    pub const COUNT: usize = Self::Error as usize + 1;

    /// The callback that an enum names, and whether it is the twin that takes the user's data and is preferred.
    pub fn from_enum(which: Enum) -> Result<(Self, bool), Error> {
        let nth = |k| {
            [Self::Begin, Self::Vertex, Self::Normal, Self::Color, Self::TextureCoord, Self::End][k as usize]
        };
        match which {
            NURBS_BEGIN..=NURBS_END => Ok((nth(which - NURBS_BEGIN), false)),
            NURBS_BEGIN_DATA..=NURBS_END_DATA => Ok((nth(which - NURBS_BEGIN_DATA), true)),
            NURBS_ERROR => Ok((Self::Error, false)),
            _ => Err(Error::InvalidEnum),
        }
    }
}
