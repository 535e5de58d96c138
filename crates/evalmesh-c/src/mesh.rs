//! Meshing to a tolerance.

use std::ffi::{CStr, c_char};

use evalmesh::mesh::{self, Length, Part, Wire};

use crate::context::{Handle, call};
use crate::error::{Code, Error};
use crate::nurbs::create;
use crate::spline::{Spline, array};

/// How far rounding may move a vertex, as a share of the tolerance, of which meshing has used nearly all.
///
/// cbindgen:ignore
const ROUNDING_SHARE: f64 = 0.01;

/// A closed chain of curves in a surface's (u, v). It may run either way round. A curve of order 2 is a polyline.
#[repr(C)]
pub struct Loop {
    pub curve_count: usize,
    pub curves: *const Spline,
    /// 0 if the face lies inside the loop. With holes alone, the border of the domain is the outer loop.
    pub is_hole: i32,
}

/// A surface, and any loops that trim it.
#[repr(C)]
pub struct Face {
    pub surface: Spline,
    pub loop_count: usize,
    pub loops: *const Loop,
    /// Null, or UTF-8 text for error messages.
    pub name: *const c_char,
}

/// Faces, which are sewn together where they meet, and free curves.
#[repr(C)]
pub struct Model {
    pub face_count: usize,
    pub faces: *const Face,
    pub curve_count: usize,
    pub curves: *const Spline,
}

/// How finely to mesh. Every field but `tolerance` may be left 0.
#[repr(C)]
pub struct MeshOptions {
    /// No point of the mesh is further than this from the model, nor any point of the model from the mesh.
    pub tolerance: f64,
    /// Sides that are no further apart are sewn together, as far as the tolerance allows. 0 allows for rounding alone.
    pub sew_gap: f64,
    /// If not 0, those two are shares of the diagonal of the model's bounding box, and not in the model's units.
    pub is_relative: i32,
    /// The most that the normal may turn across a triangle, in radians, or 0 for no limit.
    pub angle: f64,
    /// A larger mesh is refused with `EVALMESH_OUT_OF_MEMORY` before its memory is spent. 0 means 100 million.
    pub max_triangles: u64,
}

/// A run of vertices or triangles.
#[repr(C)]
pub struct Range {
    pub first: usize,
    pub count: usize,
}

/// Triangles and polylines over one list of vertices. Read it, and change nothing.
/// Each face has its own vertices. Where faces meet, their positions are the same bit for bit.
#[repr(C)]
pub struct Mesh {
    pub vertex_count: usize,
    /// Three for each vertex.
    pub positions: *const f64,
    /// Three for each vertex: a unit vector, or zero on a curve.
    pub normals: *const f64,
    /// Two for each vertex: its parameters, scaled to run from 0 to 1.
    pub tex_coords: *const f64,
    /// For each vertex, the first vertex that is the same point of the model.
    pub welded: *const u32,
    pub triangle_count: usize,
    /// Three for each triangle, counter-clockwise seen from the side that the normals point to.
    pub indices: *const u32,
    /// The triangles of each face of the model. A face that has no area has none.
    pub faces: *const Range,
    /// The vertices of each curve of the model, in order along it.
    pub curves: *const Range,
    /// The number of triangle edges with nothing on their other side: 0 for a solid.
    pub open_edges: usize,
    /// In the model's units.
    pub tolerance: f64,
}

/// What C's pointer really points to: its view, and then the memory that the view looks into.
///
/// cbindgen:ignore
#[repr(C)]
struct Owner {
    view: Mesh,
    mesh: mesh::Mesh,
    ranges: Vec<Range>,
}

impl Owner {
    fn new(mesh: mesh::Mesh) -> Self {
        let curves = mesh.polylines.iter().map(|line| &line.vertices);
        let ranges = mesh.faces.iter().map(|face| &face.triangles).chain(curves);
        let ranges = Vec::from_iter(ranges.map(|range| Range { first: range.start, count: range.len() }));
        let view = Mesh {
            vertex_count: mesh.positions.len(),
            positions: mesh.positions.as_ptr().cast(),
            normals: mesh.normals.as_ptr().cast(),
            tex_coords: mesh.texture_coordinates.as_ptr().cast(),
            welded: mesh.welded.as_ptr(),
            triangle_count: mesh.triangles.len(),
            indices: mesh.triangles.as_ptr().cast(),
            faces: ranges.as_ptr(),
            curves: ranges[mesh.faces.len()..].as_ptr(),
            open_edges: mesh.open_edges,
            tolerance: mesh.tolerance.unwrap_or_default(),
        };
        Self { view, mesh, ranges }
    }
}

/// Converts each of the `len` entries at `start`, given its index.
unsafe fn each<T, U>(
    start: *const T,
    len: usize,
    convert: impl Fn(usize, &T) -> Result<U, Error>,
) -> Result<Vec<U>, Error> {
    // SAFETY: the caller's promise.
    unsafe { array(start, len) }?.iter().enumerate().map(|(index, entry)| convert(index, entry)).collect()
}

