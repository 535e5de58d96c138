//! Primitives, plain vertices, and the current values that stand in for maps that are off.

use crate::context::{Enum, Handle, call, set, with_values};
use crate::error::Code;

/// `glBegin`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_begin(context: Handle, mode: Enum) -> Code {
    call(context, |gl| gl.begin(mode))
}

/// `glEnd`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_end(context: Handle) -> Code {
    call(context, |gl| gl.end())
}

/// `glVertex2f`: a plain vertex with the current values, which may stand among evaluated ones.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_vertex2f(context: Handle, x: f32, y: f32) -> Code {
    evalmesh_vertex4f(context, x, y, 0., 1.)
}

/// `glVertex3f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_vertex3f(context: Handle, x: f32, y: f32, z: f32) -> Code {
    evalmesh_vertex4f(context, x, y, z, 1.)
}

/// `glVertex3fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_vertex3fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[x, y, z]| evalmesh_vertex3f(context, x, y, z)) }
}

/// `glVertex4f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_vertex4f(context: Handle, x: f32, y: f32, z: f32, w: f32) -> Code {
    call(context, |gl| gl.vertex([x, y, z, w]))
}

/// `glColor3f`: the colour of vertices that take none from a map. Evaluation never changes a current value.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_color3f(context: Handle, red: f32, green: f32, blue: f32) -> Code {
    evalmesh_color4f(context, red, green, blue, 1.)
}

/// `glColor3fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_color3fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[red, green, blue]| evalmesh_color3f(context, red, green, blue)) }
}

/// `glColor4f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_color4f(context: Handle, red: f32, green: f32, blue: f32, alpha: f32) -> Code {
    set(context, |gl| gl.color([red, green, blue, alpha]))
}

/// `glColor4fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_color4fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe {
        with_values(context, values, |&[red, green, blue, alpha]| {
            evalmesh_color4f(context, red, green, blue, alpha)
        })
    }
}

/// `glNormal3f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_normal3f(context: Handle, x: f32, y: f32, z: f32) -> Code {
    set(context, |gl| gl.normal([x, y, z]))
}

/// `glNormal3fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_normal3fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[x, y, z]| evalmesh_normal3f(context, x, y, z)) }
}

/// `glTexCoord2f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_tex_coord2f(context: Handle, s: f32, t: f32) -> Code {
    evalmesh_tex_coord4f(context, s, t, 0., 1.)
}

/// `glTexCoord2fv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_tex_coord2fv(context: Handle, values: *const f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    unsafe { with_values(context, values, |&[s, t]| evalmesh_tex_coord2f(context, s, t)) }
}

/// `glTexCoord4f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_tex_coord4f(context: Handle, s: f32, t: f32, r: f32, q: f32) -> Code {
    set(context, |gl| gl.tex_coord([s, t, r, q]))
}

/// `glIndexf`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_indexf(context: Handle, index: f32) -> Code {
    set(context, |gl| gl.index(index))
}
