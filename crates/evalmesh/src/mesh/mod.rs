//! A model's patches and curves as one indexed mesh.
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
//! - **No cracks.** Sides that are the same curve, to within rounding, share their positions bit for bit.
//! - **No collapsed triangles** at poles or repeated corners.
//! - **One outside.** Faces are turned over to agree with their neighbours. A closed shell faces out of the
//!   material, and an open one keeps the side that most of its area has in the model.
//! - **Same bits** on any number of threads.

// `topology` finds which faces meet and which way they face, from the surfaces alone.
// `grid` then samples them, and joins the samples as the topology says.
mod check;
mod error;
mod grid;
mod indexed;
mod model;
mod options;
mod topology;
mod vector;
mod work;

pub use error::{Error, Fault, Part};
pub use indexed::{FaceRange, Mesh, Polyline};
pub use model::{Face, Model, Unit, Up, Wire};
pub use options::Options;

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
        grid::check_size(self, options)?;
        let topology = topology::Topology::new(self)?;
        let mesh = grid::mesh(self, &topology, options.grid, progress)?;
        progress(1.);
        Ok(mesh)
    }
}
