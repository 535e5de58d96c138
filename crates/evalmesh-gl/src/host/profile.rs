//! What kind of GL the current context is, and what it can do.

use std::ffi::{CStr, c_char};

use super::{get_string, get_string_at, integer};
use crate::enums::*;

/// The kinds of context that we give evaluators to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    /// OpenGL 2.0 or later, with nothing removed.
    Desktop,
    /// OpenGL ES 1.
    Embedded,
}

impl Api {
    /// There is none for a core profile or ES 2 and later, which have no fixed vertex attributes to feed.
    pub fn current() -> Option<Self> {
        if let Some(embedded) = text(get_string(VERSION)).strip_prefix("OpenGL ES") {
            return embedded.starts_with("-CM").then_some(Self::Embedded);
        }
        let compatible = match version() {
            (..2, _) => false,
            (2, _) => true,
            (3, 0) => integer(CONTEXT_FLAGS) & CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT == 0,
            (3, 1) => has_extension("GL_ARB_compatibility"),
            _ => integer(CONTEXT_PROFILE_MASK) & CONTEXT_CORE_PROFILE_BIT == 0,
        };
        compatible.then_some(Self::Desktop)
    }
}

/// A context's limits and optional state. Asking for state that it lacks would raise an error.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    pub embedded: bool,
    pub texture_units: u32,
    pub generic_attributes: u32,
    pub attrib_depth: usize,
    pub client_attrib_depth: u32,
    pub list_depth: u32,
    pub vertex_array_objects: bool,
    pub provoking_vertex: bool,
    /// The capability that switches primitive restart.
    pub restart: Option<Enum>,
}

impl Profile {
    pub fn current(api: Api) -> Self {
        if api == Api::Embedded {
            return Self { embedded: true, texture_units: integer(MAX_TEXTURE_UNITS), ..Self::default() };
        }
        let version = version();
        Self {
            embedded: false,
            texture_units: integer(MAX_TEXTURE_COORDS),
            generic_attributes: integer(MAX_VERTEX_ATTRIBS),
            attrib_depth: integer(MAX_ATTRIB_STACK_DEPTH) as usize,
            client_attrib_depth: integer(MAX_CLIENT_ATTRIB_STACK_DEPTH),
            list_depth: integer(MAX_LIST_NESTING),
            vertex_array_objects: version >= (3, 0) || has_extension("GL_ARB_vertex_array_object"),
            provoking_vertex: version >= (3, 2) || has_extension("GL_EXT_provoking_vertex"),
            restart: match version >= (3, 1) {
                true => Some(PRIMITIVE_RESTART),
                false => has_extension("GL_NV_primitive_restart").then_some(PRIMITIVE_RESTART_NV),
            },
        }
    }
}

fn version() -> (u32, u32) {
    let mut numbers = text(get_string(VERSION)).split(['.', ' ']).map(|number| number.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

fn has_extension(name: &str) -> bool {
    if version() < (3, 0) {
        return text(get_string(EXTENSIONS)).split(' ').any(|extension| extension == name);
    }
    (0..integer(NUM_EXTENSIONS)).any(|index| text(get_string_at(EXTENSIONS, index)) == name)
}

fn text<'a>(string: *const c_char) -> &'a str {
    // SAFETY: the host returns null, or a C string that lasts as long as the context.
    if string.is_null() { "" } else { unsafe { CStr::from_ptr(string) }.to_str().unwrap_or("") }
}
