//! An `EvalMesh` as the primitives that the specification spells out, in bounded memory.

use alloc::vec::Vec;

use super::maps::{Dimension, with_map};
use super::{Buffers, Error, GridMesh, Mode, Primitive, Sink, Vertex};
use crate::bezier::Real;

/// The most vertices evaluated ahead of the sink. So few are never shared among threads, whatever the order.
const WINDOW: u64 = 1 << 12;

/// A rectangle of the grid that has been evaluated.
#[derive(Clone, Debug, Default)]
pub(super) struct Window<T> {
    origin: [u64; 2],
    shape: [u64; 2],
    /// Positions, then normals.
    triples: [Vec<[T; 3]>; 2],
    /// Homogeneous positions, colours, then texture coordinates.
    quadruples: [Vec<[T; 4]>; 3],
    indices: Vec<T>,
}

impl<T: Real> GridMesh<'_, T> {
    /// Sends the mesh to `sink` vertex by vertex, as the specification defines it.
    ///
    /// | Mode | Primitives |
    /// | --- | --- |
    /// | `Point` | one `Points`, i varying fastest |
    /// | `Line` | a `LineStrip` along i for each j; then, on a surface, one along j for each i |
    /// | `Fill` | for each j but the last, a `QuadStrip` of the pairs (i, j), (i, j + 1) |
    pub fn stream<S: Sink<Real = T> + ?Sized>(&mut self, sink: &mut S) -> Result<(), Error> {
        self.window.shape = [0, 0];
        let [i_len, j_len] = self.shape();
        match self.mode {
            Mode::Point => primitive(sink, Primitive::Points, |sink| {
                (0..j_len).try_for_each(|j| self.line(sink, 0, j, 1))
            }),
            Mode::Line => {
                let crossing = if self.dimension == Dimension::Surface { i_len } else { 0 };
                let mut lines = (0..j_len).map(|j| (0, j)).chain((0..crossing).map(|i| (1, i)));
                lines.try_for_each(|(axis, at)| {
                    primitive(sink, Primitive::LineStrip, |sink| self.line(sink, axis, at, 1))
                })
            }
            Mode::Fill => (0..j_len - 1)
                .try_for_each(|j| primitive(sink, Primitive::QuadStrip, |sink| self.line(sink, 0, j, 2))),
        }
    }

    /// Walks along `axis`, sending at each step the `breadth` vertices from index `at` of the other axis.
    fn line<S: Sink<Real = T> + ?Sized>(
        &mut self,
        sink: &mut S,
        axis: usize,
        at: u64,
        breadth: u64,
    ) -> Result<(), Error> {
        let (len, across) = (self.steps[axis].len, 1 - axis);
        let mut vertex = Vertex { evaluated: self.evaluated(), ..*self.current };
        let mut step = 0;
        while step < len {
            let mut corner = [at; 2];
            corner[axis] = step;
            let holds = |side: usize, count: u64| {
                let Window { origin, shape, .. } = *self.window;
                origin[side] <= corner[side] && corner[side] + count <= origin[side] + shape[side]
            };
            if !(holds(axis, 1) && holds(across, breadth)) {
                self.slide(corner, axis);
            }
            let window = &*self.window;
            let strides = [window.shape[1], 1];
            let mut entry = (corner[0] - window.origin[0]) * strides[0] + (corner[1] - window.origin[1]);
            while step < window.origin[axis] + window.shape[axis] {
                for k in 0..breadth {
                    window.read((entry + k * strides[across]) as usize, &mut vertex);
                    sink.vertex(&vertex)?;
                }
                (step, entry) = (step + 1, entry + strides[axis]);
            }
        }
        Ok(())
    }

    /// Evaluates a new window from `origin`: as far along `axis` as it can go, and then as broad.
    fn slide(&mut self, origin: [u64; 2], axis: usize) {
        let mut shape = [0, 1].map(|side| self.steps[side].len - origin[side]);
        shape[axis] = shape[axis].min(WINDOW / 2);
        // A line longer than the window has left it before the next line starts.
        let breadth = if self.steps[axis].len > WINDOW / 2 { 2 } else { WINDOW / shape[axis] };
        shape[1 - axis] = shape[1 - axis].min(breadth);

        let (count, evaluated) = ((shape[0] * shape[1]) as usize, self.evaluated());
        let mut window = Window { origin, shape, ..core::mem::take(self.window) };
        let ([position, normal], [homogeneous, color, texture]) =
            (&mut window.triples, &mut window.quadruples);
        // Either form of a position gives the other, unless it has been rounded since the division.
        let (rational, is_converted) = (
            self.is_rational(),
            with_map!(self.maps.vertex, map => size_of_val(&map.points()[0]) != size_of::<[T; 4]>()),
        );
        let buffers = Buffers {
            position: sized(position, !rational || is_converted, count),
            homogeneous: sized(homogeneous, rational, count),
            normal: sized(normal, evaluated.normal, count),
            color: sized(color, evaluated.color, count),
            texture: sized(texture, evaluated.texture, count),
            index: sized(&mut window.indices, evaluated.index, count),
        };
        self.part(origin, shape).fill(buffers);
        *self.window = window;
    }
}

impl<T: Real> Window<T> {
    /// Copies the attributes that were evaluated.
    #[inline]
    fn read(&self, entry: usize, vertex: &mut Vertex<T>) {
        let ([position, normal], [homogeneous, color, texture]) = (&self.triples, &self.quadruples);
        let [x, y, z, w] = homogeneous.get(entry).copied().unwrap_or_else(|| {
            let [x, y, z] = position[entry];
            [x, y, z, T::ONE]
        });
        vertex.homogeneous = [x, y, z, w];
        vertex.position = position.get(entry).copied().unwrap_or_else(|| [x / w, y / w, z / w]);
        normal.get(entry).inspect(|normal| vertex.normal = **normal);
        color.get(entry).inspect(|color| vertex.color = **color);
        texture.get(entry).inspect(|texture| vertex.texture = **texture);
        self.indices.get(entry).inspect(|index| vertex.index = **index);
    }
}

fn sized<V: Copy + Default>(values: &mut Vec<V>, wanted: bool, count: usize) -> &mut [V] {
    values.resize(if wanted { count } else { 0 }, V::default());
    values
}

/// Brackets `vertices`. A primitive that has begun is always ended.
fn primitive<S: Sink + ?Sized>(
    sink: &mut S,
    primitive: Primitive,
    vertices: impl FnOnce(&mut S) -> Result<(), Error>,
) -> Result<(), Error> {
    sink.begin(primitive)?;
    vertices(sink).and(sink.end())
}
