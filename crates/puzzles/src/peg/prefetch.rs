//! Asks the processor for memory well before it is needed, where stable Rust can.

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
pub fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has this instruction, and it is only a hint.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) };
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &T) {}
