//! Values as rows of little-endian numbers. A saved map and a map's hash are both made from these rows.

use crate::error::{Error, Result};
use crate::grid::{Cell, Grid};
use crate::memory::Fallible;

pub trait Sink {
    /// Takes a number that fits in `width` bytes.
    fn number(&mut self, value: u64, width: usize);
}

/// Saved bytes that are yet to be read.
#[derive(Clone)]
pub struct Source<'a>(pub &'a [u8]);

impl<'a> Source<'a> {
    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or(Error::Damaged("a section ends too soon"))
    }

    pub fn read<T: Value>(&mut self) -> Result<T> {
        T::read(self)
    }
}

pub trait Value: Sized {
    fn write(&self, sink: &mut impl Sink);
    fn read(source: &mut Source) -> Result<Self>;
}

macro_rules! numbers {
    ($($type:ty as $bits:ty),*) => {$(
        impl Value for $type {
            fn write(&self, sink: &mut impl Sink) {
                sink.number((*self as $bits).into(), size_of::<Self>());
            }

            #[inline(never)]
            fn read(source: &mut Source) -> Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                bytes.copy_from_slice(source.take(size_of::<Self>())?);
                Ok(Self::from_le_bytes(bytes))
            }
        }
    )*};
}
numbers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, i32 as u32);

/// Makes a [`Value`] of one byte from a type with few values. Their numbers never change.
macro_rules! choices {
    ($type:ty, $name:literal { $($number:literal: $($choice:ident)::+),* }) => {
        impl $crate::board::record::Value for $type {
            fn write(&self, sink: &mut impl $crate::board::record::Sink) {
                sink.number(match self { $($($choice)::+ => $number,)* }, 1);
            }

            #[inline(never)]
            fn read(source: &mut $crate::board::record::Source) -> $crate::error::Result<Self> {
                match source.read::<u8>()? {
                    $($number => Ok($($choice)::+),)*
                    other => Err($crate::error::Error::NewerData { name: $name, value: other.into() }),
                }
            }
        }
    };
}
pub(crate) use choices;

choices!(bool, "switch" { 0: false, 1: true });
choices!(Grid, "grid" {
    0: Grid::Square4, 1: Grid::Square8, 2: Grid::HexOddR, 3: Grid::HexEvenR, 4: Grid::HexOddQ, 5: Grid::HexEvenQ
});

/// Makes a [`Value`] of a struct: each field that is not at its default after its number, and then a 0.
/// So a new field changes no saved map and no hash until it is used. A field that is left out does not compile.
macro_rules! record {
    ($type:ident, $name:literal, $default:expr; $($number:literal: $field:ident),*) => {
        impl $crate::board::record::Value for $type {
            fn write(&self, sink: &mut impl $crate::board::record::Sink) {
                let ($type { $($field),* }, default) = (self, $default);
                $(if *$field != default.$field {
                    sink.number($number, 1);
                    $field.write(sink);
                })*
                sink.number(0, 1);
            }

            #[inline(never)]
            fn read(source: &mut $crate::board::record::Source) -> $crate::error::Result<Self> {
                let mut record = $default;
                loop {
                    match source.read::<u8>()? {
                        0 => return Ok(record),
                        $($number => record.$field = source.read()?,)*
                        other => return Err($crate::error::Error::NewerData { name: $name, value: other.into() }),
                    }
                }
            }
        }
    };
}
pub(crate) use record;

impl Value for Cell {
    fn write(&self, sink: &mut impl Sink) {
        (self.x, self.y).write(sink);
    }

    fn read(source: &mut Source) -> Result<Self> {
        source.read::<(i32, i32)>().map(Self::from)
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn write(&self, sink: &mut impl Sink) {
        self.0.write(sink);
        self.1.write(sink);
    }

    fn read(source: &mut Source) -> Result<Self> {
        Ok((source.read()?, source.read()?))
    }
}

impl<T: Value> Value for Option<T> {
    fn write(&self, sink: &mut impl Sink) {
        self.is_some().write(sink);
        self.iter().for_each(|value| value.write(sink));
    }

    #[inline(never)]
    fn read(source: &mut Source) -> Result<Self> {
        source.read::<bool>()?.then(|| source.read()).transpose()
    }
}

impl<T: Value> Value for Vec<T> {
    fn write(&self, sink: &mut impl Sink) {
        (self.len() as u32).write(sink);
        self.iter().for_each(|item| item.write(sink));
    }

    /// It grows with the items that are really there, whatever length is claimed.
    fn read(source: &mut Source) -> Result<Self> {
        let mut items = Self::new();
        for _ in 0..source.read::<u32>()? {
            items.try_push(source.read()?)?;
        }
        Ok(items)
    }
}
