//! Recognising a share group that we did not see being made.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{create_shader, get_shader_source, is_shader, shader_source};
use crate::enums::VERTEX_SHADER;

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
