//! Where vertices go.

use super::enums::{Enum, FILL, LINE, POINT};
use super::{Error, GridMesh};
use crate::bezier::Real;

/// Receives what a [`Context`](super::Context) evaluates, as a GL would from `glBegin`, `glVertex` and `glEnd`.
///
/// An error that a method returns stops the call under way, which returns it.
///
/// ```
/// use evalmesh::gl::{self, Context, Error, Primitive, Sink, Vertex};
///
/// #[derive(Default)]
/// struct Strips(Vec<Vec<[f32; 3]>>);
///
/// impl Sink for Strips {
///     type Real = f32;
///     fn begin(&mut self, _: Primitive) -> Result<(), Error> {
///         Ok(self.0.push(Vec::new()))
///     }
///     fn vertex(&mut self, vertex: &Vertex) -> Result<(), Error> {
///         Ok(self.0.last_mut().unwrap().push(vertex.position))
///     }
///     fn end(&mut self) -> Result<(), Error> {
///         Ok(())
///     }
/// }
///
/// let mut gl = Context::with_sink(Strips::default());
/// gl.map1f(gl::MAP1_VERTEX_3, 0., 1., 3, 2, &[0., 0., 0., 4., 2., 0.])?;
/// gl.enable(gl::MAP1_VERTEX_3)?;
/// gl.map_grid1f(2, 0., 1.)?;
/// gl.eval_mesh1(gl::LINE, 0, 2)?;
/// assert_eq!(gl.sink().0, [[[0., 0., 0.], [2., 1., 0.], [4., 2., 0.]]]);
/// # Ok::<(), Error>(())
/// ```
pub trait Sink {
    /// The precision wanted. Each map is evaluated in its own, and then converted.
    type Real: Real;

    /// Starts a primitive.
    fn begin(&mut self, primitive: Primitive) -> Result<(), Error>;

    /// Adds a vertex to the primitive.
    fn vertex(&mut self, vertex: &Vertex<Self::Real>) -> Result<(), Error>;

    /// Ends the primitive.
    fn end(&mut self) -> Result<(), Error>;

    /// Takes the whole of an `EvalMesh`. By default it arrives through the three methods above.
    ///
    /// A sink that draws from arrays is many times faster if it calls [`GridMesh::fill`] instead.
    fn mesh(&mut self, mesh: &mut GridMesh<'_, Self::Real>) -> Result<(), Error> {
        mesh.stream(self)
    }
}

/// A vertex with all its attributes. One that was not evaluated has its current value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex<T = f32> {
    /// The position, divided by w.
    pub position: [T; 3],
    /// The position as OpenGL passes it on: x, y, z and w, undivided.
    pub homogeneous: [T; 4],
    /// The normal. Only an automatic one is made unit length.
    pub normal: [T; 3],
    /// Red, green, blue and alpha, not clamped.
    pub color: [T; 4],
    /// The coordinates s, t, r and q of texture unit 0.
    pub texture: [T; 4],
    /// The colour index.
    pub index: T,
    /// Which attributes came from evaluation.
    pub evaluated: Attributes,
}

impl<T: Real> Default for Vertex<T> {
    /// The origin, with OpenGL's initial current values.
    #[inline]
    fn default() -> Self {
        let (o, l) = (T::ZERO, T::ONE);
        Self {
            position: [o, o, o],
            homogeneous: [o, o, o, l],
            normal: [o, o, l],
            color: [l, l, l, l],
            texture: [o, o, o, l],
            index: l,
            evaluated: Attributes::default(),
        }
    }
}

/// What a [`Vertex`] has besides its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Attribute {
    Normal,
    Color,
    Texture,
    Index,
}

impl Attribute {
    /// All four. `attribute as usize` is its place here.
    pub const ALL: [Self; 4] = [Self::Normal, Self::Color, Self::Texture, Self::Index];
}

/// A choice among the attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Attributes {
    pub normal: bool,
    pub color: bool,
    pub texture: bool,
    pub index: bool,
}

impl Attributes {
    /// Whether an attribute is chosen.
    #[inline(always)]
    pub fn contains(self, attribute: Attribute) -> bool {
        [self.normal, self.color, self.texture, self.index][attribute as usize]
    }
}

/// The argument of `glBegin`. `primitive as u32` is its GL value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Primitive {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
    Quads,
    QuadStrip,
    Polygon,
}

impl TryFrom<Enum> for Primitive {
    type Error = Error;

    fn try_from(mode: Enum) -> Result<Self, Error> {
        use Primitive::*;
        [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan, Quads, QuadStrip, Polygon]
            .get(mode as usize)
            .copied()
            .ok_or(Error::Enum(mode))
    }
}

/// How an `EvalMesh` joins its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Not at all.
    Point,
    /// By lines along each axis.
    Line,
    /// By quadrilaterals.
    Fill,
}

impl TryFrom<Enum> for Mode {
    type Error = Error;

    #[inline]
    fn try_from(mode: Enum) -> Result<Self, Error> {
        match mode {
            POINT => Ok(Self::Point),
            LINE => Ok(Self::Line),
            FILL => Ok(Self::Fill),
            _ => Err(Error::Enum(mode)),
        }
    }
}
