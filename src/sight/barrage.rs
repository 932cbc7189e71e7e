//! The cells that a weapon hits from any of many stops, under every rule. What can be told by columns is, and then
//! each stop in turn looks for what is left.

use super::upright::Upright;
use super::{Cells, Sight};
use crate::board::{Board, Unit, Weapon};
use crate::grid::{Block, Marks, Pos, ones};
use crate::memory::Allocated;
use crate::rules::Scene;

/// One attacker's stops, as keys, and the block of columns that they lie over.
#[derive(Clone, Copy)]
pub struct Stops<'a> {
    pub keys: &'a [u32],
    pub bounds: Block,
}

impl Stops<'_> {
    fn iter(&self) -> impl Iterator<Item = Pos> {
        self.keys.iter().map(|&key| Pos::from_key(key))
    }
}

/// What has been struck before the stops take their turns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Done {
    Nothing,
    /// All that needs nobody to peek.
    AllButPeeks,
    /// The same, between the members of each slice.
    Slices,
}

impl Sight {
    /// Marks the cells that the mover, which is `unit`, hits from any of its stops.
    pub fn strike(&mut self, scene: &Scene, unit: &Unit, stops: Stops, marks: &mut Marks) -> Allocated {
        let (board, layout, weapon) = (scene.board, &scene.board.layout, &unit.weapon);
        let (casts_shadows, upright) = (weapon.casts_shadows(board), Upright::new(layout));
        if weapon.minds_heights(board) || (casts_shadows && board.has_depth()) {
            self.want_targets(board, unit, stops)?;
            if !casts_shadows {
                Cells { floors: &self.survey.wanted, upright }.mark(layout, marks);
                return Ok(());
            }
            let is_sliced = unit.size == 1 && self.strike_slices(board, weapon, stops, marks)?;
            self.survey.find_leans(scene)?;
            return self.strike_by_stop(
                scene,
                unit,
                stops,
                if is_sliced { Done::Slices } else { Done::Nothing },
                marks,
            );
        }
        self.attacker.stops.reset(upright.block(stops.bounds))?;
        stops.iter().for_each(|stop| self.attacker.stops.insert(upright.pos(layout.column(stop))));
        self.strike_columns(board, weapon, unit.size.into(), None)?;
        if layout.has_floors() {
            self.survey.begin(layout, upright.block(self.area.block()))?;
            self.survey.wanted[0].copy_from(&self.area)?;
            self.survey.want_surfaces(board, false);
            Cells { floors: &self.survey.wanted, upright }.mark(layout, marks);
            return Ok(());
        }
        Cells::level(&self.area, upright).mark(layout, marks);
        if !casts_shadows || !(board.units.any_peeks() || scene.peeker.is_some()) {
            return Ok(());
        }
        self.want_targets(board, unit, stops)?;
        self.survey.wanted[0].subtract(&self.area);
        self.survey.find_leans(scene)?;
        self.strike_peeks(scene, unit, stops, marks)?;
        self.strike_by_stop(scene, unit, stops, Done::AllButPeeks, marks)
    }

    /// Wants the surfaces that some stop may hit. Where heights have a say, they are just those in its reach.
    #[inline(never)]
    fn want_targets(&mut self, board: &Board, unit: &Unit, stops: Stops) -> Allocated {
        let (Self { survey, vantages, .. }, layout, weapon) = (self, &board.layout, &unit.weapon);
        let all = vantages.plant(board, 1, stops.keys.len(), &|entry| {
            let stop = Pos::from_key(stops.keys[entry]);
            (Block::square(layout.column(stop), unit.size.into()), stop)
        })?;
        let reached = all.columns.grown(weapon.reach_down(all.highest - board.lowest()));
        survey.begin(layout, reached.within(layout.whole()))?;
        survey.want_surfaces(board, true);
        if weapon.minds_heights(board) {
            vantages.narrow(board, weapon, survey);
        }
        Ok(())
    }

