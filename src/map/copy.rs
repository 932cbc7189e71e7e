//! Copies, which skip what the two maps have in common, so that undo costs what the edits did.

use super::Map;
use super::edit::Patch;
use crate::board::{Board, Layer};
use crate::error::Result;
use crate::memory::Mirror;

impl Map {
    /// An independent copy, with the same unit ids.
    pub fn try_clone(&self) -> Result<Self> {
        let mut clone = Self { board: Board::default(), profiles: Default::default() };
        clone.copy_from(self)?;
        Ok(clone)
    }

    /// Makes this map the same as `source`, down to the unit ids that it will give next.
    ///
    /// It allocates nothing once it has held as much. If the two were last the same a few unit edits ago,
    /// it copies only those units, whatever the board's size.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.board.make_room(&source.board)?;
        self.profiles.make_room(&source.profiles)?;
        let same_ground = self.board.revisions.has_ground_of(&source.board.revisions);
        let mut patch = Patch::new(Layer::Units, &mut self.profiles);
        self.board.catch_up(&source.board, |board, block| {
            // On other ground, the tables are about to be copied whole.
            if same_ground {
                patch.changed(board, block);
            }
        });
        self.profiles.catch_up(&source.profiles, same_ground);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::memory::MIRRORED_BYTES;
    use crate::{Area, Cell, Grid, LinkEdit, Map, Preparation, Profile, Unit, WallEdit};

    /// The bytes that it takes to undo `edit` on a prepared map that has every layer.
    fn undo(side: u32, edit: impl Fn(&mut Map)) -> usize {
        let cell = Cell::new;
        let mut map = Map::new(Grid::Square8, Area::new(0, 0, side, side)).unwrap();
        map.set_height_area(Area::new(9, 9, 1, 1), &[1]).unwrap();
        map.edit_walls([WallEdit::add(cell(5, 5), cell(5, 6))]).unwrap();
        map.edit_links([LinkEdit::add(cell(5, 5), cell(9, 9), 9)]).unwrap();
        map.set_profile(0, &Profile::new(&[1, 2])).unwrap();
        (0..8).for_each(|x| _ = map.add_unit(Unit::new(cell(x, 0))).unwrap());
        map.prepare(0).unwrap();
        let kept = map.try_clone().unwrap();
        edit(&mut map);
        MIRRORED_BYTES.set(0);
        map.copy_from(&kept).unwrap();
        assert_eq!((map.hash(), map.preparation(0)), (kept.hash(), Ok(Preparation::Ready)));
        MIRRORED_BYTES.get()
    }

    #[test]
    fn undoing_unit_edits_and_a_new_profile_copies_no_layer() {
        let edit = |map: &mut Map| {
            let ids: Vec<_> = map.units().map(|(id, _)| id).collect();
            map.move_unit(ids[0], Cell::new(3, 3)).unwrap();
            map.remove_unit(ids[1]).unwrap();
            map.add_unit(Unit::new(Cell::new(0, 0))).unwrap();
            map.set_allied(0, 1, true).unwrap();
            map.set_profile(1, &Profile::default()).unwrap();
        };
        assert_eq!([undo(32, edit), undo(256, edit)], [0, 0]);
    }

    #[test]
    fn undoing_a_terrain_edit_copies_the_terrain_and_no_other_layer_of_the_board() {
        let terrain = undo(64, |map| map.set_terrain(Cell::new(7, 7), 1).unwrap());
        let both = undo(64, |map| {
            map.set_terrain(Cell::new(7, 7), 1).unwrap();
            map.set_height_area(Area::new(7, 7, 1, 1), &[1]).unwrap();
        });
        let layer = 66 * 66 * 2;
        assert!(terrain > layer);
        assert_eq!(both - terrain, layer);
    }
}
