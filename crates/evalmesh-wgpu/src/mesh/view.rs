//! Each patch and each edge as fine as the view needs. The shaders of `shaders/plan` do the choosing.

use bytemuck::{Pod, Zeroable};
use glam::{DVec4, Mat4, Vec4};
use wgpu::{Buffer, BufferUsages, CommandEncoder};

use super::program::{Bindings, Program, Work};
use super::readback::Pending;
use super::{Draw, Geometry};
use crate::batch::Maps;
use crate::kernel::{Density, Kernel, Part, Slot, TEAM, VERTICES_PER_JOB};
use crate::{Batch, Error, MAX_LEVEL, MAX_VERTICES};

/// The bytes of `State` in `shaders/plan/state.wgsl` before its edges.
const STATE_HEADER: u64 = 256;

/// What a [`ViewMesh`] may take. Past either limit it is coarsened, without cracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The vertices of the whole mesh: at least four for each patch. Each takes about 52 bytes, and its attributes.
    pub vertices: u32,
    /// The segments along one axis of one patch, up to [`MAX_LEVEL`].
    pub max_level: u32,
}

/// How a batch is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The columns of the matrix that takes the batch's points to clip space, where depth runs from 0 to w.
    /// It may be a perspective or a parallel projection, reversed or infinite.
    pub clip_from_model: [[f32; 4]; 4],
    /// The viewport's width and height, in pixels.
    pub size: [u32; 2],
    /// How far, in pixels, the mesh may be from the surface and the surface from the mesh, wherever either is in view.
    pub tolerance: f32,
}

/// How a frame came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the tolerance may not hold: the [`Budget`] was too small, or `f32` is too coarse for such a close look.
    pub coarsened: bool,
    /// The vertices that were made.
    pub vertices: u32,
}

/// `shaders/plan/state.wgsl` explains it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    pixel_from_model: Mat4,
    depth_planes: [Vec4; 2],
    half_size: [f32; 2],
    tolerance: f32,
    near: f32,
    max_level: u32,
    budget: u32,
    padding: [u32; 2],
}

/// A batch's patches, each cut as finely as a tolerance in pixels needs. The GPU chooses, anew for each frame.
///
/// Sides that join the same two corners get the same level. Patches that are out of view get as few triangles as
/// their neighbours allow. The order of the patches in the buffers may change from one frame to the next.
#[derive(Debug)]
pub struct ViewMesh {
    geometry: Geometry,
    program: Program,
    budget: Budget,
    frame: Buffer,
    state: Buffer,
    /// The buffers whose first bytes are counters, and how many bytes.
    counters: Vec<(Buffer, u64)>,
}

