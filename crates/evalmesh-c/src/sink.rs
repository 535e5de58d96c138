//! Where vertices go: to the arrays, or to the caller's functions.

use core::ffi::c_void;

use evalmesh::gl::{self, Arrays, Attributes, GridMesh, Primitive};

use crate::context::{Enum, Handle, call, outside_begin};
use crate::error::{Code, EVALMESH_NO_ERROR, Error};

/// In `evalmesh_vertex.evaluated`: the normal is automatic, or came from a map.
pub const EVALMESH_EVALUATED_NORMAL: u32 = 1;
/// The colour came from a map.
pub const EVALMESH_EVALUATED_COLOR: u32 = 2;
/// The texture coordinates came from a map.
pub const EVALMESH_EVALUATED_TEX_COORD: u32 = 4;
/// The colour index came from a map.
pub const EVALMESH_EVALUATED_INDEX: u32 = 8;

/// A vertex as a callback gets it. An attribute that was not evaluated has its current value.
#[repr(C)]
pub struct Vertex {
    /// x, y, z and w, undivided.
    pub position: [f32; 4],
    /// Of unit length if it is automatic.
    pub normal: [f32; 3],
    /// Red, green, blue and alpha, not clamped.
    pub color: [f32; 4],
    /// s, t, r and q, for texture unit 0.
    pub tex_coord: [f32; 4],
    /// The colour index.
    pub index: f32,
    /// `EVALMESH_EVALUATED_` bits.
    pub evaluated: u32,
}

/// Functions that take vertices as a GL would. Any of them may be null.
///
/// Each returns 0 to go on. Any other value stops the call under way, which returns that value. A mesh that is
/// stopped still ends its open primitive. A callback must return: it may not throw or `longjmp`. It may use other
/// contexts, but its own refuses with `EVALMESH_INVALID_OPERATION`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Sink {
    /// Passed to each function.
    pub user: *mut c_void,
    /// As `glBegin`. Meshes come as `EVALMESH_POINTS`, `EVALMESH_LINE_STRIP` or `EVALMESH_QUAD_STRIP`.
    pub begin: Option<unsafe extern "C" fn(user: *mut c_void, mode: Enum) -> Code>,
    /// As `glVertex`. The vertex lasts until the function returns.
    pub vertex: Option<unsafe extern "C" fn(user: *mut c_void, vertex: *const Vertex) -> Code>,
    /// As `glEnd`.
    pub end: Option<unsafe extern "C" fn(user: *mut c_void) -> Code>,
}

/// Sends vertices to a copy of `*sink` from now on or, if `sink` is null, to the arrays again.
/// Not allowed between begin and end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_set_sink(context: Handle, sink: *const Sink) -> Code {
    // SAFETY: the pointer is null or readable.
    let sink = unsafe { sink.as_ref() }.copied();
    call(context, |gl| outside_begin(gl).map(|()| gl.sink_mut().callbacks = sink.map(Callbacks::new)))
}

/// The sink of every context.
#[derive(Default)]
pub struct Output {
    pub arrays: Arrays,
    callbacks: Option<Callbacks>,
}

impl Output {
    /// The true cause of the failure just seen, if that was a callback.
    pub fn take_stop(&mut self) -> Option<Error> {
        self.callbacks.as_mut()?.stop.take()
    }
}

/// Hands a call to whichever of the two sinks is in use.
macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty)?);)*) => {$(
        #[inline(always)]
        fn $method(&mut self, $($argument: $type)?) -> Result<(), gl::Error> {
            match &mut self.callbacks {
                None => self.arrays.$method($($argument)?),
                Some(callbacks) => callbacks.$method($($argument)?),
            }
        }
    )*};
}

impl gl::Sink for Output {
    type Real = f32;

    forward! {
        begin(primitive: Primitive);
        vertex(vertex: &gl::Vertex);
        end();
        mesh(mesh: &mut GridMesh<'_>);
    }
}

struct Callbacks {
    sink: Sink,
    /// The first refusal in the call under way.
    stop: Option<Error>,
}

impl Callbacks {
    fn new(sink: Sink) -> Self {
        Self { sink, stop: None }
    }

    /// Any error will stop the evaluator. [`Output::take_stop`] then puts the callback's code in its place.
    fn obey(&mut self, answer: Option<Code>) -> Result<(), gl::Error> {
        let Some(code) = answer.filter(|&code| code != EVALMESH_NO_ERROR) else { return Ok(()) };
        self.stop.get_or_insert(Error::Stopped(code));
        Err(gl::Error::OutOfMemory)
    }
}

impl gl::Sink for Callbacks {
    type Real = f32;

    fn begin(&mut self, primitive: Primitive) -> Result<(), gl::Error> {
        // SAFETY: the caller gave this function for this `user`.
        self.obey(self.sink.begin.map(|begin| unsafe { begin(self.sink.user, primitive as Enum) }))
    }

    fn vertex(&mut self, vertex: &gl::Vertex) -> Result<(), gl::Error> {
        let Attributes { normal, color, texture, index } = vertex.evaluated;
        let vertex = Vertex {
            position: vertex.homogeneous,
            normal: vertex.normal,
            color: vertex.color,
            tex_coord: vertex.texture,
            index: vertex.index,
            evaluated: (u32::from(normal) * EVALMESH_EVALUATED_NORMAL)
                | (u32::from(color) * EVALMESH_EVALUATED_COLOR)
                | (u32::from(texture) * EVALMESH_EVALUATED_TEX_COORD)
                | (u32::from(index) * EVALMESH_EVALUATED_INDEX),
        };
        // SAFETY: as in `begin`, and `vertex` outlives the call.
        self.obey(self.sink.vertex.map(|take| unsafe { take(self.sink.user, &vertex) }))
    }

    fn end(&mut self) -> Result<(), gl::Error> {
        // SAFETY: as in `begin`.
        self.obey(self.sink.end.map(|end| unsafe { end(self.sink.user) }))
    }
}
