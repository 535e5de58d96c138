//! Recognising a share group or a context that we did not see being made.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::functions::*;
use crate::enums::{VERTEX_ARRAY_BINDING, VERTEX_SHADER};

/// A shader object that holds a unique comment and is never compiled. Shaders are shared exactly where lists are,
/// a program cannot choose their names, and looking at one changes nothing.
pub struct Marker {
    shader: u32,
    text: String,
}

impl Marker {
    /// Leaves a new marker in the current context.
    pub fn plant() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let text = format!("// evalmesh share group {}", COUNT.fetch_add(1, Relaxed));
        let shader = create_shader(VERTEX_SHADER);
        // SAFETY: one text is given, with its length.
        unsafe { shader_source(shader, 1, &text.as_ptr(), &(text.len() as i32)) };
        Self { shader, text }
    }

    /// Whether the current context can see it.
    pub fn is_here(&self) -> bool {
        let (mut text, mut length) = ([0; 64], 0);
        if is_shader(self.shader) != 0 {
            // SAFETY: the size is that of `text`.
            unsafe { get_shader_source(self.shader, text.len() as i32, &mut length, text.as_mut_ptr()) };
        }
        text.get(..length as usize) == Some(self.text.as_bytes())
    }
}

/// A vertex array object that is never used. Contexts do not share them, and a program cannot choose their names.
pub struct Tag(u32);

impl Tag {
    /// Leaves a new tag in the current context.
    pub fn plant() -> Self {
        // The last of many names, which a new context is unlikely to have reached.
        let mut names = [0; 509];
        // SAFETY: the count is that of `names`.
        unsafe { gen_vertex_arrays(names.len() as i32, names.as_mut_ptr()) };
        let [others @ .., name] = &names;
        // SAFETY: likewise.
        unsafe { delete_vertex_arrays(others.len() as i32, others.as_ptr()) };
        // A name becomes an object when it is first bound.
        [*name, integer(VERTEX_ARRAY_BINDING)].into_iter().for_each(bind_vertex_array);
        Self(*name)
    }

    /// Whether the current context has it.
    pub fn is_here(&self) -> bool {
        is_vertex_array(self.0) != 0
    }
}
