//! The ready-made sink.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::column::Column;
use super::topology::{Immediate, Lattice, Stencil};
use super::{Buffers, Error, GridMesh, Mode, Primitive, Sink, Topology, Vertex};
use crate::bezier::Real;

/// A [`Sink`] that gathers vertex arrays and indices, ready to upload. Output adds up until [`clear`](Self::clear).
///
/// An attribute's array has one entry for each vertex, or is empty if no vertex had it evaluated or set to other
/// than OpenGL's initial value. The vertices of a mesh are shared through the indices. Strips, fans and quads
/// become lists, with their winding kept and the vertex that OpenGL shades them by last.
#[derive(Clone, Debug)]
pub struct Arrays<T = f32> {
    limit: u32,
    positions: Column<[T; 3]>,
    normals: Column<[T; 3]>,
    colors: Column<[T; 4]>,
    textures: Column<[T; 4]>,
    color_indices: Column<T>,
    indices: Column<u32>,
    draws: Vec<Draw>,
    stencil: Stencil,
    /// The primitive under way, and the [lengths](Self::lengths) before it.
    open: (Primitive, [usize; 5]),
}

/// A run of [`Arrays::indices`] for one draw call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    /// What the indices mean. `topology as u32` is its GL value.
    pub topology: Topology,
    /// Where they are.
    pub indices: Range<usize>,
}

/// The memory that [`Arrays::take`] hands over, named after the methods that lend it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Taken<T = f32> {
    pub positions: Vec<[T; 3]>,
    pub normals: Vec<[T; 3]>,
    pub colors: Vec<[T; 4]>,
    pub texture_coordinates: Vec<[T; 4]>,
    pub color_indices: Vec<T>,
    pub indices: Vec<u32>,
    pub draws: Vec<Draw>,
}

impl<T: Real> Default for Arrays<T> {
    /// Empty arrays, with a limit of 100 million vertices.
    fn default() -> Self {
        Self::with_limit(100_000_000)
    }
}

impl<T: Real> Arrays<T> {
    /// Empty arrays that refuse, as [`Error::OutOfMemory`], to hold more than so many vertices.
    pub fn with_limit(vertices: u32) -> Self {
        Self {
            limit: vertices,
            positions: Column::default(),
            normals: Column::default(),
            colors: Column::default(),
            textures: Column::default(),
            color_indices: Column::default(),
            indices: Column::default(),
            draws: Vec::new(),
            stencil: Stencil::default(),
            open: (Primitive::Points, [0; 5]),
        }
    }

    /// Forgets all output, and keeps the memory.
    pub fn clear(&mut self) {
        (self.indices.len, self.open.1) = (0, [0; 5]);
        self.rewind();
        self.draws.clear();
    }

    /// Hands all output over without copying it, and is then as after [`clear`](Self::clear).
    pub fn take(&mut self) -> Taken<T> {
        self.open.1 = [0; 5];
        Taken {
            positions: self.positions.take(),
            normals: self.normals.take(),
            colors: self.colors.take(),
            texture_coordinates: self.textures.take(),
            color_indices: self.color_indices.take(),
            indices: self.indices.take(),
            draws: mem::take(&mut self.draws),
        }
    }

    /// The positions, divided by w.
    pub fn positions(&self) -> &[[T; 3]] {
        self.positions.as_slice()
    }

    /// The normals.
    pub fn normals(&self) -> &[[T; 3]] {
        self.normals.as_slice()
    }

    /// The colours.
    pub fn colors(&self) -> &[[T; 4]] {
        self.colors.as_slice()
    }

    /// The texture coordinates s, t, r and q.
    pub fn texture_coordinates(&self) -> &[[T; 4]] {
        self.textures.as_slice()
    }

    /// The colour indices, which come from an `INDEX` map.
    pub fn color_indices(&self) -> &[T] {
        self.color_indices.as_slice()
    }

    /// The vertex numbers of all points, lines and triangles, in the order drawn.
    pub fn indices(&self) -> &[u32] {
        self.indices.as_slice()
    }

    /// The indices, cut wherever the topology changes.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The lengths of the vertex arrays, positions first.
    fn lengths(&mut self) -> [&mut usize; 5] {
        let Self { positions, normals, colors, textures, color_indices, .. } = self;
        [&mut positions.len, &mut normals.len, &mut colors.len, &mut textures.len, &mut color_indices.len]
    }

    /// Forgets the vertices of the primitive under way, and any array that only they needed.
    fn rewind(&mut self) {
        let before = self.open.1;
        self.lengths().into_iter().zip(before).for_each(|(len, before)| *len = before);
    }

    /// The numbers that `count` more vertices would get, if the limit allows them.
    #[inline(always)]
    fn next(&self, count: u64) -> Result<Range<usize>, Error> {
        let start = self.positions.len;
        if count > u64::from(self.limit) - start as u64 {
            return Err(Error::OutOfMemory);
        }
        Ok(start..start + count as usize)
    }

