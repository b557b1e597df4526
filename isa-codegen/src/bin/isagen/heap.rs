//! Tuning of the C library's allocator. On a small input, page faults cost more than evaluation does.

/// Puts the next few megabytes that any thread allocates on huge pages, if the system has them to give.
///
/// Call it before starting a thread. Every step is a hint, so failures are ignored.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn start_on_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    const ROOM: usize = 4 * HUGE_PAGE;

    let set = |option, value: usize| {
        // SAFETY: `mallopt` takes no pointer, and no other thread is allocating.
        unsafe { libc::mallopt(option, value as libc::c_int) }
    };
    set(libc::M_ARENA_MAX, 1);
    set(libc::M_TRIM_THRESHOLD, 4 * ROOM);
    set(libc::M_MMAP_THRESHOLD, 2 * ROOM);

    // The heap grows to hold this block, and keeps the room when the block shrinks.
    let mut block = Vec::<u8>::with_capacity(HUGE_PAGE + ROOM);
    let unaligned = block.as_ptr().align_offset(HUGE_PAGE);
    // SAFETY: the range lies within `block`, and this advice changes no contents.
    unsafe { libc::madvise(block.as_mut_ptr().wrapping_add(unaligned).cast(), ROOM, libc::MADV_HUGEPAGE) };
    // What lies before the first huge page stays taken, and untouched.
    block.shrink_to(unaligned);
    std::hint::black_box(block.leak());

    // A large arena grows without copying if it has a mapping of its own.
    set(libc::M_MMAP_THRESHOLD, HUGE_PAGE / 2);
}

/// Other allocators are left as they are.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn start_on_huge_pages() {}
