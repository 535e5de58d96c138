use fearless_simd::prelude::*;

/// An instruction set that the kernel can run on. The best one is used unless you choose another.
///
/// Levels agree within the error bound, but not bit for bit, as only some have fused multiply-add.
#[derive(Clone, Copy, Debug)]
pub struct Level(pub(crate) fearless_simd::Level);

impl Level {
    /// The widest that this machine has or, without the `std` feature, that the target guarantees.
    #[inline]
    pub fn best() -> Self {
        Self(fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline()))
    }

    /// Every level that this machine has, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        let mut levels = alloc::vec![Self::best()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(levels[0].0.as_avx2().map(|avx2| Self(fearless_simd::Level::Avx2(avx2))));
        levels.push(Self(fearless_simd::Level::baseline()));
        levels.dedup();
        levels.into_iter()
    }

    /// `"avx512"`, `"avx2"`, or `"baseline"` for SSE2, NEON, WebAssembly SIMD or plain scalars.
    #[inline]
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2(_) => "avx2",
            _ => "baseline",
        }
    }

    /// Runs `body`, which is to be `#[inline(always)]`, with its loops compiled for this level.
    #[inline(always)]
    pub(crate) fn run(self, body: impl FnOnce()) {
        dispatch!(self, _simd => body())
    }

    /// How many `T` its widest vector holds.
    #[inline(always)]
    pub(super) fn lanes<T: SimdFloatElement>(self) -> usize {
        #[inline(always)]
        fn lanes<T: SimdFloatElement, S: Simd>(_: S) -> usize {
            T::Native::<S>::LEN
        }
        fearless_simd::dispatch!(self.0, simd => lanes::<T, _>(simd))
    }
}

impl PartialEq for Level {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        core::mem::discriminant(&self.0) == core::mem::discriminant(&other.0)
    }
}

/// Runs `$body` with `$simd` bound to the token of `$level`, in a function compiled for that level.
///
/// Unlike `fearless_simd::dispatch!` it leaves out SSE4.2, which has nothing to offer the kernel over SSE2.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level.0;
        #[cfg(target_feature = "sse2")]
        match level {
            fearless_simd::Level::Avx512($simd) => $crate::bezier::level::vectorize!($simd => $body),
            fearless_simd::Level::Avx2($simd) => $crate::bezier::level::vectorize!($simd => $body),
            _ => {
                let $simd = level.as_sse2().expect("the target has SSE2");
                $crate::bezier::level::out_of_line(#[inline(always)] || $body)
            }
        }
        // Left in one giant function, WebAssembly is slower, and compresses worse.
        #[cfg(target_feature = "simd128")]
        {
            fearless_simd::dispatch!(level, $simd => $crate::bezier::level::out_of_line(#[inline(always)] || $body))
        }
        #[cfg(not(any(target_feature = "sse2", target_feature = "simd128")))]
        fearless_simd::dispatch!(level, $simd => $body)
    }};
}

/// Runs `$body` in a function compiled for the level of the token `$simd`.
macro_rules! vectorize {
    ($simd:ident => $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

/// Keeps the baseline's code, like that of the other levels, from weighing on the function that chooses among them.
#[cfg(any(target_feature = "sse2", target_feature = "simd128"))]
#[inline(never)]
pub(crate) fn out_of_line<R>(body: impl FnOnce() -> R) -> R {
    body()
}

pub(crate) use {dispatch, vectorize};