    /// Whether vertices like `model` need each array: normals, colours, texture coordinates and colour indices.
    #[inline(always)]
    fn wanted(&self, model: &Vertex<T>) -> [bool; 4] {
        let (initial, evaluated) = (Vertex::default(), model.evaluated);
        [
            self.normals.len > 0 || evaluated.normal || differ(model.normal, initial.normal),
            self.colors.len > 0 || evaluated.color || differ(model.color, initial.color),
            self.textures.len > 0 || evaluated.texture || differ(model.texture, initial.texture),
            self.color_indices.len > 0 || evaluated.index || model.index != initial.index,
        ]
    }

    /// Gets every array ready for one more vertex like `model`, or else changes nothing.
    #[cold]
    fn make_room(&mut self, model: Vertex<T>) -> Result<(), Error> {
        self.grow(self.next(1)?, 0, &model)?;
        self.lengths().into_iter().for_each(|len| *len = len.saturating_sub(1));
        Ok(())
    }

    /// Adds the `new` vertices, with the attributes that those like `model` need, or else changes nothing.
    #[inline(always)]
    fn grow(&mut self, new: Range<usize>, spare: usize, model: &Vertex<T>) -> Result<Buffers<'_, T>, Error> {
        let (initial, [normal, color, texture, index]) = (Vertex::default(), self.wanted(model));
        self.positions.reserve(true, new.end)?;
        self.normals.reserve(normal, new.end)?;
        self.colors.reserve(color, new.end)?;
        self.textures.reserve(texture, new.end)?;
        self.color_indices.reserve(index, new.end)?;
        Ok(Buffers {
            position: self.positions.extend(true, new.clone(), spare, initial.position),
            homogeneous: &mut [],
            normal: self.normals.extend(normal, new.clone(), spare, initial.normal),
            color: self.colors.extend(color, new.clone(), spare, initial.color),
            texture: self.textures.extend(texture, new.clone(), spare, initial.texture),
            index: self.color_indices.extend(index, new, spare, initial.index),
        })
    }

    /// Makes room for `count` indices, and returns that number.
    #[inline(always)]
    fn reserve_indices(&mut self, count: u64) -> Result<usize, Error> {
        let count = usize::try_from(count).map_err(|_| Error::OutOfMemory)?;
        self.indices.reserve(true, self.indices.len.saturating_add(count))?;
        self.draws.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        Ok(count)
    }

    /// Adds indices that have been reserved, and returns them to be written.
    #[inline(always)]
    fn add_indices(&mut self, (topology, count): (Topology, u64)) -> (&mut [u32], &mut Stencil) {
        let new = self.indices.len..self.indices.len + count as usize;
        match self.draws.last_mut() {
            Some(draw) if draw.topology == topology => draw.indices.end = new.end,
            _ => self.draws.push(Draw { topology, indices: new.clone() }),
        }
        (self.indices.extend(true, new, 0, 0), &mut self.stencil)
    }
}

impl<T: Real> Sink for Arrays<T> {
    type Real = T;

    fn begin(&mut self, primitive: Primitive) -> Result<(), Error> {
        self.open = (primitive, self.lengths().map(|len| *len));
        Ok(())
    }

    #[inline(always)]
    fn vertex(&mut self, vertex: &Vertex<T>) -> Result<(), Error> {
        let (at, [normal, color, texture, index]) = (self.positions.len, self.wanted(vertex));
        let is_ready = at < self.limit as usize
            && self.positions.is_ready(true, at)
            && self.normals.is_ready(normal, at)
            && self.colors.is_ready(color, at)
            && self.textures.is_ready(texture, at)
            && self.color_indices.is_ready(index, at);
        if !is_ready {
            self.make_room(*vertex)?;
        }
        self.positions.push(true, vertex.position);
        self.normals.push(normal, vertex.normal);
        self.colors.push(color, vertex.color);
        self.textures.push(texture, vertex.texture);
        self.color_indices.push(index, vertex.index);
        Ok(())
    }

    /// A primitive too short to draw anything leaves no vertices.
    fn end(&mut self) -> Result<(), Error> {
        let (primitive, [first, ..]) = self.open;
        let elements = Immediate { primitive, vertices: (self.positions.len - first) as u32 };
        let reserved = self.reserve_indices(elements.measure().1);
        match reserved {
            Ok(1..) => elements.write(first as u32, self.add_indices(elements.measure()).0),
            _ => self.rewind(),
        }
        reserved.map(drop)
    }

    fn mesh(&mut self, mesh: &mut GridMesh<'_, T>) -> Result<(), Error> {
        let ([m, n], first) = (mesh.shape(), self.positions.len);
        if mesh.mode() == Mode::Fill && m.min(n) == 1 {
            return Ok(());
        }
        let new = self.next(m.saturating_mul(n))?;
        let elements = Lattice { mode: mesh.mode(), shape: [m as u32, n as u32] };
        if self.reserve_indices(elements.measure().1)? > 0 {
            let buffers = self.grow(
                new,
                GridMesh::<T>::SPARE,
                &Vertex { evaluated: mesh.evaluated(), ..*mesh.current() },
            )?;
            mesh.fill(buffers);
            let (indices, stencil) = self.add_indices(elements.measure());
            stencil.write(elements, first as u32, indices);
        }
        Ok(())
    }
}

/// Unlike `!=`, this has no branches.
#[inline(always)]
fn differ<T: Real, const N: usize>(a: [T; N], b: [T; N]) -> bool {
    (0..N).fold(false, |any, c| any | (a[c] != b[c]))
}