impl Loop {
    unsafe fn convert(&self) -> Result<mesh::Loop, Error> {
        // SAFETY: the header's promise.
        let curves = unsafe {
            each(self.curves, self.curve_count, |index, curve| {
                curve.curve().map_err(|error| error.within(format_args!("curve {index}")))
            })
        };
        curves.map(if self.is_hole == 0 { mesh::Loop::outer } else { mesh::Loop::hole })
    }
}

impl Face {
    unsafe fn convert(&self, index: usize) -> Result<mesh::Face, Error> {
        // SAFETY: the header's promise.
        let (name, surface, loops) = unsafe {
            let name =
                (!self.name.is_null()).then(|| CStr::from_ptr(self.name).to_string_lossy().into_owned());
            let loops = each(self.loops, self.loop_count, |index, trim| {
                trim.convert().map_err(|error| error.within(format_args!("trim loop {index}")))
            });
            (name, self.surface.surface(), loops)
        };
        let named = |error: Error| error.within(Part::Face { index, name: name.clone() });
        let mut face = mesh::Face::new(surface.map_err(named)?);
        face.loops = loops.map_err(named)?;
        face.name = name;
        Ok(face)
    }
}

impl Model {
    unsafe fn convert(&self) -> Result<mesh::Model, Error> {
        let mut model = mesh::Model::default();
        // SAFETY: the header's promise.
        unsafe {
            model.faces = each(self.faces, self.face_count, |index, face| face.convert(index))?;
            model.curves = each(self.curves, self.curve_count, |index, curve| {
                curve.curve().map(Wire::new).map_err(|error| error.within(Part::Curve { index, name: None }))
            })?;
        }
        Ok(model)
    }
}

impl MeshOptions {
    fn convert(&self) -> mesh::Options {
        let length = if self.is_relative == 0 { Length::Absolute } else { Length::Relative };
        let mut options = mesh::Options::default()
            .with_tolerance(length(self.tolerance))
            .with_sew_gap(length(self.sew_gap));
        options.angle = Some(self.angle).filter(|&angle| angle != 0.);
        if self.max_triangles == 0 { options } else { options.with_max_triangles(self.max_triangles) }
    }
}

/// Meshes a model. Null options ask for a tolerance of 0.1% of its diagonal. On failure it returns null, and
/// `evalmesh_get_error` and `evalmesh_error_message` say why, naming any face at fault.
///
/// The `--bare` library has none of the `evalmesh_mesh_` functions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_mesh_new(
    context: Handle,
    model: Option<&Model>,
    options: Option<&MeshOptions>,
) -> *const Mesh {
    let owner = create(context, || {
        // SAFETY: the header's promise.
        let model = unsafe { model.ok_or(Error::Null)?.convert() }?;
        Ok(Owner::new(model.mesh(&options.map(MeshOptions::convert).unwrap_or_default())?))
    });
    owner.cast()
}

/// Copies the vertices as floats for a vertex buffer, into room for `capacity` vertices. Each is eight floats: its
/// position, its normal and its texture coordinates.
///
/// Fails with `EVALMESH_INVALID_OPERATION` if they do not fit, or if rounding would move a vertex by more than a
/// hundredth of the tolerance. Then mesh the model nearer the origin, or use the doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_mesh_copy_vertices(
    context: Handle,
    mesh: *const Mesh,
    capacity: usize,
    vertices: *mut f32,
) -> Code {
    call(context, |_| {
        // SAFETY: the pointer is null, or came from `evalmesh_mesh_new`.
        let mesh = &unsafe { mesh.cast::<Owner>().as_ref() }.ok_or(Error::Null)?.mesh;
        let count = mesh.positions.len();
        if count > capacity {
            return Err(evalmesh::gl::Error::BufferTooSmall(count * size_of::<[f32; 8]>()).into());
        }
        if vertices.is_null() && count > 0 {
            return Err(Error::Null);
        }
        let drift =
            |point: &[f64; 3]| point.iter().map(|&x| (f64::from(x as f32) - x).powi(2)).sum::<f64>().sqrt();
        let allowed = ROUNDING_SHARE * mesh.tolerance.unwrap_or_default();
        if mesh.positions.iter().any(|point| drift(point) > allowed) {
            return Err(Error::TooFineForFloats);
        }
        for (k, &[x, y, z]) in mesh.positions.iter().enumerate() {
            let ([nx, ny, nz], [s, t]) = (mesh.normals[k], mesh.texture_coordinates[k]);
            // SAFETY: `k` is below `capacity`.
            unsafe {
                vertices.cast::<[f32; 8]>().add(k).write([x, y, z, nx, ny, nz, s, t].map(|x| x as f32))
            };
        }
        Ok(())
    })
}

/// Frees a mesh and its arrays. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_mesh_free(mesh: *const Mesh) {
    if !mesh.is_null() {
        // SAFETY: it came from `evalmesh_mesh_new`.
        drop(unsafe { Box::from_raw(mesh.cast::<Owner>().cast_mut()) });
    }
}
