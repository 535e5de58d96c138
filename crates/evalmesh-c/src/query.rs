//! Reading state back.

use alloc::vec::Vec;

use evalmesh::gl;

use crate::context::{Enum, Gl, Handle, call, enter};
use crate::error::{Code, Error};

/// Copies the answer to `query` into `values`, which is null or has room for it.
unsafe fn answer<V>(
    context: Handle,
    values: *mut V,
    query: impl FnOnce(&Gl) -> Result<Vec<V>, gl::Error>,
) -> Code {
    call(context, |gl| {
        let answer = query(gl)?;
        if values.is_null() {
            return Err(Error::Null);
        }
        // SAFETY: the caller's promise.
        unsafe { values.copy_from_nonoverlapping(answer.as_ptr(), answer.len()) };
        Ok(())
    })
}

/// `glIsEnabled`: 1 or 0. If it fails it gives 0, and `evalmesh_get_error` says why.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_is_enabled(context: Handle, capability: Enum) -> u8 {
    enter(context, |gl| Ok(gl.is_enabled(capability)?)).unwrap_or(false).into()
}

/// `glGetFloatv`, for `EVALMESH_MAX_EVAL_ORDER`, the grids' domains and segments, and whatever can be enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_floatv(context: Handle, name: Enum, values: *mut f32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.get(name)) }
}

/// `glGetDoublev`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_doublev(context: Handle, name: Enum, values: *mut f64) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.get(name)) }
}

/// `glGetIntegerv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_integerv(context: Handle, name: Enum, values: *mut i32) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.get(name)) }
}

/// `glGetBooleanv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_booleanv(context: Handle, name: Enum, values: *mut u8) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values.cast::<bool>(), |gl| gl.get(name)) }
}

/// `glGetMapfv`: a map's `EVALMESH_ORDER` or `EVALMESH_DOMAIN`, u first, or its `EVALMESH_COEFF`, in which point
/// (i, j) is number `i * vorder + j`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_mapfv(
    context: Handle,
    target: Enum,
    query: Enum,
    values: *mut f32,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.get_map(target, query)) }
}

/// `glGetMapdv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_mapdv(
    context: Handle,
    target: Enum,
    query: Enum,
    values: *mut f64,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.get_map(target, query)) }
}

/// `glGetMapiv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_get_mapiv(
    context: Handle,
    target: Enum,
    query: Enum,
    values: *mut i32,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.get_map(target, query)) }
}

/// `glGetnMapfv`: the same, but it fails and writes nothing if the answer is longer than `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_getn_mapfv(
    context: Handle,
    target: Enum,
    query: Enum,
    size: i32,
    values: *mut f32,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.getn_map(target, query, size)) }
}

/// `glGetnMapdv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_getn_mapdv(
    context: Handle,
    target: Enum,
    query: Enum,
    size: i32,
    values: *mut f64,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.getn_map(target, query, size)) }
}

/// `glGetnMapiv`
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_getn_mapiv(
    context: Handle,
    target: Enum,
    query: Enum,
    size: i32,
    values: *mut i32,
) -> Code {
    // SAFETY: the pointer is null, or good for what the GL call writes.
    unsafe { answer(context, values, |gl| gl.getn_map(target, query, size)) }
}
