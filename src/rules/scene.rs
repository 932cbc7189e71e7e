//! Who sees whom: where the units are for one query, where they look from, and the walls that they make out.

use super::{Exceptions, Roster, Rules, Segment};
use crate::board::{Board, NOBODY, Placed, Slot, Unit};
use crate::grid::{Block, Direction, Layout, Pos, ones};

/// The board and its units, as one query about sight has them.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    pub roster: &'a dyn Roster,
    pub exceptions: &'a Exceptions,
    /// The mover's slot. Where the map has it is of no account.
    pub own: Slot,
    /// The mover where the query has it, unless the query is about its moves.
    pub standing: Option<&'a Placed>,
    pub team: u8,
    pub units_block: bool,
    /// Whether the cell of a unit that peeks is seen if the unit is.
    pub units_peek: bool,
    /// With a profile, each cell is judged as if a unit with it peeked from there.
    pub peeker: Option<u8>,
}

/// What sees or is seen.
#[derive(Clone, Copy)]
pub struct Body {
    pub block: Block,
    /// A bit for each direction in which it peeks from the next cell.
    pub leans: u8,
    /// The unit that does not block sight to or from it.
    pub slot: Slot,
}

impl Body {
    /// The cells that it peeks from.
    #[inline]
    pub fn peeks(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let pos = self.block.low;
        ones(self.leans.into()).map(move |direction| pos + Layout::SQUARE_OFFSETS[direction])
    }

    /// Each cell that it sees and is seen from.
    #[inline]
    pub fn places(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        self.block.cells().chain(self.peeks())
    }
}

impl Unit {
    /// The profile by which it peeks, if it does.
    #[inline]
    pub(crate) fn peeking_profile(&self, board: &Board) -> Option<u8> {
        (self.peeks && self.size == 1 && !board.layout.grid.is_hex()).then_some(self.profile)
    }
}

