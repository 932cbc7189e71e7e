//! A profile compiled against the board's terrain, and patched on each edit.

use super::{JumpGraph, JumpStops, Prepared, Profile};
use crate::board::{Board, Layer};
use crate::grid::{Block, Grid, Planes, Pos};
use crate::memory::{Allocated, Mirror, filled, mirror_fields};

#[derive(Default)]
pub struct Tables {
    pub profile: Profile,
    /// Each cell's entry cost. 0 is impassable, as the border is.
    pub costs: Vec<u16>,
    /// Plane c holds the cells of entry cost c, up to `SMALL_COST`. Plane 0 also holds all beyond the board.
    pub planes: Planes,
    /// Bit c is set if some cell has the entry cost c, from 1 to `SMALL_COST`.
    pub small_costs: u32,
    /// The lowest and highest entry costs of the board's passable cells; 1 if there is none.
    pub cheapest: u16,
    pub dearest: u16,
    pub jump_stops: JumpStops,
    pub prepared: Prepared,
}
mirror_fields!(Tables { owned: profile, costs, planes, jump_stops, prepared; plain: small_costs, cheapest, dearest });

impl Tables {
    pub const SMALL_COST: u16 = 8;

    pub fn compile(board: &Board, profile: &Profile) -> Allocated<Self> {
        let layout = &board.layout;
        let mut tables = Self {
            costs: filled(layout.layer_len(), 0)?,
            planes: Planes::new(layout, usize::from(Self::SMALL_COST) + 1)?,
            jump_stops: JumpStops::new(layout, profile)?,
            ..Self::default()
        };
        tables.profile.make_room(profile)?;
        tables.profile.mirror(profile);
        tables.planes.fill(0);
        tables.patch_terrain(board, layout.whole());
        tables.summarise(board);
        Ok(tables)
    }

    /// Makes room for what an edit to `layer` may add.
    pub fn reserve(&mut self, _: &Board, _: Layer) -> Allocated {
        Ok(())
    }

    /// Brings `block` up to date with one layer. Returns whether that outdates a preparation.
    #[inline(always)]
    pub fn patch(&mut self, board: &Board, layer: Layer, block: Block) -> bool {
        match layer {
            Layer::Terrain => return self.patch_terrain(board, block),
            Layer::Units => self.patch_jump_stops(board, block),
            Layer::Links => return true,
            Layer::Heights | Layer::Walls | Layer::Opaque | Layer::Profiles => {}
        }
        false
    }

    /// Brings `block` up to date with its terrain. Returns whether some cell became cheaper or passable.
    #[inline]
    fn patch_terrain(&mut self, board: &Board, block: Block) -> bool {
        let (mut eased, mut reshaped) = (false, false);
        for (y, row) in (block.low.y..).zip(board.layout.rows(block)) {
            let cells = self.costs[row.clone()].iter_mut().zip(&board.terrain.ids()[row]);
            for (x, (stored, &terrain)) in (block.low.x..).zip(cells) {
                let new = self.profile.entry_cost(terrain);
                let old = std::mem::replace(stored, new);
                replace_in_planes(&mut self.planes, Pos::new(x, y), [old, new]);
                (eased, reshaped) = (eased | eases([old, new]), reshaped | reshapes([old, new]));
            }
        }
        if !self.jump_stops.is_empty() && reshaped {
            self.reshape(board, block);
        }
        eased
    }

    #[inline(never)]
    fn reshape(&mut self, board: &Board, block: Block) {
        self.prepared.graph = JumpGraph::default();
        self.patch_jump_stops(board, block);
    }

    #[inline]
    pub fn patch_jump_stops(&mut self, board: &Board, block: Block) {
        if !self.jump_stops.is_empty() {
            self.jump_stops.patch(
                &board.layout,
                &self.costs,
                (!board.units.is_empty()).then_some(board),
                block,
            );
        }
    }

    /// The weights of a straight step and of a diagonal one, which are the same on a grid that has none.
    #[inline]
    pub fn weights(&self, grid: Grid) -> [u32; 2] {
        let Profile { straight, diagonal, .. } = self.profile;
        [straight.into(), if grid == Grid::Square8 { diagonal } else { straight }.into()]
    }

    /// Brings the range of costs up to date with the terrain in use.
    pub fn summarise(&mut self, board: &Board) {
        let (mut cheapest, mut dearest, mut small_costs) = (u16::MAX, 1, 0);
        for cost in
            board.terrain.in_use().map(|terrain| self.profile.entry_cost(terrain)).filter(|&cost| cost != 0)
        {
            (cheapest, dearest) = (cheapest.min(cost), dearest.max(cost));
            if cost <= Self::SMALL_COST {
                small_costs |= 1 << cost;
            }
        }
        (self.cheapest, self.dearest, self.small_costs) = (cheapest.min(dearest), dearest, small_costs);
    }
}

#[inline(always)]
fn replace_in_planes(planes: &mut Planes, pos: Pos, costs: [u16; 2]) {
    for cost in costs {
        if cost <= Tables::SMALL_COST {
            planes.flip(cost.into(), pos);
        }
    }
}

#[inline(always)]
fn eases([old, new]: [u16; 2]) -> bool {
    // Wrapping ranks impassable above every cost.
    new.wrapping_sub(1) < old.wrapping_sub(1)
}

#[inline(always)]
fn reshapes([old, new]: [u16; 2]) -> bool {
    (new == 0) != (old == 0)
}
