//! Mesa, loaded at run time, with its vertices caught by transform feedback.

#![allow(unsafe_code, non_snake_case)]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;
use std::sync::LazyLock;

use evalmesh::gl::{Enum, Topology};
use libloading::Library;

use crate::call::{ANSWER_ROOM, Call, Type, widened};

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        struct Functions {
            _library: Library,
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        static GL: LazyLock<Functions> = LazyLock::new(|| {
            // SAFETY: Mesa's initialisers ask nothing of the process that loads it.
            let library = unsafe { Library::new("libOSMesa.so.8") }.unwrap_or_else(|error| {
                panic!("this test needs Mesa's OSMesa library; on Debian, install libosmesa6 ({error:?})")
            });
            // SAFETY: the signatures are those of osmesa.h and gl.h, and the library lives as long as they do.
            unsafe {
                Functions { $($name: *library.get(stringify!($name)).expect(stringify!($name)),)* _library: library }
            }
        });
    };
}

functions! {
    OSMesaCreateContext(Enum, *const c_void) -> *mut c_void;
    OSMesaMakeCurrent(*mut c_void, *mut u32, Enum, i32, i32) -> u8;
    OSMesaDestroyContext(*mut c_void);

    glCreateShader(Enum) -> u32;
    glShaderSource(u32, i32, *const *const c_char, *const i32);
    glCompileShader(u32);
    glCreateProgram() -> u32;
    glAttachShader(u32, u32);
    glTransformFeedbackVaryings(u32, i32, *const *const c_char, Enum);
    glLinkProgram(u32);
    glUseProgram(u32);
    glBindBufferBase(Enum, u32, u32);
    glBufferData(Enum, isize, *const c_void, Enum);
    glGetBufferSubData(Enum, isize, isize, *mut Caught);
    glBeginTransformFeedback(Enum);
    glEndTransformFeedback();
    glBeginQuery(Enum, u32);
    glEndQuery(Enum);
    glGetQueryObjectuiv(u32, Enum, *mut u32);
    glGetError() -> Enum;

    glMap1f(Enum, f32, f32, i32, i32, *const f32);
    glMap1d(Enum, f64, f64, i32, i32, *const f64);
    glMap2f(Enum, f32, f32, i32, i32, f32, f32, i32, i32, *const f32);
    glMap2d(Enum, f64, f64, i32, i32, f64, f64, i32, i32, *const f64);
    glMapGrid1f(i32, f32, f32);
    glMapGrid1d(i32, f64, f64);
    glMapGrid2f(i32, f32, f32, i32, f32, f32);
    glMapGrid2d(i32, f64, f64, i32, f64, f64);
    glEnable(Enum);
    glDisable(Enum);
    glPushAttrib(Enum);
    glPopAttrib();
    glActiveTexture(Enum);
    glColor4f(f32, f32, f32, f32);
    glNormal3f(f32, f32, f32);
    glTexCoord4f(f32, f32, f32, f32);
    glBegin(Enum);
    glEnd();
    glVertex4f(f32, f32, f32, f32);
    glEvalCoord1f(f32);
    glEvalCoord1d(f64);
    glEvalCoord2f(f32, f32);
    glEvalCoord2d(f64, f64);
    glEvalPoint1(i32);
    glEvalPoint2(i32, i32);
    glEvalMesh1(Enum, i32, i32);
    glEvalMesh2(Enum, i32, i32, i32, i32);
    glIsEnabled(Enum) -> u8;
    glGetFloatv(Enum, *mut f32);
    glGetDoublev(Enum, *mut f64);
    glGetIntegerv(Enum, *mut i32);
    glGetMapfv(Enum, Enum, *mut f32);
    glGetMapdv(Enum, Enum, *mut f64);
    glGetMapiv(Enum, Enum, *mut i32);
    glGetnMapfvARB(Enum, Enum, i32, *mut f32);
    glGetnMapdvARB(Enum, Enum, i32, *mut f64);
    glGetnMapivARB(Enum, Enum, i32, *mut i32);
}

const CURRENT_COLOR: Enum = 0x0B00;
const UNSIGNED_BYTE: Enum = 0x1401;
const RGBA: Enum = 0x1908;
const TEXTURE0: Enum = 0x84C0;
const QUERY_RESULT: Enum = 0x8866;
const STREAM_READ: Enum = 0x88E1;
const VERTEX_SHADER: Enum = 0x8B31;
const PRIMITIVES_WRITTEN: Enum = 0x8C88;
const RASTERIZER_DISCARD: Enum = 0x8C89;
const INTERLEAVED_ATTRIBS: Enum = 0x8C8C;
const FEEDBACK_BUFFER: Enum = 0x8C8E;

