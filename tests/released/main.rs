//! Answers are kept for good. This holds every kernel to the first release's replies on seeded boards.
//!
//! `digests.txt` has a line for each board and a digest for each question. It was made by running this
//! folder in a checkout of commit c8789db, and copying the file that each run leaves in cargo's scratch
//! folder. So nothing here may draw its numbers differently: give a new rule a generator of its own.

mod boards;
mod dice;
mod questions;
#[expect(dead_code, reason = "the model's tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

use boards::Board;
use dice::{Dice, scramble};
use std::collections::BTreeSet;
use support::native::{Map, Refusal, Searcher};
use support::question::{Query, Question, Reply};
use support::scene::Scene;
use tilemarch::ffi::*;

const BOARDS: u64 = 600;
const DIGESTS: &str = include_str!("digests.txt");

/// All of a reply that the rules fix.
fn digest(question: &Question, reply: &Result<Reply, Refusal>) -> String {
    let facts = match reply {
        Err(refusal) => vec![-i64::from(refusal.status)],
        Ok(reply) if !matches!(question.heuristic, TILEMARCH_HEURISTIC_AUTO | TILEMARCH_HEURISTIC_NONE) => {
            vec![reply.outcome.into()]
        }
        Ok(reply) if question.any_optimal => vec![reply.outcome.into(), reply.cost],
        Ok(reply) => {
            // The first release did not name the unit that holds a zone.
            let unit = reply.unit.filter(|_| reply.reason != TILEMARCH_REASON_ZONE);
            let mut facts = vec![reply.cost, reply.remaining, unit.map_or(-1, |key| key as i64)];
            facts.extend([reply.outcome, reply.turns, reply.reason, reply.step].map(i64::from));
            for entry in &reply.entries {
                facts.extend([entry.cell.x, entry.cell.y, entry.next.x, entry.next.y].map(i64::from));
                facts.extend([entry.value, entry.marks.into()]);
            }
            facts
        }
    };
    format!("{:06x}", facts.into_iter().fold(0, |hash, fact| scramble(hash ^ fact as u64)) >> 40)
}

/// Edits and questions one board, and shows `visit` each reply.
fn play(
    seed: u64,
    searcher: &mut Searcher,
    mut visit: impl FnMut(&Board, &Question, &Result<Reply, Refusal>),
) {
    let dice = &mut Dice(seed);
    let (mut board, edits) = Board::new(seed, dice);
    let (mut map, mut last_move) = (Map::from_edits(&board.scene, &edits).unwrap(), None);
    for query in questions::ROUND.into_iter().chain(questions::ROUND) {
        while dice.one_in(4) {
            map.apply(&board.edit(dice)).unwrap();
        }
        let question = questions::draw(query, &board, last_move.as_ref(), dice);
        let reply = if query == Query::RangePath {
            let path = Question { query, goal: question.goal, ..Question::default() };
            let range = searcher.ask(&map, &Question { query: Query::Range, ..question.clone() });
            range.and_then(|_| searcher.ask(&map, &path))
        } else {
            searcher.ask(&map, &question)
        };
        visit(&board, &question, &reply);
        let is_fixed = !question.any_optimal && question.heuristic == TILEMARCH_HEURISTIC_AUTO;
        if let (Query::Path | Query::Steer, true, Ok(reply)) = (query, is_fixed, reply) {
            last_move = (reply.entries.len() > 1).then(|| (question, reply.cells())).or(last_move);
        }
    }
}

fn check(kernels: u32) {
    let (mut searcher, mut lines) = (Searcher::new(kernels).unwrap(), DIGESTS.lines());
    let (mut given, mut first_fault, mut wrong_boards) = (String::new(), None, BTreeSet::new());
    let (mut outcomes, mut reasons) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..BOARDS {
        let (released, mut digests): (Vec<_>, _) =
            (lines.next().unwrap_or_default().split(' ').collect(), vec![]);
        play(seed, &mut searcher, |board, question, reply| {
            let (number, digest) = (digests.len(), digest(question, reply));
            if released.get(number) != Some(&digest.as_str()) {
                wrong_boards.insert(seed);
                first_fault.get_or_insert_with(|| {
                    let Scene { grid, area, profiles, units, .. } = &board.scene;
                    let setting = format!("{grid:?} {area:?}\n{profiles:?}\n{units:?}");
                    format!("board {seed}, question {number}: {question:?}\ngiven: {reply:?}\n{setting}")
                });
            }
            digests.push(digest);
            outcomes.extend(reply.iter().map(|reply| reply.outcome));
            reasons.extend(reply.iter().map(|reply| reply.reason));
        });
        given += &(digests.join(" ") + "\n");
    }
    std::fs::write(format!("{}/digests-{kernels}.txt", env!("CARGO_TARGET_TMPDIR")), given).unwrap();
    if let Some(fault) = first_fault {
        panic!("the answers have changed on boards {wrong_boards:?}, first on {fault}");
    }
    assert_eq!(outcomes, (TILEMARCH_OUTCOME_FOUND..=TILEMARCH_OUTCOME_HIDDEN).collect());
    assert_eq!(reasons, (TILEMARCH_REASON_NONE..=TILEMARCH_REASON_NOT_A_STOP).collect());
}

#[test]
fn the_fastest_kernels_give_the_released_answers() {
    check(TILEMARCH_KERNELS_FASTEST);
}

#[test]
fn the_portable_kernels_give_the_released_answers() {
    check(TILEMARCH_KERNELS_PORTABLE);
}

#[test]
fn the_general_loop_gives_the_released_answers() {
    check(TILEMARCH_KERNELS_GENERAL);
}
