//! Why a call failed, as a status.

use super::constants::*;
use crate::Error;
use std::ffi::CStr;

/// An [`Error`], or something that only the C boundary can get wrong.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("the length of {name} is {count}, past the limit of {TILEMARCH_MAX_CELLS}")]
    TooLong { name: &'static str, count: u32 },
    #[error("{0} is null")]
    Null(&'static str),
    #[error("{0} is not aligned for its type")]
    Misaligned(&'static str),
    #[error("the {kind} handle {id:#x} {cause}")]
    BadHandle { kind: &'static str, id: u64, cause: &'static str },
    #[error("the {kind} {id:#x} is busy: another thread is using it")]
    Busy { kind: &'static str, id: u64 },
    #[error(
        "the struct_size of {name} is {size}; set it to the struct's sizeof, which is {known} in this version"
    )]
    StructSize { name: &'static str, size: u32, known: usize },
    #[error("{0} sets a field that this version of the library does not know")]
    UnknownField(&'static str),
    #[error("{name} is {value}, which this version of the library does not know")]
    UnknownValue { name: &'static str, value: u32 },
    #[error("{field} is set, but {context} cannot use it")]
    Unusable { field: &'static str, context: &'static str },
    #[error("{field} is set without the flag {flag}")]
    MissingFlag { field: &'static str, flag: &'static str },
    #[error("a route for a bare mover needs both budget and per_turn, with their flags")]
    RouteNeedsPoints,
    #[error("{0} is in both weapon_flags_on and weapon_flags_off")]
    OnAndOff(&'static str),
    #[error("{name} has room for {capacity}, but {needed} are needed")]
    TooSmall { name: &'static str, capacity: usize, needed: usize },
}

impl Failure {
    pub fn status(&self) -> i32 {
        match self {
            Self::Refused(error) => status_of(error),
            Self::TooLong { .. } => TILEMARCH_ERROR_LIMIT,
            Self::Null(_) => TILEMARCH_ERROR_NULL_POINTER,
            Self::BadHandle { .. } => TILEMARCH_ERROR_BAD_HANDLE,
            Self::Busy { .. } => TILEMARCH_ERROR_BUSY,
            Self::UnknownField(_) | Self::UnknownValue { .. } => TILEMARCH_ERROR_UNSUPPORTED,
            Self::TooSmall { .. } => TILEMARCH_ERROR_BUFFER_TOO_SMALL,
            Self::Misaligned(_)
            | Self::StructSize { .. }
            | Self::Unusable { .. }
            | Self::MissingFlag { .. }
            | Self::OnAndOff(_)
            | Self::RouteNeedsPoints => TILEMARCH_ERROR_INVALID_ARGUMENT,
        }
    }
}

fn status_of(error: &Error) -> i32 {
    match error {
        Error::Limit { .. } => TILEMARCH_ERROR_LIMIT,
        Error::OffBoard { .. } | Error::AreaOffBoard { .. } => TILEMARCH_ERROR_OFF_BOARD,
        Error::UnknownProfile(_) => TILEMARCH_ERROR_UNKNOWN_PROFILE,
        Error::UnknownUnit(_) => TILEMARCH_ERROR_UNKNOWN_UNIT,
        Error::Occupied { .. } => TILEMARCH_ERROR_OCCUPIED,
        Error::CostOverflow => TILEMARCH_ERROR_COST_OVERFLOW,
        Error::OutOfMemory { .. } => TILEMARCH_ERROR_OUT_OF_MEMORY,
        Error::NoResult(_) => TILEMARCH_ERROR_NO_RESULT,
        Error::AbsentUnit(_) => TILEMARCH_ERROR_ABSENT_UNIT,
        Error::Truncated { .. } => TILEMARCH_ERROR_TRUNCATED_DATA,
        Error::Damaged(_) => TILEMARCH_ERROR_DAMAGED_DATA,
        Error::NewerData { .. } | Error::NewerSection(_) => TILEMARCH_ERROR_NEWER_DATA,
        Error::OutOfRange { .. }
        | Error::WrongLength { .. }
        | Error::NoSharedSide { .. }
        | Error::NotNeighbours { .. }
        | Error::ValueCount { .. }
        | Error::SafestIsExact
        | Error::RepeatedKind(_)
        | Error::MetricOnHex(_)
        | Error::NeedsAim
        | Error::AimAtOrigin(_)
        | Error::LargeUnitOnHex(_)
        | Error::SameTeam(_)
        | Error::NeedsUnit(_)
        | Error::PreparationDiffers(_) => TILEMARCH_ERROR_INVALID_ARGUMENT,
    }
}

pub fn name(status: i32) -> &'static CStr {
    match status {
        TILEMARCH_OK => c"TILEMARCH_OK",
        TILEMARCH_ERROR_NULL_POINTER => c"TILEMARCH_ERROR_NULL_POINTER",
        TILEMARCH_ERROR_BAD_HANDLE => c"TILEMARCH_ERROR_BAD_HANDLE",
        TILEMARCH_ERROR_BUSY => c"TILEMARCH_ERROR_BUSY",
        TILEMARCH_ERROR_INVALID_ARGUMENT => c"TILEMARCH_ERROR_INVALID_ARGUMENT",
        TILEMARCH_ERROR_OFF_BOARD => c"TILEMARCH_ERROR_OFF_BOARD",
        TILEMARCH_ERROR_UNKNOWN_PROFILE => c"TILEMARCH_ERROR_UNKNOWN_PROFILE",
        TILEMARCH_ERROR_UNKNOWN_UNIT => c"TILEMARCH_ERROR_UNKNOWN_UNIT",
        TILEMARCH_ERROR_OCCUPIED => c"TILEMARCH_ERROR_OCCUPIED",
        TILEMARCH_ERROR_LIMIT => c"TILEMARCH_ERROR_LIMIT",
        TILEMARCH_ERROR_BUFFER_TOO_SMALL => c"TILEMARCH_ERROR_BUFFER_TOO_SMALL",
        TILEMARCH_ERROR_COST_OVERFLOW => c"TILEMARCH_ERROR_COST_OVERFLOW",
        TILEMARCH_ERROR_OUT_OF_MEMORY => c"TILEMARCH_ERROR_OUT_OF_MEMORY",
        TILEMARCH_ERROR_UNSUPPORTED => c"TILEMARCH_ERROR_UNSUPPORTED",
        TILEMARCH_ERROR_NO_RESULT => c"TILEMARCH_ERROR_NO_RESULT",
        TILEMARCH_ERROR_INTERNAL => c"TILEMARCH_ERROR_INTERNAL",
        TILEMARCH_ERROR_ABSENT_UNIT => c"TILEMARCH_ERROR_ABSENT_UNIT",
        TILEMARCH_ERROR_TRUNCATED_DATA => c"TILEMARCH_ERROR_TRUNCATED_DATA",
        TILEMARCH_ERROR_DAMAGED_DATA => c"TILEMARCH_ERROR_DAMAGED_DATA",
        TILEMARCH_ERROR_NEWER_DATA => c"TILEMARCH_ERROR_NEWER_DATA",
        _ => c"unknown status",
    }
}
