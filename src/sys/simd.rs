//! Picking an instruction set at run time, and running code compiled for it.
#![allow(unsafe_code)]

use std::sync::LazyLock;

const CAP_VARIABLE: &str = "OTRERA_SIMD";

/// An instruction set for which there is a kernel, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum InstructionSet {
    Scalar,
    /// The vectors of WebAssembly.
    Simd128,
    /// The vectors of 64-bit Arm.
    Neon,
    /// AVX2 with the bit instructions of its generation: Haswell, Zen and later.
    Avx2,
    /// AVX-512 with population counts and dot products of 16-bit lanes: Ice Lake, Zen 4 and later.
    Avx512,
}

impl InstructionSet {
    const ALL: [InstructionSet; 5] = [
        InstructionSet::Scalar,
        InstructionSet::Simd128,
        InstructionSet::Neon,
        InstructionSet::Avx2,
        InstructionSet::Avx512,
    ];

    #[cfg(target_arch = "x86_64")]
    fn is_supported(self) -> bool {
        macro_rules! detected {
            ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
        }
        match self {
            InstructionSet::Scalar => true,
            InstructionSet::Simd128 | InstructionSet::Neon => false,
            InstructionSet::Avx2 => detected!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
            InstructionSet::Avx512 => {
                InstructionSet::Avx2.is_supported()
                    && detected!("avx512f", "avx512bw", "avx512vl", "avx512bitalg", "avx512vnni")
            }
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn is_supported(self) -> bool {
        self == InstructionSet::Scalar
            || (self == InstructionSet::Simd128 && cfg!(target_feature = "simd128"))
            || (self == InstructionSet::Neon && cfg!(all(target_arch = "aarch64", target_feature = "neon")))
    }
}

/// `OTRERA_SIMD` names no instruction set.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{CAP_VARIABLE} must be scalar, neon, avx2 or avx512, not {0:?}")]
pub struct SimdError(String);

/// Proof that this processor has a [`InstructionSet`]: only detection makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Simd(InstructionSet);

impl Simd {
    /// Every path that this processor can run, weakest first.
    pub fn supported() -> impl Iterator<Item = Simd> {
        InstructionSet::ALL.into_iter().filter(|set| set.is_supported()).map(Simd)
    }

    /// The fastest path that `OTRERA_SIMD` allows.
    pub fn from_environment() -> Result<Simd, SimdError> {
        let cap = std::env::var_os(CAP_VARIABLE).unwrap_or_default();
        let cap = match cap.to_string_lossy().trim() {
            "" => InstructionSet::Avx512,
            name => InstructionSet::ALL
                .into_iter()
                .find(|set| set.to_string().eq_ignore_ascii_case(name))
                .ok_or_else(|| SimdError(name.to_owned()))?,
        };
        Ok(Simd::supported().filter(|simd| simd.0 <= cap).last().unwrap_or(Simd(InstructionSet::Scalar)))
    }

    /// The path of this process. Every path gives the same results, so a mistyped cap only costs speed here.
    pub fn active() -> Simd {
        static ACTIVE: LazyLock<Simd> =
            LazyLock::new(|| Simd::from_environment().unwrap_or(Simd(InstructionSet::Scalar)));
        *ACTIVE
    }

    pub fn instruction_set(self) -> InstructionSet {
        self.0
    }

    /// For [`with_simd`], which makes sure that `work` is inlined.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` exists only because these features were detected.
            InstructionSet::Avx2 | InstructionSet::Avx512 => unsafe { with_avx2(work) },
            _ => work(),
        }
    }
}

/// Evaluates an expression with the bit instructions of a [`Simd`], such as population counts and bit scans. Only the
/// functions that are inlined into the expression gain from them.
macro_rules! with_simd {
    ($simd:expr, $work:expr) => {
        $simd.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use with_simd;

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
