//! Vertex and index buffers, and the two ways to fill them.

mod grid;
mod program;
mod readback;
mod view;

use bytemuck::{Pod, Zeroable};
use wgpu::{Buffer, BufferUsages, VertexBufferLayout, vertex_attr_array};

pub use self::grid::GridMesh;
use self::program::Bindings;
pub use self::readback::{Pending, Readback};
pub use self::view::{Budget, Outcome, View, ViewMesh};
use crate::kernel::Slot;
use crate::{Attributes, Batch, Error, Evaluator};

/// The threads that share the normals in doubt, at most.
const LIMIT_THREADS: u64 = 1 << 16;

/// An entry of [`Page::vertices`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// The point on the surface.
    pub position: [f32; 3],
    /// A unit vector, or zero on a patch with no area.
    pub normal: [f32; 3],
}

/// The buffers of a [`GridMesh`] or a [`ViewMesh`]: triangles, counter-clockwise seen from the side of `du × dv`.
#[derive(Debug)]
pub struct Geometry {
    evaluator: Evaluator,
    attributes: Attributes,
    pages: Vec<Page>,
}

/// As much of a mesh as the device's buffers hold, to be drawn by one call. With default limits, that is over five
/// million vertices. Each buffer may also be bound as storage, or copied from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// A [`Vertex`] for each vertex.
    pub vertices: Buffer,
    /// Two `f32` for each vertex, if the batch has that [attribute](Attributes).
    pub texture_coordinates: Option<Buffer>,
    /// Four `f32` for each vertex, likewise.
    pub colors: Option<Buffer>,
    /// Three `u32` for each triangle.
    pub indices: Buffer,
    /// How many of the indices to draw.
    pub draw: Draw,
}

/// How many of a page's indices to draw.
#[derive(Clone, Debug)]
pub enum Draw {
    /// So many, from the first on.
    Indices(u32),
    /// As this buffer says, which opens with the arguments of `draw_indexed_indirect`.
    Indirect(Buffer),
}

impl Geometry {
    fn new(batch: &Batch) -> Self {
        let attributes =
            Attributes { texture_coordinates: batch.maps.texture_coordinates, colors: batch.maps.colors };
        Self { evaluator: batch.evaluator.clone(), attributes, pages: Vec::new() }
    }

    /// The vertex buffers for a render pipeline, in the order that [`draw`](Self::draw) binds them.
    ///
    /// The shader's locations are 0 for the position, 1 for the normal, 2 for texture coordinates and 3 for the colour.
    pub fn vertex_layouts(&self) -> Vec<Option<VertexBufferLayout<'static>>> {
        let layout = |array_stride: u64, attributes: &'static [wgpu::VertexAttribute]| VertexBufferLayout {
            array_stride,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes,
        };
        let layouts = [
            (true, layout(24, &const { vertex_attr_array![0 => Float32x3, 1 => Float32x3] })),
            (self.attributes.texture_coordinates, layout(8, &const { vertex_attr_array![2 => Float32x2] })),
            (self.attributes.colors, layout(16, &const { vertex_attr_array![3 => Float32x4] })),
        ];
        layouts.into_iter().filter(|(present, _)| *present).map(|(_, layout)| Some(layout)).collect()
    }

    /// Binds the buffers and draws them, with the pipeline that is set.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        for page in &self.pages {
            let buffers = [Some(&page.vertices), page.texture_coordinates.as_ref(), page.colors.as_ref()];
            for (slot, buffer) in (0..).zip(buffers.into_iter().flatten()) {
                pass.set_vertex_buffer(slot, buffer.slice(..));
            }
            pass.set_index_buffer(page.indices.slice(..), wgpu::IndexFormat::Uint32);
            match &page.draw {
                Draw::Indices(count) => pass.draw_indexed(0..*count, 0, 0..1),
                Draw::Indirect(arguments) => pass.draw_indexed_indirect(arguments, 0),
            }
        }
    }

    /// The buffers, to draw or use in some other way.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The most vertices on a page. A vertex has 24 bytes, and fewer than two triangles, which have 24 too.
    fn page_capacity(&self) -> u64 {
        self.evaluator.max_bytes / size_of::<Vertex>() as u64
    }

    fn index_buffer(&self, triangles: u64) -> Result<Buffer, Error> {
        self.evaluator.buffer("indices", 12 * triangles, BufferUsages::INDEX | BufferUsages::STORAGE)
    }

    /// The list of doubtful normals, for pages of so many vertices, which take turns with it.
    fn doubts(&self, vertices: u64) -> Result<Buffer, Error> {
        self.evaluator.buffer("doubts", 8 + 4 * vertices, BufferUsages::STORAGE)
    }

    fn limit_threads(&self, vertices: u64) -> u64 {
        vertices.min(LIMIT_THREADS).min(self.evaluator.max_threads)
    }

    /// Adds a page with room for `count` vertices, and binds it.
    fn add_page(
        &mut self,
        count: u64,
        indices: Buffer,
        draw: Draw,
        bindings: &mut Bindings,
    ) -> Result<(), Error> {
        let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
        // The shader names every stream, so one that is not wanted is bound all the same.
        let mut stream = |slot: Slot, label: &str, size: u64, wanted: bool| {
            let buffer = self.evaluator.buffer(label, if wanted { size * count } else { size }, usage)?;
            bindings.set(slot, &buffer);
            Ok::<_, Error>(buffer)
        };
        let Attributes { texture_coordinates, colors } = self.attributes;
        let page = Page {
            vertices: stream(Slot::Vertices, "vertices", 24, true)?,
            texture_coordinates: Some(stream(
                Slot::TextureCoordinates,
                "texture coordinates",
                8,
                texture_coordinates,
            )?)
            .filter(|_| texture_coordinates),
            colors: Some(stream(Slot::Colors, "colours", 16, colors)?).filter(|_| colors),
            indices,
            draw,
        };
        bindings.set(Slot::Indices, &page.indices);
        self.pages.push(page);
        Ok(())
    }
}
