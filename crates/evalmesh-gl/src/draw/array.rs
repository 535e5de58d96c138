//! Borrowing the host's vertex arrays, and giving them back.

use std::ffi::c_void;

use evalmesh::gl::Attribute;

use crate::enums::*;
use crate::host::{self, Profile};

/// One of the arrays that a mesh can need. Texture coordinates are those of the client's active unit.
#[derive(Clone, Copy)]
pub enum Array {
    Vertex,
    Normal,
    Color,
    Texture,
    Index,
}

/// Where an array is.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: i32,
    pub kind: Enum,
    pub stride: i32,
    pub buffer: u32,
    pub pointer: *const c_void,
}

impl Array {
    pub fn of(attribute: Attribute) -> Self {
        [Self::Normal, Self::Color, Self::Texture, Self::Index][attribute as usize]
    }

    fn capability(self) -> Enum {
        [VERTEX_ARRAY, NORMAL_ARRAY, COLOR_ARRAY, TEXTURE_COORD_ARRAY, INDEX_ARRAY][self as usize]
    }

    pub fn is_enabled(self) -> bool {
        host::enabled(self.capability())
    }

    #[rustfmt::skip]
    pub fn layout(self) -> Layout {
        let [kind, stride, buffer, at] = match self {
            Self::Vertex => [VERTEX_ARRAY_TYPE, VERTEX_ARRAY_STRIDE, VERTEX_ARRAY_BUFFER_BINDING, VERTEX_ARRAY_POINTER],
            Self::Normal => [NORMAL_ARRAY_TYPE, NORMAL_ARRAY_STRIDE, NORMAL_ARRAY_BUFFER_BINDING, NORMAL_ARRAY_POINTER],
            Self::Color => [COLOR_ARRAY_TYPE, COLOR_ARRAY_STRIDE, COLOR_ARRAY_BUFFER_BINDING, COLOR_ARRAY_POINTER],
            Self::Index => [INDEX_ARRAY_TYPE, INDEX_ARRAY_STRIDE, INDEX_ARRAY_BUFFER_BINDING, INDEX_ARRAY_POINTER],
            Self::Texture => [
                TEXTURE_COORD_ARRAY_TYPE, TEXTURE_COORD_ARRAY_STRIDE,
                TEXTURE_COORD_ARRAY_BUFFER_BINDING, TEXTURE_COORD_ARRAY_POINTER,
            ],
        };
        let size = match self {
            Self::Vertex => host::integer(VERTEX_ARRAY_SIZE),
            Self::Normal => 3,
            Self::Color => host::integer(COLOR_ARRAY_SIZE),
            Self::Texture => host::integer(TEXTURE_COORD_ARRAY_SIZE),
            Self::Index => 1,
        };
        let mut pointer = std::ptr::null();
        // SAFETY: the answer is one pointer.
        unsafe { host::get_pointer(at, &mut pointer) };
        let [kind, stride, buffer] = [kind, stride, buffer].map(host::integer);
        Layout { size: size as i32, kind, stride: stride as i32, buffer, pointer }
    }

    /// Points the array into whichever buffer is bound.
    ///
    /// # Safety
    ///
    /// The memory must be there whenever the array is drawn.
    unsafe fn point(self, &Layout { size, kind, stride, pointer, .. }: &Layout) {
        // SAFETY: the caller's.
        unsafe {
            match self {
                Self::Vertex => host::vertex_pointer(size, kind, stride, pointer),
                Self::Normal => host::normal_pointer(kind, stride, pointer),
                Self::Color => host::color_pointer(size, kind, stride, pointer),
                Self::Texture => host::tex_coord_pointer(size, kind, stride, pointer),
                Self::Index => host::index_pointer(kind, stride, pointer),
            }
        }
    }
}

/// While this lasts, the host has no buffer bound and no array enabled but ours, and its client unit is 0.
pub enum Loan {
    /// Through the client attribute stack, after leaving the program's vertex array object.
    Stacked { object: u32 },
    /// OpenGL ES has no such stack.
    Noted(Box<Notes>),
}

pub struct Notes {
    unit: Enum,
    buffers: [u32; 2],
    layouts: [Layout; 4],
    /// Each array that was enabled, with its client unit.
    enabled: Vec<(Enum, Enum)>,
}