const SHADER: &CStr = c"#version 130
    out vec4 position, color, coordinates;
    out vec3 normal;
    void main() {
        gl_Position = position = gl_Vertex;
        color = gl_Color;
        coordinates = gl_MultiTexCoord0;
        normal = gl_Normal;
    }";

/// A vertex as the shader saw it: homogeneous position, colour, texture coordinates and normal.
pub type Caught = [f32; 15];

/// More vertices than any one draw makes.
const CAUGHT_ROOM: usize = 1 << 14;

/// A compatibility context, current on this thread. Make only one at a time on a thread.
pub struct Mesa {
    context: *mut c_void,
    _pixel: Vec<u32>,
}

impl Mesa {
    pub fn new() -> Self {
        let mut pixel = vec![0];
        let outputs = [c"position", c"color", c"coordinates", c"normal"].map(CStr::as_ptr);
        // SAFETY: the context is checked before any GL call, its one pixel outlives it, and the strings end in NUL.
        let mesa = unsafe {
            let context = (GL.OSMesaCreateContext)(RGBA, null());
            assert!(!context.is_null(), "OSMesa made no context");
            assert_eq!((GL.OSMesaMakeCurrent)(context, pixel.as_mut_ptr(), UNSIGNED_BYTE, 1, 1), 1);
            let (shader, program) = ((GL.glCreateShader)(VERTEX_SHADER), (GL.glCreateProgram)());
            (GL.glShaderSource)(shader, 1, &SHADER.as_ptr(), null());
            (GL.glCompileShader)(shader);
            (GL.glAttachShader)(program, shader);
            (GL.glTransformFeedbackVaryings)(program, 4, outputs.as_ptr(), INTERLEAVED_ATTRIBS);
            (GL.glLinkProgram)(program);
            (GL.glUseProgram)(program);
            (GL.glBindBufferBase)(FEEDBACK_BUFFER, 0, 1);
            (GL.glBufferData)(
                FEEDBACK_BUFFER,
                size_of::<[Caught; CAUGHT_ROOM]>() as isize,
                null(),
                STREAM_READ,
            );
            (GL.glEnable)(RASTERIZER_DISCARD);
            Self { context, _pixel: pixel }
        };
        assert_eq!(mesa.error(), 0, "Mesa could not set up transform feedback");
        mesa
    }

    /// The first error since the last time of asking. Asking between `Begin` and `End` is itself one.
    pub fn error(&self) -> Enum {
        // SAFETY: the context is current.
        unsafe { (GL.glGetError)() }
    }

    /// The corners of the points, lines or triangles that `draw` makes.
    pub fn catch(&self, topology: Topology, draw: impl FnOnce()) -> Vec<Caught> {
        let corners = match topology {
            Topology::Points => 1,
            Topology::Lines => 2,
            Topology::Triangles => 3,
        };
        // SAFETY: the context is current, and each pointer is to as much memory as the call writes.
        unsafe {
            (GL.glBeginQuery)(PRIMITIVES_WRITTEN, 1);
            (GL.glBeginTransformFeedback)(topology as Enum);
            draw();
            (GL.glEndTransformFeedback)();
            (GL.glEndQuery)(PRIMITIVES_WRITTEN);
            let mut primitives = 0;
            (GL.glGetQueryObjectuiv)(1, QUERY_RESULT, &mut primitives);
            let mut caught = vec![Caught::default(); corners * primitives as usize];
            (GL.glGetBufferSubData)(
                FEEDBACK_BUFFER,
                0,
                size_of_val(&caught[..]) as isize,
                caught.as_mut_ptr(),
            );
            caught
        }
    }

