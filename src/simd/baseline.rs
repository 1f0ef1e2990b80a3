//! The instruction set that every CPU has.

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub use fearless_simd::Fallback as Baseline;
#[cfg(target_arch = "aarch64")]
pub use fearless_simd::Neon as Baseline;
#[cfg(target_arch = "x86_64")]
pub use fearless_simd::Sse2 as Baseline;

pub fn baseline() -> Baseline {
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::baseline().as_sse2().expect("every x86-64 CPU has SSE2");
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::baseline().as_neon().expect("every AArch64 CPU has Neon");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return Baseline::new();
}
