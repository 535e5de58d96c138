//! `libevalmesh_gl.so`: OpenGL's evaluators and GLU's NURBS under their real names, for linking or `LD_PRELOAD`.
//!
//! The evaluator state lives in an [`evalmesh::gl::Context`], and the *host*, the GL that the program would have
//! used anyway, sees only ordinary vertices. There is no Rust interface; `docs/drop-in.md` is the manual.
//!
//! | Module | Job |
//! | --- | --- |
//! | `exports` | The C functions. They turn pointers into values, or pass the call on. |
//! | `context` | What is kept for each GL context, and which one is current |
//! | `lists` | Display lists: the host's, cut into pieces around our commands |
//! | `nurbs` | GLU's NURBS objects, and their callbacks |
//! | `draw` | The sink, which leaves the host's state as it found it |
//! | `host` | Finding and calling the host |

#![cfg(target_os = "linux")]
#![expect(unsafe_code, reason = "the whole crate is a boundary with C")]

mod context;
mod draw;
mod enums;
mod exports;
mod host;
mod lists;
mod nurbs;
