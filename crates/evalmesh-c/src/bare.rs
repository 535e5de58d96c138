//! What `std` would provide, built on three functions of the C library.

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::c_void;
use core::panic::PanicInfo;

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
    safe fn abort() -> !;
}

/// Aligns by hand, as the kernel wants 64 bytes and a small device's `malloc` may promise only 4.
///
/// ```text
/// | padding | the block's address | the memory asked for | padding |
/// ```
struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

const HEADER: usize = size_of::<*mut c_void>();

// SAFETY: the memory handed out is aligned, and lies inside a block that stays allocated until `dealloc`.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // This cannot overflow: a layout's size, rounded up to its alignment, is at most `isize::MAX`.
        let block = malloc(HEADER + (layout.align() - 1) + layout.size());
        if block.is_null() {
            return block.cast();
        }
        let memory = block.map_addr(|start| (start + HEADER).next_multiple_of(layout.align()));
        // SAFETY: at least `HEADER` bytes of the block come before `memory`.
        unsafe { memory.cast::<*mut c_void>().sub(1).write_unaligned(block) };
        memory.cast()
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: `alloc` left the block's address there.
        unsafe { free(memory.cast::<*mut c_void>().sub(1).read_unaligned()) }
    }
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    abort()
}

/// On a target that can unwind, the ready-built `core` and `alloc` name this in their tables. Nothing calls it.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() -> ! {
    abort()
}
