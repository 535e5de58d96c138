//! The host's functions that we call on our own account. No evaluator is among them.

use std::ffi::{c_char, c_void};

use super::{call, symbol};
use crate::enums::{Enum, UNSIGNED_INT};

macro_rules! functions {
    ($safety:tt; $($function:ident = $name:ident $parameters:tt $(-> $result:ty)?;)*) => {
        $(functions!(@one $safety $function $name $parameters $($result)?);)*
    };
    (@one [$($unsafe:tt)?] $function:ident $name:ident ($($argument:ident: $type:ty),*) $($result:ty)?) => {
        #[inline]
        pub $($unsafe)? fn $function($($argument: $type),*) $(-> $result)? {
            // SAFETY: the signature is OpenGL's. The caller vouches for any pointers.
            unsafe { call!(symbol!(stringify!($name)).get(), ($($argument: $type),*) $(-> $result)?) }
        }
    };
}

functions! {
    [];
    get_error = glGetError() -> Enum;
    get_string = glGetString(name: Enum) -> *const c_char;
    get_string_at = glGetStringi(name: Enum, index: u32) -> *const c_char;
    is_enabled = glIsEnabled(capability: Enum) -> u8;
    push_attrib = glPushAttrib(mask: Enum);
    pop_attrib = glPopAttrib();
    polygon_mode = glPolygonMode(face: Enum, mode: Enum);
    active_texture = glActiveTexture(unit: Enum);

    begin = glBegin(mode: Enum);
    end = glEnd();
    vertex = glVertex4f(x: f32, y: f32, z: f32, w: f32);
    normal = glNormal3f(x: f32, y: f32, z: f32);
    color = glColor4f(red: f32, green: f32, blue: f32, alpha: f32);
    tex_coord = glTexCoord4f(s: f32, t: f32, r: f32, q: f32);
    multi_tex_coord = glMultiTexCoord4f(unit: Enum, s: f32, t: f32, r: f32, q: f32);
    index = glIndexf(index: f32);

    new_list = glNewList(list: u32, mode: Enum);
    end_list = glEndList();
    call_list = glCallList(list: u32);
    list_base = glListBase(base: u32);
    gen_lists = glGenLists(range: i32) -> u32;
    delete_lists = glDeleteLists(list: u32, range: i32);
    is_list = glIsList(list: u32) -> u8;

    push_client_attrib = glPushClientAttrib(mask: Enum);
    pop_client_attrib = glPopClientAttrib();
    client_active_texture = glClientActiveTexture(unit: Enum);
    enable_client_state = glEnableClientState(array: Enum);
    disable_client_state = glDisableClientState(array: Enum);
    disable_vertex_attrib_array = glDisableVertexAttribArray(index: u32);
    bind_buffer = glBindBuffer(target: Enum, buffer: u32);
    bind_vertex_array = glBindVertexArray(array: u32);
    is_vertex_array = glIsVertexArray(array: u32) -> u8;

    create_shader = glCreateShader(kind: Enum) -> u32;
    is_shader = glIsShader(shader: u32) -> u8;
}

functions! {
    [unsafe];
    get_integers = glGetIntegerv(name: Enum, values: *mut i32);
    get_floats = glGetFloatv(name: Enum, values: *mut f32);
    get_pointer = glGetPointerv(name: Enum, pointer: *mut *const c_void);
    get_buffer_parameter = glGetBufferParameteriv(target: Enum, name: Enum, value: *mut i32);
    get_buffer_data = glGetBufferSubData(target: Enum, offset: isize, size: isize, data: *mut u8);

    call_lists = glCallLists(count: i32, kind: Enum, lists: *const c_void);

    gen_vertex_arrays = glGenVertexArrays(count: i32, arrays: *mut u32);
    delete_vertex_arrays = glDeleteVertexArrays(count: i32, arrays: *const u32);
    vertex_pointer = glVertexPointer(size: i32, kind: Enum, stride: i32, pointer: *const c_void);
    normal_pointer = glNormalPointer(kind: Enum, stride: i32, pointer: *const c_void);
    color_pointer = glColorPointer(size: i32, kind: Enum, stride: i32, pointer: *const c_void);
    tex_coord_pointer = glTexCoordPointer(size: i32, kind: Enum, stride: i32, pointer: *const c_void);
    index_pointer = glIndexPointer(kind: Enum, stride: i32, pointer: *const c_void);
    draw_elements = glDrawElements(mode: Enum, count: i32, kind: Enum, indices: *const c_void);
    draw_range_elements =
        glDrawRangeElements(mode: Enum, first: u32, last: u32, count: i32, kind: Enum, indices: *const c_void);

    shader_source = glShaderSource(shader: u32, count: i32, texts: *const *const u8, lengths: *const i32);
    get_shader_source = glGetShaderSource(shader: u32, size: i32, length: *mut i32, text: *mut u8);
}

/// No state has more values than a matrix.
const MOST_VALUES: usize = 16;

/// The first `N` values of some state.
#[inline]
pub fn integers<const N: usize>(name: Enum) -> [u32; N] {
    let mut values = [0; MOST_VALUES];
    // SAFETY: there is room for all the state that we ask for.
    unsafe { get_integers(name, values.as_mut_ptr()) };
    std::array::from_fn(|k| values[k] as u32)
}

#[inline]
pub fn integer(name: Enum) -> u32 {
    integers::<1>(name)[0]
}

pub fn floats<const N: usize>(name: Enum) -> [f32; N] {
    let mut values = [0.; MOST_VALUES];
    // SAFETY: as in `integers`.
    unsafe { get_floats(name, values.as_mut_ptr()) };
    std::array::from_fn(|k| values[k])
}

#[inline]
pub fn enabled(capability: Enum) -> bool {
    is_enabled(capability) != 0
}

/// Calls the lists at these offsets from the list base.
pub fn call_offsets(offsets: &[u32]) {
    // SAFETY: the count and type are those of the slice.
    unsafe { call_lists(offsets.len() as i32, UNSIGNED_INT, offsets.as_ptr().cast()) }
}
