//! Shaded, antialiased pictures of a [`Mesh`], with no GPU.
//!
//! ```
//! use evalmesh::bezier::Patch;
//! use evalmesh::mesh::{self, Face, Model};
//! use evalmesh_render::{Options, Size, render};
//!
//! let mut model = Model::default();
//! let saddle = [[0., 0., 0.], [0., 2., 1.], [2., 0., 1.], [2., 2., 0.]];
//! model.faces.push(Face::new(Patch::new([2, 2], &saddle)?));
//! let mesh = model.mesh(&mesh::Options::default())?;
//!
//! let options = Options::default().with_size(Size::new(320, 240)?).with_control_net(&model);
//! let mut png = Vec::new();
//! render(&mesh, &options)?.write_png(&mut png)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The model is framed automatically, whatever its size and place. Both sides of a surface are lit, and alpha is
//! ignored. The work is shared over rayon's current pool, and the picture is the same on any number of threads.

mod camera;
mod field;
mod image;
mod light;
mod options;
mod paint;
mod raster;
mod scene;
mod shadow;

use evalmesh::mesh::Mesh;

pub use evalmesh::mesh::Up;
pub use image::Image;
pub use options::{Options, Size};

/// Why a picture cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is zero or above [`Size::MAX_SIDE`].
    #[error("each side of a picture must be from 1 to {} pixels", Size::MAX_SIDE)]
    Size,
    /// An angle of the view is NaN or infinite.
    #[error("the angles of the view must be finite")]
    View,
    /// The mesh has no vertices.
    #[error("there is nothing to draw")]
    Empty,
    /// A position is NaN or infinite.
    #[error("the mesh has a position that is not finite")]
    NotFinite,
    /// The mesh's arrays do not agree with each other.
    #[error("the mesh refers to a vertex, normal or colour that it does not have")]
    Inconsistent,
    /// There are more points, or more triangles and lines, than 32 bits can number.
    #[error("the mesh is too large to draw")]
    TooLarge,
}

/// Draws a mesh.
pub fn render(mesh: &Mesh, options: &Options<'_>) -> Result<Image, Error> {
    render_with_progress(mesh, options, &|_| {})
}

/// Draws a mesh, and reports the share done, from 0 to 1, from any thread.
pub fn render_with_progress(
    mesh: &Mesh,
    options: &Options<'_>,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Image, Error> {
    if !options.view.iter().all(|angle| angle.is_finite()) {
        return Err(Error::View);
    }
    let scene = scene::Scene::new(mesh, options)?;
    let camera = camera::Camera::frame(&scene.points, options);
    progress(0.1);
    let studio = light::Studio::new(&scene, &camera);
    progress(0.4);
    Ok(paint::paint(&scene, &camera, &studio, options, &|share| progress(0.4 + 0.6 * share)))
}