impl ViewMesh {
    /// Makes the buffers for a budget.
    pub fn new(batch: &Batch, budget: Budget) -> Result<Self, Error> {
        let (mut geometry, evaluator, patches) =
            (Geometry::new(batch), &batch.evaluator, batch.patch_count() as u64);
        if !(1..=MAX_LEVEL).contains(&budget.max_level) {
            return Err(Error::MaxLevel(budget.max_level));
        }
        if u64::from(budget.vertices) < 4 * patches {
            return Err(Error::BudgetTooSmall { budget: budget.vertices, needed: 4 * patches });
        }
        let largest = u64::from(budget.max_level + 1).pow(2);
        let total = (largest * patches).min(budget.vertices.into());
        if total > MAX_VERTICES.into() {
            return Err(Error::TooManyVertices(total));
        }
        // A page has a job for each patch and one more for each run of vertices, and one dispatch must take them all.
        let jobs = |vertices: u64| patches.min(vertices / 4) + vertices / VERTICES_PER_JOB;
        let mut capacity = geometry.page_capacity().min(total);
        while TEAM * jobs(capacity) > evaluator.max_threads {
            capacity -= capacity.div_ceil(16);
        }
        // Any patch that starts before a page's `stride` ends on it.
        let stride = if total <= capacity { total.max(1) } else { capacity.saturating_sub(largest - 1) };
        if 2 * stride < capacity {
            return Err(Error::GridTooLarge { needed: largest, limit: capacity / 2 });
        }

        let storage = |label: &str, size: u64| evaluator.buffer(label, size, BufferUsages::STORAGE);
        let frame = evaluator.buffer("frame", size_of::<Frame>() as u64, BufferUsages::UNIFORM)?;
        // Six slots for a patch's four sides, which are mostly two edges.
        let state =
            storage("state", (STATE_HEADER + 8 * (6 * patches + 1)).min(evaluator.max_bytes / 8 * 8))?;
        let wishes = batch.chunks.iter().map(|chunk| storage("wishes", 32 * chunk.patches.len() as u64));
        let wishes = wishes.collect::<Result<Vec<_>, _>>()?;
        let (mut program, mut bindings) = (Program::default(), Bindings::default());
        bindings.set(Slot::Frame, &frame);
        bindings.set(Slot::State, &state);
        bindings.set(Slot::Doubts, &geometry.doubts(capacity.max(1))?);
        let plan = |program: &mut Program, bindings: &mut Bindings, kernel: Kernel| {
            batch.chunks.iter().zip(&wishes).try_for_each(|(chunk, wishes)| {
                bindings.set_chunk(chunk);
                bindings.set(Slot::Wishes, wishes);
                let work =
                    Work { page_end: stride as u32, ..Work::default() }.on(chunk, chunk.patches.clone());
                program.push(evaluator, bindings, kernel, work, chunk.patches.len() as u64)
            })
        };
        plan(&mut program, &mut bindings, Kernel::Survey)?;
        plan(&mut program, &mut bindings, Kernel::Count)?;

        let mut counters = vec![(state.clone(), state.size())];
        for first in (0..total).step_by(stride as usize) {
            let room = capacity.min(total - first);
            let arguments = evaluator.buffer("draw", 24, BufferUsages::INDIRECT | BufferUsages::STORAGE)?;
            let list = storage("jobs", 16 + 32 * jobs(room).max(1))?;
            bindings.set(Slot::Page, &arguments);
            bindings.set(Slot::Jobs, &list);
            counters.extend([(arguments.clone(), 24), (list, 4)]);
            geometry.add_page(
                room,
                geometry.index_buffer(2 * room)?,
                Draw::Indirect(arguments),
                &mut bindings,
            )?;
            plan(&mut program, &mut bindings, Kernel::Place)?;

            let threads = TEAM * jobs(room);
            let everything = Work { end: patches as u32, ..Work::default() };
            program.push(evaluator, &mut bindings, Kernel::Triangles(Density::View), everything, threads)?;
            for chunk in &batch.chunks {
                bindings.set_chunk(chunk);
                let mut push = |kernel: Kernel, entries, threads: u64| {
                    program.push(
                        evaluator,
                        &mut bindings,
                        kernel,
                        Work::default().on(chunk, entries),
                        threads,
                    )
                };
                let vertices = |part: Part| Kernel::Vertices(Density::View, part);
                if let Some(layout) = batch.layout {
                    push(vertices(Part::Whole(layout)), chunk.patches.clone(), threads)?;
                } else {
                    for (class, entries) in chunk.classes(chunk.patches.clone()) {
                        push(vertices(Part::Inner(class)), entries, threads)?;
                    }
                    push(vertices(Part::Rim), chunk.patches.clone(), threads)?;
                }
                push(Kernel::Limit, chunk.patches.clone(), geometry.limit_threads(room))?;
                if batch.maps != Maps::default() {
                    push(Kernel::Maps(Density::View, batch.maps), chunk.patches.clone(), threads)?;
                }
            }
        }
        let budget = Budget { vertices: total as u32, ..budget };
        Ok(Self { geometry, program, budget, frame, state, counters })
    }

    /// Records the compute pass that meshes the batch for a view.
    ///
    /// The view goes through the queue, so a mesh has one for each submission. For two, make two meshes.
    pub fn record(&self, encoder: &mut CommandEncoder, view: &View) -> Result<(), Error> {
        self.geometry.evaluator.write(&self.frame, 0, &[Frame::new(view, self.budget)?])?;
        for (buffer, size) in &self.counters {
            encoder.clear_buffer(buffer, 0, Some(*size));
        }
        self.program.record(encoder);
        Ok(())
    }

    /// The buffers.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Starts to read how the last frame that was submitted came out. It does not wait for the GPU.
    pub fn outcome(&self) -> Pending<Outcome> {
        Pending::new(&self.geometry.evaluator, vec![self.state.slice(..STATE_HEADER)], |words| {
            let [coarsened, degree, totals @ ..] = &words[0][..] else {
                unreachable!("the header has 64 words")
            };
            Outcome { coarsened: *coarsened != 0, vertices: totals[*degree as usize] }
        })
    }
}

impl Frame {
    fn new(view: &View, budget: Budget) -> Result<Self, Error> {
        if !(view.tolerance > 0. && view.tolerance.is_finite()) {
            return Err(Error::Tolerance(view.tolerance));
        }
        let clip = Mat4::from_cols_array_2d(&view.clip_from_model);
        // The point (x, y, z, 1) of normalised device coordinates has a w of 1 over its product with this row, and
        // that is greatest at a corner of the volume.
        let row =
            clip.as_dmat4().try_inverse().filter(|inverse| inverse.is_finite()).ok_or(Error::Camera)?.row(3);
        let near = 1. / row.dot(DVec4::new(row.x.signum(), row.y.signum(), f64::from(row.z > 0.), 1.));
        let half_size = view.size.map(|pixels| pixels.max(1) as f32 / 2.);
        let rows = [clip.row(0) * half_size[0], clip.row(1) * half_size[1], clip.row(3), Vec4::ZERO];
        Ok(Self {
            pixel_from_model: Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose(),
            depth_planes: [clip.row(2), clip.row(3) - clip.row(2)],
            half_size,
            tolerance: view.tolerance,
            near: near.clamp(0., f32::MAX.into()) as f32,
            max_level: budget.max_level,
            budget: budget.vertices,
            padding: [0; 2],
        })
    }
}