    /// Makes the call, and returns the values that it wrote.
    pub fn run(&self, call: &Call) -> Vec<f64> {
        use Type::*;
        if matches!(call, Call::PushAttrib(_) | Call::PopAttrib) {
            // Mesa's stack can miss the latest current values, unless a query has flushed them.
            self.run(&Call::Get(Float, CURRENT_COLOR));
        }
        let wide = |ends: [f32; 2]| ends.map(f64::from);
        // SAFETY: the context is current. Control points are checked to reach as far as Mesa may read, and
        // `answer` gives room for the largest map that Mesa can hold, of 30 × 30 × 4 values.
        unsafe {
            match *call {
                Call::Map(kind, target, ref axes, ref points) => {
                    let reach: i32 =
                        axes.iter().map(|axis| (axis.order - 1).max(0) * axis.stride.max(0)).sum();
                    assert!(points.len() >= reach as usize + 4);
                    let (u, v, doubles) = (axes[0], axes[axes.len() - 1], widened(points));
                    let ([a, b], [c, d], [u1, u2], [v1, v2]) = (u.ends, v.ends, wide(u.ends), wide(v.ends));
                    let (f, g) = (points.as_ptr(), doubles.as_ptr());
                    match (kind, axes.len()) {
                        (Float, 1) => (GL.glMap1f)(target, a, b, u.stride, u.order, f),
                        (Float, _) => {
                            (GL.glMap2f)(target, a, b, u.stride, u.order, c, d, v.stride, v.order, f)
                        }
                        (_, 1) => (GL.glMap1d)(target, u1, u2, u.stride, u.order, g),
                        _ => (GL.glMap2d)(target, u1, u2, u.stride, u.order, v1, v2, v.stride, v.order, g),
                    }
                }
                Call::MapGrid(kind, ref axes) => {
                    let (u, v) = (axes[0], axes[axes.len() - 1]);
                    let ([a, b], [c, d], [u1, u2], [v1, v2]) = (u.ends, v.ends, wide(u.ends), wide(v.ends));
                    match (kind, axes.len()) {
                        (Float, 1) => (GL.glMapGrid1f)(u.segments, a, b),
                        (Float, _) => (GL.glMapGrid2f)(u.segments, a, b, v.segments, c, d),
                        (_, 1) => (GL.glMapGrid1d)(u.segments, u1, u2),
                        _ => (GL.glMapGrid2d)(u.segments, u1, u2, v.segments, v1, v2),
                    }
                }
                Call::Enable(capability) => (GL.glEnable)(capability),
                Call::Disable(capability) => (GL.glDisable)(capability),
                Call::PushAttrib(mask) => (GL.glPushAttrib)(mask),
                Call::PopAttrib => (GL.glPopAttrib)(),
                Call::ActiveTexture(unit) => (GL.glActiveTexture)(TEXTURE0 + unit),
                Call::Color([r, g, b, a]) => (GL.glColor4f)(r, g, b, a),
                Call::Normal([x, y, z]) => (GL.glNormal3f)(x, y, z),
                Call::TexCoord([s, t, r, q]) => (GL.glTexCoord4f)(s, t, r, q),
                Call::Begin(mode) => (GL.glBegin)(mode),
                Call::End => (GL.glEnd)(),
                Call::Vertex([x, y, z, w]) => (GL.glVertex4f)(x, y, z, w),
                Call::EvalCoord(kind, ref at) => match (kind, at.len()) {
                    (Float, 1) => (GL.glEvalCoord1f)(at[0]),
                    (Float, _) => (GL.glEvalCoord2f)(at[0], at[1]),
                    (_, 1) => (GL.glEvalCoord1d)(at[0].into()),
                    _ => (GL.glEvalCoord2d)(at[0].into(), at[1].into()),
                },
                Call::EvalPoint(ref at) => match at[..] {
                    [i] => (GL.glEvalPoint1)(i),
                    _ => (GL.glEvalPoint2)(at[0], at[1]),
                },
                Call::EvalMesh(mode, ref ranges) => match ranges[..] {
                    [[i1, i2]] => (GL.glEvalMesh1)(mode, i1, i2),
                    _ => (GL.glEvalMesh2)(mode, ranges[0][0], ranges[0][1], ranges[1][0], ranges[1][1]),
                },
                Call::IsEnabled(capability) => return vec![(GL.glIsEnabled)(capability).into()],
                Call::Get(kind, name) => {
                    return match kind {
                        Float => answer(|out| (GL.glGetFloatv)(name, out)),
                        Double => answer(|out| (GL.glGetDoublev)(name, out)),
                        Integer => answer(|out| (GL.glGetIntegerv)(name, out)),
                    };
                }
                Call::GetMap(kind, target, query, size) => {
                    return match (kind, size) {
                        (Float, None) => answer(|out| (GL.glGetMapfv)(target, query, out)),
                        (Double, None) => answer(|out| (GL.glGetMapdv)(target, query, out)),
                        (Integer, None) => answer(|out| (GL.glGetMapiv)(target, query, out)),
                        (Float, Some(size)) => answer(|out| (GL.glGetnMapfvARB)(target, query, size, out)),
                        (Double, Some(size)) => answer(|out| (GL.glGetnMapdvARB)(target, query, size, out)),
                        (Integer, Some(size)) => answer(|out| (GL.glGetnMapivARB)(target, query, size, out)),
                    };
                }
            }
        }
        Vec::new()
    }
}

impl Drop for Mesa {
    fn drop(&mut self) {
        // SAFETY: the context was made by `new`, and is not used again.
        unsafe { (GL.OSMesaDestroyContext)(self.context) }
    }
}

/// The values that `query` writes over a mark that no state holds.
fn answer<V: From<i16> + Into<f64> + Copy>(query: impl FnOnce(*mut V)) -> Vec<f64> {
    let mut values = [V::from(i16::MIN); ANSWER_ROOM];
    query(values.as_mut_ptr());
    values.into_iter().map(Into::into).take_while(|&value| value != f64::from(i16::MIN)).collect()
}
