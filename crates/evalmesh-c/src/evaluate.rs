//! The calls that evaluate.

use crate::context::{Enum, Handle, call, with_values};
use crate::error::Code;

/// `glEvalMesh1`, in mode `EVALMESH_POINT` or `EVALMESH_LINE`. The range includes both ends.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_mesh1(context: Handle, mode: Enum, i1: i32, i2: i32) -> Code {
    call(context, |gl| gl.eval_mesh1(mode, i1, i2))
}

/// `glEvalMesh2`, in those modes or `EVALMESH_FILL`. In the arrays each grid point is one vertex, with j varying
/// fastest. As in OpenGL, triangles run clockwise seen from the side that the automatic normal points to.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_mesh2(
    context: Handle,
    mode: Enum,
    i1: i32,
    i2: i32,
    j1: i32,
    j2: i32,
) -> Code {
    call(context, |gl| gl.eval_mesh2(mode, i1, i2, j1, j2))
}

/// `glEvalCoord1f`. Like every single vertex, it has no effect outside begin and end.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_coord1f(context: Handle, u: f32) -> Code {
    call(context, |gl| gl.eval_coord1f(u))
}

/// `glEvalCoord1d`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_coord1d(context: Handle, u: f64) -> Code {
    call(context, |gl| gl.eval_coord1d(u))
}

/// `glEvalCoord1fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_eval_coord1fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[u]| evalmesh_eval_coord1f(context, u)) }
}

/// `glEvalCoord1dv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_eval_coord1dv(context: Handle, values: *const f64) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[u]| evalmesh_eval_coord1d(context, u)) }
}

/// `glEvalCoord2f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_coord2f(context: Handle, u: f32, v: f32) -> Code {
    call(context, |gl| gl.eval_coord2f(u, v))
}

/// `glEvalCoord2d`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_coord2d(context: Handle, u: f64, v: f64) -> Code {
    call(context, |gl| gl.eval_coord2d(u, v))
}

/// `glEvalCoord2fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_eval_coord2fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[u, v]| evalmesh_eval_coord2f(context, u, v)) }
}

/// `glEvalCoord2dv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_eval_coord2dv(context: Handle, values: *const f64) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[u, v]| evalmesh_eval_coord2d(context, u, v)) }
}

/// `glEvalPoint1`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_point1(context: Handle, i: i32) -> Code {
    call(context, |gl| gl.eval_point1(i))
}

/// `glEvalPoint2`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_eval_point2(context: Handle, i: i32, j: i32) -> Code {
    call(context, |gl| gl.eval_point2(i, j))
}
