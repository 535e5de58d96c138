//! The gathered output.

use core::ptr;

use evalmesh::gl::{self, Arrays};

use crate::context::{Context, Enum, Handle, call, enter, outside_begin};
use crate::error::{Code, Error};

/// The indices of one `glDrawElements`.
#[repr(C)]
#[derive(Default)]
pub struct Draw {
    /// `EVALMESH_POINTS`, `EVALMESH_LINES` or `EVALMESH_TRIANGLES`.
    pub mode: Enum,
    /// How many indices come before them.
    pub first: usize,
    /// How many they are.
    pub count: usize,
}

fn count<V>(context: Handle, array: impl FnOnce(&Arrays) -> &[V]) -> usize {
    enter(context, |gl| Ok(array(&gl.sink().arrays).len())).unwrap_or(0)
}

fn start<V>(context: Handle, array: impl FnOnce(&Arrays) -> &[V]) -> *const V {
    match enter(context, |gl| Ok(ptr::from_ref(array(&gl.sink().arrays)))) {
        Ok(values) if !values.is_empty() => values.cast(),
        _ => ptr::null(),
    }
}

/// The number of vertices gathered since `evalmesh_clear`.
///
/// Each array below has one entry for each vertex. It is null if there are none, or if its attribute was never
/// evaluated or changed from its initial value. The pointers last until the context next draws or is cleared.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_vertex_count(context: Option<&Context>) -> usize {
    count(context, Arrays::positions)
}

/// Three floats for each vertex: x, y and z, divided by w.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_positions(context: Option<&Context>) -> *const f32 {
    start(context, Arrays::positions).cast()
}

/// Three floats for each vertex.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_normals(context: Option<&Context>) -> *const f32 {
    start(context, Arrays::normals).cast()
}

/// Four floats for each vertex: red, green, blue and alpha.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_colors(context: Option<&Context>) -> *const f32 {
    start(context, Arrays::colors).cast()
}

/// Four floats for each vertex: s, t, r and q.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_tex_coords(context: Option<&Context>) -> *const f32 {
    start(context, Arrays::texture_coordinates).cast()
}

/// One float for each vertex: its colour index.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_color_indices(context: Option<&Context>) -> *const f32 {
    start(context, Arrays::color_indices)
}

/// The number of indices.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_index_count(context: Option<&Context>) -> usize {
    count(context, Arrays::indices)
}

/// The vertex numbers of all points, lines and triangles, in the order drawn, or null if there are none.
/// Strips, fans and quads become lists that keep their winding.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_indices(context: Option<&Context>) -> *const u32 {
    start(context, Arrays::indices)
}

/// Copies the indices as 16-bit numbers, for OpenGL ES 2 and WebGL 1, into room for `capacity` of them.
///
/// Fails with `EVALMESH_INVALID_OPERATION` if they do not fit, or if there are more than 65,535 vertices.
/// (Index 65,535 restarts the primitive in WebGL 2 and Metal.)
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_copy_indices16(
    context: Option<&Context>,
    capacity: usize,
    indices: *mut u16,
) -> Code {
    call(context, |gl| {
        let (vertices, wide) = (gl.sink().arrays.positions().len(), gl.sink().arrays.indices());
        if vertices > u16::MAX.into() {
            return Err(Error::TooManyVertices(vertices));
        }
        if wide.len() > capacity {
            return Err(gl::Error::BufferTooSmall(wide.len() * size_of::<u16>()).into());
        }
        if indices.is_null() && !wide.is_empty() {
            return Err(Error::Null);
        }
        for (k, &index) in wide.iter().enumerate() {
            // SAFETY: `k` is below `capacity`.
            unsafe { indices.add(k).write(index as u16) };
        }
        Ok(())
    })
}

/// The number of draws. A new one starts wherever the indices change among points, lines and triangles.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_draw_count(context: Option<&Context>) -> usize {
    count(context, Arrays::draws)
}

/// One draw, counting from 0. Past the last, it is empty and the error is `EVALMESH_INVALID_VALUE`.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_get_draw(context: Option<&Context>, number: usize) -> Draw {
    let draw = enter(context, |gl| {
        let draw = gl.sink().arrays.draws().get(number).ok_or(Error::NoSuchDraw(number))?;
        Ok(Draw { mode: draw.topology as Enum, first: draw.indices.start, count: draw.indices.len() })
    });
    draw.unwrap_or_default()
}

/// Forgets the gathered output, and keeps its memory for the next. Maps and other state stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_clear(context: Handle) -> Code {
    call(context, |gl| outside_begin(gl).map(|()| gl.sink_mut().arrays.clear()))
}

/// Frees the gathered output, and sets how many vertices may gather from now on: at first, 100 million.
/// A call that would pass the limit adds nothing and fails with `EVALMESH_OUT_OF_MEMORY`.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_reset_arrays(context: Handle, vertex_limit: u32) -> Code {
    call(context, |gl| outside_begin(gl).map(|()| gl.sink_mut().arrays = Arrays::with_limit(vertex_limit)))
}
