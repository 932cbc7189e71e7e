//! A route on a board that fits the window: one flood for each turn, whose labels then give that turn's path.

use super::{Flood, KEPT, Window, Windowed, stops};
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;
use crate::rules::sheet::Mask;
use crate::search::trail::Ancestry;
use crate::search::{List, Tag};

/// The labels of so many turns are kept. An earlier one is flooded again.
const KEPT_TURNS: usize = 8;

fn place_of(turn: usize) -> usize {
    KEPT + 1 + turn % KEPT_TURNS
}

/// A route that is being found.
struct Journey<'a> {
    rules: &'a Rules<'a>,
    window: &'a Window,
    /// Those of the first turn, and of each later one.
    points: [u32; 2],
    /// For each turn but the last, the stops that it was the first to reach.
    new_stops: Vec<Mask>,
}

impl Journey<'_> {
    fn flood(&self, turn: usize, goal: Pos) -> Flood<'_> {
        let sources = turn.checked_sub(1).map(|before| &self.new_stops[before]);
        Flood { sources, goal: Some(goal), ..Flood::within(self.points[turn.min(1)]) }
    }
}

impl Windowed {
    /// Writes a path that was empty. Returns how many turns the route takes, or 0 if there is none.
    #[inline(never)]
    pub fn route(
        &mut self,
        rules: &Rules,
        window: &Window,
        (goal, points): (Pos, [u32; 2]),
        ancestry: &mut Ancestry,
        path: &mut List,
    ) -> Allocated<Option<u32>> {
        self.reserve_places(place_of(KEPT_TURNS - 1) + 1, window.is_swept)?;
        let mut journey = Journey { rules, window, points, new_stops: std::mem::take(&mut self.sets) };
        let turns = self.play_turns(&mut journey, goal).and_then(|turns| {
            if let Some(turns @ 1..) = turns {
                self.trace_turns(&journey, (goal, turns as usize), ancestry, path)?;
            }
            Ok(turns)
        });
        self.sets = journey.new_stops;
        turns
    }

    /// Plays turn after turn, each from the new stops of the one before, until one ends on the goal.
    fn play_turns(&mut self, journey: &mut Journey, goal: Pos) -> Allocated<Option<u32>> {
        let (mut known, window) = (Mask::EMPTY, journey.window);
        for turn in 0.. {
            match self.flood_apart(journey.rules, window, &journey.flood(turn, goal), place_of(turn))? {
                Some(false) => {}
                found => return Ok(found.map(|_| turn as u32 + 1)),
            }
            if journey.new_stops.len() == turn {
                journey.new_stops.try_push(Mask::EMPTY)?;
            }
            let (new, mut any) = (&mut journey.new_stops[turn].0[..8 * window.vectors], 0);
            let stops = stops(&self.sweeps, &self.waves, window, place_of(turn));
            for ((new, known), stops) in new.iter_mut().zip(&mut known.0).zip(stops) {
                (*new, *known, any) = (stops & !*known, *known | stops, any | stops & !*known);
            }
            if any == 0 {
                break;
            }
        }
        Ok(Some(0))
    }

    /// The path is written from the goal back, and then turned round.
    fn trace_turns(
        &mut self,
        journey: &Journey,
        (mut end, turns): (Pos, usize),
        ancestry: &mut Ancestry,
        path: &mut List,
    ) -> Allocated {
        for turn in (0..turns).rev() {
            if turn + KEPT_TURNS < turns {
                let flood = Flood { wants_only_goal: true, ..journey.flood(turn, end) };
                self.flood_apart(journey.rules, journey.window, &flood, place_of(turn))?;
            }
            let first = path.len;
            self.trace_turn(journey, (end, turn), ancestry, path)?;
            end = path.pos(first);
            path.reverse_from(first);
            path.tags[first] = if turn + 1 < turns { Tag::TURN_END } else { 0 };
            // Where a later turn begins is listed as the end of the one before.
            path.len -= usize::from(turn > 0);
        }
        path.reverse_from(0);
        path.tags[..path.len].reverse();
        Ok(())
    }

    /// Appends the default path to a turn's end, from the first of the stops from which that is cheapest.
    #[inline(always)]
    fn trace_turn(
        &mut self,
        journey: &Journey,
        (end, turn): (Pos, usize),
        ancestry: &mut Ancestry,
        path: &mut List,
    ) -> Allocated {
        let (&Journey { rules, window, .. }, mut place) = (journey, place_of(turn));
        if turn > 0 {
            let (sheet, chart) = (self.shelves.sheets.last(), self.shelves.charts.last());
            let (start, unit) = match window.is_swept {
                true => (self.sweeps[place].first_source(chart, rules.layout(), end, ancestry)?, chart.unit),
                false => (self.waves[place].first_source(sheet, rules.layout(), end, ancestry)?, sheet.unit),
            };
            if !(window.is_swept && self.sweeps[place].hides_ways(chart, end)) {
                return ancestry.way().try_for_each(|(pos, level)| path.push(pos, level * unit, 0));
            }
            place = 0;
            let flood = Flood { sources: None, wants_only_goal: true, ..journey.flood(turn, end) };
            self.flood_apart(&Rules { start, ..*rules }, window, &flood, place)?;
        }
        let level = if window.is_swept { 0 } else { self.waves[place].level_of(end) };
        self.trace(window, place, (end, level), path)
    }
}
