//! Seeded questions of each kind that the first release knew.

use crate::boards::Board;
use crate::dice::Dice;
use crate::support::question::Query::{self, *};
use crate::support::question::{OverlayCell, Question};
use crate::support::scene::Cell;

pub const ROUND: [Query; 22] = [
    Path, Path, Range, Validate, RangePath, Approach, Attack, Path, Steer, AttackFrom, Threat, ThreatAt,
    Field, Route, Range, Path, Steer, Validate, Approach, Route, Sight, Visible,
];

/// `last_move` is an earlier question and its path, from which an arrow or a move to validate is made.
pub fn draw(
    query: Query,
    board: &Board,
    last_move: Option<&(Question, Vec<Cell>)>,
    dice: &mut Dice,
) -> Question {
    let units = &board.scene.units;
    let last_move = last_move.filter(|(earlier, _)| {
        matches!(query, Steer | Validate) && earlier.unit.is_none_or(|key| units.contains_key(&key))
    });
    let mut question = match last_move {
        Some(&(Question { unit, start, profile, team, .. }, _)) => {
            Question { query, unit, start, profile, team, ..Question::default() }
        }
        None => mover(query, board, dice),
    };
    let (start, profile) =
        question.unit.map_or((question.start, question.profile), |key| (units[&key].at, units[&key].profile));
    let others: Vec<_> = units.keys().copied().filter(|&key| Some(key) != question.unit).collect();
    let somewhere = |dice: &mut Dice| board.near(start, dice.pick(&[2, 6, 12, 1000]), dice);
    let points = |dice: &mut Dice| board.points(profile, dice.pick(&[6, 8, 16, 60]), dice);

    question.goal = somewhere(dice);
    if !others.is_empty() && dice.one_in(5) {
        question.ignore = dice.several(1, 3, |dice| dice.pick(&others));
    }
    if board.has_overlays && !matches!(query, Sight | Visible) && !dice.one_in(3) {
        question.overlay = dice.several(1, 20, |dice| OverlayCell {
            cell: somewhere(dice),
            extra: dice.pick(&[0, 1, 2, 2, 2, 9, 400]),
            closed: dice.one_in(5),
        });
    }
    if matches!(query, Path | Range | RangePath | Steer | Validate) && dice.one_in(2) {
        question.budget = Some(points(dice));
    }
    match query {
        Path => {
            question.goal.x += if dice.one_in(30) { board.scene.area.width } else { 0 };
            question.nearest = dice.one_in(3);
            match dice.roll(0, 11) {
                0 => question.any_optimal = true,
                1 => question.heuristic = dice.roll(1, 5) as u32,
                2 => question.trace = true,
                _ => {}
            }
        }
        Approach if !others.is_empty() => question.targets = dice.several(1, 4, |dice| dice.pick(&others)),
        AttackFrom | Sight if !others.is_empty() && dice.one_in(2) => {
            question.targets = vec![dice.pick(&others)]
        }
        Field => question.cells = dice.several(1, 3, somewhere),
        Route if question.unit.is_none() || dice.one_in(2) => {
            (question.budget, question.per_turn) = (Some(points(dice)), Some(points(dice)));
        }
        Steer | Validate => {
            question.cells = last_move.map_or(vec![start], |(_, cells)| cells.clone());
            let mut tip = question.cells[question.cells.len() - 1];
            question.goal = board.near(tip, 2, dice);
            question.cells.extend(dice.several(0, 3, |dice| {
                tip = tip.offset(dice.roll(-1, 1), dice.roll(-1, 1));
                tip
            }));
        }
        Visible => question.radius = dice.pick(&[0, 1, 4, 10, 10, 17, 40]),
        _ => {}
    }
    question
}

fn mover(query: Query, board: &Board, dice: &mut Dice) -> Question {
    let (key, blank) = (board.any_unit(dice), Question { query, ..Question::default() });
    if matches!(query, Approach | Attack | AttackFrom) || !dice.one_in(3) {
        return Question { unit: Some(key), ..blank };
    }
    let start = board.near(board.scene.units[&key].at, 8, dice);
    Question { start, profile: board.any_profile(dice), team: board.any_team(dice), ..blank }
}
