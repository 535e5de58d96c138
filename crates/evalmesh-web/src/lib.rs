//! The WebAssembly half of evalmesh's npm package. Its users see only the TypeScript in `js/`.
//!
//! The crate is built twice, with the feature `evaluate` or `mesh`. Arrays leave as addresses, and the TypeScript
//! copies them at once, as a view of the memory would be emptied when that next grows.

#![cfg_attr(all(target_family = "wasm", not(feature = "mesh")), no_std)]

extern crate alloc;

#[cfg(feature = "evaluate")]
mod evaluate;
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
mod heap;
#[cfg(feature = "mesh")]
mod mesh;

/// The address and the length of an array.
fn span<T>(values: &[T]) -> [usize; 2] {
    [values.as_ptr().addr(), values.len()]
}

/// As it ignores the message, the compiler drops them all from the download. A failed allocation comes here too.
#[cfg(all(target_family = "wasm", not(feature = "mesh")))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    wasm_bindgen::throw_str("evalmesh ran out of memory, or has a bug; call free() on what you no longer use")
}
