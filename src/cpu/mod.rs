//! Running a kernel with the processor's vector extensions, if it has them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
mod portable;

pub use lanes::{Lanes, PLACES};
pub use portable::Portable;

/// Work that is compiled once for each instruction set. Its `run` must be `#[inline(always)]`, as must all
/// that it calls in its loops, or that code is compiled without the extensions.
pub trait Job {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Proof that the processor has the extensions.
#[derive(Clone, Copy)]
pub struct Extensions(());

#[cfg(target_arch = "x86_64")]
impl Extensions {
    fn detect() -> Option<Self> {
        let bits = is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        (bits && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<J: Job>(job: J) -> J::Output {
            job.run::<avx2::Avx2>()
        }
        // SAFETY: `detect` found these features.
        unsafe { with_avx2(job) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Extensions {
    fn detect() -> Option<Self> {
        None.map(Self)
    }

    pub fn run<J: Job>(self, _: J) -> J::Output {
        unreachable!("this target has no extensions to detect")
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cpu {
    pub extensions: Option<Extensions>,
}

impl Cpu {
    pub fn detect() -> Self {
        Self { extensions: Extensions::detect() }
    }

    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self.extensions {
            Some(extensions) => extensions.run(job),
            None => portably(job),
        }
    }
}

#[inline(never)]
pub fn portably<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}

/// In a loop over blocks that are already a vector wide, this stops the compiler from widening it again. That
/// gains nothing on short loops, and the library must stay small.
#[inline(always)]
pub fn one_at_a_time() {
    std::hint::black_box(());
}

/// Starts to bring `place` into the cache, where the processor can be asked to.
#[inline(always)]
pub fn prefetch<T>(_place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a hint reads nothing, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_place.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
