//! Which build of the library a call goes to, and which of its kernels a searcher uses.

use anyhow::{Context, Result};
use libloading::Library;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize, Ordering::Relaxed};
use tilemarch::ffi::TILEMARCH_KERNELS_FASTEST;

#[derive(Clone, Copy)]
pub enum Build {
    /// This checkout, linked into the benchmark.
    Linked,
    /// This checkout's shared library, so that it is called just as `Other` is.
    Ours,
    Other,
}

static CURRENT: AtomicUsize = AtomicUsize::new(Build::Linked as usize);
static SHARED: OnceLock<[Library; 2]> = OnceLock::new();
static KERNELS: AtomicU32 = AtomicU32::new(TILEMARCH_KERNELS_FASTEST);

impl Build {
    /// Sends the calls of `work` to this build. A handle must be used and dropped in the build that made it.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.swap(self as usize, Relaxed);
        let value = work();
        CURRENT.store(before, Relaxed);
        value
    }
}

/// Loads `other`, and the shared library that cargo built beside this benchmark.
pub fn load(other: &Path) -> Result<()> {
    let open = |path: &Path| {
        let context = || format!("cannot load {}", path.display());
        // SAFETY: a build of Tilemarch runs nothing of its own as it loads.
        unsafe { Library::new(path.canonicalize().with_context(context)?) }.with_context(context)
    };
    let ours = std::env::current_exe()?.with_file_name(libloading::library_filename("tilemarch"));
    let libraries = [open(&ours)?, open(other)?];
    SHARED.get_or_init(|| libraries);
    Ok(())
}

/// Whether the other build, once loaded, has this function.
pub fn other_exports(name: &str) -> bool {
    // SAFETY: the address is not used.
    SHARED.get().is_some_and(|[_, other]| unsafe { other.get::<*mut ()>(name.as_bytes()) }.is_ok())
}

/// The `TILEMARCH_KERNELS_*` for each searcher of a benchmark.
pub fn kernels() -> u32 {
    KERNELS.load(Relaxed)
}

pub fn set_kernels(kernels: u32) {
    KERNELS.store(kernels, Relaxed);
}

/// One export's address in each build, looked up on first use.
pub struct Addresses([AtomicPtr<()>; 3]);

impl Addresses {
    pub const fn unknown() -> Self {
        Self([const { AtomicPtr::new(null_mut()) }; 3])
    }

    /// # Safety
    /// `F` is the function pointer type of the export `name`, and `linked` is that export.
    #[inline(always)]
    pub unsafe fn current<F: Copy>(&self, name: &str, linked: F) -> F {
        let build = CURRENT.load(Relaxed);
        if build == Build::Linked as usize {
            return std::hint::black_box(linked);
        }
        let mut address = self.0[build].load(Relaxed);
        if address.is_null() {
            address = look_up(build, name);
            self.0[build].store(address, Relaxed);
        }
        unsafe { std::mem::transmute_copy(&address) }
    }
}

#[cold]
fn look_up(build: usize, name: &str) -> *mut () {
    let library = &SHARED.get().expect("the builds are loaded")[build - Build::Ours as usize];
    *unsafe { library.get::<*mut ()>(name.as_bytes()) }.unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The function that `call!` calls for an export.
macro_rules! locate {
    ($export:ident, $linked:expr) => {{
        static ADDRESSES: $crate::support::build::Addresses = $crate::support::build::Addresses::unknown();
        unsafe { ADDRESSES.current(stringify!($export), $linked) }
    }};
}

pub(crate) use locate;
