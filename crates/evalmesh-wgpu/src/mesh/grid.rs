//! Every patch on the same grid.

use std::ops::Range;

use wgpu::CommandEncoder;

use super::program::{Bindings, Program, Work};
use super::{Draw, Geometry};
use crate::batch::{Chunk, Maps};
use crate::kernel::{Class, Density, Kernel, Part, Slot};
use crate::{Batch, Error, MAX_SEGMENTS, MAX_VERTICES};

/// The threads that keep a large GPU busy. Given more work than that, each thread takes more of it.
const BUSY: u64 = 1 << 17;

/// A batch's patches, each cut into the same number of segments.
///
/// The patches follow one another in order, from page to page, and each has as many vertices and indices as the next.
#[derive(Debug)]
pub struct GridMesh {
    geometry: Geometry,
    program: Program,
    segments: [u32; 2],
}

impl GridMesh {
    /// Makes the buffers for `[u, v]` segments on each patch, and submits the work that writes the indices.
    ///
    /// If the two counts differ, neighbours meet without a crack only where their like axes do.
    pub fn new(batch: &Batch, segments: [u32; 2]) -> Result<Self, Error> {
        if let Some(&count) = segments.iter().find(|count| !(1..=MAX_SEGMENTS).contains(count)) {
            return Err(Error::Segments(count));
        }
        let (mut geometry, evaluator) = (Geometry::new(batch), &batch.evaluator);
        let [m, n] = segments.map(u64::from);
        let (vertices, triangles, patches) = ((m + 1) * (n + 1), 2 * m * n, batch.patch_count() as u64);
        if vertices > geometry.page_capacity() {
            return Err(Error::GridTooLarge { needed: vertices, limit: geometry.page_capacity() });
        }
        if vertices * patches > MAX_VERTICES.into() {
            return Err(Error::TooManyVertices(vertices * patches));
        }
        let per_page = (geometry.page_capacity() / vertices).min(patches);
        let mut program = Program::default();
        if patches == 0 {
            return Ok(Self { geometry, program, segments });
        }

        // Every page has the same triangles, as far as it goes.
        let indices = geometry.index_buffer(triangles * per_page)?;
        let mut bindings = Bindings::default();
        bindings.set(Slot::Doubts, &geometry.doubts(vertices * per_page)?);
        let mut setup = Program::default();
        let lanes =
            |items: u64, most_each: u64| items.div_ceil((items * per_page / BUSY).clamp(1, most_each));

        for first in (0..batch.patch_count()).step_by(per_page as usize) {
            let page = first..batch.patch_count().min(first + per_page as usize);
            let count = page.len() as u64;
            let draw = Draw::Indices((3 * triangles * count) as u32);
            geometry.add_page(vertices * count, indices.clone(), draw, &mut bindings)?;
            for chunk in batch.chunks.iter().filter(|chunk| chunk.classes(page.clone()).next().is_some()) {
                bindings.set_chunk(chunk);
                let work = Work { first_patch: first as u32, segments, ..Work::default() };
                let mut grid = Dispatcher { batch, chunk, page: page.clone(), work, bindings: &mut bindings };
                let rim = |most_each: u64| lanes(2 * (m + n), most_each);
                let strips = |class: Class| match (m - 1) * (n - 1) {
                    0 => 0,
                    inner => lanes(inner, class.run()).next_multiple_of(class.halves() * (n - 1)),
                };
                let mut make = |part: &dyn Fn(Class) -> (Part, u64)| {
                    grid.push(&mut program, |class| {
                        let (part, lanes) = part(class);
                        (Kernel::Vertices(Density::Grid, part), lanes)
                    })
                };
                if let Some(layout) = batch.layout {
                    make(&|class| (Part::Whole(layout), strips(class).max(rim(6))))?;
                } else {
                    if m > 1 && n > 1 {
                        make(&|class| (Part::Inner(class), strips(class)))?;
                    }
                    make(&|_| (Part::Rim, rim(4)))?;
                }
                let threads = geometry.limit_threads(vertices * count);
                program.push(evaluator, grid.bindings, Kernel::Limit, work, threads)?;
                if batch.maps != Maps::default() {
                    grid.push(&mut program, |_| {
                        (Kernel::Maps(Density::Grid, batch.maps), lanes(vertices, 4))
                    })?;
                }
                if first == 0 {
                    grid.push(&mut setup, |_| (Kernel::Triangles(Density::Grid), lanes(triangles, 8)))?;
                }
            }
        }
        let mut encoder = evaluator.device.create_command_encoder(&Default::default());
        setup.record(&mut encoder);
        evaluator.queue.submit([encoder.finish()]);
        Ok(Self { geometry, program, segments })
    }

    /// Records the compute pass that evaluates the batch as it stands when the encoder is submitted.
    pub fn record(&self, encoder: &mut CommandEncoder) {
        self.program.record(encoder);
    }

    /// The buffers.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Where the vertex `i` steps along u and `j` steps along v stands among those of its patch.
    ///
    /// The rim comes first, counter-clockwise from the origin, and then the rest, v fastest.
    ///
    /// # Panics
    ///
    /// If the grid has no such vertex.
    pub fn vertex_of(&self, [i, j]: [u32; 2]) -> u32 {
        let [m, n] = self.segments;
        assert!(i <= m && j <= n, "vertex ({i}, {j}) is outside a grid of {m} by {n} segments");
        match (i, j) {
            _ if j == 0 || i == m => i + j,
            _ if j == n || i == 0 => 2 * (m + n) - i - j,
            _ => 2 * (m + n) + (i - 1) * (n - 1) + j - 1,
        }
    }
}

/// Makes the dispatches for the patches that a chunk and a page have in common.
struct Dispatcher<'a> {
    batch: &'a Batch,
    chunk: &'a Chunk,
    page: Range<usize>,
    work: Work,
    bindings: &'a mut Bindings,
}

impl Dispatcher<'_> {
    /// Runs each class's kernel, with the lanes to a patch that come with it.
    fn push(&mut self, program: &mut Program, kernel: impl Fn(Class) -> (Kernel, u64)) -> Result<(), Error> {
        let mut runs: Vec<((Kernel, u64), Range<usize>)> = Vec::new();
        for (class, entries) in self.chunk.classes(self.page.clone()) {
            match runs.last_mut() {
                Some((last, run)) if *last == kernel(class) && run.end == entries.start => {
                    run.end = entries.end
                }
                _ => runs.push((kernel(class), entries)),
            }
        }
        let evaluator = &self.batch.evaluator;
        for ((kernel, lanes), run) in runs {
            let lanes = lanes.min(evaluator.max_threads);
            let most = (evaluator.max_threads / lanes) as usize;
            for entries in run.clone().step_by(most).map(|start| start..run.end.min(start + most)) {
                let threads = entries.len() as u64 * lanes;
                let work = Work { lanes: lanes as u32, ..self.work.on(self.chunk, entries) };
                program.push(evaluator, self.bindings, kernel, work, threads)?;
            }
        }
        Ok(())
    }
}