    /// Strikes from all the places that the attacker looks from at once, in two dimensions. Each end that peeks may
    /// change a distance by 1. So what is seen well within the weapon's distances is marked, and of the rest only
    /// what is seen near them stays wanted.
    #[inline(never)]
    fn strike_peeks(&mut self, scene: &Scene, unit: &Unit, stops: Stops, marks: &mut Marks) -> Allocated {
        let (board, layout, weapon) = (scene.board, &scene.board.layout, &unit.weapon);
        let slack = i32::from(unit.peeking_profile(board).is_some()) + i32::from(self.survey.any_lean);
        if slack == 0 || unit.size > 1 || weapon.reach() + slack >= u64::BITS as i32 {
            return Ok(());
        }
        self.attacker.stops.reset(stops.bounds.grown(1).within(layout.whole()))?;
        for place in stops.iter().flat_map(|stop| scene.body(unit, stop, scene.own).places()) {
            self.attacker.stops.insert(place);
        }
        let within = (0..slack).fold(weapon.distances, |within, _| within & within << 1 & within >> 1);
        let near = (0..slack).fold(weapon.distances, |near, _| near | near << 1 | near >> 1);
        for (distances, is_hit) in [(within, true), (near, false)] {
            self.strike_columns(board, &Weapon { distances, ..*weapon }, 1, None)?;
            self.survey.ask_seen_in(&self.area)?;
            if is_hit {
                self.survey.answer().mark(layout, marks);
                self.settle();
            }
        }
        self.survey.wanted.copy_from(&self.survey.asked)
    }

    /// Marks what the stops in each slice hit in it. Returns whether the relief was worth gathering.
    #[inline(never)]
    fn strike_slices(
        &mut self,
        board: &Board,
        weapon: &Weapon,
        stops: Stops,
        marks: &mut Marks,
    ) -> Allocated<bool> {
        let (layout, upright, wanted) = (&board.layout, self.survey.upright, &self.survey.wanted);
        let steps =
            stops.keys.len() as u64 * wanted.count().min((2 * weapon.reach().pow(2)) as usize) as u64 * 4;
        if !self.relief.cover(board, upright.block(wanted.block()).grown(1), steps)? {
            return Ok(false);
        }
        let mut places = 0u64;
        for stop in stops.iter() {
            places |= self.slices.through(board, &self.relief, stop)?.map_or(0, |place| 1 << place);
        }
        for place in ones(places) {
            self.attacker.stops.reset(upright.block(stops.bounds))?;
            for stop in stops.iter() {
                if self.slices.through(board, &self.relief, stop)? == Some(place) {
                    self.attacker.stops.insert(upright.pos(layout.column(stop)));
                }
            }
            self.strike_columns(board, weapon, 1, Some(place))?;
            let Self { survey, slices, area, .. } = self;
            survey.ask(area.block(), &|floor, first| {
                area.read(first) & slices.0[place].members[floor].read(first)
            })?;
            self.survey.answer().mark(layout, marks);
            self.settle();
        }
        Ok(true)
    }

    /// Has each stop in turn look for the wanted cells in its reach.
    #[inline(never)]
    fn strike_by_stop(
        &mut self,
        scene: &Scene,
        unit: &Unit,
        stops: Stops,
        done: Done,
        marks: &mut Marks,
    ) -> Allocated {
        let (board, layout, weapon, upright) =
            (scene.board, &scene.board.layout, &unit.weapon, self.survey.upright);
        self.attacker.arm(&upright, weapon, unit.size.into())?;
        for stop in stops.iter() {
            let Self { survey, attacker, slices, relief, .. } = self;
            let body = scene.body(unit, stop, scene.own);
            if done == Done::AllButPeeks && body.leans == 0 && !survey.any_lean {
                continue;
            }
            let slice = if done == Done::Slices { slices.through(board, relief, stop)? } else { None };
            let columns = upright.block(layout.columns(body.block));
            let reach = weapon.reach_down(board.elevation(stop) - board.lowest());
            let rings = &attacker.rings[upright.layout.shift(columns.low) as usize];
            let lobbed = if reach > weapon.reach() { u64::MAX } else { 0 };
            let block = columns.grown(reach).within(survey.wanted.block());
            survey.ask(block, &|_, first| rings.read(first - columns.low) | lobbed)?;
            if body.leans == 0 && (done == Done::AllButPeeks || slice.is_some()) {
                survey.ask_only_leaners(slice.map(|place| &slices.0[place].members));
            }
            if weapon.minds_heights(board) {
                survey
                    .asked
                    .retain(&upright, &mut |pos| weapon.reaches(board, body.block, Block::square(pos, 1)));
            }
            if !survey.asked.is_void() {
                self.sift(scene, &body, 1)?;
                self.survey.answer().mark(layout, marks);
                self.settle();
            }
        }
        Ok(())
    }
}
