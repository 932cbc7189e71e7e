//! A route on a board that fits the window: one flood for each turn.

use super::{Flood, Window, Windowed, stops};
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;
use crate::rules::sheet::Mask;
use crate::search::List;
use crate::search::trail::Ancestry;

impl Windowed {
    /// Lists where each turn ends, the last first. Returns whether there is a route.
    #[inline(never)]
    pub fn route(
        &mut self,
        rules: &Rules,
        whole_board: Window,
        goal: Pos,
        points: [u32; 2],
        ancestry: &mut Ancestry,
        ends: &mut List,
    ) -> Allocated<Option<bool>> {
        let mut starts = std::mem::take(&mut self.sets);
        let found = self.play_turns(rules, &whole_board, goal, points, &mut starts).and_then(|turns| {
            let Some(Some(turns)) = turns else { return Ok(turns.map(|_| false)) };
            let mut end = goal;
            ends.push(end, 0, 0)?;
            for sources in starts[..turns].iter().rev() {
                if end != goal {
                    let flood = Flood {
                        sources: Some(sources),
                        goal: Some(end),
                        wants_only_goal: true,
                        ..Flood::within(points[1])
                    };
                    self.flood_apart(rules, &whole_board, &flood)?;
                }
                end = self.first_source(&whole_board, rules.layout(), end, ancestry)?;
                ends.push(end, 0, 0)?;
            }
            Ok(Some(true))
        });
        self.sets = starts;
        found
    }

    /// Plays turn after turn, each from the stops that the one before was the first to reach, and leaves those in
    /// `starts`. If one ends on the goal, it gives how many came before that.
    fn play_turns(
        &mut self,
        rules: &Rules,
        window: &Window,
        goal: Pos,
        [points, per_turn]: [u32; 2],
        starts: &mut Vec<Mask>,
    ) -> Allocated<Option<Option<usize>>> {
        let (mut known, words) = (Mask::EMPTY, 8 * window.vectors);
        for turn in 0.. {
            let (sources, budget) =
                if turn == 0 { (None, points) } else { (Some(&starts[turn - 1]), per_turn) };
            match self.flood_apart(
                rules,
                window,
                &Flood { sources, goal: Some(goal), ..Flood::within(budget) },
            )? {
                Some(false) => {}
                found => return Ok(found.map(|_| Some(turn))),
            }
            if starts.len() == turn {
                starts.try_push(Mask::EMPTY)?;
            }
            let mut any = 0;
            for ((new, known), stops) in starts[turn].0[..words].iter_mut().zip(&mut known.0).zip(stops(
                &self.sweeps[0],
                &self.waves[0],
                window,
            )) {
                (*new, *known, any) = (stops & !*known, *known | stops, any | stops & !*known);
            }
            if any == 0 {
                break;
            }
        }
        Ok(Some(None))
    }
}
