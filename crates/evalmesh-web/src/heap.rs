//! The usual allocator, set to grow the memory in large steps.
//!
//! V8 collects garbage at nearly every step, so with the usual 64 kB, reading a large file is mostly that.

#![allow(unsafe_code, reason = "an allocator cannot do without")]

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;

use dlmalloc::Dlmalloc;

const STEP: usize = 16 << 20;

struct Heap(UnsafeCell<Dlmalloc>);

#[global_allocator]
static HEAP: Heap = {
    let mut heap = Dlmalloc::new();
    assert!(heap.set_granularity(STEP));
    Heap(UnsafeCell::new(heap))
};

// SAFETY: This module is compiled only for WebAssembly without atomics, which has one thread.
unsafe impl Sync for Heap {}

// SAFETY: Each call goes to the one of `Dlmalloc` that has the same contract, and none of those calls back.
#[allow(unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        (*self.0.get()).malloc(layout.size(), layout.align())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        (*self.0.get()).free(block, layout.size(), layout.align());
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        (*self.0.get()).realloc(block, layout.size(), layout.align(), size)
    }
}
