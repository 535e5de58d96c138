//! A model's faces and curves as one indexed mesh.
//!
//! ```
//! use evalmesh::bezier::Patch;
//! use evalmesh::mesh::{Face, Model, Options};
//!
//! // A triangle: the last side of this patch is collapsed to a point.
//! let tip = Patch::new([2, 2], &[[0., 0., 0.], [1., 2., 0.], [2., 0., 0.], [1., 2., 0.]])?;
//! let mut model = Model::default();
//! model.faces.push(Face::new(tip));
//!
//! let mesh = model.mesh(&Options::default().with_grid(2))?;
//! assert_eq!((mesh.triangles.len(), mesh.open_edges), (6, 6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Guarantees
//!
//! - **Within the tolerance**, both ways: from the mesh to the surface, and from the surface to the mesh.
//! - **No cracks.** Sides that are the same curve, to within rounding, share their positions bit for bit.
//! - **No collapsed triangles** at poles or repeated corners.
//! - **One outside.** Faces are turned over to agree with their neighbours. A closed shell faces out of the
//!   material, and an open one keeps the side that most of its area has in the model.
//! - **Same bits** on any number of threads.

// `pipeline` runs the steps. `panel` cuts faces into smooth parts and `topology` sews them. `job` then has `plan` space
// each panel's vertices, `edge` cut the shared edges and `fill` make the triangles, and `assemble` joins the results.
// Where every face is a whole Bézier patch on one grid, `grid` does those last four much faster.
pub(crate) mod apart;
mod assemble;
mod attributes;
mod check;
mod control_net;
mod edge;
mod error;
mod facets;
mod fill;
mod gauge;
mod grid;
mod indexed;
mod job;
mod model;
mod nearby;
mod options;
mod panel;
mod pipeline;
mod plan;
mod project;
mod topology;
mod vector;
mod wire;
mod work;

pub use control_net::ControlNet;
pub use error::{Error, Fault, Part};
pub use facets::{Corner, FacetGroup, Facets};
pub use indexed::{FaceRange, Mesh, Polyline};
pub use model::{Face, Loop, Model, Unit, Up, Wire};
pub use options::{Density, Length, Options};
pub use project::SpaceLoop;

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/meshing.md")]
struct Manual;

impl Model {
    /// Meshes every face and curve, on the threads of rayon's current pool.
    pub fn mesh(&self, options: &Options) -> Result<Mesh, Error> {
        self.mesh_with_progress(options, &|_| {})
    }

    /// Does what [`mesh`](Self::mesh) does, and tells `progress` the share that is done.
    ///
    /// The calls come from any thread, one at a time. The share never falls, and ends at 1.
    pub fn mesh_with_progress(
        &self,
        options: &Options,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Mesh, Error> {
        let mut mesh = pipeline::mesh(self, options, progress)?;
        self.facets.join(&mut mesh, options.max_triangles)?;
        progress(1.);
        Ok(mesh)
    }
}