const BUFFER_TARGETS: [Enum; 2] = [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER];
const EMBEDDED_ARRAYS: [Array; 4] = [Array::Vertex, Array::Normal, Array::Color, Array::Texture];

impl Loan {
    /// There is none if the client attribute stack is full.
    pub fn take(profile: &Profile) -> Option<Self> {
        let loan =
            if profile.embedded { Self::Noted(Notes::take(profile).into()) } else { Self::stack(profile)? };
        BUFFER_TARGETS.into_iter().for_each(|target| host::bind_buffer(target, 0));
        Some(loan)
    }

    fn stack(profile: &Profile) -> Option<Self> {
        if host::integer(CLIENT_ATTRIB_STACK_DEPTH) >= profile.client_attrib_depth {
            return None;
        }
        // Only the default object can point at our memory.
        let object = if profile.vertex_array_objects { host::integer(VERTEX_ARRAY_BINDING) } else { 0 };
        if object != 0 {
            host::bind_vertex_array(0);
        }
        host::push_client_attrib(CLIENT_VERTEX_ARRAY_BIT);
        [NORMAL_ARRAY, COLOR_ARRAY, INDEX_ARRAY, EDGE_FLAG_ARRAY, FOG_COORD_ARRAY, SECONDARY_COLOR_ARRAY]
            .into_iter()
            .for_each(host::disable_client_state);
        (0..profile.generic_attributes).for_each(host::disable_vertex_attrib_array);
        for unit in (0..profile.texture_units).rev() {
            host::client_active_texture(TEXTURE0 + unit);
            host::disable_client_state(TEXTURE_COORD_ARRAY);
        }
        Some(Self::Stacked { object })
    }

    /// Makes `values` an array, unless they are none.
    ///
    /// # Safety
    ///
    /// They must be there whenever something is drawn during the loan.
    pub unsafe fn supply<const N: usize>(&self, array: Array, values: &[[f32; N]]) {
        if !values.is_empty() {
            let layout =
                Layout { size: N as i32, kind: FLOAT, stride: 0, buffer: 0, pointer: values.as_ptr().cast() };
            // SAFETY: the caller's.
            unsafe { array.point(&layout) };
            host::enable_client_state(array.capability());
        }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        match self {
            Self::Stacked { object } => {
                host::pop_client_attrib();
                if *object != 0 {
                    host::bind_vertex_array(*object);
                }
            }
            Self::Noted(notes) => notes.give_back(),
        }
    }
}

impl Notes {
    fn take(profile: &Profile) -> Self {
        let unit = host::integer(CLIENT_ACTIVE_TEXTURE);
        let textures = (0..profile.texture_units).rev().map(|unit| (TEXTURE_COORD_ARRAY, TEXTURE0 + unit));
        let others =
            [VERTEX_ARRAY, NORMAL_ARRAY, COLOR_ARRAY, POINT_SIZE_ARRAY_OES].map(|array| (array, TEXTURE0));
        let enabled = textures.chain(others).filter(|&(array, unit)| {
            host::client_active_texture(unit);
            let enabled = host::enabled(array);
            host::disable_client_state(array);
            enabled
        });
        Self {
            unit,
            enabled: enabled.collect(),
            buffers: [ARRAY_BUFFER_BINDING, ELEMENT_ARRAY_BUFFER_BINDING].map(host::integer),
            layouts: EMBEDDED_ARRAYS.map(Array::layout),
        }
    }

    fn give_back(&self) {
        for (array, layout) in EMBEDDED_ARRAYS.into_iter().zip(&self.layouts) {
            host::disable_client_state(array.capability());
            host::bind_buffer(ARRAY_BUFFER, layout.buffer);
            // SAFETY: this is where the program had it.
            unsafe { array.point(layout) };
        }
        for &(array, unit) in &self.enabled {
            host::client_active_texture(unit);
            host::enable_client_state(array);
        }
        host::client_active_texture(self.unit);
        BUFFER_TARGETS
            .into_iter()
            .zip(self.buffers)
            .for_each(|(target, buffer)| host::bind_buffer(target, buffer));
    }
}
