//! GLX, EGL and OSMesa: the lives of contexts, and looking up functions.

use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};

use crate::context::registry::{self, Handle};
use crate::context::thread;
use crate::host::{self, Address};

/// An argument that we only pass on.
type Opaque = *const c_void;

fn created(context: Handle, share: Handle) -> Option<Handle> {
    registry::created(context, share);
    Some(context)
}

/// The entry goes first, as another thread may be given the same handle as soon as the host is done.
fn destroyed<R>(context: Handle) -> Option<R> {
    registry::destroyed(context);
    None
}

fn made_current<R: Default + PartialEq>(succeeded: R, context: Handle, osmesa: bool) -> Option<R> {
    if succeeded != R::default() {
        if context != 0 {
            host::use_osmesa(osmesa);
        }
        thread::made_current(context);
    }
    Some(succeeded)
}

/// Our function of that name, if we have one, and else the host's.
fn proc_address(name: *const c_char, host: impl Fn() -> Option<Address>) -> Option<Option<Address>> {
    // SAFETY: the program gives a C string.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })?;
    let is_evaluator = [&b"glMap"[..], b"glEval", b"glGetMap", b"glGetnMap"]
        .iter()
        .any(|stem| name.to_bytes().starts_with(stem));
    let (ours, theirs) = (host::ours(name), host());
    // The rest of ours only pass calls on, so they exist only where the host's do.
    Some(ours.filter(|_| is_evaluator || theirs.is_some()).or(theirs))
}

export! {
    ["glXCreateContext"] (display: Opaque, visual: Opaque, share: Handle, direct: c_int) -> Handle
    => |host| created(host(), share);
    ["glXCreateNewContext"] (display: Opaque, config: Opaque, kind: c_int, share: Handle, direct: c_int) -> Handle
    => |host| created(host(), share);
    ["glXCreateContextWithConfigSGIX"] (display: Opaque, config: Opaque, kind: c_int, share: Handle, direct: c_int)
    -> Handle => |host| created(host(), share);
    ["glXCreateContextAttribsARB"] (display: Opaque, config: Opaque, share: Handle, direct: c_int, options: Opaque)
    -> Handle => |host| created(host(), share);
    ["glXDestroyContext"] (display: Opaque, context: Handle) => |_| destroyed(context);
    ["glXMakeCurrent"] (display: Opaque, drawable: c_ulong, context: Handle) -> c_int
    => |host| made_current(host(), context, false);
    ["glXMakeContextCurrent"] (display: Opaque, draw: c_ulong, read: c_ulong, context: Handle) -> c_int
    => |host| made_current(host(), context, false);
    ["glXMakeCurrentReadSGI"] (display: Opaque, draw: c_ulong, read: c_ulong, context: Handle) -> c_int
    => |host| made_current(host(), context, false);
    ["glXGetProcAddress"] (name: *const c_char) -> Option<Address> => |host| proc_address(name, host);
    ["glXGetProcAddressARB"] (name: *const c_char) -> Option<Address> => |host| proc_address(name, host);

    ["eglCreateContext"] (display: Opaque, config: Opaque, share: Handle, options: Opaque) -> Handle
    => |host| created(host(), share);
    ["eglDestroyContext"] (display: Opaque, context: Handle) -> u32 => |_| destroyed(context);
    ["eglMakeCurrent"] (display: Opaque, draw: Opaque, read: Opaque, context: Handle) -> u32
    => |host| made_current(host(), context, false);
    ["eglReleaseThread"] () -> u32 => |host| made_current(host(), 0, false);
    ["eglGetProcAddress"] (name: *const c_char) -> Option<Address> => |host| proc_address(name, host);

    ["OSMesaCreateContext"] (format: u32, share: Handle) -> Handle => |host| created(host(), share);
    ["OSMesaCreateContextExt"] (format: u32, depth: i32, stencil: i32, accumulation: i32, share: Handle) -> Handle
    => |host| created(host(), share);
    ["OSMesaCreateContextAttribs"] (options: Opaque, share: Handle) -> Handle => |host| created(host(), share);
    ["OSMesaDestroyContext"] (context: Handle) => |_| destroyed(context);
    ["OSMesaMakeCurrent"] (context: Handle, pixels: Opaque, kind: u32, width: i32, height: i32) -> u8
    => |host| made_current(host(), context, true);
    ["OSMesaGetProcAddress"] (name: *const c_char) -> Option<Address> => |host| proc_address(name, host);
}
