//! Counts what the program takes from the heap, but only while asked to, so that counting slows
//! nothing that is being timed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicIsize = AtomicIsize::new(0);

pub struct HeapUsage {
    pub allocations: usize,
    /// Bytes that were allocated and not freed.
    pub bytes: isize,
}

/// What all threads take while `work` runs.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, HeapUsage) {
    COUNTING.store(true, Relaxed);
    let result = work();
    COUNTING.store(false, Relaxed);
    let used = HeapUsage {
        allocations: ALLOCATIONS.swap(0, Relaxed),
        bytes: BYTES.swap(0, Relaxed),
    };
    (result, used)
}

struct CountingAllocator;

#[global_allocator]
static HEAP: CountingAllocator = CountingAllocator;

fn count(allocations: usize, bytes: isize) {
    if COUNTING.load(Relaxed) {
        ALLOCATIONS.fetch_add(allocations, Relaxed);
        BYTES.fetch_add(bytes, Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
