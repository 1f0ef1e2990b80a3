//! Choosing an instruction set at run time, and running a kernel on it.

use fearless_simd::{Level, Simd};

use super::F32;
use crate::error::{At, Error, Result};
use crate::input::{choose, listing};

const VARIABLE: &str = "REDQUEEN_SIMD";
/// Narrowest first.
const NAMES: [&str; 3] = ["baseline", "avx2", "avx512"];

/// Work that is written once and compiled for each instruction set.
pub trait Kernel: Sized {
    type Output;

    /// Mark it `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;

    /// Runs it with the wide instructions enabled. The compiler keeps a method with the module of its type, so an
    /// incremental build compiles each kernel apart from the others.
    #[inline(never)]
    fn enter<S: Simd>(self, simd: S) -> Self::Output {
        simd.vectorize(
            #[inline(always)]
            || self.run(simd),
        )
    }
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every one that this CPU has, narrowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = [Level::new().as_avx2().map(Level::Avx2), Level::new().as_avx512().map(Level::Avx512)];
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [];
        let levels = std::iter::once(Some(Level::baseline())).chain(wider);
        NAMES.into_iter().zip(levels).filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The one that `REDQUEEN_SIMD` names, or else the widest.
    pub fn from_environment() -> Result<Self> {
        let available = Self::available();
        match std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => Self::named(&name.to_string_lossy(), &available).at(VARIABLE),
            None => Ok(available[available.len() - 1]),
        }
    }

    fn named(typed: &str, available: &[Self]) -> Result<Self> {
        let name = NAMES[choose(typed, NAMES, "instruction set", "")?];
        available.iter().copied().find(|set| set.name == name).ok_or_else(|| {
            let others = listing(available.iter().map(|set| set.name));
            Error::input(format!("this CPU lacks `{name}`; use {others}, or unset the variable"))
        })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// The lanes of its vectors.
    pub fn width(self) -> usize {
        self.run(Width)
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // Not `fearless_simd::dispatch!` on x86-64: that would also compile every kernel for SSE4.2.
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(simd) = self.level.as_avx512() {
                kernel.enter(simd)
            } else if let Some(simd) = self.level.as_avx2() {
                kernel.enter(simd)
            } else {
                kernel.enter(self.level.as_sse2().expect("every x86-64 CPU has SSE2"))
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(self.level, simd => kernel.enter(simd))
    }
}

struct Width;

impl Kernel for Width {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> usize {
        F32::<S>::WIDTH
    }
}

/// Runs `work` as a function of its own that has the wide instructions. Mark the closure `#[inline(always)]`.
///
/// This suits long or rare work. It is compiled once for each instruction set, and not into each of its callers.
#[inline(never)]
pub fn outlined<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_the_cpu_lacks_is_refused() {
        let error = InstructionSet::named("AVX2", &InstructionSet::available()[..1]).unwrap_err();
        assert_eq!(error.to_string(), "this CPU lacks `avx2`; use `baseline`, or unset the variable");
    }
}
