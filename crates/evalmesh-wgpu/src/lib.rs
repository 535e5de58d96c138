//! [evalmesh]'s evaluators as [wgpu] compute passes: control points in, vertex and index buffers out, ready to draw.
//!
//! Upload Bézier patches, NURBS surfaces or untrimmed faces as a [`Batch`]. Then mesh it on a fixed grid, as a
//! [`GridMesh`], or to a tolerance in pixels, as a [`ViewMesh`]. A frame reads nothing back and makes no buffers.
//!
//! ```
//! use evalmesh::bezier::Patch;
//! use evalmesh_wgpu::{Batch, Evaluator, GridMesh};
//!
//! # let instance = wgpu::Instance::default();
//! # let headless = pollster::block_on(Evaluator::headless(&instance))?;
//! # let (device, queue) = (headless.device(), headless.queue());
//! let mut patch: Patch = Patch::new([2, 2], &[[0., 0., 0.], [0., 2., 0.], [2., 0., 0.], [2., 2., 0.]])?;
//! let evaluator = Evaluator::new(device, queue)?;
//! let mut batch = Batch::new(&evaluator, &[&patch])?;
//! let mesh = GridMesh::new(&batch, [16, 16])?;
//!
//! // For each frame:
//! patch.set_points(&[0., 0., 0., 0., 2., 0., 2., 0., 0., 2., 2., 4.])?;
//! batch.update(0, &[&patch])?;
//! let mut encoder = device.create_command_encoder(&Default::default());
//! mesh.record(&mut encoder);
//! // In a render pass: mesh.geometry().draw(&mut pass);
//! queue.submit([encoder.finish()]);
//!
//! let copy = mesh.geometry().read().wait()?;
//! assert_eq!(copy.vertices[mesh.vertex_of([8, 8]) as usize].position, [1., 1., 1.]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Guarantees
//!
//! - **Accuracy.** A polynomial position is within `4 · (uorder + vorder) · ε` times the largest control value of
//!   the CPU's, in `f32`.
//! - **Normals exist.** At a pole, the normal is its limit from inside the patch.
//! - **No cracks.** Sides that have the same control points and weights have the same vertices, bit for bit, whichever way they
//!   run. So do the pieces of a NURBS surface.
//! - **Default limits.** What does not fit in one binding or one dispatch is split.

mod batch;
mod error;
mod evaluator;
mod kernel;
mod mesh;

pub use batch::{Attributes, Batch, Shape};
pub use error::Error;
pub use evaluator::Evaluator;
pub use mesh::{Budget, Draw, Geometry, GridMesh, Outcome, Page, Pending, Readback, Vertex, View, ViewMesh};

/// Compiles the example of the manual as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;

/// The most vertices of one mesh. With their indices, they take 13 GB.
pub const MAX_VERTICES: u32 = 1 << 28;
/// The most segments along one axis of a [`GridMesh`].
pub const MAX_SEGMENTS: u32 = 1 << 15;
/// The highest [`Budget::max_level`].
pub const MAX_LEVEL: u32 = 1 << 10;
/// The largest magnitude of a coordinate or a map's value. Beyond it, the sums of the highest orders would overflow.
pub const MAX_COORDINATE: f32 = 1e18;
