//! Allocation that reports failure. Rust's own aborts the process, which here is the user's editor.

/// The allocator refused this many bytes.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory(pub usize);

pub type Allocated<T = ()> = Result<T, OutOfMemory>;

pub fn filled<T: Clone>(len: usize, value: T) -> Allocated<Vec<T>> {
    let mut items = Vec::new();
    items.grow_to(len, value)?;
    Ok(items)
}

pub trait Fallible<T> {
    /// Makes room for `total` items and no more.
    fn room_for(&mut self, total: usize) -> Allocated;
    /// Makes room for one more item, doubling as `push` does.
    fn room_for_one(&mut self) -> Allocated;
    fn try_push(&mut self, item: T) -> Allocated;
    /// Lengthens the vector to `len`, and never shortens it.
    fn grow_to(&mut self, len: usize, value: T) -> Allocated
    where
        T: Clone;
}

impl<T> Fallible<T> for Vec<T> {
    #[inline]
    fn room_for(&mut self, total: usize) -> Allocated {
        self.try_reserve_exact(total.saturating_sub(self.len()))
            .map_err(|_| OutOfMemory(total.saturating_mul(size_of::<T>())))
    }

    #[inline]
    fn room_for_one(&mut self) -> Allocated {
        if self.len() == self.capacity() { self.room_for((self.len() * 2).max(16)) } else { Ok(()) }
    }

    #[inline]
    fn try_push(&mut self, item: T) -> Allocated {
        self.room_for_one()?;
        self.push(item);
        Ok(())
    }

    #[inline]
    fn grow_to(&mut self, len: usize, value: T) -> Allocated
    where
        T: Clone,
    {
        if len > self.len() {
            self.room_for(len)?;
            self.resize(len, value);
        }
        Ok(())
    }
}

/// A copy in two steps, so that running out of memory leaves the destination as it was.
pub trait Mirror {
    fn make_room(&mut self, source: &Self) -> Allocated;
    fn mirror(&mut self, source: &Self);
}

#[cfg(test)]
thread_local! {
    /// Lets a test count the work of a copy.
    pub static MIRRORED_BYTES: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
    /// The sum of [`count_work`].
    pub static WORK: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Lets a test bound the items that are moved or cleared where no search counts them.
#[inline(always)]
pub fn count_work(_items: usize) {
    #[cfg(test)]
    WORK.set(WORK.get() + _items);
}

impl<T: Copy> Mirror for Vec<T> {
    #[inline]
    fn make_room(&mut self, source: &Self) -> Allocated {
        self.room_for(source.len())
    }

    #[inline]
    fn mirror(&mut self, source: &Self) {
        #[cfg(test)]
        MIRRORED_BYTES.set(MIRRORED_BYTES.get() + size_of_val(&source[..]));
        self.clear();
        if !source.is_empty() {
            self.extend_from_slice(source);
        }
    }
}

/// Implements [`Mirror`] field by field. A field that is left out does not compile.
macro_rules! mirror_fields {
    ($type:ident { owned: $($owned:ident),*; plain: $($plain:ident),* }) => {
        impl $crate::memory::Mirror for $type {
            #[inline]
            fn make_room(&mut self, source: &Self) -> $crate::memory::Allocated {
                $(self.$owned.make_room(&source.$owned)?;)*
                Ok(())
            }

            #[inline]
            fn mirror(&mut self, source: &Self) {
                let $type { $($owned,)* $($plain,)* } = source;
                $(self.$owned.mirror($owned);)*
                $(self.$plain = *$plain;)*
            }
        }
    };
}
pub(crate) use mirror_fields;
