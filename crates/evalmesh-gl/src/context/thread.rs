//! Which context is current on this thread.
//!
//! Toolkits such as SDL and GLFW call `MakeCurrent` through `dlsym`, where we do not see it. So we ask the window system.
//! That can cost a system call, so we ask only when a call concerns us, and not inside a primitive or a list.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use evalmesh::gl::OUT_OF_MEMORY;

use super::registry::{self, Entry, Handle};
use super::{Context, Topic};
use crate::host::{Symbol, call, symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// No context has been met yet.
    Unknown,
    Outside,
    /// After a Begin that went straight to the host, and that the context has not heard of.
    Unreported,
    /// Inside a primitive or a list that the context knows of.
    Busy,
}

struct Thread {
    entry: RefCell<Option<Arc<Entry>>>,
    /// The entry's context, while it is inside a primitive. A lock for each vertex would cost as much as evaluating it.
    held: Cell<Option<Box<Context>>>,
    phase: Cell<Phase>,
    /// The window system that last had a current context.
    system: Cell<usize>,
}

thread_local! {
    // With a destructor it would be gone before the program's exit handlers make their GL calls.
    static THREAD: ManuallyDrop<Thread> = const {
        ManuallyDrop::new(Thread {
            entry: RefCell::new(None),
            held: Cell::new(None),
            phase: Cell::new(Phase::Unknown),
            system: Cell::new(0),
        })
    };
}

/// Runs `work` on the current context.
///
/// Returns nothing if the call is the host's business: there is no context of a kind that we serve, or the host has
/// called back while we were calling it.
#[inline]
pub fn with<R: Default>(work: impl FnOnce(&mut Context) -> R) -> Option<R> {
    THREAD.with(|thread| {
        let mut entry = thread.entry.try_borrow_mut().ok()?;
        if thread.phase.get() != Phase::Busy {
            thread.ask(&mut entry);
        }
        let entry = entry.as_ref()?;
        let mut context = thread.held.take().or_else(|| entry.take())?;
        if thread.phase.get() == Phase::Unreported {
            context.set_open(true);
        }
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut context))).unwrap_or_else(|_| {
            // The one error after which GL promises nothing.
            context.raise(OUT_OF_MEMORY);
            R::default()
        });
        thread.phase.set(if context.is_busy() { Phase::Busy } else { Phase::Outside });
        if context.is_open() {
            thread.held.set(Some(context))
        } else {
            entry.put_back(context)
        }
        Some(result)
    })
}

impl Thread {
    #[inline(never)]
    fn ask(&self, entry: &mut Option<Arc<Entry>>) {
        let getters: [&Symbol; 3] = [
            symbol!("glXGetCurrentContext"),
            symbol!("eglGetCurrentContext"),
            symbol!("OSMesaGetCurrentContext"),
        ];
        let found = (0..3).map(|step| (self.system.get() + step) % 3).find_map(|system| {
            // SAFETY: each takes nothing and returns a handle.
            let handle = unsafe { call!(getters[system].get(), () -> Handle) };
            (handle != 0).then_some((system, handle))
        });
        let Some((system, handle)) = found else { return *entry = None };
        self.system.set(system);
        let can_ask = self.phase.get() != Phase::Unreported;
        if !entry.as_ref().is_some_and(|entry| entry.handle == handle && (!can_ask || entry.is_valid())) {
            *entry = registry::current(handle, can_ask);
        }
    }
}

/// Notes a `MakeCurrent` that succeeded.
pub fn made_current(handle: Handle) {
    THREAD.with(|thread| {
        let Ok(mut entry) = thread.entry.try_borrow_mut() else { return };
        if let Some((entry, context)) = entry.as_ref().zip(thread.held.take()) {
            entry.put_back(context);
        }
        *entry = if handle == 0 { None } else { registry::current(handle, true) };
        thread.phase.set(Phase::Unknown);
    });
}

/// Whether a valid Begin can go straight to the host. If so, it is remembered.
#[inline(always)]
pub fn skips_begin() -> bool {
    !Topic::Primitives.is_watched() && advance(Phase::Outside, Phase::Unreported)
}

/// Whether an End can go straight to the host.
#[inline(always)]
pub fn skips_end() -> bool {
    advance(Phase::Unreported, Phase::Outside)
}

#[inline(always)]
fn advance(from: Phase, to: Phase) -> bool {
    THREAD.with(|thread| {
        let ready = thread.phase.get() == from;
        if ready {
            thread.phase.set(to);
        }
        ready
    })
}
