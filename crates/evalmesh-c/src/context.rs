//! The context, and the one gate through which every call reaches it.

use alloc::boxed::Box;
use core::cell::RefCell;

use evalmesh::gl;

use crate::error::{Code, EVALMESH_NO_ERROR, Error, Log};
use crate::sink::Output;

/// cbindgen:ignore
pub type Gl = gl::Context<Output>;

/// A `GLenum` or `GLbitfield`. `GL_FILL` and `EVALMESH_FILL` are the same number, and so on.
pub type Enum = u32;

/// The evaluator state of one GL context, and the output gathered so far.
pub struct Context {
    gl: RefCell<Gl>,
    pub log: Log,
}

impl Default for Context {
    fn default() -> Self {
        Self { gl: RefCell::new(Gl::default().without_threads()), log: Log::default() }
    }
}

/// C's `evalmesh_context *`. The reference is shared because a callback may come back with the same pointer.
pub type Handle<'a> = Option<&'a Context>;

/// Runs `work` unless the context is null or in the middle of another call, and records any failure.
#[inline(always)]
pub fn enter<T>(context: Handle, work: impl FnOnce(&mut Gl) -> Result<T, Error>) -> Result<T, Code> {
    let context = context.ok_or(Error::Null.code())?;
    let mut gl = context.gl.try_borrow_mut().map_err(|_| context.fail(Error::Busy))?;
    catch(|| work(&mut gl)).map_err(|error| context.fail(gl.sink_mut().take_stop().unwrap_or(error)))
}

/// [`enter`], for a call whose only result is its code.
#[inline(always)]
pub fn call<E: Into<Error>>(context: Handle, work: impl FnOnce(&mut Gl) -> Result<(), E>) -> Code {
    enter(context, |gl| work(gl).map_err(E::into)).err().unwrap_or(EVALMESH_NO_ERROR)
}

/// [`call`], for work that cannot fail.
#[inline(always)]
pub fn set(context: Handle, work: impl FnOnce(&mut Gl)) -> Code {
    call(context, |gl| -> Result<(), Error> {
        work(gl);
        Ok(())
    })
}

/// Runs `work` on the `N` values at `values`, which is readable or else null, and then an error.
#[inline(always)]
pub unsafe fn with_values<T, const N: usize>(
    context: Handle,
    values: *const T,
    work: impl FnOnce(&[T; N]) -> Code,
) -> Code {
    // SAFETY: the caller's promise.
    unsafe { values.cast::<[T; N]>().as_ref() }.map_or_else(|| call(context, |_| Err(Error::Null)), work)
}

/// Fails between begin and end, as every query does.
pub fn outside_begin(gl: &Gl) -> Result<(), gl::Error> {
    gl.is_enabled(gl::AUTO_NORMAL).map(drop)
}

impl Context {
    #[cold]
    fn fail(&self, error: Error) -> Code {
        let code = error.code();
        self.log.record(error);
        code
    }
}

#[inline(always)]
fn catch<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or(Err(Error::Panic));
    #[cfg(not(feature = "std"))]
    work()
}

/// A context in OpenGL's initial state, which gathers its output in arrays. Never null.
#[unsafe(no_mangle)]
pub extern "C" fn evalmesh_context_new() -> *mut Context {
    Box::into_raw(Box::default())
}

/// Frees a context and its arrays. A null context is ignored, and a callback cannot free its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evalmesh_context_free(context: *mut Context) {
    // SAFETY: the pointer is null or a live context.
    if set(unsafe { context.as_ref() }, |_| ()) == EVALMESH_NO_ERROR {
        // SAFETY: it came from `evalmesh_context_new`, and no call is using it.
        drop(unsafe { Box::from_raw(context) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::{EVALMESH_INTERNAL_ERROR, evalmesh_get_error};

    #[test]
    fn a_panic_becomes_a_code() {
        let context = Some(&Context::default());
        assert_eq!(set(context, |_| panic!("a bug")), EVALMESH_INTERNAL_ERROR);
        assert_eq!(evalmesh_get_error(context), EVALMESH_INTERNAL_ERROR);
        assert_eq!(set(context, |_| ()), EVALMESH_NO_ERROR);
    }
}
