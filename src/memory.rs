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
        if total <= self.capacity() { Ok(()) } else { enlarge(self, total) }
    }

    #[inline]
    fn room_for_one(&mut self) -> Allocated {
        if self.len() == self.capacity() { enlarge(self, (self.len() * 2).max(16)) } else { Ok(()) }
    }

    #[inline]
    fn try_push(&mut self, item: T) -> Allocated {
        self.room_for_one()?;
        // SAFETY: there is room. Saying so keeps a second way to grow out of every caller.
        unsafe { std::hint::assert_unchecked(self.len() != self.capacity()) };
        self.push(item);
        Ok(())
    }

    #[inline]
    fn grow_to(&mut self, len: usize, value: T) -> Allocated
    where
        T: Clone,
    {
        if len > self.len() { lengthen(self, len, value) } else { Ok(()) }
    }
}

#[cold]
#[inline(never)]
fn enlarge<T>(items: &mut Vec<T>, total: usize) -> Allocated {
    items
        .try_reserve_exact(total - items.len())
        .map_err(|_| OutOfMemory(total.saturating_mul(size_of::<T>())))
}

#[inline(never)]
fn lengthen<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Allocated {
    items.room_for(len).map(|()| items.resize(len, value))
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

    #[inline(never)]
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
            #[inline(never)]
            fn make_room(&mut self, source: &Self) -> $crate::memory::Allocated {
                $(self.$owned.make_room(&source.$owned)?;)*
                Ok(())
            }

            #[inline(never)]
            fn mirror(&mut self, source: &Self) {
                let $type { $($owned,)* $($plain,)* } = source;
                $(self.$owned.mirror($owned);)*
                $(self.$plain = *$plain;)*
            }
        }
    };
}
pub(crate) use mirror_fields;
