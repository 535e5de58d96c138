//! GLU's NURBS objects: an [`evalmesh::glu::Nurbs`], and the program's callbacks.

mod callbacks;

use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use evalmesh::glu::{Camera, Error, Nurbs, Tessellation};

pub use self::callbacks::{Table, Untyped};
use crate::context::{Command, thread};
use crate::enums::*;
use crate::{draw, host};

/// Each of our objects starts with the address of this. One of libGLU's starts with that of its virtual functions.
static TAG: u8 = 0;

/// What a `GLUnurbs *` of ours points at. It is counted, so that a callback may delete it.
#[repr(C)]
pub struct Object {
    tag: *const u8,
    nurbs: RefCell<Nurbs>,
    pub callbacks: Table,
}

impl Object {
    /// `gluNewNurbsRenderer`
    pub fn create() -> *const c_void {
        let nurbs = Nurbs::new().with_gl(camera).into();
        Rc::into_raw(Rc::new(Self { tag: &TAG, nurbs, callbacks: Table::default() })).cast()
    }

    /// Takes over the program's count of an object, unless it is libGLU's.
    ///
    /// Those do come here. A program that has libGLU's calls from `dlsym` makes them, and libGLU's
    /// `gluNurbsCallbackData` passes them to the first `gluNurbsCallbackDataEXT` in the process.
    ///
    /// # Safety
    ///
    /// `handle` must be null, or from a `gluNewNurbsRenderer` and not yet deleted.
    pub unsafe fn claim(handle: *const c_void) -> Option<Rc<Self>> {
        // SAFETY: the caller's. Either kind of object starts with a pointer, and ours are from `Rc::into_raw`.
        unsafe {
            (*handle.cast::<*const u8>().as_ref()? == &raw const TAG).then(|| Rc::from_raw(handle.cast()))
        }
    }

    /// Makes a call, and then hands over its error and its output. Nothing is borrowed by then, so the callbacks may
    /// make calls of their own.
    pub fn call(&self, call: impl FnOnce(&mut Nurbs) -> Result<(), Error>) {
        let result = catch_unwind(AssertUnwindSafe(|| call(&mut self.nurbs.borrow_mut())));
        if let Err(error) = result.unwrap_or(Err(Error::OutOfMemory)) {
            self.callbacks.error(error);
        }
        let Some(tessellation) = self.nurbs.borrow_mut().take() else { return };
        if self.nurbs.borrow().renders() {
            render(tessellation);
        } else {
            tessellation.report(&tessellation.attributes(), &mut &self.callbacks);
        }
    }
}

fn render(tessellation: Tessellation) {
    let mut waiting = Some(Box::new(tessellation));
    thread::with(|context| waiting.take().map(|it| context.submit(Command::Nurbs(it))));
    // The context is not of a kind that we serve, but the program has no other GLU now.
    if let Some(tessellation) = waiting {
        draw::unserved(&tessellation);
    }
}

fn camera() -> Option<Camera> {
    let mut viewport = [-1; 4];
    // SAFETY: the answer is four integers. With no context, nothing is written.
    unsafe { host::get_integers(VIEWPORT, viewport.as_mut_ptr()) };
    (viewport[2] >= 0).then(|| Camera {
        modelview: host::floats(MODELVIEW_MATRIX),
        projection: host::floats(PROJECTION_MATRIX),
        viewport,
    })
}
