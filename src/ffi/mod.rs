//! The C ABI. `bindings/c/include/tilemarch.h` is generated from it, and states its conventions.
//!
//! Structs with `struct_size` gain fields, so end a literal of one with `..Default::default()`.
//!
//! # Safety
//!
//! For every function: a pointer is null, or valid for the count or `struct_size` that goes with it, and no
//! other thread writes there during the call. Handles and all other values are checked.
#![allow(clippy::missing_safety_doc, reason = "one contract, stated above, holds for every export")]

mod batch;
mod constants;
mod convert;
mod edits;
mod geometry;
mod growing;
mod guard;
mod handles;
mod layers;
mod library;
mod maps;
mod pointers;
mod profile;
mod queries;
mod reach;
mod reply;
mod request;
mod sight;
mod slot;
mod status;
mod types;
mod units;
mod what_if;

/// What `slot` is built from. The model-checking test puts loom's types in their place.
mod sync {
    pub use std::sync::atomic::{AtomicU64, Ordering};

    /// `UnsafeCell`, with the interface that loom gives it.
    pub struct UnsafeCell<T>(std::cell::UnsafeCell<T>);

    impl<T> UnsafeCell<T> {
        pub fn new(value: T) -> Self {
            Self(value.into())
        }

        #[inline]
        pub fn with<R>(&self, read: impl FnOnce(*const T) -> R) -> R {
            read(self.0.get())
        }

        #[inline]
        pub fn with_mut<R>(&self, write: impl FnOnce(*mut T) -> R) -> R {
            write(self.0.get())
        }
    }
}

pub use constants::*;
pub use edits::*;
pub use geometry::*;
pub use layers::*;
pub use library::*;
pub use maps::*;
pub use queries::*;
pub use sight::*;
pub use types::*;
pub use units::*;