impl<'a> Rules<'a> {
    /// For what the mover sees and hits as it moves.
    #[inline]
    pub fn scene(&self) -> Scene<'a> {
        Scene { own: self.own, team: self.team, ..Scene::new(self.board, self.roster, self.exceptions, None) }
    }
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn new(
        board: &'a Board,
        roster: &'a dyn Roster,
        exceptions: &'a Exceptions,
        standing: Option<&'a Placed>,
    ) -> Self {
        let (own, units_peek) = (standing.map_or(NOBODY, Placed::slot), board.units.any_peeks());
        Self {
            board,
            roster,
            exceptions,
            own,
            standing,
            team: 0,
            units_block: false,
            units_peek,
            peeker: None,
        }
    }

    /// The same, where the cells that are looked for are the positions that `mover` could have.
    #[inline]
    pub fn for_positions_of(&self, mover: Option<&Unit>) -> Self {
        Self { units_peek: false, peeker: mover.and_then(|unit| unit.peeking_profile(self.board)), ..*self }
    }

    /// Whether a unit is taken to be where the map has it.
    #[inline]
    fn heeds(&self, other: &Placed) -> bool {
        let is_friend = || self.board.units.are_friends(self.team, other.unit.team);
        other.slot() != self.own
            && !self.exceptions.ignores(other.slot())
            && !(self.exceptions.ignores_friends() && is_friend())
    }

    #[inline]
    fn standing(&self) -> Option<&'a Placed> {
        self.standing.filter(|own| !self.exceptions.ignores(own.slot()))
    }

    /// The unit on a cell of the board.
    #[inline]
    pub fn unit_at(&self, pos: Pos) -> Option<&'a Placed> {
        match self.board.units.occupants()[self.board.layout.index(pos)] {
            slot if slot == NOBODY || slot == self.own => {
                self.standing().filter(|own| own.block().contains(pos))
            }
            slot => Some(self.board.units.in_slot(slot)).filter(|other| self.heeds(other)),
        }
    }

    /// Visits each unit that has a cell in a block of columns, which is on the board.
    pub fn units_over(&self, columns: Block, visit: &mut dyn FnMut(&Placed)) {
        let layout = &self.board.layout;
        for block in layout.over_and_under(columns, 0) {
            self.board.units.within(layout, block, |other| {
                if self.heeds(other) {
                    visit(other);
                }
            });
            self.standing().filter(|own| own.block().meets(block)).into_iter().for_each(&mut *visit);
        }
    }

    /// The directions in which a unit with this profile peeks from `pos`.
    #[inline(never)]
    pub fn leans(&self, profile: u8, pos: Pos) -> u8 {
        let (board, layout) = (self.board, &self.board.layout);
        let beside = |direction: Direction| pos + Layout::SQUARE_OFFSETS[direction];
        let is_shut = |way| {
            board.has_opaque_side(pos, way) || (layout.contains(beside(way)) && board.is_opaque(beside(way)))
        };
        let shut = (0..4).fold(0, |shut, way| shut | u8::from(is_shut(way)) << way);
        if shut == 0 {
            return 0;
        }
        let along = (0b1100 * u8::from(shut & 0b0011 != 0)) | (0b0011 * u8::from(shut & 0b1100 != 0));
        let none = Exceptions::default();
        let rules = Rules::of_ground(board, self.roster.tables(profile), &none);
        ones((along & !shut).into())
            .fold(0, |leans, way| leans | u8::from(rules.step(pos, beside(way), way).is_ok()) << way)
    }

    /// A unit at some position.
    #[inline]
    pub fn body(&self, unit: &Unit, pos: Pos, slot: Slot) -> Body {
        let leans = unit.peeking_profile(self.board).map_or(0, |profile| self.leans(profile, pos));
        Body { block: Block::square(pos, unit.size.into()), leans, slot }
    }

    /// A cell that looks. It does not peek, whoever is on it.
    #[inline]
    pub fn bare(&self, pos: Pos) -> Body {
        let unit = self.units_block.then(|| self.unit_at(pos)).flatten();
        Body { block: Block::square(pos, 1), leans: 0, slot: unit.map_or(NOBODY, Placed::slot) }
    }

    /// A cell, or the cells of a unit, that is looked for.
    pub fn target(&self, block: Block) -> Body {
        let unit = (self.units_block || self.units_peek).then(|| self.unit_at(block.low)).flatten();
        let own = unit.filter(|_| self.units_peek).and_then(|placed| placed.unit.peeking_profile(self.board));
        let leans = own
            .into_iter()
            .chain(self.peeker)
            .fold(0, |leans, profile| leans | self.leans(profile, block.low));
        Body { block, leans, slot: unit.map_or(NOBODY, Placed::slot) }
    }

    #[inline]
    pub fn is_transparent(&self) -> bool {
        !self.units_block && self.board.is_transparent()
    }

    pub fn sees(&self, viewer: &Body, target: &Body) -> bool {
        let is_clear = |from, to| Segment::new(self, [viewer.slot, target.slot], from, to).is_clear();
        self.is_transparent() || viewer.places().any(|from| target.places().any(|to| is_clear(from, to)))
    }

    /// The segment between two cells, which the viewer's unit does not block.
    #[inline]
    pub fn segment(&self, viewer: Slot, from: Pos, to: Pos) -> Segment<'_> {
        Segment::new(self, [viewer, NOBODY], from, to)
    }

    /// Whether a cell is an opaque one that a viewer on `eyes` makes out by the clear cells that it sees.
    pub fn is_lit_wall(&self, eyes: Block, wall: Pos, is_seen: &dyn Fn(Pos) -> bool) -> bool {
        let (board, layout) = (self.board, &self.board.layout);
        let (eyes, is_hex) = (layout.columns(eyes), layout.grid.is_hex());
        let away = |pos: Pos| {
            let pos = layout.column(pos);
            let (before, after) = (eyes.low - pos, pos - eyes.high);
            match is_hex {
                true => Pos::new(layout.level_distance(eyes.low, pos) as i32, 0),
                false => Pos::new(before.x.max(after.x).max(0), before.y.max(after.y).max(0)),
            }
        };
        let is_open = |from, way| !board.has_opaque_side(from, way);
        let touches = |direction: Direction, offset: Pos| {
            let (along_x, along_y) = (usize::from(offset.x > 0), 2 + usize::from(offset.y > 0));
            let goes_round = |out, on| is_open(wall, out) && is_open(wall + Layout::SQUARE_OFFSETS[out], on);
            match is_hex || direction < 4 {
                true => is_open(wall, direction),
                false => goes_round(along_x, along_y) || goes_round(along_y, along_x),
            }
        };
        let offsets = if is_hex { layout.offsets(wall) } else { &Layout::SQUARE_OFFSETS };
        board.is_opaque(wall)
            && offsets.iter().enumerate().any(|(direction, &offset)| {
                let clear = wall + offset;
                layout.contains(clear)
                    && away(clear).x <= away(wall).x
                    && away(clear).y <= away(wall).y
                    && !board.is_opaque(clear)
                    && is_seen(clear)
                    && touches(direction, offset)
            })
    }
}
