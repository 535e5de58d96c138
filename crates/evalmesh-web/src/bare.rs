//! What `std` would supply. A panic handler that ignores its message lets the compiler drop every message and source
//! location.

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// A failed allocation comes here too.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    wasm_bindgen::throw_str("evalmesh ran out of memory, or has a bug; call free() on what you no longer use")
}
