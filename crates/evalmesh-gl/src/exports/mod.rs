//! The C functions. The program vouches for their pointers, as it does to any GL.

/// Exports a function that does `$body`. If that gives nothing, the call goes to the host.
///
/// If `$skip` holds, the call costs only that test and a jump. An exception from a GLU callback passes through.
macro_rules! export {
    ($(
        [$($name:expr),+] ($($argument:ident: $type:ty),*) $(-> $result:ty)? $(, unless $skip:expr)?
        => $body:expr;
    )*) => {$(
        const _: () = {
            static HOST: &$crate::host::Symbol = $crate::host::symbol!($($name),+);

            #[unsafe(export_name = concat!($($name),+))]
            unsafe extern "C-unwind" fn exported($($argument: $type),*) $(-> $result)? {
                match HOST.known() {
                    // SAFETY: the signature is the host's, and the arguments are the program's.
                    known @ Some(_) if false $(|| $skip)? => unsafe { pass(known, $($argument),*) },
                    _ => {
                        $crate::exports::cold();
                        // SAFETY: likewise.
                        unsafe { handle($($argument),*) }
                    }
                }
            }

            #[inline(never)]
            unsafe extern "C-unwind" fn handle($($argument: $type),*) $(-> $result)? {
                // A call can skip only once the host's function is known.
                $(_ = (stringify!($skip), HOST.get());)?
                // SAFETY: as above.
                let host = || unsafe { pass(HOST.get(), $($argument),*) };
                $crate::exports::with_host(host, $body).unwrap_or_else(host)
            }

            #[inline(always)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn pass(address: Option<$crate::host::Address>, $($argument: $type),*) $(-> $result)? {
                // SAFETY: the caller's.
                unsafe { $crate::host::call!(address, ($($argument: $type),*) $(-> $result)?) }
            }
        };
    )*};
}

mod attributes;
mod evaluators;
mod lists;
mod nurbs;
mod queries;
mod window_systems;

use crate::context::Command;
use crate::context::thread::with;

/// Marks the branch that calls it as rare, so that the other runs straight through.
#[cold]
fn cold() {}

/// Gives the body of an export the means to call the host itself.
#[inline(always)]
fn with_host<R, H: Fn() -> R>(host: H, body: impl FnOnce(H) -> Option<R>) -> Option<R> {
    body(host)
}

/// Taking a closure gives each export code for its own command alone.
#[inline(always)]
fn submit(command: impl FnOnce() -> Command) -> Option<()> {
    with(|context| context.submit(command()))
}
