//! Tuning of glibc's allocator. On a small input, page faults would otherwise be a third of the run.

use isa_dsl::Loader;

/// Makes the threads of `loader` start their heaps on huge pages, if the system has them to give.
///
/// Call it before any thread is started. Every step is a hint, so failures are ignored.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn on_huge_pages(loader: Loader) -> Loader {
    const HUGE_PAGE: usize = 2 << 20;
    const ROOM: usize = 4 * HUGE_PAGE;

    // SAFETY: `mallopt` takes no pointer, and no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, (2 * HUGE_PAGE + ROOM) as libc::c_int);
        libc::mallopt(libc::M_MMAP_THRESHOLD, HUGE_PAGE as libc::c_int / 2);
    }
    loader.on_thread_start(|| {
        // The heap keeps the advice when this block shrinks. What lies before the first huge page stays taken.
        let mut filler = Vec::<u8>::with_capacity(HUGE_PAGE + ROOM);
        let length = filler.as_ptr().align_offset(HUGE_PAGE);
        // SAFETY: the range lies within `filler`, and this advice changes no contents.
        unsafe { libc::madvise(filler.as_mut_ptr().wrapping_add(length).cast(), ROOM, libc::MADV_HUGEPAGE) };
        filler.shrink_to(length);
        std::hint::black_box(filler.leak());
    })
}

/// Other allocators are left as they are.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn on_huge_pages(loader: Loader) -> Loader {
    loader
}
