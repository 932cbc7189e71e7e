//! Turns frames into a list, eight cells at a time and without a branch for each.

use super::Window;
use super::frame::Frame;
use crate::memory::Allocated;
use crate::search::List;
use crate::search::cpu::Lanes;

/// For each byte, the places of its set bits, and then zeros.
pub static PLACES: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut rest, mut count) = (byte as u8, 0);
        while rest != 0 {
            table[byte][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
};

/// Fills `list` with `cells`. Plane k of `values` holds bit k of each value, and `tagged` the lowest of its tag.
#[inline(always)]
pub fn list_cells<L: Lanes, const N: usize>(
    window: Window,
    cells: Frame<L, N>,
    values: &[Frame<L, N>],
    tagged: Frame<L, N>,
    list: &mut List,
) -> Allocated {
    list.reserve(Window::LIST_ROOM)?;
    let keys = &mut list.keys[..Window::LIST_ROOM];
    let rows = cells.west(window.first_column).rows();
    let (rows, first) = (&rows.0[..window.rows as usize], L::splat(window.first_column));
    let len = if window.columns <= 16 {
        list_keys::<L, 2>(rows, first, keys)
    } else {
        list_keys::<L, 4>(rows, first, keys)
    };
    // What follows the last cell is looked up too, so it must be a cell of the frame.
    keys[len..len + 8].fill(0);
    let corner = L::splat(window.corner.key());
    let groups = keys
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(list.values.as_chunks_mut::<8>().0)
        .zip(list.tags.as_chunks_mut::<8>().0);
    for ((keys, value_group), tags) in groups.take(len.div_ceil(8)) {
        let key = L::load(keys);
        let (x, y) = (key.and(L::splat(31)), key.shift_down(16));
        let mut value = L::splat(0);
        for plane in values.iter().rev() {
            value = value.plus(value).or(L::bits_at(&plane.0, y, x));
        }
        *keys = key.plus(corner).words();
        *value_group = value.words();
        *tags = L::bits_at(&tagged.0, y, x).bytes();
    }
    list.len = len;
    Ok(())
}

#[inline(always)]
fn list_keys<L: Lanes, const BYTES: usize>(rows: &[u32], mut row_key: L, keys: &mut [u32]) -> usize {
    let mut len = 0;
    for row in rows {
        for (byte, &bits) in row.to_le_bytes()[..BYTES].iter().enumerate() {
            let group = L::widen(&PLACES[usize::from(bits)]).plus(row_key.plus(L::splat(8 * byte as u32)));
            keys[len..len + 8].copy_from_slice(&group.words());
            len += bits.count_ones() as usize;
        }
        row_key = row_key.plus(L::splat(1 << 16));
    }
    len
}
