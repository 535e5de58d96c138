//! Finding the host's functions. Nothing is looked up until it is called, and no library is ever loaded.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::sync::{Mutex, PoisonError};

/// Where a function is.
pub type Address = NonNull<c_void>;

/// Where to look when the host is not in the global scope, as under a plug-in loaded with `RTLD_LOCAL`.
const DESKTOP: [&CStr; 2] = [c"libGL.so.1", c"libOpenGL.so.0"];
const OSMESA: [&CStr; 2] = [c"libOSMesa.so.8", c"libOSMesa.so.6"];
const OTHERS: [&CStr; 5] =
    [c"libGLX.so.0", c"libEGL.so.1", c"libGLESv1_CM.so.1", c"libGLESv2.so.2", c"libGLU.so.1"];

static USING_OSMESA: AtomicBool = AtomicBool::new(false);
static FOUND: Mutex<Vec<&Symbol>> = Mutex::new(Vec::new());

/// A function of the host's, looked up once.
pub struct Symbol {
    name: &'static CStr,
    address: AtomicPtr<c_void>,
}

impl Symbol {
    pub const fn new(name: &'static str) -> Self {
        let Ok(name) = CStr::from_bytes_with_nul(name.as_bytes()) else { panic!("not a C string") };
        Self { name, address: AtomicPtr::new(null_mut()) }
    }

    /// The address, if it has been looked up already.
    #[inline(always)]
    pub fn known(&self) -> Option<Address> {
        NonNull::new(self.address.load(Relaxed))
    }

    #[inline(always)]
    pub fn get(&'static self) -> Option<Address> {
        self.known().or_else(|| self.look_up())
    }

    #[cold]
    fn look_up(&'static self) -> Option<Address> {
        let address = find(self.name)?;
        self.address.store(address.as_ptr(), Relaxed);
        FOUND.lock().unwrap_or_else(PoisonError::into_inner).push(self);
        Some(address)
    }
}

/// The [`Symbol`] whose name is made of these parts.
macro_rules! symbol {
    ($($part:expr),+) => {{
        static SYMBOL: $crate::host::Symbol = $crate::host::Symbol::new(concat!($($part,)+ "\0"));
        &SYMBOL
    }};
}
pub(crate) use symbol;

/// Calls the function at an optional [`Address`]. With none, the result is zero, as from a GL with no context.
macro_rules! call {
    ($address:expr, ($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {
        match $address {
            Some(address) => {
                type Function = unsafe extern "C" fn($($type),*) $(-> $result)?;
                std::mem::transmute::<$crate::host::Address, Function>(address)($($argument),*)
            }
            None => Default::default(),
        }
    };
}
pub(crate) use call;

/// The function that the program would have reached without us.
pub fn find(name: &CStr) -> Option<Address> {
    let in_any = |libraries: &[&CStr]| libraries.iter().find_map(|library| in_loaded(library, name));
    let next = in_scope(libc::RTLD_NEXT, name);
    // A process may have both, and `libGL` does not reach OSMesa's contexts.
    let osmesa =
        (USING_OSMESA.load(Relaxed) && (next.is_none() || next == in_any(&DESKTOP))).then(|| in_any(&OSMESA));
    let exported = osmesa.flatten().or(next).or_else(|| in_any(&DESKTOP)).or_else(|| in_any(&OSMESA));
    let address = exported.or_else(|| in_any(&OTHERS)).or_else(|| extension(name));
    // SAFETY: it takes no arguments. This clears the message of a failed look-up, which is not the program's.
    unsafe { libc::dlerror() };
    address
}

/// A GL function that no library exports.
fn extension(name: &CStr) -> Option<Address> {
    if !name.to_bytes().starts_with(b"gl") || name.to_bytes().starts_with(b"glXGet") {
        return None;
    }
    let mut finders = [c"glXGetProcAddressARB", c"eglGetProcAddress", c"OSMesaGetProcAddress"];
    finders.rotate_right(USING_OSMESA.load(Relaxed).into());
    let name = name.as_ptr();
    // SAFETY: all three take a C string and return an address.
    finders.iter().find_map(|finder| unsafe { call!(find(finder), (name: *const c_char) -> Option<Address>) })
}

/// Says whether the context just made current is OSMesa's.
pub fn use_osmesa(using: bool) {
    if USING_OSMESA.swap(using, Relaxed) != using {
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        found.drain(..).for_each(|symbol| symbol.address.store(null_mut(), Relaxed));
    }
}

/// The function of this name that we export.
pub fn ours(name: &CStr) -> Option<Address> {
    let library = library_of(ours as *const c_void)?;
    // SAFETY: the loader's name for this library lasts as long as the library does.
    let address = in_loaded(unsafe { CStr::from_ptr(library.dli_fname) }, name);
    // SAFETY: as in `find`.
    unsafe { libc::dlerror() };
    // The look-up goes on into the libraries that ours needs.
    address.filter(|address| library_of(address.as_ptr()).is_some_and(|at| at.dli_fbase == library.dli_fbase))
}

fn library_of(address: *const c_void) -> Option<libc::Dl_info> {
    let mut library = std::mem::MaybeUninit::uninit();
    // SAFETY: `dladdr` takes any address, and fills `library` when it succeeds.
    unsafe { (libc::dladdr(address, library.as_mut_ptr()) != 0).then(|| library.assume_init()) }
}

/// The handle is never closed, so that the address stays good.
fn in_loaded(library: &CStr, name: &CStr) -> Option<Address> {
    // SAFETY: the name is a C string, and with `RTLD_NOLOAD` no code runs.
    let handle = unsafe { libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) };
    in_scope(NonNull::new(handle)?.as_ptr(), name)
}

fn in_scope(handle: *mut c_void, name: &CStr) -> Option<Address> {
    // SAFETY: the handle is `RTLD_NEXT` or open, and the name is a C string.
    NonNull::new(unsafe { libc::dlsym(handle, name.as_ptr()) })
}
