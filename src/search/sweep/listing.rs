//! Lists a sweep's cells, eight at a time and without a branch for each.

use super::Sweep;
use crate::cpu::{Cpu, Job, Lanes, PLACES};
use crate::grid::Pos;
use crate::memory::Allocated;
use crate::rules::sheet::Line;
use crate::search::{List, Tag};

impl Sweep {
    /// Appends the positions that it has reached with their levels, or only the stops among them.
    #[inline(always)]
    pub fn list(&self, cpu: Cpu, only_stops: bool, list: &mut List) -> Allocated {
        list.reserve(list.len + self.rows.len() * self.window.columns as usize + 8)?;
        cpu.run(Listing { sweep: self, only_stops, list });
        Ok(())
    }
}

/// The list has room for the window's cells, and eight more.
struct Listing<'a> {
    sweep: &'a Sweep,
    only_stops: bool,
    list: &'a mut List,
}

impl Job for Listing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { sweep, only_stops, list } = self;
        let (window, extent, mut len) = (&sweep.window, sweep.window.extent, 0);
        let (room, first) = (
            list.len..list.len + sweep.rows.len() * window.columns as usize + 8,
            window.first_column as usize % 64,
        );
        let (keys, values, tags) =
            (&mut list.keys[room.clone()], &mut list.values[room.clone()], &mut list.tags[room]);
        let (labels, listed) = (
            Line::bytes(sweep.labels.rows().as_flattened()),
            if only_stops { &sweep.stops } else { &sweep.reached },
        );
        for y in sweep.rows.clone() {
            let (mut cells, mut stops) =
                (extent.row(listed, y) >> first, extent.row(&sweep.stops, y) >> first);
            let mut key = L::splat((extent.corner + Pos::new(first as i32, y as i32)).key());
            for labels in
                &labels[64 * (y % 64 + 1) + first..].as_chunks().0[..window.columns.div_ceil(8) as usize]
            {
                let places = L::widen(&PLACES[usize::from(cells as u8)]);
                keys[len..len + 8].copy_from_slice(&places.plus(key).words());
                values[len..len + 8].copy_from_slice(&places.look_up(L::widen(labels)).words());
                const { assert!(Tag::STOP == 1) };
                tags[len..len + 8]
                    .copy_from_slice(&L::bits_at(&[L::splat(stops as u32)], L::splat(0), places).bytes());
                len += (cells as u8).count_ones() as usize;
                (cells, stops, key) = (cells >> 8, stops >> 8, key.plus(L::splat(8)));
            }
        }
        list.len += len;
    }
}
