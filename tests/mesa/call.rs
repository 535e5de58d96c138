//! A GL call as data, and what it does on evalmesh.

use evalmesh::gl::*;

/// The type in which a call passes or asks for numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Float,
    Double,
    Integer,
}

#[derive(Clone, Copy, Debug)]
pub struct MapAxis {
    pub ends: [f32; 2],
    pub stride: i32,
    pub order: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct GridAxis {
    pub segments: i32,
    pub ends: [f32; 2],
}

/// A vector of axes has one for the 1D form of a call and two for the 2D form. All numbers are floats, even if
/// passed as doubles, as Mesa keeps nothing wider.
#[derive(Clone, Debug)]
pub enum Call {
    Map(Type, Enum, Vec<MapAxis>, Vec<f32>),
    MapGrid(Type, Vec<GridAxis>),
    Enable(Enum),
    Disable(Enum),
    PushAttrib(Enum),
    PopAttrib,
    ActiveTexture(u32),
    Color([f32; 4]),
    Normal([f32; 3]),
    TexCoord([f32; 4]),
    Begin(Enum),
    End,
    Vertex([f32; 4]),
    EvalCoord(Type, Vec<f32>),
    EvalPoint(Vec<i32>),
    EvalMesh(Enum, Vec<[i32; 2]>),
    IsEnabled(Enum),
    Get(Type, Enum),
    /// A target, a query and, for `glGetnMap`, a size in bytes.
    GetMap(Type, Enum, Enum, Option<i32>),
}

/// More values than any query answers with.
pub const ANSWER_ROOM: usize = 4096;

/// Keeps whole vertices, and has [`Arrays`] join them into lists as Mesa's transform feedback does.
#[derive(Default)]
pub struct Capture {
    pub vertices: Vec<Vertex>,
    pub arrays: Arrays,
    in_mesh: bool,
}

impl Sink for Capture {
    type Real = f32;

    fn begin(&mut self, primitive: Primitive) -> Result<(), Error> {
        // Mesa fills a mesh with triangle strips over the same vertices.
        self.arrays.begin(match primitive {
            Primitive::QuadStrip if self.in_mesh => Primitive::TriangleStrip,
            _ => primitive,
        })
    }

    fn vertex(&mut self, vertex: &Vertex) -> Result<(), Error> {
        // The colour index is free to carry the vertex's number, as Mesa never evaluates it.
        let mut numbered = Vertex::default();
        numbered.index = self.vertices.len() as f32;
        numbered.evaluated.index = true;
        self.vertices.push(*vertex);
        self.arrays.vertex(&numbered)
    }

    fn end(&mut self) -> Result<(), Error> {
        self.arrays.end()
    }

    fn mesh(&mut self, mesh: &mut GridMesh<'_>) -> Result<(), Error> {
        self.in_mesh = true;
        let result = mesh.stream(self);
        self.in_mesh = false;
        result
    }
}

impl Capture {
    /// The number in `vertices` of each corner of each point, line or triangle.
    pub fn corners(&self) -> Vec<usize> {
        let numbers = self.arrays.color_indices();
        self.arrays.indices().iter().map(|&index| numbers[index as usize] as usize).collect()
    }
}

pub fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&x| x.into()).collect()
}

impl Call {
    /// Makes the call, and returns its answer, which is empty unless it is a query.
    pub fn run(&self, gl: &mut Context<Capture>) -> Result<Vec<f64>, Error> {
        use Type::*;
        let wide = |ends: [f32; 2]| ends.map(f64::from);
        match *self {
            Self::Map(kind, target, ref axes, ref points) => {
                let (u, v) = (axes[0], axes[axes.len() - 1]);
                let ([a, b], [c, d], [u1, u2], [v1, v2]) = (u.ends, v.ends, wide(u.ends), wide(v.ends));
                match (kind, axes.len()) {
                    (Float, 1) => gl.map1f(target, a, b, u.stride, u.order, points),
                    (Float, _) => gl.map2f(target, a, b, u.stride, u.order, c, d, v.stride, v.order, points),
                    (_, 1) => gl.map1d(target, u1, u2, u.stride, u.order, &widened(points)),
                    _ => gl.map2d(
                        target,
                        u1,
                        u2,
                        u.stride,
                        u.order,
                        v1,
                        v2,
                        v.stride,
                        v.order,
                        &widened(points),
                    ),
                }?
            }
            Self::MapGrid(kind, ref axes) => {
                let (u, v) = (axes[0], axes[axes.len() - 1]);
                let ([a, b], [c, d], [u1, u2], [v1, v2]) = (u.ends, v.ends, wide(u.ends), wide(v.ends));
                match (kind, axes.len()) {
                    (Float, 1) => gl.map_grid1f(u.segments, a, b),
                    (Float, _) => gl.map_grid2f(u.segments, a, b, v.segments, c, d),
                    (_, 1) => gl.map_grid1d(u.segments, u1, u2),
                    _ => gl.map_grid2d(u.segments, u1, u2, v.segments, v1, v2),
                }?
            }
            Self::Enable(capability) => gl.enable(capability)?,
            Self::Disable(capability) => gl.disable(capability)?,
            Self::PushAttrib(mask) => gl.push_attrib(mask)?,
            Self::PopAttrib => gl.pop_attrib()?,
            Self::ActiveTexture(unit) => gl.set_active_texture_unit(unit),
            Self::Color(color) => gl.color(color),
            Self::Normal(normal) => gl.normal(normal),
            Self::TexCoord(coordinates) => gl.tex_coord(coordinates),
            Self::Begin(mode) => gl.begin(mode)?,
            Self::End => gl.end()?,
            Self::Vertex(position) => gl.vertex(position)?,
            Self::EvalCoord(kind, ref at) => match (kind, at.len()) {
                (Float, 1) => gl.eval_coord1f(at[0]),
                (Float, _) => gl.eval_coord2f(at[0], at[1]),
                (_, 1) => gl.eval_coord1d(at[0].into()),
                _ => gl.eval_coord2d(at[0].into(), at[1].into()),
            }?,
            Self::EvalPoint(ref at) => match at[..] {
                [i] => gl.eval_point1(i),
                _ => gl.eval_point2(at[0], at[1]),
            }?,
            Self::EvalMesh(mode, ref ranges) => match ranges[..] {
                [[i1, i2]] => gl.eval_mesh1(mode, i1, i2),
                _ => gl.eval_mesh2(mode, ranges[0][0], ranges[0][1], ranges[1][0], ranges[1][1]),
            }?,
            Self::IsEnabled(capability) => return Ok(vec![gl.is_enabled(capability)?.into()]),
            Self::Get(Float, ..) | Self::GetMap(Float, ..) => return self.ask::<f32>(gl),
            Self::Get(Double, ..) | Self::GetMap(Double, ..) => return self.ask::<f64>(gl),
            Self::Get(Integer, ..) | Self::GetMap(Integer, ..) => return self.ask::<i32>(gl),
        }
        Ok(Vec::new())
    }

    fn ask<V: Value + Into<f64>>(&self, gl: &Context<Capture>) -> Result<Vec<f64>, Error> {
        let values = match *self {
            Self::Get(_, name) => gl.get::<V>(name)?,
            Self::GetMap(_, target, query, None) => gl.get_map(target, query)?,
            Self::GetMap(_, target, query, Some(size)) => gl.getn_map(target, query, size)?,
            _ => unreachable!("{self:?} is not a query"),
        };
        Ok(values.into_iter().map(Into::into).collect())
    }
}
