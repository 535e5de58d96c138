//! Defining maps and grids, and switching them on.

use evalmesh::bezier::Real;
use evalmesh::gl;

use crate::context::{Enum, Handle, call, set};
use crate::error::Code;

/// The values that a map call will read from `points`, which is null or good for them.
#[inline(always)]
unsafe fn control_points<'a, T: Real>(
    points: *const T,
    target: Enum,
    strides: [i32; 2],
    orders: [i32; 2],
) -> &'a [T] {
    // SAFETY: the caller's promise.
    let read = |len| unsafe { core::slice::from_raw_parts(points, len) };
    gl::map_points(target, strides, orders, (!points.is_null()).then_some(read))
}

/// `glMap1f`. Point i starts at `points[i * stride]`, and is copied. Orders go up to 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_map1f(
    context: Handle,
    target: Enum,
    u1: f32,
    u2: f32,
    stride: i32,
    order: i32,
    points: *const f32,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    let points = unsafe { control_points(points, target, [stride; 2], [order, 1]) };
    call(context, |gl| gl.map1f(target, u1, u2, stride, order, points))
}

/// `glMap1d`. The map is kept and evaluated in doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_map1d(
    context: Handle,
    target: Enum,
    u1: f64,
    u2: f64,
    stride: i32,
    order: i32,
    points: *const f64,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    let points = unsafe { control_points(points, target, [stride; 2], [order, 1]) };
    call(context, |gl| gl.map1d(target, u1, u2, stride, order, points))
}

/// `glMap2f`. Point (i, j) starts at `points[i * ustride + j * vstride]`, and is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_map2f(
    context: Handle,
    target: Enum,
    u1: f32,
    u2: f32,
    ustride: i32,
    uorder: i32,
    v1: f32,
    v2: f32,
    vstride: i32,
    vorder: i32,
    points: *const f32,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    let points = unsafe { control_points(points, target, [ustride, vstride], [uorder, vorder]) };
    call(context, |gl| gl.map2f(target, u1, u2, ustride, uorder, v1, v2, vstride, vorder, points))
}

/// `glMap2d`. The map is kept and evaluated in doubles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_map2d(
    context: Handle,
    target: Enum,
    u1: f64,
    u2: f64,
    ustride: i32,
    uorder: i32,
    v1: f64,
    v2: f64,
    vstride: i32,
    vorder: i32,
    points: *const f64,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call reads.
    let points = unsafe { control_points(points, target, [ustride, vstride], [uorder, vorder]) };
    call(context, |gl| gl.map2d(target, u1, u2, ustride, uorder, v1, v2, vstride, vorder, points))
}

/// `glMapGrid1f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_map_grid1f(context: Handle, un: i32, u1: f32, u2: f32) -> Code {
    call(context, |gl| gl.map_grid1f(un, u1, u2))
}

/// `glMapGrid1d`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_map_grid1d(context: Handle, un: i32, u1: f64, u2: f64) -> Code {
    call(context, |gl| gl.map_grid1d(un, u1, u2))
}

/// `glMapGrid2f`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_map_grid2f(
    context: Handle,
    un: i32,
    u1: f32,
    u2: f32,
    vn: i32,
    v1: f32,
    v2: f32,
) -> Code {
    call(context, |gl| gl.map_grid2f(un, u1, u2, vn, v1, v2))
}

/// `glMapGrid2d`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_map_grid2d(
    context: Handle,
    un: i32,
    u1: f64,
    u2: f64,
    vn: i32,
    v1: f64,
    v2: f64,
) -> Code {
    call(context, |gl| gl.map_grid2d(un, u1, u2, vn, v1, v2))
}

/// `glEnable`, for a map target or `EVALMESH_AUTO_NORMAL`.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_enable(context: Handle, capability: Enum) -> Code {
    call(context, |gl| gl.enable(capability))
}

/// `glDisable`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_disable(context: Handle, capability: Enum) -> Code {
    call(context, |gl| gl.disable(capability))
}

/// `glPushAttrib`, on a stack 16 deep. Bits that do not concern evaluators are ignored. No bit saves a map.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_push_attrib(context: Handle, mask: Enum) -> Code {
    call(context, |gl| gl.push_attrib(mask))
}

/// `glPopAttrib`
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_pop_attrib(context: Handle) -> Code {
    call(context, |gl| gl.pop_attrib())
}

/// For a GL layer: which texture unit is active, counting from 0. Under any other than 0, defining a map fails.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_set_active_texture_unit(context: Handle, unit: u32) -> Code {
    set(context, |gl| gl.set_active_texture_unit(unit))
}

/// For a GL layer: whether a vertex shader is active. If so, automatic normals are not made unit length.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_set_vertex_shader_active(context: Handle, active: i32) -> Code {
    set(context, |gl| gl.set_vertex_shader_active(active != 0))
}
